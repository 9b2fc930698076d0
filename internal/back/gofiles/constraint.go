package gofiles

import (
	"go/ast"
	"go/build"
	"go/build/constraint"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Constraint returns the expression that says which builds include a
// hand-written file: by its comments, its name and its use of cgo. It is nil if
// all do.
func (f *File) Constraint() constraint.Expr {
	terms := buildLines(f.Syntax)
	for _, platform := range platformsIn(filepath.Base(f.Path)) {
		terms = append(terms, &constraint.TagExpr{Tag: platform})
	}
	if UsesCgo(f.Syntax) {
		terms = append(terms, &constraint.TagExpr{Tag: "cgo"})
	}
	return And(terms...)
}

// UsesCgo reports whether a file imports "C".
func UsesCgo(file *ast.File) bool {
	_, ok := Imports(file)["C"]
	return ok
}

// And returns the constraint that all of terms hold. Nil holds for every build.
func And(terms ...constraint.Expr) constraint.Expr {
	var all constraint.Expr
	seen := map[string]bool{}
	for _, term := range terms {
		if term == nil || seen[term.String()] {
			continue
		}
		seen[term.String()] = true
		if all != nil {
			term = &constraint.AndExpr{X: all, Y: term}
		}
		all = term
	}
	return all
}

// Or returns the constraint that one of terms holds, or nil if there are none or
// they plainly cover every build.
func Or(terms ...constraint.Expr) constraint.Expr {
	if len(terms) == 0 || slices.Contains(terms, nil) {
		return nil
	}
	either := terms[0]
	for _, term := range terms[1:] {
		if (&constraint.NotExpr{X: either}).String() == term.String() || (&constraint.NotExpr{X: term}).String() == either.String() {
			return nil
		}
		either = &constraint.OrExpr{X: either, Y: term}
	}
	return either
}

// buildLines returns a file's go:build line or, without one, its older +build
// lines. Those count only above a blank line and before any block comment.
func buildLines(file *ast.File) []constraint.Expr {
	var older []constraint.Expr
	sawBlock := false
	for _, group := range file.Comments {
		if group.Pos() > file.Package {
			break
		}
		sawBlock = sawBlock || slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return c.Text[1] == '*' })
		for _, comment := range group.List {
			switch expr, err := constraint.Parse(comment.Text); {
			case err != nil: // It is no constraint, or one that the go command reports.
			case constraint.IsGoBuild(comment.Text):
				return []constraint.Expr{expr}
			case group != file.Doc && !sawBlock:
				older = append(older, expr)
			}
		}
	}
	return older
}

// platformsIn returns the system and the architecture that a file's name asks for.
func platformsIn(name string) []string {
	if !IsForOnePlatform(name) {
		return nil
	}
	stem, _, _ := strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(stem, "_test"), "_")
	last := words[len(words)-1]
	if matches(build.Context{BuildTags: []string{last}}, name, "") {
		return []string{last}
	}
	return words[len(words)-2:]
}

// IsForOnePlatform reports whether Go reads a constraint in a file name. It
// looks only up to the first dot, so boss_windows.v2_bt.go has one.
func IsForOnePlatform(name string) bool { return !matches(build.Context{}, name, "") }

// matches reports whether a build includes a file with this name and first line.
func matches(ctxt build.Context, name, line string) bool {
	ctxt.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(line + "\npackage p")), nil }
	match, _ := ctxt.MatchFile("", name)
	return match
}

// BuildFlags returns the flags that give the go command the reader's tags.
func (r *Reader) BuildFlags() []string {
	if r.Tags == nil {
		return nil
	}
	return []string{"-tags=" + strings.Join(r.Tags, ",")}
}

// Context returns the build that the go command would make. Only that command
// knows what go env -w has set and whether there is a C compiler, so it is asked,
// once. Where it is not installed, this program's defaults have to do.
func (r *Reader) Context() build.Context {
	if r.context != nil {
		return *r.context
	}
	ctxt := build.Default
	ctxt.BuildTags = r.Tags
	const format = `{{with context}}{{println .GOOS}}{{println .GOARCH}}{{println .CgoEnabled}}` +
		`{{join .BuildTags " "}} {{join .ToolTags " "}} {{join .ReleaseTags " "}}{{end}}`
	cmd := exec.Command("go", slices.Concat([]string{"list", "-modfile=", "-f", format}, r.BuildFlags(), []string{"unsafe"})...)
	cmd.Env = append(cmd.Environ(), "GO111MODULE=off") // The answer may not depend on a go.mod that is untidy.
	out, err := cmd.Output()
	if lines := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"); err == nil && len(lines) == 4 {
		ctxt = build.Context{GOOS: lines[0], GOARCH: lines[1], CgoEnabled: lines[2] == "true", Compiler: "gc", BuildTags: strings.Fields(lines[3])}
	}
	r.context = &ctxt
	return ctxt
}
