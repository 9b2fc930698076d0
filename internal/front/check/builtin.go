package check

import (
	"slices"
	"strings"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
	"github.com/btgen/btgen/rt"
)

// builtinNode checks a built-in node against its row in the table of kinds. A
// rule about the children that the row cannot state belongs in family.
func (b *body) builtinNode(p *parse.Node, kind ir.Kind, parent *node) *node {
	n := b.readBuiltin(kind, p)
	switch kind {
	case ir.Machine:
		return b.machine(n, p)
	case ir.Try:
		return b.try(n, p)
	case ir.Listen:
		return b.listen(n, p)
	}
	if owner := kind.Info().Inside; owner != "" && parent != nil && parent.Kind.String() != owner {
		b.errorf(n.Pos, codeMisplaced, "%s belongs directly inside a %s", kind, owner).
			fix("make it the outermost node of a %s's child, or remove it", owner)
	}
	b.countChildren(p, kind.Info().Class, "leaf")
	if kind == ir.ForEach {
		n.children = b.forEach(n, p)
	} else {
		n.children = b.children(p, n)
	}
	b.family(n, p)
	b.checkTimeLimit(&n.Node, n)
	for _, c := range n.counts {
		b.setCount(&n.Node, c, c.Expr, len(p.Children))
	}
	switch {
	case kind == ir.Limit:
		n.vars = []privateVar{{standIn: &ir.Var{Pos: n.Pos, Name: "count", Type: intType}}}
	case n.Memory != ir.NoMemory:
		n.vars = []privateVar{{standIn: &ir.Var{Pos: n.Pos, Name: "place", Type: intType}}}
	}
	return n
}

// readBuiltin returns the node for p with its arguments, but without its children.
func (b *body) readBuiltin(kind ir.Kind, p *parse.Node) *node {
	n := b.newNode(kind, p)
	if kind == ir.Together {
		n.Need = len(p.Children)
	}
	if kind == ir.Parallel && len(n.args) > 0 {
		b.errorf(n.args[0].Span(), codeParallelPolicy,
			"parallel walks one child at a time and has no policy, threshold or worker count; for real overlap use together").
			fix("remove the argument, or write together(need: n) or race")
		return n
	}
	errors, sig := b.errors, builtinSignature(kind.Info())
	values, _ := b.match(p.Name, n.args, sig)
	for i, e := range values {
		if e != nil {
			b.argument(n, sig.Args[i], i < sig.Positional, e)
		}
	}
	if b.errors == errors {
		b.combination(n, p)
	}
	return n
}

// combination checks the rules that span several arguments.
func (b *body) combination(n *node, p *parse.Node) {
	for _, option := range n.Kind.Info().Options {
		if i, c := p.FindArg(option.Name, -1), option.Clash; i >= 0 && c != nil && c.In(&n.Node) {
			b.errorf(p.Args[i].Span(), codeBadOption, "%s: %s", option.Name, c.Problem).fix("%s", c.Fix).setOption(p, option.Name, "")
		}
	}
	if n.Kind == ir.Map && len(n.Rewrites) == 0 {
		b.errorf(n.Pos, codeWrongArguments, "missing argument: map needs a result to rewrite").fix("write map(timeout: failure), or the like")
	}
}

// family checks the rules that some kinds have for their children.
func (b *body) family(n *node, p *parse.Node) {
	roles := n.Kind.Info().Roles
	if most, count := len(roles), len(p.Children); most > 0 && count > 0 && count != most && count != most-1 {
		numbers := strings.Fields("no one two three four five")
		b.errorf(n.Pos, codeChildCount, "%s takes %s or %s children, and has %d", n.Kind, numbers[most-1], numbers[most], count).
			fix("write %s, and %s; wrap several nodes in a sequence", strings.Join(roles[:most-1], ", "), roles[most-1])
	}
	switch n.Kind {
	case ir.UtilitySelector:
		b.scores(n)
	case ir.Switch:
		for _, c := range n.children {
			if c.Kind != ir.Case && c != n.children[len(n.children)-1] {
				b.errorf(c.Pos, codeMisplaced, "%s has no case, which only the last child of a switch may lack", c.Word()).
					fix("wrap it, as in case(test) { %s }, or put it last", c.Word())
			}
		}
	}
}

// try checks the work of a try and the groups after it, where the word on keeps
// its meaning whatever is declared.
func (b *body) try(n *node, p *parse.Node) *node {
	b.countChildren(p, ir.Composite, "")
	if len(p.Children) == 1 && p.Children[0].Name.Name != "on" {
		b.errorf(n.Pos, codeChildCount, "try needs an on group after its work").fix("add on(success), on(failure) or on(stop), or remove the try")
	}
	seen := map[rt.Status]ir.Pos{}
	for i, child := range p.Children {
		switch {
		case i == 0:
			n.children = b.appendNode(n.children, child, n)
		case child.Name.Name != "on":
			b.misplacedChild(child, "a try after its work", "wrap the work in a sequence", "on")
		default:
			group := b.group(ir.On, child)
			if first, ok := seen[group.Result]; ok && group.Result != rt.None {
				b.errorf(group.Pos, codeDuplicate, "try has on(%s) twice", group.Text).fix("put their nodes in one group").note(first, "the first is here")
			}
			seen[group.Result] = group.Pos
			n.children = append(n.children, group)
		}
	}
	return n
}

// scores checks that each child of a utility_selector has a score, and makes
// them all floats if one is.
func (b *body) scores(n *node) {
	floats := slices.ContainsFunc(n.children, func(c *node) bool { return c.Kind == ir.Score && c.Expr != nil && c.Expr.Type == floatType })
	for _, c := range n.children {
		switch {
		case c.Kind == ir.Weight: // It is reported as misplaced.
		case c.Kind != ir.Score:
			b.errorf(c.Pos, codeMissingScore, "%s has no score, which each child of a utility_selector needs", c.Word()).
				fix("wrap it, as in score(1) { %s }", c.Word()).wrap("score(1)", c.syntax)
		case floats && c.Expr != nil && c.Expr.Type == intType:
			c.Expr = fold(c.Expr.Pos, ir.OpFloat, floatType, false, c.Expr)
		}
	}
}

// checkTimeLimit refuses a negative constant. Like setCount, it runs on the
// template's node, and again on each expansion, where arguments are known.
func (r *reporter) checkTimeLimit(n *ir.Node, written *node) {
	if n.Kind == ir.TimeLimit && isConst(n.Expr) && n.Expr.Value.Int < 0 {
		r.errorf(written.Expr.Pos, codeBadDuration, "a time limit cannot be negative, and this one is %s", literalText(n.Expr)).
			fix("write a positive duration").calledFrom(n)
	}
}

// setCount checks the value of c and stores it in n, if it is known.
func (r *reporter) setCount(n *ir.Node, c count, value *ir.Expr, children int) {
	if !isConst(value) {
		return
	}
	number := int(value.Value.Int)
	c.arg.Store(n, ir.Given{Int: number})
	switch {
	case c.arg.Form == ir.PositiveArg && number <= 0:
		r.errorf(c.Pos, codeBadOption, "a %s must be a positive integer, not %d", c.arg.Name, number).
			fix("write 1 or more; to leave a child out, put it under a guard").calledFrom(n)
	case c.arg.Form == ir.ChildCountArg && children > 0 && (number < 1 || number > children):
		r.errorf(c.Pos, codeBadOption, "%s: must be from 1 to the number of children, which is %d, not %d", c.arg.Name, children, number).
			fix("change it, or leave it out").calledFrom(n)
	}
}
