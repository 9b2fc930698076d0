package randgraph

import "github.com/btgen/btgen/ir"

// An emitter lets nodes share fields, so its hardest mistakes need several nodes
// of one kind, beside or inside each other, with work running below them all.
// Graphs that draw from every kind almost never have that.

// dense returns a tree of this depth that has only a few kinds, one of which
// overlaps. Its leaves are mostly actions or, in some graphs, leaves that have
// nothing to cancel, for which an emitter leaves code out.
func (g *generator) dense(depth int) *node {
	var at place
	type parent func(children []*node) *node
	of := func(kinds ...ir.Kind) parent {
		return func(c []*node) *node { return g.of(pick(g, kinds...), at, c...) }
	}
	overlapping := []parent{of(ir.Together), of(ir.Race), func(c []*node) *node { return g.call(at, "composite", "juggle").with(c...) }}
	reactive := of(ir.ReactiveSequence, ir.ReactiveSelector)
	others := []parent{
		reactive, reactive, reactive,
		of(ir.RandomSelector), of(ir.Sequence), of(ir.UtilitySelector), of(ir.IfElse, ir.ReactiveIfElse), of(ir.Switch),
		func(c []*node) *node { return g.of(ir.Selector, at, g.of(ir.Guard, at, c[0]), c[1]) },
		func(c []*node) *node {
			return newNode("try", nil, reactive(c), newNode("on", args{pick(g, "stop", "stop", "failure")}, g.log()))
		},
		func(c []*node) *node {
			loop := g.of(pick(g, ir.Repeat, ir.Retry), at, c[0])
			return g.of(ir.Sequence, at, newNode("time_limit", args{g.duration(at), "result: success"}, loop), c[1])
		},
		func(c []*node) *node {
			state := func(name, next string, body *node) *node {
				return newNode("state", args{name}, newNode("run", nil, body), newNode("exit", nil, g.log()), g.transition(at, next))
			}
			return newNode("machine", nil, state("s0", "s1", c[0]), state("s1", "s0", c[1]))
		},
	}
	if g.data {
		others = append(others,
			func(c []*node) *node { return g.listen(at, reactive(c)) },
			func(c []*node) *node { return g.forEach(at, func(place) *node { return reactive(c) }) })
	}
	first, second, overlap := pick(g, others...), pick(g, others...), pick(g, overlapping...)

	workless := g.oneIn(3)

	var grow func(depth int, write parent) *node
	grow = func(depth int, write parent) *node {
		var children []*node
		for range 2 {
			switch {
			case depth > 1 && !g.oneIn(5):
				children = append(children, grow(depth-1, pick(g, first, first, first, second, second, overlap)))
			case g.oneIn(6):
				children = append(children, g.node(at.sized(1)))
			case workless:
				children = append(children, newNode("sequence", nil, g.log(),
					newNode("wait", args{pick(g, "100ms", "250ms", g.reading(at, durationType, 0))}),
					pick(g, newNode("success", nil), g.write(ir.Condition, at))))
			case g.oneIn(6):
				children = append(children, g.call(at, "request", "fetch"))
			default:
				children = append(children, g.call(at, "action", "walk", "aim"))
			}
		}
		return write(children)
	}
	return grow(depth, pick(g, overlap, overlap, first))
}
