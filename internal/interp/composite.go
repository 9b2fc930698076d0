package interp

import (
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

func (w *walker[H]) sequence(n *node[H], s *state) rt.Status {
	for i := int(s.cursor); i < len(n.children); i++ {
		s.cursor = int32(i)
		if result := w.visit(n.children[i]); result != rt.Success {
			return result
		}
	}
	return rt.Success
}

// reactive runs a reactive_sequence or reactive_selector.
func (w *walker[H]) reactive(n *node[H], s *state) rt.Status {
	old := n.children[s.cursor]
	for _, child := range n.children {
		displaces := child.index < old.index && w.states[old.id].running && !n.src.CancelAfter
		if displaces {
			w.displaced = old
		}
		result := w.visit(child)
		if displaces {
			w.displaced = nil
		}

		switch {
		case result == halted:
			return halted
		case n.kind == ir.ReactiveSequence && result == rt.Success:
		case n.kind == ir.ReactiveSelector && result.IsDecline():
		default:
			s.cursor = child.index
			if child.index < old.index && !w.cancel(n.id, rt.Interrupted, old) {
				return halted
			}
			return result
		}
	}
	return either(n.kind == ir.ReactiveSequence, rt.Success, rt.Failure)
}

// overlap runs a together or race.
func (w *walker[H]) overlap(n *node[H], s *state, resumed bool) rt.Status {
	succeeded, declined := &s.word, &s.cursor
	for _, child := range n.children {
		if resumed && !w.states[child.id].running {
			continue
		}
		result := w.visit(child)
		decides := true
		switch {
		case result == halted:
			return halted
		case result == rt.Running:
			decides = false
		case n.kind == ir.Together && result == rt.Success:
			*succeeded++
			decides = int(*succeeded) >= n.src.Need
		case n.kind == ir.Together && result.IsDecline():
			*declined++
			decides = len(n.children)-int(*declined) < n.src.Need
		}
		if decides {
			return w.conclude(n, result)
		}
	}
	return rt.Running
}
