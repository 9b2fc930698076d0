package view

import (
	"fmt"
	"path/filepath"
	"sort"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/parse"
)

// A fileView is all that the page knows of a document.
type fileView struct {
	Name        string           `json:"name"`
	Revision    string           `json:"revision"`
	Locked      string           `json:"locked,omitempty"` // why it cannot be edited
	Diagnostics []diagnosticView `json:"diagnostics"`
	Decls       []declView       `json:"decls"`
	Trees       []treeView       `json:"trees"`
	Builtins    []builtinView    `json:"builtins"`
	Declarables []declarable     `json:"declarables"`
}

type diagnosticView struct {
	Severity string    `json:"severity"`
	Code     diag.Code `json:"code"`
	Place    string    `json:"place"`
	Message  string    `json:"message"`
	Fix      string    `json:"fix,omitempty"`
	FixAt    string    `json:"fixAt,omitempty"` // set if the page can apply the fix
	Owner    key       `json:"owner,omitempty"` // the node or declaration that it is about
}

func (d *document) view() *fileView {
	v := &fileView{
		Name: filepath.Base(d.path), Revision: d.revision, Locked: d.main.locked(), Decls: d.declarations(),
		Diagnostics: []diagnosticView{}, Trees: d.trees(), Builtins: builtins(), Declarables: declarables,
	}
	for _, problem := range d.diagnostics {
		place := diag.Span{Filename: filepath.Base(problem.Pos.Filename), Line: problem.Pos.Line}
		view := diagnosticView{problem.Severity.String(), problem.Code, place.String(), problem.Message, problem.Fix, "", d.owner(problem.Pos)}
		if f := d.source(problem.Pos.Filename); problem.Edits != nil && f.unwritable() == "" {
			view.FixAt = exactPlace(problem)
		}
		v.Diagnostics = append(v.Diagnostics, view)
	}
	return v
}

func exactPlace(problem diag.Diagnostic) string {
	return fmt.Sprint(filepath.Base(problem.Pos.Filename), ":", problem.Pos.Offset)
}

// owner returns the innermost item that holds a place. For a goto, that is its
// machine or state.
func (d *document) owner(pos diag.Span) (found key) {
	file := d.source(pos.Filename).syntax
	if file == nil {
		return 0
	}
	decl := lastBefore(file.Decls, pos)
	if decl == nil {
		return 0
	}
	found = d.bySyntax[decl].key
	for n := lastBefore(decl.Body, pos); n != nil && !d.isGoto(d.bySyntax[n]); n = lastBefore(n.Children, pos) {
		found = d.bySyntax[n].key
	}
	return found
}

// lastBefore returns the last of a list that does not start after pos, or nil.
func lastBefore[T parse.Syntax](list []T, pos diag.Span) (last T) {
	if i := sort.Search(len(list), func(i int) bool { return list[i].Span().Offset > pos.Offset }); i > 0 {
		return list[i-1]
	}
	return last
}
