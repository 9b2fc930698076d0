package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// enterFork starts a fork, with the lanes of its children at a position.
func (w *walker) enterFork(n *ir.Node, at flow.Code) {
	if !w.place(n).forks {
		return
	}
	w.stand(n)
	for _, c := range n.Children {
		w.moveLane(c, at)
	}
}

// moveLane sets the cursor of a fork's child, if it has its own.
func (w *walker) moveLane(c *ir.Node, at flow.Code) {
	if w.hasLane(c) {
		w.Assign(w.place(c).lane.cursor.Code, at)
	}
}

// visit writes the child of a fork, which is resumed if it is running and
// otherwise entered. One that has ended leads to that block, if there is one.
func (w *walker) visit(c *ir.Node, out exits, ended *flow.Block) {
	resume := w.Place(flow.Hot, "visit"+w.place(c).name)
	if w.IfGoto(w.isRunning(c), resume); ended != nil {
		w.IfGoto(w.place(c).lane.cursor.Op("==", idle), ended)
	}
	routes := w.child(c, out.with(nil, closed))
	w.Fill(resume, func() { w.resume(c, routes) })
}

// counts is what a together or race knows of its children.
type counts struct {
	*walker
	n                          *ir.Node
	succeeded, declined, skips flow.Code
}

// together writes together and race.
func (w *walker) together(n *ir.Node, out exits) {
	p := w.place(n)
	t := counts{walker: w, n: n, succeeded: zero, declined: zero, skips: zero}
	w.enterFork(n, waiting)
	w.restartActs(n)
	if p.count != nil {
		t.succeeded = p.count.Code
		w.Assign(t.succeeded, zero)
	}
	if p.declined != nil {
		t.declined = p.declined.Code
		w.Assign(t.declined, zero)
	}
	visits := make([]*flow.Block, len(n.Children)+1)
	for i, c := range n.Children {
		visits[i] = w.Label("tick" + w.place(c).name)
	}
	visits[len(n.Children)] = w.label(n, "Visited")

	w.At(visits[0])
	if p.forks {
		w.resumeAt(n, visits[0])
	}
	if p.skips != nil {
		t.skips = w.local(p.skips).Code
		w.Set(w.local(p.skips), zero)
	}
	decided := w.label(n, "Decided")
	for i, c := range n.Children {
		if i > 0 {
			w.At(visits[i])
		}
		next := exits{}.with(visits[i+1], running, succeeded, declined, skipped).with(decided, stopped)
		w.after(c, next, append([]outcome{running}, endings...), func(in exits) { w.visit(c, in, impl.If(p.forks, visits[i+1], nil)) }, func(o outcome) {
			t.count(c, o, decided, out)
		})
	}
	w.At(visits[len(n.Children)])
	t.visited(out)

	w.At(decided)
	w.cancelLanes(n)
	w.sort(n, out)
}

// count notes the outcome of a child, and jumps to decided if that ends the node.
func (t counts) count(c *ir.Node, o outcome, decided *flow.Block, out exits) {
	n, p := t.n, t.place(t.n)
	need, failAt := n.Thresholds()
	switch o {
	case running:
		if t.place(c).CanRun {
			t.checkHalt()
		}
		return
	case skipped:
		t.moveLane(c, waiting)
	default:
		t.moveLane(c, idle)
	}

	enough := func() {
		if n.UntilAll {
			return
		}
		if p.skips == nil && need == len(n.Children) { // Then no child is left to cancel.
			decided = out[succeeded]
		}
		t.If(flow.Or(flow.Bool(need == 1), t.successes().Op(">=", flow.Int(need))), func() {
			t.Set(t.Status, status(rt.Success))
			t.Goto(decided)
		})
	}
	switch {
	case o == succeeded:
		if p.count != nil {
			t.Do(t.succeeded.Increment())
		}
		enough()
	case o == skipped && p.skips != nil:
		t.Change(t.local(p.skips), t.skips.Increment())
		if t.skipsSucceed() {
			enough()
		}
	case o == declined && p.declined == nil:
		t.Goto(decided)
	case o == declined:
		t.Do(t.declined.Increment())
		if !n.UntilAll {
			t.IfGoto(t.declined.Op(">=", flow.Int(failAt)), decided)
		}
	}
}

func (t counts) skipsSucceed() bool {
	return t.place(t.n).skips != nil && t.n.Kind == ir.Together && !t.n.SkipWaits && !t.n.UntilAll
}

func (t counts) successes() flow.Code {
	if t.skipsSucceed() {
		return intType.Call(t.succeeded).Op("+", t.skips)
	}
	return t.succeeded
}

// visited ends a tick in which no child has decided the result.
func (t counts) visited(out exits) {
	all := flow.Int(len(t.n.Children))
	if t.place(t.n).CanSkip {
		t.If(t.skips.Op("==", all), func() { t.finish(rt.Skipped, out) })
	}
	if t.n.UntilAll {
		ended := intType.Call(t.succeeded).Op("+", intType.Call(t.declined))
		if t.place(t.n).skips != nil {
			ended = ended.Op("+", t.skips)
		}
		_, failAt := t.n.Thresholds()
		t.IfGoto(ended.Op("<", all), out[running])
		t.If(t.declined.Op(">=", flow.Int(failAt)), func() { t.finish(rt.Failure, out) })
		t.finish(rt.Success, out)
	}
	t.Goto(out[running])
}
