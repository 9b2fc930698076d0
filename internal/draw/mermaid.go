package draw

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"

	"github.com/btgen/btgen/ir"
)

// Mermaid returns one flowchart, with a subgraph for each tree if there are
// several. Mermaid may reorder siblings, so their edges are numbered. Gotos are
// lines in their state, since edges between siblings would bend the tree.
func Mermaid(trees []*ir.Tree) []byte {
	var b bytes.Buffer
	b.WriteString("flowchart TD\n")
	for i, tree := range trees {
		id := func(n *ir.Node) string { return fmt.Sprintf("t%dn%d", i, n.ID) }
		if len(trees) > 1 {
			fmt.Fprintf(&b, "  subgraph t%d[%s]\n  direction TB\n", i, mermaidString(tree.Name))
		}
		for _, n := range tree.Nodes {
			text := lines(n)
			for _, g := range n.Gotos {
				text = append(text, oneLine("→ "+g.Text))
			}
			shape := "(%s)"
			if isChip(n) {
				shape = "([%s])"
			}
			fmt.Fprintf(&b, "  %s"+shape+":::%sNode\n", id(n), mermaidString(text...), paletteOf(n).family)
		}
		for _, n := range tree.Nodes {
			for place, child := range n.Children {
				number := ""
				if len(n.Children) > 1 {
					number = fmt.Sprintf("|%d|", place+1)
				}
				fmt.Fprintf(&b, "  %s -->%s %s\n", id(n), number, id(child))
			}
		}
		if len(trees) > 1 {
			b.WriteString("  end\n")
		}
	}
	for _, p := range palettes {
		fmt.Fprintf(&b, "  classDef %sNode fill:%s,stroke:%s,color:#171c26\n", p.family, p.fill, p.ink)
	}
	return b.Bytes()
}

// mermaidString quotes lines of text. Mermaid reads HTML, Markdown, icons and
// formulas even inside quotes, so only characters that are known to be inert
// are written as they are.
func mermaidString(lines ...string) string {
	var b strings.Builder
	b.WriteByte('"')
	for i, line := range lines {
		if i > 0 {
			b.WriteString("<br>")
		}
		runes := []rune(line)
		for j, r := range runes {
			inWord := j > 0 && j+1 < len(runes) && isAlphanumeric(runes[j-1]) && isAlphanumeric(runes[j+1])
			if isAlphanumeric(r) || r > unicode.MaxLatin1 || strings.ContainsRune(" (,'?/", r) ||
				inWord && strings.ContainsRune("_.-", r) || r == ')' && j == len(runes)-1 {
				b.WriteRune(r)
			} else {
				fmt.Fprintf(&b, "#%d;", r)
			}
		}
	}
	b.WriteByte('"')
	return b.String()
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
