package btcpp

import (
	"strings"

	"github.com/btgen/btgen/internal/importer/draft"
	"github.com/btgen/btgen/internal/importer/source"
	"github.com/btgen/btgen/internal/importer/xmltree"
)

// keyOf returns the key that {key}, ${key}, {=} or = points at.
func keyOf(a xmltree.Attr) (key string, ok bool) {
	text := strings.Trim(a.Value, " ")
	if text == "=" || text == "{=}" {
		return a.Name, true
	}
	if key, ok = strings.CutPrefix(strings.TrimPrefix(text, "$"), "{"); !ok {
		return "", false
	}
	key, ok = strings.CutSuffix(key, "}")
	return key, ok && key != ""
}

// keyName returns the key that a port names, with or without braces.
func (n *node) keyName(port string) string {
	a, _ := n.Attr(port)
	if key, ok := keyOf(a); ok {
		return key
	}
	return a.Value
}

func (n *node) isKey(port string) bool {
	a, _ := n.Attr(port)
	_, ok := keyOf(a)
	return ok
}

// value returns what a port of a built-in holds.
func (n *node) value(port string) *draft.Expr {
	a, _ := n.Attr(port)
	if key, ok := keyOf(a); ok {
		return draft.Read(n.tree.entry(key, a.Pos).v)
	}
	return draft.Text(a.Value, a.Pos)
}

// number returns a whole number that the node cannot do without. Where it is
// missing, a var on the blackboard takes its place.
func (n *node) number(port string) *draft.Expr {
	a, _ := n.Attr(port)
	if strings.TrimSpace(a.Value) == "" {
		n.tree.report.Warnf(a.Pos, source.Unfinished, "give it a value", "%s has no %s; a var of that name stands in", n.id, port)
		return draft.Read(n.tree.file.Global(port, a.Pos))
	}
	value := n.value(port)
	if _, ok := value.Count(); !ok && !n.isKey(port) {
		// The library reads as much of a number as there is.
		whole, _, _ := strings.Cut(a.Value, ".")
		if _, ok := draft.ParseFloat(a.Value); ok && draft.Int.Fits(whole) {
			return draft.Text(whole, a.Pos)
		}
		n.badPort(a, "a whole number or a {key}")
		return draft.Number(0)
	}
	return value
}

// constant returns the number in a port, or preset if it is left out. It
// returns false for a {key}.
func (n *node) constant(port string, preset int) (int, bool) {
	if strings.TrimSpace(n.Value(port)) == "" {
		return preset, true
	}
	if n.isKey(port) {
		return 0, false
	}
	return n.number(port).Count()
}

// flag returns a port that holds a constant bool.
func (n *node) flag(port string, preset bool) bool {
	a, _ := n.Attr(port)
	if a.Value == "" {
		return preset
	}
	value, ok := draft.ParseBool(a.Value)
	if !ok {
		n.badPort(a, "true or false")
	}
	return value
}

// status returns a port that holds a constant result, as a graph spells it.
func (n *node) status(port, preset string) string {
	a, _ := n.Attr(port)
	switch result := strings.ToLower(strings.TrimSpace(a.Value)); result {
	case "success", "failure", "running", "skipped":
		return result
	case "":
	default:
		n.badPort(a, "SUCCESS, FAILURE, RUNNING or SKIPPED")
	}
	return preset
}

func (n *node) badPort(a xmltree.Attr, want string) {
	n.tree.report.Errorf(a.Pos, source.BadPort, "write "+want, "%q is no value for %s of %s", a.Value, a.Name, n.id)
}

// timed builds a node from a port in milliseconds. The library reads the port
// once, so a value from the blackboard is copied on entry.
func (n *node) timed(port string, build func(time *draft.Expr) *draft.Node) *draft.Node {
	time := n.number(port)
	if ms, ok := time.Count(); ok && ms < 0 {
		a, _ := n.Attr(port)
		n.badPort(a, "a time that is not negative")
		time = draft.Number(0)
	}
	if !n.isKey(port) {
		return build(time)
	}
	latched := n.private(n.id + " time")
	latched.Type = draft.Duration
	return after(draft.Set(latched, time), build(draft.Read(latched)))
}
