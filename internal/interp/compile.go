package interp

import "github.com/btgen/btgen/ir"

// compiler fills in a Program.
type compiler[H any] struct {
	*Program[H]
	bindings map[*ir.Func]*Binding[H]
}

func (c compiler[H]) node(src *ir.Node) *node[H] {
	n := &c.nodes[src.ID]
	*n = node[H]{kind: src.Kind, id: src.ID, src: src}
	for i, child := range src.Children {
		n.children = append(n.children, c.node(child))
		n.children[i].index = int32(i)
	}

	free := len(c.vars)
	n.expr = c.expr(src.Expr, free)
	if n.second = c.expr(src.Recheck, free); n.second == nil {
		n.second = c.expr(src.UpTo, free)
	}
	if src.Func != nil && src.Kind != ir.Condition {
		n.call = c.call(src.Func, src.Args, free)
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
	case ir.Machine:
		c.machine(n)
	}
	n.classify()
	return n
}

// machine links a machine to its states, which are compiled already.
func (c compiler[H]) machine(m *node[H]) {
	m.gotos = c.transitions(m.src.Gotos)
	states := map[string]*node[H]{}
	for _, state := range m.children {
		states[state.src.Name] = state
		state.gotos = c.transitions(state.src.Gotos)
		for _, group := range state.children {
			switch group.kind {
			case ir.Enter:
				state.enter = group
			case ir.Run:
				state.run = group
			case ir.Exit:
				state.exit = group
			}
		}
	}
	if v := m.src.Var; v != nil {
		for i, name := range v.Type.Enum.Members {
			m.byMember = append(m.byMember, states[name].index)
			states[name].member = Int(i)
		}
	}
}

func (c compiler[H]) transitions(gotos []ir.Goto) []transition[H] {
	var list []transition[H]
	for _, g := range gotos {
		list = append(list, transition[H]{
			target: c.nodes[g.Target.ID].index,
			when:   c.expr(g.When, len(c.vars)),
			after:  g.After,
		})
	}
	return list
}

// expr compiles an expression, which may be nil. Its calls keep their arguments
// in the slots from free on.
func (c compiler[H]) expr(src *ir.Expr, free int) *expr[H] {
	if src == nil {
		return nil
	}
	e := &expr[H]{op: src.Op, typ: src.Type.Kind}
	switch src.Op {
	case ir.OpConst:
		e.value = Const(src.Type, src.Value)
	case ir.OpVar:
		e.slot = c.varSlots[src.Var]
	case ir.OpEvent:
		e.slot = c.events[src.Event]
		e.readsEvent = true
	case ir.OpCall:
		e.call = c.call(src.Func, src.Args, free)
		for _, arg := range e.call.args {
			e.readsEvent = e.readsEvent || arg.readsEvent
		}
	default:
		for i, operand := range []**expr[H]{&e.x, &e.y, &e.z}[:len(src.Args)] {
			*operand = c.expr(src.Args[i], free)
			e.readsEvent = e.readsEvent || (*operand).readsEvent
		}
	}
	return e
}

// call gives each argument a slot. An out argument's is its var's own, so the
// host sees and changes the var itself, as it would through a pointer.
func (c compiler[H]) call(fn *ir.Func, args []*ir.Expr, free int) *call[H] {
	site := &call[H]{Binding: c.bindings[fn], args: make([]*expr[H], len(args)), slots: make([]int, len(args))}
	for i, arg := range args {
		if fn.Params[i].Out {
			site.slots[i] = c.varSlots[arg.Var]
			continue
		}
		site.args[i], site.slots[i] = c.expr(arg, free), free
		free++
		c.values = max(c.values, free)
	}
	return site
}
