package btcpp

import (
	"math"

	"github.com/btgen/btgen/internal/front/importer/draft"
)

func repeat(n *node) *draft.Node {
	return n.paced(n.attempts("repeat", "num_cycles").Option("until", "failure"))
}

func retry(n *node) *draft.Node { return n.paced(n.attempts("retry", "num_attempts")) }

// attempts returns a loop with the count in port, where -1 is forever.
func (n *node) attempts(word, port string) *draft.Node {
	out, count := plain(word)(n), n.number(port)
	times, constant := count.Count()
	switch {
	case !constant:
		forever := draft.Apply("==", count, draft.Number(-1))
		return out.With(draft.Apply(draft.OpIf, forever, draft.Number(math.MaxInt32), count), draft.Int)
	case times != -1:
		times = max(times, 0)
		out.With(draft.Number(times), draft.Int)
	}
	n.tree.WarnLongLoop(n.Pos, n.id, times)
	return out
}

// paced makes quick attempts follow each other within one tick. Version 4 walks
// from the root between them.
func (n *node) paced(loop *draft.Node) *draft.Node {
	if !n.tree.doc.v4 {
		return loop.Option("next", "now")
	}
	n.tree.yields = append(n.tree.yields, yield{loop, n.outer(), "now"})
	return loop
}

// untilFailure makes one attempt in a tick, and goes on after a skip.
func untilFailure(child *draft.Node) *draft.Node {
	if child.CanSkip() {
		child = draft.New("map", child).Option("skipped", "success")
	}
	return draft.New("repeat", child).Option("until", "failure").Option("next", "tick")
}

func wait(time *draft.Expr) *draft.Node { return draft.New("wait").With(time, draft.Duration) }

func timeout(n *node) *draft.Node {
	return n.timed("msec", func(time *draft.Expr) *draft.Node {
		return plain("time_limit")(n).With(time, draft.Duration).Option("result", "failure")
	})
}

func delay(n *node) *draft.Node { return after(n.timed("delay_msec", wait), n.children[0]) }

func runOnce(n *node) *draft.Node {
	if !n.isKey("then_skip") && n.flag("then_skip", true) {
		return plain("limit")(n).Option("", "1").Option("else", "skipped")
	}
	done, succeeded := n.private("ran once"), n.private("succeeded once")
	first := draft.New("try", n.children[0],
		draft.On("success", draft.Set(done, draft.Truth(true)), draft.Set(succeeded, draft.Truth(true))),
		draft.On("failure", draft.Set(done, draft.Truth(true))))
	later := draft.Condition(draft.Read(succeeded))
	if n.isKey("then_skip") {
		skips, _ := n.typed("then_skip", draft.Bool) // It also skips if the key is not set.
		later = draft.Guard(draft.Apply(draft.OpSame, skips, draft.Truth(false)), "skipped", later)
	}
	return draft.New("if_else", draft.Condition(draft.Read(done)), later, first)
}

func precondition(n *node) *draft.Node {
	test, child := n.test("if"), n.children[0]
	if !n.outer().halted && !child.CanSkip() {
		return gate(test, n.status("else", "failure"), child)
	}
	// The library reads the test again only once the child has succeeded or failed.
	passed := n.private("precondition passed")
	if len(test.steps) > 0 {
		test.steps = []*draft.Node{draft.New("selector", draft.Condition(draft.Read(passed)), draft.Steps(test.steps...))}
	}
	test.value = draft.Or(draft.Read(passed), test.value)
	ended := func(result string) *draft.Node { return draft.On(result, draft.Set(passed, draft.Truth(false))) }
	work := after(draft.Set(passed, draft.Truth(true)), draft.New("try", child, ended("success"), ended("failure")))
	return gate(test, n.status("else", "failure"), work)
}

func blackboardCheck(t draft.Type) func(*node) *draft.Node {
	return func(n *node) *draft.Node {
		a, okA := n.typed("value_A", t)
		b, okB := n.typed("value_B", t)
		same := draft.Apply(draft.OpSame, a, b)
		if !okA || !okB { // A port that cannot be read is a mismatch.
			same = draft.Truth(false)
		}
		if d := n.children[0].Decl; d != nil && d.Predeclared {
			n.children[0] = draft.New("sequence", n.children[0]) // A guard alone would not reset it.
		}
		mismatch := n.status("return_on_mismatch", "failure")
		if mismatch == "running" {
			return draft.New("switch", plain("case")(n).With(same, draft.Bool), draft.New("running"))
		}
		return plain("guard")(n).With(same, draft.Bool).Option("abort", "self").Option("else", mismatch)
	}
}

// typed returns a port that the library reads as type t, and whether it can.
func (n *node) typed(port string, t draft.Type) (*draft.Expr, bool) {
	a := n.Attr(port)
	if read := n.value(port); read.Var != nil {
		read.Var.Type = max(read.Var.Type, t)
		return read, true
	}
	text, ok := n.tree.readAs(t, a.Value, a.Pos)
	return draft.Const(t, text), n.Has(port) && ok
}
