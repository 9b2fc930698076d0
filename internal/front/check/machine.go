package check

import (
	"maps"
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// machineScope is what the gotos of one machine need to know.
type machineScope struct {
	syntax  *parse.Node
	states  map[string]int // the index of each state
	names   []ir.Pos       // where each state is named
	partial bool           // the name of some state is unknown
}

// machine checks a state machine. Directly inside it and its states the words
// state, goto, enter, run and exit keep their meaning whatever is declared, so
// that `run { run }` calls an action named run.
func (b *body) machine(n *node, p *parse.Node) *node {
	m := &machineScope{syntax: p, states: map[string]int{}}
	for _, child := range p.Children {
		switch child.Name.Name {
		case "goto":
		case "state":
			n.children = append(n.children, b.declareState(m, n, child))
		default:
			m.partial = true
			b.misplacedChild(child, "a machine", "put it in a state, as in state(idle) { run { ... } }", "state", "goto")
		}
	}
	if len(n.children) == 0 && !m.partial {
		m.partial = true
		b.errorf(n.Pos, codeNoChildren, "machine has no children, and needs at least one state").fix("add one, as in state(idle) { run { ... } }")
	}
	b.gotos(m, n)
	for _, state := range n.children {
		b.groups(state)
		b.gotos(m, state)
	}
	if n.Var != nil && n.Var.Type.Kind != ir.Invalid {
		b.stateEnum(m, n, n.args[0].Value.Span())
	}
	return n
}

func (b *body) declareState(m *machineScope, machine *node, p *parse.Node) *node {
	state := b.readBuiltin(ir.State, p)
	var at ir.Pos
	if state.Name != "" {
		at = p.Args[p.FindArg("name", 0)].Value.Span()
		b.checker.recordDef(Def{Name: state.Name, Keyword: "state", Pos: at, Decl: b.template.decl, Within: b.template.decl, space: stateSpace})
	}
	m.names = append(m.names, at)
	if first, ok := m.states[state.Name]; ok {
		b.errorf(state.Pos, codeDuplicate, "state %s is declared twice", state.Name).
			fix("rename or remove one of them").note(machine.children[first].Pos, "the first is here")
	} else if state.Name == "" {
		m.partial = true
	} else {
		m.states[state.Name] = len(machine.children)
	}
	return state
}

func (b *body) groups(state *node) {
	for _, child := range state.syntax.Children {
		if child.Name.Name == "goto" {
			continue
		}
		kind, _ := ir.Builtin(child.Name.Name)
		if kind.Info().Inside != ir.State.String() {
			b.misplacedChild(child, "a state", "put it in a group, as in run { ... }", "enter", "run", "exit", "goto")
			continue
		}
		group := b.group(kind, child)
		if i := slices.IndexFunc(state.children, func(n *node) bool { return n.Kind == kind }); i >= 0 {
			b.errorf(group.Pos, codeDuplicate, "state %s has %s twice", state.Name, kind).
				fix("put their nodes in one group").note(state.children[i].Pos, "the first is here")
			continue
		}
		state.children = append(state.children, group)
	}
}

func (b *body) group(kind ir.Kind, p *parse.Node) *node {
	group := b.readBuiltin(kind, p)
	b.countChildren(p, ir.Composite, "group")
	group.children = b.children(p, group)
	if mustFinishAtOnce(kind) {
		b.template.exits = append(b.template.exits, group)
	}
	return group
}

func mustFinishAtOnce(group ir.Kind) bool {
	return group == ir.Exit || group == ir.On || group == ir.When
}

// misplacedChild reports a node that stands where only the given words may.
func (b *body) misplacedChild(p *parse.Node, where, fix string, words ...string) {
	b.errorf(p.Name.Pos, codeMisplaced, "%s cannot stand directly in %s, which holds only %s", p.Name.Name, where, orList(words)).
		fix("%s", fix).suggest(p.Name.Pos, b.closest(p.Name.Name, slices.Values(words)))
	b.children(p, nil)
}

// misplacedPart reports a part of a machine, try or listen that stands where a node should.
func (b *body) misplacedPart(p *parse.Node) {
	where, fix := "a state", "move it into a state of a machine"
	switch p.Name.Name {
	case "state":
		where, fix = "a machine", "wrap the states in machine { ... }"
	case "on":
		where, fix = "a try, after its work", "write try { work; on(success) { ... } }"
	case "when":
		where, fix = "a listen", "write listen { when(test) { ... }; work }, or guard(test) { ... }"
	case "goto":
		where, fix = "a machine or state", "move it out of the group, and give it when: or after:"
	}
	b.errorf(p.Name.Pos, codeMisplaced, "%s belongs directly inside %s", p.Name.Name, where).fix("%s", fix)
}

// gotos reads the transitions of a machine or state.
func (b *body) gotos(m *machineScope, n *node) {
	for _, child := range n.syntax.Children {
		if child.Name.Name != "goto" {
			continue
		}
		b.countChildren(child, ir.Leaf, "transition").fix("move the nodes into the target's enter group")
		sig := builtinSignature(ir.GotoInfo)
		values, ok := b.match(child.Name, child.Args, sig)
		target, when, after := values[0], values[1], values[2]
		g := ir.Goto{Pos: child.Name.Pos, Text: parse.FormatArgs(child.Args)}
		if ok && (when == nil) == (after == nil) {
			b.errorf(g.Pos, codeWrongArguments, "goto needs exactly one of when: and after:").
				fix("write goto(state, when: test) or goto(state, after: success)")
		}
		if when != nil {
			g.When = b.typed(when, boolType, "when:").Expr
		}
		if after != nil {
			g.After = ir.Given{Word: b.choice(after, sig.Args[2])}.Status()
		}
		if target != nil {
			n.Gotos, n.targets = append(n.Gotos, g), append(n.targets, b.target(m, target))
		}
	}
}

func (b *body) target(m *machineScope, e parse.Expr) int {
	name := b.plainName(e, "a state")
	index, ok := m.states[name]
	if ok {
		b.checker.recordUse(e.Span(), m.names[index])
	} else if name != "" && !m.partial {
		b.errorf(e.Span(), codeUnknownName, "unknown state %s", name).
			fix("add state(%s) to this machine; a goto cannot leave its own machine", name).addState(m.syntax, name).
			suggest(e.Span(), b.closest(name, maps.Keys(m.states)))
	}
	return index
}

// stateEnum checks that the var of machine(in: v) names exactly the states.
func (b *body) stateEnum(m *machineScope, n *node, at ir.Pos) {
	t := n.Var.Type
	if t.Kind != ir.EnumType {
		b.mismatch(operand{Expr: varExpr(at, n.Var)}, at, "in: needs a var of an enum, and %s is %s", n.Var.Name, article(t.String())).
			fix("declare an enum with a member for each state")
		return
	}
	for i, state := range n.children {
		if member, info := b.member(t, state.Name), b.checker.info; member != nil && info != nil {
			info.Defs[m.names[i]].member = info.Defs[member.pos]
		} else if member == nil && state.Name != "" {
			m.partial = true
			b.errorf(state.Pos, codeStateEnum, "state %s is not a member of enum %s", state.Name, t).
				fix("add %s to the enum", state.Name).note(t.Enum.Pos, "%s is declared here", t).
				suggest(m.names[i], b.closest(state.Name, slices.Values(t.Enum.Members)))
		}
	}
	for _, member := range t.Enum.Members {
		if _, ok := m.states[member]; !ok {
			if !m.partial {
				b.errorf(at, codeStateEnum, "enum %s has the member %s, but this machine has no such state", t, member).
					fix("add state(%s), or remove the member", member).addState(m.syntax, member).note(t.Enum.Pos, "%s is declared here", t)
			}
			return
		}
	}
}
