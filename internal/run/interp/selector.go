package interp

import (
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

func (w *walker) selector(n *node, s *state, resumed bool) rt.Status {
	next := int(s.cursor)
	if resumed {
		current := n.children[next]
		recheck := n.second != nil && w.due(n, s.advance(w.dt), w.duration(n.second))
		if w.missed() {
			return w.conclude(n, rt.Failure)
		}
		if higher := w.takeover(n, s, recheck); higher != nil {
			if !w.cancel(n.id, rt.Interrupted, current) {
				return halted
			}
			next = int(higher.index)
		} else if n.src.AbortSelf && current.hasEntryTest && !w.entryTest(current, whileRunning, current) {
			if !w.cancel(n.id, rt.Interrupted, current) {
				return halted
			}
			w.note(n, current)
			next++
		}
	}
	for _, child := range n.children[next:] {
		s.cursor = child.index
		entered := !w.states[child.id].running
		if entered {
			s.word = 0 // The clock of recheck: times each branch from its entry.
		}
		result := w.visit(child)
		if !movesOn(result) {
			return result
		}
		w.note(n, child)
		if w.stepPast(n, s, result, entered) {
			return rt.Running
		}
	}
	return either(n.canSkip && !s.applied, rt.Skipped, rt.Failure)
}

// note records the entry test of a branch that the selector moves past.
func (w *walker) note(n, branch *node) {
	if n.src.AbortLower && branch.hasEntryTest {
		w.states[branch.id].mark = w.entryTest(branch, forNote, branch)
	}
}

// takeover returns the first branch above the running one whose entry test has
// turned true or is true by an event, or nil.
func (w *walker) takeover(n *node, s *state, forget bool) *node {
	if !n.src.AbortLower {
		return nil
	}
	if forget {
		s.word = 0
	}
	for _, branch := range n.children[:s.cursor] {
		if !branch.hasEntryTest {
			continue
		}
		noted := &w.states[branch.id].mark
		before := *noted && !forget
		*noted = w.entryTest(branch, asWritten, branch)
		if *noted && (!before || branch.readsEvent && !w.entryTest(branch, withoutEvents, branch)) {
			return branch
		}
	}
	return nil
}

// choose runs a random_selector or utility_selector.
func (w *walker) choose(n *node, s *state, resumed bool) rt.Status {
	if !resumed {
		w.clearMarks(n)
	} else if result := w.visit(n.children[s.cursor]); !movesOn(result) {
		return result
	}
	for {
		var child *node
		if n.kind == ir.RandomSelector {
			child = w.draw(n)
		} else {
			child = w.best(n)
		}
		if child == nil {
			return rt.Failure
		}
		s.cursor = child.index
		w.states[child.id].mark = true
		if result := w.visit(child); !movesOn(result) {
			return result
		}
	}
}

// draw picks an untried child by weight, or returns nil if none is left.
func (w *walker) draw(n *node) *node {
	var total uint64
	for _, child := range n.children {
		total += w.share(child)
	}
	if total == 0 {
		return nil
	}
	pick := w.random.Below(total)
	i := 0
	for ; pick >= w.share(n.children[i]); i++ {
		pick -= w.share(n.children[i])
	}
	if dice, ok := w.trace.(Dice); ok {
		var untried []int
		for _, child := range n.children {
			if w.share(child) > 0 {
				untried = append(untried, int(child.index))
			}
		}
		i = dice.Pick(n.src, i, untried)
	}
	return n.children[i]
}

// share returns a child's weight in the next draw, which is zero once it was tried.
func (w *walker) share(child *node) uint64 {
	switch {
	case w.states[child.id].mark:
		return 0
	case child.kind == ir.Weight:
		return uint64(child.src.Weight)
	}
	return 1
}

// best returns the untried child with the highest score, or nil if none is left.
func (w *walker) best(n *node) *node {
	var best *node
	var top Value
	for _, child := range n.children {
		if w.states[child.id].mark {
			continue
		}
		if score := w.eval(child.expr); w.missed() {
			w.states[child.id].mark = true
		} else if w.tellScore("score of #", child, score); best == nil || outranks(child.expr.typ, score, top) {
			best, top = child, score
		}
	}
	if best != nil {
		w.tellScore("best is #", best, top)
	}
	return best
}

func outranks(typ ir.TypeKind, score, top Value) bool {
	if typ == ir.Float {
		return impl.Beats(score.Float(), top.Float())
	}
	return score.Int() > top.Int()
}
