package check

import (
	"slices"
	"strings"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
	"github.com/btgen/btgen/rt"
)

// template is the checked body of a tree or subtree. Its expressions read
// stand-ins for the parameters and private vars, which each call replaces.
type template struct {
	name    string
	decl    *parse.Decl
	subtree bool
	params  []ir.Param

	standIns []*ir.Var // one for each of params
	slots    []*ir.Var // a stand-in for each node parameter
	vars     []privateVar
	root     *node
	calls    []*node // the subtree calls that it makes
	exits    []*node // its exit, on and when groups

	caller   *template // the first to call it, for the notes of its mistakes
	calledAt ir.Pos
	reached  bool // a template of its own file calls it

	entered  int // its place on the path of calls that measure first took to it, from 1
	measured bool
	size     size
}

// privateVar is a var of which each use of a subtree or control node gets a copy.
type privateVar struct {
	standIn *ir.Var
	init    *ir.Expr // nil unless the initial value waits for an argument
}

// node is a node of a template. The embedded Node lacks its place in a tree.
type node struct {
	ir.Node
	syntax   *parse.Node
	args     []*parse.Arg // those of syntax, without id:
	children []*node
	slot     *ir.Var // the node parameter that it runs
	element  *ir.Var // the stand-in that a for_each declares
	terms    int     // of it and its children, once it is measured
	callee   *template
	vars     []privateVar // of a control node, a limit, a sequence with memory, a for_each or a request
	counts   []count
	targets  []int // for each of Gotos, the index of its state
}

// count is an int that the IR holds as a plain number, such as a weight. An
// argument of the subtree may supply it.
type count struct {
	arg ir.Arg
	*ir.Expr
}

// body checks the nodes and expressions of one template.
type body struct {
	*unit
	template *template
	locals   map[string]*symbol
	pins     map[string]ir.Pos // the ids that its nodes have

	nodeNames map[string]*node // set in a property or assume, which may name nodes
}

func (u *unit) checkBody(t *template) {
	u.current = t
	defer func() { u.current = nil }()
	b := &body{unit: u, template: t, locals: map[string]*symbol{}, pins: map[string]ir.Pos{}}
	for _, p := range t.params {
		v := &ir.Var{Pos: p.Pos, Name: p.Name, Type: p.Type}
		t.standIns = append(t.standIns, v)
		b.declareLocal(v, map[bool]string{false: "parameter", true: "out parameter"}[p.Out], nil)
	}
	for _, v := range t.slots {
		b.locals[v.Name] = &symbol{key: key{name: v.Name}, keyword: "node parameter", pos: v.Pos, slot: v}
	}
	for _, d := range t.decl.Vars {
		t.vars = append(t.vars, privateVar{standIn: u.newVar(d, t.decl)})
		b.declareLocal(t.vars[len(t.vars)-1].standIn, "var", d)
	}
	for i, d := range t.decl.Vars {
		t.vars[i].init = b.initial(t.vars[i].standIn, d.Value)
	}
	switch what := t.decl.Keyword + " " + t.name; {
	case len(t.decl.Body) == 0:
		u.errorf(t.decl.Name.Pos, codeOneChild, "%s is empty: it needs exactly one root node", what).fix("put a node between its braces")
	case len(t.decl.Body) > 1:
		u.errorf(t.decl.Body[1].Name.Pos, codeOneChild, "%s has %d root nodes, and takes exactly one", what, len(t.decl.Body)).
			fix("wrap them in a sequence or selector").wrap("sequence", t.decl.Body...)
	}
	for _, n := range t.decl.Body {
		t.root = b.node(n, &node{Node: ir.Node{Kind: ir.Subtree}})
	}
	for _, v := range t.vars {
		if s := b.locals[v.standIn.Name]; s != nil && !s.used && u.errors == 0 && !u.incomplete {
			u.warnUnused(s)
		}
	}
}

func (b *body) declareLocal(v *ir.Var, keyword string, d *parse.Decl) {
	if !b.reserved(v.Name, v.Pos) {
		b.locals[v.Name] = &symbol{key: key{name: v.Name}, keyword: keyword, pos: v.Pos, decl: d, variable: v}
	}
}

// initial gives v the initial value e, if there is one. It returns the
// expression if the value depends on an argument of the subtree.
func (b *body) initial(v *ir.Var, e parse.Expr) *ir.Expr {
	if e == nil {
		return nil
	}
	x := b.static(e, v.Type, "the initial value of "+v.Name)
	if isConst(x) {
		v.Init = x.Value
		return nil
	}
	return x
}

