package emit

import (
	"slices"
	"strings"
	"unicode"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

const (
	maxNameWords  = 4
	maxNameLength = 32
)

// nameNodes gives each node the exported form of the name that it lends to its
// fields, labels and methods. Leaves choose first, since the cursor's constants
// are named after them.
func (t *tree) nameNodes() {
	topics := make([]string, len(t.Nodes)) // what each node is about
	for _, n := range slices.Backward(t.Nodes) {
		if topics[n.ID] = ownName(n); topics[n.ID] == "" {
			work := slices.IndexFunc(n.Children, func(c *ir.Node) bool { return c.Kind != ir.Condition })
			topics[n.ID] = topics[n.Children[max(work, 0)].ID]
		}
	}
	var names flow.Names
	for _, leaves := range []bool{true, false} {
		for _, n := range t.Nodes {
			if leaves != (len(n.Children) == 0 && n.Kind != ir.State) {
				continue
			}
			name := topics[n.ID]
			if !leaves && (ownName(n) == "" || names.Has(name)) {
				name += ir.GoName(n.Kind.String())
			}
			t.place(n).name = names.New(name)
		}
	}
}

// ownName returns the name that the graph gives a node, or "" if it has none
// and must borrow a child's.
func ownName(n *ir.Node) string {
	if name := nameFrom(n.Label); name != "" {
		return name
	}
	switch {
	case n.Name != "":
		return ir.GoName(n.Name)
	case n.Kind == ir.On:
		return ir.GoName("on_" + n.Text)
	case n.Kind.Info().Class == ir.Part:
		return ir.GoName(n.Parent.Name + "_" + n.Kind.String())
	case n.Kind == ir.Condition:
		return nameFrom("if " + n.Text)
	case n.Kind == ir.Set:
		return ir.GoName("set_" + n.Var.Name)
	case len(n.Children) == 0 || n.Kind == ir.Machine:
		return ir.GoName(n.Kind.String())
	}
	return ""
}

// nameFrom makes a name of the first words of any text.
func nameFrom(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return ""
	}
	name := []rune(ir.GoName(strings.Join(words[:min(len(words), maxNameWords)], "_")))
	return string(name[:min(len(name), maxNameLength)])
}

// lower returns an exported name with its first word in lower case.
func lower(name string) string {
	runes := []rune(name)
	for i, r := range runes {
		if !unicode.IsUpper(r) || i > 0 && i+1 < len(runes) && unicode.IsLower(runes[i+1]) {
			break
		}
		runes[i] = unicode.ToLower(r)
	}
	if unicode.IsUpper(runes[0]) { // A few capitals have no small form.
		return "x" + name
	}
	return string(runes)
}
