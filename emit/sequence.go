package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// movesOn returns the outcome on which n goes to its next child, and its result
// when there is none.
func movesOn(n *ir.Node) (outcome, rt.Status) {
	if n.Kind == ir.Selector || n.Kind == ir.ReactiveSelector {
		return declined, rt.Failure
	}
	return succeeded, rt.Success
}

func (w *walker) sequence(n *ir.Node, out exits) {
	if n.Memory != ir.MemoryFailure {
		w.inOrder(n, out)
		return
	}
	w.after(n, out, endings, func(in exits) { w.inOrder(n, in) }, func(o outcome) {
		if o == stopped {
			w.cleanUp(n)
		} else {
			w.leaveScope(n)
		}
	})
}

// inOrder writes a sequence, a parallel, a group, or a selector without aborts.
func (w *walker) inOrder(n *ir.Node, out exits) {
	p := w.place(n)
	onward, result := movesOn(n)
	enter := append(w.entries(n.Children), w.label(n, "Ended"))
	count := len(n.Children)

	if p.allSkipped != nil {
		w.Do(p.allSkipped.assign(yes))
	}
	if n.Memory != ir.NoMemory {
		w.recall(n, enter[:count])
	}
	if p.next != nil {
		w.resumeAtNext(n, enter[:count], func() {})
	}
	in := out
	if onward == declined {
		in[closed] = nil
	}

	for i, c := range n.Children {
		passed, passedOver := w.label(c, "Passed"), w.label(c, "Skipped")
		pauses := p.next != nil && i+1 < count
		w.At(enter[i])
		if pauses {
			w.Set(w.local(p.started), yes)
		}
		w.node(c, in.with(passed, onward).with(passedOver, skipped))
		if !w.place(c).IsTest {
			in[closed] = nil
		}

		remember := func() {
			if n.Memory != ir.NoMemory {
				w.Assign(w.variable(n.Vars[0]), flow.Int((i+1)%count))
			}
		}
		w.At(passed)
		remember()
		if p.allSkipped != nil {
			w.Do(p.allSkipped.assign(no))
		}
		if pauses {
			w.pauseBefore(n, i+1, out)
		}
		if i+1 == count && onward == succeeded {
			w.Goto(out[succeeded])
		}
		w.Goto(enter[i+1])
		w.At(passedOver)
		remember()
		w.Goto(enter[i+1])
	}

	w.At(enter[count])
	if p.allSkipped != nil {
		w.If(p.allSkipped.get(), func() { w.finish(rt.Skipped, out) })
	}
	w.finish(result, out)
}

// recall enters the child at which a sequence with memory left off.
func (w *walker) recall(n *ir.Node, enter []*flow.Block) {
	at := w.variable(n.Vars[0])
	w.IfGoto(flow.Or(at.Op("<=", zero), at.Op(">=", flow.Int(len(enter)))), enter[0])
	if skipping := w.place(n).allSkipped; skipping != nil {
		w.Do(skipping.assign(no))
	}
	w.dispatch(at, flow.Int, numbered(0, enter)[min(1, len(enter)-1):])
}

// pauseBefore leaves the child or state at index next for the next visit, if n
// has entered one in this visit.
func (w *walker) pauseBefore(n *ir.Node, next int, out exits) {
	p := w.place(n)
	w.If(w.local(p.started).Code, func() {
		w.Assign(p.next.Code, flow.Int(next+1))
		w.pause(n, out)
	})
}

// resumeAtNext has the visit after pauseBefore enter the child or state, after a check.
func (w *walker) resumeAtNext(n *ir.Node, enter []*flow.Block, check func()) {
	w.resumeAt(n, w.Fill(w.Place(flow.Hot, lower(w.place(n).name)+"GoesOn"), func() {
		check()
		w.dispatch(w.place(n).next.Code, flow.Int, numbered(0, append([]*flow.Block{w.place(n).entry}, enter...)))
	}))
}
