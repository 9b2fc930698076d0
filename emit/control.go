package emit

import (
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// control writes a declared composite or decorator: a loop that asks the host's
// method for an order and carries it out.
func (w *walker) control(n *ir.Node, out exits) {
	p := w.place(n)
	turn, order := w.local(p.turn), w.Local("order", rtName("Order"))
	ask, decided := w.label(n, "Asks"), w.label(n, "Decided")
	begin := func(extra ...flow.Field) {
		w.Set(turn, implName("Turn").Literal(keyed("Control", controlOf(n, append([]flow.Field{keyed("Dt", dt)}, extra...)...))))
	}
	report := func(i int, result flow.Code) {
		w.Do(turn.Dot("Report").Call(flow.Int(i), result))
		w.Goto(ask)
	}

	if n.Life() != nil || slices.ContainsFunc(n.Children, func(c *ir.Node) bool { return c.Kept() != nil }) {
		w.checkHalt() // A tick that is halted changes no life.
	}
	w.enterFork(n, idle)
	w.Assign(p.clock.Code, zero)
	if life := n.Life(); life == nil {
		begin(keyed("First", yes))
	} else {
		begin(keyed("First", yes), keyed("Idle", w.variable(life).Op("!=", implName("LifeEnded"))))
	}
	w.setLife(n.Life(), "LifeOpen")
	for _, c := range n.Children {
		w.setLife(c.Kept(), "LifeIdle")
	}
	w.onResume(n, w.resumeBlock(n), func() {
		w.advance(p.clock)
		begin(keyed("Elapsed", p.clock.Code))
		for i, c := range n.Children {
			w.If(w.isRunning(c), func() { w.Do(turn.Dot("Control").Dot("Active").Assign("|=", mask(i))) })
		}
		w.Goto(ask)
	})

	w.At(ask)
	w.checkHalt()
	w.IfGoto(turn.Dot("Ask").Call().Not(), out[running])
	w.If(w.missing(n.Args...), func() {
		w.Set(w.Status, status(rt.Failure))
		w.Goto(decided)
	})
	w.SetCall(order, w.callHost(n.Func, n.Args, turn.Dot("Control")))
	w.checkHalt()
	var cases []flow.Case
	for i, c := range n.Children {
		cases = append(cases,
			flow.When(w.label(c, "Ordered"), implName("OrderRun").Op("+", flow.Int(i))),
			flow.When(w.label(c, "Recalled"), implName("OrderCancel").Op("+", flow.Int(i))))
	}
	w.Switch(order.Code, cases...)
	ended := map[bool]string{false: "LifeIdle", true: "LifeEnded"}[n.IsKept()]
	if p.CanSkip {
		w.If(order.Op("==", rtName("Finish").Call(status(rt.Skipped))), func() {
			w.Set(w.Status, status(rt.Skipped))
			w.setLife(n.Life(), ended)
			w.Goto(decided)
		})
	}
	w.Set(w.Status, implName("Result").Call(order.Code))
	w.IfGoto(w.is(rt.Running), out[running])
	w.setLife(n.Life(), ended)
	w.At(decided)
	if w.cancelLanes(n); n.Life() != nil {
		w.tellHalt(n, implName("Reason").Call(w.Status.Code))
		w.checkHalt()
	}
	w.sort(n, out)

	for i, c := range n.Children {
		goesOn, ended := w.label(c, "Running"), w.label(c, "Reported")
		w.At(cases[2*i].Target)
		if w.place(c).CanRun {
			w.IfGoto(turn.Dot("Waiting").Call(flow.Int(i)), goesOn)
		}
		w.visit(c, exits{}.with(goesOn, running).with(ended, endings...), nil)
		w.At(ended)
		w.moveLane(c, idle)
		w.IfGoto(w.Status.Dot("IsStop").Call(), decided)
		report(i, w.Status.Code)
		w.At(goesOn)
		report(i, status(rt.Running))

		w.At(cases[2*i+1].Target)
		w.cancelLane(c, status(rt.Interrupted))
		if w.moveLane(c, idle); c.Kept() != nil {
			w.checkHalt()
			w.setLife(c.Kept(), "LifeIdle")
		}
		report(i, status(rt.None))
	}
}

// controlOf returns the rt.Control of a first call of n's method.
func controlOf(n *ir.Node, extra ...flow.Field) flow.Code {
	fields := []flow.Field{keyed("Node", nodeID(n)), keyed("Children", flow.Int(len(n.Children))), keyed("Child", flow.Int(-1))}
	return rtName("Control").Literal(append(fields, extra...)...)
}

// setLife gives a node's life, if it has one, the constant of that name.
func (w *walker) setLife(life *ir.Var, name string) {
	if life != nil {
		w.Do(w.variable(life).Assign("=", implName(name)))
	}
}

// tellHalt tells a haltable node that it is halted, unless it has finished. Its
// life changes first, since the method may panic.
func (w *walker) tellHalt(n *ir.Node, why flow.Code) {
	if n.Life() == nil {
		return
	}
	w.If(w.variable(n.Life()).Op("==", implName("LifeOpen")), func() {
		w.setLife(n.Life(), "LifeIdle")
		w.If(w.missing(n.Args...).Not(), func() { w.Do(w.callHost(n.Func, n.Args, controlOf(n, keyed("Halt", why)))) })
	})
}
