package verify

import (
	"slices"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// A clock has the id of its node. Those of the timers follow, and then two more.

func (r *run) claimClock() int { return len(r.frames) + len(r.timers) }
func (r *run) tickClock() int  { return r.claimClock() + 1 }

func (r *run) setUpClocks() {
	for i, timer := range r.model.tree.Timers() {
		r.timers[timer] = len(r.frames) + i
	}
	for _, s := range r.slots {
		(*s.expr).Walk(func(e *ir.Expr) {
			if e.Type.Kind == ir.Duration {
				r.longest.high = max(r.longest.high, time.Duration(e.Value.Int))
			}
			if e.Type.Kind == ir.Duration && e.Var != nil {
				r.longest.high = max(r.longest.high, time.Duration(e.Var.Init.Int))
			}
		})
	}
	for _, in := range r.inputs {
		for _, v := range in.values {
			if in.fn.Result.Kind == ir.Duration {
				r.longest.high = max(r.longest.high, v.Duration())
			}
		}
	}
}

// isOver reports whether nothing reads a clock again before it is started.
func (r *run) isOver(id int) bool {
	return id < len(r.frames) && !r.agent.Running(r.model.tree.Nodes[id]) || id == r.claimClock() && r.phase != waiting
}

// startClocks starts the clocks that start as n is entered.
func (r *run) startClocks(n *ir.Node) {
	startFor := func(n *ir.Node, e *ir.Expr) {
		limit := r.longest
		if e.Op == ir.OpConst {
			limit = r.limit(n, time.Duration(e.Value.Int))
		}
		r.startClock(int(n.ID), limit)
	}
	if p := n.Parent; p != nil && p.Recheck != nil {
		startFor(p, p.Recheck)
	}
	switch {
	case n.Kind == ir.ResetTimer:
		r.startClock(r.timers[n.Timer], span{})
	case n.Kind == ir.TimeLimit && n.Expr != nil, n.Kind == ir.Wait && n.UpTo == nil:
		startFor(n, n.Expr)
	}
}

// limit returns what a duration that n has read stands for.
func (r *run) limit(n *ir.Node, d time.Duration) span {
	s, vague := r.vague[n]
	if !vague {
		return span{max(d, 0), max(d, 0)}
	}
	r.story.guess()
	return s
}

// tracks reports whether the zone is to hold a clock. It cannot hold one that stops and goes on.
func (r *run) tracks(id int) bool { return slices.Contains(r.clocks, id) && !r.canPause(id) }

func (r *run) canPause(id int) bool { return id < len(r.paused) && r.paused[id] }

func (r *run) startClock(id int, limit span) {
	if r.over {
		return
	}
	r.mark(id, true)
	r.story.time(timing{id: id, starts: true, limit: limit})
	if r.tracks(id) {
		r.zone = r.zone.start(clock{id, limit})
	}
}

// expired chooses whether a clock has reached a limit. zero says that it was started in
// this tick, and own that the limit was fixed at its start.
func (r *run) expired(id int, limit span, zero, own bool) bool {
	i := r.zone.find(id)
	reached, short := atMost(-min(limit.low, horizon)), unbounded
	if limit.high <= horizon {
		short = below(limit.high)
	}
	mayBe := !(zero && limit.low > 0) && (i < 0 || r.zone.allows(0, i, reached))
	due := mayBe
	if mayBe && limit.high > 0 && (i < 0 || r.zone.allows(i, 0, short)) {
		due = r.choose(2, impl.If(id < len(r.frames), 0, 1)) == 1
	}
	switch {
	case r.over:
	case i >= 0 && due:
		r.zone = r.zone.within(0, i, reached)
	case i >= 0:
		r.zone = r.zone.within(i, 0, short)
	}
	if r.canPause(id) {
		r.story.guess()
	} else if !due && (own || limit.high < forever) {
		r.mark(id, false)
	}
	r.story.time(timing{id: id, limit: limit, due: due, own: own})
	return due
}

// Due implements interp.Oracle.
func (r *run) Due(n *ir.Node, limit time.Duration) bool {
	due := r.expired(int(n.ID), r.limit(n, limit), !r.frames[n.ID].resumed, false)
	if due && n.Recheck != nil {
		r.startClock(int(n.ID), r.limit(n, limit))
	}
	return due
}

// Arm implements interp.Oracle.
func (r *run) Arm(n *ir.Node, d time.Duration) { r.startClock(r.timers[n.Timer], r.limit(n, d)) }

// Rang implements interp.Oracle. The limit is the one with which the clock was started.
func (r *run) Rang(n *ir.Node) bool {
	id, limit, zero := int(n.ID), span{0, forever}, false
	switch {
	case n.Kind == ir.Cooldown:
		id = r.timers[n.Timer]
	case !r.frames[id].resumed:
		limit, zero = r.drawn, true
	case r.walks > 1 && !r.paused[id]:
		return false // No time has passed since it was last asked.
	}
	if i := r.zone.find(id); i >= 0 {
		limit = r.zone.clocks[i].limit
	} else if r.tracks(id) {
		return true // The timer is ready.
	}
	due := r.expired(id, limit, zero, true)
	if due {
		r.zone = r.zone.without(func(other int) bool { return other == id })
	}
	return due
}

// Wait implements interp.Dice. The draw is left open until the wait has ended.
func (r *run) Wait(n *ir.Node, _, low, high time.Duration) time.Duration {
	r.drawn = r.limit(n, low)
	if _, vague := r.vague[n]; !vague {
		r.drawn.high = max(high-1, low)
	}
	r.startClock(int(n.ID), r.drawn)
	r.story.draw(-1)
	return 0
}

// Pick implements interp.Dice.
func (r *run) Pick(_ *ir.Node, _ int, untried []int) int {
	child := untried[r.choose(len(untried), 0)]
	r.story.draw(child)
	return child
}

// late reports whether the time that an eventually allows is over.
func (r *run) late(starts bool) bool {
	limit := span{r.model.claim.Within, r.model.claim.Within}
	if starts {
		r.startClock(r.claimClock(), limit)
	}
	return r.expired(r.claimClock(), limit, starts, false)
}
