package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

func (w *walker) condition(n *ir.Node, out exits) {
	w.If(w.read(test{owner: n}).Not(), func() { w.finish(rt.Failure, out) })
	w.act(test{owner: n})
	w.finish(rt.Success, out)
}

func (w *walker) set(n *ir.Node, out exits) {
	w.failIfMissing(out, n.Expr)
	w.Assign(w.variable(n.Var), w.stored(n))
	w.finish(rt.Success, out)
}

func (w *walker) fixed(n *ir.Node, out exits) {
	w.finish(map[ir.Kind]rt.Status{ir.Success: rt.Success, ir.Failure: rt.Failure, ir.Skipped: rt.Skipped}[n.Kind], out)
}

func (w *walker) forever(n *ir.Node, out exits) {
	w.stand(n)
	w.Goto(out[running])
	w.resumeAt(n, out[running])
}

func (w *walker) await(n *ir.Node, out exits) {
	c, done := test{owner: n}, w.label(n, "Ended")
	// A send that it has missed stays so in another pass, for which it has a field.
	onEntry := func(c test, e *ir.Event) flow.Code {
		if _, ok := w.acts.spent[testEvent{c, e}]; ok {
			return w.hears(c, e)
		}
		return flow.And(w.sentEvent(e), w.isTaken(n, e).Not())
	}
	for _, e := range n.Expr.Events() {
		if spent, ok := w.acts.spent[testEvent{c, e}]; ok {
			w.If(w.isTaken(n, e), func() { w.Assign(spent, yes) })
		}
	}
	w.If(w.readWith(c, onEntry), func() {
		w.actWith(c, onEntry)
		w.Goto(done)
	})
	w.stand(n)
	w.Goto(out[running])
	w.onResume(n, w.resumeBlock(n), func() {
		w.IfGoto(w.read(c).Not(), out[running])
		w.act(c)
		w.Goto(done)
	})
	w.At(done)
	w.finish(rt.Success, out)
}

func (w *walker) wait(n *ir.Node, out exits) {
	clock, d := w.place(n).clock, w.expr(n.Expr)
	done := w.label(n, "Ended")
	w.failIfMissing(out, n.Expr, n.UpTo)
	if n.UpTo != nil {
		w.Assign(clock.Code, random.Dot("Between").Call(d, w.expr(n.UpTo)))
		w.IfGoto(clock.Op("==", zero), done)
	} else {
		w.IfGoto(w.isPositive(n.Expr).Not(), done)
		w.Assign(clock.Code, zero)
	}
	w.stand(n)
	w.Goto(out[running])

	w.onResume(n, w.resumeBlock(n), func() {
		if n.UpTo != nil {
			w.Lead(clock.Assign("=", implName("Until").Call(dt, clock.Code)))
			w.IfGoto(clock.Op(">", zero), out[running])
		} else {
			w.failIfMissing(out, n.Expr)
			w.advance(clock)
			w.IfGoto(clock.Op("<", d), out[running])
		}
		w.Goto(done)
	})
	w.At(done)
	w.finish(rt.Success, out)
}

// isPositive returns the test that a duration or count is above zero.
func (t *tree) isPositive(e *ir.Expr) flow.Code {
	if value, ok := constantInt(e); ok {
		return flow.Bool(value > 0)
	}
	return t.expr(e).Op(">", zero)
}

func (w *walker) command(n *ir.Node, out exits) {
	w.failIfMissing(out, n.Args...)
	call, ok := w.callHost(n.Func, n.Args), yes
	if w.bindings.Func(n.Func).NoResult {
		w.Lead(call)
	} else {
		result := w.Local("ok", boolType)
		w.SetCall(result, call)
		ok = result.Code
	}
	w.checkHalt()
	w.If(ok.Not(), func() { w.finish(rt.Failure, out) })
	w.finish(rt.Success, out)
}

// cursorAt returns the first arguments of the helpers that move the cursor to a leaf.
func (t *tree) cursorAt(n *ir.Node, more ...flow.Code) []flow.Code {
	p := t.place(n)
	return append([]flow.Code{address(p.lane.cursor.Code), t.position(p.lane, p.own)}, more...)
}

