package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// Signature says which arguments something takes.
type Signature struct {
	Args       []ir.Arg
	Positional int    // how many of Args may be given by position
	Required   int    // how many of Args must be given, unless they have a Default
	Declared   ir.Pos // invalid for a built-in

	params []ir.Param
}

func builtinSignature(info *ir.KindInfo) Signature {
	return Signature{Args: info.AllArgs(), Positional: len(info.Args), Required: info.Required}
}

func declaredSignature(params []ir.Param, declared ir.Pos) *Signature {
	sig := &Signature{Positional: len(params), Required: len(params), Declared: declared, params: params}
	for _, p := range params {
		arg := ir.Arg{Name: p.Name, Type: p.Type}
		if p.Out {
			arg.Form = ir.VarArg
		} else if p.Default != nil {
			arg.Default = p.Default.Value.Text(p.Default.Type)
		}
		sig.Args = append(sig.Args, arg)
	}
	return sig
}

func (sig Signature) names() []string {
	names := make([]string, len(sig.Args))
	for i, arg := range sig.Args {
		names[i] = arg.Name
	}
	return names
}

// usage says how a correct call looks.
func (sig Signature) usage(callee string) string {
	names := sig.names()
	for i, arg := range sig.Args {
		switch {
		case i >= sig.Positional:
			names[i] += ":"
		case sig.Declared.IsValid() && arg.Form == ir.VarArg:
			names[i] = "out " + arg.Name + " " + arg.Type.String()
		case sig.Declared.IsValid():
			names[i] += strings.TrimSuffix(" "+arg.Type.String()+" = "+arg.Default, " = ")
		}
	}
	call, options := callee+"("+strings.Join(names[:sig.Positional], ", ")+")", names[sig.Positional:]
	switch {
	case sig.Declared.IsValid():
		return "one argument for each parameter of " + call
	case len(names) == 0:
		return callee + " without arguments"
	case len(options) == 0:
		return call
	case sig.Positional == 0:
		return "each argument with its name: " + orList(options)
	}
	return call + ", and any other argument with its name: " + orList(options)
}

// match pairs the arguments of a call with the names of sig. An entry is nil if
// its argument is absent. It also reports whether the call is well formed.
func (b *body) match(callee parse.Ident, args []*parse.Arg, sig Signature) (values []parse.Expr, ok bool) {
	values = make([]parse.Expr, len(sig.Args))
	ok = true
	if info := b.checker.info; info != nil {
		info.Calls[callee.Pos] = sig
	}
	wrong := func(pos ir.Pos, format string, a ...any) {
		ok = false
		f := b.errorf(pos, codeWrongArguments, format, a...)
		if f != nil {
			f.fix("write %s", sig.usage(callee.Name))
		}
		if sig.Declared.IsValid() {
			f.note(sig.Declared, "%s is declared here", callee.Name)
		}
	}
	for i, arg := range args {
		name := arg.Name.Name
		switch slot := slices.IndexFunc(sig.Args, func(a ir.Arg) bool { return a.Name == name }); {
		case b.full():
			return values, false
		case name == "" && i >= sig.Positional:
			if !b.decimalComma(args) {
				wrong(arg.Value.Span(), "too many arguments: %s takes %s", callee.Name, countText(sig))
			}
			return make([]parse.Expr, len(values)), false
		case name == "":
			values[i] = arg.Value
		case slot < 0:
			ok = false
			b.unknownOption(callee.Name, arg.Name, sig)
		case values[slot] != nil:
			wrong(arg.Name.Pos, "%s is given twice", name)
		default:
			if values[slot] = arg.Value; sig.params != nil {
				b.checker.recordUse(arg.Name.Pos, sig.params[slot].Pos)
			}
		}
	}
	for i, arg := range sig.Args[:sig.Required] {
		if ok && values[i] == nil && arg.Default == "" {
			wrong(callee.Pos, "missing argument: %s needs its %s", callee.Name, arg.Name)
		}
	}
	return values, ok
}

