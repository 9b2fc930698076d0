package randgraph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// Half of the graphs have what this file writes, since a tree without it must
// compile as if it did not exist.

var dataWeights = map[ir.Kind]int{ir.Listen: 8, ir.ForEach: 10, ir.ResetTimer: 2}

// The Go types that a graph can look into.
const (
	foeType     typ = "Foe"
	pointerType typ = "*Foe"
)

var (
	listTypes = []typ{"[]Foe", "[]*Foe", "[]int", "[]int", "[]duration", "[]mood", "[2]float", "[2]Foe"}
	foeFields = []param{
		{name: "awake", typ: boolType}, {name: "health", typ: intType}, {name: "speed", typ: floatType}, {name: "title", typ: stringType},
		{name: "stun", typ: durationType}, {name: "feels", typ: moodType}, {name: "leader", typ: pointerType}, {name: "marks", typ: "[]int"},
	}
)

// base returns the named type in t.
func (t typ) base() typ { return typ(strings.TrimLeft(string(t), "[]2*")) }

func (t typ) elem() typ { return t[strings.Index(string(t), "]")+1:] }

func (t typ) isCompound() bool { return t == foeType || t != t.base() }

func (t typ) hasLiterals() bool { return t != goType && !t.isCompound() }

func (t typ) canBeNil() bool { return t[0] == '*' || t[:2] == "[]" }

// word returns t as part of a name.
func (t typ) word() string {
	return strings.NewReplacer("[]", "many_", "[2]", "two_", "*", "maybe_").Replace(strings.ToLower(string(t)))
}

func (g *generator) compoundType() typ { return pick(g, foeType, pointerType, pick(g, listTypes...)) }

func (g *generator) foe() string {
	name := string(foeType) + g.suffix
	if !g.declared[name] {
		g.declared[name] = true // It points to its own kind.
		declaration := newNode("type "+name, nil)
		for _, f := range foeFields {
			declaration.with(newNode(f.name+" "+g.typeName(f.typ), nil))
		}
		g.declarations = append(g.declarations, declaration.String())
	}
	return name
}

// queued declares an event or message that has a queue, and returns its data.
func (g *generator) queued(name string) []param {
	if !g.declared[name] {
		if name == "struck" || name == "order" {
			g.funcs[name] = append(g.params(2, false), param{name: "amount", typ: intType})
		}
		for i := range g.funcs[name] {
			p := &g.funcs[name][i]
			if p.optional = false; !g.goTypes && p.typ.isCompound() {
				p.typ = floatType
			}
		}
		keyword := impl.If(name == "order" || name == "ping", "message ", "event ")
		g.declare(name, fmt.Sprint(keyword, name, g.signature(g.funcs[name]), " queue ", pick(g, 1, 2, 3, 5)))
	}
	return g.funcs[name]
}

// aboutSend returns a test that names an event or message and one of its data.
func (g *generator) aboutSend() string {
	name := pick(g, "struck", "order", "order")
	g.queued(name)
	return fmt.Sprintf(pick(g, "(%s && %[1]s.amount > 0)", "(%s.amount < 3 && %[1]s)", "(%s || %[1]s.amount == 1)"), name)
}

// datum returns a param, an event's datum, a field, an element or a length, if it finds one of the type.
func (g *generator) datum(at place, t typ, depth int) (string, bool) {
	ofType := func(p param) bool { return p.typ == t }
	operand := func(t typ) string {
		if name, ok := g.local(at, t, false); ok {
			return name
		}
		return g.reading(at, t, depth-1)
	}
	switch choice, field := g.IntN(8), slices.IndexFunc(foeFields, ofType); {
	case choice == 0 && t.hasLiterals():
		name := "tuned_" + t.word()
		return g.declare(name, "param"+strings.TrimPrefix(g.varDeclaration(name, t), "var")), true
	case choice <= 2 && t == boolType:
		if g.oneIn(2) {
			return g.aboutSend(), true
		}
		return "(" + g.reading(at, pick(g, pointerType, pointerType, "[]int"), depth-1) + pick(g, " == nil)", " != nil)"), true
	case choice <= 2:
		name := pick(g, "struck", "order")
		if i := slices.IndexFunc(g.queued(name), ofType); i >= 0 {
			return name + "." + g.funcs[name][i].name, true
		}
	case depth < -1:
	case choice == 3 && t == intType:
		return "len(" + operand(pick(g, pick(g, listTypes...), "[]int", stringType)) + ")", true
	case choice <= 5 && field >= 0:
		return operand(pick(g, foeType, pointerType)) + "." + foeFields[field].name, true
	default:
		if list := pick[typ](g, "[]", "[]", "[2]") + t; slices.Contains(listTypes, list) {
			return operand(list) + "[" + pick(g, "0", "1", g.reading(at, intType, depth-1)) + "]", true
		}
	}
	return "", false
}

// shaky returns a field that is missing now and then.
func (g *generator) shaky(t typ) string {
	return g.member(pointerType) + "." + foeFields[slices.IndexFunc(foeFields, func(f param) bool { return f.typ == t })].name
}

// show returns a command that tells the host a value.
func (g *generator) show(t typ, value string) *node {
	name := "show_" + t.word()
	return newNode(g.declare(name, "command "+name+"(x "+g.typeName(t)+")"), args{value})
}

func (g *generator) forEach(at place, child func(place) *node) *node {
	t := pick(g, listTypes...)
	list := g.reading(at, t, 1)
	if g.oneIn(4) {
		t, list = "[]int", g.shaky("[]int")
	}
	element := param{name: fmt.Sprint("each", len(at.locals)), typ: t.elem()}
	n := newNode("for_each", args{element.name, "in: " + list, g.option(3, "next", "tick", "tick", "now")})
	at.locals = append(slices.Clip(at.locals), element)
	if g.oneIn(3) {
		return n.with(child(at))
	}
	return n.with(newNode("sequence", nil, newNode("optional", nil, child(at)), g.show(element.typ, element.name)))
}

func (g *generator) listen(at place, work *node) *node {
	children := []*node{work}
	at.instant = true
	for range pick(g, 1, 1, 2) {
		test := pick(g, g.event, g.event, g.aboutSend, func() string { return g.test(at) })()
		children = append(children, newNode("when", args{test}, g.nodes(at.sized(pick(g, 2, 2, 4)), pick(g, 1, 1, 2))...))
	}
	shuffle(g, children)
	return newNode("listen", nil, children...)
}

// wrapper returns a call of a new subtree that takes children.
func (g *generator) wrapper(at place) *node {
	s := g.defineSubtree(at, func(at place) *node {
		work := newNode("work", nil)
		if g.oneIn(2) {
			return g.of(pick(g, ir.Guard, ir.Authority, ir.Cooldown), at, work)
		}
		return newNode(pick(g, "sequence", "selector", "reactive_selector"), nil, work, g.node(at.sized(1)), work)
	}, param{name: "work", typ: "node"})
	return g.callSubtree(at, s).with(g.node(at.sized(at.size / 2)))
}
