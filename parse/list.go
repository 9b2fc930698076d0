package parse

import (
	"fmt"
	"go/token"
)

// list reads (a, b), calling item for each. An item returns its Line field:
// if any of them starts a line, all get a line of their own.
func (p *parser) list(fix string, item func() **Trivia) {
	open := p.tok.pos
	p.next()
	p.parens++
	var lines []**Trivia
	broken := false
	endLine := func() {
		if len(lines) == 0 {
			return
		}
		last := lines[len(lines)-1]
		if *last == nil {
			*last = new(Trivia)
		}
		(*last).Inline = p.trailingFrom(0)
	}
	for more := true; more && !p.atListEnd(); more = p.got(token.COMMA) {
		if len(lines) == MaxExprSize {
			p.refuse(open, codeExprTooLarge, fmt.Sprintf("this list has more than %d entries", MaxExprSize), "pass one var of a Go type that holds them")
		}
		var line *Trivia
		if p.tok.first {
			endLine()
			line, broken = new(p.leading()), true
		}
		field := item()
		*field = line
		lines = append(lines, field)
	}
	if broken {
		endLine()
		(*lines[len(lines)-1]).Closing = p.above()
		for _, line := range lines {
			if *line == nil {
				*line = new(Trivia)
			}
		}
	}
	p.closeParen(open, "',' or ')'", fix)
}

func (p *parser) atListEnd() bool {
	switch p.tok.kind {
	case token.RPAREN, token.LBRACE, token.RBRACE, token.EOF:
		return true
	}
	return false
}

// args reads the arguments of a node or call, each with value.
func (p *parser) args(value func() Expr) []*Arg {
	var args []*Arg
	p.list("separate arguments with commas, and put an operator between two values", func() **Trivia {
		a := &Arg{Value: value()}
		if name, ok := a.Value.(*Ident); ok && p.got(token.COLON) {
			a.Name, a.Value = *name, value()
			p.rejectDecimalComma()
		} else if len(args) > 0 && args[len(args)-1].Name.Name != "" {
			p.fail(a.Value.Span(), codeArgumentOrder, "an argument without a name follows a named one", "put it before the named arguments, or write name: value")
		}
		args = append(args, a)
		return &a.Line
	})
	return args
}

// params reads a declaration's parameters. As in Go, x, y float gives both a type.
func (p *parser) params() []*Param {
	const fix = "write each parameter as name type, or out name type, with commas between them"
	var params []*Param
	untyped := 0
	p.list(fix, func() **Trivia {
		p.countNode()
		param := &Param{Pos: p.tok.pos, Out: p.atOut()}
		if param.Out {
			if untyped > 0 {
				p.expected("a type for "+excerpt(params[len(params)-1].Name.Name), fix)
			}
			p.next()
		}
		param.Name = p.wantIdent("a parameter", fix)
		if params = append(params, param); p.at(token.COMMA) && !param.Out {
			untyped++
			return &param.Line
		}
		typ := p.typ(fix)
		param.Default = p.assigned()
		param.Pos = p.since(param.Pos)
		for _, waiting := range params[len(params)-1-untyped:] {
			waiting.Type = typ
		}
		untyped = 0
		return &param.Line
	})
	if untyped > 0 {
		name := params[len(params)-1].Name
		p.fail(name.Pos, codeSyntax, "the parameter "+excerpt(name.Name)+" has no type", fix)
	}
	return params
}

// atOut tells the marker in "out target Vec2" from the name in "out Vec2".
func (p *parser) atOut() bool {
	if p.tok.kind != token.IDENT || p.tok.text != "out" || p.peek(1).kind != token.IDENT {
		return false
	}
	switch p.peek(2).kind {
	case token.IDENT, token.MUL:
		return true
	case token.LBRACK:
		key := p.peek(3).kind
		return key == token.RBRACK || key == token.INT || key == token.IDENT && p.peek(1).text != "map"
	}
	return false
}