func countText(sig Signature) string {
	switch {
	case len(sig.Args) == 0:
		return "none"
	case sig.Positional == 0:
		return "only named ones"
	case len(sig.Args) > sig.Positional:
		return fmt.Sprintf("%d, and then only named ones", sig.Positional)
	}
	return fmt.Sprint(sig.Positional)
}

func (b *body) unknownOption(callee string, option parse.Ident, sig Signature) {
	if f := b.errorf(option.Pos, codeUnknownOption, "unknown option %s for %s", option.Name, callee); f != nil {
		f.fix("write %s", sig.usage(callee)).suggest(option.Pos, b.closest(option.Name, slices.Values(sig.names())))
	}
}

// decimalComma reports, and complains, if two of too many arguments look like
// one number with a comma in it.
func (b *body) decimalComma(args []*parse.Arg) bool {
	for i := 1; i < len(args); i++ {
		before, after := literals(args[i-1]), literals(args[i])
		if before == nil || after == nil {
			continue
		}
		whole, fraction := before[len(before)-1], after[0]
		if whole.Kind == parse.Int && (fraction.Kind == parse.Int || fraction.Kind == parse.Duration) && fraction.Pos.Offset == whole.Pos.End()+1 {
			mistake := parse.DecimalComma(whole.Pos.To(fraction.Pos.End()), whole.Text, fraction.Text)
			b.errorf(mistake.Pos, codeDecimalComma, "%s,%s has a decimal comma; did you mean %[1]s.%[2]s?", whole.Text, fraction.Text).
				fix("write %s.%s, with a decimal point", whole.Text, fraction.Text).
				mend(mistake.Safe, func(edit.File) ([]diag.Edit, error) { return mistake.Edits, nil })
			return true
		}
	}
	return false
}

func literals(arg *parse.Arg) (all []*parse.Literal) {
	parse.Walk(arg, func(x parse.Syntax) {
		if l, ok := x.(*parse.Literal); ok {
			all = append(all, l)
		}
	})
	return all
}

// arguments checks the arguments of something declared, and returns one
// expression for each parameter.
func (b *body) arguments(callee parse.Ident, args []*parse.Arg, s *symbol) []*ir.Expr {
	if len(s.params)+len(args) == 0 || b.full() || !b.borrow(callee.Pos, max(len(s.params)-len(args), 0)) {
		return nil
	}
	if s.signature == nil {
		s.signature = declaredSignature(s.params, s.pos)
	}
	values, ok := b.match(callee, args, *s.signature)
	for _, arg := range args {
		if !ok && !slices.Contains(values, arg.Value) {
			b.glance(arg.Value)
		}
	}
	exprs := make([]*ir.Expr, len(s.params))
	for i, p := range s.params {
		what := "the argument " + p.Name + " of " + callee.Name
		switch {
		case values[i] == nil && p.Default != nil:
			exprs[i] = p.Default
		case values[i] == nil:
			exprs[i] = invalid(callee.Pos).Expr
		case p.Out:
			exprs[i] = b.outArgument(values[i], p.Type, what)
		default:
			exprs[i] = b.typed(values[i], p.Type, what).Expr
		}
	}
	return exprs
}

func (b *body) outArgument(e parse.Expr, want ir.Type, what string) *ir.Expr {
	v := b.variable(e, want, what+" is out, so it")
	if v == nil {
		return invalid(e.Span()).Expr
	}
	x := operand{Expr: varExpr(e.Span(), v)}
	if !x.bad() && want.Kind != ir.Invalid && !sameType(v.Type, want) {
		b.mismatch(x, x.Pos, "%s must be a var of type %s, and %s is %s", what, want, v.Name, describe(x)).
			fix("pass a var of exactly that type")
	}
	return x.Expr
}

func varExpr(pos ir.Pos, v *ir.Var) *ir.Expr {
	return &ir.Expr{Pos: pos, Op: ir.OpVar, Type: v.Type, Var: v}
}
