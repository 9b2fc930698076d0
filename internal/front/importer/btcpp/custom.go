package btcpp

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/importer/draft"
	"github.com/btgen/btgen/internal/front/importer/xmltree"
)

// A custom is a kind of node that the host provides. It is declared once all of
// its uses are known, since they tell what its model leaves out.
type custom struct {
	decl  *draft.Decl
	model *model
	uses  []*node
}

func (n *node) custom() *draft.Node { return n.customOf(n.tree.models[n.id]) }

func (n *node) customOf(m *model) *draft.Node {
	p := n.tree.project
	c := p.customs[n.id]
	if c == nil {
		c = &custom{decl: &draft.Decl{Pos: n.Pos, ID: n.id}, model: m}
		p.customs[n.id], p.declared = c, append(p.declared, c)
		p.Decls = append(p.Decls, c.decl)
		n.warnMissingSubtree()
	}
	n.checkChildren(c.model)
	n.given = n.bindings(c.model)
	n.checkPorts(c.model)
	c.uses = append(c.uses, n)
	return &draft.Node{Decl: c.decl, Children: n.children}
}

// checkChildren holds the number of n's children against the kind that its tag or its model states.
func (n *node) checkChildren(m *model) {
	const fix, format = "move the extra nodes, or correct the kind", "%s has %d children, too many for the kind %s; %s"
	exceeds := func(kind string) bool {
		most, limited := map[string]int{"Action": 0, "Condition": 0, "Decorator": 1}[kind]
		return limited && len(n.Children) > most
	}
	if tag := genericTag(n.Element); exceeds(tag) {
		n.tree.refuse(n.Pos, draft.BadImport, fix, format, n.id, len(n.Children), tag, "the library refuses that")
	} else if m != nil && exceeds(m.kind) {
		n.tree.Warnf(n.Pos, draft.Assumed, fix, format, n.id, len(n.Children), m.kind, "the library refuses that, unless the model is out of date")
	}
}

func (n *node) checkPorts(m *model) {
	for _, name := range slices.Sorted(maps.Keys(n.given)) {
		n.check(m, n.given[name])
	}
}

// check holds what a port is given, or its default, against the node's model.
func (n *node) check(m *model, a xmltree.Attr) {
	t, p := n.tree, m.port(a.Name)
	if m != nil && !m.lists(a.Name) && !n.isSubtreeTag() {
		t.Warnf(a.Pos, draft.Assumed, m.portFix(a.Name),
			"the model of %s has no port %s, so the library refuses the file unless the model is out of date; it becomes a parameter", n.id, a.Name)
	}
	if key := keyOf(a); key != "" {
		if !n.isSubtreeTag() { // The library gives a subtree's ports no types.
			t.entry(key, a.Pos).claim(t, typedUse{a.Pos, n.id, p})
		}
		return
	}
	if p.direction == output {
		n.checkOutput(a, p.typ)
		delete(n.given, a.Name)
		return
	}
	if draft.IsEnumName(p.typ, a.Value) {
		return
	}
	written := n.Value(a.Name) != ""
	if !written && p.typ.Fits(a.Value) {
		return // A default is a value of C++, where 1e3 is a thousand.
	}
	text, ok := t.readAs(p.typ, a.Value, a.Pos)
	switch {
	case ok && written && t.doc.v4 && p.variety == "unsigned" && strings.Contains(text, "-"):
		n.badPort(a, "a number that is not negative")
	case ok:
		a.Value = text
		n.given[a.Name] = a
	case !written:
		t.Warnf(a.Pos, draft.UnsetPort, "give the port a value, or correct the default",
			"the default %q for %s of %s is no %s, and is left out", a.Value, a.Name, n.id, p.typ)
		delete(n.given, a.Name)
	case t.doc.v4 && !n.isSubtreeTag():
		n.badPort(a, "a value of type "+p.typ.String()+", or a {key}")
	}
}

func (n *node) warnMissingSubtree() {
	why := "is defined nowhere"
	switch {
	case !n.isSubtreeTag():
		return
	case n.tree.byID[n.id] != nil:
		why = "is empty"
	case len(n.tree.siblings[n.id]) > 1:
		why = "is not included, and several files beside this one define it"
	}
	n.tree.Warnf(n.Pos, draft.MissingSubtree, "include its file, or write the action's methods",
		"the subtree %q %s, so it is declared as an action", n.id, why)
}

