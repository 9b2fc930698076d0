package interp

import (
	"slices"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// planSleep compiles the expressions of the tree's alarms.
func (c compiler) planSleep() {
	c.sleeps, c.watched = c.source.Sleeps(c.shapes), map[*ir.Expr]*expr{}
	seen := map[*ir.Alarm]bool{nil: true}
	var visit func(...*ir.Alarm)
	visit = func(alarms ...*ir.Alarm) {
		for _, a := range alarms {
			if !seen[a] {
				seen[a], c.watched[a.Expr] = true, c.whole(a.Expr)
				visit(a.Parts...)
			}
		}
	}
	for _, s := range c.sleeps {
		visit(s.Own, s.Passed)
	}
}

// NextWake returns how much time can pass before a tick could do anything, unless
// the host sends, completes or writes a var.
func (t *Tree) NextWake() time.Duration { return t.Alarm().In }

// Waker returns the node that decides NextWake, or -1 if that is rt.Forever.
func (t *Tree) Waker() rt.NodeID { return t.Alarm().Node }

// Alarm returns both NextWake and Waker.
func (t *Tree) Alarm() impl.Alarm {
	if t.busy || !t.states[0].running {
		return impl.NoAlarm().Or(0, 0)
	}
	w, alarm := walker{Tree: t}, impl.NoAlarm()
	if keeper := w.rest(&t.program.nodes[0], &alarm); keeper >= 0 {
		return alarm.Or(keeper, 0)
	}
	return alarm
}

// rest adds the alarms of a running node, as ir.Sleep describes. It returns the node
// that allows no sleep at all, or -1.
func (w *walker) rest(n *node, alarm *impl.Alarm) rt.NodeID {
	sleep := &w.program.sleeps[n.id]
	if sleep.Keeper != nil {
		return sleep.Keeper.ID
	}
	first := slices.IndexFunc(n.children, func(c *node) bool { return w.states[c.id].running })
	switch {
	case !sleep.Waits && first >= 0:
		return w.rest(n.children[first], alarm)
	case sleep.Waits && (n.kind == ir.Together || n.kind == ir.Race):
		for _, c := range n.children {
			if s := w.states[c.id]; !s.running && !s.mark {
				return c.id
			} else if !s.running {
				continue
			}
			if keeper := w.rest(c, alarm); keeper >= 0 {
				return keeper
			}
		}
	case first >= 0:
		if keeper := w.rest(n.children[first], alarm); keeper >= 0 {
			return keeper
		}
		for _, c := range slices.Backward(n.children[:first]) {
			*alarm = alarm.Or(c.id, w.until(w.program.sleeps[c.id].Passed))
		}
	case !sleep.Restful:
		return n.id
	}
	*alarm = alarm.Or(n.id, w.until(sleep.Own))
	return -1
}

// until evaluates an alarm.
func (w *walker) until(a *ir.Alarm) time.Duration {
	p := w.program
	var isSo bool
	switch a.Kind {
	case ir.AllOf, ir.AnyOf:
		in := impl.When(a.Kind == ir.AllOf)
		for _, part := range a.Parts {
			d := w.until(part)
			in = impl.If(a.Kind == ir.AllOf, max(in, d), min(in, d))
		}
		return in
	case ir.ClockReaches:
		return impl.Until(time.Duration(w.states[a.Node.ID].word), w.duration(p.watched[a.Expr]))
	case ir.ClockRunsOut:
		return time.Duration(w.states[a.Node.ID].word)
	case ir.IsReady:
		left := w.timers[p.nodes[a.Node.ID].slot]
		return impl.If(a.Not, impl.When(left > 0), left)
	case ir.IsTrue:
		isSo = w.holds(p.watched[a.Expr])
	case ir.IsSent:
		i := p.events[a.Event]
		isSo = w.events[i].sent || p.queueOf(i) != nil && w.waiting(p.queueOf(i)) > 0
	case ir.IsLatched:
		isSo = w.latches[p.nodes[a.Node.ID].latches[a.Event]]
	case ir.IsNoted:
		isSo = w.states[a.Node.ID].mark
	case ir.IsRunning:
		isSo = w.states[a.Node.ID].running
	case ir.IsUnanswered:
		isSo = impl.Pending(w.states[a.Node.ID].word).IsUnanswered()
	}
	return impl.When(isSo != a.Not)
}

// Skip lets d pass with no tick and no call.
func (t *Tree) Skip(d time.Duration) {
	if t.busy {
		panic("interp: Skip was called from inside a leaf, or after a leaf panicked and before Reset")
	}
	d = max(d, 0)
	for i, left := range t.timers {
		t.timers[i] = max(left-d, 0)
	}
	for id := range t.states {
		switch n, s := &t.program.nodes[id], &t.states[id]; {
		case !s.running || len(n.record) == 0:
		case n.record[0].Role == impl.Left:
			s.word = max(s.word-int64(d), 0)
		case n.record[0].Role == impl.Clock && n.src.ClockRate() > 0:
			s.advance(d)
		}
	}
}
