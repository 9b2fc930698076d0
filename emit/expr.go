package emit

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

var operators = map[ir.Op]string{
	ir.OpEq: "==", ir.OpNe: "!=", ir.OpLt: "<", ir.OpLe: "<=", ir.OpGt: ">", ir.OpGe: ">=",
	ir.OpAdd: "+", ir.OpSub: "-", ir.OpConcat: "+", ir.OpBitAnd: "&", ir.OpBitOr: "|", ir.OpBitXor: "^",
}

// expr returns the Go for an expression.
func (t *tree) expr(e *ir.Expr) flow.Code {
	switch e.Op {
	case ir.OpConst:
		if e.Type.Kind == ir.Float && !isLiteral(e.Value.Float) {
			return floatConstant(e.Value.Float)
		}
		return t.constant(e.Type, e.Value).Constant()
	case ir.OpVar:
		return t.variable(e.Var)
	case ir.OpEvent:
		return events.Dot(t.eventFields[e.Event])
	case ir.OpCall:
		call := t.callHost(e.Func, e.Args)
		if t.bindings.Func(e.Func).Convert {
			return t.typeOf(e.Type).Call(call)
		}
		return call
	case ir.OpAnd:
		return flow.And(t.terms(nil, e, e.Op)...)
	case ir.OpOr:
		return flow.Or(t.terms(nil, e, e.Op)...)
	}

	args := make([]flow.Code, len(e.Args))
	for i, arg := range e.Args {
		args[i] = t.expr(arg)
		if (e.Op == ir.OpAdd || e.Op == ir.OpSub) && arg.Op == ir.OpCall && arg.Type.Kind == ir.Float {
			args[i] = rounded(args[i]) // An inlined method may end in a multiplication.
		}
	}
	x, isFloat := args[0], e.Args[0].Type.Kind == ir.Float
	switch e.Op {
	case ir.OpNot:
		return x.Not()
	case ir.OpNeg:
		return flow.Unary("-", x)
	case ir.OpMul, ir.OpDiv, ir.OpRem:
		return product(e, x, args[1])
	case ir.OpMin:
		return rtName("Min").Call(args...)
	case ir.OpMax:
		return rtName("Max").Call(args...)
	case ir.OpAbs:
		if isFloat {
			return flow.Qual("math", "Abs").Call(x)
		}
		return rtName("Abs").Call(x)
	case ir.OpIf:
		return rtName("If").Index(t.typeOf(e.Type)).Call(args...)
	case ir.OpInt:
		return rtName("Int").Call(x)
	case ir.OpFloat:
		if e.Args[0].Type.Kind == ir.Duration {
			return float64Type.Call(x).Op("/", flow.ID("1e9"))
		}
		return float64Type.Call(x)
	case ir.OpSeconds:
		return rtName("Nanos").Call(x.Op("*", flow.ID("1e9")))
	}
	if isFloat && e.Op != ir.OpEq && e.Op != ir.OpNe {
		return x.Op(operators[e.Op], args[1]).Opaque()
	}
	return x.Op(operators[e.Op], args[1])
}

// terms appends the operands of a chain of one operator.
func (t *tree) terms(list []flow.Code, e *ir.Expr, op ir.Op) []flow.Code {
	if e.Op != op {
		return append(list, t.expr(e))
	}
	for _, arg := range e.Args {
		list = t.terms(list, arg, op)
	}
	return list
}

// rounded keeps the compiler from fusing x with an addition, which only some
// architectures would do.
func rounded(x flow.Code) flow.Code { return float64Type.Call(x) }

// product returns a multiplication, division or remainder.
func product(e *ir.Expr, x, y flow.Code) flow.Code {
	op := map[ir.Op]string{ir.OpMul: "*", ir.OpDiv: "/", ir.OpRem: "%"}[e.Op]
	left, right := e.Args[0].Type.Kind, e.Args[1]
	constant := right.Op == ir.OpConst
	switch {
	case left == ir.Float && (e.Op == ir.OpMul || constant): // The compiler may multiply in place of dividing.
		return rounded(x.Op(op, y))
	case left == ir.Float:
		return x.Op(op, y)
	case e.Type.Kind == ir.Float:
		return rounded(float64Type.Call(x).Op(op, float64Type.Call(y)))
	case right.Type.Kind == ir.Float:
		return rtName("Nanos").Call(float64Type.Call(x).Op(op, y))
	case left == ir.Duration && right.Type.Kind == ir.Int && !constant:
		y = durationType.Call(y)
	}
	switch {
	case e.Op == ir.OpMul || constant && right.Value.Int != 0:
		return x.Op(op, y)
	case e.Op == ir.OpDiv:
		return rtName("Div").Call(x, y)
	}
	return rtName("Rem").Call(x, y)
}

func (t *tree) variable(v *ir.Var) flow.Code {
	if v.Owner != nil {
		return self.Dot(t.privateFields[v])
	}
	return self.Dot("Vars").Dot(ir.GoName(v.Name))
}

func (g *file) constant(typ ir.Type, v ir.Value) flow.Code {
	switch typ.Kind {
	case ir.Bool:
		return flow.Bool(v.Bool)
	case ir.Int:
		return flow.Int(v.Int)
	case ir.Float:
		return floatConstant(v.Float)
	case ir.String:
		return flow.String(v.String)
	case ir.Duration:
		return durationConstant(time.Duration(v.Int))
	case ir.EnumType:
		return g.declaredIn(typ.Enum.File, typ.Enum.ConstName(int(v.Int)))
	}
	return rtName("Zero").Index(g.typeOf(typ)).Call()
}

// isZero reports whether v is its type's zero value.
func isZero(v ir.Value) bool { return v == ir.Value{} && !math.Signbit(v.Float) }

// isLiteral reports whether Go has a constant for f.
func isLiteral(f float64) bool {
	return !math.IsNaN(f) && !math.IsInf(f, 0) && (f != 0 || !math.Signbit(f))
}

func floatConstant(f float64) flow.Code {
	switch {
	case math.IsNaN(f):
		return flow.Qual("math", "NaN").Call()
	case math.IsInf(f, 0):
		return flow.Qual("math", "Inf").Call(flow.Int(int(math.Copysign(1, f))))
	case f == 0 && math.Signbit(f):
		return flow.Qual("math", "Copysign").Call(zero, flow.Int(-1))
	case f < 0:
		return flow.Unary("-", floatConstant(-f))
	}
	text := strconv.FormatFloat(f, 'g', -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return flow.ID(text)
}

var units = []struct {
	size time.Duration
	name string
}{
	{time.Hour, "Hour"}, {time.Minute, "Minute"}, {time.Second, "Second"},
	{time.Millisecond, "Millisecond"}, {time.Microsecond, "Microsecond"}, {time.Nanosecond, "Nanosecond"},
}

func durationConstant(d time.Duration) flow.Code {
	for _, unit := range units {
		switch {
		case d == unit.size:
			return flow.Qual("time", unit.name)
		case d != 0 && d%unit.size == 0:
			return flow.Int(d/unit.size).Op("*", flow.Qual("time", unit.name))
		}
	}
	return zero
}

// constantInt returns the value of an int or duration that is constant.
func constantInt(e *ir.Expr) (int64, bool) {
	if e == nil || e.Op != ir.OpConst {
		return 0, false
	}
	return e.Value.Int, true
}
