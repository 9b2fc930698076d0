package btcpp

import (
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/importer/draft"
	"github.com/btgen/btgen/internal/front/importer/xmltree"
	"github.com/btgen/btgen/internal/typo"
)

// A node is an element of a tree: a built-in, a call, or else the user's own.
type node struct {
	*xmltree.Element
	tree     *tree
	id       string
	context  context
	builtin  *builtin
	callee   *tree
	children []*draft.Node
	given    map[string]xmltree.Attr // what the ports of a node of the host's hold
	bare     *draft.Node             // as converted, without its conditions
}

// genericTag returns the kind that a tag such as <Action ID="x"> states, or "".
func genericTag(e *xmltree.Element) string {
	for _, tag := range []string{"Action", "Condition", "Control", "Decorator", "SubTree", "SubTreePlus"} {
		if e.Name == tag || e.Has("ID") && strings.EqualFold(e.Name, tag) {
			return tag
		}
	}
	return ""
}

func nodeID(e *xmltree.Element) string {
	if genericTag(e) != "" {
		return e.Value("ID")
	}
	return e.Name
}

func (t *tree) node(e *xmltree.Element, c context) *node {
	n := &node{Element: e, tree: t, id: nodeID(e), context: c}
	callee := t.byID[n.id]
	if n.isSubtreeTag() {
		if callee == nil {
			callee = t.sibling(n.id, e)
		}
	} else if n.builtin = n.findBuiltin(); n.builtin != nil || !n.callsByName(callee) {
		return n
	}
	if callee != nil && len(callee.nodes()) > 0 {
		n.callee = callee
	}
	return n
}

func (n *node) isSubtreeTag() bool { return strings.HasPrefix(genericTag(n.Element), "SubTree") }

// callsByName reports whether a plain node stands for the tree of the same
// name, as version 3 allows where no node is registered under it.
func (n *node) callsByName(callee *tree) bool {
	m := n.tree.models[n.id]
	return callee != nil && callee != n.tree && len(n.Children) == 0 && (m == nil || strings.HasPrefix(m.kind, "SubTree"))
}

// findBuiltin takes a name in the wrong case, or one that version 3 did not
// have yet, for the built-in only if everything else about the node agrees.
func (n *node) findBuiltin() *builtin {
	b := builtinsByName[strings.ToLower(n.id)]
	switch {
	case b == nil:
		return nil
	case slices.ContainsFunc(n.foreignPorts(b), func(a xmltree.Attr) bool { return n.tree.models[n.id].lists(a.Name) }):
		return nil // It is the user's, from before the library had such a node.
	case b.id == n.id && (n.tree.doc.v4 || !b.is(since4)):
		return b
	case n.tree.models[n.id] != nil, (len(n.Children) > 0) != (b.most > 0), len(n.Children) > b.most:
		return nil
	case len(n.foreignPorts(b)) > 0, b.most == 0 && len(b.ports) > 0 && len(n.ports()) == 0:
		return nil
	}
	return b
}

// ports returns the attributes that are neither the library's nor the editor's.
func (n *node) ports() []xmltree.Attr {
	return slices.DeleteFunc(slices.Clone(n.Attrs), func(a xmltree.Attr) bool {
		return a.Name == "ID" || a.Name == "name" || a.Name[0] == '_'
	})
}

func (n *node) foreignPorts(b *builtin) []xmltree.Attr {
	return slices.DeleteFunc(n.ports(), func(a xmltree.Attr) bool { return slices.Contains(b.ports, a.Name) })
}

// inner returns the context of n's children.
func (n *node) inner() context {
	c, b := n.outer(), n.builtin
	switch {
	case b == nil && len(n.Children) > 0:
		return context{watched: true, overlaps: true, halted: true, chosen: true}
	case b == nil:
		return c
	}
	c.chosen, c.unreset = n.need("") < required || b.is(chooses), b.is(reticks) || c.unreset && b.is(relays)
	if len(n.Children) < min(2, b.most) {
		return c
	}
	return c.or(context{watched: b.is(polls), overlaps: b.is(overlaps), halted: b.is(halts)})
}

