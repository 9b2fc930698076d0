package randgraph

import (
	"fmt"
	"slices"
	"strings"
)

// literals lists everyday values first, and the edges of each type after them.
var literals = map[typ]struct{ usual, edges []string }{
	boolType: {usual: []string{"true", "false"}},
	intType: {
		[]string{"0", "1", "2", "3", "-1"},
		[]string{"255", "256", "65536", "-7", "4294967296", "9223372036854775807", "-9223372036854775807"},
	},
	floatType: {
		[]string{"0.0", "0.5", "1.0", "0.1", "2.5", "-1.5"},
		[]string{"-0.0", "1e308", "-1e308", "5e-324", "9223372036854775808.0", "0.30000000000000004", "1e-9", "(0.0 / 0.0)", "(-1.0 / 0.0)"},
	},
	stringType: {
		[]string{`""`, `"a"`, `"b"`},
		[]string{`"*/ \" \n"`, `"é世界"`, `"\x00%d"`},
	},
	durationType: {
		[]string{"0s", "100ms", "250ms", "500ms", "1s"},
		[]string{"1ns", "-1s", "1.5s", "2562047h47m16.854775807s", "4.294967296s"},
	},
}

// form is one way to write an expression. Each %s in it is an operand.
type form struct {
	result   typ
	text     string
	operands []typ
}

var forms = func() []form {
	all := []form{
		{boolType, "!%s", []typ{boolType}},
		{intType, "int(%s)", []typ{floatType}},
		{intType, "int(%s)", []typ{durationType}},
		{floatType, "float(%s)", []typ{intType}},
		{floatType, "float(%s)", []typ{durationType}},
		{floatType, "%s / %s", []typ{durationType, durationType}},
		{floatType, "%s * %s + %s", []typ{floatType, floatType, floatType}},
		{durationType, "%s * %s", []typ{durationType, intType}},
		{durationType, "%s * %s", []typ{intType, durationType}},
		{durationType, "%s * %s", []typ{durationType, floatType}},
		{durationType, "%s / %s", []typ{durationType, intType}},
		{durationType, "%s / %s", []typ{durationType, floatType}},
	}
	binary := func(result, operand typ, texts ...string) {
		for _, text := range texts {
			all = append(all, form{result, text, []typ{operand, operand}})
		}
	}
	for range 4 {
		binary(boolType, boolType, "%s && %s", "%s || %s")
	}
	for _, t := range []typ{boolType, intType, floatType, stringType, durationType, moodType, goType} {
		binary(boolType, t, "%s == %s", "%s != %s")
		if t != boolType && t != goType {
			binary(boolType, t, "%s < %s", "%s <= %s", "%s > %s", "%s >= %s")
		}
	}
	for _, t := range []typ{intType, floatType, durationType} {
		binary(t, t, "%s + %s", "%s - %s", "min(%s, %s)", "max(%s, %s)")
		all = append(all, form{t, "-%s", []typ{t}}, form{t, "abs(%s)", []typ{t}})
	}
	binary(intType, intType, "%s * %s", "%s / %s", "%s %% %s")
	binary(floatType, floatType, "%s * %s", "%s / %s")
	binary(durationType, durationType, "%s %% %s")
	return all
}()

func (g *generator) literal(t typ) string {
	if g.data && g.oneIn(8) {
		name := pick(g, "usual_", "utmost_") + t.word()
		return g.declare(name, "const "+name+" "+g.typeName(t)+" = "+g.plainLiteral(t))
	}
	return g.plainLiteral(t)
}

func (g *generator) plainLiteral(t typ) string {
	if members, isEnum := enums[t]; isEnum {
		g.typeName(t)
		return pick(g, members...)
	}
	if l := literals[t]; len(l.edges) > 0 && g.oneIn(4) {
		return pick(g, l.edges...)
	}
	return pick(g, literals[t].usual...)
}

