package interp

import (
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

func (w *walker[H]) timeLimit(n *node[H], s *state, resumed bool) rt.Status {
	switch {
	case !n.hasDeadline():
	case resumed:
		clock, limit := s.advance(w.dt), w.duration(n.expr)
		w.reportClock(n, clock, limit)
		if limit > 0 && clock >= limit {
			return w.abort(n, rt.Timeout, n.src.Result)
		}
	case w.trace != nil:
		w.reportClock(n, 0, w.duration(n.expr))
	}
	return w.visit(n.children[0])
}

// hasDeadline reports whether a time_limit can ever expire.
func (n *node[H]) hasDeadline() bool {
	return n.expr != nil && (n.expr.op != ir.OpConst || n.expr.value.Duration() > 0)
}

func (w *walker[H]) guard(n *node[H], resumed bool) rt.Status {
	if (!resumed || n.src.AbortSelf) && !w.holds(n.expr) {
		return w.abort(n, rt.Interrupted, rt.Blocked)
	}
	return w.visit(n.children[0])
}

func (w *walker[H]) authority(n *node[H]) rt.Status {
	if !w.holds(n.expr) {
		return w.abort(n, rt.AuthorityMismatch, rt.AuthorityMismatch)
	}
	return w.visit(n.children[0])
}

// loop runs a repeat or retry.
func (w *walker[H]) loop(n *node[H], s *state, resumed bool) rt.Status {
	repeat, child := n.kind == ir.Repeat, n.children[0]
	if !resumed && n.expr != nil && w.eval(n.expr).Int() <= 0 {
		return either(repeat, rt.Success, rt.Failure)
	}
	for {
		beganEarlier := w.states[child.id].running
		result := w.visit(child)
		attempt := result == rt.Success && repeat || result.IsDecline() && !n.src.UntilFailure
		if !attempt {
			return result
		}
		if n.expr != nil {
			s.word++
			if s.word >= int64(w.eval(n.expr).Int()) {
				return either(repeat, rt.Success, result)
			}
		}
		if !beganEarlier {
			return rt.Running
		}
	}
}

func (w *walker[H]) cooldown(n *node[H], resumed bool) rt.Status {
	if !resumed {
		if left := w.timers[n.slot]; left > 0 {
			w.reportClock(n, left, 0)
			return rt.Blocked
		}
		if n.src.FromStart {
			w.setTimer(n)
		}
	}
	result := w.visit(n.children[0])
	if result == rt.Success && !n.src.FromStart {
		w.setTimer(n)
	}
	return result
}

func (w *walker[H]) setTimer(n *node[H]) {
	d := max(w.duration(n.expr), 0)
	w.timers[n.slot] = d
	w.reportClock(n, d, d)
}

func rewrite(result rt.Status, rewrites []ir.Rewrite) rt.Status {
	for _, r := range rewrites {
		if r.From == result {
			return r.To
		}
	}
	return result
}
