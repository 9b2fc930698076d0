package parse

import (
	"cmp"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

// FormatExpr returns the text of an expression on one line, without comments.
func FormatExpr(x Expr) string { return oneLine((*printer).expr, x) }

// FormatArgs returns "a, name: b" on one line, without parentheses or comments.
func FormatArgs(args []*Arg) string {
	text := oneLine((*printer).args, args)
	return text[1 : len(text)-1]
}

// String returns the type as it is written in a graph.
func (t *Type) String() string { return oneLine((*printer).typ, t) }

// String returns the text of a parameter, with a type of its own.
func (a *Param) String() string { return oneLine((*printer).param, a) }

func oneLine[T any](write func(*printer, T), x T) string {
	p := printer{flat: true}
	write(&p, x)
	return string(p.buf)
}

func (p *printer) expr(x Expr) {
	switch x := x.(type) {
	case *Ident:
		p.text(x.Name)
	case *Literal:
		if x.Kind == String {
			p.buf = appendString(p.buf, x)
		} else {
			p.text(x.Text)
		}
	case *Unary:
		p.text(x.Op.String())
		if x.Op != token.NOT && startsWithSign(x.X, x.Op) {
			p.text(" ") // Two signs together would look like -- or ++.
		}
		p.operand(x.X, token.UnaryPrec)
	case *Binary:
		p.operand(x.X, x.Op.Precedence())
		p.text(" ", x.Op.String())
		if x.Line == nil || p.flat {
			p.text(" ")
		} else {
			p.indent++
			p.endLine(x.Line.Inline)
			p.above(x.Line)
			p.indent--
		}
		p.operand(x.Y, x.Op.Precedence()+1)
	case *Call:
		p.text(x.Name.Name)
		p.args(x.Args)
	case *Selector:
		p.expr(x.X)
		p.text(".", x.Name.Name)
	case *Index:
		p.expr(x.X)
		p.text("[")
		p.expr(x.Index)
		p.text("]")
	case *Paren:
		p.text("(")
		p.expr(x.X)
		p.text(")")
	}
}

// operand writes x, in parentheses if it binds less tightly than prec. Only a
// built tree needs them, since a parsed one has its Paren nodes.
func (p *printer) operand(x Expr, prec int) {
	if b, ok := x.(*Binary); ok && b.Op.Precedence() < prec {
		x = &Paren{X: x}
	}
	p.expr(x)
}

func startsWithSign(x Expr, sign token.Token) bool {
	switch x := x.(type) {
	case *Unary:
		return x.Op == sign
	case *Literal:
		return x.Kind != String && strings.HasPrefix(x.Text, sign.String())
	}
	return false
}

func (p *printer) args(args []*Arg) {
	writeList(p, args, func(a *Arg) *Trivia { return a.Line }, func(a *Arg) {
		if a.Name.Name != "" {
			p.text(a.Name.Name, ": ")
		}
		p.expr(a.Value)
	})
}

func (p *printer) params(params []*Param) {
	writeList(p, params, func(a *Param) *Trivia { return a.Line }, p.param)
}

func (p *printer) param(a *Param) {
	if a.Out {
		p.text("out ")
	}
	p.text(a.Name.Name, " ")
	p.typ(a.Type)
	p.clause(" = ", a.Default)
}

// clause writes x after some words, unless it is nil.
func (p *printer) clause(words string, x Expr) {
	if x != nil {
		p.text(words)
		p.expr(x)
	}
}

// writeList writes items in parentheses: all on one line, or each on its own.
func writeList[T Arg | Param](p *printer, items []*T, line func(*T) *Trivia, write func(*T)) {
	p.text("(")
	broken := p.breakList || slices.ContainsFunc(items, func(item *T) bool { return line(item) != nil })
	if p.breakList = false; p.flat || !broken {
		for i, item := range items {
			p.separate(i, ", ")
			write(item)
		}
	} else {
		p.indented(nil, func() {
			for _, item := range items {
				t := line(item)
				if t == nil {
					t = new(Trivia)
				}
				p.above(t)
				write(item)
				p.text(",")
				p.endLine(t.Inline, t.After)
				p.commentLines(t.Closing)
			}
		})
	}
	p.text(")")
}

func (p *printer) typ(t *Type) {
	for ; t != nil; t = t.Elem {
		switch t.Form {
		case NamedType:
			if t.Package != "" {
				p.text(t.Package, ".")
			}
			p.text(t.Name)
		case PointerType:
			p.text("*")
		case SliceType:
			p.text("[]")
		case ArrayType:
			p.text("[", cmp.Or(t.LenName, &Ident{Name: strconv.Itoa(t.Len)}).Name, "]")
		case MapType:
			p.text("map[")
			p.typ(t.Key)
			p.text("]")
		}
	}
}
