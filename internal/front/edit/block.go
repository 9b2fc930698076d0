package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/parse"
)

// Insert adds the node that text spells to parent, which is a node, a tree or a
// subtree. The index is from 0 to the number of children.
func (f File) Insert(parent parse.Syntax, index int, text string) ([]diag.Edit, error) {
	p, err := parseNode(text)
	if err != nil {
		return nil, err
	}
	return f.insert(parent, index, p), nil
}

func parseNode(text string) (piece, error) {
	p, err := parseNodes(text)
	if err != nil || len(p.Decls[0].Body) != 1 {
		return piece{}, fmt.Errorf("%.40q is not one node", text)
	}
	return p.piece(p.Decls[0].Body[0]), nil
}

func blockOf(parent parse.Syntax) (children []*parse.Node, braces bool) {
	if n, ok := parent.(*parse.Node); ok {
		return n.Children, n.Braces
	}
	return parent.(*parse.Decl).Body, true
}

func (f File) insert(parent parse.Syntax, index int, p piece) []diag.Edit {
	children, braces := blockOf(parent)
	outer, end := f.indent(parent.Span()), parent.Span().End()
	indent := outer + f.step()
	if len(children) == 0 {
		text := "\n" + indent + p.indented(indent) + "\n" + outer
		if p.isOneLine() && (!braces || strings.HasSuffix(f.Text[:end], "{}")) {
			text = " " + p.indented("") + " "
		}
		if !braces {
			return f.replace(end, end, " {"+text+"}")
		}
		start, first := f.blanksBefore(end - 1)
		if first {
			text = text[1:]
		}
		return f.replace(start, end-1, text)
	}
	sibling := f.piece(children[min(index, len(children)-1)])
	_, first := f.blanksBefore(sibling.start)
	if first {
		indent = f.indent(sibling.syntax.Span())
	}
	separator := "\n" + indent
	if !first && p.isOneLine() && sibling.isOneLine() {
		separator = "; "
	}
	if index == len(children) {
		return f.put(sibling.end, sibling.end, separator, p, indent)
	}
	text := p.indented(indent) + separator
	if !first && p.commented {
		text = separator + text
	}
	return f.replace(sibling.start, sibling.start, text)
}

// Declare adds a declaration of one line: after the last of its keyword, or
// else after whatever stands before the first tree.
func (f File) Declare(text string) []diag.Edit {
	var last *parse.Decl
	keyword, _, _ := strings.Cut(text, " ")
	top := true
	for _, d := range f.Decls {
		top = top && d.Keyword != "tree" && d.Keyword != "subtree"
		if d.Keyword == keyword || top && (last == nil || last.Keyword != keyword) {
			last = d
		}
	}
	switch {
	case last != nil:
		end := f.piece(last).end
		if rest := f.restOfLine(end); rest != "" && rest != ";" {
			text += ";"
		}
		return f.replace(end, end, "\n"+f.indent(last.Pos)+text)
	case len(f.Decls) > 0:
		start := f.piece(f.Decls[0]).start
		return f.replace(start, start, text+"\n\n"+f.indent(f.Decls[0].Pos))
	}
	return f.replace(0, 0, text+"\n")
}

// Delete removes a node or declaration, with its own comments.
func (f File) Delete(x parse.Syntax) []diag.Edit {
	p := f.piece(x)
	isGap := func(r rune) bool { return r == ';' || isBlank(r) }
	start, first := f.blanksBefore(p.start)
	end := len(f.Text) - len(strings.TrimLeftFunc(f.Text[p.end:], isGap))
	switch rest := f.restOfLine(end); {
	case first && rest == "":
		end = min(end+1, len(f.Text))
		if (start == 0 || strings.HasSuffix(f.Text[:start], "\n\n")) && strings.HasPrefix(f.Text[end:], "\n") {
			end++ // One empty line is enough.
		}
		return f.replace(start, end, "")
	case !first && (rest == "" || rest == "}"):
		return f.replace(len(strings.TrimRightFunc(f.Text[:start], isGap)), p.end, "")
	}
	return f.replace(p.start, end, "")
}

// Reorder moves one of some siblings to the place of another. Those between them
// close up, and whatever else stands among them, such as an empty line, stays.
func (f File) Reorder(siblings []*parse.Node, from, to int) []diag.Edit {
	var edits []diag.Edit
	for i, n := range slices.Insert(slices.Delete(slices.Clone(siblings), from, from+1), to, siblings[from]) {
		if n != siblings[i] {
			edits = append(edits, f.overwrite(siblings[i], f.piece(n))...)
		}
	}
	return edits
}

// Move gives n, with its own comments, to another parent, as Insert would.
func (f File) Move(n *parse.Node, parent parse.Syntax, index int) ([]diag.Edit, error) {
	if at := parent.Span().Offset; n.Span().Offset <= at && at < n.End {
		return nil, errors.New("a node cannot be moved into itself")
	}
	children, _ := blockOf(parent)
	if i := slices.Index(children, n); i >= 0 && (index == i || index == i+1) {
		return nil, nil // It is there already.
	}
	return append(f.Delete(n), f.insert(parent, index, f.piece(n))...), nil
}

// Wrap makes adjacent siblings the children of a new node, such as "repeat(3)".
func (f File) Wrap(siblings []*parse.Node, head string) ([]diag.Edit, error) {
	p, err := parseNode(head)
	if err != nil || p.syntax.(*parse.Node).Braces || p.syntax.Span().Len != len(head) {
		return nil, fmt.Errorf("%.40q is not the head of a node", head)
	}
	first, last := siblings[0], siblings[len(siblings)-1]
	if text := f.Text[first.Span().Offset:last.End]; !strings.Contains(text, "\n") {
		return f.replace(first.Span().Offset, last.End, head+" { "+text+" }"), nil
	}
	// The siblings are indented as one piece, so that what is between them stays.
	all, indent := f.run(siblings), f.indent(first.Span())
	text := head + " {\n" + indent + f.step() + all.indented(indent+f.step()) + "\n" + indent + "}"
	if f.restOfLine(all.end) != "" {
		text += "\n" + indent
	}
	return f.replace(all.start, all.end, text), nil
}
