package emit

import (
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

func (t *tree) tickSignature(name string) flow.Signature {
	return flow.Signature{Name: name, Params: []flow.Param{t.hostParam(), {Name: "dt", Type: durationType.Jen()}}, Result: statusType.Jen()}
}

func (t *tree) tick() {
	const what = "advances the tree by dt and returns the root's result. It resumes what was running, " +
		"or else enters the root, and walks on for as long as results arrive."
	t.routine(t.tickSignature("Tick"), what, func(w *walker) {
		w.If(phase.Op("!=", rtName("Ready")), func() {
			w.Do(flow.ID("panic").Call(phase.Dot("Misuse").Call(flow.String(t.TypeName()))))
		})
		w.If(dt.Op("<", zero), func() { w.Assign(dt, zero) })
		w.If(flow.And(tracing, probe.Dot("Begin").Call(dt)), func() {
			w.Return(self.Dot("endTrace").Call(self.Dot("tickTraced").Call(host, dt)))
		})
		w.tickBody()
	})
}

func (t *tree) tickTraced() {
	sig := t.tickSignature("tickTraced")
	sig.Only, sig.Otherwise = tracing, status(rt.None)
	t.routine(sig, "is Tick for an observed tree. It does nothing without the build tag bttrace.", (*walker).tickBody)
}

func (w *walker) tickBody() {
	w.Assign(phase, rtName("Ticking"))
	if len(w.eventFields) > 0 {
		w.Assign(events, sent)
		w.Assign(sent, flow.ID(w.eventsType).Literal())
	}
	if len(w.timerNames) > 0 {
		w.Do(now.Assign("+=", rtName("Time").Call(dt)))
		w.If(now.Op(">", rtName("MaxTime")), func() { w.Do(now.Dot("Rebase").Call(timers.Slice())) })
	}
	pass := w.Place(flow.Hot, "pass")
	w.Goto(pass)

	stillRunning, finished := w.Place(flow.End, "running"), w.Place(flow.End, "finished")
	enter := w.entries([]*ir.Node{w.Root})[0]
	w.At(enter)
	routes := w.child(w.Root, exits{}.with(stillRunning, running).with(finished, endings...))
	w.Fill(pass, func() { w.resume(w.Root, append([]route{{idle, idle, enter}}, routes...)) })

	rest := func(result flow.Code) {
		w.Assign(phase, rtName("Ready"))
		w.Assign(last, result)
		w.Return(result)
	}
	w.Fill(stillRunning, func() {
		w.checkHaltRunning()
		w.anotherPass(pass)
		rest(status(rt.Running))
	})
	w.Fill(finished, func() {
		w.Assign(cursor, flow.Int(idle))
		rest(w.Status.Code)
	})
}

// anotherPass walks the tree once more, with no time passing, if a node has
// asked for that.
func (w *walker) anotherPass(pass *flow.Block) {
	if !slices.ContainsFunc(w.Nodes, func(n *ir.Node) bool { return n.Next == ir.NextPass }) {
		return
	}
	w.spendExtra(w.again().Code, func() {
		w.Set(w.again(), no)
		for _, s := range w.slots[boolVariable] {
			w.Set(w.local(s), no)
		}
		w.Assign(dt, zero)
		w.Goto(pass)
	})
}
