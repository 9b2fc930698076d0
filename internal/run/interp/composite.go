package interp

import (
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// sequence runs a sequence, a parallel or a group.
func (w *walker) sequence(n *node, s *state, resumed bool) rt.Status {
	remembers := n.src.Memory != ir.NoMemory
	if remembers && !resumed {
		if place := w.values[n.slot].Int(); place > 0 && place < len(n.children) {
			s.cursor, s.applied = int32(place), true
		}
	}
	for _, child := range n.children[s.cursor:] {
		s.cursor = child.index
		entered := !w.states[child.id].running
		result := w.visit(child)
		if result != rt.Success && result != rt.Skipped {
			if result.IsStop() {
				w.forgetPlace(n)
			}
			return result
		}
		if remembers {
			w.assign(n.slot, Int(int(child.index+1)%len(n.children)))
		}
		if w.stepPast(n, s, result, entered) {
			return rt.Running
		}
	}
	return either(n.canSkip && !s.applied, rt.Skipped, rt.Success)
}

// forgetPlace makes a sequence with memory: failure start from the top next time.
func (w *walker) forgetPlace(n *node) {
	if n.src.Memory == ir.MemoryFailure {
		w.assign(n.slot, Int(0))
	}
}

// stepPast records that a sequence or selector leaves its current child, which
// was entered in this pass or not. It reports whether the next child must wait
// for another pass.
func (w *walker) stepPast(n *node, s *state, result rt.Status, entered bool) bool {
	if result == rt.Skipped {
		return false
	}
	s.applied = true
	if n.src.Next != ir.NextPass || !entered || int(s.cursor) == len(n.children)-1 {
		return false
	}
	s.cursor++
	w.wantsPass = true
	return true
}

// reactive runs a reactive_sequence or reactive_selector.
func (w *walker) reactive(n *node, s *state) rt.Status {
	old, skips := n.children[s.cursor], 0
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
		case result == rt.Skipped:
			skips++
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
	if skips == len(n.children) {
		return rt.Skipped
	}
	return either(n.kind == ir.ReactiveSequence, rt.Success, rt.Failure)
}

// overlap runs a together or race. It marks the children that have finished.
func (w *walker) overlap(n *node, s *state, resumed bool) rt.Status {
	if !resumed {
		w.clearMarks(n)
		if len(w.stamps) > 0 {
			w.stamps[n.stamp] = w.acts
		}
	}
	succeeded, declined := &s.word, &s.cursor
	skips, running := 0, false
	for _, child := range n.children {
		if w.states[child.id].mark {
			continue
		}
		result := w.visit(child)
		switch {
		case result == halted:
			return halted
		case result == rt.Running:
			running = true
			continue
		case result == rt.Skipped:
			skips++
		case result.IsStop() || n.kind == ir.Race:
			return w.conclude(n, result)
		case result == rt.Success:
			*succeeded++
		default:
			*declined++
		}
		w.states[child.id].mark = result != rt.Skipped

		switch src := n.src; {
		case n.kind == ir.Race || src.UntilAll:
		case int(*succeeded) >= src.Need || !src.SkipWaits && int(*succeeded)+skips >= src.Need:
			return w.conclude(n, rt.Success)
		case n.beaten(int(*declined)):
			return w.conclude(n, result)
		}
	}
	switch {
	case skips == len(n.children):
		return rt.Skipped
	case n.src.UntilAll && !running:
		return either(int(*declined) >= max(n.src.FailAt, 1), rt.Failure, rt.Success)
	}
	return rt.Running
}

// beaten reports whether so many declines end a together at once.
func (n *node) beaten(declined int) bool {
	return len(n.children)-declined < n.src.Need || n.src.FailAt > 0 && declined >= n.src.FailAt
}

func (w *walker) clearMarks(n *node) {
	for _, child := range n.children {
		w.states[child.id].mark = false
	}
}
