package parse

import (
	"fmt"
	"go/token"
	"strconv"
)

// value reads a whole expression.
func (p *parser) value() Expr {
	p.exprSize = 0
	return p.expr()
}

func (p *parser) expr() Expr { return p.binary(token.LowestPrec + 1) }

// binary reads operands joined by operators that bind at least as tightly as prec.
func (p *parser) binary(prec int) Expr {
	x := p.operand()
	for p.continues() && p.tok.kind.Precedence() >= prec {
		b := &Binary{OpPos: p.tok.pos, Op: p.tok.kind, X: x}
		if p.next(); p.prev.first || p.tok.first {
			b.Line = &Trivia{Inline: p.trailingFrom(0)}
			b.Line.Above = p.above()
		}
		b.Y = p.binary(b.Op.Precedence() + 1)
		x, b.Pos = b, p.since(x.Span())
	}
	return x
}

// operand reads a value with the fields and indexes that follow it.
func (p *parser) operand() Expr {
	x := p.primary()
	for _, literal := x.(*Literal); !literal && (p.at(token.PERIOD) || p.at(token.LBRACK)); {
		p.countOperand()
		if p.got(token.LBRACK) {
			p.nest()
			i := p.expr()
			if p.unnest(); !p.got(token.RBRACK) {
				p.expected("']'", "write one index, as in route[0]")
			}
			x = &Index{Pos: p.since(x.Span()), X: x, Index: i}
			continue
		}
		p.next()
		name := p.wantIdent("the name of a field", "write it as in foe.health")
		if p.at(token.LPAREN) {
			p.fail(p.tok.pos, codeSyntax, "a field cannot be called", "leave out the parentheses, even if Go has a method; for one with arguments, declare a query")
		}
		x = &Selector{Pos: p.since(x.Span()), X: x, Name: name}
	}
	return x
}

func (p *parser) countOperand() {
	if p.exprSize++; p.exprSize > MaxExprSize {
		p.refuse(p.tok.pos, codeExprTooLarge, fmt.Sprintf("this expression has more than %d operands", MaxExprSize), "compute it in a query or a condition of the host")
	}
}

func (p *parser) primary() Expr {
	p.countOperand()
	p.nest()
	defer p.unnest()
	pos := p.tok.pos
	switch kind := p.tok.kind; kind {
	case token.ADD, token.SUB, token.NOT:
		p.next()
		x := p.operand()
		return &Unary{Pos: p.since(pos), Op: kind, X: x}
	case token.INT, token.FLOAT, tokDuration, token.STRING:
		return p.literal()
	case token.IDENT:
		name := p.ident()
		if p.at(token.LPAREN) {
			args := p.args(p.expr)
			return &Call{Pos: p.since(pos), Name: name, Args: args}
		}
		return new(name)
	case token.LPAREN:
		p.next()
		p.parens++
		x := p.expr()
		p.rejectDecimalComma()
		p.closeParen(pos, "an operator or ')'", "put an operator between two values")
		return &Paren{Pos: p.since(pos), X: x}
	}
	const fix = "write a number, a duration, a string or a name"
	if p.tok.first && p.tok.kind == token.RBRACE {
		p.fail(p.prevEnd, codeSyntax, "expected a value, found the end of the line", fix)
	}
	p.unexpected("a value", fix)
	return nil
}

func (p *parser) nest() {
	if p.exprDepth++; p.exprDepth > MaxExprDepth {
		p.refuse(p.tok.pos, codeTooDeep, fmt.Sprintf("this expression or type is nested more than %d deep", MaxExprDepth), "move it into the host's Go code")
	}
}

func (p *parser) unnest() { p.exprDepth-- }

// literal consumes the next token, which is known to be a literal.
func (p *parser) literal() *Literal {
	l := &Literal{Pos: p.tok.pos, Text: p.tok.text}
	switch p.tok.kind {
	case token.FLOAT:
		l.Kind = Float
	case tokDuration:
		l.Kind = Duration
	case token.STRING:
		l.Kind, l.Raw, l.AsLabel = String, p.src[l.Pos.Offset] == '`', p.normal(l.Text)
	}
	p.next()
	return l
}

// rejectDecimalComma fails at the comma of 1,5 where no unnamed value may
// follow. Among positional arguments only the checker can tell.
func (p *parser) rejectDecimalComma() {
	if !p.prev.isNumber() || p.tok.kind != token.COMMA || p.tok.pos.Offset != p.prevEnd.Offset || !isDigit(p.src[p.prevEnd.Offset-1]) {
		return
	}
	if p.offset < len(p.src) && isDigit(p.src[p.offset]) {
		fraction := p.peek(1)
		p.abandon(DecimalComma(p.prev.pos.To(fraction.pos.End()), p.prev.text, fraction.text))
	}
}

const nameTheType = "declare the type in Go, and use its name here"

func (p *parser) typ(fix string) *Type {
	p.nest()
	defer p.unnest()
	t := &Type{Pos: p.tok.pos}
	switch {
	case p.got(token.MUL):
		t.Form, t.Elem = PointerType, p.typ(fix)
	case p.got(token.LBRACK):
		if t.Form = SliceType; !p.at(token.RBRACK) {
			t.Form = ArrayType
			p.arrayLen(t)
		}
		t.Elem = p.elemType(fix)
	default:
		t.Name = p.wantIdent("a type", fix).Name
		if t.Name == "map" && p.got(token.LBRACK) {
			t.Form, t.Name, t.Key = MapType, "", p.typ(fix)
			t.Elem = p.elemType(fix)
			break
		}
		if p.got(token.PERIOD) {
			t.Package, t.Name = t.Name, p.wantIdent("a type", fix).Name
		}
		p.rejectTypeLiteral(t)
	}
	t.Pos = p.since(t.Pos)
	return t
}

func (p *parser) elemType(fix string) *Type {
	if !p.got(token.RBRACK) {
		p.expected("']'", fix)
	}
	return p.typ(fix)
}

func (p *parser) arrayLen(t *Type) {
	if p.at(token.IDENT) {
		t.LenName = new(p.ident())
		return
	}
	if !p.at(token.INT) {
		p.expected("a whole number or a const as the array's length", "write one of those, or "+nameTheType)
	}
	n, err := strconv.ParseInt(p.tok.text, 0, 32)
	if err != nil {
		p.fail(p.tok.pos, codeNumber, "the array length "+excerpt(p.tok.text)+" is too large", "use a shorter array, or a slice")
	}
	p.next()
	t.Len = int(n)
}

func (p *parser) rejectTypeLiteral(t *Type) {
	switch {
	case p.at(token.LBRACK):
		p.fail(t.Pos, codeSyntax, "a type cannot take arguments here", nameTheType)
	case t.Name == "func" && p.at(token.LPAREN),
		t.Name == "chan" && p.at(token.IDENT),
		(t.Name == "struct" || t.Name == "interface") && p.at(token.LBRACE):
		p.fail(t.Pos, codeSyntax, t.Name+" types cannot be written out here", nameTheType)
	}
}
