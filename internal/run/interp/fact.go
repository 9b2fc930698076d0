package interp

import (
	"reflect"
	"strconv"

	"github.com/btgen/btgen/ir"
)

// This file spells the values that a tick reads, for a Debugger. It allocates nothing
// for a generated tree, since a game does this for every agent that it offers.

// maxFact is the most bytes of one value in a fact.
const maxFact = 80

var (
	intType      = ir.Type{Kind: ir.Int}
	durationType = ir.Type{Kind: ir.Duration}
)

// read returns v, which e has read.
func (w *walker) read(e *expr, v Value) Value {
	if w.debug != nil {
		w.tellRead(e, v)
	}
	return v
}

// tellRead passes over a value of a Go type, since only its parts can decide anything.
func (w *walker) tellRead(e *expr, v Value) {
	if w.missing || e.name == "" || e.typ == ir.Go {
		return
	}
	text := append(w.scope.fact[:0], e.name...)
	if c := e.call; c != nil && len(c.args) > 0 {
		before := "("
		for i, arg := range c.args {
			text, before = w.appendValue(append(text, before...), arg.src.Type, w.values[c.first+i]), ", "
		}
		text = append(text, ')')
	}
	w.tellOf(text, e.src.Type, v)
}

// tellArgs tells of the arguments of a leaf or control node.
func (w *walker) tellArgs(c *call) {
	if w.missing || c.fn.Result.Kind != ir.Invalid || c.fn.Kind == ir.ConditionFunc {
		return
	}
	for i, p := range c.fn.Params {
		if !p.Out {
			w.tellOf(append(append(append(w.scope.fact[:0], c.fn.Name...), '.'), p.Name...), c.args[i].src.Type, w.values[c.first+i])
		}
	}
}

// tellScore tells of the score of a child of a utility_selector.
func (w *walker) tellScore(title string, child *node, score Value) {
	if w.debug == nil {
		return
	}
	work := child.src
	for work.Label == "" && work.Name == "" && len(work.Children) == 1 {
		work = work.Children[0]
	}
	text := strconv.AppendInt(append(w.scope.fact[:0], title...), int64(child.index+1), 10)
	if text = append(text, ' '); work.Label != "" {
		text = strconv.AppendQuote(text, work.Label)
	} else {
		text = append(text, work.Word()...)
	}
	w.tellOf(text, child.expr.src.Type, score)
}

// tellGoto tells of the goto that fires.
func (w *walker) tellGoto(g *transition) {
	if w.debug != nil {
		w.scope.fact = append(append(append(w.scope.fact[:0], "goto("...), g.text...), ')')
		w.debug.Fact(w.scope.fact)
	}
}

// tell tells of a value that no expression names, such as a count.
func (w *walker) tell(name string, typ ir.Type, v Value) {
	if w.debug != nil {
		w.tellOf(append(w.scope.fact[:0], name...), typ, v)
	}
}

func (w *walker) tellOf(name []byte, typ ir.Type, v Value) {
	w.scope.fact = w.appendValue(append(name, " = "...), typ, v)
	w.debug.Fact(w.scope.fact)
}

func (w *walker) appendValue(text []byte, typ ir.Type, v Value) []byte {
	if typ.Kind != ir.Go || w.outside == nil || v.IsNil() {
		return v.Append(text, typ, maxFact)
	}
	return cut(appendGo(text, w.outside.Ref(v), len(text)+maxFact), len(text)+maxFact)
}

// appendGo appends a value of the game's until text has passed end. It follows no
// pointer, slice or map, and calls no method, so that watching cannot harm the game.
func appendGo(text []byte, v reflect.Value, end int) []byte {
	switch typ, kind := TypeOf(v), v.Kind(); {
	case typ.Kind != ir.Invalid:
		return Load(v).Append(text, typ, maxFact)
	case kind == reflect.Struct:
		text = append(text, '{')
		for i := 0; i < v.NumField() && len(text) <= end; i++ {
			if i > 0 {
				text = append(text, ", "...)
			}
			text = appendGo(text, v.Field(i), end)
		}
		return append(text, '}')
	case kind >= reflect.Chan && kind <= reflect.Slice && v.IsNil():
		return append(text, nilText...)
	}
	return append(append(text, "a "...), v.Type().String()...)
}

// nameOf returns what a fact calls the value that e reads, or "" if e is no read.
func nameOf(e *ir.Expr) string {
	switch e.Op {
	case ir.OpVar, ir.OpOffered, ir.OpField, ir.OpIndex:
		return spell(e)
	case ir.OpEvent:
		return e.Event.Name
	case ir.OpCall:
		return e.Func.Name
	case ir.OpLen:
		return "len(" + spell(e.Args[0]) + ")"
	case ir.OpIsNil:
		return "(" + spell(e.Args[0]) + " == nil)"
	}
	return ""
}