func (w *walker) action(n *ir.Node, out exits) {
	args := w.arguments(n.Func, w.lower.Args(n.Func, n.Args))
	call := func(c flow.Code) { w.LeadWithCall(w.Status, w.invoke(n.Func, append([]flow.Code{c}, args...))) }
	timing := []flow.Code{address(w.place(n).clock.Code), nodeID(n), dt}
	returned := w.label(n, "Returned")
	shared := w.place(n).crowded && w.restsAtOnce(n, out) // One test of Running then serves both calls.
	goOn := func() {
		if !shared {
			w.If(w.is(rt.Running), func() { w.leafRuns(n, out) })
		}
		w.Goto(returned)
	}
	call(implName("Start").Call(w.cursorAt(n, timing...)...))
	goOn()
	w.onResume(n, w.resumeBlock(n), func() {
		w.If(w.missing(n.Args...), func() {
			w.cancelRunning(n, rt.Interrupted)
			w.finish(rt.Failure, out)
		})
		c := implName("Resume").Call(w.cursorAt(n, timing...)...)
		if i := w.lastThatCalls(n.Args); i >= 0 {
			c, args[i] = implName("Later").Call(timing...), implName("Then").Call(w.cursorAt(n, args[i])...)
		}
		call(c)
		goOn()
	})
	if w.At(returned); shared {
		w.leafEnded(out, flow.When(w.rest, w.is(rt.Running)))
	} else {
		w.leafEnded(out)
	}
}

// leafRuns goes on from an action or request that has returned Running.
func (w *walker) leafRuns(n *ir.Node, out exits) {
	if !w.restsAtOnce(n, out) {
		w.stand(n)
	}
	w.Goto(out[running])
}

// lastThatCalls returns the index of the last argument that calls a method of the host, or -1.
func (t *tree) lastThatCalls(args []*ir.Expr) int {
	last, params := -1, t.paramsBinding()
	for i, arg := range args {
		arg.Walk(func(e *ir.Expr) {
			if e.Func != nil && !t.bindings.Func(e.Func).Field || e.Op == ir.OpVar && e.Var.IsParam && params.Name != "" && !params.Field {
				last = i
			}
		})
	}
	return last
}

func (w *walker) request(n *ir.Node, out exits) {
	p := w.place(n)
	start, done := w.label(n, "Starts"), w.label(n, "Ended")
	started, pending := w.Local("ticket", rtName("Ticket")), w.pending(p.pending)
	w.At(start)
	w.Assign(p.lane.cursor.Code, w.position(p.lane, p.own).Op("+", one))
	w.SetCall(started, pending.Dot("Start").Call())
	w.LeadWithCall(w.Status, w.callHost(n.Func, n.Args, rtName("Request").Literal(keyed("Node", nodeID(n)), keyed("Ticket", started.Code))))
	w.If(w.is(rt.Running), func() {
		if w.simple {
			w.Do(pending.Dot("Keep").Call(started.Code))
		}
		w.leafRuns(n, out)
	})
	w.onResume(n, w.resumeBlock(n), func() {
		w.IfGoto(pending.Dot("IsUnanswered").Call(), out[running])
		w.LeadWithCall(w.Status, pending.Dot("Answer").Call())
		w.IfGoto(w.is(rt.None).Not(), done)
		w.Comment("It has no ticket, so it was loaded from a snapshot.")
		w.failIfMissing(out, n.Args...)
		w.Goto(start)
	})
	w.At(done)
	w.Assign(p.lane.cursor.Code, w.position(p.lane, p.own).Op("+", one))
	w.Assign(p.pending.Code, zero)
	w.takeAnswer(n)
	w.leafEnded(out)
}

// leafEnded goes on from an action or request that has returned Status.
func (w *walker) leafEnded(out exits, first ...flow.Case) {
	w.Switch(flow.Code{}, append(first,
		flow.When(w.end, halted),
		flow.When(out[stopped], w.Status.Dot("IsStop").Call()),
		flow.When(out[succeeded], w.is(rt.Success)))...)
	w.Set(w.Status, implName("Decline").Call(w.Status.Code))
	w.Goto(out[declined])
}

// restsAtOnce reports whether the tick ends if a leaf runs, and so puts its cursor back.
func (w *walker) restsAtOnce(n *ir.Node, out exits) bool {
	return out[running] == w.rest && w.place(n).lane.fork == nil
}
