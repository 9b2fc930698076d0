package check

import (
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
	"github.com/btgen/btgen/rt"
)

// defaults holds what a kind means before any argument is read.
var defaults = map[ir.Kind]ir.Node{
	ir.TimeLimit: {Result: rt.Timeout},
	ir.Success:   {Result: rt.Success},
	ir.Failure:   {Result: rt.Failure},
	ir.Running:   {Result: rt.Running},
	ir.Invert: {Rewrites: []ir.Rewrite{
		{From: rt.Success, To: rt.Failure}, {From: rt.Failure, To: rt.Success}, {From: rt.Blocked, To: rt.Success},
	}},
	ir.Optional: {Rewrites: []ir.Rewrite{{From: rt.Failure, To: rt.Success}, {From: rt.Blocked, To: rt.Success}}},
}

// wrapperOf holds the kinds that only mean something directly under another.
var wrapperOf = map[ir.Kind]ir.Kind{ir.Weight: ir.RandomSelector, ir.Score: ir.UtilitySelector}

// builtinNode checks a built-in node against its row in the table of kinds. A
// new argument needs a case in argument, and a rule that ties several together
// needs one in combination.
func (b *body) builtinNode(p *parse.Node, kind ir.Kind, parent *node) *node {
	n := newNode(kind, p)
	n.Result, n.Rewrites = defaults[kind].Result, defaults[kind].Rewrites
	if kind == ir.Parallel && len(p.Args) > 0 {
		b.errorf(argPos(p.Args[0]), codeParallelPolicy,
			"parallel walks one child at a time and has no policy, threshold or worker count; for real overlap use together").
			fix("remove the argument, or write together(need: n) or race")
	} else if b.builtinArguments(n, p) {
		b.combination(n, p)
	}
	if owner, ok := wrapperOf[kind]; ok && parent != nil && parent.Kind != owner {
		b.errorf(n.Pos, codeMisplaced, "%s belongs directly inside a %s", kind, owner).
			fix("make it the outermost node of a %s's child, or remove it", owner)
	}
	b.countChildren(p, kind.Info().Class, "leaf")
	n.children = b.children(p, n)
	if kind == ir.UtilitySelector {
		b.scores(n)
	}
	b.settle(&n.Node, n, n.count, len(p.Children))
	return n
}

func argPos(arg *parse.Arg) ir.Pos {
	if arg.Name.Name != "" {
		return arg.Name.Pos
	}
	return arg.Value.Start()
}

// builtinArguments reads the arguments of p into n, and reports whether all is well.
func (b *body) builtinArguments(n *node, p *parse.Node) bool {
	errors := b.errors
	sig := builtinSignature(n.Kind.Info())
	values, _ := b.match(p.Name, p.Args, sig)
	for i, e := range values {
		if e != nil {
			b.argument(n, sig.names[i], e)
		}
	}
	return b.errors == errors
}

// argument reads one argument of a built-in node, by its name in the table of kinds.
func (b *body) argument(n *node, name string, e parse.Expr) {
	what := "the " + name + " of " + n.Kind.String()
	if n.Kind == ir.Map {
		n.Rewrites = append(n.Rewrites, ir.Rewrite{From: statusNamed(name), To: b.result(e, name)})
		return
	}
	switch name {
	case "test":
		n.Expr = b.typed(e, boolType, what).Expr
	case "duration":
		n.Expr = b.typed(e, durationType, what).Expr
	case "count":
		n.Expr = b.typed(e, intType, what).Expr
	case "score":
		n.Expr = b.score(e)
	case "weight", "need":
		n.count = b.static(e, intType, name)
	case "var":
		n.Var = b.variable(e, "the target of set")
	case "value":
		if n.Var != nil {
			n.Expr = b.typed(e, n.Var.Type, "the value for "+n.Var.Name).Expr
		}
	case "in":
		n.Var = b.variable(e, "in:")
	case "name":
		n.Name = b.plainName(e, "a state")
	case "abort":
		modes := []string{"none", "self", "lower_priority", "both"}
		if n.Kind == ir.Guard {
			modes = modes[:2]
		}
		mode := b.choice(e, name, modes...)
		n.AbortSelf, n.AbortLower = mode == "self" || mode == "both", mode == "lower_priority" || mode == "both"
	case "recheck":
		n.Recheck = b.typed(e, durationType, "recheck:").Expr
	case "up_to":
		n.UpTo = b.typed(e, durationType, "up_to:").Expr
	case "cancel":
		n.CancelAfter = b.choice(e, name, "before", "after") == "after"
	case "result":
		n.Result, n.explicit = b.result(e, name), true
	case "until":
		n.UntilFailure = b.choice(e, name, "failure") != ""
	case "from":
		n.FromStart = b.choice(e, name, "success", "start") == "start"
	case "timer":
		n.Timer = b.timer(e)
	default:
		b.errorf(e.Start(), codeUnknownOption, "%s: is not implemented for %s", name, n.Kind).fix("remove it")
	}
}

