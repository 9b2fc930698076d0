package interp

import (
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

type event struct {
	sent  bool // since the last tick began
	seen  bool // by the round that is under way
	reads bool // what an expression reads; it differs from seen only within a test
	due   int  // how many of a message's sends this tick can still offer
}

// test is the expression of a condition, await, guard, when or goto, which can act
// on the events that it names.
type test struct {
	*expr
	ears []ear
}

// ear is one test's use of one event. Its stamp is zero at the start of a round.
// Once the test has acted, it is the number of that act.
type ear struct {
	owner *node
	event *ir.Event
	index int // of the event
	stamp int
}

// missed is the stamp of an await that was entered too late for a send.
const missed = -1

func (c compiler) test(owner *node, src *ir.Expr) test {
	t := test{expr: c.condition(src)}
	for _, e := range src.Events() {
		ear := ear{owner, e, c.events[e], c.newStamp()}
		t.ears, c.ears[ear.index] = append(t.ears, ear), append(c.ears[ear.index], ear)
	}
	return t
}

func (p *Program) newStamp() int {
	p.stamps++
	return p.stamps - 1
}

// hears reports whether the event is true for a test.
func (w *walker) hears(e ear) bool { return w.stamps[e.stamp] == 0 && w.seen(e.event, e.index) }

// reads reads a test, with each event that it names as is says.
func (w *walker) reads(t *test, is func(ear) bool) bool {
	for _, e := range t.ears {
		w.events[e.index].reads = is(e)
	}
	result := w.holds(t.expr)
	for _, e := range t.ears {
		w.events[e.index].reads = w.events[e.index].seen
	}
	return result
}

// passes reads a test and, if it is true, acts on its events.
func (w *walker) passes(t *test) bool {
	if t.ears == nil {
		return w.holds(t.expr)
	}
	if !w.reads(t, w.hears) {
		return false
	}
	w.act(t)
	return true
}

func (w *walker) act(t *test) {
	w.acts++
	for _, e := range t.ears {
		if w.hears(e) {
			w.stamps[e.stamp] = w.acts
			if e.event.Message {
				w.pop(w.program.queueOf(e.index))
				w.events[e.index] = event{due: w.events[e.index].due - 1}
			}
		}
	}
}

// isNew reports whether the event is true, and no node has acted on it but a when
// and those that run beside the ear's owner.
func (w *walker) isNew(e ear) bool {
	if !w.seen(e.event, e.index) {
		return false
	}
	for _, other := range w.program.ears[e.index] {
		if act := w.stamps[other.stamp]; act > 0 && other.owner.kind != ir.When {
			fork := &w.program.nodes[commonAncestor(e.owner.src, other.owner.src)]
			if fork.kind != ir.Together && fork.kind != ir.Race || act <= w.stamps[fork.stamp] {
				return false
			}
		}
	}
	return true
}

func commonAncestor(a, b *ir.Node) rt.NodeID {
	for a != b {
		if a.ID > b.ID {
			a = a.Parent
		} else {
			b = b.Parent
		}
	}
	return a.ID
}

func (w *walker) await(n *node, resumed bool) rt.Status {
	for _, e := range n.test.ears {
		if !resumed && w.hears(e) && !w.isNew(e) {
			w.stamps[e.stamp] = missed
		}
	}
	return either(w.passes(&n.test), rt.Success, rt.Running)
}

// latch notes the events that are true as n is entered, for abort: self.
func (w *walker) latch(n *node, s *state) {
	s.latched = true
	for e, i := range n.latches {
		w.latches[i] = w.seen(e, w.program.events[e])
	}
}

// staysTrue reads a test for the abort: self of a branch that has latched its events.
func (w *walker) staysTrue(t *test, branch *node) bool {
	w.rereading = true
	result := w.reads(t, func(e ear) bool { return w.latches[branch.latches[e.event]] || w.hears(e) })
	w.rereading = false
	return result
}

func (w *walker) listen(n *node) rt.Status {
	var work *node
	for _, child := range n.children {
		if child.kind != ir.When {
			work = child
		} else if w.passes(&child.test) {
			if w.runGroup(child); w.halting() {
				return halted
			}
		}
	}
	return w.visit(work)
}
