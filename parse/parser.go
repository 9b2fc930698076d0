package parse

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"

	"github.com/btgen/btgen/internal/front/diag"
)

// Parse reads the text of a graph file, in which each line ends with \n. Names
// and labels go through normalize, unless it is nil, so that two which look the
// same are the same. The file is never nil: after a mistake it holds what could
// be read, and should not be formatted, since the rest is missing.
func Parse(name, text string, normalize func(string) string) (*File, diag.List) {
	f := &File{Name: name, Text: text}
	list := run(scanner{name: name, src: text, normalize: normalize}, func(p *parser) {
		p.file(f)
		f.Comments = p.all
	})
	f.Broken = list != nil
	return f, list
}

// ParseExpr reads one expression, such as a value typed into an editor.
func ParseExpr(name, text string) (Expr, diag.List) {
	var x Expr
	err := run(scanner{name: name, src: text}, func(p *parser) {
		p.parens = 1 // Line ends mean nothing here, as in an argument.
		p.attempt(func() {
			x = p.value()
			if p.tok.kind != token.EOF {
				p.rejectDecimalComma()
				p.expected("the end of the value", "write one value")
			}
			if len(p.all) > 0 {
				p.fail(p.all[0].Pos, codeSyntax, "a value cannot hold a comment", "leave it out")
			}
		})
	})
	if err != nil {
		return nil, err
	}
	return x, nil
}

// parser is a recursive-descent parser. A mistake abandons the declaration or
// node that holds it, and a limit abandons the file, both by a panic.
type parser struct {
	scanner
	tok     lexeme // the next token; its first field also counts line ends among the comments before it
	prev    lexeme // the token before it
	prevEnd Pos
	errors  diag.List

	comments []pending // comments that have no owner yet
	fresh    int       // how many of them stand before prev
	all      []Comment // the comments so far

	parens    int  // the open parentheses, inside which line ends mean nothing
	depth     int  // the open blocks
	exprDepth int  // the nesting in the current expression or type
	exprSize  int  // the operands so far in the current expression
	tokens    int  // the tokens so far
	nodes     int  // the nodes, declarations and comments so far
	echoes    int  // the mistakes left out because their line had one
	indent    int  // the column of the first token on prev's line
	suspect   Pos  // the first { of this declaration whose } is indented too little
	unclosed  bool // this declaration is already known to lack a }
}

// The values with which the parser panics.
type (
	abandonStatement struct{}
	abandonFile      struct{}
)

// run returns the mistakes in order. There is at most one for each line, since
// a second is mostly an echo of the first.
func run(s scanner, read func(*parser)) (errors diag.List) {
	s.line = 1
	if len(s.src) > MaxFileSize {
		return diag.List{*mistake(s.pos(), codeTooLarge, fmt.Sprintf("the file is larger than %d MiB", MaxFileSize>>20), splitFile)}
	}
	p := &parser{scanner: s}
	defer func() {
		if r := recover(); r != nil && r != (abandonFile{}) {
			panic(r)
		}
		errors = p.errors.Sorted()
	}()
	p.next()
	read(p)
	return nil
}

const splitFile = "split it into several files joined by use, and move repeated branches into subtrees"

// next moves on by one token, and queues the comments that it passes.
func (p *parser) next() {
	p.prev, p.prevEnd, p.fresh = p.tok, p.pos(), len(p.comments)
	if p.prev.first {
		p.indent = p.prev.pos.Column
	}
	ownLine := p.tokens == 0
	for {
		p.scan(&p.tok)
		if p.tokens++; p.tokens > MaxTokens && p.tok.kind != token.EOF {
			p.refuse(p.tok.pos, codeTooLarge, fmt.Sprintf("the file has more than %d words and symbols", MaxTokens), splitFile)
		}
		ownLine = ownLine || p.tok.first
		if p.tok.kind != token.COMMENT {
			break
		}
		p.countNode()
		c := Comment{p.tok.pos, p.tok.text, p.tok.blank}
		p.all, p.comments = append(p.all, c), append(p.comments, pending{c, ownLine})
	}
	p.tok.first = ownLine || p.tok.pos.Line > p.prevEnd.Line
}

