package lsp

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/parse"
)

// touches reports whether the cursor is in a place of its document, or just after it.
func (q question) touches(at diag.Span) bool {
	return at.Filename == q.doc.path && at.Offset <= q.offset && q.offset <= at.End()
}

// name returns the declared name at the cursor, and what it means or nil.
func (q question) name() (diag.Span, *check.Def) {
	return q.doc.info.NameAt(diag.Span{Filename: q.doc.path, Offset: q.offset})
}

// decl returns the declaration at the cursor, or an empty one.
func (q question) decl() *parse.Decl {
	for _, d := range q.doc.syntax().Decls {
		if q.touches(d.Pos) {
			return d
		}
	}
	return new(parse.Decl)
}

func (q question) definition() (any, error) {
	if _, def := q.name(); def != nil {
		return []location{q.location(def.Pos)}, nil
	}
	if d := q.decl(); d.Keyword == "use" && q.doc.info.Files[check.UsedPath(q.doc.path, d)] != nil {
		return []location{{URI: q.file(check.UsedPath(q.doc.path, d)).uri}}, nil
	}
	return q.implementation()
}

// everywhere checks some graphs with all that use them, as they are on disk now.
func (q question) everywhere(paths ...string) *check.Info {
	texts := q.overlay()
	return texts.analyze(survey(texts, q.roots(), append(paths, q.doc.path)...).withUsers(paths...)...).info
}

func (q question) references() (any, error) {
	_, def := q.name()
	if def == nil {
		return nil, nil
	}
	var found []diag.Span
	if q.Context.IncludeDeclaration {
		found = append(found, def.Pos)
	}
	for pos, d := range q.everywhere(def.Pos.Filename).Uses {
		if d.Pos == def.Pos {
			found = append(found, pos)
		}
	}
	slices.SortFunc(found, func(a, b diag.Span) int { return cmp.Or(cmp.Compare(a.Filename, b.Filename), a.Offset-b.Offset) })
	locations := []location{}
	for _, pos := range found {
		locations = append(locations, q.location(pos))
	}
	return locations, nil
}

// renaming returns the name at the cursor, and all that a new name may reach.
func (q question) renaming() (diag.Span, *check.Info, error) {
	at, def := q.name()
	if def == nil {
		return at, nil, errors.New("there is no name here that a graph declares")
	}
	// A state goes along with an enum member, which another file may declare.
	files := map[string]bool{def.Pos.Filename: true}
	for {
		paths := slices.Sorted(maps.Keys(files))
		info := q.everywhere(paths...)
		places, err := info.Renaming(at, def.Name)
		for _, pos := range places {
			if info.Defs[pos] != nil {
				files[pos.Filename] = true
			}
		}
		if len(files) == len(paths) {
			return at, info, err
		}
	}
}

func (q question) prepareRename() (any, error) {
	at, _, err := q.renaming()
	return q.doc.span(at), err
}

func (q question) rename() (any, error) {
	at, info, err := q.renaming()
	if err != nil {
		return nil, err
	}
	list, err := edit.Rename(info, at, norm.NFC.String(q.NewName))
	return q.edits(list), err
}

// implementation finds the Go method, field or type for the name at the cursor.
func (q question) implementation() (any, error) {
	var declared []diag.Span
	w, path := q.workspace(), q.doc.path
	_, def := q.name()
	switch d := q.decl(); {
	case def != nil && q.doc.graph != nil:
		declared = append(declared, def.Pos)
	case def != nil: // Only a graph without errors can be bound, and the saved one may have none.
		w.texts = nil
		for pos, saved := range w.texts.analyze(path).info.Defs {
			if saved.Name == def.Name && saved.Keyword == def.Keyword {
				declared = append(declared, pos)
			}
		}
	case d.Keyword == "host" && q.doc.graph != nil:
		declared = append(declared, q.doc.graph.Host.Type.Pos)
	default:
		return nil, nil
	}
	return slowAnswer(func(ctx context.Context) (any, error) {
		plan, _ := w.bind(ctx, path)
		found := []location{}
		for _, out := range plan.Outputs {
			for _, pos := range declared {
				for _, place := range out.Implementations(pos) {
					if at := w.goLocation(place); !slices.Contains(found, at) {
						found = append(found, at)
					}
				}
			}
		}
		return found, nil
	}), nil
}

// goLocation takes a place that may come from a compiled package, which knows only the line.
func (p *places) goLocation(place diag.Span) location {
	if f := p.file(place.Filename); place.Column == 1 && place.Line <= len(f.starts) {
		line := f.line(place.Line - 1)
		place.Column, place.Len = 1+len(line)-len(strings.TrimLeft(line, " \t")), 0
	}
	return p.location(place)
}
