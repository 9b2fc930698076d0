package btcpp

import (
	"slices"
	"strconv"

	"github.com/btgen/btgen/internal/front/importer/draft"
)

func reactive(word string) func(*node) *draft.Node {
	return func(n *node) *draft.Node {
		out := plain(word)(n)
		if len(n.children) > 1 {
			out.Option("cancel", "after")
		}
		return out
	}
}

// yielding converts a composite that has the tree walked again after each
// quick child.
func yielding(word string) func(*node) *draft.Node {
	return func(n *node) *draft.Node {
		out := plain(word)(n)
		if len(n.children) > 1 {
			n.tree.yields = append(n.tree.yields, yield{out, n.outer(), ""})
		}
		return out
	}
}

// A yield is a node after whose quick steps version 4 walks from the root.
type yield struct {
	node    *draft.Node
	context context
	unseen  string // its next: option if nothing can notice those walks
}

// pace gives next: pass to the nodes whose walks can be noticed. A branch that is
// given up can leave a walk pending, which the next node to yield then shares.
func (p *project) pace() {
	pending := slices.ContainsFunc(p.yields, func(y yield) bool { return y.context.overlaps })
	for _, y := range p.yields {
		if pending || y.context.watched {
			y.node.Option("next", "pass")
		} else if y.unseen != "" {
			y.node.Option("next", y.unseen)
		}
	}
}

func sequenceWithMemory(n *node) *draft.Node {
	switch {
	case len(n.children) == 1:
		return plain("sequence")(n)
	case n.tree.doc.v4:
		return yielding("sequence")(n).Option("memory", "always")
	}
	return plain("sequence")(n).Option("memory", "until_stop")
}

// threshold returns how many children the first of the ports that is given
// asks for. A negative value counts from the end. It returns 0 if the node is
// beyond together.
func (n *node) threshold(preset int, ports ...string) (count int, fromEnd bool) {
	port := ports[max(0, slices.IndexFunc(ports, func(port string) bool { return n.Value(port) != "" }))]
	if n.isKey(port) {
		return 0, false
	}
	if count = preset; n.has(port) {
		count, _ = n.number(port).Count()
	}
	if count > len(n.children) {
		n.tree.Errorf(n.Pos, draft.BadPort, "lower it, or add children",
			"%s of %s is %d, but there are only %d children", port, n.id, count, len(n.children))
		return len(n.children), false
	}
	if count < 0 {
		return max(0, len(n.children)+count+1), true
	}
	return count, false
}

func parallel(n *node) *draft.Node {
	all, firstFailure := len(n.children), 1
	if n.Value("threshold") != "" { // Until 3.4 it failed only once it could not succeed.
		firstFailure = -1
	}
	need, fromEnd := n.threshold(-1, "success_count", "success_threshold", "threshold")
	failAt, _ := n.threshold(firstFailure, "failure_count", "failure_threshold")
	if need == 0 || failAt == 0 {
		return n.handOver("a threshold is zero or comes from the blackboard")
	}
	outOfReach := all - need + 1
	failAt = min(failAt, outOfReach)
	if !n.tree.doc.v4 && (need > 1 && need < all || failAt > 1 && failAt < all) {
		n.differs("move the file to version 4, which does as the import does",
			"version 3 counts a child that finished on an earlier tick only when the walk comes past it, so it may tick one more child before it ends; the import ends at once")
	}
	waits := !fromEnd && slices.ContainsFunc(n.children, (*draft.Node).CanSkip)
	if need == 1 && failAt == 1 && all > 1 && !fromEnd {
		return plain("race")(n)
	}
	out := plain("together")(n)
	if need < all {
		out.Option("need", strconv.Itoa(need))
	}
	if failAt < outOfReach {
		out.Option("fail_at", strconv.Itoa(failAt))
	}
	if waits {
		out.Option("skipped", "wait")
	}
	return out
}

func parallelAll(n *node) *draft.Node {
	out := plain("together")(n).Option("until", "all")
	switch failAt, _ := n.threshold(1, "max_failures"); {
	case failAt == 0:
		return draft.New("map", out).Option("success", "failure")
	case failAt > 1:
		out.Option("fail_at", strconv.Itoa(failAt))
	}
	return out
}

func switchCases(n *node) *draft.Node {
	out := draft.New("switch")
	last := len(n.children) - 1
	match := draft.OpSpelled
	if n.tree.doc.v4 {
		match = draft.OpCase
	}
	for i, child := range n.children[:last] {
		port, test := "case_"+strconv.Itoa(i+1), draft.Truth(false)
		if n.Has(port) && n.Has("variable") {
			test = draft.Apply(match, n.value("variable"), n.value(port))
		}
		out.Children = append(out.Children, draft.New("case", child).With(test, draft.Bool))
	}
	out.Children = append(out.Children, n.children[last])
	return out
}

func tryCatch(n *node) *draft.Node {
	if n.isKey("catch_on_halt") || n.flag("catch_on_halt", false) {
		n.differs("move the clean-up into the Cancel methods, or into an on(stop) group",
			"catch_on_halt is not kept: a branch that is cancelled starts no action, so the last child runs only after a failure")
	}
	last := len(n.children) - 1
	catch := draft.New("map", n.children[last]).Option("success", "failure")
	if n.children[last].CanSkip() {
		catch.Option("skipped", "failure")
	}
	return draft.New("if_else", draft.Steps(n.children[:last]...), draft.New("success"), catch)
}
