package btcpp

import (
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/importer/draft"
	"github.com/btgen/btgen/internal/importer/source"
	"github.com/btgen/btgen/internal/importer/xmltree"
	"github.com/btgen/btgen/parse"
)

// An entry is a key that a tree uses, itself or through its subtrees. Linking
// makes it a var on the blackboard, a parameter, or a var of the subtree's own.
type entry struct {
	key       string
	v         *draft.Var
	written   bool
	scripted  bool // a script reads it, so it may be a constant of the host's
	hostValue bool // it is one
}

func (t *tree) entry(key string, pos parse.Pos) *entry {
	e := t.byKey[key]
	if e == nil {
		e = &entry{key: key, v: &draft.Var{Pos: pos, Key: key}}
		t.byKey[key], t.entries = e, append(t.entries, e)
	}
	return e
}

func (t *tree) written(key string, pos parse.Pos) *draft.Var {
	e := t.entry(key, pos)
	e.written, t.assigned[key] = true, true
	return e.v
}

// writes returns the var that counts the assignments to key.
func (t *tree) writes(key string, pos parse.Pos) *draft.Var {
	v := t.written(key+" writes", pos)
	v.Type = draft.Int
	return v
}

// store returns the steps that assign to key.
func (t *tree) store(key string, value *draft.Expr, pos parse.Pos) []*draft.Node {
	steps := []*draft.Node{draft.Set(t.written(key, pos), value)}
	if t.counted[key] {
		count := t.writes(key, pos)
		steps = append(steps, draft.Set(count, draft.Apply("+", draft.Read(count), draft.Number(1))))
	}
	return steps
}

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
}

func (n *node) call() *draft.Node {
	c := &call{caller: n.tree, callee: n.callee, site: n, node: &draft.Node{Decl: n.callee.decl}}
	m := n.tree.models[n.id]
	switch {
	case n.flag("__shared_blackboard", false), n.flag("__autoremap", false):
		c.shares, m = shareAll, nil
	case n.flag("_autoremap", false):
		c.shares, m = sharePublic, nil // The model's defaults do not apply.
	case !n.tree.doc.v4:
		m = nil
	}
	if !n.flag("__shared_blackboard", false) {
		c.ports = n.bindings(m)
	}
	if n.flag("__autoremap", false) {
		c.warnSharedLiterals()
	}
	for name, a := range c.ports {
		target, _ := keyOf(a)
		n.tree.assigned[name], n.tree.assigned[target] = true, true
	}
	n.callee.callers = append(n.callee.callers, c)
	return c.node
}

func (c *call) names(key string) bool {
	_, ok := c.ports[key]
	return ok
}

// binding returns what the call gives for one of the callee's keys.
func (c *call) binding(key string) (xmltree.Attr, bool) {
	if c.names(key) {
		return c.ports[key], true
	}
	a := xmltree.Attr{Name: key}
	shared := c.shares == shareAll || c.shares == sharePublic && !strings.HasPrefix(key, "_")
	if shared {
		a.Value = "="
	}
	return a, shared
}

// link decides where each entry lives, and fills in the calls' arguments.
func (p *project) link() {
	for _, t := range p.ordered {
		if !p.file.Spend(len(t.entries)*len(t.callers), t.element.Pos) {
			return
		}
		t.passUp()
	}
	for _, t := range slices.Backward(p.ordered) {
		t.place()
		for _, c := range t.callers {
			for _, param := range t.decl.Params {
				a, _ := c.binding(param.Key)
				c.node.Args = append(c.node.Args, draft.Arg{Value: c.caller.argument(a, param, c.site), Into: param})
			}
		}
	}
	p.warnHostValues()
}

// passUp makes the keys that t's callers bind entries of theirs.
func (t *tree) passUp() {
	for _, e := range t.entries {
		if e.hostValue = t.isHostValue(e); t.isGlobal(e) {
			continue
		}
		for _, c := range t.callers {
			a, _ := c.binding(e.key)
			if key, ok := keyOf(a); ok {
				outer := c.caller.entry(key, e.v.Pos)
				outer.written = outer.written || e.written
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
	capitals := e.key == strings.ToUpper(e.key) && e.key != strings.ToLower(e.key)
	return capitals && !t.assigned[e.key] || t.called && !t.isBound(e)
}

func (t *tree) isBound(e *entry) bool {
	return slices.ContainsFunc(t.callers, func(c *call) bool {
		_, bound := c.binding(e.key)
		return bound
	})
}

// sharesGlobal reports whether every call hands the blackboard's own var down.
func (t *tree) sharesGlobal(e *entry) bool {
	return !slices.ContainsFunc(t.callers, func(c *call) bool {
		_, bound := c.binding(e.key)
		return !bound || c.names(e.key) || c.caller.byKey[e.key].v.Alias == nil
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
			global := t.file.Global(strings.TrimPrefix(e.key, "@"), e.v.Pos)
			if e.v.Alias = global; e.v.Type > global.Type {
				global.Type, global.Native = e.v.Type, e.v.Native
			}
			if _, isKey := keyOf(port.preset); !t.called && port.preset.Value != "" && !isKey {
				global.Doc, global.Init = port.doc, draft.Text(port.preset.Value, port.preset.Pos)
			}
		case t.isBound(e):
			e.v.Out = e.written
			t.decl.Params = append(t.decl.Params, e.v)
		default:
			t.decl.Kept = append(t.decl.Kept, e.v)
		}
	}
	slices.SortFunc(t.decl.Params, func(a, b *draft.Var) int { return strings.Compare(a.Key, b.Key) })
}

func (p *project) warnHostValues() {
	var names []string
	var first parse.Pos
	for _, t := range slices.Backward(p.ordered) {
		for _, e := range t.entries {
			if e.hostValue {
				if names = append(names, e.key); len(names) == 1 {
					first = e.v.Pos
				}
			}
		}
	}
	if slices.Sort(names); len(names) > 0 {
		p.report.Warnf(first, source.HostValue, "set them in Vars before the first tick, or give their declarations values",
			"the scripts read names that only the host defines, which become vars that start as zero: %s", strings.Join(slices.Compact(names), ", "))
	}
}
