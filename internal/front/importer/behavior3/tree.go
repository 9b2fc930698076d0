package behavior3

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/importer/draft"
)

// A tree is one tree of the editor.
type tree struct {
	*project
	*value
	decl     *draft.Decl
	nodes    map[string]*value
	open     map[string]bool // the nodes reached so far; true while below them
	calls    int
	callees  []*tree
	shared   bool // some tree may hold it more than once
	followed bool // a tick may go on to other nodes after a call of it
	limiters []limiter
}

// A node is one node of a tree.
type node struct {
	*value
	tree       *tree
	name       string
	properties map[string]*value
	children   []*draft.Node
	use        *draft.Node // what it became, if the host provides it
}

func (t *tree) convert() {
	if t.open != nil {
		return
	}
	t.open, t.nodes = map[string]bool{}, t.get("nodes").fields
	if nodes := t.get("nodes"); nodes.is(array) {
		t.nodes = map[string]*value{}
		for _, v := range nodes.items {
			t.nodes[v.get("id").String()] = v
		}
	}
	if !t.drawn {
		t.Warnf(t.pos, draft.Unfinished, "connect a node to its root", "the tree %q has no root node; one that fails stands in", t.decl.ID)
		t.decl.Body = draft.New("failure")
		return
	}
	if !t.finished() {
		t.Warnf(t.pos, draft.Unfinished, "connect a node to its root, or delete it", "the tree %q has no root node, and is left out", t.decl.ID)
		return
	}
	t.chain = append(t.chain, t)
	t.decl.Body = t.node(t.get("root"), 1)
	t.chain, t.ordered = t.chain[:len(t.chain)-1], append(t.ordered, t)
	t.warnOrphans()
}

func (t *tree) finished() bool { return t.get("root").String() != "" }

// warnOrphans gives one warning for a tree, since there can be hundreds.
func (t *tree) warnOrphans() {
	var first *value
	orphans := 0
	for id, v := range t.nodes {
		if _, reached := t.open[id]; !reached {
			if orphans++; first == nil || v.pos.Offset < first.pos.Offset {
				first = v
			}
		}
	}
	const fix = "connect or delete what is not in use"
	switch {
	case t.Failed():
	case orphans == 1:
		t.Warnf(first.pos, draft.Orphan, fix, "a node of %q is not connected to its root, and is left out", t.decl.ID)
	case orphans > 1:
		t.Warnf(first.pos, draft.Orphan, fix, "%d nodes of %q are not connected to its root, and are left out", orphans, t.decl.ID)
	}
}

// node converts the node whose id is ref.
func (t *tree) node(ref *value, depth int) *draft.Node {
	id := ref.String()
	v := t.nodes[id]
	above, reached := t.open[id]
	switch {
	case t.Failed() || !t.Spend(1+len(v.get("properties").names()), ref.pos):
	case !v.is(object):
		t.Errorf(ref.pos, draft.BadImport, "export the tree again from the editor", "the tree %q has no node with the id %q", t.decl.ID, id)
	case v.get("name").String() == "":
		t.Errorf(v.pos, draft.BadImport, "export the tree again from the editor", "the node %q has no name", id)
	case above:
		t.Errorf(ref.pos, draft.BadImport, "remove this link", "the nodes form a cycle: %q is below itself", id)
	case depth > draft.MaxDepth:
		t.Errorf(v.pos, draft.TooDeep, "move a part into a tree of its own", "nodes are nested more than %d deep", draft.MaxDepth)
	default:
		if reached {
			t.Warnf(ref.pos, draft.Differs, "give each parent a node of its own",
				"the node %q has two parents; each gets a copy, where the library would share its state", id)
		}
		t.open[id] = true
		defer func() { t.open[id] = false }()
		n := &node{value: v, tree: t, name: v.get("name").String(), properties: propertiesOf(v)}
		for _, child := range n.childRefs() {
			n.children = append(n.children, t.node(child, depth+1))
		}
		return n.convert()
	}
	return draft.New("failure")
}

