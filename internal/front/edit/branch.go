package edit

import (
	"fmt"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/parse"
)

// Copy returns the text of nodes with their own comments, each from the start of a line.
func (f File) Copy(nodes []*parse.Node) string {
	texts := make([]string, len(nodes))
	for i, n := range nodes {
		texts[i] = f.piece(n).indented("")
	}
	return strings.Join(texts, "\n")
}

// Paste is Insert for a text of any number of nodes and comments.
func (f File) Paste(parent parse.Syntax, index int, text string) ([]diag.Edit, error) {
	p, err := parseNodes(text)
	if err != nil {
		return nil, err
	}
	// A new block gets lines of its own if there is room, since more may follow.
	if children, _ := blockOf(parent); len(children) == 0 {
		_, first := f.blanksBefore(parent.Span().Offset)
		p.open = p.open || first && f.restOfLine(parent.Span().End()) == ""
		return f.insert(parent, index, p), nil
	}
	// A block of one line stays so, if each of the nodes fits into it.
	nodes, at := p.syntax.(*parse.Node).Children, parent.Span()
	if all := p.Copy(nodes); p.Comments == nil && strings.Count(all, "\n") == len(nodes)-1 && !strings.Contains(f.Text[at.Offset:at.End()], "\n") {
		p, err = parseNodes(strings.ReplaceAll(all, "\n", "; "))
	}
	return f.insert(parent, index, p), err
}

// FirstName returns the name of the first of the nodes that a text spells.
func FirstName(text string) (string, error) {
	p, err := parseNodes(text)
	if err != nil {
		return "", err
	}
	return p.syntax.(*parse.Node).Name.Name, nil
}

// parseNodes returns all of a text as one piece.
func parseNodes(text string) (piece, error) {
	const head, tail = "tree T {\n", "\n}"
	text = strings.TrimRightFunc(strings.ReplaceAll(text, "\r\n", "\n"), func(r rune) bool { return r == ';' || parse.IsSpace(r) })
	file, list := parse.Parse("", head+text+tail, nil)
	if list != nil || len(file.Decls) != 1 || len(file.Decls[0].Body) == 0 || file.Decls[0].Pos.End() != len(file.Text) {
		return piece{}, fmt.Errorf("%.40q is not the text of nodes", text)
	}
	nodes, end := file.Decls[0].Body, len(head+text)
	p := piece{File: File{file}, syntax: &parse.Node{Name: nodes[0].Name, Children: nodes}, end: end}
	p.start = end - len(strings.TrimLeftFunc(text, func(r rune) bool { return r == ';' || parse.IsSpace(r) }))
	p.commented = p.start < nodes[0].Span().Offset
	if n := len(file.Comments); n > 0 {
		p.open = file.Comments[n-1].Pos.End() == end && isLineComment(file.Comments[n-1])
	}
	return p, nil
}

// Replace puts the nodes that text spells in the place of n and its own comments.
func (f File) Replace(n *parse.Node, text string) ([]diag.Edit, error) {
	p, err := parseNodes(text)
	if err != nil {
		return nil, err
	}
	return f.overwrite(n, p), nil
}

func (f File) overwrite(n *parse.Node, p piece) []diag.Edit {
	place, prefix, indent := f.piece(n), "", f.indent(n.Span())
	if _, first := f.blanksBefore(place.start); !first && p.commented {
		prefix = "\n" + indent
	}
	return f.put(place.start, place.end, prefix, p, indent)
}

// Unwrap puts the children of n in its place. Its own comments go above them.
func (f File) Unwrap(n *parse.Node) ([]diag.Edit, error) {
	if len(n.Children) == 0 {
		return nil, fmt.Errorf("%s has no children to take its place", n.Name.Name)
	}
	whole, all := f.piece(n), f.run(n.Children)
	var lines []string
	for _, c := range f.commentsIn(whole.start, whole.end) {
		if c.Pos.Offset < all.start || c.Pos.Offset >= all.end {
			lines = append(lines, c.Text)
		}
	}
	return f.Replace(n, strings.Join(append(lines, all.indented("")), "\n"))
}

// run returns adjacent siblings as one piece, with what is between them.
func (f File) run(siblings []*parse.Node) piece {
	all := f.piece(siblings[0])
	all.syntax, all.end = &parse.Node{Name: siblings[0].Name, Children: siblings}, f.piece(siblings[len(siblings)-1]).end
	return all
}

// SetKind gives n another name and no arguments. Its label and children stay.
func (f File) SetKind(n *parse.Node, name string) ([]diag.Edit, error) {
	return f.set(n.Name.Pos.Offset, n.ArgsEnd, name, n.Name.Pos, headEnd(n)), CheckName(name)
}

// CheckName refuses a text that is anything but one name.
func CheckName(name string) error {
	x, _ := parse.ParseExpr("", name)
	if id, ok := x.(*parse.Ident); !ok || id.Name != name {
		return fmt.Errorf("%.40q is not a name, which is letters, digits and _", name)
	}
	return nil
}
