package interp

import (
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// classify works out whether n can skip, is a test and has an entry test, from
// what is known of its children. It does not use ir.Tree.Shapes, so that a
// mistake there shows as a difference between the engines.
func (n *node) classify() {
	n.canSkip = n.skips()
	if n.canSkip || n.src.Memory != ir.NoMemory || n.src.Next != ir.NextDefault {
		return
	}
	allTests, allEntryTests := true, true
	n.readsEvent = n.test.ears != nil
	for _, child := range n.children {
		allTests = allTests && child.isTest
		allEntryTests = allEntryTests && child.hasEntryTest
		n.readsEvent = n.readsEvent || child.readsEvent
	}

	switch n.kind {
	case ir.Condition, ir.Invert, ir.Subtree, ir.Sequence, ir.Parallel, ir.Selector:
		n.isTest = allTests
	}
	switch n.kind {
	case ir.Guard:
		n.hasEntryTest = n.src.Closed().IsDecline()
	case ir.Cooldown:
		n.hasEntryTest = true
	case ir.Selector, ir.RandomSelector, ir.UtilitySelector, ir.ReactiveSelector:
		n.hasEntryTest = allEntryTests
	case ir.Sequence, ir.Parallel, ir.ReactiveSequence, ir.TimeLimit, ir.Authority, ir.Weight, ir.Score, ir.Subtree:
		n.hasEntryTest = n.children[0].hasEntryTest
	case ir.Map:
		declines := func(r ir.Rewrite) bool { return r.From.IsDecline() }
		n.hasEntryTest = n.children[0].hasEntryTest && !slices.ContainsFunc(n.src.Rewrites, declines)
	default:
		n.hasEntryTest = n.isTest
	}
}

// skips reports whether n's result can be skipped.
func (n *node) skips() bool {
	some := slices.ContainsFunc(n.children, func(c *node) bool { return c.canSkip })
	all := !slices.ContainsFunc(n.children, func(c *node) bool { return !c.canSkip })

	switch src := n.src; n.kind {
	case ir.Skipped:
		return true
	case ir.Guard, ir.Limit:
		return some || src.Closed() == rt.Skipped
	case ir.Map:
		gives := slices.ContainsFunc(src.Rewrites, func(r ir.Rewrite) bool { return r.To == rt.Skipped })
		return gives || some && rewrite(rt.Skipped, src.Rewrites) == rt.Skipped
	case ir.Sequence, ir.Parallel, ir.ReactiveSequence, ir.ReactiveSelector, ir.Race:
		return all
	case ir.Selector:
		return all && !src.AbortSelf && !src.AbortLower
	case ir.Together:
		return all && (src.UntilAll || src.SkipWaits)
	case ir.Try:
		return n.children[0].canSkip
	case ir.RandomSelector, ir.UtilitySelector, ir.Enter, ir.Run, ir.Exit, ir.On, ir.When, ir.ForEach:
		return false
	}
	return some
}

// reading is a way to read an entry test.
type reading uint8

const (
	asWritten reading = iota
	// forNote is for a selector's note. Under an invert it is asSent, or an event
	// that has closed a branch would be noted as opening it.
	forNote
	asSent // an event is true even for a node that has acted on it
	withoutEvents
	// whileRunning is for abort: self. An event lasts one tick and a branch
	// starts its own cooldown, so neither may abort the branch that it let in.
	whileRunning
)

// partOfEntryTest reads the test of a condition or guard in the entry test of a branch.
func (w *walker) partOfEntryTest(t *test, how reading, branch *node) bool {
	switch {
	case t.ears == nil:
		return w.holds(t.expr)
	case how == asSent:
		return w.reads(t, func(e ear) bool { return w.seen(e.event, e.index) || w.stamps[e.stamp] > 0 })
	case how == withoutEvents:
		return w.reads(t, func(ear) bool { return false })
	case how == whileRunning:
		return !w.states[branch.id].latched || w.staysTrue(t, branch)
	}
	return w.reads(t, w.hears)
}

// entryTest reads the entry test of n, which is a branch or part of its test. A
// node without one counts as true.
func (w *walker) entryTest(n *node, how reading, branch *node) bool {
	switch {
	case !n.hasEntryTest:
		return true
	case w.forced(n) != rt.None:
		return w.forced(n) == rt.Success
	case how == whileRunning && n.isTest && n.readsEvent && !w.states[branch.id].latched:
		return true // It was loaded from a snapshot without latches.
	}
	switch n.kind {
	case ir.Condition:
		return w.partOfEntryTest(&n.test, how, branch)
	case ir.Invert:
		if how == forNote {
			how = asSent
		}
		return !w.entryTest(n.children[0], how, branch)
	case ir.Guard:
		return w.partOfEntryTest(&n.test, how, branch) && w.entryTest(n.children[0], how, branch)
	case ir.Cooldown:
		ready := how == whileRunning || w.rang(n, w.timers[n.slot])
		return ready && w.entryTest(n.children[0], how, branch)
	case ir.Sequence, ir.Parallel, ir.ReactiveSequence:
		for _, child := range n.children {
			if !w.entryTest(child, how, branch) {
				return false
			}
			if !child.isTest {
				break
			}
		}
		return true
	case ir.Selector, ir.RandomSelector, ir.UtilitySelector, ir.ReactiveSelector:
		for _, child := range n.children {
			if w.entryTest(child, how, branch) {
				return true
			}
		}
		return false
	}
	return w.entryTest(n.children[0], how, branch)
}
