package check

import (
	"math"
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// sized is an expression with the number of terms that it has once it is
// written out. An argument is shared among its uses and never copied, so a
// blow-up is known by this number before any memory is spent on it.
type sized struct {
	*ir.Expr
	terms  int
	misses bool // it can read through nil or outside a list
}

// bindings holds what one call puts in the place of a template's stand-ins.
type bindings map[*ir.Var]binding

// binding is an argument, or a child of the call with the bindings of the caller.
type binding struct {
	sized
	child *node
	outer bindings
}

// expander turns the templates of one file into trees.
type expander struct {
	*unit
	source  *template
	group   *node // the exit, on or when that is being expanded
	depth   int
	tree    *ir.Tree
	written []*node // the template's node for each of tree.Nodes
	terms   int     // spent so far
	open    bool    // the root is a subtree, whose arguments and surroundings are unknown
	refused bool    // a limit was passed
}

func (u *unit) expand() {
	u.expanded = true
	trees, subtrees := &expander{unit: u}, &expander{unit: u, open: true}
	for _, x := range []*expander{trees, subtrees} {
		for _, t := range u.templates {
			if t.isRoot() && t.subtree == x.open && !trees.refused && !subtrees.refused {
				x.root(t)
			}
		}
	}
}

func (x *expander) root(t *template) {
	x.source = t
	x.tree = &ir.Tree{Pos: t.decl.Name.Pos, File: x.file, Name: t.name, Doc: doc(t.decl.Trivia)}
	x.tree.Nodes, x.written = make([]*ir.Node, 0, t.size.nodes), make([]*node, 0, t.size.nodes)
	x.tree.Root = x.node(t.root, nil, bindings{})
	if !t.subtree && !x.refused {
		x.tree.SetOrder()
		x.file.Trees = append(x.file.Trees, x.tree)
	}
	if x.errors == 0 {
		x.lint()
	}
}

func (x *expander) node(w *node, parent *ir.Node, env bindings) *ir.Node {
	if b, ok := env[w.slot]; ok {
		x.terms = add(x.terms, b.child.terms)
		x.spend(parent, w.Pos, 0)
		return x.node(b.child, parent, b.outer)
	}
	n := new(ir.Node)
	*n = w.Node
	n.ID, n.Parent = rt.NodeID(len(x.tree.Nodes)), parent
	x.tree.Nodes, x.written = append(x.tree.Nodes, n), append(x.written, w)
	if info := x.checker.info; info != nil {
		info.Origins[n] = w.syntax
	}
	defer func(group *node) { x.group, x.depth = group, x.depth-1 }(x.group)
	if x.grow(); x.refused {
		return n
	}
	if x.group != nil && w.slot == nil && w.TakesTime() {
		x.slowExit(x.group, w, w).calledFrom(n)
		x.group = nil // What is below it would be an echo.
	} else if mustFinishAtOnce(n.Kind) {
		x.group = w
	}
	if w.callee != nil {
		n.Args = nil
		n.Children = []*ir.Node{x.node(w.callee.root, n, x.bind(n, w, env))}
		return n
	}
	x.fill(n, w, env)
	for _, child := range w.children {
		n.Children = append(n.Children, x.node(child, n, env))
	}
	switch n.Kind {
	case ir.Machine:
		x.link(n, n)
		for _, state := range n.Children {
			x.link(state, n)
		}
	case ir.RandomSelector:
		x.sumWeights(n)
	}
	return n
}

// grow counts one more node, one level down. Only copies of the children of calls
// can take a tree past what was measured.
func (x *expander) grow() {
	total := &x.checker.total.trees
	if x.open {
		total = &x.checker.total.subtrees
	}
	x.depth++
	total.include(size{nodes: 1, depth: x.depth})
	if !x.refused && (total.nodes > maxNodes || total.depth > maxDepth) {
		x.source.size.nodes = len(x.tree.Nodes)
		x.refused = !x.within(x.source, *total)
	}
}

// fill gives n its own expressions, vars and timer.
func (x *expander) fill(n *ir.Node, w *node, env bindings) {
	n.Expr, n.Recheck, n.UpTo = x.expr(n, w.Expr, env), x.expr(n, w.Recheck, env), x.expr(n, w.UpTo, env)
	n.Args, n.Gotos = slices.Clone(w.Args), slices.Clone(w.Gotos)
	for i, arg := range w.Args {
		n.Args[i] = x.expr(n, arg, env)
	}
	for i, g := range w.Gotos {
		n.Gotos[i].When = x.offered(x.expr(n, g.When, env))
	}
	if isTest(n) {
		n.Expr = x.offered(n.Expr)
	}
	if v, ok := env[w.Var]; ok {
		n.Var = v.Var
	}
	for _, v := range w.vars {
		if private := own(n, v.standIn); n.Kind == ir.Control {
			n.Args = append(n.Args, varExpr(n.Pos, private))
		}
	}
	if w.element != nil {
		env[w.element] = binding{sized: sized{element(n.Expr, varExpr(n.Pos, n.Vars[0])), add(x.substitute(n, w.Expr, env).terms, 2), true}}
	}
	if n.Func != nil && n.Func.Haltable {
		own(n, &ir.Var{Pos: n.Pos, Name: "haltable", Type: ir.Type{Kind: ir.Int}})
	}
	if n.Kind == ir.Cooldown && n.Timer == nil {
		n.Timer = &ir.Timer{Pos: n.Pos}
	}
	x.checkTimeLimit(n, w)
	for _, c := range w.counts {
		value := x.expr(n, c.Expr, env)
		if !x.canBeConstant(value) {
			x.notConstant(c.Pos, c.arg.Name).calledFrom(n)
		}
		x.setCount(n, c, value, len(w.children))
	}
}

// own gives n a copy of a private var.
func own(n *ir.Node, standIn *ir.Var) *ir.Var {
	v := *standIn
	v.Owner = n
	n.Vars = append(n.Vars, &v)
	return &v
}

// canBeConstant reports whether e is constant, or might be if the subtree that
// is checked on its own were called.
func (x *expander) canBeConstant(e *ir.Expr) bool { return isConst(e) || x.open }

// bind returns what the call n puts in the place of its subtree's stand-ins.
func (x *expander) bind(n *ir.Node, w *node, outer bindings) bindings {
	t := w.callee
	env := make(bindings, len(t.standIns)+len(t.vars))
	for i, standIn := range t.standIns {
		env[standIn] = binding{sized: x.substitute(n, w.Args[i], outer)}
	}
	for i, slot := range t.slots {
		b, passedOn := outer[w.children[i].slot]
		if !passedOn {
			b = binding{child: w.children[i], outer: outer}
		}
		env[slot] = b
	}
	inside := &ir.Node{Parent: n}
	for _, private := range t.vars {
		v := own(n, private.standIn)
		env[private.standIn] = binding{sized: sized{Expr: varExpr(v.Pos, v), terms: 1}}
		if init := x.expr(inside, private.init, env); isConst(init) {
			v.Init = init.Value
		} else if init != nil && !x.canBeConstant(init) {
			x.notConstant(private.init.Pos, "the initial value of "+v.Name).calledFrom(inside)
		}
	}
	return env
}

// expr returns the expression e of the node n, with arguments put in.
func (x *expander) expr(n *ir.Node, e *ir.Expr, env bindings) *ir.Expr {
	if e == nil {
		return nil
	}
	result := x.substitute(n, e, env)
	x.spend(n, e.Pos, result.terms)
	return result.Expr
}

// spend counts one expression against the limits, and reports whether it fits.
func (x *expander) spend(n *ir.Node, pos ir.Pos, terms int) bool {
	switch x.terms = add(x.terms, terms); {
	case x.refused:
	case terms > maxExprTerms:
		x.refused = true
		x.exprTooLarge(pos).calledFrom(n)
	case x.terms > maxTerms:
		x.refused = true
		x.tooManyTerms(x.tree.Pos)
	}
	return !x.refused
}

func (x *expander) substitute(n *ir.Node, e *ir.Expr, env bindings) sized {
	if arg, ok := env[e.Var]; ok {
		return arg.sized
	}
	args, changed := e.Args, false
	terms, operands := ownTerms(e), [3]sized{}
	misses := e.Op == ir.OpIndex || e.Op == ir.OpField && e.Args[0].Type.Go.Form == ir.PointerTo
	for i, old := range e.Args {
		arg := x.substitute(n, old, env)
		if arg.Expr != old && !changed {
			args, changed = slices.Clone(e.Args), true
		}
		if changed {
			args[i] = arg.Expr
		}
		terms, misses, operands[i%len(operands)] = add(terms, arg.terms), misses || arg.misses, arg
	}
	switch {
	case !changed:
		return sized{e, terms, misses}
	case e.Op == ir.OpCall || e.Op == ir.OpField || e.Op == ir.OpIndex:
		read := *e
		read.Args = args
		return sized{&read, terms, misses}
	case e.Op == ir.OpSeconds && notFinite(args[0]):
		x.notFiniteError(e.Pos, args[0]).calledFrom(n)
		return sized{e, terms, misses}
	case e.Op == ir.OpAdd && e.Type == stringType && !(x.canBeConstant(args[0]) && x.canBeConstant(args[1])):
		x.errorf(e.Pos, codeNotConstant, joinMessage).fix(joinFix).calledFrom(n)
	case e.Type == stringType && isConst(args[0]) && !x.spend(n, e.Pos, terms):
		return sized{e, terms, misses} // Joining constants copies them, so it counts even if nothing reads the outcome.
	}
	folded := fold(e.Pos, e.Op, e.Type, operands[0].misses, args...)
	if i := slices.Index(args, folded); i >= 0 {
		return operands[i]
	}
	if isConst(folded) {
		terms, misses = ownTerms(folded), false
	}
	return sized{folded, terms, misses}
}

// link points the gotos of n, a machine or one of its states, at their targets.
func (x *expander) link(n, machine *ir.Node) {
	if x.refused {
		return
	}
	for i, state := range x.written[n.ID].targets {
		n.Gotos[i].Target = machine.Children[state]
	}
}

func (x *expander) sumWeights(n *ir.Node) {
	room := math.MaxInt
	for _, child := range n.Children {
		if room -= max(child.Weight, 1); room < 0 {
			x.errorf(n.Pos, codeBadOption, "the weights add up to more than an int can hold").fix("scale them down").calledFrom(n)
			return
		}
	}
}
