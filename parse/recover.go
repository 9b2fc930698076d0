package parse

import (
	"go/token"
)

// attempt runs read, and reports whether it ended without a mistake.
func (p *parser) attempt(read func()) (ok bool) {
	defer func() {
		if r := recover(); r != nil && r != (abandonStatement{}) {
			panic(r)
		}
	}()
	read()
	return true
}

// statement runs read, which takes a declaration or a node up to its block.
// After a mistake it skips to that block or to the next statement.
func (p *parser) statement(read func()) (ok bool) {
	start := p.tok.pos.Offset
	if p.attempt(read) {
		return true
	}
	for n := p.toClosingParen(); n > 0; n-- {
		p.skip()
	}
	p.parens, p.exprDepth = 0, 0
	if p.tok.pos.Offset == start && p.tok.kind != token.LBRACE && p.tok.kind != token.EOF {
		p.skip()
	}
	for !p.atEnd() && p.tok.kind != token.LBRACE {
		p.skip()
	}
	return false
}

// skip drops a token, but not the news that it swallowed the rest of the file.
func (p *parser) skip() {
	if p.tok.kind == token.ILLEGAL {
		p.report(p.tok.err)
	}
	p.next()
}

// toClosingParen returns how many tokens it takes to close the open
// parentheses, or zero if they seem never to be closed.
func (p *parser) toClosingParen() int {
	const horizon = 16 << 10 // Looking further would make many mistakes cost quadratic time.
	ahead, t, open := p.scanner, p.tok, p.parens
	ahead.src = ahead.src[:min(len(ahead.src), ahead.offset+horizon)]
	for n := 0; open > 0; {
		switch t.kind {
		case token.LBRACE, token.RBRACE, token.EOF:
			return 0
		case token.LPAREN:
			open++
		case token.RPAREN:
			open--
		}
		if t.kind != token.COMMENT {
			n++
		}
		if open == 0 {
			return n
		}
		ahead.scan(&t)
	}
	return 0
}

// atEnd reports whether a statement may end before the next token.
func (p *parser) atEnd() bool {
	switch p.tok.kind {
	case token.SEMICOLON, token.RBRACE, token.EOF:
		return true
	}
	return p.tok.first
}

// closeParen consumes the ) that matches the ( at open.
func (p *parser) closeParen(open Pos, what, fix string) {
	if p.got(token.RPAREN) {
		p.parens--
		return
	}
	if p.atEnd() || p.tok.kind == token.LBRACE || p.tok.kind == token.STRING {
		if p.toClosingParen() == 0 {
			p.fail(open, codeBracket, "this ( is never closed", "add the missing )")
		}
	}
	switch {
	case p.tok.kind == token.ASSIGN:
		fix = "write == to compare, or name: value to name an argument"
	case p.tok.kind == token.SEMICOLON:
		fix = "separate arguments with commas"
	case p.tok.text == "and", p.tok.text == "or", p.prev.text == "not":
		fix = "write && for and, || for or, and ! for not"
	}
	p.expected(what, fix)
}

// atTreeStart reports whether a new tree starts at the left margin, which
// inside a block means that a } is missing above it.
func (p *parser) atTreeStart() bool {
	return p.tok.pos.Column == 1 && isTree(p.tok.text) && p.atDeclaration()
}

// reportUnclosed blames the { that the indentation points to, or else open.
func (p *parser) reportUnclosed(open Pos) {
	if p.unclosed || p.prev.kind == token.ILLEGAL && p.tok.kind == token.EOF {
		return
	}
	p.unclosed = true
	if p.suspect.IsValid() {
		open = p.suspect
	}
	p.report(mistake(open, codeBracket, "this { is never closed", "add the missing } after its last child"))
}
