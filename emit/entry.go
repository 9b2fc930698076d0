package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// The costs above which an entry test becomes a method, so that it is written
// once however many selectors read it; and at which a long one is cut into
// several.
const (
	maxInlineTest = 48
	maxTestMethod = 800
)

// A reading is a way to read an entry test.
type reading uint8

const (
	asWritten reading = iota
	forNote           // under an invert it is asSent, or an event that has closed a branch would be noted as opening it
	asSent            // an event is true even for a node that has acted on it
	withoutEvents
	whileRunning // for abort: self, to which cooldowns are ready and latched events true
)

type testKey struct {
	node, branch *ir.Node
	how          reading
}

// entryTest returns what a branch checks before it does any work.
func (t *tree) entryTest(branch *ir.Node, how reading) flow.Code {
	return t.partOfEntryTest(testKey{branch, branch, how})
}

func (t *tree) partOfEntryTest(key testKey) flow.Code {
	n, p := key.node, t.place(key.node)
	if !p.HasEntryTest {
		return yes
	}
	if !p.testsEvents && (key.how != whileRunning || p.IsTest) {
		key.how = asWritten
	}
	if !p.testsEvents || key.how != whileRunning {
		key.branch = nil
	}
	if test, ok := t.tests[key]; ok {
		return test
	}

	var terms []flow.Code
	switch {
	case n.Kind == ir.Condition, n.Kind == ir.Guard:
		terms = append(terms, t.ownTest(key))
	case n.Kind == ir.Cooldown && key.how != whileRunning:
		terms = append(terms, t.isReady(n))
	}
	for _, c := range n.Tested(t.shapes) {
		below := testKey{c, key.branch, key.how}
		if n.Kind == ir.Invert && key.how == forNote {
			below.how = asSent
		}
		terms = append(terms, t.partOfEntryTest(below))
	}
	join := flow.And
	if n.IsSelector() {
		join = flow.Or
	}
	test := t.joinTests(n, join, terms)
	if timers := t.onlyTimers(n); len(timers) > 1 && len(timers) <= maxEarliest && key.how != whileRunning {
		test = now.Op(">=", earliest(timers))
	}
	if n.Kind == ir.Invert {
		test = test.Not()
	}
	if key.branch != nil && p.IsTest && (n == key.branch || !t.place(n.Parent).IsTest) {
		test = flow.Or(t.isLatched(key.branch).Not(), test)
	}
	if test.Cost() > maxInlineTest {
		test = t.testMethod(n, test)
	}
	t.tests[key] = test
	return test
}

// maxEarliest is how many timers are compared in one expression.
const maxEarliest = 8

// onlyTimers returns the timers of a selector whose entry test is that one of them is ready.
func (t *tree) onlyTimers(n *ir.Node) (timers []flow.Code) {
	if !n.IsSelector() {
		return nil
	}
	for _, c := range n.Tested(t.shapes) {
		for c.Kind == ir.Score || c.Kind == ir.Weight || c.Kind == ir.Subtree {
			c = c.Children[0]
		}
		if c.Kind != ir.Cooldown || t.place(c.Children[0]).HasEntryTest {
			return nil
		}
		timers = append(timers, t.timer(c))
	}
	return timers
}

// earliest returns the first of some moments, which takes no jump to find.
func earliest(moments []flow.Code) flow.Code {
	if len(moments) == 1 {
		return moments[0]
	}
	return implName("Min").Call(earliest(moments[:len(moments)/2]), earliest(moments[len(moments)/2:]))
}

// ownTest returns the test of a condition or guard.
func (t *tree) ownTest(key testKey) flow.Code {
	c := test{owner: key.node}
	switch {
	case key.how == asSent, c.expr().Events() == nil:
		return t.readWith(c, t.heard)
	case key.how == withoutEvents:
		return t.readWith(c, func(test, *ir.Event) flow.Code { return no })
	case key.how != whileRunning:
		return t.read(c)
	case key.node.Kind == ir.Guard:
		return flow.Or(t.isLatched(key.branch).Not(), t.reread(c, key.branch))
	}
	return t.reread(c, key.branch)
}

// reread returns a test as abort: self reads it, given the node that has latched its events.
func (t *tree) reread(c test, branch *ir.Node) flow.Code {
	t.rereading = true
	defer func() { t.rereading = false }()
	return t.readWith(c, func(c test, e *ir.Event) flow.Code {
		if latch := t.latchOf(branch, e); latch != nil {
			return flow.Or(latch.get(), t.hears(c, e))
		}
		return t.hears(c, e)
	})
}

// isLatched returns what is false only in a branch that was loaded from a snapshot
// without latches. Its tests of events then count as true until it ends.
func (t *tree) isLatched(branch *ir.Node) flow.Code {
	return t.place(branch).latches[ir.Saved{Role: impl.Latched, Max: 1}].get()
}

func (t *tree) latchOf(n *ir.Node, e *ir.Event) *flag {
	return t.place(n).latches[ir.Saved{Role: impl.Latch, Max: 1, Event: e}]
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