// propertiesOf reads a node's properties, and the "parameters" of old files.
func propertiesOf(v *value) map[string]*value {
	all := map[string]*value{}
	for _, set := range []*value{v.get("parameters"), v.get("properties")} {
		for _, name := range set.names() {
			all[name] = set.get(name)
		}
	}
	return all
}

func (n *node) childRefs() []*value {
	children := n.get("children")
	if children.is(scalar) || len(children.names()) > 0 {
		n.tree.Errorf(children.pos, draft.BadImport, "export the tree again from the editor", `"children" must be a list of ids`)
	}
	if children.is(array) && len(children.items) > 0 {
		return children.items
	}
	if child := n.get("child"); child.String() != "" {
		return []*value{child}
	}
	return nil
}

var placeholder = regexp.MustCompile(`<[^<>]*>`)

// label returns the title as the editor shows it, with properties filled in,
// or "" if the node already says as much.
func (n *node) label() string {
	title := n.get("title").String()
	if strings.TrimSpace(title) == "" || title == n.name || title == builtins[n.name].title {
		return ""
	}
	return placeholder.ReplaceAllStringFunc(title, func(field string) string {
		if v := n.properties[field[1:len(field)-1]]; v != nil && len(v.String()) <= len(title)+100 {
			return v.shown()
		}
		return field
	})
}

func (n *node) convert() *draft.Node {
	var out *draft.Node
	if callee := n.callee(); callee != nil {
		out = n.call(callee)
	} else if b, ok := n.builtin(); ok {
		out = n.convertBuiltin(b)
	} else {
		out = n.custom()
	}
	out.Pos = n.pos
	if label := n.label(); label != "" && (out.Decl == nil || label != out.Decl.ID) {
		out.Label = label
	}
	// The editor copies a definition's description into each of its nodes.
	if text := n.get("description").String(); text != n.tree.definitions[n.name].get("description").String() {
		out.Comments = append([]string{text}, out.Comments...)
	}
	return out
}

func (n *node) category() string {
	return cmp.Or(n.get("category"), n.tree.definitions[n.name].get("category")).String()
}

var uuid = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)

// isCall reports whether the node stands for a tree. Without a category, only
// its name can tell: it is the tree's id.
func (n *node) isCall() bool {
	_, isBuiltin := builtins[n.name]
	return n.category() == "tree" ||
		n.category() == "" && !isBuiltin && len(n.children) == 0 && (n.tree.byID[n.name] != nil || uuid.MatchString(n.name))
}

func (n *node) callee() *tree {
	callee := cmp.Or(n.tree.byID[n.name], n.tree.byTitle[n.name])
	if !n.isCall() || callee == nil || !callee.finished() {
		return nil
	}
	return callee
}

func (n *node) call(callee *tree) *draft.Node {
	t := n.tree
	if callee.open != nil && callee.decl.Body == nil { // It is being converted.
		var titles []string
		for _, caller := range t.chain[slices.Index(t.chain, callee):] {
			titles = append(titles, caller.decl.ID)
		}
		t.RefuseRecursion(n.pos, titles)
	}
	if len(n.children) > 0 {
		t.Errorf(n.pos, draft.BadImport, "move the nodes into that tree", "the call of %q cannot have a child", callee.decl.ID)
	}
	if len(n.properties) > 0 {
		t.Warnf(n.pos, draft.Differs, "give the subtree parameters in the imported file",
			"the properties on the call of %q are kept as a comment only; the nodes inside it cannot read them", callee.decl.ID)
	}
	callee.convert()
	callee.calls, t.callees = callee.calls+1, append(t.callees, callee)
	return &draft.Node{Decl: callee.decl, Comments: []string{n.describe()}}
}

// describe returns a comment for those properties of a tree or node that are not in used.
func (v *value) describe(used ...string) string {
	properties := v.get("properties")
	var parts []string
	for _, name := range properties.names() {
		if !slices.Contains(used, name) {
			parts = append(parts, name+" = "+properties.get(name).shown())
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return "Properties: " + strings.Join(parts, ", ")
}
