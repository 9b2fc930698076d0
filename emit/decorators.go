package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// wrapper writes a node whose argument its parent reads.
func (w *walker) wrapper(n *ir.Node, out exits) { w.node(n.Children[0], out) }

func (w *walker) subtree(n *ir.Node, out exits) {
	if len(passingVars(n)) > 0 {
		out[closed] = nil
	}
	w.afterChild(n, out, endings, func(outcome) { w.restore(passingVars(n)) })
}

// passingVars returns the vars of a subtree call or for_each that do not outlive it.
func passingVars(n *ir.Node) []*ir.Var {
	var vars []*ir.Var
	for _, v := range n.Vars {
		if v.IsPassing() {
			vars = append(vars, v)
		}
	}
	return vars
}

// restore gives vars their initial values.
func (w *walker) restore(vars []*ir.Var) {
	for _, v := range vars {
		w.Assign(w.variable(v), w.constant(v.Type, v.Init))
	}
}

// watch writes the work of n, and has each resume make a check before it.
func (w *walker) watch(n *ir.Node, out exits, check func()) {
	resume := w.resumeBlock(n)
	routes := w.child(n.Work(), out)
	w.onResume(n, resume, func() {
		check()
		w.resume(n, routes)
	})
}

// abort cancels the child of n, and ends n with a result.
func (w *walker) abort(n *ir.Node, why, result rt.Status, out exits) {
	if p := w.place(n.Children[0]); result.IsStop() && p.cancels {
		w.Set(w.Status, status(result))
		w.cancelScope(p.scope, status(why))
		w.IfGoto(halted, w.end)
		w.Goto(out[stopped])
	}
	w.cancelRunning(n.Children[0], why)
	w.finish(result, out)
}

func (w *walker) guard(n *ir.Node, out exits) {
	c := test{owner: n}
	w.If(w.read(c).Not(), func() { w.refuse(n.Closed(), out) })
	w.act(c)
	if !n.AbortSelf {
		w.node(n.Children[0], out)
		return
	}
	shut := w.reread(c, n).Not()
	w.watch(n, out, func() { w.If(shut, func() { w.abort(n, rt.Interrupted, n.Closed(), out) }) })
}

func (w *walker) listen(n *ir.Node, out exits) {
	hear := func() {
		for _, group := range n.Children {
			if c := (test{owner: group}); group.Kind == ir.When {
				w.If(w.read(c), func() {
					w.act(c)
					w.Lead(w.groupMethod(group).Call(host))
					w.checkHalt()
				})
			}
		}
	}
	hear()
	w.watch(n, out, hear)
}

func (w *walker) authority(n *ir.Node, out exits) {
	lost := w.passes(n.Expr).Not()
	w.If(lost, func() { w.finish(rt.AuthorityMismatch, out) })
	w.watch(n, out, func() { w.If(lost, func() { w.abort(n, rt.AuthorityMismatch, rt.AuthorityMismatch, out) }) })
}

func (w *walker) timeLimit(n *ir.Node, out exits) {
	clock, limit := w.place(n).clock, zero
	if n.Expr != nil {
		limit = w.expr(n.Expr)
	}
	if clock != nil {
		w.Assign(clock.Code, zero)
	}
	if clock == nil || limit.Is(zero) {
		w.node(n.Children[0], out)
		return
	}

	expired := implName("Expired").Call(clock.Code, limit)
	if d, ok := constantInt(n.Expr); ok && d > 0 {
		expired = clock.Op(">=", limit)
	}
	advance := func() { w.advance(clock) }
	check := func() {
		w.If(w.missing(n.Expr), func() { w.abort(n, rt.Interrupted, rt.Failure, out) })
		w.If(expired, func() { w.abort(n, rt.Timeout, n.Result, out) })
	}
	if !n.CheckAfter {
		w.watch(n, out, func() {
			advance()
			check()
		})
		return
	}
	// The clock is zero in the entering tick, so the test can be made then too,
	// unless the limit can be missing.
	resumed := yes
	if started := w.place(n).started; started != nil {
		w.Set(w.local(started), yes)
		resumed = w.local(started).Not()
	}
	w.after(n, out, append([]outcome{running}, endings...), func(in exits) { w.watch(n, in, advance) }, func(o outcome) {
		if o == running {
			w.checkHalt()
			w.If(resumed, check)
			return
		}
		w.If(resumed, func() {
			w.failIfMissing(out, n.Expr)
			w.If(expired, func() { w.finish(n.Result, out) })
		})
	})
}

// timer returns the moment at which the timer of n is ready.
func (t *tree) timer(n *ir.Node) flow.Code {
	if n.Timer == t.atOrigin {
		return implName("Origin")
	}
	return timers.Index(flow.ID(t.timerNames[n.Timer]))
}

// times returns the present and the timers as package impl takes them, before more arguments.
func (t *tree) times(more ...flow.Code) []flow.Code {
	if t.atOrigin != nil && len(t.timerNames) == 1 {
		return append([]flow.Code{address(now), null}, more...)
	}
	return append([]flow.Code{address(now), timers.Slice()}, more...)
}

func (w *walker) passTime() {
	if len(w.timerNames) > 0 {
		w.Do(implName("Pass").Call(w.times(dt)...))
	}
}

func (w *walker) startTimer(n *ir.Node, d flow.Code) {
	w.Do(implName("StartTimer").Call(w.times(flow.ID(w.timerNames[n.Timer]), d)...))
}

func (t *tree) isReady(cooldown *ir.Node) flow.Code { return now.Op(">=", t.timer(cooldown)) }

func (w *walker) cooldown(n *ir.Node, out exits) {
	start := func(outcome) {
		w.failIfMissing(out, n.Expr)
		w.startTimer(n, w.expr(n.Expr))
	}
	w.If(w.isReady(n).Not(), func() { w.refuse(rt.Blocked, out) })
	if n.FromStart {
		start(running)
		w.node(n.Children[0], out)
		return
	}
	w.afterChild(n, out, []outcome{succeeded}, start)
}

func (w *walker) resetTimer(n *ir.Node, out exits) {
	w.startTimer(n, zero)
	w.finish(rt.Success, out)
}

func (w *walker) limit(n *ir.Node, out exits) {
	count := w.variable(n.Vars[0])
	w.failIfMissing(out, n.Expr)
	w.If(count.Op(">=", w.expr(n.Expr)), func() { w.finish(n.Closed(), out) })
	w.afterChild(n, out, []outcome{succeeded, declined}, func(outcome) { w.Do(count.Increment()) })
}

// rewrite writes map, invert and optional.
func (w *walker) rewrite(n *ir.Node, out exits) {
	w.afterChild(n, out, endings, func(o outcome) {
		var rewrites []ir.Rewrite
		for _, r := range n.Rewrites {
			if outcomeOf(r.From) == o {
				rewrites = append(rewrites, r)
			}
		}
		// If every result of the outcome is rewritten, those that go the way of
		// the last need no test.
		whole := len(rewrites) == [...]int{succeeded: 1, declined: 2, stopped: 3, skipped: 1}[o]
		for _, r := range rewrites {
			if !whole || r.To != rewrites[len(rewrites)-1].To {
				w.If(w.is(r.From), func() { w.finish(r.To, out) })
			}
		}
		if whole {
			w.finish(rewrites[len(rewrites)-1].To, out)
		}
	})
}
