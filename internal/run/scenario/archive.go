// Package scenario plays the host of a tree from a script, and compares what
// the tree does with what the script expects. docs/scenarios.md has the format.
package scenario

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/front/source"
	"github.com/btgen/btgen/internal/typo"
)

// Archive is a txtar file that holds scenarios, and perhaps their graphs.
type Archive struct {
	Path      string
	Files     []File // other than scenarios
	Scenarios []*Scenario

	src  []byte // as stored, whose encoding an update keeps
	text string
}

// File is a file inside an archive.
type File struct {
	Name string
	Line int // of its marker in the archive
	Text string
}

// looseMarker matches a marker with any kind of space in and around it. Package
// txtar would take that for text, and run two parts together.
var looseMarker = regexp.MustCompile(`(?m)^[\t\v\f\x85\pZ]*--[\t\v\f\x85\pZ]+(.+)[\t\v\f\x85\pZ]--[\t\v\f\x85\pZ]*$`)

// Open is Read for a file on disk.
func Open(path string) (*Archive, diag.List) {
	src, list := load.Read(path)
	if list.HasErrors() {
		return nil, list
	}
	return Read(path, src)
}

// Read reads an archive. It returns nil if the list has errors.
func Read(path string, src []byte) (*Archive, diag.List) {
	text, list := source.Decode(path, src)
	if list != nil {
		return nil, list
	}
	a := &Archive{Path: path, src: src, text: text}
	parts := txtar.Parse(looseMarker.ReplaceAll([]byte(text), []byte("-- $1 --")))

	var errs mistakes
	seen := map[string]bool{}
	line := 1 + bytes.Count(parts.Comment, []byte("\n"))
	for _, part := range parts.Files {
		f := File{part.Name, line, string(part.Data)}
		if seen[f.Name] {
			errs.add(a.pos(line), "give one of them another name", "the archive has two files named %q", f.Name)
		}
		seen[f.Name] = true
		switch {
		case isScenario(f.Name):
			a.Scenarios = append(a.Scenarios, a.readScenario(f, &errs))
		case isGraph(f.Name):
			a.Files = append(a.Files, f)
		default:
			// Passing over it would let a misspelt scenario count as passed.
			errs.add(a.pos(line), `write "-- scenario --", "-- scenario NAME --" or "-- NAME.bt --"`, "%q is neither a scenario nor a graph", f.Name)
		}
		line += 1 + strings.Count(f.Text, "\n")
	}
	if len(a.Scenarios) == 0 && len(errs) == 0 {
		errs.add(a.pos(1), `put the line "-- scenario --" above the steps`, "the file holds no scenario")
	}
	if len(errs) > 0 {
		return nil, diag.List(errs)
	}
	return a, nil
}

// isScenario reports whether the file of that name in an archive is a scenario.
func isScenario(name string) bool {
	first, _, _ := strings.Cut(strings.ToLower(name), " ")
	return strings.HasPrefix(first, "scenario") && !strings.ContainsAny(first, "./") && !isGraph(name)
}

// isGraph reports whether the name is that of a graph, or of a file of node models.
func isGraph(name string) bool {
	return slices.Contains([]string{".bt", ".xml", ".json", ".b3", ".btproj"}, strings.ToLower(path.Ext(name)))
}

// Text returns the archive as UTF-8 with \n for every line end.
func (a *Archive) Text() string { return a.text }

// pos returns the place at which a line starts.
func (a *Archive) pos(line int) diag.Span { return diag.Span{Filename: a.Path, Line: line, Column: 1} }

// codeScenario is the code of every mistake in a scenario file.
const codeScenario diag.Code = "bad-scenario"

// mistakes collects the errors in a scenario.
type mistakes diag.List

// maxMistakes keeps the report on a file that is no scenario at all short.
const maxMistakes = 20

func (m *mistakes) add(pos diag.Span, fix, format string, args ...any) {
	if len(*m) < maxMistakes {
		*m = append(*m, mistake(pos, fix, format, args...)...)
	}
}

// mistake returns the list of one error.
func mistake(pos diag.Span, fix, format string, args ...any) diag.List {
	return diag.List{{Pos: pos, Code: codeScenario, Message: fmt.Sprintf(format, args...), Fix: fix}}
}

// suggest returns the fix for a name that is not among the candidates.
func suggest(name string, candidates []string) string {
	const few = 12
	if near := typo.Closest(name, candidates); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(candidates) > 0 && len(candidates) <= few {
		return "write one of " + strings.Join(candidates, ", ")
	}
	return ""
}
