package impl

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/internal/identity"
)

// contents is a snapshot of version 2, read without its graph.
type contents struct {
	tree     string
	last     rt.Status
	sketches map[rt.NodeID]*identity.Sketch
	running  []*savedNode // parents before children
	entries  []*entry
	graph    *rt.Graph // nil unless it is a sample; see Codec.Foresee
}

type savedNode struct {
	*identity.Sketch
	values   []savedValue
	children []*savedNode // those that run

	leftBehind bool // see findLeftBehind
}

func (n *savedNode) has(role Role) bool {
	return slices.ContainsFunc(n.values, func(v savedValue) bool { return v.role == role && v.number > 0 })
}

type savedValue struct {
	role   Role
	number uint64
	child  *identity.Sketch
	event  string
}

// entry is a value that belongs to no running node.
type entry struct {
	key
	data []byte
	text string // the value, for people
	used bool
}

// sketchReader lends the methods of a Codec to package identity.
type sketchReader struct{ c *Codec }

func (r sketchReader) Number(what string, limit uint64) uint64 { return r.c.number(what, limit) }
func (r sketchReader) Fixed(size uint64) uint64                { return r.c.fixed(size) }
func (r sketchReader) Word() string                            { return string(r.c.text()) }

// sketch reads a node, whose parent must be known.
func (s *contents) sketch(c *Codec) *identity.Sketch {
	node := identity.Read(sketchReader{c})
	known := s.sketches[node.ID]
	switch {
	case (node.ID == 0) != (node.Parent < 0) || node.Parent >= 0 && s.sketches[node.Parent] == nil:
		c.bad("node %d comes without its parent", node.ID)
	case known != nil && *known != *node:
		c.bad("node %d is described in two ways", node.ID)
	default:
		s.sketches[node.ID] = node
	}
	return node
}

// readContents reads all that follows the version.
func readContents(data []byte, name string) (*contents, error) {
	c := &Codec{layout: &Layout{Type: name}, Loading: true, version: latestVersion, buf: data}
	c.fixed(4)
	s := &contents{tree: string(c.text()), sketches: map[rt.NodeID]*identity.Sketch{}}
	for range c.number("the count of nodes", uint64(len(c.buf))) {
		s.sketch(c)
	}
	for range c.number("the count of fixed values", uint64(len(c.buf))) {
		s.entries = append(s.entries, s.readKey(c))
	}
	s.last = rt.Status(c.number("the last result", uint64(rt.Skipped)))
	s.readNodes(c)
	c.checkLast(s.last, len(s.running) > 0)
	s.entries = slices.DeleteFunc(s.entries, func(e *entry) bool {
		e.data = c.buf
		word := c.fixed(8)
		e.text = If(e.space == randomSpace, fmt.Sprintf("%#016x", word), time.Duration(word).String())
		return word == 0 && e.space != randomSpace // A timer that is ready has nothing to lose.
	})
	for len(c.buf) > 0 {
		e := s.readKey(c)
		from := c.buf
		e.text = c.spell(0)
		e.data, s.entries = from[:len(from)-len(c.buf)], append(s.entries, e)
	}
	return s, c.err
}

func (s *contents) readKey(c *Codec) *entry {
	e := &entry{key: key{space(c.number("a value's owner", math.MaxInt32)), string(c.text())}}
	if id, ok := e.space.owner(); ok && s.sketches[id] == nil {
		c.bad("%s comes without its node", e.name)
	}
	return e
}

func (s *contents) readNodes(c *Codec) {
	byID := map[rt.NodeID]*savedNode{}
	for c.number("the end of a trail", math.MaxInt32) > 0 {
		first := len(s.running)
		for range c.number("the count of nodes", maxInGroup) {
			n := &savedNode{Sketch: s.sketch(c)}
			if parent := byID[n.Parent]; byID[n.ID] != nil || parent == nil && n.Parent >= 0 {
				c.bad("node %d cannot be running", n.ID)
			} else if parent != nil {
				parent.children = append(parent.children, n)
			}
			byID[n.ID], s.running = n, append(s.running, n)
		}
		for c.err == nil && !c.skipByte(0) {
			code := c.fixed(1)
			if place, role := first+int(code/maxInGroup), Role(code%maxInGroup-1); place < len(s.running) && role <= Latch {
				n := s.running[place]
				n.values = append(n.values, s.readValue(c, n.ID, role))
			} else {
				c.bad("%#x names no value of a running node", code)
			}
		}
	}
}

