package parse

import (
	"bytes"
	"slices"
	"strings"
)

// maxIndent stops the text of a very deep tree from growing with depth times nodes.
const maxIndent = 64

// printer writes lines, indentation and comments.
type printer struct {
	buf       []byte
	indent    int
	atStart   bool // nothing is in this block yet, so it takes no empty line
	flat      bool // line ends and comments are left out
	breakList bool // the next list gets a line for each item
	statement int  // where the statement that must fit on one line began
}

func (p *printer) text(parts ...string) {
	for _, s := range parts {
		p.buf = append(p.buf, s...)
	}
}

func (p *printer) separate(i int, separator string) {
	if i > 0 {
		p.text(separator)
	}
}

func (p *printer) blankLine() {
	if !p.atStart && !bytes.HasSuffix(p.buf, []byte("\n\n")) {
		p.text("\n")
	}
}

func (p *printer) startLine(blankBefore bool) {
	if blankBefore {
		p.blankLine()
	}
	p.atStart = false
	p.text(strings.Repeat("\t", min(p.indent, maxIndent)))
}

// indented ends the line of an opening bracket, writes the lines inside, and
// starts the line of the closing one.
func (p *printer) indented(inline []Comment, inside func()) {
	p.indent++
	p.atStart = true
	p.endLine(inline)
	inside()
	p.indent--
	p.startLine(false)
}

// above writes the comments above a statement, and starts its line.
func (p *printer) above(t *Trivia) {
	p.commentLines(t.Above)
	p.startLine(t.BlankBefore)
}

func (p *printer) commentLines(comments []Comment) {
	for _, c := range comments {
		for i, text := range wellFormed(c.Text) {
			p.startLine(c.BlankBefore && i == 0)
			p.text(text, "\n")
		}
	}
}

// endLine ends the line with comments. Nothing can follow a // comment, so any
// after one go on the next lines.
func (p *printer) endLine(groups ...[]Comment) {
	closed := false
	for _, c := range slices.Concat(groups...) {
		for _, text := range wellFormed(c.Text) {
			if closed {
				p.text("\n")
				p.startLine(false)
			} else {
				p.text(" ")
			}
			p.text(text)
			closed = closed || strings.HasPrefix(text, "//")
		}
	}
	p.text("\n")
}

// wellFormed returns a comment's text as one or more whole comments. An
// importer may pass a description as it found it: none of it becomes code.
func wellFormed(text string) []string {
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
	text = trimLines(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"))
	if rest, ok := strings.CutPrefix(text, "/*"); ok && len(rest) >= 2 && strings.Index(rest, "*/") == len(rest)-2 {
		return []string{text}
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if !strings.HasPrefix(line, "//") {
			lines[i] = strings.TrimSuffix("// "+line, " ")
		}
	}
	return lines
}

func (t *Trivia) hasComments() bool { return len(t.Above)+len(t.Inline) > 0 || t.closesWithComments() }

func (t *Trivia) closesWithComments() bool { return len(t.Closing)+len(t.After) > 0 }

// hasBlank reports whether an empty line sets the owner apart from what comes before.
func (t *Trivia) hasBlank() bool {
	return t.BlankBefore || slices.ContainsFunc(t.Above, func(c Comment) bool { return c.BlankBefore })
}
