package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/rt"
)

func (t *tree) stop() {
	const what = "cancels whatever is running and makes the reason the last result; anything but a stop " +
		"counts as rt.Interrupted. Called from inside a leaf, it takes effect when that leaf returns."
	t.routine(flow.Signature{Name: "Stop", Params: t.cancelParams()}, what, func(w *walker) {
		w.If(flow.Or(flow.And(reloading, probe.Dot("StopReloaded").Call(self, host, reason)), flow.And(tracing, probe.Dot("Stop").Call(host, reason))), func() { w.Return(flow.Code{}) })
		w.IfElse(phase.Dot("Stop").Call(reason, last), func() {
			w.watchForPanic()
			w.forgetEvents()
			w.Do(self.Dot("unwind").Call(host))
		}, func() {
			w.If(phase.Dot("Busy").Call().Not(), w.forgetPlaces)
			w.If(flow.And(flow.Bool(t.simple && t.place(t.Root).cancels), phase.Dot("Busy").Call()), func() {
				w.Comment("There is only something to cancel if a condition has panicked.")
				w.cancelScope(t.place(t.Root).scope, implName("Reason").Call(reason))
			})
		})
		w.Return(flow.Code{})
	})

	t.due = append(t.due, func() {
		sig := flow.Signature{Name: "unwind", Params: []flow.Param{t.hostParam()}, Result: statusType.Jen()}
		t.routine(sig, "carries out a Stop, and returns its reason.", func(w *walker) {
			reason := w.Define("reason", statusType, phase.Dot("Unwind").Call())
			w.If(reason.Op("!=", status(rt.None)), func() { w.cancelScope(t.place(t.Root).scope, reason) })
			w.If(phase.Dot("Unwound").Call(), func() {
				w.Do(self.Dot("restart").Call())
				w.Return(status(rt.Interrupted))
			})
			w.forgetPlaces()
			w.Do(flow.List(cursor, last).Assign("=", flow.List(idle, reason)))
			w.Return(reason)
		})
	})
}

// forgetPlaces clears the memories that last until a Stop, whether or not their
// sequences are running.
func (w *walker) forgetPlaces() {
	for _, n := range w.Nodes {
		if n.UntilStop {
			w.Assign(w.variable(n.Vars[0]), zero)
		}
	}
}

func (t *tree) reset() {
	const what = "makes the tree as new without calling the host, but keeps Vars and the random state."
	t.routine(flow.Signature{Name: "Reset"}, what, func(w *walker) {
		for _, f := range t.eventFields {
			w.Do(f.Assign("&=", f.heard()))
		}
		if t.queuesField != "" {
			w.Assign(t.queues.Code, flow.ID(t.queues.typeName).Literal())
		}
		for _, q := range t.queues.messages {
			w.Do(t.heardFlags[q.Event].assign(no))
		}
		w.Assign(last, status(rt.None))
		putOff := flow.Or(flow.And(tracing, probe.Dot("PutOffReset").Call()), flow.And(flow.Bool(!t.simple), phase.Dot("PutOffReset").Call()))
		w.If(putOff.Negated(), func() { w.Do(self.Dot("restart").Call()) })
		w.Return(flow.Code{})
	})

	kept := []jen.Code{pair("trace", probe.Jen()), pair("Vars", self.Dot("Vars").Jen())}
	for _, f := range t.eventFields {
		kept = append(kept, pair(f.name, f.Op("&^", f.heard()).Jen()))
	}
	if t.keepsCursor() {
		kept = append(kept, pair("resetAt", implName("If").Call(phase.Dot("Busy").Call(), cursor, resetAt).Jen()))
	}
	if t.queuesField != "" {
		kept = append(kept, pair(t.queuesField, t.queues.Jen()))
	}
	t.declare(t.method("restart", "is the end of a Reset. It keeps the events that were sent since.").Params().Block(
		jen.Op("*").Id("t").Op("=").Add(t.fresh(random, phase.Dot("Reset").Call(), kept...))))
}

func (t *tree) smallMethods() {
	t.declare(
		t.method("LastResult", "returns the result of the latest Tick or Stop, or rt.None.").Params().Add(statusType.Jen(), returns(last)),
	)
	for _, e := range t.Events() {
		t.send(e)
	}
}
