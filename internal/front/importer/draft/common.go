package draft

import (
	"fmt"
	"strings"

	"github.com/btgen/btgen/parse"
	"github.com/btgen/btgen/rt"
)

// Classify chooses the keyword of a node of the host's, which the source calls id.
// It believes the uses before the stated keyword, where they have more children
// than that allows, and gives a child to those that lack one.
func (f *File) Classify(id, stated string, uses []*Node) {
	d, children := uses[0].Decl, 0
	for _, use := range uses {
		children = max(children, len(use.Children))
	}
	switch {
	case stated == "composite" || children > 1:
		d.Keyword = "composite"
	case stated == "decorator" || children == 1:
		d.Keyword = "decorator"
	case stated == "condition" || stated == "command":
		d.Keyword = stated
	default:
		d.Keyword = "action"
	}
	for _, use := range uses {
		if len(use.Children) == 0 && d.isControl() {
			f.Warnf(use.Pos, Unfinished, "give it the child", "%s lacks a child; one that fails stands in", id)
			use.Children = []*Node{MissingChild()}
		}
	}
}

// isControl reports whether d is a composite or a decorator of the host's.
func (d *Decl) isControl() bool { return d.Keyword == "composite" || d.Keyword == "decorator" }

// MissingChild returns what stands in for a child that a node lacks.
func MissingChild() *Node { return &Node{Word: "failure", Label: "missing child"} }

// RefuseRecursion reports the call at pos, by which the last of the trees calls the first.
func (f *File) RefuseRecursion(pos parse.Pos, cycle []string) {
	f.Errorf(pos, BadImport, "use a loop in place of the recursion",
		"the subtree %q calls itself: %s -> %[1]s", cycle[0], strings.Join(cycle, " -> "))
}

// WarnLongLoop says where a loop that the library runs within one tick may be
// cut short. A negative count is forever.
func (f *File) WarnLongLoop(pos parse.Pos, id string, count int) {
	if count < 0 || count > rt.MaxExtra {
		f.WarnOnce(pos, "let the child take a tick, or lower the count", fmt.Sprintf(
			"%s keeps the tick going for as long as its child finishes at once; here a tick makes at most %d such attempts, and the next one goes on",
			id, rt.MaxExtra))
	}
}

// WarnOnce states a difference at the first of the many places that it can have.
func (f *File) WarnOnce(pos parse.Pos, fix, message string) {
	if !f.warned[message] {
		f.warned[message] = true
		f.Warnf(pos, Differs, fix, "%s", message)
	}
}

// WarnUnset says that a node leaves out a value that its other uses give.
func (f *File) WarnUnset(pos parse.Pos, id, port string) {
	f.Warnf(pos, UnsetPort, "give it a value on every use",
		"%s has no value for %s here, as it has elsewhere; the host gets the zero value", id, port)
}
