package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// complete declares Complete, and a method for each request whose answer has data.
func (t *tree) complete() {
	const what = "stores a request's final result, and reports whether the tree was waiting for the ticket."
	params := []flow.Param{{Name: "ticket", Type: rtName("Ticket").Jen()}, {Name: "result", Type: statusType.Jen()}}
	t.routine(flow.Signature{Name: "Complete", Params: params, Result: boolType.Jen()}, what, func(w *walker) {
		pending := slices.DeleteFunc(slices.Clone(t.fields), func(s *slot) bool { return s.requests == 0 })
		passOn := probe.Dot("Complete").Call(ticket, result)
		if len(pending) == 0 { // An edit may add a request.
			w.Return(flow.And(reloading, passOn))
			return
		}
		w.whenObserved(probe.Dot("InCharge").Call(), func() { w.Return(passOn) })
		accepted, accepts := w.returning(yes), no
		for _, s := range pending {
			w.IfGoto(accepts, accepted)
			accepts = t.pending(s).Dot("Complete").Call(ticket, result)
		}
		w.Goto(w.returning(accepts))
	})
	leaves := map[*ir.Func][]*ir.Node{}
	for _, s := range t.slots[pendingSlot] {
		n := s.users[0].node
		leaves[n.Func] = append(leaves[n.Func], n)
	}
	for _, fn := range t.Funcs() {
		if len(leaves[fn]) > 0 {
			t.completeWithData(fn, leaves[fn], params)
		}
	}
}

func (t *tree) completeWithData(fn *ir.Func, leaves []*ir.Node, first []flow.Param) {
	params := t.dataParams(fn.Outs())
	data := each(params, func(p flow.Param) flow.Code { return flow.ID(p.Name) })
	sig := flow.Signature{Name: "Complete" + ir.GoName(fn.Name), Params: slices.Concat(first, params), Result: jen.Bool()}
	what := "is Complete for the request " + printable(fn.Name) + " alone, with the data that is written to its out arguments if the tree takes the answer."
	t.routine(sig, what, func(w *walker) {
		w.whenObserved(probe.Dot("InCharge").Call(), func() {
			w.Return(probe.Dot("Answer").Call(append([]flow.Code{flow.String(fn.Name), ticket, result}, data...)...))
		})
		accepted := w.returning(yes)
		for _, n := range leaves {
			w.If(t.place(n).pending.Dot("Complete").Call(ticket, result), func() {
				for i, value := range append([]flow.Code{yes}, data...) {
					w.Assign(t.variable(n.Vars[i]), value)
				}
				w.Goto(accepted)
			})
		}
		w.Goto(w.returning(no))
	})
}

// takeAnswer writes the data that a request was answered with, if any, to its out arguments.
func (w *walker) takeAnswer(n *ir.Node) {
	if len(n.Vars) == 0 {
		return
	}
	w.If(w.variable(n.Vars[0]), func() {
		data := n.Vars[1:]
		for i, p := range n.Func.Params {
			if p.Out {
				w.Assign(w.variable(n.Args[i].Var), w.variable(data[0]))
				data = data[1:]
			}
		}
		w.restore(n.Vars)
	})
}

// isAnswered reports whether a parameter comes with a request's answer, and so is not passed to the host.
func isAnswered(fn *ir.Func, p ir.Param) bool { return p.Out && fn.Kind == ir.RequestFunc }
