package interp

import (
	"cmp"
	"math"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// expr is an ir.Expr whose names are resolved.
type expr struct {
	op      ir.Op
	typ     ir.TypeKind
	isWide  bool
	slot    int // of the var, the event or the field
	x, y, z *expr
	call    *call
	owner   rt.NodeID // the node that reads a field or an element
	number  ir.Number
	value   Value
	src     *ir.Expr
	name    string // of what it reads, for a Debugger
}

// holds evaluates a bool. Most of what a tick reads is one, so these operations
// make no Value.
func (w *walker) holds(e *expr) bool {
	switch e.op {
	case ir.OpCall:
		args := w.args(e.call)
		return !w.missing && w.read(e, w.host.Read(e.call.fn, args)).Bool()
	case opTest:
		result := w.holds(e.x)
		return !w.missed() && result
	case ir.OpVar:
		return w.read(e, w.values[e.slot]).Bool()
	case ir.OpEvent:
		return w.read(e, Bool(w.events[e.slot].reads)).Bool()
	case ir.OpNot:
		return !w.holds(e.x)
	case ir.OpAnd:
		return w.holds(e.x) && w.holds(e.y)
	case ir.OpOr:
		return w.holds(e.x) || w.holds(e.y)
	case ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		switch e.x.typ {
		case ir.Float:
			return ordered(e.op, w.eval(e.x).Float(), w.eval(e.y).Float())
		case ir.String:
			return ordered(e.op, w.eval(e.x).text, w.eval(e.y).text)
		case ir.Go:
			x, y := w.eval(e.x), w.eval(e.y)
			return w.equal(x, y) == (e.op == ir.OpEq)
		}
		if e.x.isWide {
			return ordered(e.op, w.wide(e.x).Compare(w.wide(e.y)), 0)
		}
		return ordered(e.op, w.integer(e.x), w.integer(e.y))
	}
	return w.eval(e).Bool()
}

// integer evaluates an int, a duration or an enum. It is small enough to be
// inlined, so that a constant costs no call.
func (w *walker) integer(e *expr) int64 {
	if e.op == ir.OpConst {
		return int64(e.value.bits)
	}
	return int64(w.eval(e).bits)
}

func (w *walker) duration(e *expr) time.Duration { return time.Duration(w.integer(e)) }

func (w *walker) eval(e *expr) Value {
	switch e.op {
	case ir.OpConst:
		return e.value
	case ir.OpVar:
		return w.read(e, w.values[e.slot])
	case ir.OpCall:
		if args := w.args(e.call); !w.missing {
			return w.read(e, w.host.Read(e.call.fn, args))
		}
		return Value{}
	case ir.OpField, ir.OpIndex, ir.OpLen, ir.OpIsNil:
		return w.read(e, w.look(e))
	case ir.OpOffered:
		event := w.events[e.slot]
		return w.read(e, w.eval(impl.If(event.seen && event.reads && !w.rereading, e.x, e.y)))
	case ir.OpEvent, ir.OpNot, ir.OpAnd, ir.OpOr, ir.OpEq, ir.OpNe, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		return Bool(w.holds(e))
	case ir.OpIf:
		if w.holds(e.x) {
			return w.eval(e.y)
		}
		return w.eval(e.z)
	case ir.OpConcat:
		return String(w.eval(e.x).text + w.eval(e.y).text)
	case ir.OpNeg, ir.OpAbs, ir.OpInt, ir.OpFloat, ir.OpSeconds:
		return e.unary(w.eval(e.x))
	case ir.OpConvert:
		return w.convert(e)
	}
	x, y := w.eval(e.x), w.eval(e.y)
	if e.typ != ir.Float && e.x.typ != ir.Float && e.y.typ != ir.Float {
		return e.wrapped(integerOp(e.op, int64(x.bits), int64(y.bits)))
	}
	f := floatOp(e.op, widen(e.x.typ, x), widen(e.y.typ, y))
	if e.typ == ir.Duration {
		return Duration(impl.Nanos(f))
	}
	return rounded(e.number, f)
}

// args reads the arguments of a call.
func (w *walker) args(c *call) []Value {
	for i, arg := range c.args {
		w.values[c.first+i] = w.eval(arg)
	}
	if w.debug != nil {
		w.tellArgs(c)
	}
	return w.values[c.first:][:len(c.args)]
}

// takeOuts writes what a call has left in its out arguments to their vars.
func (w *walker) takeOuts(c *call) {
	for _, i := range c.outs {
		w.assign(c.args[i].slot, w.values[c.first+i])
	}
}

// widen returns a float, or the nanoseconds of a duration that meets one.
func widen(typ ir.TypeKind, v Value) float64 {
	if typ == ir.Float {
		return v.Float()
	}
	return float64(int64(v.bits))
}

func ordered[T cmp.Ordered](op ir.Op, x, y T) bool {
	switch op {
	case ir.OpEq:
		return x == y
	case ir.OpNe:
		return x != y
	case ir.OpLt:
		return x < y
	case ir.OpLe:
		return x <= y
	case ir.OpGt:
		return x > y
	}
	return x >= y
}

func (e *expr) unary(x Value) Value {
	switch op, typ := e.op, e.x.typ; {
	case op == ir.OpInt && e.number == ir.GoInt64:
		return Value{bits: uint64(impl.Int64(x.Float()))}
	case op == ir.OpInt:
		return Int(impl.Int(x.Float()))
	case op == ir.OpSeconds:
		return Duration(impl.Nanos(x.Float() * 1e9))
	case op == ir.OpFloat && typ == ir.Duration:
		return Float(float64(x.Duration()) / 1e9)
	case op == ir.OpFloat:
		return Float(float64(x.Int()))
	case op == ir.OpNeg && typ == ir.Float:
		return Float(-x.Float())
	case op == ir.OpNeg:
		return e.wrapped(-int64(x.bits))
	case typ == ir.Float:
		return Float(math.Abs(x.Float()))
	}
	return e.wrapped(impl.Abs(int64(x.bits)))
}

func integerOp(op ir.Op, x, y int64) int64 {
	switch op {
	case ir.OpAdd:
		return x + y
	case ir.OpSub:
		return x - y
	case ir.OpMul:
		return x * y
	case ir.OpDiv:
		return impl.Div(x, y)
	case ir.OpRem:
		return impl.Rem(x, y)
	case ir.OpBitAnd:
		return x & y
	case ir.OpBitOr:
		return x | y
	case ir.OpBitXor:
		return x ^ y
	case ir.OpMin:
		return min(x, y)
	case ir.OpMax:
		return max(x, y)
	}
	panic("interp: unknown integer operation")
}

func floatOp(op ir.Op, x, y float64) float64 {
	switch op {
	case ir.OpAdd:
		return x + y
	case ir.OpSub:
		return x - y
	case ir.OpMul:
		return x * y
	case ir.OpDiv:
		return x / y
	case ir.OpMin:
		return min(x, y)
	case ir.OpMax:
		return max(x, y)
	}
	panic("interp: unknown float operation")
}
