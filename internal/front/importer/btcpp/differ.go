package btcpp

import (
	"slices"

	"github.com/btgen/btgen/internal/front/importer/draft"
)

// warnDifferences reports where the library carries state from one entry of n
// into the next, which no graph does, or keeps time apart from the ticks. All
// of the host's nodes must have been declared.
func (n *node) warnDifferences() {
	if n.tree.doc.v4 && (len(n.Children) > 0 || n.callee != nil) && n.bare.CanSkip() {
		n.warnAfterSkip()
	}
	if n.builtin == nil || len(n.Children) == 0 {
		return
	}
	if n.builtin.is(counts) && n.isKey(n.builtin.ports[0]) {
		n.differs("do not lower it while the loop runs",
			"if %s is lowered to the attempts already made, the library ends %s without halting its child; the import lets that attempt finish", n.builtin.ports[0], n.id)
	}
	switch n.builtin.id {
	case "Timeout":
		if !n.tree.doc.v4 && n.outer().halted {
			n.differs("move the file to version 4, which does as the import does",
				"version 3 does not restart the clock of a Timeout that was halted; the import starts it on every entry")
		}
	case "WhileDoElse":
		n.warnFirstChild()
		if n.children[0].Lasts() && slices.ContainsFunc(n.children[1:], (*draft.Node).Timed) {
			n.differs("make the first child a condition",
				"while the first child of %s is running, the library's timers in the other children go on; the import's clocks stand still", n.id)
		}
	case "IfThenElse":
		if len(n.Children) == 2 {
			n.warnFirstChild()
		}
	}
}

// warnAfterSkip is for a node that can be skipped once it has started. The
// library leaves it marked as running, until an ancestor halts it.
func (n *node) warnAfterSkip() {
	if n.has("_onHalted") {
		n.differs("use _onHalted on the leaves",
			"the library also runs _onHalted after all that is in %s was skipped; the import runs it only when running work is cancelled", n.id)
	}
	if n.context.unreset && (n.builtin.is(remembers) || slices.ContainsFunc(entryAttrs, n.has)) {
		n.differs("put it in a <Sequence> of its own, which resets it",
			"after all that is in %s was skipped, the library resumes it on the next tick, with its count or clock and without reading its conditions; the import enters it afresh", n.id)
	}
}

// warnFirstChild is for a node that does not always reset its first child.
func (n *node) warnFirstChild() {
	first := n.tree.node(n.Children[0], n.inner())
	if first.builtin.is(drains) || first.id == "Sleep" || first.has("_while") || slices.ContainsFunc(entryAttrs, first.has) {
		first.differs("put it in a <Sequence> of its own, which resets it",
			"the library's %s can tick its first child again without a reset, so that its conditions are not read and a queue or a Sleep does not start over; the import enters it afresh", n.id)
	}
}

// warnSharedLiterals is for a call that shares its caller's keys in version 3.
func (c *call) warnSharedLiterals() {
	for _, a := range c.site.ports() {
		if c.names(a.Name) && keyOf(a) == "" {
			c.site.differs("pass it as a {key}, or name the ports in place of __autoremap",
				"with __autoremap, version 3 writes the constant %s to the caller's entry if there is one; the import gives it to the subtree alone", a.Name)
		}
	}
}
