package lsp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/source"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// symbolKinds gives a keyword its icon. The others are methods of the host.
var symbolKinds = map[string]symbolKind{
	"host": classSymbol, "import": moduleSymbol, "use": moduleSymbol, "enum": enumSymbol, "type": structSymbol,
	"var": variableSymbol, "keep": variableSymbol, "timer": variableSymbol, "renamed": variableSymbol,
	"const": constantSymbol, "param": constantSymbol, "member": fieldSymbol, "event": eventSymbol, "message": eventSymbol,
	"tree": classSymbol, "subtree": functionSymbol, "property": objectSymbol, "assume": objectSymbol,
}

func (q question) outline() (any, error) { return q.declSymbols(q.doc.syntax().Decls), nil }

func (q question) symbol(name, detail string, kind symbolKind, whole, selected diag.Span) symbol {
	return symbol{Name: cmp.Or(strings.TrimSpace(name), detail), Detail: detail, Kind: kind, Range: q.doc.span(whole), SelectionRange: q.doc.span(selected)}
}

func (q question) declSymbols(decls []*parse.Decl) []symbol {
	symbols := []symbol{}
	for _, d := range decls {
		if d.Keyword == "field" {
			for _, p := range d.Params {
				symbols = append(symbols, q.symbol(p.Name.Name, d.Keyword, fieldSymbol, d.Pos, p.Name.Pos))
			}
			continue
		}
		name := d.Name
		switch {
		case d.Path != nil:
			name = parse.Ident{Pos: d.Path.Pos, Name: d.Path.Text}
		case name.Name == "" && d.Type != nil:
			name = parse.Ident{Pos: d.Type.Pos, Name: q.doc.content[d.Type.Pos.Offset:d.Type.Pos.End()]}
		}
		s := q.symbol(name.Name, d.Keyword, cmp.Or(symbolKinds[d.Keyword], methodSymbol), d.Pos, cmp.Or(name.Pos, d.Pos))
		for _, m := range d.Members {
			s.Children = append(s.Children, q.symbol(m.Name.Name, "", memberSymbol, m.Name.Pos, m.Name.Pos))
		}
		s.Children = slices.Concat(s.Children, q.declSymbols(d.Vars), q.nodeSymbols(d.Body))
		symbols = append(symbols, s)
	}
	return symbols
}

// nodeSymbols returns the states, and the nodes that have a label.
func (q question) nodeSymbols(nodes []*parse.Node) (symbols []symbol) {
	for _, n := range nodes {
		var s symbol
		switch {
		case q.doc.info.Kinds[n] == ir.State && len(n.Args) > 0:
			s = q.symbol(parse.FormatExpr(n.Args[0].Value), n.Name.Name, memberSymbol, n.Span(), n.Args[0].Span())
		case n.Label != nil:
			s = q.symbol(diag.Printable(n.Label.Text), n.Name.Name, objectSymbol, n.Span(), n.Label.Pos)
		default:
			symbols = append(symbols, q.nodeSymbols(n.Children)...)
			continue
		}
		s.Children = q.nodeSymbols(n.Children)
		symbols = append(symbols, s)
	}
	return symbols
}

// folds returns the blocks, less the line of their closing bracket, and the runs of comments.
func (q question) folds() (any, error) {
	folds := []foldingRange{}
	add := func(f foldingRange) {
		if last := len(folds) - 1; f.EndLine > f.StartLine && (last < 0 || folds[last].StartLine != f.StartLine) {
			folds = append(folds, f)
		}
	}
	for _, d := range q.doc.syntax().Decls {
		parse.Walk(d, func(x parse.Syntax) {
			switch x.(type) {
			case *parse.Decl, *parse.Node:
				at := q.doc.span(x.Span())
				add(foldingRange{StartLine: at.Start.Line, EndLine: at.End.Line - 1})
			}
		})
	}
	var run foldingRange
	for _, c := range q.doc.syntax().Comments {
		at := q.doc.span(c.Pos)
		if strings.TrimSpace(q.doc.line(at.Start.Line)[:c.Pos.Column-1]) != "" {
			continue
		}
		if run.Kind == "" || at.Start.Line > run.EndLine+1 {
			add(run)
			run = foldingRange{StartLine: at.Start.Line, Kind: "comment"}
		}
		run.EndLine = at.End.Line
	}
	add(run)
	return folds, nil
}

// format leaves a file with errors of syntax alone. Its edit leaves out the lines at
// both ends that stay, so that the editor keeps its marks there.
func (q question) format() (any, error) {
	old, hasMark := strings.CutPrefix(q.doc.content, "\uFEFF")
	syntax, list := source.Parse(q.doc.path, []byte(old))
	if list != nil {
		return nil, nil
	}
	formatted := string(parse.Format(syntax))
	if formatted == old {
		return []textEdit{}, nil
	}
	if hasMark {
		formatted = "\uFEFF" + formatted
	}
	start, end := 0, len(q.doc.content)
	lines := slices.Collect(strings.Lines(formatted))
	for len(lines) > 0 && strings.HasPrefix(q.doc.content[start:], lines[0]) {
		start, lines = start+len(lines[0]), lines[1:]
	}
	for len(lines) > 0 && strings.HasSuffix(q.doc.content[start:end], "\n"+lines[len(lines)-1]) {
		end, lines = end-len(lines[len(lines)-1]), lines[:len(lines)-1]
	}
	return []textEdit{q.doc.edit(start, end, strings.Join(lines, ""))}, nil
}
