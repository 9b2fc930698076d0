package parse

import (
	"fmt"
	"go/token"
	"iter"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/btgen/btgen/internal/front/diag"
)

// tokDuration is the one kind of token that Go does not have.
const tokDuration = token.IMAG

// lexeme is one token of the text. There is none for a line end: whether one
// matters depends on the brackets around it, which the parser knows.
type lexeme struct {
	kind  token.Token
	pos   Pos
	text  string           // as written, but a name is normalized and a string is its value
	err   *diag.Diagnostic // what is wrong with an ILLEGAL
	first bool             // a line end stands between it and the token or comment before
	blank bool             // so does an empty line
}

// scanner cuts text into lexemes. It is a plain value, so a copy looks ahead.
type scanner struct {
	name, src string
	normalize func(string) string // may be nil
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
		t.kind, t.text = token.IDENT, s.normal(s.take(nameLen(rest)))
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
		} else {
			t.text = s.take(len(t.kind.String()))
		}
	}
	t.pos = t.pos.To(s.offset)
}

func (s *scanner) normal(text string) string {
	if s.normalize == nil {
		return text
	}
	return s.normalize(text)
}

func (s *scanner) skipSpace() {
	rest := s.src[s.offset:]
	s.take(len(rest) - len(strings.TrimLeftFunc(rest, IsSpace)))
}

func (s *scanner) blockComment(t *lexeme) {
	rest := s.src[s.offset:]
	end := strings.Index(rest[2:], "*/")
	if end < 0 {
		s.take(len(rest))
		s.reject(t, codeComment, "this comment is never closed", "end it with */")
		return
	}
	t.kind, t.text = token.COMMENT, trimLines(s.take(end+4))
}

// strayCharacter explains a character that the language does not use.
func (s *scanner) strayCharacter(t *lexeme) {
	rest := s.src[s.offset:]
	r, n := utf8.DecodeRuneInString(rest)
	plain := s.normal(string(r))
	switch {
	case r == '\'':
		s.misquoted(t, codeString, "single quotes do not make a string", `use double quotes: "..."`)
		return
	case unicode.Is(unicode.Quotation_Mark, r), r == '″':
		s.misquoted(t, codeQuotes, fmt.Sprintf("%c is a typographic quote", r), straightQuotes)
		return
	case unicode.Is(unicode.Pd, r), r == '−':
		plain = "-"
	case '！' <= r && r <= '～': // the wide forms of ASCII, which East Asian keyboards type
		plain = string(r - '！' + '!')
	}
	s.take(n)
	e := s.reject(t, codeCharacter, fmt.Sprintf("unexpected character %#U", r), "remove it, or put it inside a label or a comment")
	switch {
	case r == '#':
		s.take(lineLen(rest) - n)
		replace(e, "//", t.first || t.pos.Offset == 0 || strings.HasPrefix(rest, "# ")).Fix = "start a comment with //"
	case r == '&', r == '|':
		replace(e, plain+plain, true).Fix = "write " + plain + plain
	case punctuation(plain).String() == plain:
		replace(e, plain, true).Fix = "write a plain " + plain
	}
}

// reject makes t, which has just been taken, a mistake.
func (s *scanner) reject(t *lexeme, code diag.Code, message, fix string) *diag.Diagnostic {
	t.kind, t.err = token.ILLEGAL, mistake(t.pos.To(s.offset), code, message, fix)
	return t.err
}

// operators holds the operators and brackets by their first byte, the longer first.
var operators = func() (table [256][]token.Token) {
	for _, t := range []token.Token{
		token.LAND, token.LOR, token.EQL, token.NEQ, token.LEQ, token.GEQ, token.LSS, token.GTR, token.ASSIGN, token.NOT,
		token.ADD, token.SUB, token.MUL, token.QUO, token.REM, token.COMMA, token.SEMICOLON, token.COLON, token.PERIOD,
		token.LPAREN, token.RPAREN, token.LBRACE, token.RBRACE, token.LBRACK, token.RBRACK,
	} {
		table[t.String()[0]] = append(table[t.String()[0]], t)
	}
	return table
}()

// punctuation returns the operator or bracket that a text starts with, or ILLEGAL.
func punctuation(text string) token.Token {
	for _, t := range operators[text[0]] {
		if strings.HasPrefix(text, t.String()) {
			return t
		}
	}
	return token.ILLEGAL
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

// IsSpace reports whether the parser passes over r. It also takes the invisible
// characters that come with pasted text.
func IsSpace(r rune) bool {
	switch r {
	case '\u200B', '\u200E', '\u200F', '\u2060', '\uFEFF', '\x1A':
		return true
	}
	return unicode.IsSpace(r)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func lineLen(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

// trimLines drops the blanks at the end of each line.
func trimLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRightFunc(line, IsSpace)
	}
	return strings.Join(lines, "\n")
}

// Keywords returns the words that start a declaration, each with an example.
func Keywords() map[string]string { return maps.Clone(examples) }

// Token is a name, literal, operator, bracket or comment.
type Token struct {
	Kind  token.Token // ILLEGAL for a mistake, such as a string without an end
	Pos   Pos
	Text  string // as written, but a string's is its value
	First bool   // a line end stands before it
}

// Tokens yields the tokens of any text, for tools that must work where it does not parse.
func Tokens(name, text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{name: name, src: text, line: 1}
		var t lexeme
		for s.scan(&t); t.kind != token.EOF && yield(Token{t.kind, t.pos, t.text, t.first}); s.scan(&t) {
		}
	}
}
