package ir

// Shape is what the reactive-abort rules make of a node.
type Shape struct {
	IsTest       bool // it only reads: a condition, or tests put together
	HasEntryTest bool // it checks something before it does any work
}

// Shapes returns the Shape of each node, by ID.
func (t *Tree) Shapes() []Shape {
	shapes := make([]Shape, len(t.Nodes))
	for i := len(t.Nodes) - 1; i >= 0; i-- {
		n := t.Nodes[i]
		all, first := Shape{true, true}, Shape{}
		for j, c := range n.Children {
			s := shapes[c.ID]
			all = Shape{all.IsTest && s.IsTest, all.HasEntryTest && s.HasEntryTest}
			if j == 0 {
				first = s
			}
		}
		var s Shape
		switch n.Kind {
		case Condition:
			s.IsTest = true
		case Invert:
			s.IsTest = first.IsTest
		case Subtree:
			s = first
		case Sequence, Parallel:
			s = Shape{all.IsTest, first.HasEntryTest}
		case Selector:
			s = all
		case RandomSelector, UtilitySelector, ReactiveSelector:
			s.HasEntryTest = all.HasEntryTest
		case Guard, Cooldown:
			s.HasEntryTest = true
		case ReactiveSequence, TimeLimit, Authority, Weight, Score:
			s.HasEntryTest = first.HasEntryTest
		case Map:
			s.HasEntryTest = first.HasEntryTest && !n.rewritesDecline()
		}
		s.HasEntryTest = s.HasEntryTest || s.IsTest
		shapes[i] = s
	}
	return shapes
}

func (n *Node) rewritesDecline() bool {
	for _, r := range n.Rewrites {
		if r.From.IsDecline() {
			return true
		}
	}
	return false
}
