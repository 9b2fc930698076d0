package interp

import (
	"time"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

func (w *walker) wait(n *node, s *state, resumed bool) rt.Status {
	if n.second != nil {
		left := time.Duration(s.word) - w.dt
		if !resumed {
			low, high := w.duration(n.expr), w.duration(n.second)
			if w.missed() {
				return rt.Failure
			}
			left = w.random.Between(low, high)
			if dice, ok := w.trace.(Dice); ok {
				left = dice.Wait(n.src, left, max(low, 0), max(low, high, 0))
			}
		}
		s.word = int64(left)
		w.reportClock(n, max(left, 0), 0)
		return either(w.rang(n, left), rt.Success, rt.Running)
	}
	clock, limit := w.clock(s, resumed), w.duration(n.expr)
	if w.missed() {
		return rt.Failure
	}
	w.reportClock(n, clock, limit)
	return either(w.due(n, clock, limit), rt.Success, rt.Running)
}

// clock returns a node's clock for this visit.
func (w *walker) clock(s *state, resumed bool) time.Duration {
	if resumed {
		return s.advance(w.dt)
	}
	return 0
}

func (w *walker) command(n *node) rt.Status {
	args := w.args(n.call)
	if w.missed() {
		return rt.Failure
	}
	ok := w.host.Command(n.call.fn, args)
	w.takeOuts(n.call)
	return either(ok, rt.Success, rt.Failure)
}

func (w *walker) action(n *node, s *state, resumed bool) rt.Status {
	c := rt.Call{First: !resumed, Node: n.id, Dt: w.dt, Elapsed: w.clock(s, resumed)}
	if !resumed {
		w.calling = s // It has not started, even if an argument panics.
	}
	args := w.args(n.call)
	if w.calling = s; w.missed() {
		if resumed {
			w.abandon(n, rt.Interrupted)
		}
		return rt.Failure
	}
	result := w.host.Action(n.call.fn, c, args)
	w.takeOuts(n.call)
	return leafResult(result)
}

func (w *walker) request(n *node, s *state) rt.Status {
	pending := impl.Pending(s.word)
	result := pending.Answer()
	switch {
	case pending == 0: // It was entered just now, or loaded from a snapshot.
		args := w.args(n.call)
		if w.missed() {
			return rt.Failure
		}
		ticket := pending.Start()
		s.word = int64(pending)
		result = leafResult(w.host.Request(n.call.fn, rt.Request{Node: n.id, Ticket: ticket}, args))
	case result == rt.None:
		result = rt.Running
	}
	if result != rt.Running {
		s.word = 0
		w.takeAnswer(n)
	}
	return result
}

// takeAnswer writes the data that a request has stored, if any, to its out arguments.
func (w *walker) takeAnswer(n *node) {
	if n.src.Vars == nil || !w.values[n.slot].Bool() {
		return
	}
	datum := n.slot
	for i, arg := range n.src.Args {
		if n.src.Func.Params[i].Out {
			datum++
			w.assign(w.program.varSlots[arg.Var], w.values[datum])
		}
	}
	w.restoreVars(n)
}

// leafResult takes whatever is not a result to be a failure.
func leafResult(s rt.Status) rt.Status {
	return either(s == rt.Running || s.IsFinal(), s, rt.Failure)
}
