package interp

import (
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// Debuggable is an rt.Observer that wants more than events.
type Debuggable interface {
	// Debug is called after Begin, and returns the Debugger of that tick, or nil.
	Debug(Scope) Debugger
}

// Debugger follows a tick more closely than an rt.Observer, and may change its course.
type Debugger interface {
	// Visit is called before a node does anything, and after its Entered event.
	Visit(node rt.NodeID, resumed bool)
	// Forced returns the result that a node is to give without running, which is
	// Success or Failure, or else None.
	Forced(node rt.NodeID) rt.Status
	// Fact is told of each value that is read, as in "health = 3". The text is good
	// for that call only.
	Fact(text []byte)
	// Hear is told of each event that is delivered, and each message that is taken.
	Hear(e *ir.Event)
}

// Dice is an rt.Observer that may put another outcome in the place of each random
// draw. The random state moves on all the same.
type Dice interface {
	// Pick returns the index of the child that a random_selector tries next.
	Pick(n *ir.Node, drawn int, untried []int) int
	// Wait returns how long a wait with up_to takes.
	Wait(n *ir.Node, drawn, low, high time.Duration) time.Duration
}

// Scope reads the tree that is being ticked, from a method of its Debugger or observer.
type Scope interface {
	// Holds reads a test that names only what the tree's own expressions could, and
	// calls only what they do. It acts on no event.
	Holds(test *ir.Expr) bool
}

// scope is apart from the walker, which must not escape to the heap.
type scope struct {
	tree *Tree
	host Host
	fact []byte
}

func (s *scope) Holds(test *ir.Expr) bool {
	program := *s.tree.program // Compiling may need more room for arguments.
	compiled := compiler{Program: &program}.condition(test)
	if more := program.values - len(s.tree.values); more > 0 {
		s.tree.values = append(s.tree.values, make([]Value, more)...)
	}
	w := walker{Tree: s.tree, host: s.host}
	return w.holds(compiled)
}

// attach asks the observer of this tick for a Debugger.
func (w *walker) attach() {
	if d, ok := w.trace.(Debuggable); ok {
		if w.scope == nil {
			w.scope = &scope{tree: w.Tree}
		}
		w.scope.host = w.host
		w.debug = d.Debug(w.scope)
	}
}

func (w *walker) forced(n *node) rt.Status {
	if w.debug == nil {
		return rt.None
	}
	return w.debug.Forced(n.id)
}

// overrule tells the Debugger of a visit. If that forces the node's result, it ends
// the node and returns true.
func (w *walker) overrule(n *node, resumed bool) (rt.Status, bool) {
	w.debug.Visit(n.id, resumed)
	result := w.debug.Forced(n.id)
	if result == rt.None {
		return result, false
	}
	if resumed && !w.cancel(n.id, rt.Interrupted, n) {
		return halted, true
	}
	w.states[n.id].running = false
	w.trace.Event(rt.Event{Kind: rt.Finished, Node: n.id, Status: result})
	return result, true
}

// hear tells the Debugger of the plain events that this tick delivers.
func (w *walker) hear() {
	for i, e := range w.program.plainEvents {
		if w.events[i].seen {
			w.debug.Hear(e)
		}
	}
}
