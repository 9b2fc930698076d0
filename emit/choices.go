package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

func (w *walker) ifElse(n *ir.Node, out exits) {
	branches := n.Children[1:]
	enter := append(w.entries(branches), out[declined])
	w.node(n.Children[0], out.with(enter[0], succeeded).with(enter[1], declined))
	for i, c := range branches {
		w.At(enter[i])
		w.node(c, out)
	}
}

func (w *walker) reactiveIfElse(n *ir.Node, out exits) {
	test, branches := n.Children[0], n.Children[1:]
	start, decided := w.label(n, "Tests"), w.label(n, "Decided")
	enter := append(w.entries(branches), decided)
	leave := func(c *ir.Node, out exits) {
		w.after(c, out, endings, func(in exits) { w.visit(c, in, nil) }, func(outcome) { w.moveLane(c, idle) })
	}

	w.enterFork(n, idle)
	w.At(start)
	if w.place(n).forks {
		w.resumeAt(n, start)
	}
	leave(test, out.with(enter[0], succeeded).with(enter[1], declined).with(decided, stopped, skipped))
	for i, c := range branches {
		w.At(enter[i])
		if len(branches) == 2 {
			other := branches[1-i]
			w.If(w.isRunning(other), func() {
				w.cancelLane(other, status(rt.Interrupted))
				w.moveLane(other, idle)
				w.checkHalt()
			})
		}
		leave(c, out)
	}
	w.At(decided)
	w.cancelLanes(n)
	w.sort(n, out)
}

// switchNode writes a switch. On entry its cursor is put at the switch itself,
// so that entering and resuming can pick a child with the same code.
func (w *walker) switchNode(n *ir.Node, out exits) {
	p := w.place(n)
	pick, picked := w.label(n, "Picks"), w.entries(n.Children)
	w.onResume(n, w.resumeBlock(n), func() { w.Goto(pick) })
	cancelOther := func() {
		if p.CanRun {
			w.If(p.lane.cursor.Op("!=", w.position(p.lane, p.own)), func() { w.cancelRunning(n, rt.Interrupted) })
		}
	}

	if p.CanRun {
		w.stand(n)
	}
	w.At(pick)
	for i, c := range n.Children {
		test := yes
		if c.Kind == ir.Case {
			test = w.passes(c.Expr)
		}
		w.IfGoto(test, picked[i])
	}
	cancelOther()
	w.finish(rt.Failure, out)

	for i, c := range n.Children {
		goesOn := w.Place(flow.Hot, "visit"+w.place(c).name)
		w.At(picked[i])
		w.IfGoto(w.isRunning(c), goesOn)
		cancelOther()
		routes := w.child(c, out)
		w.Fill(goesOn, func() { w.resume(n, routes) })
	}
}

func (w *walker) try(n *ir.Node, out exits) {
	w.afterChild(n, out, endings, func(o outcome) { w.runGroup(n, onGroup(n, o)) })
}

// onGroup returns the group of a try for an outcome, or nil.
func onGroup(try *ir.Node, o outcome) *ir.Node {
	for _, group := range try.Children[1:] {
		if outcomeOf(group.Result) == o {
			return group
		}
	}
	return nil
}
