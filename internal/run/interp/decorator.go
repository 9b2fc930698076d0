package interp

import (
	"cmp"
	"math"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

func (w *walker) timeLimit(n *node, s *state, resumed bool) rt.Status {
	child := n.children[0]
	if resumed && !n.hasDeadline() {
		return w.visit(child)
	}
	clock := w.clock(s, resumed)
	if w.trace != nil {
		w.reportClock(n, clock, w.shownDeadline(n))
	}
	result := rt.Running
	if !resumed || n.src.CheckAfter {
		if result = w.visit(child); !resumed || result == halted {
			return result
		}
	}
	switch limit := w.duration(n.expr); {
	case w.missed():
		return w.conclude(n, rt.Failure)
	case limit > 0 && w.due(n, clock, limit):
		w.tell("time passed", durationType, Duration(clock))
		w.tell("deadline", durationType, Duration(limit))
		return w.abort(n, rt.Timeout, n.src.Result)
	case n.src.CheckAfter:
		return result
	}
	return w.visit(child)
}

// shownDeadline returns the duration of a time_limit for a trace, and zero if it has none.
func (w *walker) shownDeadline(n *node) time.Duration {
	if n.expr == nil {
		return 0
	}
	aside := w.aside()
	limit := aside.duration(n.expr)
	return impl.If(aside.missing, 0, limit)
}

// hasDeadline reports whether a time_limit can ever expire.
func (n *node) hasDeadline() bool {
	return n.expr != nil && (n.expr.op != ir.OpConst || n.expr.value.Duration() > 0)
}

func (w *walker) guard(n *node, resumed bool) rt.Status {
	switch {
	case !resumed && !w.passes(&n.test):
		return n.src.Closed()
	case resumed && n.src.AbortSelf && !w.staysTrue(&n.test, n):
		return w.abort(n, rt.Interrupted, n.src.Closed())
	}
	return w.visit(n.children[0])
}

func (w *walker) authority(n *node) rt.Status {
	if !w.holds(n.expr) {
		return w.abort(n, rt.AuthorityMismatch, rt.AuthorityMismatch)
	}
	return w.visit(n.children[0])
}

// loop runs a repeat or retry.
func (w *walker) loop(n *node, s *state, resumed bool) rt.Status {
	repeat, child := n.kind == ir.Repeat, n.children[0]
	if !resumed && n.expr != nil && (w.eval(n.expr).Int() <= 0 || w.missing) {
		return either(!w.missed() && repeat, rt.Success, rt.Failure)
	}
	for {
		beganEarlier := w.states[child.id].running
		result := w.visit(child)
		attempt := result == rt.Success && repeat || result.IsDecline() && !n.src.UntilFailure
		if !attempt {
			return result
		}
		if n.expr != nil {
			s.word = max(s.word, s.word+1) // A loaded count may be the highest there is.
			if count := w.eval(n.expr).Int(); w.missed() {
				return rt.Failure
			} else if s.word >= int64(count) {
				w.tell("attempts", intType, Int(int(s.word)))
				return either(repeat && !n.src.LastResult, rt.Success, result)
			}
		}
		if !w.startsAtOnce(n.src.Next, beganEarlier) {
			return rt.Running
		}
	}
}

// forEach keeps its index in a var. Its expression is the length of its list.
func (w *walker) forEach(n *node, resumed bool) rt.Status {
	if !resumed {
		w.restoreVars(n)
	}
	child, pace := n.children[0], cmp.Or(n.src.Next, ir.NextNow)
	for moved, beganEarlier := false, false; ; moved = true {
		runs := w.states[child.id].running
		switch {
		case runs:
		case w.values[n.slot].Int() >= w.eval(n.expr).Int() || w.missing:
			return either(w.missed(), rt.Failure, rt.Success)
		case moved && !w.startsAtOnce(pace, beganEarlier):
			return rt.Running
		}
		if result := w.visit(child); result != rt.Success && result != rt.Skipped {
			return result
		}
		w.assign(n.slot, Int(w.values[n.slot].Int()+1))
		beganEarlier = runs
	}
}

// startsAtOnce reports whether a loop's next attempt follows the one that has
// just ended. If not, it asks for another pass where the pace calls for one.
func (w *walker) startsAtOnce(pace ir.Pace, beganEarlier bool) bool {
	switch {
	case pace == ir.NextTick:
		return false
	case beganEarlier:
		return true
	case pace == ir.NextPass:
		w.wantsPass = true
	}
	return pace == ir.NextNow && w.spendExtra()
}

func (w *walker) limit(n *node, resumed bool) rt.Status {
	if !resumed && (w.values[n.slot].Int() >= w.eval(n.expr).Int() || w.missing) {
		w.tell("runs so far", intType, w.values[n.slot])
		return either(w.missed(), rt.Failure, n.src.Closed())
	}
	result := w.visit(n.children[0])
	if count := w.values[n.slot].Int(); (result == rt.Success || result.IsDecline()) && count < math.MaxInt {
		w.assign(n.slot, Int(count+1))
	}
	return result
}

func (w *walker) cooldown(n *node, resumed bool) rt.Status {
	if !resumed {
		if !w.rang(n, w.timers[n.slot]) {
			w.tell("time left", durationType, Duration(w.timers[n.slot]))
			return rt.Blocked
		}
		if n.src.FromStart && !w.setTimer(n) {
			return rt.Failure
		}
	}
	result := w.visit(n.children[0])
	if result == rt.Success && !n.src.FromStart && !w.setTimer(n) {
		return rt.Failure
	}
	return result
}

// setTimer starts a cooldown, unless its duration is missing.
func (w *walker) setTimer(n *node) bool {
	if d := w.duration(n.expr); !w.missing && w.oracle != nil {
		w.oracle.Arm(n.src, d)
	} else if !w.missing {
		w.timers[n.slot] = max(d, 0)
	}
	return !w.missed()
}

func rewrite(result rt.Status, rewrites []ir.Rewrite) rt.Status {
	for _, r := range rewrites {
		if r.From == result {
			return r.To
		}
	}
	return result
}
