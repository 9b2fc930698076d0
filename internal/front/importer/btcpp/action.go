package btcpp

import "github.com/btgen/btgen/internal/front/importer/draft"

// lacksKey reports whether the port names no key, and warns if so.
func (n *node) lacksKey(port string) bool {
	if n.keyName(port) != "" {
		return false
	}
	n.tree.Warnf(n.Pos, draft.Unfinished, "give it a key", "%s has no %s, so it touches no var", n.id, port)
	return true
}

// target returns the key that a port names for writing.
func (n *node) target(port string) string {
	if a := n.Attr(port); n.isKey(port) {
		n.tree.Warnf(a.Pos, draft.Assumed, "leave out the braces",
			"%s is taken to mean the entry %s itself, as older releases read it; newer ones use that entry's value as the key", a.Value, n.keyName(port))
	}
	return n.keyName(port)
}

func setBlackboard(n *node) *draft.Node {
	if n.lacksKey("output_key") {
		return draft.New("success")
	}
	out := draft.Steps(n.tree.store(n.target("output_key"), n.value("value"), n.Pos)...)
	if !n.isKey("value") {
		return out
	}
	if !n.tree.doc.v4 {
		n.wants("value")
		return out
	}
	return draft.Guard(draft.Apply(draft.OpIsSet, n.value("value")), "failure", out)
}

func unsetBlackboard(n *node) *draft.Node {
	if n.lacksKey("key") {
		return draft.New("success")
	}
	n.differs("test for the zero value, or keep a bool beside it",
		"a var always has a value, so after %s a script or a port can still read %s, as the zero value or as one that no case matches", n.id, n.keyName("key"))
	return draft.Set(n.tree.written(n.target("key"), n.Pos), draft.Zero())
}

// onUpdate returns a node that tests, with the leaf word, whether the port's entry was
// written since the node last succeeded.
func (n *node) onUpdate(word string) *draft.Node {
	if n.lacksKey("entry") {
		return draft.New(word).With(draft.Truth(false), draft.Bool)
	}
	key := n.keyName("entry")
	n.differs("let the value change with each update",
		"%s sees each assignment to %s in this tree, but a write by the host, a port or another subtree only if it changes a value that can be compared", n.id, key)
	writes, value := draft.Read(n.tree.writes(key, n.Pos)), draft.Read(n.tree.entry(key, n.Pos).v)
	seenWrites, seen := n.private("seen "+key+" writes"), n.private("seen "+key)
	test := draft.Apply("||", draft.Apply("!=", writes, draft.Read(seenWrites)), draft.Apply(draft.OpChanged, value, draft.Read(seen)))
	return draft.Steps(draft.New(word).With(test, draft.Bool), draft.Set(seenWrites, writes), draft.Set(seen, value))
}

func wasEntryUpdated(n *node) *draft.Node { return n.onUpdate("condition") }

func skipUnlessUpdated(n *node) *draft.Node {
	return draft.New("if_else", wasEntryUpdated(n), n.children[0], draft.New("skipped"))
}

func waitValueUpdate(n *node) *draft.Node { return after(n.onUpdate("await"), n.children[0]) }
