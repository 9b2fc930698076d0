package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// argument reads one argument of a built-in node, as the table of kinds describes it.
func (b *body) argument(n *node, arg ir.Arg, positional bool, e parse.Expr) {
	var given ir.Given
	what := arg.Name + ":"
	if positional {
		what = "the " + arg.Name + " of " + n.Kind.String()
	}
	switch arg.Form {
	case ir.ValueArg:
		given.Expr = b.value(n, e, arg.Type, what)
	case ir.NumberArg:
		given.Expr = b.number(e, arg.Name)
	case ir.AssignedArg:
		if n.Var != nil {
			given.Expr = b.typed(e, n.Var.Type, "the value for "+n.Var.Name).Expr
		}
	case ir.PositiveArg, ir.ChildCountArg:
		n.counts = append(n.counts, count{arg, b.static(e, intType, arg.Name)})
		return
	case ir.WordArg:
		given.Word = b.choice(e, arg)
	case ir.StateArg:
		given.Word = b.plainName(e, "a state")
	case ir.ElementArg:
		given.Word = b.plainName(e, "an element")
	case ir.ListArg:
		given.Expr = b.list(e, "the list of for_each").Expr
	case ir.VarArg:
		hint := anyType
		if i := n.syntax.FindArg("value", 1); i >= 0 && b.find(parse.FormatExpr(e)) == nil {
			hint = b.glance(n.syntax.Args[i].Value)
		}
		given.Var = b.variable(e, hint, strings.Replace(what, "the var", "the target", 1))
	case ir.TimerArg:
		given.Timer = b.timer(e)
	}
	arg.Store(&n.Node, given)
}

// plainName returns the name that e consists of, or "" after reporting that it is more.
func (b *body) plainName(e parse.Expr, of string) string {
	if id, ok := e.(*parse.Ident); ok {
		return id.Name
	}
	b.errorf(e.Span(), codeWrongArguments, "%s is not the name of %s", parse.FormatExpr(e), of).fix("write a plain name, without quotes")
	return ""
}

func (b *body) timer(e parse.Expr) *ir.Timer {
	name := b.plainName(e, "a timer")
	if s := b.lookup(timerSpace, e.Span(), name); s != nil {
		return s.timer
	}
	if name != "" {
		b.unknown(e.Span(), "timer", name).fix("declare it: timer %s", name).declare("timer %s", name).
			suggest(e.Span(), b.closest(name, b.names(timerSpace, nil)))
	}
	return nil
}

// value reads an expression of n. Other tools have a word for a loop without end.
func (b *body) value(n *node, e parse.Expr, want ir.Type, what string) *ir.Expr {
	if id, ok := e.(*parse.Ident); ok && (n.Kind == ir.Repeat || n.Kind == ir.Retry) && b.find(id.Name) == nil &&
		slices.Contains([]string{"forever", "inf", "infinite", "infinity"}, strings.ToLower(id.Name)) {
		b.unknown(id.Pos, "name", id.Name).fix(foreverFix, n.Kind).
			mend(safe, func(file edit.File) ([]diag.Edit, error) { return file.SetArg(n.syntax, "count", 0, nil) })
		return invalid(id.Pos).Expr
	}
	return b.typed(e, want, what).Expr
}

const foreverFix = "to go on forever, leave the count out: %s { ... }"

func (b *body) number(e parse.Expr, name string) *ir.Expr {
	x := b.expr(e, anyType)
	if !x.bad() && !isNumber(x.Type) {
		b.mismatch(x, x.Pos, "a %s must be an int or float, not %s", name, describe(x)).fix("%s", conversionFix(x, floatType))
		return invalid(x.Pos).Expr
	}
	return x.Expr
}

// variable returns the var that e names in order to write to it, or nil. The hint
// is the type that it would need if it is not declared.
func (b *body) variable(e parse.Expr, hint ir.Type, what string) *ir.Var {
	id, ok := unparen(e).(*parse.Ident)
	if !ok {
		f := b.errorf(e.Span(), codeNotAVar, "%s must be a var", what).fix("declare a var, and write its name here")
		switch e.(type) {
		case *parse.Selector, *parse.Index:
			f.fix("fields, elements and the data of events are only read; have a command change them")
		}
		return nil
	}
	s := b.find(id.Name)
	switch {
	case s == nil && len(b.members(id.Name)) == 0 && id.Name != "true" && id.Name != "false":
		isVar := func(s *symbol) bool { return s.keyword == "var" }
		if hint.Kind == ir.Invalid {
			hint = intType
		}
		b.unknown(id.Pos, "var", id.Name).
			fix("declare it, as in var %s %s", id.Name, hint).declare("var %s %s", id.Name, hint).
			suggest(id.Pos, b.closest(id.Name, b.names(mainSpace, isVar, slices.Collect(maps.Keys(b.locals))...)))
	case s == nil:
		b.errorf(id.Pos, codeNotAVar, "%s must be a var, and %s is a constant", what, id.Name).fix("declare a var, and write its name here")
	case s.keyword == "parameter":
		b.errorf(id.Pos, codeNotAVar, "%s must be a var, and %s is a parameter", what, s.name).
			fix("mark the parameter as out %s", s.name).note(s.pos, "it is declared here")
	case s.keyword == "const" || s.keyword == "param":
		b.errorf(id.Pos, codeNotAVar, "%s must be a var, and %s is a %s", what, s.name, s.keyword).
			fix("a graph only reads it; declare a var for what changes").note(s.pos, "it is declared here")
	case s.variable == nil || s.keyword == "element":
		b.errorf(id.Pos, codeNotAVar, "%s must be a var, and %s is %s", what, s.name, article(s.keyword)).
			fix("only vars can be written; have a command change what the host owns").note(s.pos, "it is declared here")
	default:
		b.use(id.Pos, s)
		b.recordType(id, s.variable.Type, hint)
		return s.variable
	}
	return nil
}

// choice returns which of the words e is, or "" after reporting that it is none.
func (b *body) choice(e parse.Expr, arg ir.Arg) string {
	word, option, words := "", arg.Name, arg.Words
	switch e := unparen(e).(type) {
	case *parse.Ident:
		if word = e.Name; slices.Contains(words, word) {
			return word
		}
	case *parse.Literal:
		word = e.Text + "_" // A word in quotes is a slip for that word.
	}
	b.errorf(e.Span(), codeBadOption, "%s: cannot be %s", option, parse.FormatExpr(e)).
		suggest(e.Span(), b.closest(word, slices.Values(words))).
		fix("write %s: %s", option, orList(words))
	return ""
}
