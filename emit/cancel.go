package emit

import (
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// cancelChild has n cancel its running child, whose cursor it then must move.
func (w *walker) cancelChild(n, child *ir.Node, why rt.Status) {
	w.trace("Cancel", nodeID(child), status(why), nodeID(n))
	p := w.place(child)
	if !p.cancels {
		return
	}
	if p.first == p.last && isWork(p.lane.nodes[p.first]) {
		w.cancelLeaf(p.lane.nodes[p.first], status(why)) // Nothing else can be running.
	} else {
		w.cancelScope(p.scope, status(why))
	}
	w.checkHalt(n)
}

// cancelRunningChild is cancelChild for whichever child of n runs. Its id is
// only for the trace.
func (w *walker) cancelRunningChild(n *ir.Node, id flow.Code) {
	w.trace("Cancel", id, status(rt.Interrupted), nodeID(n))
	if p := w.place(n); p.cancels {
		w.cancelScope(p.scope, status(rt.Interrupted))
		w.checkHalt(n)
	}
}

// cancelLane cancels a child of a fork, if it is running.
func (w *walker) cancelLane(child *ir.Node, why flow.Code) {
	if w.traced {
		w.If(w.isRunning(child), func() { w.trace("Cancel", nodeID(child), why, nodeID(child.Parent)) })
	}
	if p := w.place(child); p.cancels && p.rests {
		w.cancelScope(p.scope, why)
	}
}

// cancelLanes cancels the running children of a fork that ends with Status.
func (w *walker) cancelLanes(n *ir.Node) {
	if p := w.place(n); p.forks {
		why := w.Local("reason", statusType)
		w.Set(why, rtName("Reason").Call(w.Status.Code))
		for _, c := range n.Children {
			w.cancelLane(c, why.Code)
		}
		if p.cancels {
			w.checkHalt(n)
		}
	}
}

// cancelScope cancels whatever the cursor says is running in a scope.
func (w *walker) cancelScope(s *scope, why flow.Code) {
	if slices.ContainsFunc(s.nodes, func(n *ir.Node) bool { return w.place(n).cancels }) {
		w.Do(w.cancelMethod(s).Call(host, why))
	}
}

func (t *tree) cancelMethod(s *scope) flow.Code {
	if s.method == nil {
		name, what := "cancel", "cancels whatever is running."
		if s.owner != nil {
			name, what = name+t.place(s.owner).name, "cancels what is running in "+mention(s.owner)+"."
		}
		method := t.helper(t.members.New(name), what, t.cancelParams(), nil, func(w *walker) { w.cancelBody(s) })
		s.method = &method
	}
	return *s.method
}

func (t *tree) cancelParams() []flow.Param {
	return []flow.Param{t.hostParam(), {Name: "reason", Type: statusType.Jen()}}
}

func (w *walker) cancelBody(s *scope) {
	done := w.returning(flow.Code{})
	var routes []route
	var visit func(nodes []*ir.Node)
	visit = func(nodes []*ir.Node) {
		for _, n := range nodes {
			switch p := w.place(n); {
			case !p.cancels:
			case p.inner == nil && !p.forks && len(n.Children) > 0:
				visit(n.Children)
			default:
				routes = append(routes, route{p.first, p.last, w.Fill(w.Place(flow.Hot, "cancel"+p.name), func() {
					w.cancelNode(n)
					w.Goto(done)
				})})
			}
		}
	}
	visit(s.nodes)
	l := w.place(s.nodes[0]).lane
	w.dispatchSome(l.cursor.Code, func(at int) flow.Code { return w.position(l, at) }, routes, done)
}

// cancelNode cancels a leaf, a fork, or a node that starts a scope.
func (w *walker) cancelNode(n *ir.Node) {
	switch p := w.place(n); {
	case isWork(n):
		w.cancelLeaf(n, reason)
	case p.forks:
		for _, c := range n.Children {
			if child := w.place(c); child.cancels {
				w.cancelScope(child.scope, reason)
			}
		}
	default:
		w.cancelScope(p.inner, reason)
		if p.holds {
			w.If(w.isHolding(n), func() { w.Do(w.dropMethod(n).Call(host, reason)) })
		}
		w.cleanUp(n)
	}
}

func (w *walker) cancelLeaf(n *ir.Node, why flow.Code) {
	call := func(more ...flow.Field) {
		fields := append([]flow.Field{keyed("Reason", why), keyed("Node", nodeID(n))}, more...)
		w.Do(host.Dot(w.bindings.Func(n.Func).Cancel).Call(rtName("Cancel").Literal(fields...)))
	}
	if n.Kind == ir.Action {
		call()
		return
	}
	started := ticket.Dot("IsZero").Call().Not().After(ticket.Assign(":=", w.place(n).pending.Dot("Drop").Call()))
	w.If(started, func() { call(keyed("Ticket", ticket)) })
}

// cleanUp does what a node has to do, of its own, when it is cancelled.
func (w *walker) cleanUp(n *ir.Node) {
	if group := cleanupGroup(n); group != nil {
		w.If(wasReset.Not(), func() { w.Do(w.groupMethod(group).Call(host)) })
	}
	if n.Memory == ir.MemoryFailure {
		w.Assign(w.variable(n.Vars[0]), zero)
	}
	w.restoreVars(n)
}

// cleanupGroup returns the group that runs when n is cancelled, or nil.
func cleanupGroup(n *ir.Node) *ir.Node {
	switch n.Kind {
	case ir.State:
		return n.Group(ir.Exit)
	case ir.Try:
		return onGroup(n, stopped)
	}
	return nil
}

// runGroup runs an exit or on group, if there is one, as n ends.
func (w *walker) runGroup(n, group *ir.Node) {
	if group != nil {
		w.Do(w.groupMethod(group).Call(host))
		w.checkHaltEnded(n, func() { w.traceFinish(n) })
	}
}

// groupMethod returns the method that runs an exit or on group.
func (t *tree) groupMethod(group *ir.Node) flow.Code {
	if method, ok := t.groupMethods[group]; ok {
		return method
	}
	params := []flow.Param{t.hostParam()}
	body := func(w *walker) {
		w.groupEnd = w.returning(flow.Code{})
		w.node(group, exits{}.with(w.groupEnd, running, succeeded, declined, stopped, skipped))
	}
	name := t.members.New(lower(t.place(group).name) + "Group")
	twin := t.tracedHelper(t.members.New(name+"Traced"), name, params, body)
	t.groupMethods[group] = t.helper(name, "runs "+describe(group)+" of "+mention(group.Parent)+".", params, nil, func(w *walker) {
		w.If(flow.And(tracing, probe.Dot("On").Call()), func() {
			w.Do(twin.Call(host))
			w.Return(flow.Code{})
		})
		body(w)
	})
	return t.groupMethods[group]
}
