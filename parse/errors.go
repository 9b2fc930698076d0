package parse

import (
	"fmt"

	"github.com/btgen/btgen/internal/front/diag"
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

func mistake(pos Pos, code diag.Code, message, fix string) *diag.Diagnostic {
	return &diag.Diagnostic{Pos: pos, Code: code, Message: message, Fix: fix}
}

// replace gives d the fix that puts text in the place of what it points at.
func replace(d *diag.Diagnostic, text string, safe bool) *diag.Diagnostic {
	d.Edits, d.Safe = []diag.Edit{d.Pos.Replace(text)}, safe
	return d
}

// excerpt shortens the user's text, so that a message stays a line long.
func excerpt(s string) string {
	if short := fmt.Sprintf("%.40s", s); short != s {
		return short + "..."
	}
	return s
}
