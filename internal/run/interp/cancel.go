package interp

import (
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// byStop stands for Stop where a node that cancels is named.
const byStop rt.NodeID = -1

// unwind carries out a Stop, and returns its reason.
func (w *walker) unwind() rt.Status {
	reason := w.stop
	w.payOwed()
	w.cancel(byStop, reason, &w.program.nodes[0])
	w.forgetPlaces()
	return reason
}

// forgetPlaces clears the memories that last until a Stop, whether or not their
// sequences are running.
func (t *Tree) forgetPlaces() {
	for i := range t.program.nodes {
		if n := &t.program.nodes[i]; n.src.UntilStop {
			t.assign(n.slot, Int(0))
		}
	}
}

// cancel cancels those of the branches that run, on behalf of the node by. It
// reports whether the walk may go on afterwards.
func (w *walker) cancel(by rt.NodeID, reason rt.Status, branches ...*node) bool {
	outer := w.finishing
	w.finishing = true
	for _, n := range branches {
		if !w.states[n.id].running {
			continue
		}
		if w.trace != nil {
			w.trace.Event(rt.Event{Kind: rt.Cancelled, Node: n.id, Status: reason, By: by})
		}
		w.abandon(n, reason)
	}
	w.finishing = outer
	return !w.halting()
}

// abandon ends n and everything below it, if it runs. After a Reset nothing
// runs, so the host is not called again.
func (w *walker) abandon(n *node, reason rt.Status) {
	s := &w.states[n.id]
	if !s.running {
		return
	}
	// Each node runs until all below it have ended, so that a Stop can take up a
	// cancellation that a panic has cut short.
	switch n.kind {
	case ir.Action:
		s.running = false
		w.tellCancel(n, rt.Cancel{Reason: reason, Node: n.id})
	case ir.Request:
		pending := impl.Pending(s.word)
		s.word, s.running = 0, false
		w.restoreVars(n)
		if ticket := pending.Drop(); !ticket.IsZero() {
			w.tellCancel(n, rt.Cancel{Reason: reason, Node: n.id, Ticket: ticket})
		}
	case ir.Sequence, ir.Parallel, ir.Selector, ir.RandomSelector, ir.UtilitySelector, ir.Machine:
		w.abandon(n.children[s.cursor], reason)
	case ir.Listen:
		w.abandon(&w.program.nodes[n.src.Work().ID], reason)
	default:
		for _, child := range n.children {
			w.abandon(child, reason)
		}
	}
	s.running = false
	switch n.kind {
	case ir.Control:
		w.tellHalt(n, reason)
	case ir.State:
		w.runGroup(n.exit)
	case ir.Try:
		w.runGroup(n.on(rt.Interrupted))
	case ir.Sequence:
		w.forgetPlace(n)
	case ir.Subtree, ir.ForEach:
		w.restoreVars(n)
	}
}

func (w *walker) tellCancel(n *node, c rt.Cancel) {
	if fn := n.call.fn; !fn.NoCancel {
		w.host.Cancel(fn, c)
	}
}

// runGroup runs an exit, on or when group, which may be nil, to its end.
func (w *walker) runGroup(group *node) {
	if group == nil || w.wasReset() {
		return
	}
	outer := w.finishing
	w.finishing = true
	w.visit(group)
	w.finishing = outer
}

// conclude ends n with a final result: it cancels the children that still run,
// with the result if that is a stop.
func (w *walker) conclude(n *node, result rt.Status) rt.Status {
	reason := either(result.IsStop(), result, rt.Interrupted)
	return either(w.cancel(n.id, reason, n.children...), result, halted)
}

// abort ends a decorator with a result of its own, after cancelling its child.
func (w *walker) abort(n *node, reason, result rt.Status) rt.Status {
	return either(w.cancel(n.id, reason, n.children[0]), result, halted)
}

// startsWork reports whether n is an action or request that has its arguments.
func (w *walker) startsWork(n *node) bool {
	if n.kind != ir.Action && n.kind != ir.Request {
		return false
	}
	if !slices.ContainsFunc(n.src.Args, (*ir.Expr).CanMiss) {
		return true
	}
	aside := w.aside()
	aside.args(n.call)
	return !aside.missing
}

// makeWay cancels the displaced child of a reactive composite, because an
// earlier child is about to start work. It reports whether the walk may go on.
func (w *walker) makeWay() bool {
	n := w.displaced
	w.displaced = nil
	return w.cancel(n.src.Parent.ID, rt.Interrupted, n)
}