func (s *contents) readValue(c *Codec, id rt.NodeID, role Role) savedValue {
	v := savedValue{role: role, number: 1}
	switch {
	case role.isForChild() || role == Next:
		if v.child = s.sketch(c); v.child.Parent != id {
			c.bad("node %d is no child of node %d", v.child.ID, id)
		}
	case role == Latch:
		v.event = string(c.text())
	default:
		v.number = c.number("a value", math.MaxInt64)
	}
	if role == Answer && (v.number > math.MaxUint8 || !rt.Status(v.number).IsFinal()) {
		c.bad("%d is no answer", v.number)
	}
	return v
}

// path returns a node and the nearest named one above it, for a message.
func (s *contents) path(node *identity.Sketch) string {
	if s.graph != nil {
		return s.graph.Node(node.ID).String()
	}
	for above := s.sketches[node.Parent]; above != nil; above = s.sketches[above.Parent] {
		if above.Name != "" {
			return node.String() + " in " + above.String()
		}
	}
	return node.String()
}

func (s *contents) describe(k key) string {
	if id, ok := k.space.owner(); ok {
		return cmp.Or(k.name, "timer") + " of " + s.path(s.sketches[id])
	}
	if event, ok := strings.CutPrefix(k.name, "len("); ok {
		return "the queue of " + strings.TrimSuffix(event, ")")
	}
	return strings.TrimSpace([...]string{varSpace: "var ", timerSpace: "timer ", eventSpace: "event ", randomSpace: "the random state", orderSpace: "the order of sends"}[k.space] + k.name)
}

func (v savedValue) String() string {
	switch v.role {
	case Clock:
		return "for " + time.Duration(v.number).String()
	case Left:
		return time.Duration(v.number).String() + " left"
	case Answer:
		return "answered " + rt.Status(v.number).String()
	case Attempts, Succeeded, Declined:
		return fmt.Sprint(v.number, map[Role]string{Attempts: " attempts made", Succeeded: " succeeded", Declined: " declined"}[v.role])
	case Noted, Tried, Ended, Next:
		return v.child.String() + map[Role]string{Noted: " was open", Tried: " was tried", Ended: " has ended", Next: " is next"}[v.role]
	case Latch:
		return "entered on " + v.event
	case AllSkipped:
		return "all skipped so far"
	}
	return ""
}

// Describe returns a snapshot as text for people. It needs no graph.
func Describe(data []byte) (string, error) {
	c := Codec{layout: &Layout{Type: "snapshot"}, Loading: true}
	if c.open(data) == 1 {
		return fmt.Sprintf("version 1, for the graph with the fingerprint %016x\nIt does not describe itself: load it and save it again.\n", c.fixed(8)), c.err
	}
	if c.err != nil {
		return "", c.err
	}
	s, err := readContents(c.buf, c.layout.Type)
	if err != nil {
		return "", err
	}
	lines := []string{fmt.Sprintf("tree %s: %v", s.tree, s.last)}
	depths := map[rt.NodeID]int{}
	for _, n := range s.running {
		depths[n.ID] = min(depths[n.Parent]+1, 100)
		var values []string
		for _, v := range n.values {
			values = append(values, v.String())
		}
		line := strings.Repeat("  ", depths[n.ID]) + n.String() + ": " + strings.Join(slices.DeleteFunc(values, func(v string) bool { return v == "" }), ", ")
		lines = append(lines, strings.TrimSuffix(line, ": "))
	}
	for _, e := range s.entries {
		lines = append(lines, s.describe(e.key)+" = "+e.text)
	}
	return printable(strings.Join(lines, "\n")) + "\n", nil
}

// printable keeps the names in a snapshot from acting on a terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune { return If(r == '\n' || unicode.IsPrint(r), r, unicode.ReplacementChar) }, text)
}
