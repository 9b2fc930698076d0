package emit

import (
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// cancelRunning cancels what runs in the branch of n, whose cursor must then be moved.
func (w *walker) cancelRunning(n *ir.Node, why rt.Status) {
	if p := w.place(n); p.cancels {
		w.cancelScope(p.scope, status(why))
		w.checkHalt()
	}
}

// cancelLane cancels a child of a fork, if it is running.
func (w *walker) cancelLane(child *ir.Node, why flow.Code) {
	if p := w.place(child); p.cancels && p.CanRun {
		w.cancelScope(p.scope, why)
	}
}

// cancelLanes cancels the running children of a fork that ends with Status.
func (w *walker) cancelLanes(n *ir.Node) {
	if p := w.place(n); p.forks {
		why := w.Local("reason", statusType)
		w.Set(why, implName("Reason").Call(w.Status.Code))
		for _, c := range n.Children {
			w.cancelLane(c, why.Code)
		}
		if p.cancels {
			w.checkHalt()
		}
	}
}

// cancelScope cancels whatever the cursor says is running in a scope.
func (w *walker) cancelScope(s *scope, why flow.Code) {
	if slices.ContainsFunc(s.nodes, func(n *ir.Node) bool { return w.place(n).cancels }) {
		w.Lead(w.cancelMethod(s).Call(host, why))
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
	var nodes []*ir.Node
	var visit func([]*ir.Node)
	visit = func(list []*ir.Node) {
		for _, n := range list {
			switch p := w.place(n); {
			case !p.cancels:
			case p.inner == nil && !p.forks && len(n.Children) > 0:
				visit(n.Children)
			default:
				nodes = append(nodes, n)
			}
		}
	}
	visit(s.nodes)

	// The cursor is moved on before the host is called, which may panic.
	l, done := w.place(s.nodes[0]).lane, w.returning(flow.Code{})
	key, onlyWork := l.cursor.Code, !slices.ContainsFunc(nodes, func(n *ir.Node) bool { return !isWork(n) })
	if onlyWork {
		if key = implName("Close").Call(address(l.cursor.Code)); len(nodes) > maxCases {
			at := w.Local("cursor", w.cursorKind.goType())
			w.SetCall(at, key)
			key = at.Code
		}
	}
	var routes []route
	for _, n := range nodes {
		p := w.place(n)
		routes = append(routes, route{p.first, p.last, w.Fill(w.Place(flow.Hot, "cancel"+p.name), func() {
			if isWork(n) && !onlyWork {
				w.Do(key.Increment())
			}
			w.cancelNode(n)
			w.Goto(done)
		})})
	}
	w.dispatchSome(key, func(at int) flow.Code { return w.position(l, at) }, routes, done)
}

// cancelNode cancels a leaf, a fork, or a node that starts a scope.
func (w *walker) cancelNode(n *ir.Node) {
	switch p := w.place(n); {
	case isWork(n):
		w.cancelLeaf(n)
	case p.forks:
		for _, c := range n.Children {
			if child := w.place(c); child.cancels {
				w.cancelScope(child.scope, reason)
			}
		}
		w.tellHalt(n, reason)
	default:
		w.cancelScope(p.inner, reason)
		if p.holds {
			w.If(w.isHolding(n), func() { w.Do(w.dropMethod(n).Call(host, reason)) })
		}
		w.cleanUp(n)
	}
}

func (w *walker) cancelLeaf(n *ir.Node) {
	call := func(more ...flow.Field) {
		fields := append([]flow.Field{keyed("Reason", reason), keyed("Node", nodeID(n))}, more...)
		w.Do(host.Dot(w.bindings.Func(n.Func).Cancel).Call(rtName("Cancel").Literal(fields...)))
	}
	switch w.restore(n.Vars); {
	case n.Kind == ir.Action:
		call()
	case n.Func.NoCancel:
		w.Assign(w.place(n).pending.Code, zero)
	default:
		started := ticket.Dot("IsZero").Call().Not().After(ticket.Assign(":=", w.pending(w.place(n).pending).Dot("Drop").Call()))
		w.If(started, func() { call(keyed("Ticket", ticket)) })
	}
}

// cleanUp does what a node has to do, of its own, when it is cancelled.
func (w *walker) cleanUp(n *ir.Node) {
	w.leaveScope(n)
	if group := cleanupGroup(n); group != nil {
		w.If(wasReset.Not(), func() { w.Do(w.groupMethod(group).Call(host)) })
	}
	if n.Memory == ir.MemoryFailure {
		w.Assign(w.variable(n.Vars[0]), zero)
	}
	w.restore(passingVars(n))
}

// leaveScope moves the cursor out of a node that ends, unless it would do no harm
// to clean up after that node once more.
func (w *walker) leaveScope(n *ir.Node) {
	if p := w.place(n); p.inner != nil && (cleanupGroup(n) != nil || n.Memory == ir.MemoryFailure) {
		w.Assign(p.lane.cursor.Code, w.position(p.lane, p.outside))
	}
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
	if w.leaveScope(n); group != nil {
		w.Lead(w.groupMethod(group).Call(host))
		w.checkHalt()
	}
}

// groupMethod returns the method that runs an exit, on or when group.
func (t *tree) groupMethod(group *ir.Node) flow.Code {
	if method, ok := t.groupMethods[group]; ok {
		return method
	}
	name, what := t.members.New(lower(t.place(group).name)+"Group"), "runs "+describe(group)+" of "+mention(group.Parent)+"."
	t.groupMethods[group] = t.helper(name, what, []flow.Param{t.hostParam()}, nil, func(w *walker) {
		w.end = w.returning(flow.Code{})
		w.node(group, exits{}.with(w.end, running).with(w.end, endings...))
	})
	return t.groupMethods[group]
}
