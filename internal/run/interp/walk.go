package interp

import (
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// halted is what a node returns in place of a result once the host has called
// Stop or Reset. Each ancestor passes it on and does nothing else, so that
// Tick finds the tree exactly as the host's call left it.
const halted = rt.None

// walker is one Tick or Stop that is under way.
type walker struct {
	*Tree
	host  Host
	dt    time.Duration
	trace rt.Observer // nil unless this tick is observed
	debug Debugger    // nil unless that observer has one

	// displaced is the running child of a reactive composite while the earlier
	// children are visited. There is never a second one, because those children
	// are entered afresh and so hold nothing that runs.
	displaced *node
	// finishing is set during a cancellation or an exit group, which a Stop
	// does not cut short.
	finishing bool

	// calling is the action or request that is being called. If it panics, it has ended.
	calling *state

	missing   bool // see missed
	rereading bool // a test is being read for abort: self

	acts      int32 // how many tests have passed on an event
	wantsPass bool  // a node with next: pass has asked for another walk from the root
	extras    int   // how many of rt.MaxExtra this round has spent
}

// spendExtra takes one extra attempt or pass, and reports whether there was one.
func (w *walker) spendExtra() bool {
	if w.extras++; w.oracle != nil {
		return w.oracle.Spare(w.extras)
	}
	return w.extras <= rt.MaxExtra
}

func (w *walker) begin() {
	if w.observer != nil && !w.panicked && w.observer.Begin(w.dt) {
		w.trace = w.observer
		w.attach()
	}
	w.busy = true
}

func (w *walker) end(result rt.Status) rt.Status {
	cooldowns := w.program.cooldowns
	if w.wasReset() || w.resetDue {
		// The leaf may have gone on after its Reset, and so has the walk.
		w.restart()
		result, cooldowns = rt.Interrupted, nil
	} else {
		w.last, w.busy, w.stop = result, w.panicked, rt.None
	}
	if w.trace != nil {
		for _, n := range cooldowns {
			w.reportClock(n, w.timers[n.slot], 0)
		}
		w.trace.End(result)
	}
	return result
}

// leave notes a panic, if one ends the Tick or Stop that has deferred it.
func (w *walker) leave() {
	if w.scope != nil {
		w.scope.host = nil // The tree is not to keep its host alive.
	}
	if !w.busy {
		return
	}
	w.panicked, w.stop, w.resetDue = true, rt.None, false
	if w.calling != nil {
		w.calling.running = false
	}
}

// wasReset reports whether the host has called Reset since begin.
func (w *walker) wasReset() bool { return !w.busy }

// halting reports whether the walk must end here.
func (w *walker) halting() bool {
	return w.wasReset() || w.stop != rt.None && !w.finishing
}

// unlessHalting returns the result, or halted if the walk must end here.
func (w *walker) unlessHalting(result rt.Status) rt.Status {
	if w.halting() {
		return halted
	}
	return result
}

// round walks from the root, and again for each pass that is asked for.
func (w *walker) round() rt.Status {
	clear(w.stamps)
	result := w.visit(&w.program.nodes[0])
	for result == rt.Running && w.wantsPass && w.spendExtra() {
		w.dt, w.wantsPass = 0, false
		result = w.visit(&w.program.nodes[0])
	}
	return result
}

// visit resumes n if it is running, and enters it otherwise.
func (w *walker) visit(n *node) rt.Status {
	s := &w.states[n.id]
	resumed := s.running && !s.afresh
	if w.oracle != nil {
		w.oracle.Visit(n.src, resumed, Walk{w.finishing, w.displaced != nil, w.wantsPass, int(w.acts), w.extras})
	}
	if !resumed {
		if w.displaced != nil && w.startsWork(n) && w.forced(n) == rt.None && !w.makeWay() {
			return halted
		}
		*s = state{running: true, mark: s.mark}
		if n.latches != nil {
			w.latch(n, s)
		}
		if w.trace != nil {
			w.trace.Event(rt.Event{Kind: rt.Entered, Node: n.id})
		}
	}
	if w.debug != nil {
		if result, forced := w.overrule(n, resumed); forced {
			return result
		}
	}

	var result rt.Status
	switch n.kind {
	case ir.Sequence, ir.Parallel, ir.Enter, ir.Run, ir.Exit, ir.On, ir.When:
		result = w.sequence(n, s, resumed)
	case ir.Selector:
		result = w.selector(n, s, resumed)
	case ir.RandomSelector, ir.UtilitySelector:
		result = w.choose(n, s, resumed)
	case ir.ReactiveSequence, ir.ReactiveSelector:
		result = w.reactive(n, s)
	case ir.Together, ir.Race:
		result = w.overlap(n, s, resumed)
	case ir.Control:
		result = w.control(n, s, resumed)
	case ir.IfElse:
		result = w.ifElse(n, s)
	case ir.ReactiveIfElse:
		result = w.reactiveIfElse(n)
	case ir.Switch:
		result = w.switchCase(n, s)
	case ir.Try:
		result = w.try(n, s)
	case ir.Listen:
		result = w.listen(n)

	case ir.TimeLimit:
		result = w.timeLimit(n, s, resumed)
	case ir.Guard:
		result = w.guard(n, resumed)
	case ir.Authority:
		result = w.authority(n)
	case ir.Repeat, ir.Retry:
		result = w.loop(n, s, resumed)
	case ir.ForEach:
		if result = w.forEach(n, resumed); ends(result) {
			w.restoreVars(n)
		}
	case ir.Cooldown:
		result = w.cooldown(n, resumed)
	case ir.Limit:
		result = w.limit(n, resumed)
	case ir.Map, ir.Invert, ir.Optional:
		result = rewrite(w.visit(n.children[0]), n.src.Rewrites)
	case ir.Weight, ir.Score, ir.Case:
		result = w.visit(n.children[0])
	case ir.Subtree:
		if result = w.visit(n.children[0]); ends(result) {
			w.restoreVars(n)
		}

	case ir.Condition:
		result = either(w.passes(&n.test), rt.Success, rt.Failure)
	case ir.Await:
		result = w.await(n, resumed)
	case ir.Wait:
		result = w.wait(n, s, resumed)
	case ir.Set:
		result = rt.Failure
		if v := w.eval(n.expr); !w.missed() {
			w.assign(n.slot, v)
			w.tell("new value", n.expr.src.Type, v)
			result = rt.Success
		}
	case ir.ResetTimer:
		w.timers[n.slot], result = 0, rt.Success
	case ir.Success, ir.Failure, ir.Running, ir.Skipped:
		result = n.src.Result
	case ir.Command:
		result = w.command(n)
	case ir.Action:
		result, w.calling = w.action(n, s, resumed), nil
	case ir.Request:
		w.calling = s
		result, w.calling = w.request(n, s), nil

	case ir.Machine:
		result = w.machine(n, s, resumed)
	case ir.State:
		result = w.state(n, s)
	default:
		panic("interp: no case for " + n.kind.String())
	}

	if ends(result) {
		s.running = false
		if w.trace != nil && !w.wasReset() {
			w.trace.Event(rt.Event{Kind: rt.Finished, Node: n.id, Status: result})
		}
	}
	return w.unlessHalting(result)
}

// restoreVars gives the private vars of a subtree call, for_each or request their
// initial values.
func (t *Tree) restoreVars(n *node) {
	for i, v := range n.src.Vars {
		if !v.Kept || n.kind != ir.Subtree {
			t.assign(n.slot+i, t.program.initial[n.slot+i])
		}
	}
}

// assign gives a var a value.
func (t *Tree) assign(slot int, v Value) {
	if t.values[slot] = v; t.outside != nil {
		t.outside.Assign(Slot(slot), v)
	}
}

func (w *walker) reportClock(n *node, clock, limit time.Duration) {
	if w.trace != nil {
		w.trace.Event(rt.Event{Kind: rt.Clocked, Node: n.id, Clock: clock, Limit: limit})
	}
}

// ends reports whether a node that gives this result is over.
func ends(result rt.Status) bool { return result != halted && result != rt.Running }

// movesOn reports whether a selector goes past a child that gives this result.
func movesOn(result rt.Status) bool { return result.IsDecline() || result == rt.Skipped }

func either(test bool, yes, no rt.Status) rt.Status {
	if test {
		return yes
	}
	return no
}
