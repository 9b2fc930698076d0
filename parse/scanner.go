package parse

import (
	"fmt"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// tokDuration is the one kind of token that Go does not have.
const tokDuration = token.IMAG

// lexeme is one token of the text. There is none for a line end: whether one
// matters depends on the brackets around it, which the parser knows.
type lexeme struct {
	kind  token.Token
	pos   Pos
	text  string // as written, but a name is normalized and a string is its value
	err   *Error // what is wrong with an ILLEGAL
	first bool   // a line end stands between it and the token or comment before
	blank bool   // so does an empty line
}

// scanner cuts text into lexemes. It is a plain value, so a copy looks ahead.
type scanner struct {
	name, src string
	offset    int
	line      int
	lineStart int
}

func (s *scanner) pos() Pos {
	return Pos{Filename: s.name, Offset: s.offset, Line: s.line, Column: s.offset - s.lineStart + 1}
}

// take moves past n bytes, which may hold line ends, and returns them.
func (s *scanner) take(n int) string {
	text := s.src[s.offset : s.offset+n]
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		s.line += strings.Count(text, "\n")
		s.lineStart = s.offset + i + 1
	}
	s.offset += n
	return text
}

// scan reads the next token or comment into t.
func (s *scanner) scan(t *lexeme) {
	before := s.line
	s.skipSpace()
	*t = lexeme{pos: s.pos(), first: s.line > before, blank: s.line > before+1}
	rest := s.src[s.offset:]
	r, _ := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		t.kind = token.EOF
	case startsName(r):
		t.kind, t.text = token.IDENT, norm.NFC.String(s.take(nameLen(rest)))
	case isDigit(rest[0]), r == '.' && len(rest) > 1 && isDigit(rest[1]):
		s.number(t)
	case r == '"':
		s.quotedString(t)
	case r == '`':
		s.rawString(t)
	case strings.HasPrefix(rest, "//"):
		t.kind, t.text = token.COMMENT, trimLines(s.take(lineLen(rest)))
	case strings.HasPrefix(rest, "/*"):
		s.blockComment(t)
	default:
		if t.kind = punctuation(rest); t.kind == token.ILLEGAL {
			s.strayCharacter(t)
			return
		}
		t.text = s.take(len(t.kind.String()))
	}
}

func (s *scanner) skipSpace() {
	for s.offset < len(s.src) {
		r, n := utf8.DecodeRuneInString(s.src[s.offset:])
		if !isSpace(r) {
			return
		}
		if s.offset += n; r == '\n' {
			s.line++
			s.lineStart = s.offset
		}
	}
}

func (s *scanner) blockComment(t *lexeme) {
	rest := s.src[s.offset:]
	end := strings.Index(rest[2:], "*/")
	if end < 0 {
		s.take(len(rest))
		t.reject(codeComment, "this comment is never closed", "end it with */")
		return
	}
	t.kind, t.text = token.COMMENT, trimLines(s.take(end+4))
}

// strayCharacter explains a character that the language does not use.
func (s *scanner) strayCharacter(t *lexeme) {
	rest := s.src[s.offset:]
	r, n := utf8.DecodeRuneInString(rest)
	plain := norm.NFKC.String(string(r))
	if unicode.Is(unicode.Pd, r) || r == '−' {
		plain = "-"
	}
	fix := "remove it, or put it inside a label or a comment"
	switch {
	case r == '\'':
		s.take(misquotedLen(rest))
		t.reject(codeString, "single quotes do not make a string", `use double quotes: "..."`)
		return
	case unicode.Is(unicode.Quotation_Mark, r), r == '″':
		s.take(misquotedLen(rest))
		t.reject(codeQuotes, fmt.Sprintf("%c is a typographic quote", r), straightQuotes)
		return
	case r == '#':
		n, fix = lineLen(rest), "start a comment with //"
	case r == '&', r == '|':
		fix = fmt.Sprintf("write %c%c", r, r)
	case punctuation(plain).String() == plain:
		fix = "write a plain " + plain
	}
	s.take(n)
	t.reject(codeCharacter, fmt.Sprintf("unexpected character %#U", r), fix)
}

func (t *lexeme) reject(code, message, fix string) {
	t.kind, t.err = token.ILLEGAL, &Error{t.pos, code, message, fix}
}

var singles = [utf8.RuneSelf]token.Token{
	'(': token.LPAREN, ')': token.RPAREN, '{': token.LBRACE, '}': token.RBRACE,
	'[': token.LBRACK, ']': token.RBRACK, ',': token.COMMA, ';': token.SEMICOLON,
	':': token.COLON, '.': token.PERIOD, '=': token.ASSIGN, '!': token.NOT,
	'+': token.ADD, '-': token.SUB, '*': token.MUL, '/': token.QUO, '%': token.REM,
	'<': token.LSS, '>': token.GTR,
}

// punctuation returns the operator or bracket that text starts with, or ILLEGAL.
func punctuation(text string) token.Token {
	switch text[:min(2, len(text))] {
	case "&&":
		return token.LAND
	case "||":
		return token.LOR
	case "==":
		return token.EQL
	case "!=":
		return token.NEQ
	case "<=":
		return token.LEQ
	case ">=":
		return token.GEQ
	}
	if text == "" || text[0] >= utf8.RuneSelf {
		return token.ILLEGAL
	}
	return singles[text[0]]
}

func startsName(r rune) bool { return r == '_' || unicode.IsLetter(r) }

// continuesName takes more than Go does: many scripts cannot spell a word
// without combining marks and joiners.
func continuesName(r rune) bool {
	return startsName(r) || unicode.IsDigit(r) ||
		r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Join_Control)
}

func nameLen(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, continuesName))
}

// isSpace also takes the invisible characters that come with pasted text.
func isSpace(r rune) bool {
	switch r {
	case '\u200B', '\u200E', '\u200F', '\u2060', '\uFEFF', '\x1A':
		return true
	}
	return unicode.IsSpace(r)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func lineLen(text string) int {
	if i := strings.IndexByte(text, '\n'); i >= 0 {
		return i
	}
	return len(text)
}

// trimLines drops the blanks at the end of each line.
func trimLines(text string) string {
	if !strings.Contains(text, "\n") {
		return strings.TrimRightFunc(text, isSpace)
	}
	var b strings.Builder
	for line := range strings.SplitSeq(text, "\n") {
		b.WriteString(strings.TrimRightFunc(line, isSpace))
		b.WriteByte('\n')
	}
	return strings.TrimSuffix(b.String(), "\n")
}
