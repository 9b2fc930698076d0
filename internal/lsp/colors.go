package lsp

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/btgen/btgen/parse"
)

// colors is the legend of semantic tokens, which are all the highlighting that some editors have.
var colors = []string{"keyword", "comment", "string", "number", "type", "function", "variable", "property", "enumMember", "parameter"}

var itemColors = map[itemKind]string{typeItem: "type", methodItem: "function", fieldItem: "property", memberItem: "enumMember"}

func (q question) colors() (any, error) {
	names := q.nameColors()
	data, last := []int{}, position{}
	for t := range parse.Tokens(q.doc.path, q.doc.content) {
		color := names[t.Pos.Offset]
		switch {
		case t.Kind == token.COMMENT:
			color = "comment"
		case t.Kind == token.STRING:
			color = "string"
		case t.Kind != token.IDENT && t.Kind.IsLiteral():
			color = "number"
		}
		if color == "" {
			continue
		}
		at := q.doc.position(t.Pos.Offset)
		for line := range strings.SplitSeq(q.doc.content[t.Pos.Offset:t.Pos.End()], "\n") {
			if line != "" {
				if at.Line > last.Line {
					last.Character = 0
				}
				data, last = append(data, at.Line-last.Line, at.Character-last.Character, units(line), slices.Index(colors, color), 0), at
			}
			at = position{Line: at.Line + 1}
		}
	}
	return map[string][]int{"data": data}, nil
}

// nameColors returns the color of each name that has one, by its offset.
func (q question) nameColors() map[int]string {
	names := map[int]string{}
	addType := func(t *parse.Type) {
		for ; t != nil; t = t.Elem {
			if t.Form == parse.NamedType {
				names[t.Pos.Offset] = "type"
			}
		}
	}
	for _, d := range q.doc.syntax().Decls {
		parse.Walk(d, func(x parse.Syntax) {
			switch x := x.(type) {
			case *parse.Decl:
				names[x.Pos.Offset] = "keyword"
				addType(x.Type)
				for _, p := range x.Params {
					addType(p.Type)
				}
			case *parse.Node:
				if _, ok := findCallee(q.doc.info, x.Name, true); ok {
					names[x.Name.Pos.Offset] = "keyword"
				}
			case *parse.Call:
				names[x.Name.Pos.Offset] = "function"
			case *parse.Arg:
				if x.Name.Name != "" {
					names[x.Name.Pos.Offset] = "parameter"
				}
			}
		})
	}
	for pos, def := range q.doc.info.Names(q.doc.path) {
		names[pos.Offset] = cmp.Or(itemColors[kindOf(def)], "variable")
	}
	return names
}
