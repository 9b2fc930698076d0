// Package diag describes the mistakes that btgen finds, and prints them for
// people and for programs.
package diag

import (
	"cmp"
	"go/token"
	"slices"
	"strings"
)

// Severity says whether a diagnostic fails the build.
type Severity uint8

// The severities.
const (
	Error   Severity = iota
	Warning          // fails only with -strict
	Hint             // shown only with -hints
)

// String returns "error", "warning" or "hint".
func (s Severity) String() string { return [...]string{"error", "warning", "hint"}[s] }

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

// String returns the line that editors and scripts match:
// file:line:col: message [code], with the severity before the message unless
// it is an error.
func (d Diagnostic) String() string {
	line := place(d.Pos)
	if d.Severity != Error {
		line += d.Severity.String() + ": "
	}
	line += harmless(d.Message)
	if d.Code != "" {
		line += " [" + string(d.Code) + "]"
	}
	return line
}

// Note points at a place that helps to explain a diagnostic.
type Note struct {
	Pos     token.Position
	Message string
}

// List is the diagnostics of one run.
type List []Diagnostic

// HasErrors reports whether any diagnostic is an error.
func (l List) HasErrors() bool { return l.Has(Error) }

// Has reports whether any diagnostic has the given severity.
func (l List) Has(severity Severity) bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == severity })
}

// Without returns a copy of l that lacks the diagnostics of one severity.
func (l List) Without(severity Severity) List {
	return slices.DeleteFunc(slices.Clone(l), func(d Diagnostic) bool { return d.Severity == severity })
}

// Sorted returns a copy of l in order of file, line and column. A diagnostic
// that repeats an earlier one, as those of a shared file do, is left out.
func (l List) Sorted() List {
	sorted := slices.Clone(l)
	slices.SortStableFunc(sorted, compare)
	return slices.CompactFunc(sorted, func(a, b Diagnostic) bool { return compare(a, b) == 0 })
}

func compare(a, b Diagnostic) int {
	return cmp.Or(
		cmp.Compare(a.Pos.Filename, b.Pos.Filename),
		cmp.Compare(a.Pos.Line, b.Pos.Line),
		cmp.Compare(a.Pos.Column, b.Pos.Column),
		cmp.Compare(a.Severity, b.Severity),
		cmp.Compare(a.Code, b.Code),
		cmp.Compare(a.Message, b.Message),
	)
}

// String returns the first line of each diagnostic, in the order of l.
func (l List) String() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}
