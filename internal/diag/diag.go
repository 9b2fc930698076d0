// Package diag describes the mistakes that btgen finds, and prints them for
// people and for programs.
package diag

import "go/token"

// Severity says whether a diagnostic fails the build.
type Severity uint8

// The severities.
const (
	Error   Severity = iota
	Warning          // fails only with -strict
	Hint             // shown only with -hints
)

// Code names a kind of diagnostic, such as "unknown-name". A code never
// changes, because comments in graphs and users' scripts refer to it.
type Code string

// Diagnostic is one mistake, with its place, cause and fix.
type Diagnostic struct {
	Pos      token.Position
	Severity Severity
	Code     Code
	Message  string
	Fix      string
	Notes    []Note // related places, such as the call sites of a subtree
}

// Note points at a place that helps to explain a diagnostic.
type Note struct {
	Pos     token.Position
	Message string
}

// List is the diagnostics of one run.
type List []Diagnostic

// HasErrors reports whether any diagnostic is an error.
func (l List) HasErrors() bool {
	for _, d := range l {
		if d.Severity == Error {
			return true
		}
	}
	return false
}
