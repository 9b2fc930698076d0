package btcpp

import (
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/importer/draft"
)

// conditionAttrs are the pre- and post-conditions that any node can have. The first four
// stand in the order in which the library reads them.
var conditionAttrs = []string{"_failureIf", "_successIf", "_skipIf", "_while", "_onSuccess", "_onFailure", "_onHalted", "_post"}

// entryAttrs are those that the library reads only on an idle node.
var entryAttrs = conditionAttrs[:3]

// test returns a script that is read for its value.
func (n *node) test(attr string) script {
	a := n.Attr(attr)
	s := n.script(attr)
	switch {
	case s.value != nil:
		return s
	case len(s.steps) == 0:
		n.tree.Warnf(a.Pos, draft.Unfinished, "write the test", "%s of %s is empty, and counts as false", attr, n.id)
	default:
		n.tree.Errorf(a.Pos, draft.BadScript, "end it with an expression", "the script in %s must give a value, but ends in assignments under ?:", attr)
	}
	return script{value: draft.Truth(false)}
}

func asNode(test script) *draft.Node {
	return draft.Steps(append(test.steps, draft.Condition(test.value))...)
}

func isAlways(test script) bool {
	value, constant := test.value.Truth()
	return value && constant && len(test.steps) == 0
}

// gate enters child if the test is true, and otherwise has the result closed.
func gate(test script, closed string, child *draft.Node) *draft.Node {
	switch {
	case isAlways(test):
		return child
	case closed == "running" && len(test.steps) == 0:
		return after(draft.New("await").With(test.value, draft.Bool), child)
	case closed == "running":
		return after(draft.New("retry", asNode(test)).Option("next", "tick"), child)
	case len(test.steps) > 0:
		return draft.New("if_else", asNode(test), child, draft.New(closed))
	}
	return draft.Guard(test.value, closed, child)
}

func (n *node) has(attr string) bool { return strings.TrimSpace(n.Value(attr)) != "" }

// withConditions wraps out in n's conditions, from the inside. A false _while
// halts the node, and the results of _successIf and _failureIf count as its own.
func (n *node) withConditions(out *draft.Node) *draft.Node {
	n.warnMisspelled()
	halted := n.handler("stop", "_onHalted")
	ended := slices.Concat(n.handler("success", "_onSuccess", "_post"), n.handler("failure", "_onFailure", "_post"))
	if !n.has("_successIf") && !n.has("_failureIf") {
		halted, ended = append(ended, halted...), nil
	}
	out = try(out, halted)
	if n.has("_while") {
		switch test := n.test("_while"); {
		case len(test.steps) > 0:
			out = draft.New("reactive_if_else", asNode(test), out, draft.New("skipped"))
		case !isAlways(test):
			out = draft.New("guard", out).With(test.value, draft.Bool).Option("abort", "self").Option("else", "skipped")
		}
	}
	for _, pre := range [][2]string{{"_skipIf", "skipped"}, {"_successIf", "success"}, {"_failureIf", "failure"}} {
		if attr, result := pre[0], pre[1]; n.has(attr) {
			test := n.test(attr)
			test.value = draft.Not(test.value)
			out = gate(test, result, out)
		}
	}
	return try(out, ended)
}

func try(work *draft.Node, handlers []*draft.Node) *draft.Node {
	if len(handlers) == 0 {
		return work
	}
	return draft.New("try", append([]*draft.Node{work}, handlers...)...)
}

// handler returns the group that runs the scripts of attrs, if they do anything.
func (n *node) handler(result string, attrs ...string) []*draft.Node {
	var steps []*draft.Node
	for _, attr := range attrs {
		steps = append(steps, n.script(attr).steps...)
	}
	if len(steps) == 0 {
		return nil
	}
	return []*draft.Node{draft.On(result, steps...)}
}

func (n *node) warnMisspelled() {
	for _, a := range n.Attrs {
		for _, known := range conditionAttrs {
			if a.Name != known && strings.EqualFold(a.Name, known) {
				n.tree.Warnf(a.Pos, draft.Assumed, "write "+known, "%s is ignored, as the library ignores it", a.Name)
			}
		}
	}
}
