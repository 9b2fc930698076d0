package emit

import (
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

func (t *tree) tick() {
	const what = "advances the tree by dt and returns the root's result. It resumes what was running, " +
		"or else enters the root, and walks on for as long as results arrive."
	params := []flow.Param{t.hostParam(), {Name: "dt", Type: durationType.Jen()}}
	t.routine(flow.Signature{Name: "Tick", Params: params, Result: statusType.Jen()}, what, (*walker).tickBody)
}

// watchForPanic lets a later Stop know that no leaf is being called.
func (w *walker) watchForPanic() {
	if !w.simple {
		w.Do(flow.Defer(phase.Dot("Leave").Call()))
	}
}

func (w *walker) tickBody() {
	w.readPosition()
	w.If(phase.Dot("Busy").Call(), func() {
		w.Do(flow.ID("panic").Call(phase.Dot("Misuse").Call(flow.String(w.TypeName()), flow.String("Tick"))))
	})
	w.Assign(dt, implName("Max").Call(dt, zero))
	w.If(flow.Or(flow.And(reloading, probe.Dot("Reload").Call(self)), flow.And(tracing, probe.Dot("Begin").Call(dt))), func() { w.Return(probe.Dot("Tick").Call(host, dt)) })
	w.Assign(phase, implName("Ticking"))
	w.watchForPanic()
	for _, f := range w.eventFields {
		w.Do(f.Assign(">>=", flow.Int(f.half)))
	}
	for _, q := range w.queues.messages {
		w.Assign(q.due, q.waiting)
	}
	if len(w.queues.events) == 0 {
		w.beginRound()
	}
	w.passTime()
	round, pass := w.Place(flow.Hot, "round"), w.Place(flow.Hot, "pass")
	anotherRound := w.rounds(round, pass)

	stillRunning, finished := w.Place(flow.End, "running"), w.Place(flow.End, "finished")
	w.rest, w.end, w.halt = stillRunning, finished, w.Place(flow.End, "halted")
	enter := w.entries([]*ir.Node{w.Root})[0]
	w.At(enter)
	routes := w.child(w.Root, exits{}.with(stillRunning, running).with(finished, endings...))
	w.Fill(pass, func() { w.resume(w.Root, append([]route{{0, 0, enter}}, routes...)) })
	w.shortcuts(pass)

	rest := func(result flow.Code) {
		anotherRound()
		w.Do(flow.List(phase, last).Assign("=", flow.List(implName("Ready"), result)))
		w.Return(result)
	}
	w.Fill(w.halt, func() { w.Return(self.Dot("unwind").Call(host)) })
	w.Fill(stillRunning, func() {
		w.Lead(cursor.Assign("&^=", one))
		w.If(flow.And(flow.Bool(w.keepsCursor()), halted), func() {
			w.Assign(cursor, implName("If").Call(phase.Dot("Busy").Call(), cursor, resetAt.Op("&^", one)))
			w.Goto(w.halt)
		})
		w.IfGoto(flow.And(flow.Bool(!w.keepsCursor()), halted), w.halt)
		w.anotherPass(pass)
		rest(status(rt.Running))
	})
	w.Fill(finished, func() {
		w.checkHalt()
		w.Assign(cursor, idle)
		rest(w.Status.Code)
	})
}

// keepsCursor reports whether a Reset notes where the cursor was. A simple tree is
// reset at once, but must still cancel a leaf that has called Stop first.
func (t *tree) keepsCursor() bool { return t.simple && t.place(t.Root).cancels }

// beginRound offers the messages that are due, and forgets who has acted.
func (w *walker) beginRound() {
	for _, q := range w.queues.messages {
		w.Do(w.heardFlags[q.Event].assign(q.due.Op(">", zero)))
	}
	if len(w.acts.fields) > 0 {
		w.Assign(acted, flow.ID(w.actedType).Literal())
	}
}

// rounds ends the start of Tick, and gives a round to each send that waits. It
// returns what to write where a round has ended.
func (w *walker) rounds(round, pass *flow.Block) (another func()) {
	if len(w.queues.events) == 0 {
		w.Goto(pass)
		return func() {}
	}
	left := w.Local("rounds", intType)
	deliver := func() {
		w.Change(left, left.Step("-", one))
		w.Do(w.queues.deliver.Call())
	}
	w.Set(left, w.queues.waiting)
	first := []flow.Code{left.Op(">", zero)}
	for _, e := range w.plainEvents() {
		first = append(first, w.sentEvent(e).Not())
	}
	w.If(flow.And(first...), deliver)
	w.Goto(w.Fill(round, func() {
		w.beginRound()
		w.Goto(pass)
	}))
	next := w.Fill(w.Place(flow.End, "nextRound"), func() {
		w.startOver()
		w.Set(w.extras(), zero)
		w.forgetEvents()
		deliver()
		w.Goto(round)
	})
	return func() { w.IfGoto(left.Op(">", zero), next) }
}

func (t *tree) hasPasses() bool {
	return slices.ContainsFunc(t.Nodes, func(n *ir.Node) bool { return n.Next == ir.NextPass })
}

// anotherPass walks the tree once more, with no time passing, if a node has
// asked for that.
func (w *walker) anotherPass(pass *flow.Block) {
	if !w.hasPasses() {
		return
	}
	w.spendExtra(w.again().Code, func() {
		w.startOver()
		w.Goto(pass)
	})
}

// startOver prepares another walk from the root within one Tick.
func (w *walker) startOver() {
	w.Set(w.again(), no)
	for _, s := range w.slots[boolVariable] {
		w.Set(w.local(s), no)
	}
	w.Assign(dt, zero)
	w.readPosition()
}
