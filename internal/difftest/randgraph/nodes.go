package randgraph

import (
	"slices"
)

// place is what a node must know of where it will stand.
type place struct {
	size    int     // roughly how many nodes it may have
	instant bool    // it is inside an exit group, so it must finish at once
	locals  []param // of the subtree around it
}

func (at place) sized(size int) place {
	at.size = size
	return at
}

// traits say where a rule may be used.
type traits uint8

const (
	leaf  traits = 1 << iota // it has no children
	takes                    // it can take more than one tick by itself
)

// rule writes one kind of node.
type rule struct {
	weight int
	traits traits
	write  func(g *generator, at place) *node
}

var results = []string{"success", "failure", "blocked", "interrupted", "timeout", "authority_mismatch"}

// coreRules is the table of the node kinds that any graph may have.
func coreRules() []rule {
	return []rule{
		{8, 0, func(g *generator, at place) *node { return g.sequenceOf(at, g.children(at)) }},
		{2, 0, composite("parallel", noArgs)},
		{10, 0, (*generator).selector},
		{3, 0, (*generator).randomSelector},
		{3, 0, (*generator).utilitySelector},
		{3, 0, (*generator).reactive},
		{3, 0, (*generator).reactive},
		{4, 0, (*generator).together},
		{2, 0, composite("race", noArgs)},
		{5, takes, (*generator).machine},
		{2, takes, func(g *generator, at place) *node {
			return g.call(at, "composite", "take_turns", "juggle").with(g.children(at)...)
		}},
		{1, takes, func(g *generator, at place) *node {
			return g.call(at, "decorator", "throttle").with(g.child(at))
		}},

		{5, 0, decorator("time_limit", func(g *generator, at place) args {
			limit := g.duration(at)
			return args{pick(g, limit, limit, limit, limit, limit, ""), g.option(2, "result", results...), g.extra(3, "check", "after")}
		})},
		{4, 0, (*generator).guard},
		{2, 0, decorator("authority", func(g *generator, at place) args {
			return args{parenthesize(g.test(at)) + " || " + g.reading(at, boolType, 0)}
		})},
		{4, takes, decorator("repeat", func(g *generator, at place) args {
			return args{g.loopCount(at), g.option(3, "until", "failure"), g.pace(at, "now", "pass", "tick"), g.extra(4, "result", "last")}
		})},
		{3, takes, decorator("retry", func(g *generator, at place) args {
			return args{g.loopCount(at), g.pace(at, "now", "pass", "tick")}
		})},
		{3, 0, (*generator).cooldown},
		{3, 0, decorator("map", (*generator).rewrites)},
		{2, 0, decorator("invert", noArgs)},
		{2, 0, decorator("optional", noArgs)},
		{5, 0, (*generator).subtreeCall},

		{4, leaf, (*generator).condition},
		{2, leaf | takes, plain("wait", func(g *generator, at place) args { return args{g.duration(at)} })},
		{1, leaf | takes, plain("wait", func(g *generator, at place) args {
			return args{pick(g, "0", "100ms", g.reading(at, durationType, 0)), "up_to: " + pick(g, "100ms", "1s", g.reading(at, durationType, 0))}
		})},
		{1, leaf | takes, plain("await", func(g *generator, at place) args { return args{g.test(at)} })},
		{4, leaf, plain("set", func(g *generator, at place) args {
			t := g.anyType()
			return args{g.variable(at, t), g.expr(at, t, 3)}
		})},
		{1, leaf, plain("success", noArgs)},
		{1, leaf, plain("failure", noArgs)},
		{1, leaf | takes, plain("running", noArgs)},
		{5, leaf, func(g *generator, at place) *node { return g.call(at, "command", "shout", "log", SureCommand) }},
		{12, leaf | takes, func(g *generator, at place) *node { return g.call(at, "action", "walk", "aim", "select") }},
		{5, leaf | takes, func(g *generator, at place) *node { return g.call(at, "request", "fetch", "move_to") }},
	}
}

