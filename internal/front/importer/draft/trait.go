package draft

// traits is what a branch holds, in itself or in the subtrees that it calls.
type traits struct{ action, clock bool }

// Lasts reports whether n holds an action of the host's, or is timed. All of its nodes
// and subtrees must be complete, and their leaves declared.
func (n *Node) Lasts() bool { return n.holds().action || n.Timed() }

// Timed reports whether n holds a node that measures time.
func (n *Node) Timed() bool { return n.holds().clock }

func (n *Node) holds() traits {
	if n.traits == nil {
		n.traits = &traits{n.Decl != nil && n.Decl.Keyword == "action", n.Word == "wait" || n.Word == "time_limit"}
		below := n.Children
		if n.Decl != nil && n.Decl.Body != nil {
			below = []*Node{n.Decl.Body}
		}
		for _, child := range below {
			*n.traits = traits{n.traits.action || child.holds().action, n.traits.clock || child.holds().clock}
		}
	}
	return *n.traits
}

// CanSkip reports whether n may give skipped. The subtrees that it calls must
// be complete.
func (n *Node) CanSkip() bool {
	if n.skipKnown {
		return n.skips
	}
	some, all := false, len(n.Children) > 0
	for _, c := range n.Children {
		some, all = some || c.CanSkip(), all && c.CanSkip()
	}
	n.skips, n.skipKnown = some, true
	switch n.Word {
	case "skipped":
		n.skips = true
	case "sequence", "selector", "reactive_sequence", "reactive_selector", "race", "together":
		n.skips = all
	case "try":
		n.skips = n.Children[0].CanSkip()
	case "":
		n.skips = some || n.Decl.Body != nil && n.Decl.Body.CanSkip()
	}
	for _, arg := range n.Args {
		if n.Word == "map" && arg.Name == "skipped" {
			n.skips = false
		}
		n.skips = n.skips || arg.Value.Op == opWord && arg.Value.Text == "skipped"
	}
	return n.skips
}