// expr returns an expression of the type that nests at most depth operators.
func (g *generator) expr(at place, t typ, depth int) string {
	if depth > 0 && g.oneIn(2) {
		if text, ok := g.operation(at, t, depth); ok {
			return text
		}
	}
	if name, ok := g.local(at, t, false); ok {
		return name
	}
	if g.data && depth > 0 && t != stageType && t.hasLiterals() && g.oneIn(5) {
		return g.shaky(t)
	}
	if t.canBeNil() && depth > 1 && g.oneIn(6) {
		return "nil"
	}
	if t.hasLiterals() && g.oneIn(3) && (t != boolType || g.oneIn(4)) {
		return g.literal(t)
	}
	return g.reading(at, t, depth)
}

func (g *generator) operation(at place, t typ, depth int) (string, bool) {
	if t == boolType && g.oneIn(10) {
		return g.twoComparisons(at), true
	}
	var fitting []form
	all := forms
	if g.imported {
		if t == stringType && g.oneIn(4) {
			return g.concat(), true
		}
		all = slices.Concat(forms, importedForms)
	}
	for _, f := range all {
		if f.result == t && (g.goTypes || f.operands[0] != goType) {
			fitting = append(fitting, f)
		}
	}
	if len(fitting) == 0 {
		return "", false
	}
	f := pick(g, fitting...)
	operands := make([]any, len(f.operands))
	for i, t := range f.operands {
		operands[i] = parenthesize(g.expr(at, t, depth-1))
	}
	return fmt.Sprintf(f.text, operands...), true
}

// twoComparisons compares one value with two constants, which tempts an emitter
// to draw conclusions.
func (g *generator) twoComparisons(at place) string {
	t := pick(g, intType, floatType, stringType, moodType)
	x, relation := g.reading(at, t, 0), pick(g, " == ", " != ", " < ")
	constant := func() string {
		if t == floatType && g.oneIn(2) {
			return pick(g, "0.0", "-0.0", "(0.0 / 0.0)")
		}
		return g.literal(t)
	}
	return x + relation + constant() + pick(g, " && ", " || ") + x + relation + constant()
}

func parenthesize(expr string) string {
	if strings.Contains(expr, " ") || strings.HasPrefix(expr, "-") {
		return "(" + expr + ")"
	}
	return expr
}

// reading returns an expression that is never a constant: a var, an event, or
// something that the host answers.
func (g *generator) reading(at place, t typ, depth int) string {
	if g.data && g.oneIn(3) {
		if text, ok := g.datum(at, t, depth); ok {
			return text
		}
	}
	switch choice := g.IntN(8); {
	case choice == 0, choice > 1 && t.isCompound() && (!g.goTypes || g.oneIn(2)), choice == 1 && depth <= 0 && t.isCompound():
		return g.member(t)
	case choice == 1 && depth > 0:
		name := "find_" + t.word()
		return newNode(name, g.arguments(at, g.hostFunc("query", name, t), depth-1)).head
	case choice == 2 && depth > 0 && t == boolType:
		return newNode("can_go", g.arguments(at, g.hostFunc("condition", "can_go", ""), depth-1)).head
	case choice <= 4 && t == boolType && g.oneIn(2):
		return g.event()
	}
	return g.variable(at, t)
}

func (g *generator) member(t typ) string {
	name := "my_" + t.word()
	return g.declare(name, "member "+name+" "+g.typeName(t))
}

func (g *generator) test(at place) string { return g.expr(at, boolType, pick(g, 0, 1, 1, 3)) }

// duration returns the argument of a timed node, which may not be a negative constant.
func (g *generator) duration(at place) string {
	if g.data && g.oneIn(2) {
		return g.shaky(durationType)
	}
	switch g.IntN(10) {
	case 0:
		return g.reading(at, pick(g, durationType, durationType, floatType, intType), 1)
	case 1:
		return g.reading(at, durationType, 0) + " + " + parenthesize(g.expr(at, durationType, 2))
	case 2:
		return pick(g, "0", "1", "0.25", "1ns", "5s", "2562047h")
	}
	return pick(g, "100ms", "200ms", "250ms", "500ms")
}

// count returns the argument of a loop.
func (g *generator) count(at place) string {
	if g.data && g.oneIn(2) {
		return g.shaky(intType)
	}
	switch g.IntN(8) {
	case 0, 1:
		return g.reading(at, intType, 1)
	case 2:
		return pick(g, "0", "255", "256", "70000")
	}
	return pick(g, "1", "2", "3")
}
