package verify

import (
	"slices"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// watcher follows a tree for the sake of a claim. The search and the replay each have one.
type watcher struct {
	tree    *ir.Tree
	running func(*ir.Node) bool
	read    func(e *ir.Expr, args []interp.Value) interp.Value // a var, an event or a call
	facts   []*fact
	latest  rt.NodeID // the leaf that was last entered or called

	claim               *ir.Claim
	test, before, after func() bool
	phase               phase
}

// fact is whether something has happened in this tick to a node of one name.
type fact struct {
	fn    *ir.Func
	name  string
	nodes []*ir.Node
	holds bool
}

// phase is what a claim remembers between ticks.
type phase uint8

const (
	idle    phase = iota
	waiting       // for the test of an eventually
	settled       // no later tick can matter
	foundIt       // the claim is broken, or its reachable is reached
)

func (w *watcher) watch(c *ir.Claim) {
	if w.claim = c; c != nil {
		w.test, w.before, w.after = w.compile(c.Test), w.compile(c.Before), w.compile(c.After)
	}
}

// compile returns a func that reads a test, or nil for nil. The test becomes a tree
// of its own, so that the interpreter alone says what an expression means.
func (w *watcher) compile(test *ir.Expr) func() bool {
	if test == nil {
		return nil
	}
	host := reader{reads: map[*ir.Func]func([]interp.Value) interp.Value{}}
	var call func(e *ir.Expr) *ir.Expr
	call = func(e *ir.Expr) *ir.Expr {
		if e.Op != ir.OpVar && e.Op != ir.OpEvent && e.Op != ir.OpCall {
			return nil
		}
		x := &ir.Expr{Op: ir.OpCall, Type: e.Type, Func: &ir.Func{Params: make([]ir.Param, len(e.Args))}}
		for _, arg := range e.Args {
			x.Args = append(x.Args, rewrite(arg, call))
		}
		host.reads[x.Func] = func(args []interp.Value) interp.Value { return w.read(e, args) }
		if isWatch(e) {
			holds := w.fact(e.Func, e.Args[0].Value.String)
			host.reads[x.Func] = func([]interp.Value) interp.Value { return interp.Bool(holds()) }
		}
		return x
	}
	root := &ir.Node{Kind: ir.Condition, Expr: rewrite(test, call)}
	tree := interp.Compile(&ir.Tree{File: new(ir.File), Root: root, Nodes: []*ir.Node{root}}).New(0)
	return func() bool { return tree.Tick(&host, 0) == rt.Success }
}

// reader is the host of a test, which calls nothing but Read.
type reader struct {
	interp.Host
	reads map[*ir.Func]func([]interp.Value) interp.Value
}

func (r *reader) Read(fn *ir.Func, args []interp.Value) interp.Value { return r.reads[fn](args) }

func (w *watcher) fact(fn *ir.Func, name string) func() bool {
	f := &fact{fn: fn, name: name, nodes: named(w.tree, name)}
	if fn == ir.Active {
		return func() bool { return slices.ContainsFunc(f.nodes, w.running) }
	}
	w.facts = append(w.facts, f)
	return func() bool { return f.holds }
}

// startTick forgets what the last tick did.
func (w *watcher) startTick() {
	for _, f := range w.facts {
		f.holds = false
	}
}

func (w *watcher) note(fn *ir.Func, n *ir.Node) {
	for _, f := range w.facts {
		f.holds = f.holds || f.fn == fn && n.IsNamed(f.name)
	}
}

// called notes a call of the method of a leaf.
func (w *watcher) called(id rt.NodeID) {
	w.latest = id
	w.note(ir.Called, w.tree.Nodes[id])
}

// Begin implements rt.Observer.
func (w *watcher) Begin(time.Duration) bool {
	w.latest = -1
	return true
}

// End implements rt.Observer.
func (*watcher) End(rt.Status) {}

// Event implements rt.Observer.
func (w *watcher) Event(e rt.Event) {
	switch n := w.tree.Nodes[e.Node]; {
	case e.Kind == rt.Entered:
		w.latest = n.ID
		if w.note(ir.Entered, n); n.Kind != ir.Command && n.Kind != ir.Action && n.Kind != ir.Request {
			w.note(ir.Called, n)
		}
	case e.Kind == rt.Finished && e.Status == rt.Success:
		w.note(ir.Succeeded, n)
	case e.Kind == rt.Finished && e.Status.IsDecline():
		if w.note(ir.Failed, n); n.Kind == ir.Action && w.latest != n.ID {
			w.note(ir.Cancelled, n) // It was running when an argument went missing.
		}
	case e.Kind == rt.Cancelled:
		for _, f := range w.facts {
			f.holds = f.holds || f.fn == ir.Cancelled && slices.ContainsFunc(f.nodes, func(x *ir.Node) bool { return w.running(x) && isWithin(x, n) })
		}
	}
}

func isWithin(n, branch *ir.Node) bool {
	for n.ID > branch.ID {
		n = n.Parent
	}
	return n == branch
}

// endTick moves the phase on. late says whether the time that an eventually allows
// is over, and is told if that starts now.
func (w *watcher) endTick(late func(starts bool) bool) {
	c := w.claim
	switch {
	case c == nil || w.phase >= settled:
	case w.before != nil && w.before():
		w.phase = settled
	case c.Kind != ir.Eventually:
		if w.test() != (c.Kind == ir.Always) {
			w.phase = foundIt
		}
	case w.test():
		if w.phase = idle; w.after == nil {
			w.phase = settled
		}
	case w.phase == waiting || w.after == nil || w.after():
		starts := w.phase == idle
		if w.phase = waiting; c.Within >= 0 && late(starts) {
			w.phase = foundIt
		}
	}
}
