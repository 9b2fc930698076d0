package randgraph

import "fmt"

// The composites in this file get branches that mostly have an entry test, which
// nodes of any kind would too seldom have.

func (g *generator) branches(at place) []*node { return g.share(at, g.width(at), g.branch) }

func (g *generator) branch(at place) *node {
	inner := at.sized(at.size - 1)
	switch choice := g.IntN(12); {
	case at.size < 1 || choice < 4:
		return g.node(at)
	case choice < 6:
		return g.guardOf(at, g.branch(inner))
	case choice < 7:
		return g.cooldownOf(at, g.branch(inner))
	case choice < 8:
		return g.wrapped(at, g.branch(inner))
	}
	n := newNode(pick(g, "sequence", "sequence", "sequence", "parallel", "reactive_sequence"), nil)
	for range pick(g, 1, 1, 2) {
		n.with(g.testNode(at, 2))
	}
	return n.with(g.branch(at.sized(at.size - 2)))
}

// wrapped puts the child under a node that may pass its entry test on.
func (g *generator) wrapped(at place, child *node) *node {
	switch g.IntN(4) {
	case 0:
		return newNode("time_limit", args{g.duration(at)}, child)
	case 1:
		return newNode("authority", args{g.test(at)}, child)
	case 2:
		return newNode("map", g.rewrites(at), child)
	}
	return newNode(pick(g, "selector", "random_selector", "reactive_selector"), nil, g.testNode(at, 0), child)
}

// testNode returns what the abort rules call a test.
func (g *generator) testNode(at place, depth int) *node {
	switch choice := g.IntN(12); {
	case depth == 0 || choice > 2:
		return g.condition(at)
	case choice == 0:
		return newNode("invert", nil, g.testNode(at, depth-1))
	case choice == 1:
		s := g.defineSubtree(at.sized(1), func(body place) *node { return g.testNode(body, depth-1) })
		return g.callSubtree(at, s)
	}
	return newNode(pick(g, "sequence", "parallel", "selector"), nil, g.testNode(at, depth-1), g.testNode(at, depth-1))
}

func (g *generator) selector(at place) *node { return g.selectorOf(at, g.branches(at)) }

func (g *generator) selectorOf(at place, children []*node) *node {
	mode := pick(g, "", "", "none", "self", "self", "lower_priority", "lower_priority", "lower_priority", "both", "both")
	arguments := args{g.pace(at, "pass")}
	if mode != "" {
		arguments = args{"abort: " + mode}
	}
	if (mode == "lower_priority" || mode == "both") && g.oneIn(3) {
		arguments = append(arguments, "recheck: "+g.duration(at))
	}
	return newNode("selector", arguments, children...)
}

func (g *generator) reactive(at place) *node { return g.reactiveOf(g.branches(at)) }

func (g *generator) reactiveOf(children []*node) *node {
	return newNode(pick(g, "reactive_sequence", "reactive_selector"), args{g.option(3, "cancel", "after")}, children...)
}

func (g *generator) randomSelector(at place) *node { return g.randomSelectorOf(g.branches(at)) }

func (g *generator) randomSelectorOf(children []*node) *node {
	for i, child := range children {
		if g.oneIn(2) {
			children[i] = newNode("weight", args{pick(g, "1", "2", "3", "7", "300")}, child)
		}
	}
	return newNode("random_selector", nil, children...)
}

func (g *generator) utilitySelector(at place) *node { return g.utilitySelectorOf(at, g.branches(at)) }

func (g *generator) utilitySelectorOf(at place, children []*node) *node {
	types := pick(g, []typ{intType}, []typ{floatType}, []typ{intType, floatType})
	for i, child := range children {
		children[i] = newNode("score", args{g.expr(at, pick(g, types...), 1)}, child)
	}
	return newNode("utility_selector", nil, children...)
}

// big returns hundreds of nodes. Its upper layers keep drawing new branches and
// let none run for long, so that scenarios get to see most of them.
func (g *generator) big() *node {
	draw := func(n int, write func() *node) *node {
		parent := newNode("random_selector", nil)
		for range n {
			parent.with(write())
		}
		return parent
	}
	small := func() *node { return g.branch(place{size: pick(g, 3, 6, 12)}) }
	medium := func() *node {
		limited := newNode("time_limit", args{"600ms", "result: failure"}, draw(3, small))
		children := []*node{limited, g.branch(place{size: 4})}
		shuffle(g, children)
		switch g.IntN(4) {
		case 0:
			return g.selectorOf(place{}, children)
		case 1:
			return g.reactiveOf(children)
		case 2:
			return g.togetherOf(place{}, children)
		}
		return newNode("machine", nil, newNode("state", args{"only"},
			newNode("run", nil, limited), newNode("exit", nil, g.node(place{size: 3, instant: true}))))
	}
	return newNode("repeat", nil, newNode("time_limit", args{"1s", "result: success"}, draw(12, medium)))
}

// wide returns composites with more children than a machine word has bits.
func (g *generator) wide() *node {
	var at place
	// Most children give the result that moves their parent on, so that the last
	// ones are reached.
	many := func(n int, result string) []*node {
		return g.share(at, n, func(at place) *node {
			if g.oneIn(4) {
				return newNode("map", args{"success: " + result, "failure: " + result, "blocked: " + result}, g.node(at))
			}
			if result == "success" {
				return newNode(result, nil)
			}
			return newNode("guard", args{g.reading(at, intType, 0) + " == " + fmt.Sprint(g.IntN(40))}, g.node(at))
		})
	}
	writers := []func() *node{
		func() *node { return newNode("sequence", nil, many(260, "success")...) },
		func() *node { return newNode("selector", args{"abort: both"}, many(70, "failure")...) },
		func() *node { return g.randomSelectorOf(many(70, "failure")) },
		func() *node { return g.utilitySelectorOf(at, many(70, "failure")) },
		func() *node { return newNode("reactive_selector", nil, many(70, "failure")...) },
		func() *node { return g.togetherOf(at, many(70, "success")) },
		func() *node { return g.call(at, "composite", "juggle").with(many(64, "success")...) },
		func() *node { return g.machineOf(at, 70) },
	}
	// Four graphs in a row share the kinds out between them.
	turn := 2 * int(g.seed/period%4)
	return newNode("together", args{"need: 1"}, newNode("repeat", nil, writers[turn]()), newNode("repeat", nil, writers[turn+1]()))
}
