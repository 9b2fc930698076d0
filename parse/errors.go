package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// The limits on one file. They keep a refusal quick and small, and bound the
// recursion of whatever walks a syntax tree.
const (
	MaxFileSize  = 16 << 20  // bytes
	MaxTokens    = 3_000_000 // names, values, punctuation and comments
	MaxNodes     = 500_000   // nodes, declarations, parameters, enum members and comments
	MaxDepth     = 2_000     // blocks inside one another
	MaxExprDepth = 1_000     // brackets and signs inside one another, in an expression or a type
	MaxExprSize  = 10_000    // operands in one expression, and entries in one list
	MaxErrors    = 50        // errors reported before the parser gives up
)

// The codes of errors. They never change, because users' scripts refer to them.
const (
	codeSyntax        = "syntax"
	codeEncoding      = "bad-encoding"
	codeCharacter     = "bad-character"
	codeQuotes        = "typographic-quotes"
	codeString        = "bad-string"
	codeComment       = "unclosed-comment"
	codeNumber        = "bad-number"
	codeDuration      = "bad-duration"
	codeDecimalComma  = "decimal-comma"
	codeBracket       = "unclosed-bracket"
	codeDeclaration   = "unknown-declaration"
	codeMisplaced     = "misplaced-declaration"
	codeArgumentOrder = "argument-order"
	codeTooLarge      = "file-too-large"
	codeTooDeep       = "too-deep"
	codeExprTooLarge  = "expression-too-large"
	codeTooManyErrors = "too-many-errors"
)

// Error is one mistake in the text of a graph.
type Error struct {
	Pos     Pos
	Code    string // stable, such as "decimal-comma"
	Message string
	Fix     string // what to write instead
}

// Error returns file:line:col: message.
func (e *Error) Error() string {
	if e.Pos.Filename == "" && !e.Pos.IsValid() {
		return e.Message
	}
	return e.Pos.String() + ": " + e.Message
}

// ErrorList is the mistakes in one file, sorted by place. It holds at most one
// for each line, since a second is mostly an echo of the first.
type ErrorList []*Error

// Error describes the first mistake and counts the others.
func (l ErrorList) Error() string {
	switch len(l) {
	case 0:
		return "no errors"
	case 1:
		return l[0].Error()
	}
	return fmt.Sprintf("%s (and %d more)", l[0], len(l)-1)
}

// err returns the sorted list, or nil if it is empty.
func (l ErrorList) err() error {
	if len(l) == 0 {
		return nil
	}
	slices.SortStableFunc(l, func(a, b *Error) int { return cmp.Compare(a.Pos.Offset, b.Pos.Offset) })
	return l
}

// excerpt shortens the user's text, so that a message stays a line long.
func excerpt(s string) string {
	n := 0
	for i := range s {
		if n++; n > 40 {
			return s[:i] + "..."
		}
	}
	return s
}

// quoted is excerpt for text that may hold control characters.
func quoted(s string) string { return strconv.Quote(excerpt(s)) }
