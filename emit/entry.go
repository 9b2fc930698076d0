package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// The costs above which an entry test becomes a method, so that it is written
// once however many selectors read it; and at which a long one is cut into
// several.
const (
	maxInlineTest = 48
	maxTestMethod = 800
)

type testKey struct {
	node    *ir.Node
	ownTest bool
}

// entryTest returns what n checks before it does any work. With ownTest it is
// the test of abort: self, in which cooldowns and events count as true.
func (t *tree) entryTest(n *ir.Node, ownTest bool) flow.Code {
	p := t.place(n)
	switch {
	case !p.HasEntryTest, ownTest && p.IsTest && t.testReadsEvent(n):
		return yes
	case p.IsTest:
		ownTest = false
	}
	key := testKey{n, ownTest}
	if test, ok := t.tests[key]; ok {
		return test
	}

	var terms []flow.Code
	join := flow.And
	switch n.Kind {
	case ir.Condition, ir.Guard:
		if !ownTest || !readsEvent(n.Expr) {
			terms = append(terms, t.expr(n.Expr))
		}
	case ir.Cooldown:
		if !ownTest {
			terms = append(terms, t.isReady(n))
		}
	}
	for _, c := range n.Children {
		terms = append(terms, t.entryTest(c, ownTest))
		if n.Kind == ir.Selector || n.Kind == ir.RandomSelector || n.Kind == ir.UtilitySelector || n.Kind == ir.ReactiveSelector {
			join = flow.Or
		} else if !t.place(c).IsTest {
			break
		}
	}
	test := t.joinTests(n, join, terms)
	if n.Kind == ir.Invert {
		test = test.Not()
	}
	if test.Cost() > maxInlineTest {
		test = t.testMethod(n, test)
	}
	t.tests[key] = test
	return test
}

func (t *tree) joinTests(n *ir.Node, join func(...flow.Code) flow.Code, terms []flow.Code) flow.Code {
	var calls []flow.Code
	start, cost := 0, 0
	for i, term := range terms {
		if cost += term.Cost(); cost > maxTestMethod && i > start {
			calls = append(calls, t.testMethod(n, join(terms[start:i]...)))
			start, cost = i, term.Cost()
		}
	}
	if calls == nil {
		return join(terms...)
	}
	return t.joinTests(n, join, append(calls, t.testMethod(n, join(terms[start:]...))))
}

// testMethod returns the call of a method that returns test.
func (t *tree) testMethod(n *ir.Node, test flow.Code) flow.Code {
	name := t.members.New("canEnter" + t.place(n).name)
	what := "reads the entry test of " + mention(n) + "."
	return t.helper(name, what, []flow.Param{t.hostParam()}, boolType.Jen(), func(w *walker) { w.Return(test) }).Call(host)
}

func (t *tree) testReadsEvent(n *ir.Node) bool {
	for _, below := range t.Nodes[n.ID : t.place(n).end.ID+1] {
		if below.Kind == ir.Condition && readsEvent(below.Expr) {
			return true
		}
	}
	return false
}

func readsEvent(e *ir.Expr) (reads bool) {
	e.Walk(func(e *ir.Expr) { reads = reads || e.Op == ir.OpEvent })
	return reads
}