// static checks an expression that must be constant once the arguments of the
// subtree are known.
func (b *body) static(e parse.Expr, want ir.Type, what string) *ir.Expr {
	x := b.typed(e, want, what)
	if x.dynamic && !x.bad() && !isConst(x.Expr) {
		b.notConstant(x.Pos, what)
		return invalid(x.Pos).Expr
	}
	return x.Expr
}

func (r *reporter) notConstant(pos ir.Pos, what string) *finding {
	return r.errorf(pos, codeNotConstant, "%s must be a constant", what).fix("write a value that reads no var, param, event or host method")
}

func (b *body) newNode(kind ir.Kind, p *parse.Node, params ...ir.Param) *node {
	n := &node{Node: kind.Info().Preset, syntax: p, args: p.Args}
	b.pin(n, params)
	n.Kind, n.Pos, n.Text = kind, p.Name.Pos, parse.FormatArgs(n.args)
	if p.Label != nil {
		n.Label = p.Label.Text
	}
	if info := b.checker.info; info != nil {
		info.Kinds[p] = kind
	}
	return n
}

// node checks p and all below it. The parent is nil if it was not understood,
// and so is the result.
func (b *body) node(p *parse.Node, parent *node) *node {
	if b.full() {
		return nil
	}
	name := p.Name.Name
	s := b.scope.find(key{space: mainSpace, name: name})
	kind, builtin := ir.Builtin(name)
	switch local := b.locals[name]; {
	case local != nil && local.slot != nil:
		return b.slot(p, local)
	case s != nil && s.isNode():
		b.use(p.Name.Pos, s)
		return b.declaredNode(p, s)
	case name == "goto" || builtin && kind.Info().Class == ir.Part:
		if builtin {
			b.newNode(kind, p) // The Info still learns its kind.
		}
		if parent != nil {
			b.misplacedPart(p)
		}
	case builtin:
		return b.builtinNode(p, kind, parent)
	case ir.FindPredeclared(name) != nil:
		return b.predeclaredNode(p, ir.FindPredeclared(name))
	default:
		b.unknownNode(p)
	}
	b.children(p, nil)
	return nil
}

func (b *body) children(p *parse.Node, parent *node) (children []*node) {
	for _, child := range p.Children {
		children = b.appendNode(children, child, parent)
	}
	return children
}

// appendNode checks p, and appends it to a list if it is understood.
func (b *body) appendNode(list []*node, p *parse.Node, parent *node) []*node {
	if n := b.node(p, parent); n != nil {
		return append(list, n)
	}
	return list
}

var declaredKinds = map[string]ir.Kind{
	"condition": ir.Condition, "command": ir.Command, "action": ir.Action, "request": ir.Request,
	"composite": ir.Control, "decorator": ir.Control, "subtree": ir.Subtree,
}

func (b *body) predeclaredNode(p *parse.Node, d *ir.Predeclared) *node {
	s := &symbol{key: key{name: d.Name}, keyword: string(d.Kind), fn: &d.Func, params: d.Params[:d.Args]}
	for _, v := range d.Params[d.Args:] {
		s.fnVars = append(s.fnVars, &ir.Var{Pos: p.Name.Pos, Name: v.Name, Type: v.Type})
	}
	if n := len(p.Children); d.Kind == ir.CompositeFunc && n > 0 && n <= rt.MaxChildren && (n < d.Fewest || n > d.Most) {
		b.errorf(p.Name.Pos, codeOneChild, "%s takes at least %d children and at most %d, but has %d", d.Name, d.Fewest, d.Most, n).
			fix("add what is missing, or group some of them in a sequence")
	}
	return b.declaredNode(p, s)
}

func (b *body) declaredNode(p *parse.Node, s *symbol) *node {
	n, class := b.newNode(declaredKinds[s.keyword], p, s.params...), ir.Leaf
	n.Name = s.name
	switch {
	case s.template != nil:
		n.callee = s.template
		n.Args = b.arguments(p.Name, n.args, s)
		b.template.calls = append(b.template.calls, n)
		if n.callee.caller == nil && n.callee != b.template {
			n.callee.caller, n.callee.calledAt = b.template, n.Pos
		}
		n.callee.reached = n.callee.reached || s.unit == b.unit
	case s.fn.Kind == ir.ConditionFunc:
		n.Expr = b.read(p.Name, s, n.args).Expr
	default:
		n.Func = s.fn
		n.Args = b.arguments(p.Name, n.args, s)
		for _, v := range s.fnVars {
			n.vars = append(n.vars, privateVar{standIn: v})
		}
		switch s.fn.Kind {
		case ir.RequestFunc:
			n.vars = answerVars(s.fn)
		case ir.CompositeFunc:
			class = ir.Composite
		case ir.DecoratorFunc:
			class = ir.Decorator
		}
	}
	if class == ir.Composite && len(p.Children) > rt.MaxChildren {
		b.errorf(n.Pos, codeTooLarge, "%s has %d children, and a declared composite takes at most %d", s.name, len(p.Children), rt.MaxChildren).
			fix("group some of them under another composite")
	}
	var f *finding
	if s.template != nil {
		f = b.countSlots(p, s)
	} else {
		f = b.countChildren(p, class, s.keyword)
	}
	if _, hides := ir.Builtin(s.name); hides {
		f.note(s.pos, "this %s hides the built-in %s", s.keyword, s.name)
	}
	n.children = b.children(p, n)
	return n
}

