package parse

import (
	"bytes"
	"hash/fnv"
	"slices"
	"unicode/utf8"
)

// maxOneLine is the longest that a statement with a block on its line may be.
// Indentation does not count, so moving a node never changes its shape.
const maxOneLine = 100

// Format returns the canonical text of a file, with all of its comments. It
// reads no positions, so the tree may be built or rearranged by a program.
// Formatting what Format wrote changes nothing.
func Format(f *File) []byte {
	p := printer{atStart: true}
	for i, d := range f.Decls {
		if i > 0 && (isTree(f.Decls[i-1].Keyword) || isTree(d.Keyword) && !d.hasBlank()) {
			p.blankLine()
		}
		p.decl(d)
	}
	p.commentLines(f.End)
	return p.buf
}

func (p *printer) decl(d *Decl) {
	p.above(&d.Trivia)
	start := p.header(d.Layout == Auto && len(d.Params) > 1, func() { p.declHeader(d) })
	empty := len(d.Members)+len(d.Vars)+len(d.Body) == 0
	switch {
	case !hasBlock(d.Keyword), isControl(d.Keyword) && empty && !d.closesWithComments():
		p.endLine(d.Inline, d.Closing, d.After)
	case !d.closesWithComments() && p.fits(start, empty, func() bool { return p.flatDeclBlock(d) }):
		p.endLine(d.Inline)
	default:
		p.block(&d.Trivia, func() {
			for _, m := range d.Members {
				p.above(&m.Trivia)
				p.text(m.Name.Name, ",")
				p.endLine(m.Inline, m.Closing, m.After)
			}
			for _, v := range d.Vars {
				p.decl(v)
			}
			p.nodes(d.Body)
		})
	}
}

func (p *printer) declHeader(d *Decl) {
	switch {
	case d.Keyword == "field":
		for i, field := range d.Params {
			p.separate(i, ", ")
			p.text(field.Name.Name)
		}
	case d.Keyword == "renamed":
		p.text(d.Keyword, " ", d.Name.Name, " to ", d.To.Name)
	case d.Name.Name != "":
		p.text(d.Keyword, " ", d.Name.Name)
	default:
		p.text(d.Keyword)
	}
	if d.Path != nil {
		p.text(" ")
		p.buf = appendString(p.buf, d.Path)
	}
	if hasParams(d.Keyword) || isEvent(d.Keyword) && len(d.Params) > 0 {
		p.params(d.Params)
	}
	if d.Type != nil {
		p.text(" ")
		p.typ(d.Type)
	}
	p.clause(" = ", d.Value)
	p.clause(" queue ", d.Queue)
	if d.NoCancel {
		p.text(" no_cancel")
	}
	if d.Haltable {
		p.text(" haltable")
	}
}

// flatDeclBlock writes what is in the braces of d, and reports whether it may share a line.
func (p *printer) flatDeclBlock(d *Decl) bool {
	if !p.flat && isTree(d.Keyword) || p.spreads(d.Layout, len(d.Vars)+len(d.Body)) {
		return false
	}
	for i, m := range d.Members {
		if !p.joins(i, ", ", &m.Trivia) {
			return false
		}
		p.text(m.Name.Name)
	}
	for i, v := range d.Vars {
		if !p.joins(i, "; ", &v.Trivia) {
			return false
		}
		p.declHeader(v)
	}
	return p.flatNodes(len(d.Vars), d.Body)
}

// spreads reports whether a block of so many items needs a line for each.
func (p *printer) spreads(layout Layout, items int) bool {
	return !p.flat && (layout == Expanded || layout == Auto && items > 1)
}

// joins starts item i of a block, and reports whether it may share the line.
func (p *printer) joins(i int, separator string, t *Trivia) bool {
	p.separate(i, separator)
	return p.flat || !t.hasComments() && !p.overflows()
}

func (p *printer) nodes(nodes []*Node) {
	for _, n := range nodes {
		p.above(&n.Trivia)
		start := p.header(n.Layout == Auto && len(n.Args) > 1, func() { p.nodeHeader(n) })
		empty := len(n.Children) == 0
		switch {
		case empty && !n.Braces:
			p.endLine(n.Inline, n.Closing, n.After)
		case !n.closesWithComments() && p.fits(start, empty, func() bool { return p.flatChildren(n) }):
			p.endLine(n.Inline)
		default:
			p.block(&n.Trivia, func() { p.nodes(n.Children) })
		}
	}
}

func (p *printer) nodeHeader(n *Node) {
	p.text(n.Name.Name)
	if len(n.Args) > 0 {
		p.args(n.Args)
	}
	if n.Label != nil {
		p.text(" ")
		p.buf = appendString(p.buf, n.Label)
	}
}

func (p *printer) flatChildren(n *Node) bool {
	return !p.spreads(n.Layout, len(n.Children)) && p.flatNodes(0, n.Children)
}

// flatNodes writes a; b { c } after so many other items, and reports whether
// those nodes may share a line.
func (p *printer) flatNodes(before int, nodes []*Node) bool {
	for i, child := range nodes {
		if !p.joins(before+i, "; ", &child.Trivia) {
			return false
		}
		p.nodeHeader(child)
		if len(child.Children) > 0 {
			if p.text(" { "); !p.flatChildren(child) {
				return false
			}
			p.text(" }")
		} else if child.Braces {
			p.text(" {}")
		}
	}
	return true
}

// header writes a statement up to its block, and returns where it began. If
// mayBreak is set and the line is too long, its list gets a line for each item.
func (p *printer) header(mayBreak bool, write func()) (start int) {
	start = len(p.buf)
	write()
	if p.statement = start; mayBreak && p.overflows() {
		p.buf, p.breakList = p.buf[:start], true
		write()
		p.breakList = false
	}
	return start
}

// fits tries to write a block on the line of the statement that began at
// start. If items refuses or the line is too long, it takes all of that back.
func (p *printer) fits(start int, empty bool, items func() bool) bool {
	if empty {
		p.text(" {}")
		return true
	}
	mark := len(p.buf)
	p.statement = start
	if p.text(" { "); items() {
		if p.text(" }"); !p.overflows() {
			return true
		}
	}
	p.buf = p.buf[:mark]
	return false
}

func (p *printer) overflows() bool {
	line := p.buf[p.statement:]
	return len(line) > maxOneLine*utf8.UTFMax || utf8.RuneCount(line) > maxOneLine || bytes.IndexByte(line, '\n') >= 0
}

func (p *printer) block(t *Trivia, items func()) {
	p.text(" {")
	p.indented(t.Inline, func() {
		items()
		p.commentLines(t.Closing)
	})
	p.text("}")
	p.endLine(t.After)
}

// Compact returns a text with the meaning of a file, on one line and without comments.
// It leaves out properties and assumptions, which generate nothing.
func Compact(f *File) string {
	p := printer{flat: true}
	for i, d := range slices.DeleteFunc(slices.Clone(f.Decls), func(d *Decl) bool { return isProof(d.Keyword) }) {
		p.separate(i, "; ")
		if p.declHeader(d); hasBlock(d.Keyword) {
			p.text(" { ")
			p.flatDeclBlock(d)
			p.text(" }")
		}
	}
	return string(p.buf)
}

// Digest identifies what a file offers to those that use it: all but its trees.
// Comments and layout do not count.
func Digest(f *File) uint64 {
	offered := slices.DeleteFunc(slices.Clone(f.Decls), func(d *Decl) bool { return d.Keyword == "tree" })
	h := fnv.New64a()
	h.Write([]byte(Compact(&File{Decls: offered})))
	return h.Sum64()
}
