package ir

import (
	"slices"

	"github.com/btgen/btgen/rt"
)

// Shape is what follows for a node from the kinds and options below it,
// whatever its expressions give.
type Shape struct {
	IsTest       bool // it only reads: a condition, or tests put together
	HasEntryTest bool // it checks something before it does any work
	CanSkip      bool // its result can be skipped
}

// Shapes returns the Shape of each node, by ID.
func (t *Tree) Shapes() []Shape {
	shapes := make([]Shape, len(t.Nodes))
	for _, n := range slices.Backward(t.Nodes) {
		below := childShapes{all: Shape{true, true, true}}
		for i, c := range n.Children {
			s := shapes[c.ID]
			if i == 0 {
				below.first = s
			}
			below.all = Shape{below.all.IsTest && s.IsTest, below.all.HasEntryTest && s.HasEntryTest, below.all.CanSkip && s.CanSkip}
			below.anySkips = below.anySkips || s.CanSkip
		}
		if n.canSkip(below) {
			shapes[n.ID].CanSkip = true
		} else if n.Memory == NoMemory && n.Next == NextDefault {
			isTest := n.isTest(below)
			shapes[n.ID] = Shape{IsTest: isTest, HasEntryTest: isTest || n.hasEntryTest(below)}
		}
	}
	return shapes
}

// childShapes sums up the shapes of a node's children.
type childShapes struct {
	first, all Shape
	anySkips   bool
}

func (n *Node) isTest(below childShapes) bool {
	switch n.Kind {
	case Condition:
		return true
	case Invert, Subtree, Sequence, Parallel, Selector:
		return below.all.IsTest
	}
	return false
}

func (n *Node) hasEntryTest(below childShapes) bool {
	switch n.Kind {
	case Guard:
		return n.Closed().IsDecline()
	case Cooldown:
		return true
	case Selector, RandomSelector, UtilitySelector, ReactiveSelector:
		return below.all.HasEntryTest
	case Sequence, Parallel, ReactiveSequence, TimeLimit, Authority, Weight, Score, Subtree:
		return below.first.HasEntryTest
	case Map:
		rewritesDecline := slices.ContainsFunc(n.Rewrites, func(r Rewrite) bool { return r.From.IsDecline() })
		return below.first.HasEntryTest && !rewritesDecline
	}
	return false
}

func (n *Node) canSkip(below childShapes) bool {
	switch n.Kind {
	case Skipped:
		return true
	case Guard, Limit:
		return n.Else == rt.Skipped || below.anySkips
	case Map:
		gives := slices.ContainsFunc(n.Rewrites, func(r Rewrite) bool { return r.To == rt.Skipped })
		catches := slices.ContainsFunc(n.Rewrites, func(r Rewrite) bool { return r.From == rt.Skipped })
		return gives || below.anySkips && !catches
	case Sequence, Parallel, ReactiveSequence, ReactiveSelector, Race:
		return below.all.CanSkip
	case Selector:
		return below.all.CanSkip && !n.AbortSelf && !n.AbortLower
	case Together:
		return below.all.CanSkip && (n.UntilAll || n.SkipWaits)
	case Control, IfElse, ReactiveIfElse, Switch:
		return below.anySkips
	case Try:
		return below.first.CanSkip
	}
	return n.Kind.Info().Class == Decorator && below.anySkips
}
