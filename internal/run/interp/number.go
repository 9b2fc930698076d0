package interp

import (
	"math"
	"math/bits"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// This file evaluates what only an ir.Lowering makes. The bits of a Value of an
// unsigned type are those of a uint64.

// isWide reports whether ints of a type do not all fit an int64.
func isWide(n ir.Number) bool { return n == ir.Wide || n.Unsigned }

// wide evaluates an int of any type.
func (w *walker) wide(e *expr) impl.Wide {
	switch {
	case e.number.Unsigned && e.number != ir.Wide && e.op == ir.OpVar:
		return impl.Widen(uint(w.eval(e).bits))
	case e.number.Unsigned && e.number != ir.Wide:
		return impl.Widen(w.eval(e).bits)
	case e.number != ir.Wide, e.op == ir.OpConst:
		return impl.Widen(w.integer(e))
	}
	switch e.op {
	case ir.OpConvert:
		return w.wide(e.x)
	case ir.OpIf:
		return w.wide(impl.If(w.holds(e.x), e.y, e.z))
	case ir.OpNeg:
		return w.wide(e.x).Neg()
	case ir.OpAbs:
		return w.wide(e.x).Abs()
	}
	return wideOps[e.op](w.wide(e.x), w.wide(e.y))
}

var wideOps = [...]func(x, y impl.Wide) impl.Wide{
	ir.OpAdd: impl.Wide.Add, ir.OpSub: impl.Wide.Sub, ir.OpMul: impl.Wide.Mul, ir.OpDiv: impl.Wide.Div, ir.OpRem: impl.Wide.Rem,
	ir.OpMin: impl.Wide.Min, ir.OpMax: impl.Wide.Max, ir.OpBitAnd: impl.Wide.And, ir.OpBitOr: impl.Wide.Or, ir.OpBitXor: impl.Wide.Xor,
}

// convert evaluates an OpConvert.
func (w *walker) convert(e *expr) Value {
	from, to := e.x.number, e.number.On(bits.UintSize)
	switch {
	case e.typ == ir.Go: // Only generated code can look into it.
		return w.eval(e.x)
	case from.Float && to == ir.GoFloat32:
		return Float(float64(impl.Float32(w.eval(e.x).Float())))
	case from.Float:
		return w.eval(e.x)
	}
	switch x := w.wide(e.x); {
	case to == ir.GoFloat32 && from != ir.Wide: // Go rounds only once.
		return Float(math.Copysign(float64(float32(x.Abs().Uint64())), x.Float64()))
	case to.Float:
		return rounded(to, x.Float64())
	case to.Unsigned:
		_, high := to.Limits()
		return Value{bits: min(x.Uint64(), high)}
	default:
		low, high := to.Limits()
		return Value{bits: uint64(min(max(x.Int64(), low), int64(high)))}
	}
}

// rounded returns the result of arithmetic on floats of a type.
func rounded(n ir.Number, f float64) Value {
	if n == ir.GoFloat32 {
		return Float(float64(float32(f)))
	}
	return Float(f)
}

// wrapped returns the result of arithmetic on ints or durations.
func (e *expr) wrapped(i int64) Value {
	if bits.UintSize < 64 && e.typ == ir.Int && e.number == ir.GoInt {
		return Int(int(i))
	}
	return Value{bits: uint64(i)}
}
