package draft

import (
	"github.com/btgen/btgen/internal/importer/source"
	"github.com/btgen/btgen/parse"
	"github.com/btgen/btgen/rt"
)

// Keyword returns how to declare a node of the user's that has at most that
// many children, where the source does not say.
func Keyword(children int) string {
	return [...]string{"action", "decorator", "composite"}[min(children, 2)]
}

// Placeholder returns the child that stands in for one that id lacks.
func (f *File) Placeholder(pos parse.Pos, id string) *Node {
	f.Report.Warnf(pos, source.Unfinished, "give it the child", "%s lacks a child; one that fails stands in", id)
	return New("failure").Named("missing child")
}

// WarnLongLoop says where a loop that the library runs within one tick may be
// cut short. A negative count is forever.
func (f *File) WarnLongLoop(pos parse.Pos, id string, count int) {
	if count < 0 || count > rt.MaxExtra {
		f.Report.Warnf(pos, source.Differs, "let the child take a tick, or lower the count",
			"%s keeps the tick going for as long as its child finishes at once; here a tick makes at most %d such attempts, and the next one goes on",
			id, rt.MaxExtra)
	}
}

// WarnUnset says that a node leaves out a value that its other uses give.
func (f *File) WarnUnset(pos parse.Pos, id, port string) {
	f.Report.Warnf(pos, source.UnsetPort, "give it a value on every use",
		"%s has no value for %s here, as it has elsewhere; the host gets the zero value", id, port)
}

// CanSkip reports whether n may give skipped. The subtrees that it calls must
// be complete.
func (n *Node) CanSkip() bool {
	if n.skipKnown {
		return n.skips
	}
	some, all := false, len(n.Children) > 0
	for _, c := range n.Children {
		some, all = some || c.CanSkip(), all && c.CanSkip()
	}
	n.skips, n.skipKnown = some, true
	switch n.Word {
	case "skipped":
		n.skips = true
	case "sequence", "selector", "reactive_sequence", "reactive_selector", "race", "together":
		n.skips = all
	case "try":
		n.skips = n.Children[0].CanSkip()
	case "":
		n.skips = some || n.Decl.Body != nil && n.Decl.Body.CanSkip()
	}
	for _, arg := range n.Args {
		if n.Word == "map" && arg.Name == "skipped" {
			n.skips = false
		}
		n.skips = n.skips || arg.Value.Op == opWord && arg.Value.Text == "skipped"
	}
	return n.skips
}