// peek returns the nth token after the next one.
func (p *parser) peek(n int) lexeme {
	ahead := p.scanner
	var t lexeme
	for ; n > 0; n-- {
		line := ahead.line
		for ahead.scan(&t); t.kind == token.COMMENT; {
			ahead.scan(&t)
		}
		t.first = t.pos.Line > line
	}
	return t
}

// since returns the text from start to the end of the previous token.
func (p *parser) since(start Pos) Pos { return start.To(p.prevEnd.Offset) }

// continues reports whether the next token belongs to the current statement.
func (p *parser) continues() bool { return !p.tok.first || p.parens > 0 }

func (p *parser) at(kind token.Token) bool { return p.tok.kind == kind && p.continues() }

func (p *parser) got(kind token.Token) bool {
	if !p.at(kind) {
		return false
	}
	p.next()
	return true
}

// ident consumes the next token, which is known to be a name.
func (p *parser) ident() Ident {
	p.next()
	return Ident{p.prev.pos, p.prev.text}
}

func (p *parser) wantIdent(what, fix string) Ident {
	if !p.at(token.IDENT) {
		p.expected(what, fix)
	}
	return p.ident()
}

func (p *parser) countNode() {
	if p.nodes++; p.nodes > MaxNodes {
		p.refuse(p.tok.pos, codeTooLarge, fmt.Sprintf("the file has more than %d nodes, declarations and comments", MaxNodes), splitFile)
	}
}

// report records a mistake, unless its line has one already.
func (p *parser) report(e *diag.Diagnostic) {
	for _, old := range p.errors {
		if old.Pos.Line != e.Pos.Line {
			continue
		}
		if p.echoes++; p.echoes > 20*MaxErrors {
			panic(abandonFile{}) // This is not a graph, and reading on only costs time.
		}
		return
	}
	if len(p.errors) == MaxErrors {
		p.refuse(e.Pos, codeTooManyErrors, "too many errors", "fix those above, and try again")
	}
	p.errors = append(p.errors, *e)
}

// fail reports a mistake and abandons the statement.
func (p *parser) fail(pos Pos, code diag.Code, message, fix string) {
	p.abandon(mistake(pos, code, message, fix))
}

func (p *parser) abandon(e *diag.Diagnostic) {
	p.report(e)
	panic(abandonStatement{})
}

// refuse reports that a limit is passed and abandons the file.
func (p *parser) refuse(pos Pos, code diag.Code, message, fix string) {
	p.errors = slices.DeleteFunc(p.errors, func(e diag.Diagnostic) bool { return e.Pos.Line == pos.Line })
	p.errors = append(p.errors, *mistake(pos, code, message, fix))
	panic(abandonFile{})
}

// expected fails because the next token is not what the statement needs.
func (p *parser) expected(what, fix string) {
	if !p.continues() && p.tok.kind != token.EOF {
		p.fail(p.prevEnd, codeSyntax, "expected "+what+", found the end of the line", fix)
	}
	p.unexpected(what, fix)
}

// unexpected is expected for places where a line may end.
func (p *parser) unexpected(what, fix string) {
	pos, found := p.tok.pos, excerpt(p.tok.text)
	switch p.tok.kind {
	case token.ILLEGAL:
		p.abandon(p.tok.err)
	case token.EOF:
		pos, found = p.prevEnd, "the end of the text"
	case token.STRING:
		found = "the string " + strconv.Quote(found)
	case token.IDENT:
		if p.prev.isNumber() && !p.tok.first && unitOf(p.tok.text) != "" {
			message := fmt.Sprintf("%s %s is not a duration", excerpt(p.prev.text), found)
			p.abandon(respell(mistake(p.prev.pos.To(pos.End()), codeDuration, message, "leave out the space, and "+durationUnits), p.prev.text, p.tok.text))
		}
	case token.INT, token.FLOAT, tokDuration:
	default:
		found = "'" + found + "'"
	}
	e := mistake(pos, codeSyntax, "expected "+what+", found "+found, fix)
	if p.tok.kind == token.COMMA && fix == separateNodes {
		replace(e, ";", true)
	}
	p.abandon(e)
}

func (t *lexeme) isNumber() bool {
	return t.kind == token.INT || t.kind == token.FLOAT || t.kind == tokDuration
}
