package check

import (
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// operand is a typed expression, with what the rules need to know about it.
// An invalid type means that its mistake has been reported.
type operand struct {
	*ir.Expr
	untyped   bool // a number made of literals, which adapts as in Go
	dynamic   bool // it reads something, so no subtree argument can make it constant
	truncated bool // an untyped number that lost a remainder in a division
	misses    bool // it can read through nil or outside a list
}

func invalid(pos ir.Pos) operand { return operand{Expr: &ir.Expr{Pos: pos}} }

func (x operand) bad() bool { return x.Type.Kind == ir.Invalid }

// expr checks e. The hint is the type that is expected, if one is; it only
// helps to read names and to word mistakes.
func (b *body) expr(e parse.Expr, hint ir.Type) operand {
	x := b.evaluate(e, hint)
	if _, ok := e.(*parse.Paren); !ok {
		x.Pos = e.Span()
	}
	b.recordType(e, x.Type, hint)
	return x
}

func (u *unit) recordType(e parse.Expr, t, wanted ir.Type) {
	if info := u.checker.info; info != nil {
		if info.Types[e] = t; t.Kind == ir.Invalid {
			info.Wanted[e] = wanted
		}
	}
}

func (b *body) evaluate(e parse.Expr, hint ir.Type) operand {
	switch e := e.(type) {
	case *parse.Paren:
		return b.expr(e.X, hint)
	case *parse.Literal:
		return b.literal(e, "", hint)
	case *parse.Ident:
		return b.ident(*e, hint)
	case *parse.Call:
		return b.call(e, hint)
	case *parse.Selector:
		return b.selector(e)
	case *parse.Index:
		return b.index(e)
	case *parse.Unary:
		if l, ok := e.X.(*parse.Literal); ok && e.Op == token.SUB && (l.Kind == parse.Int || l.Kind == parse.Duration) {
			return b.literal(l, "-", hint) // The lowest value has no positive twin.
		}
		return b.unary(e, hint)
	case *parse.Binary:
		return b.binary(e, hint)
	}
	return invalid(e.Span())
}

func (b *body) literal(l *parse.Literal, sign string, hint ir.Type) operand {
	text := sign + l.Text
	code := codeBadNumber
	if hint.Kind == ir.Duration {
		code = codeBadDuration
	}
	switch l.Kind {
	case parse.Int:
		n, err := strconv.ParseInt(text, 0, 64)
		if err == nil {
			return operand{Expr: constant(l.Pos, intType, ir.Value{Int: n}), untyped: true}
		}
		b.errorf(l.Pos, code, "%s does not fit in an int", text).fix("an int has 64 bits; write a larger number as a float, such as 1e20")
	case parse.Float:
		f, err := strconv.ParseFloat(text, 64)
		if err == nil {
			return operand{Expr: constant(l.Pos, floatType, ir.Value{Float: f}), untyped: true}
		}
		b.errorf(l.Pos, code, "%s is not a finite number", text).fix("write a number below 1.8e308")
	case parse.Duration:
		d, err := time.ParseDuration(text)
		if err == nil {
			return operand{Expr: constant(l.Pos, durationType, ir.Value{Int: int64(d)})}
		}
		b.errorf(l.Pos, codeBadDuration, "%s is not a duration, or is longer than 292 years", text).fix(durationFix)
	case parse.String:
		return operand{Expr: constant(l.Pos, stringType, ir.Value{String: l.Text})}
	}
	return invalid(l.Pos)
}

const durationFix = "write a duration such as 250ms or 1.5s, or a number of seconds"

// find returns what a name means in an expression, or nil.
func (b *body) find(name string) *symbol {
	if s := b.locals[name]; s != nil {
		return s
	}
	s := b.scope.find(key{space: mainSpace, name: name})
	if s != nil && s.unsettled {
		s.unit.settle(s)
	}
	return s
}

// ident resolves a name. A declared value hides an enum member, unless the
// member has the expected type and the value has not.
func (b *body) ident(id parse.Ident, hint ir.Type) operand {
	s := b.find(id.Name)
	isValue := s != nil && s.isValue()
	if m := b.member(hint, id.Name); m != nil && !(isValue && sameType(*s.valueType(), hint)) {
		return b.enumValue(id.Pos, m)
	}
	switch members := b.members(id.Name); {
	case isValue:
		return b.read(id, s, nil)
	case id.Name == "true" || id.Name == "false":
		return operand{Expr: constant(id.Pos, boolType, ir.Value{Bool: id.Name == "true"})}
	case len(members) == 1:
		return b.enumValue(id.Pos, members[0])
	case len(members) > 1:
		b.errorf(id.Pos, codeAmbiguousName, "%s is a member of both %s and %s", id.Name, members[0].within, members[1].within).
			fix("compare it with a value of one of those enums, or rename one member").
			note(members[0].pos, "one is declared here").note(members[1].pos, "and the other here")
	case id.Name == "nil":
		return b.null(id.Pos, hint)
	case s != nil:
		b.notAValue(id, s)
	default:
		b.unknownValue(id, hint)
	}
	return invalid(id.Pos)
}

func (b *body) enumValue(pos ir.Pos, m *symbol) operand {
	b.use(pos, m)
	b.scope.find(key{space: enumSpace, name: m.within}).used = true
	return operand{Expr: constant(pos, ir.Type{Kind: ir.EnumType, Enum: m.enum}, ir.Value{Int: int64(m.index)})}
}

// read returns the value of s, which is called with args if it is a function.
func (b *body) read(id parse.Ident, s *symbol, args []*parse.Arg) operand {
	b.use(id.Pos, s)
	e := &ir.Expr{Pos: id.Pos, Type: *s.valueType()}
	switch {
	case s.constant != nil:
		return b.constValue(id.Pos, s)
	case s.variable != nil:
		e.Op, e.Var = ir.OpVar, s.variable
	case s.event != nil:
		e.Op, e.Event = ir.OpEvent, s.event
	default:
		e.Op, e.Func, e.Args = ir.OpCall, s.fn, b.arguments(id, args, s)
	}
	return operand{Expr: e, dynamic: s.keyword != "parameter", misses: s.keyword == "element" || slices.ContainsFunc(e.Args, (*ir.Expr).CanMiss)}
}

func (b *body) notAValue(id parse.Ident, s *symbol) {
	b.errorf(id.Pos, codeNotAValue, "%s is %s, which an expression cannot read", id.Name, article(s.keyword)).
		fix("run it as a node, or declare a condition or query").note(s.pos, "it is declared here")
}

func (b *body) unknownValue(id parse.Ident, hint ir.Type) {
	switch strings.ToLower(id.Name) {
	case "nan", "inf", "infinity":
		if hint.Kind == ir.Duration {
			b.errorf(id.Pos, codeBadDuration, "%s is not a finite number", id.Name).fix(durationFix)
			return
		}
	}
	f := b.unknown(id.Pos, "name", id.Name)
	if lower := strings.ToLower(id.Name); hint.Kind == ir.Go && (lower == "null" || lower == "none" || lower == "nullptr") {
		f.fix("write nil").replace(safe, id.Pos, "nil")
		return
	}
	if f == nil {
		return
	}
	extra := []string{"true", "false"}
	switch hint.Kind {
	case ir.EnumType:
		f.fix("choose a member of %s: %s", hint, orList(hint.Enum.Members))
		extra = hint.Enum.Members
	case ir.Invalid:
		f.fix("declare it as a var, or as a member of the host")
		extra = slices.AppendSeq(extra, b.names(anyMemberSpace, nil))
	default:
		f.fix("declare it, as in var %s %s", id.Name, hint).declare("var %s %s", id.Name, hint)
	}
	f.suggest(id.Pos, b.closest(id.Name, b.names(mainSpace, (*symbol).isValue, slices.AppendSeq(slices.Clip(extra), maps.Keys(b.locals))...)))
}

// apply returns the operation on operands whose types already suit it.
func apply(pos ir.Pos, op ir.Op, t ir.Type, operands ...operand) operand {
	result := operand{untyped: isNumber(t)}
	args := make([]*ir.Expr, len(operands))
	for i, x := range operands {
		args[i] = x.Expr
		result.untyped = result.untyped && x.untyped
		result.dynamic = result.dynamic || x.dynamic
		result.truncated = result.truncated || x.truncated
		result.misses = result.misses || x.misses
	}
	result.Expr = fold(pos, op, t, operands[0].misses, args...)
	result.misses = result.misses && !isConst(result.Expr)
	result.truncated = result.truncated && result.untyped
	return result
}
