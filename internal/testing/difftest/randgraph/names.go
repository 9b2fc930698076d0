package randgraph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/btgen/btgen/rt/impl"
)

// typ is a type of the language, as a declaration writes it.
type typ string

// The types. The name of an enum lacks the graph's suffix.
const (
	boolType     typ = "bool"
	intType      typ = "int"
	floatType    typ = "float"
	stringType   typ = "string"
	durationType typ = "duration"
	moodType     typ = "mood"
	stageType    typ = "stage" // names the states of a machine with in:
	goType       typ = "Spot"
)

var enums = map[typ][]string{
	moodType:  {"calm", "alert", "angry", "tired"},
	stageType: {"early", "middle", "late"},
}

// varNames includes Go keywords and the names of generated methods on purpose.
var varNames = map[typ][]string{
	boolType:     {"armed", "seen", "tick"},
	intType:      {"ammo", "target_id"},
	floatType:    {"heat", "range"},
	stringType:   {"name", "type"},
	durationType: {"delay", "patience"},
	moodType:     {"temper"},
	stageType:    {"phase", "step"},
	goType:       {"post", "goal"},
}

// SureCommand is the command that a concrete host implements without a result.
const SureCommand = "announce"

// param is a parameter, or a private var.
type param struct {
	name     string
	typ      typ
	out      bool // it is, or stands for, a var
	optional bool // it has a default
}

func (g *generator) anyType() typ {
	if g.goTypes && g.oneIn(3) {
		return impl.If(g.data && g.oneIn(2), g.compoundType(), goType)
	}
	return pick(g, boolType, intType, intType, floatType, floatType, stringType, durationType, moodType, stageType)
}

func (g *generator) typeName(t typ) string {
	members, isEnum := enums[t]
	switch base := t.base(); {
	case base != t:
		return strings.TrimSuffix(string(t), string(base)) + g.typeName(base)
	case t == foeType:
		return g.foe()
	case !isEnum:
		return string(t)
	}
	name := string(t) + g.suffix
	return g.declare(name, fmt.Sprintf("enum %s { %s }", name, strings.Join(members, ", ")))
}

func (g *generator) varDeclaration(name string, t typ) string {
	declaration := "var " + name + " " + g.typeName(t)
	if t.hasLiterals() && g.oneIn(2) {
		declaration += " = " + g.literal(t)
	}
	return declaration
}

// variable returns a var that a node may write to.
func (g *generator) variable(at place, t typ) string {
	if name, ok := g.local(at, t, true); ok {
		return name
	}
	name := "held_" + t.word()
	if !t.isCompound() {
		name = pick(g, varNames[t]...)
	}
	return g.declare(name, g.varDeclaration(name, t))
}

// local returns, more often than not, a parameter or private var of the type.
func (g *generator) local(at place, t typ, writable bool) (string, bool) {
	for _, i := range g.Perm(len(at.locals)) {
		if l := at.locals[i]; l.typ == t && (l.out || !writable) && !g.oneIn(4) {
			return l.name, true
		}
	}
	return "", false
}

func (g *generator) event() string {
	if g.data && !g.oneIn(4) {
		name := pick(g, "struck", "knock", "order", "ping")
		g.queued(name)
		return name
	}
	name := pick(g, "noise", "hit")
	return g.declare(name, "event "+name)
}

func (g *generator) timer() string {
	name := pick(g, "skills", "skills", "speech")
	return g.declare(name, "timer "+name)
}

// params returns up to n parameters, some of them out if that is allowed.
func (g *generator) params(n int, out bool) []param {
	list := make([]param, g.IntN(n+1))
	for i := range list {
		list[i] = param{name: []string{"p", "h", "t", "c"}[i], typ: g.anyType(), out: out && g.oneIn(3)}
		if p := &list[i]; g.data && !p.out && g.oneIn(6) {
			p.typ = g.compoundType()
		} else {
			p.optional = g.data && !p.out && p.typ.hasLiterals() && i == len(list)-1 && g.oneIn(3)
		}
	}
	return list
}

func (g *generator) signature(params []param) string {
	var list []string
	for _, p := range params {
		text := p.name + " " + g.typeName(p.typ)
		if p.out {
			text = "out " + text
		} else if p.optional {
			text += " = " + g.literal(p.typ)
		}
		list = append(list, text)
	}
	return "(" + strings.Join(list, ", ") + ")"
}

// privateVars returns up to n vars and their declarations.
func (g *generator) privateVars(n int) (vars []param, declarations []*node) {
	for i := range g.IntN(n + 1) {
		v := param{name: fmt.Sprint("own", i), typ: g.anyType(), out: true}
		vars = append(vars, v)
		declarations = append(declarations, newNode(g.varDeclaration(v.name, v.typ), nil))
	}
	return vars, declarations
}

// hostFunc declares a func of the host on first use, and returns its parameters.
func (g *generator) hostFunc(keyword, name string, result typ) []param {
	if g.declared[name] {
		return g.funcs[name]
	}
	control := keyword == "composite" || keyword == "decorator"
	params := g.params(pick(g, 0, 1, 3), control || keyword == "command" || keyword == "action")
	if g.data && keyword == "request" {
		for i := range g.IntN(3) {
			params = slices.Insert(params, 0, param{name: fmt.Sprint("answer", i), typ: g.anyType(), out: true})
		}
	}
	if g.data && (control || keyword == "action") && g.oneIn(2) {
		params = slices.Insert(params, 0, param{name: "pace", typ: durationType})
	}
	declaration := newNode(keyword+" "+name+g.signature(params), nil)
	if result != "" {
		declaration.head += " " + g.typeName(result)
	}
	if g.data && (keyword == "action" || keyword == "request") && g.oneIn(5) {
		declaration.head += " no_cancel"
	}
	if control {
		declaration.head += pick(g, "", " haltable")
		_, declaration.children = g.privateVars(2)
	}
	g.funcs[name] = params
	g.declare(name, declaration.String())
	return params
}

// arguments returns arguments for the parameters, the last of them at times by name.
func (g *generator) arguments(at place, params []param, depth int) args {
	var list args
	for i, p := range params {
		if p.optional && g.oneIn(2) {
			break
		}
		var arg string
		if p.out {
			arg = g.variable(at, p.typ)
		} else if p.name == "pace" {
			arg = g.duration(at)
		} else {
			arg = g.expr(at, p.typ, depth)
		}
		if i == len(params)-1 && g.oneIn(5) {
			arg = p.name + ": " + arg
		}
		list = append(list, arg)
	}
	return list
}

// call returns a node that calls a func of the host with one of the names.
func (g *generator) call(at place, keyword string, names ...string) *node {
	name := pick(g, names...)
	return newNode(name, g.arguments(at, g.hostFunc(keyword, name, ""), 2))
}

// log returns a command for the top level of a tree.
func (g *generator) log() *node { return g.call(place{}, "command", "log") }