// bindings returns the value of each port that has one, here or in the model.
// A key always has its braces.
func (n *node) bindings(m *model) map[string]xmltree.Attr {
	ports := map[string]xmltree.Attr{}
	if m != nil && n.tree.Spend(len(m.preset), n.Pos) {
		for _, p := range m.preset {
			ports[p.name] = xmltree.Attr{Pos: n.Pos, Name: p.name, Value: p.preset.Value}
		}
	}
	v3 := !n.tree.doc.v4
	remaps := v3 && (n.isSubtreeTag() || n.callee != nil) && genericTag(n.Element) != "SubTreePlus"
	for _, a := range n.ports() {
		p := m.port(a.Name)
		switch {
		case a.Value == "" && (remaps || p.direction == output || !p.typ.Fits("")):
			continue // Editors write every port, whether or not it is used.
		case keyOf(a) == "" && (remaps || v3 && p.direction == output):
			a.Value = "{" + a.Value + "}"
		}
		ports[a.Name] = a
	}
	return ports
}

func (p *project) declare(c *custom) {
	p.classify(c)
	c.decl.NoCancel = c.decl.Keyword == "action" && p.usesNav2 && quickLeaves.MatchString(c.decl.ID)
	for _, port := range c.ports() {
		if !p.Spend(len(c.uses), c.decl.Pos) {
			return
		}
		param := &draft.Var{Key: port.name, Doc: port.doc, Type: port.typ, Native: port.native, Out: c.writes(port)}
		c.decl.Params = append(c.decl.Params, param)
		if param.Out && c.decl.Keyword == "condition" {
			c.decl.Keyword = "command" // A condition may not write.
		}
		warned := false
		for _, use := range c.uses {
			if _, given := use.given[port.name]; !given && !warned && port.direction != output {
				p.WarnUnset(use.Pos, use.id, port.name)
				warned = true
			}
			use.bare.Args = append(use.bare.Args, use.pass(port, param))
		}
	}
}

// pass returns what n gives the parameter that stands for a port.
func (n *node) pass(p *port, param *draft.Var) draft.Arg {
	a := n.given[p.name]
	a.Name = p.name
	if key := keyOf(a); key != "" {
		n.tree.entry(key, a.Pos).usedIn(p.direction, param.Out)
	}
	return draft.Arg{Value: n.tree.argument(a, param, n), Into: param}
}

var keywords = map[string]string{"Control": "composite", "Decorator": "decorator", "Condition": "condition", "Command": "command"}

// classify takes c's kind from its model, or else from the first tag that states one.
func (p *project) classify(c *custom) {
	var calls []*draft.Node
	kind := ""
	for _, use := range c.uses {
		calls, kind = append(calls, use.bare), cmp.Or(kind, genericTag(use.Element))
	}
	if c.model != nil {
		kind, c.decl.Doc = c.model.kind, c.model.doc
	}
	p.Classify(c.decl.ID, keywords[kind], calls)
}

// ports returns those that have a value on some use: the model's in its order,
// and then the others by name.
func (c *custom) ports() []*port {
	used := map[string]bool{}
	for _, use := range c.uses {
		for name := range use.given {
			used[name] = true
		}
	}
	var list []*port
	for _, p := range c.model.listed() {
		if used[p.name] {
			list = append(list, p)
			delete(used, p.name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(used)) {
		list = append(list, c.model.port(name))
	}
	return list
}

// writes reports whether the host gets a pointer for p. One that is only ever
// given keys may be an output, unless the node is a condition.
func (c *custom) writes(p *port) bool {
	if p.direction != unstated {
		return p.direction != input
	}
	return c.decl.Keyword != "condition" && !slices.ContainsFunc(c.uses, func(use *node) bool { return isLiteral(use.given[p.name]) })
}

// argument returns what a use in t passes for param, where the port holds a,
// which has no place if it is left out. An out parameter that is given no key
// gets a var of its own.
func (t *tree) argument(a xmltree.Attr, param *draft.Var, use *node) *draft.Expr {
	switch key := keyOf(a); {
	case key != "" && param.Out:
		return draft.Read(t.written(key, a.Pos))
	case key != "":
		return draft.Read(t.entry(key, a.Pos).v)
	case !param.Out && !a.Pos.IsValid():
		return draft.Zero()
	case !param.Out:
		return draft.Text(a.Value, a.Pos)
	}
	v := use.private(use.id + " " + param.Key)
	if a.Value != "" {
		v.Init = draft.Text(a.Value, a.Pos)
	}
	return draft.Read(v)
}
