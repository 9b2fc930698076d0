package randgraph

// The rules on events only show where several nodes hear one send in one tick.

// eventful returns a tree of this depth in which most tests name events, and many
// nodes are visited twice in a tick.
func (g *generator) eventful(depth int) *node {
	var at place
	test := func() string {
		switch a, b := g.event(), g.variable(at, boolType); g.IntN(10) {
		case 0:
			return "!" + a
		case 1, 2:
			return a + pick(g, " && ", " || ", " != ") + b
		case 3:
			return a + pick(g, " && ", " || ", " && !") + g.event()
		case 4, 5:
			if g.data {
				return g.aboutSend()
			}
			fallthrough
		default:
			return a
		}
	}
	below := func() *node { return g.eventful(depth - 1 - g.IntN(2)) }
	hears := func(name string) *node { return newNode(name, args{test()}) }
	branch := func() *node {
		switch g.IntN(5) {
		case 0:
			return newNode("sequence", nil, newNode("invert", nil, hears("condition")), below())
		case 1:
			return newNode("sequence", nil, hears("condition"), below())
		}
		return newNode("guard", args{test(), g.option(3, "abort", "self")}, below())
	}
	state := func(name string) *node {
		target := func() string { return pick(g, "s0", "s1", "s2") }
		return newNode("state", args{name}, newNode("run", nil, below()), newNode("exit", nil, hears("condition"), g.log()),
			newNode("goto", args{target(), "when: " + test()}), newNode("goto", args{target(), "after: " + pick(g, "success", "failure")}))
	}

	switch {
	case !g.data:
	case depth <= 0 && g.oneIn(3):
		name := pick(g, "struck", "order")
		g.queued(name)
		return g.show(intType, name+".amount")
	case depth > 0 && g.oneIn(6):
		return g.listen(at, below())
	}
	if depth <= 0 {
		return pick(g, hears("await"), hears("await"), g.log(), g.call(at, "action", "walk"), g.call(at, "action", "aim"))
	}
	switch g.IntN(9) {
	case 0, 1:
		return newNode(pick(g, "together", "race"), nil, below(), below())
	case 2:
		return newNode("repeat", args{g.option(3, "next", "pass", "tick")}, below())
	case 3, 4:
		options := args{"abort: " + pick(g, "self", "lower_priority", "both")}
		if g.data && options[0] != "abort: self" && g.oneIn(2) {
			options = append(options, "recheck: "+g.shaky(durationType))
		}
		return newNode("selector", options, branch(), branch(), below())
	case 5:
		m := newNode("machine", nil, state("s0"), state("s1"), state("s2"))
		for range g.IntN(3) {
			m.with(newNode("goto", args{pick(g, "s1", "s2"), "when: " + pick(g, test(), g.member(boolType))}))
		}
		return m
	case 6:
		return newNode("reactive_selector", nil, branch(), below())
	}
	return newNode("sequence", args{g.option(5, "next", "pass")}, hears("await"), below(), below())
}
