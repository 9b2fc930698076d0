package interp

import (
	"slices"

	"github.com/btgen/btgen/ir"
)

// classify works out whether n is a test and whether it has an entry test, from
// what is known of its children. It does not use ir.Tree.Shapes, so that a
// mistake there shows as a difference between the engines.
func (n *node[H]) classify() {
	allTests, allEntryTests := true, true
	n.readsEvent = n.expr != nil && n.expr.readsEvent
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
	case ir.Guard, ir.Cooldown:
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

// reading is a way to read an entry test.
type reading bool

const (
	asWritten reading = false
	// whileRunning is for abort: self. An event lasts one tick and a branch
	// starts its own cooldown, so neither may abort the branch that it let in.
	whileRunning reading = true
)

// entryTest reads the entry test of n. A node without one counts as true.
func (w *walker[H]) entryTest(n *node[H], how reading) bool {
	switch {
	case !n.hasEntryTest:
		return true
	case n.isTest && n.readsEvent && how == whileRunning:
		return true
	}
	// No test below this point reads an event unless it is a whole test of its
	// own, so how can be passed down as it is.
	switch n.kind {
	case ir.Condition:
		return w.holds(n.expr)
	case ir.Invert:
		return !w.entryTest(n.children[0], how)
	case ir.Guard:
		open := how == whileRunning && n.expr.readsEvent || w.holds(n.expr)
		return open && w.entryTest(n.children[0], how)
	case ir.Cooldown:
		ready := how == whileRunning || w.timers[n.slot] == 0
		return ready && w.entryTest(n.children[0], how)
	case ir.Sequence, ir.Parallel, ir.ReactiveSequence:
		for _, child := range n.children {
			if !w.entryTest(child, how) {
				return false
			}
			if !child.isTest {
				break
			}
		}
		return true
	case ir.Selector, ir.RandomSelector, ir.UtilitySelector, ir.ReactiveSelector:
		for _, child := range n.children {
			if w.entryTest(child, how) {
				return true
			}
		}
		return false
	}
	return w.entryTest(n.children[0], how)
}
