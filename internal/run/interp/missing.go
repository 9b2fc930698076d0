package interp

import (
	"fmt"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// A read through nil or outside a list sets walker.missing. The rest of its
// expression then calls nothing, and gives a value that its node must not use.

// opTest is around a test that can be missing, and makes it false if it is.
const opTest = ir.OpConvert + 1

// missed reports whether a read was missing since it was last called.
func (w *walker) missed() bool {
	missing := w.missing
	w.missing = false
	return missing
}

// aside returns a walker for a read that is not to be reported.
func (w walker) aside() walker {
	w.trace, w.debug = nil, nil
	return w
}

// look evaluates a field, an element, a length or a comparison with nil.
func (w *walker) look(e *expr) Value {
	x, i, o := w.eval(e.x), e.slot, w.outside
	if e.op == ir.OpIndex {
		i = w.eval(e.y).Int()
	}
	switch of := e.x.src.Type; {
	case w.missing:
	case e.op == ir.OpLen:
		return Int(w.length(x, of))
	case e.op == ir.OpIsNil:
		return Bool(w.isNil(x))
	case e.op == ir.OpField && of.Go.Form == ir.PointerTo && w.isNil(x), e.op == ir.OpIndex && (i < 0 || i >= w.length(x, of)):
		if w.missing = true; w.trace != nil {
			why := spell(e.x.src) + impl.If(e.op == ir.OpField, " is nil", fmt.Sprint(" has no element ", i))
			w.trace.Event(rt.Event{Kind: rt.Missed, Node: e.owner, Why: why})
		}
	case o == nil:
		return x.Part(i)
	case e.op == ir.OpField:
		return o.Field(x, e.src.Func)
	default:
		return o.Index(x, i, *of.Elem)
	}
	return Value{}
}

func (w *walker) length(x Value, typ ir.Type) int {
	if w.outside != nil && typ.Kind == ir.Go && x != (Value{}) {
		return w.outside.Ref(x).Len()
	}
	return x.Len(typ)
}

func (w *walker) isNil(x Value) bool {
	return x.IsNil() || w.outside != nil && w.outside.Ref(x).IsZero()
}

// equal compares two values of a Go type.
func (w *walker) equal(x, y Value) bool {
	if w.outside == nil || x.IsNil() || y.IsNil() {
		return x == y || w.isNil(x) && w.isNil(y)
	}
	return w.outside.Ref(x).Equal(w.outside.Ref(y))
}

// spell returns a short name for a list or pointer.
func spell(e *ir.Expr) string {
	switch e.Op {
	case ir.OpConst:
		return e.Value.Text(e.Type)
	case ir.OpVar, ir.OpOffered:
		return e.Var.Name
	case ir.OpCall:
		return e.Func.Name + impl.If(len(e.Args) > 0, "(…)", "")
	case ir.OpField:
		return spell(e.Args[0]) + "." + e.Func.Name
	case ir.OpIndex:
		return spell(e.Args[0]) + "[" + spell(e.Args[1]) + "]"
	case ir.OpConvert:
		return spell(e.Args[0])
	}
	return "…"
}
