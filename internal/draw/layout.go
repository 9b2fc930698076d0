package draw

import (
	"math"
	"strings"

	"github.com/btgen/btgen/ir"
)

const (
	indent    = 26 // of a child in an outline
	levelGap  = 44
	rowGap    = 14
	columnGap = 22
	chipGap   = 3
	chipInset = 6
	minWidth  = 132
	snap      = 40 // a parent that is this close to being above a child moves there

	bodyTextX = 46
	chipTextX = 27
)

// A card is a node with the decorators above it.
type card struct {
	boxes    []box // the chips, and then the node's own
	children []*card
	count    int // the cards of the branch, this one included

	x, y, width, height int

	// outline says that the children hang below the card, and do not stand side
	// by side. That keeps a tree close to the shape of a page.
	outline bool

	// Each branch has a block of its own, so that nothing overlaps.
	blockWidth, blockHeight int
	inset                   int // the card's place in its block
	dx, dy                  int // its place relative to its parent
}

// A box shows one node.
type box struct {
	node   *ir.Node
	chip   bool
	lines  []line
	height int
}

func newCard(n *ir.Node) *card {
	c := &card{count: 1, width: minWidth}
	for ; isChip(n); n = n.Children[0] {
		c.add(n, true, chipLines(n))
	}
	c.add(n, false, bodyLines(n))
	for _, child := range n.Children {
		below := newCard(child)
		c.children = append(c.children, below)
		c.count += below.count
	}
	return c
}

func (c *card) add(n *ir.Node, chip bool, lines []line) {
	margins, padding := bodyTextX+12, 14
	if chip {
		margins, padding = chipTextX+2*chipInset+10, 10
	}
	b := box{node: n, chip: chip, lines: lines, height: padding}
	for _, l := range lines {
		b.height += l.height
		c.width = max(c.width, margins+l.width()+l.width()%2) // An even width has a whole middle.
	}
	if chip {
		c.height += chipGap
	} else {
		b.height = max(b.height, 44)
	}
	c.height += b.height
	c.boxes = append(c.boxes, b)
}

func chipLines(n *ir.Node) []line {
	if n.Label == "" {
		return style{class: "code strong", size: codeStyle.size, height: 16, mono: true}.wrap(call(n))
	}
	return append(wordStyle.wrap(n.Label), codeStyle.wrap(call(n))...)
}

func bodyLines(n *ir.Node) []line {
	title, subtitle := n.Word(), n.Text
	switch {
	case n.Label != "":
		title, subtitle = n.Label, call(n)
	case n.Kind == ir.State:
		title, subtitle = n.Name, "state"
	case n.Word() == ir.Condition.String():
		title, subtitle = n.Text, n.Word()
	case n.Kind == ir.Set:
		title, subtitle = strings.Replace(n.Text, ", ", " = ", 1), n.Word()
	case subtitle == "" && n.Name != "":
		subtitle = n.Kind.String()
	}
	lines := append(nameStyle.wrap(title), codeStyle.wrap(subtitle)...)
	for _, g := range n.Gotos {
		lines = append(lines, codeStyle.wrap("→ "+g.Text)...)
	}
	return lines
}

// layOut places a tree's cards with the corner of their block at x, y.
func layOut(tree *ir.Tree, x, y int) *card {
	root := newCard(tree.Root)
	root.choose(true, false, max(10, int(2.5*math.Sqrt(float64(root.count)))))
	root.measure()
	root.place(x+root.inset, y)
	return root
}

// choose decides which branches are outlines: the small ones below the trunk,
// which is the cards down to the first fork.
func (c *card) choose(trunk, inOutline bool, longest int) {
	onlyLeaves := c.count == len(c.children)+1
	if trunk {
		c.outline = onlyLeaves && c.count > 6
	} else {
		c.outline = inOutline || onlyLeaves || c.count <= longest
	}
	widest := 0
	for _, child := range c.children {
		child.choose(trunk && len(c.children) == 1, c.outline, longest)
		widest = max(widest, child.width)
	}
	if c.outline {
		for _, child := range c.children {
			child.width = widest
		}
	}
}

func (c *card) measure() {
	c.blockWidth, c.blockHeight = c.width, c.height
	left := 0
	for _, child := range c.children {
		child.measure()
		if c.outline {
			child.dx, child.dy = indent, c.blockHeight+rowGap
			c.blockWidth = max(c.blockWidth, indent+child.blockWidth)
		} else {
			child.dx, child.dy = left+child.inset, c.height+levelGap
			left += child.blockWidth + columnGap
		}
		c.blockHeight = max(c.blockHeight, child.dy+child.blockHeight)
	}
	if left == 0 {
		return
	}
	first, last := c.children[0], c.children[len(c.children)-1]
	centered := (first.dx+first.width/2+last.dx+last.width/2)/2 - c.width/2
	for _, child := range c.children {
		if above := child.dx + child.width/2 - c.width/2; max(above-centered, centered-above) < snap {
			centered = above
			break
		}
	}
	for _, child := range c.children {
		child.dx -= centered
	}
	// A card that is wider than what is below it pushes that to the right.
	c.inset = max(centered, 0)
	c.blockWidth = max(c.inset+c.width, left-columnGap+c.inset-centered)
}

func (c *card) place(x, y int) {
	c.x, c.y = x, y
	for _, child := range c.children {
		child.place(x+child.dx, y+child.dy)
	}
}
