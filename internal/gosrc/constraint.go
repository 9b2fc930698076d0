package gosrc

import (
	"go/build"
	"go/build/constraint"
	"io"
	"path/filepath"
	"strings"
)

// Constraint returns the expression that says which builds include a
// hand-written file, by its go:build line and its name. It is "" if all do.
func (f *File) Constraint() string {
	expr := f.buildLine
	for _, platform := range platformsIn(filepath.Base(f.Path)) {
		tag := &constraint.TagExpr{Tag: platform}
		if expr == nil {
			expr = tag
		} else if expr.String() != platform {
			expr = &constraint.AndExpr{X: expr, Y: tag}
		}
	}
	if expr == nil {
		return ""
	}
	return expr.String()
}

// buildLine returns the go:build line above a file's package clause, or nil.
func buildLine(header []byte) constraint.Expr {
	for line := range strings.Lines(strings.TrimPrefix(string(header), "\ufeff")) {
		if line = strings.TrimSpace(line); constraint.IsGoBuild(line) {
			expr, _ := constraint.Parse(line) // The go command reports a malformed line.
			return expr
		}
	}
	return nil
}

// platformsIn returns the system and the architecture that a file's name asks for.
func platformsIn(name string) []string {
	if !IsForOnePlatform(name) {
		return nil
	}
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")
	last := words[len(words)-1]
	if matchesName(build.Context{BuildTags: []string{last}}, name) {
		return []string{last}
	}
	return words[len(words)-2:]
}

// IsForOnePlatform reports whether Go reads a constraint in a file name. It
// looks only up to the first dot, so boss_windows.v2_bt.go has one.
func IsForOnePlatform(name string) bool { return !matchesName(build.Context{}, name) }

func matchesName(ctxt build.Context, name string) bool {
	ctxt.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }
	match, _ := ctxt.MatchFile("", name)
	return match
}