// chooseRules favours a few kinds in each graph, so that they meet each other often.
func (g *generator) chooseRules() {
	rules := coreRules()
	if g.imported {
		rules = append(rules, importedRules()...)
	}
	for _, r := range rules {
		for range r.weight * pick(g, 1, 1, 1, 1, 4) {
			g.rules = append(g.rules, r)
		}
	}
}

// labels collide with each other and with what generated code declares.
var labels = []string{`"keep watch"`, `"keep watch"`, `"Keep-Watch"`, `"vars"`, `"func"`, `"2nd */ try\n"`, `"見張り"`, `""`}

// node returns a node of any kind that fits the place.
func (g *generator) node(at place) *node {
	for {
		r := pick(g, g.rules...)
		if (r.traits&leaf != 0) != (at.size <= 1) || r.traits&takes != 0 && at.instant {
			continue
		}
		n := r.write(g, at)
		if g.oneIn(8) {
			n.head += " " + pick(g, labels...)
		}
		return n
	}
}

func (n *node) with(children ...*node) *node {
	n.children = append(n.children, children...)
	return n
}

func (g *generator) child(at place) *node { return g.node(at.sized(at.size - 1)) }

func (g *generator) children(at place) []*node { return g.nodes(at, g.width(at)) }

func (g *generator) width(at place) int {
	return min(pick(g, 1, 2, 2, 2, 3, 3, 4, 5), max(at.size-1, 1))
}

func (g *generator) nodes(at place, n int) []*node { return g.share(at, n, g.node) }

// share divides a parent's size unevenly among n children.
func (g *generator) share(at place, n int, write func(place) *node) []*node {
	sizes := slices.Repeat([]int{1}, n)
	for spare := at.size - 1 - n; spare > 0; {
		part := 1 + g.IntN((spare+1)/2)
		sizes[g.IntN(n)] += part
		spare -= part
	}
	var list []*node
	for _, size := range sizes {
		list = append(list, write(at.sized(size)))
	}
	return list
}

func noArgs(*generator, place) args { return nil }

func plain(name string, arguments func(*generator, place) args) func(*generator, place) *node {
	return func(g *generator, at place) *node { return newNode(name, arguments(g, at)) }
}

func decorator(name string, arguments func(*generator, place) args) func(*generator, place) *node {
	return func(g *generator, at place) *node { return newNode(name, arguments(g, at), g.child(at)) }
}

func composite(name string, arguments func(*generator, place) args) func(*generator, place) *node {
	return func(g *generator, at place) *node { return newNode(name, arguments(g, at), g.children(at)...) }
}

func (g *generator) condition(at place) *node {
	if g.oneIn(3) {
		return g.call(at, "condition", "can_go", "is_near")
	}
	return newNode("condition", args{g.test(at)})
}

func (g *generator) guard(at place) *node { return g.guardOf(at, g.child(at)) }

func (g *generator) guardOf(at place, child *node) *node {
	return newNode("guard", args{g.test(at), g.option(2, "abort", "self", "self", "self", "none"), g.extra(2, "else", g.anyResult()...)}, child)
}

func (g *generator) cooldown(at place) *node { return g.cooldownOf(at, g.child(at)) }

func (g *generator) cooldownOf(at place, child *node) *node {
	timer := g.maybe(2, func() string { return "timer: " + g.timer() })
	return newNode("cooldown", args{g.duration(at), g.option(3, "from", "start"), timer}, child)
}

func (g *generator) loopCount(at place) string {
	if g.oneIn(5) {
		return ""
	}
	return g.count(at)
}

func (g *generator) rewrites(place) args {
	var list args
	from := slices.Compact(slices.Clone(g.anyResult()))
	shuffle(g, from)
	for _, result := range from[:1+g.IntN(3)] {
		list = append(list, result+": "+pick(g, g.anyResult()...))
	}
	return list
}

func (g *generator) together(at place) *node { return g.togetherOf(at, g.children(at)) }
