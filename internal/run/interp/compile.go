package interp

import (
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// compiler fills in a Program.
type compiler struct {
	*Program
	shapes []ir.Shape
	owner  rt.NodeID // of the expressions that are being compiled
}

func (c compiler) node(src *ir.Node) *node {
	n := &c.nodes[src.ID]
	*n = node{kind: src.Kind, id: src.ID, src: src}
	for i, child := range src.Children {
		n.children = append(n.children, c.node(child))
		n.children[i].index = int32(i)
	}

	c.owner = n.id
	free := len(c.initial)
	switch kind := src.Kind; {
	case kind == ir.Condition, kind == ir.Await, kind == ir.Guard, kind == ir.When:
		n.test = c.test(n, src.Expr)
	case kind == ir.Authority, kind == ir.Case:
		n.expr = c.condition(src.Expr)
	case kind == ir.ForEach:
		n.expr = c.whole(&ir.Expr{Op: ir.OpLen, Type: ir.Type{Kind: ir.Int}, Args: []*ir.Expr{src.Expr}})
	case kind == ir.Set && c.lower != nil:
		n.expr = c.expr(c.lower.Stored(src), free)
	default:
		n.expr = c.whole(src.Expr)
	}
	if events := src.Latched(c.shapes); events != nil {
		n.latches = map[*ir.Event]int{}
		for _, e := range events {
			n.latches[e] = c.latches
			c.latches++
		}
	}
	if n.second = c.whole(src.Recheck); n.second == nil {
		n.second = c.whole(src.UpTo)
	}
	if src.Func != nil && src.Kind != ir.Condition {
		args := src.Args
		if c.lower != nil {
			args = c.lower.Args(src.Func, args)
		}
		n.call = c.call(src.Func, args, free)
	}
	switch {
	case src.Var != nil:
		n.slot = c.varSlots[src.Var]
	case src.Timer != nil:
		n.slot = c.timers[src.Timer]
	case len(src.Vars) > 0:
		n.slot = c.varSlots[src.Vars[0]]
	}
	switch src.Kind {
	case ir.Request:
		c.requests = append(c.requests, n.id)
	case ir.Together, ir.Race:
		if len(c.events) > 0 {
			n.stamp = c.newStamp()
		}
	case ir.Machine:
		c.machine(n)
	}
	n.classify()
	return n
}

// machine links a machine to its states, which are compiled already.
func (c compiler) machine(m *node) {
	m.gotos = c.transitions(m, m.src.Gotos)
	states := map[string]*node{}
	for _, state := range m.children {
		states[state.src.Name] = state
		state.gotos = c.transitions(m, state.src.Gotos)
		groups := map[ir.Kind]*node{}
		for _, group := range state.children {
			groups[group.kind] = group
		}
		state.enter, state.run, state.exit = groups[ir.Enter], groups[ir.Run], groups[ir.Exit]
	}
	if v := m.src.Var; v != nil {
		for i, name := range v.Type.Enum.Members {
			m.byMember = append(m.byMember, states[name].index)
			states[name].member = Int(i)
		}
	}
}

func (c compiler) transitions(m *node, gotos []ir.Goto) []transition {
	var list []transition
	for _, g := range gotos {
		list = append(list, transition{
			target: c.nodes[g.Target.ID].index,
			when:   c.test(m, g.When),
			after:  g.After,
			text:   g.Text,
		})
	}
	return list
}

// whole compiles an expression of a node, which may be nil.
func (c compiler) whole(src *ir.Expr) *expr {
	switch {
	case src == nil:
		return nil
	case c.lower != nil:
		src = c.lower.Expr(src)
	}
	return c.expr(src, len(c.initial))
}

// condition is whole for a test.
func (c compiler) condition(src *ir.Expr) *expr {
	if src.CanMiss() {
		return &expr{op: opTest, x: c.whole(src)}
	}
	return c.whole(src)
}

// expr compiles an expression. Its calls keep their arguments in the slots from
// free on.
func (c compiler) expr(src *ir.Expr, free int) *expr {
	e := &expr{op: src.Op, typ: src.Type.Kind, number: src.Type.Number, isWide: isWide(src.Type.Number), src: src, name: nameOf(src)}
	switch src.Op {
	case ir.OpConst:
		e.value = Const(src.Type, src.Value)
	case ir.OpVar:
		e.slot = c.varSlots[src.Var]
	case ir.OpEvent:
		e.slot = c.events[src.Event]
	case ir.OpCall:
		e.call = c.call(src.Func, src.Args, free)
	case ir.OpOffered:
		q, i := c.queueOf(c.events[src.Event]), slices.Index(src.Event.Data, src.Var)
		e.slot, e.x, e.y = q.event, &expr{op: ir.OpVar, slot: q.count + 1 + i}, &expr{op: ir.OpVar, slot: q.data + i}
	case ir.OpField, ir.OpIndex, ir.OpLen, ir.OpIsNil:
		if e.owner = c.owner; src.Op == ir.OpField {
			e.slot = slices.Index(src.Func.Of.Fields, src.Func)
		}
		fallthrough
	default:
		for i, operand := range []**expr{&e.x, &e.y, &e.z}[:len(src.Args)] {
			*operand = c.expr(src.Args[i], free)
		}
	}
	return e
}

// call gives the arguments the slots from free on.
func (c compiler) call(fn *ir.Func, args []*ir.Expr, free int) *call {
	site := &call{fn: fn, args: make([]*expr, len(args)), first: free}
	c.values = max(c.values, free+len(args))
	for i, arg := range args {
		switch slot := c.varSlots[arg.Var]; {
		case !fn.Params[i].Out:
			site.args[i] = c.expr(arg, free+i)
		case fn.Kind == ir.RequestFunc:
			site.args[i] = &expr{op: ir.OpConst}
		case c.lower != nil && !fn.Predeclared:
			site.args[i] = &expr{op: ir.OpConst, value: Int(slot + 1)}
		default:
			site.args[i], site.outs = &expr{op: ir.OpVar, slot: slot}, append(site.outs, i)
		}
	}
	return site
}
