package interp

import (
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// chosen returns the branch that the result of an if_else's test leads to, or
// nil if that result is the node's own.
func (n *node) chosen(test rt.Status) *node {
	switch {
	case test == rt.Success:
		return n.children[1]
	case test.IsDecline() && len(n.children) > 2:
		return n.children[2]
	}
	return nil
}

func (w *walker) ifElse(n *node, s *state) rt.Status {
	if s.cursor == 0 {
		test := w.visit(n.children[0])
		branch := n.chosen(test)
		if branch == nil {
			return test
		}
		s.cursor = branch.index
	}
	return w.visit(n.children[s.cursor])
}

func (w *walker) reactiveIfElse(n *node) rt.Status {
	test := w.visit(n.children[0])
	if !ends(test) {
		return test
	}
	branch := n.chosen(test)
	if branch == nil {
		return w.conclude(n, test)
	}
	for _, other := range n.children[1:] {
		if other != branch && !w.cancel(n.id, rt.Interrupted, other) {
			return halted
		}
	}
	return w.visit(branch)
}

func (w *walker) switchCase(n *node, s *state) rt.Status {
	old := n.children[s.cursor]
	for _, child := range n.children {
		if child.kind == ir.Case && !w.holds(child.expr) {
			continue
		}
		if child != old && !w.cancel(n.id, rt.Interrupted, old) {
			return halted
		}
		s.cursor = child.index
		return w.visit(child)
	}
	return w.conclude(n, rt.Failure)
}

func (w *walker) try(n *node, s *state) rt.Status {
	result := w.visit(n.children[0])
	if ends(result) {
		s.running = false // If the group panics, Stop runs no other.
	}
	switch {
	case result == rt.Success:
		w.runGroup(n.on(rt.Success))
	case result.IsDecline():
		w.runGroup(n.on(rt.Failure))
	case result.IsStop():
		w.runGroup(n.on(rt.Interrupted))
	}
	return result
}

// on returns the group of a try for a class of results, or nil.
func (n *node) on(class rt.Status) *node {
	for _, group := range n.children[1:] {
		if group.src.Result == class {
			return group
		}
	}
	return nil
}