// combination checks the rules that span several arguments.
func (b *body) combination(n *node, p *parse.Node) {
	switch {
	case n.Recheck != nil && !n.AbortLower:
		i := slices.IndexFunc(p.Args, func(arg *parse.Arg) bool { return arg.Name.Name == "recheck" })
		b.errorf(argPos(p.Args[i]), codeBadOption, "recheck: has no effect without abort: lower_priority or both").
			fix("add abort: lower_priority, or remove recheck:")
	case n.Kind == ir.Map && len(n.Rewrites) == 0:
		b.errorf(n.Pos, codeWrongArguments, "missing argument: map needs a result to rewrite").fix("write map(timeout: failure), or the like")
	}
}

var finalResults = []string{"success", "failure", "blocked", "interrupted", "timeout", "authority_mismatch"}

// result reads the name of a result, which may not be running.
func (b *body) result(e parse.Expr, option string) rt.Status {
	return statusNamed(b.choice(e, option, finalResults...))
}

func statusNamed(name string) rt.Status {
	for s := rt.Success; s.IsFinal(); s++ {
		if s.String() == name {
			return s
		}
	}
	return rt.None
}

// plainName returns the name that e consists of, or "" after reporting that it is more.
func (b *body) plainName(e parse.Expr, of string) string {
	if id, ok := e.(*parse.Ident); ok {
		return id.Name
	}
	b.errorf(e.Start(), codeWrongArguments, "%s is not the name of %s", parse.FormatExpr(e), of).fix("write a plain name, without quotes")
	return ""
}

func (b *body) timer(e parse.Expr) *ir.Timer {
	name := b.plainName(e, "a timer")
	if s := b.lookup(timerSpace, name); s != nil {
		return s.timer
	}
	if name != "" {
		b.unknown(e.Start(), "timer", name).fix("declare it: timer %s", name).suggest(b.closest(name, b.names(timerSpace, nil)))
	}
	return nil
}

func (b *body) score(e parse.Expr) *ir.Expr {
	x := b.expr(e, floatType)
	if !x.bad() && !isNumber(x.Type) {
		b.mismatch(x, x.Pos, "a score must be an int or float, not %s", describe(x)).fix("%s", conversionFix(x, floatType))
		return invalid(x.Pos).Expr
	}
	return x.Expr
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
				fix("wrap it, as in score(1) { %s }", c.Word())
		case floats && c.Expr != nil && c.Expr.Type == intType:
			c.Expr = fold(c.Expr.Pos, ir.OpFloat, floatType, c.Expr)
		}
	}
}

// settle checks the constants of n, and fills in those that it holds as plain
// numbers. It runs on a template's node, and again on each expansion, where
// arguments may have made more of them known. Written is the template's node.
func (r *reporter) settle(n *ir.Node, written *node, count *ir.Expr, children int) {
	switch n.Kind {
	case ir.TimeLimit:
		if isConst(n.Expr) && n.Expr.Value.Int < 0 {
			r.errorf(written.Expr.Pos, codeBadDuration, "a time limit cannot be negative, and this one is %s", literalText(n.Expr)).
				fix("write a positive duration").calledFrom(n)
		}
	case ir.Weight:
		if !isConst(count) {
			break
		}
		if n.Weight = int(count.Value.Int); n.Weight <= 0 {
			r.errorf(written.count.Pos, codeBadOption, "a weight must be a positive integer, not %d", n.Weight).
				fix("write 1 or more; to leave a child out, put it under a guard").calledFrom(n)
		}
	case ir.Together:
		if n.Need = children; !isConst(count) {
			break
		}
		if n.Need = int(count.Value.Int); children > 0 && (n.Need < 1 || n.Need > children) {
			r.errorf(written.count.Pos, codeBadOption, "need: must be from 1 to the number of children, which is %d, not %d", children, n.Need).
				fix("change it, or leave it out to need them all").calledFrom(n)
		}
	}
}
