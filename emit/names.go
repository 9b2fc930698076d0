package emit

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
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
			work := slices.IndexFunc(n.Children, func(c *ir.Node) bool { return c.Kind != ir.Condition && c.Kind != ir.When })
			topics[n.ID] = topics[n.Children[max(work, 0)].ID]
		}
	}
	within := make([]string, len(t.Nodes)) // what tells a node from its namesakes
	lines := make([]int, len(t.Nodes))     // in a subtree, that of the tree's call
	called := make([]bool, len(t.Nodes))
	lines[0] = t.Root.Pos.Line
	for _, n := range t.Nodes[1:] {
		if lines[n.ID], called[n.ID] = n.Pos.Line, called[n.Parent.ID] || n.Parent.Kind == ir.Subtree; called[n.ID] {
			lines[n.ID] = lines[n.Parent.ID]
		}
		if within[n.ID] = within[n.Parent.ID]; n.Parent.Label != "" || n.Parent.Name != "" {
			within[n.ID] = "In" + ownName(n.Parent)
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
			t.place(n).name = names.First(name, name+within[n.ID], name+"OnLine"+strconv.Itoa(lines[n.ID]), name+"AtNode"+strconv.Itoa(int(n.ID)))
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
	case n.Kind == ir.When:
		return nameFrom("when " + n.Text)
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

// slotNames returns the names that would say what a slot is for, the best first.
func (t *tree) slotNames(s *slot) []string {
	first, last := s.users[0], s.users[len(s.users)-1]
	own := t.place(first.node).name + first.role
	if len(s.users) == 1 {
		return []string{own}
	}
	role := first.role
	if slices.ContainsFunc(s.users, func(u slotUser) bool { return u.role != role }) {
		role = sharedRoles[s.kind] + impl.If(s.requests > 0, "OrTicket", "")
	}
	names := []string{role}
	if !slices.ContainsFunc(s.users, func(u slotUser) bool { return u.node.Kind != first.node.Kind }) {
		names = append(names, ir.GoName(first.node.Kind.String())+role)
	}
	above := first.node
	for t.place(above).end.ID < last.node.ID {
		above = above.Parent
	}
	return append(names, role+"In"+t.place(above).name, own+"OrOthers")
}

var sharedRoles = [slotKinds]string{
	clockSlot: "Clock", intSlot: "Number", uint32Slot: "Number", uint16Slot: "Number", uint8Slot: "Number",
	boolVariable: "Flag",
}

// nameSlots names each slot after its node or, if several share it, after its use.
func (t *tree) nameSlots() {
	var variables flow.Names
	for _, s := range slices.Concat(slices.Concat(t.slots[:bitSlot], t.slots[bitSlot+1:])...) {
		slices.SortStableFunc(s.users, func(a, b slotUser) int { return int(a.node.ID - b.node.ID) })
		names := each(t.slotNames(s), lower)
		switch {
		case s == t.lanes[0].cursor:
			s.about = "the node at which the last tick stopped"
			s.name, s.Code, s.word, t.fields = "cursor", cursor, len(t.fields), append(t.fields, s)
		case s.kind.isField():
			t.addField(s, names...)
		default:
			for s.name = variables.First(names...); t.bindings.Taken[s.name]; {
				s.name = variables.New(s.name)
			}
		}
	}
}

// addField makes a slot a field, with the first of the names that is free.
func (t *tree) addField(s *slot, names ...string) *slot {
	s.name = t.members.First(names...)
	s.Code, s.word, t.fields = self.Dot(s.name), len(t.fields), append(t.fields, s)
	return s
}
