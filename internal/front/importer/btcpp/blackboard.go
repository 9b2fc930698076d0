package btcpp

import (
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/importer/draft"
	"github.com/btgen/btgen/internal/front/importer/xmltree"
)

// sharing says which keys a call passes on without naming them.
type sharing uint8

const (
	shareNone   sharing = iota
	sharePublic         // those that do not start with _
	shareAll
)

// A call is a use of a subtree. In the library it has a blackboard of its own,
// which lives as long as the tree.
type call struct {
	caller, callee *tree
	site           *node
	node           *draft.Node
	ports          map[string]xmltree.Attr
	shares         sharing
	need           need // the most that the callee's reads mean for the caller
}

func (n *node) call() *draft.Node {
	c := &call{caller: n.tree, callee: n.callee, site: n, node: &draft.Node{Decl: n.callee.decl}, need: n.need("")}
	m, shared, remapped := n.tree.models[n.id], n.flag("__shared_blackboard", false), n.flag("__autoremap", false)
	switch {
	case shared, remapped:
		c.shares, m = shareAll, nil
	case n.flag("_autoremap", false):
		c.shares, m = sharePublic, nil // The model's defaults do not apply.
	case !n.tree.doc.v4:
		m = nil
	}
	if !shared {
		c.ports = n.bindings(m)
	}
	if !n.tree.Spend(len(m.listed()), n.Pos) {
		m = nil
	}
	for _, p := range m.listed() {
		if p.direction == output && !n.isKey(p.name) {
			n.checkOutput(n.Attr(p.name), draft.Unknown)
		}
		if !n.Has(p.name) && !p.optional {
			n.tree.refuse(n.Pos, draft.BadPort, "pass it, or give it a default in the model",
				"the call of %q leaves out %s, which has no default; the library refuses that", n.id, p.name)
		}
	}
	if remapped {
		c.warnSharedLiterals()
	}
	for name, a := range c.ports {
		n.tree.assigned[name], n.tree.assigned[keyOf(a)] = true, true
	}
	n.callee.callers = append(n.callee.callers, c)
	return c.node
}

func (c *call) names(key string) bool {
	_, ok := c.ports[key]
	return ok
}

func (c *call) binds(key string) bool {
	return c.names(key) || c.shares == shareAll || c.shares == sharePublic && !strings.HasPrefix(key, "_")
}

// binding returns what the call gives for one of the callee's keys, if anything.
func (c *call) binding(key string) xmltree.Attr {
	if c.binds(key) && !c.names(key) {
		return xmltree.Attr{Name: key, Value: "="}
	}
	return c.ports[key]
}

// link decides where each entry lives, and fills in the calls' arguments.
func (p *project) link() {
	for _, t := range p.ordered {
		if !p.Spend(len(t.entries)*len(t.callers), t.element.Pos) {
			return
		}
		t.passUp()
	}
	for _, t := range slices.Backward(p.ordered) {
		t.place()
		for _, c := range t.callers {
			c.warnUnknownPorts()
			for _, param := range t.decl.Params {
				if !c.binds(param.Key) {
					t.reportUnset(t.byKey[param.Key], c.caller, c.node.Pos)
				}
				c.node.Args = append(c.node.Args, draft.Arg{Value: c.caller.argument(c.binding(param.Key), param, c.site), Into: param})
			}
		}
	}
}

// warnUnknownPorts is for the ports that neither the callee nor its model knows.
func (c *call) warnUnknownPorts() {
	m := c.callee.models[c.callee.id]
	if m == nil || c.site == nil {
		return
	}
	for _, a := range c.site.ports() {
		if a.Value != "" && !m.lists(a.Name) && c.callee.byKey[a.Name] == nil {
			c.callee.Warnf(a.Pos, draft.Assumed, m.portFix(a.Name), "%q has no port %s, so the attribute is ignored", c.callee.id, a.Name)
		}
	}
}

// passUp makes the keys that t's callers bind entries of theirs.
func (t *tree) passUp() {
	for _, e := range t.entries {
		if e.hostValue = t.isHostValue(e); t.isGlobal(e) {
			continue
		}
		for _, c := range t.callers {
			if key := keyOf(c.binding(e.key)); key != "" {
				outer := c.caller.entry(key, e.v.Pos)
				outer.written, outer.supply = outer.written || e.written, max(outer.supply, e.supply)
				outer.scripted = outer.scripted || e.scripted && !c.names(e.key)
				outer.need = max(outer.need, min(e.need, c.need))
				outer.claim(c.caller, e.typed)
			}
		}
	}
}

// isGlobal reports whether e is on the blackboard, whatever the callers say.
func (t *tree) isGlobal(e *entry) bool {
	return t.decl.Keyword == "tree" || strings.HasPrefix(e.key, "@") || e.hostValue
}

// isHostValue reports whether e can only be a constant that the host registers
// for scripts, or looks like one: nothing in the file gives it a value.
func (t *tree) isHostValue(e *entry) bool {
	if !e.scripted || e.written || strings.HasPrefix(e.key, "@") {
		return false
	}
	unbound := func(c *call) bool { return !c.binds(e.key) }
	return t.called && !t.isBound(e) || !t.assigned[e.key] && (draft.IsCapitalized(e.key) || slices.ContainsFunc(t.callers, unbound))
}

func (t *tree) isBound(e *entry) bool {
	return slices.ContainsFunc(t.callers, func(c *call) bool { return c.binds(e.key) })
}

// sharesGlobal reports whether every call hands the blackboard's own var down.
func (t *tree) sharesGlobal(e *entry) bool {
	return !slices.ContainsFunc(t.callers, func(c *call) bool {
		return !c.binds(e.key) || c.names(e.key) || c.caller.byKey[e.key].v.Alias == nil
	})
}

func (t *tree) place() {
	for _, e := range t.entries {
		port := t.models[t.id].port(e.key)
		if e.v.Doc = port.doc; port.typ > e.v.Type {
			e.v.Type, e.v.Native = port.typ, port.native
		}
		switch {
		case t.isGlobal(e) || t.sharesGlobal(e):
			global := t.Global(strings.TrimPrefix(e.key, "@"), e.v.Pos)
			if e.v.Alias = global; e.v.Type > global.Type {
				global.Type, global.Native = e.v.Type, e.v.Native
			}
			global.Scripted, global.Constant = global.Scripted || e.scripted, global.Constant || e.hostValue
			if !t.called && isLiteral(port.preset) {
				global.Doc, global.Init = port.doc, draft.Text(port.preset.Value, port.preset.Pos)
			}
		case t.isBound(e):
			e.v.Out = e.written
			t.decl.Params = append(t.decl.Params, e.v)
		default:
			t.decl.Kept = append(t.decl.Kept, e.v)
			if c := t.callers[0]; e.supply == unsupplied {
				t.reportUnset(e, c.caller, c.node.Pos)
			}
		}
	}
	slices.SortFunc(t.decl.Params, func(a, b *draft.Var) int { return strings.Compare(a.Key, b.Key) })
}