// answerVars returns the vars in which a request keeps the data of its answer.
func answerVars(fn *ir.Func) (vars []privateVar) {
	for _, p := range fn.Params {
		if p.Out {
			vars = append(vars, privateVar{standIn: &ir.Var{Pos: p.Pos, Name: "answer." + p.Name, Type: p.Type}})
		}
	}
	if vars == nil {
		return nil
	}
	return slices.Insert(vars, 0, privateVar{standIn: &ir.Var{Pos: fn.Pos, Name: "answered", Type: boolType}})
}

// countChildren checks that p has as many children as its class takes.
func (b *body) countChildren(p *parse.Node, class ir.Class, what string) *finding {
	name, pos, count := p.Name.Name, p.Name.Pos, len(p.Children)
	switch {
	case class == ir.Leaf && count > 0:
		return b.errorf(pos, codeLeafChildren, "%s is %s, and takes no children", name, article(what)).
			fix("put it and those nodes in a sequence; to run a branch only if a test holds, write guard(test) { ... }")
	case class == ir.Composite && count == 0:
		return b.errorf(pos, codeNoChildren, "%s has no children, and needs at least one child", name).
			fix("put its nodes in braces after it, or remove it")
	case class == ir.Decorator && count == 0:
		return b.errorf(pos, codeOneChild, "%s takes exactly one child, and has none", name).
			fix("put one node in braces after it")
	case class == ir.Decorator && count > 1:
		return b.errorf(pos, codeOneChild, "%s takes exactly one child, and has %d", name, count).
			fix("wrap the children in a sequence").wrap("sequence", p.Children...)
	}
	return nil
}

// otherWords holds what other behavior-tree tools call the built-in nodes.
var otherWords = map[string]string{
	"fallback": "selector", "priority": "selector", "select": "selector", "reactivefallback": "reactive_selector",
	"inverter": "invert", "not": "invert", "timeout": "time_limit", "deadline": "time_limit",
	"loop": "repeat", "repeater": "repeat", "forever": "repeat", "sleep": "wait", "delay": "wait",
	"succeeder": "optional", "forcesuccess": "optional", "if": "guard", "while": "guard", "statemachine": "machine",
	"for": "for_each", "each": "for_each",
}

func (b *body) unknownNode(p *parse.Node) {
	name, pos := p.Name.Name, p.Name.Pos
	if s := b.find(name); s != nil {
		b.use(pos, s)
		f := b.errorf(pos, codeNotANode, "%s is %s, not a node", name, article(s.keyword)).note(s.pos, "it is declared here")
		if *s.valueType() == boolType {
			f.fix("write condition(%s) to test it, or await(%[1]s) to wait for it", name).enclose("condition", pos.To(p.ArgsEnd))
		} else {
			f.fix("test it with condition(...), or pass it to a leaf")
		}
		return
	}
	if b.scope.find(key{space: treeSpace, name: name}) != nil {
		b.errorf(pos, codeNotANode, "%s is a tree, which cannot be called", name).fix("declare it as subtree %s()", name)
		return
	}
	var builtins []string
	for _, kind := range ir.Kinds() {
		if !kind.Info().Declared {
			builtins = append(builtins, kind.String())
		}
	}
	meant := b.closest(name, b.names(mainSpace, (*symbol).isNode, builtins...))
	if other := otherWords[strings.ToLower(strings.ReplaceAll(name, "_", ""))]; meant.name == "" && slices.Contains(builtins, other) {
		meant = guess{name: other}
	}
	keyword, fix := "action", "declare it, as in action %s()"
	if len(p.Children) > 0 {
		keyword, fix = "composite", "declare a control node of your own, as in composite %s()"
	}
	b.declareCallee(b.unknown(pos, "node", name).fix(fix, name), keyword, p.Name, p.Args).suggest(pos, meant)
}