// need returns what it means that the script in attr, or else n itself, reads a key.
func (n *node) need(attr string) need {
	earlier := conditionAttrs[:4]
	if i := slices.Index(earlier, attr); i >= 0 {
		earlier = earlier[:i]
	}
	if n.context.chosen || slices.ContainsFunc(earlier, n.has) || strings.HasPrefix(attr, "_on") || strings.Contains(n.Value(attr), "?") {
		return wanted
	}
	return required
}

// outer returns the context of n itself, whose _while counts as an ancestor.
func (n *node) outer() context {
	while := n.Value("_while") != ""
	return n.context.or(context{watched: while, halted: while})
}

func (n *node) convert() *draft.Node {
	for _, child := range n.Children {
		n.children = append(n.children, n.tree.node(child, n.inner()).convert())
	}
	core := n.core()
	n.bare, n.tree.converted = core, append(n.tree.converted, n)
	if !core.Pos.IsValid() {
		core.Pos = n.Pos
	}
	if name := n.Value("name"); name != "" && name != n.id {
		if core.Label != "" {
			core = draft.New("sequence", core)
		}
		core.Label = name
	}
	out := n.withConditions(core)
	out.Pos, out.Comments = n.Pos, append(notes(n.Element), out.Comments...)
	return out
}

func (n *node) core() *draft.Node {
	switch {
	case n.id == "":
		n.tree.Errorf(n.Pos, draft.BadImport, `write ID="Name"`, "<%s> has no ID", n.Name)
	case n.isSubtreeTag() && len(n.Children) > 0:
		n.tree.Errorf(n.Children[0].Pos, draft.BadImport, "move the node into the subtree's <BehaviorTree>", "the call of %q cannot have a child", n.id)
	case n.callee != nil:
		return n.call()
	case n.builtin != nil:
		return n.convertBuiltin()
	case n.isNav2():
		return n.nav2()
	default:
		return n.custom()
	}
	return draft.New("failure")
}

func (n *node) convertBuiltin() *draft.Node {
	b := n.builtin
	if len(n.children) > b.most {
		n.tree.Errorf(n.Children[b.most].Pos, draft.BadImport, "put the nodes in a <Sequence>, or move this one",
			"%s has %d children, but takes at most %d", n.id, len(n.children), b.most)
		last := max(b.most-1, 0)
		if n.children = append(n.children[:last:last], draft.Steps(n.children[last:]...)); b.most == 0 {
			return n.children[0]
		}
	}
	if b.id != n.id {
		n.tree.Warnf(n.Pos, draft.Assumed, "write "+b.id+", or give a node of your own a model", "%s is taken for the built-in %s", n.id, b.id)
	}
	for _, a := range n.foreignPorts(b) {
		if meant := typo.Closest(a.Name, b.ports); meant != "" && n.Value(meant) == "" {
			n.tree.Errorf(a.Pos, draft.BadPort, "write "+meant, "%s has no port %s; the library refuses that", b.id, a.Name)
			continue
		}
		n.tree.Warnf(a.Pos, draft.Assumed, "correct or delete it", "%s has no port %s, so the attribute is ignored", b.id, a.Name)
	}
	if len(n.children) < b.fewest {
		n.tree.Errorf(n.Pos, draft.BadImport, "add what is missing, or delete the node",
			"%s has %d children, but needs at least %d", n.id, len(n.children), b.fewest)
	}
	for len(n.children) < b.fewest {
		n.children = append(n.children, draft.MissingChild())
	}
	for _, port := range b.ports {
		if n.isKey(port) && slices.Contains(constantPorts, port) {
			return n.handOver("its port " + port + " comes from the blackboard")
		}
	}
	return b.convert(n)
}

// handOver declares a built-in whose meaning a graph cannot hold.
func (n *node) handOver(why string) *draft.Node {
	n.differs("write that method, or use a constant that the node can work with", "%s is declared for the host to implement, because %s", n.id, why)
	return n.custom()
}

func (n *node) differs(fix, format string, args ...any) {
	n.tree.Warnf(n.Pos, draft.Differs, fix, format, args...)
}

// private returns a var that only this node uses.
func (n *node) private(purpose string) *draft.Var { return n.tree.decl.Private(purpose, n.Pos) }

// after returns a node that runs first, which must succeed, and then has the
// result of last. A sequence would turn a skip into success.
func after(first, last *draft.Node) *draft.Node {
	if last.CanSkip() {
		return draft.New("if_else", first, last)
	}
	return draft.New("sequence", first, last)
}
