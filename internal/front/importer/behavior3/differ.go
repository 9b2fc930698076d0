package behavior3

import (
	"slices"

	"github.com/btgen/btgen/internal/front/importer/draft"
)

// warnDifferences reports what follows from the way in which behavior3go closes
// nodes: at the end of a tick, from one list for all the calls of a subtree.
// All of the host's nodes must have been declared.
func (p *project) warnDifferences() {
	for _, t := range slices.Backward(p.ordered) {
		t.warnClosing(t.decl.Body, t.followed)
		if t.calls > 1 && t.decl.Body.Lasts() {
			p.Warnf(t.pos, draft.Differs, "check that no call should take up another's work",
				"behavior3go keeps one state for all the calls of %q, so one call can resume what another started; here each call has its own", t.decl.ID)
		}
	}
}

// warnClosing looks at n and all below it. With followed, the tick may go on to
// other nodes after n has finished.
func (t *tree) warnClosing(n *draft.Node, followed bool) {
	const fix = "check that the nodes after it do not rely on that"
	switch n.Word {
	case "":
		if callee := t.byDecl[n.Decl]; callee != nil {
			callee.followed = callee.followed || followed
		}
	case "reactive_sequence", "reactive_selector":
		if followed && slices.ContainsFunc(n.Children[1:], (*draft.Node).Lasts) {
			t.WarnOnce(n.Pos, fix,
				"behavior3go closes the child that a Sequence or Priority gives up at the end of the tick; here it is cancelled as soon as that composite finishes")
		}
	case "time_limit":
		t.WarnOnce(n.Pos, fix,
			"when a MaxTime expires, behavior3go closes its child at the end of the tick, and can leave open or close the wrong nodes; here exactly that child is cancelled, at once")
	}
	loops := n.Word == "repeat" || n.Word == "retry" || n.Word == ""
	for i, child := range n.Children {
		t.warnClosing(child, followed || loops || i < len(n.Children)-1)
	}
}
