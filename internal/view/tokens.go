package view

import (
	"cmp"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// tokens says where things end, which a syntax tree does not. Go's scanner
// serves, because a graph's brackets, strings and comments are Go's. Where it
// errs, the rewriter notices and formats the file instead.
type tokens []lexeme // the last is token.EOF

type lexeme struct {
	kind       token.Token
	start, end int
}

func scan(text string) tokens {
	// A graph may name a leaf select or go, and Go ends no line after a keyword.
	src := []byte(text)
	for _, l := range scanGo(src) {
		if l.kind.IsKeyword() {
			src[l.start] = '_'
		}
	}
	return scanGo(src)
}

func scanGo(src []byte) tokens {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(src))
	s.Init(file, src, nil, scanner.ScanComments)
	var list tokens
	for {
		pos, kind, literal := s.Scan()
		start := file.Offset(pos)
		switch kind {
		case token.EOF:
			return append(list, lexeme{kind, start, start})
		case token.ILLEGAL: // such as a no-break space
		default:
			list = append(list, lexeme{kind, start, min(start+len(cmp.Or(literal, kind.String())), len(src))})
		}
	}
}

func (t tokens) comments() int {
	count := 0
	for _, l := range t {
		if l.kind == token.COMMENT {
			count++
		}
	}
	return count
}

func (t tokens) index(offset int) int {
	i, _ := slices.BinarySearchFunc(t, offset, func(l lexeme, offset int) int { return cmp.Compare(l.start, offset) })
	return min(i, len(t)-1)
}

// at returns the first token that starts at or after offset.
func (t tokens) at(offset int) lexeme { return t[t.index(offset)] }

// endBefore returns the end of what starts at offset and runs up to one of the
// stops or a closing bracket, not counting those inside its own brackets.
func (t tokens) endBefore(offset int, stops ...token.Token) int {
	end, depth := offset, 0
	for _, l := range t[t.index(offset):] {
		switch l.kind {
		case token.COMMENT:
			continue
		case token.LPAREN, token.LBRACE, token.LBRACK:
			depth++
		case token.RPAREN, token.RBRACE, token.RBRACK:
			depth--
		}
		if depth < 0 || l.kind == token.EOF || depth == 0 && slices.Contains(stops, l.kind) {
			break
		}
		if l.kind != token.SEMICOLON {
			end = l.end
		}
	}
	return end
}

func (t tokens) exprEnd(offset int) int { return t.endBefore(offset, token.COMMA) }

// callEnds returns the end of the name at offset, and the end of the arguments
// after it, which is the same if there are none.
func (t tokens) callEnds(offset int) (name, args int) {
	name = t.at(offset).end
	open := t.at(name)
	if open.kind != token.LPAREN {
		return name, name
	}
	for _, l := range t[t.index(t.endBefore(open.end)):] {
		if l.kind == token.RPAREN {
			return name, l.end
		}
	}
	return name, name
}

// nodeEnd returns the end of the node at offset, with the comments that follow
// it on its last line.
func (t tokens) nodeEnd(offset int, text string) int {
	end := t.endBefore(offset, token.SEMICOLON)
	for _, l := range t[t.index(end):] {
		switch {
		case l.kind == token.LBRACE: // It stands on a line of its own.
			return t.nodeEnd(l.start, text)
		case l.kind == token.COMMENT && !strings.Contains(text[end:l.start], "\n"):
			end = l.end
		case l.kind != token.SEMICOLON && l.kind != token.COMMENT:
			return end
		}
	}
	return end
}
