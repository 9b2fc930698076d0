package check

import (
	"go/token"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

var binaryOps = map[token.Token]ir.Op{
	token.LAND: ir.OpAnd, token.LOR: ir.OpOr,
	token.EQL: ir.OpEq, token.NEQ: ir.OpNe, token.LSS: ir.OpLt, token.LEQ: ir.OpLe, token.GTR: ir.OpGt, token.GEQ: ir.OpGe,
	token.ADD: ir.OpAdd, token.SUB: ir.OpSub, token.MUL: ir.OpMul, token.QUO: ir.OpDiv, token.REM: ir.OpRem,
}

func (b *body) unary(e *parse.Unary, hint ir.Type) operand {
	if e.Op == token.NOT {
		x := b.typed(e.X, boolType, "the operand of !")
		if x.bad() {
			return x
		}
		return apply(e.Pos, ir.OpNot, boolType, x)
	}
	x := b.expr(e.X, hint)
	switch {
	case x.bad():
		return x
	case !isQuantity(x.Type):
		b.mismatch(x, e.Pos, "%s needs a number or duration, not %s", e.Op, describe(x)).fix("to negate a bool, write !")
		return invalid(e.Pos)
	case e.Op == token.ADD:
		return x
	}
	return apply(e.Pos, ir.OpNeg, x.Type, x)
}

func (b *body) binary(e *parse.Binary, hint ir.Type) operand {
	var x, y operand
	op := binaryOps[e.Op]
	logical, compares := op == ir.OpAnd || op == ir.OpOr, op >= ir.OpEq && op <= ir.OpGe
	switch {
	case logical:
		what := "an operand of " + e.Op.String()
		x, y = b.typed(e.X, boolType, what), b.typed(e.Y, boolType, what)
	case compares:
		x, y = b.sides(e.X, e.Y, anyType)
	default:
		x, y = b.expr(e.X, hint), b.expr(e.Y, hint)
	}
	switch {
	case x.bad() || y.bad():
		return invalid(x.Pos)
	case logical:
		return apply(x.Pos, op, boolType, x, y)
	case compares:
		return b.comparison(e, op, x, y)
	case (op == ir.OpMul || op == ir.OpDiv) && (x.Type == durationType || y.Type == durationType):
		return b.scale(e, op, x, y)
	}
	return b.arithmetic(e, op, x, y)
}

// sides checks two operands that must have one type. The one whose type is
// clearer goes first, and tells the other which enum is meant.
func (b *body) sides(left, right parse.Expr, hint ir.Type) (x, y operand) {
	if b.doubt(left) > b.doubt(right) {
		y = b.expr(right, hint)
		return b.after(y, left), y
	}
	x = b.expr(left, hint)
	return x, b.after(x, right)
}

func (b *body) after(other operand, e parse.Expr) operand {
	if other.bad() && b.doubt(e) > 1 {
		return invalid(e.Span()) // It may be a member of the enum that was meant.
	}
	return b.expr(e, other.Type)
}

// doubt ranks how much the meaning of e depends on the expected type.
func (b *body) doubt(e parse.Expr) int {
	id, ok := unparen(e).(*parse.Ident)
	if !ok {
		return 0
	}
	members := len(b.members(id.Name))
	if s := b.find(id.Name); s != nil && s.isValue() {
		if s.valueType().Kind == ir.EnumType {
			return 0
		}
		return min(members, 1)
	}
	switch {
	case members == 1 || id.Name == "true" || id.Name == "false":
		return 1
	case members == 0:
		return 2
	}
	return 3
}

func unparen(e parse.Expr) parse.Expr {
	if p, ok := e.(*parse.Paren); ok {
		return unparen(p.X)
	}
	return e
}

func (b *body) comparison(e *parse.Binary, op ir.Op, x, y operand) operand {
	if _, chained := e.X.(*parse.Binary); chained && x.Type == boolType && isQuantity(y.Type) {
		b.errorf(e.OpPos, codeWrongType, "comparisons cannot be chained").fix("join two with &&, as in 1 < x && x < 3")
		return invalid(x.Pos)
	}
	if x, y = b.unify(e.OpPos, e.Op.String(), x, y); x.bad() || y.bad() {
		return invalid(x.Pos)
	}
	if ordered := op != ir.OpEq && op != ir.OpNe; ordered && (x.Type.Kind == ir.Bool || x.Type.Kind == ir.Go) {
		b.mismatch(x, e.OpPos, "values of type %s have no order, so %s cannot compare them", x.Type, e.Op).fix("use == or !=")
		return invalid(x.Pos)
	}
	if x.Type.Kind == ir.Go && !mayCompare(x.Type.Go) && !isConst(x.Expr) && !isConst(y.Expr) {
		b.errorf(e.OpPos, codeWrongType, "values of type %s cannot be compared", x.Type).fix("compare them in a condition of the host")
		return invalid(x.Pos)
	}
	return apply(x.Pos, op, boolType, x, y)
}

// mayCompare reports false if the spelling of t alone rules out ==. The binder
// looks into named types.
func mayCompare(t *ir.GoType) bool {
	if t.Form == ir.ArrayOf {
		return mayCompare(t.Elem)
	}
	return t.Form != ir.SliceOf && t.Form != ir.MapOf
}

// scale checks a product or quotient with a duration in it.
func (b *body) scale(e *parse.Binary, op ir.Op, x, y operand) operand {
	pos := x.Pos
	if op == ir.OpMul && y.Type == durationType {
		x, y = y, x
	}
	switch {
	case x.Type == durationType && isNumber(y.Type):
		b.warnTruncated(y)
		return apply(pos, op, durationType, x, y)
	case x.Type == y.Type && op == ir.OpDiv:
		return apply(pos, op, floatType, x, y)
	}
	b.errorf(e.OpPos, codeWrongType, "cannot compute %s %s %s", x.Type, e.Op, y.Type).
		fix("multiply or divide a duration by a plain number; float(d) gives its seconds")
	return invalid(pos)
}

func (b *body) arithmetic(e *parse.Binary, op ir.Op, x, y operand) operand {
	if x.Type == stringType && y.Type == stringType && op == ir.OpAdd {
		return b.join(e, x, y)
	}
	for _, side := range []operand{x, y} {
		if !isQuantity(side.Type) {
			b.mismatch(side, e.OpPos, "%s needs numbers or durations, not %s", e.Op, describe(side)).fix("compute the value in a query")
			return invalid(x.Pos)
		}
	}
	if x, y = b.unify(e.OpPos, e.Op.String(), x, y); x.bad() || y.bad() {
		return invalid(x.Pos)
	}
	if op == ir.OpRem && x.Type == floatType {
		b.errorf(e.OpPos, codeWrongType, "%% needs ints or durations, not floats").fix("convert with int()")
		return invalid(x.Pos)
	}
	result := apply(x.Pos, op, x.Type, x, y)
	if op == ir.OpDiv && result.untyped && x.Type == intType && intOp(ir.OpRem, x.Value.Int, y.Value.Int) != 0 {
		result.truncated = true
	}
	return result
}

const (
	joinMessage = "+ joins only constant strings, since a tick may not allocate"
	joinFix     = "pass the parts to the host one by one, or write concat(a, b), which allocates"
)

func (b *body) join(e *parse.Binary, x, y operand) operand {
	if x.dynamic || y.dynamic {
		b.errorf(e.OpPos, codeNotConstant, joinMessage).fix(joinFix)
	} else if b.joinable(x, y) {
		return apply(x.Pos, ir.OpAdd, stringType, x, y)
	}
	return invalid(x.Pos)
}

// joinable reports, and complains unless, folding x and y gives a constant of
// a bearable size.
func (b *body) joinable(x, y operand) bool {
	if ownTerms(x.Expr)+ownTerms(y.Expr) > maxExprTerms {
		b.exprTooLarge(x.Pos)
		return false
	}
	return true
}
