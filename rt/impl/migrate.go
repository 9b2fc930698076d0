package impl

import (
	"strings"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/internal/identity"
)

// migration carries a snapshot of another version of the graph into a Layout's.
type migration struct {
	*contents
	layout  *Layout
	pairs   map[rt.NodeID]rt.NodeID // what each old node has become
	taken   map[rt.NodeID]bool      // the values of pairs
	entries map[key]*entry          // by the key that each has now
	placed  map[rt.NodeID]*placedNode
	report  rt.Report
}

func (c *Codec) startMigration() {
	s, err := readContents(c.buf, c.layout.Type)
	if c.buf, c.err = nil, err; err != nil {
		return
	}
	l := c.layout
	m := &migration{contents: s, layout: l, entries: map[key]*entry{}, placed: map[rt.NodeID]*placedNode{}}
	m.pairs, m.taken = l.described.Match(s.sketches)
	if s.tree != l.Graph.Name && l.rename(s.tree) != l.Graph.Name {
		c.lose("it is of the tree %s", s.tree)
	}
	// A name that the snapshot holds comes before one that has been renamed to it. Either
	// part of a name such as hit.amount may have been renamed only where it means something else.
	for _, rename := range [...]struct{ head, tail bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		for _, e := range s.entries {
			head, _, _ := strings.Cut(e.name, ".")
			tail := e.name[len(head):]
			k := key{e.space, If(rename.head, l.rename(head), head) + If(rename.tail, l.rename(tail), tail)}
			if id, private := e.space.owner(); private {
				now, ok := m.pairs[id]
				if k.space = spaceOf(now); !ok {
					continue
				}
			}
			m.entries[k] = e
		}
	}
	c.migration = m
}

// Rename returns what a name has become, by however many of the renames.
func Rename(renames map[string]string, name string) string {
	return identity.Renames(renames).Apply(name)
}

func (l *Layout) rename(name string) string { return Rename(l.Renamed, name) }

// Pairs returns what each node that the snapshot names has become, or nil if that is of this very graph.
func (c *Codec) Pairs() map[rt.NodeID]rt.NodeID {
	if c.migration == nil {
		return nil
	}
	return c.migration.pairs
}

// Foresee makes the report of a migration speak of all the saves of a graph, of which
// the snapshot is a sample: it gives the places of nodes there, and no values.
func (c *Codec) Foresee(old *rt.Graph) { c.migration.graph = old }

func (m *migration) loseTheRest(c *Codec) {
	for _, e := range m.contents.entries {
		if !e.used && e.space != randomSpace && e.space != orderSpace {
			c.lose("%s%s is gone", m.describe(e.key), If(m.graph == nil, ", which held "+e.text+",", ""))
		}
	}
}

func (m *migration) lose(n *savedNode, why string) {
	m.report.Dropped = append(m.report.Dropped, printable(m.path(n.Sketch)+" "+why))
}

// drop reports a node that cannot go on, and the work below it.
func (m *migration) drop(n *savedNode) {
	if len(n.children) == 0 || n.Kind == "state" {
		m.lose(n, If(m.graph == nil, "was running, and has no place now", "cannot go on running"))
	}
	if n.Kind == "action" || n.Kind == "request" && !n.has(Answer) {
		m.report.Work = append(m.report.Work, rt.Work{Name: n.Name, Node: n.ID})
	}
	for _, child := range n.children {
		m.drop(child)
	}
}

// loseValues reports what a node that is gone had counted.
func (m *migration) loseValues(n *savedNode) {
	for _, v := range n.values {
		if v.role == Clock || v.role == Attempts || v.role == Succeeded || v.role == Declined {
			m.lose(n, If(m.graph == nil, "("+v.String()+") is gone", If(v.role == Clock, "loses its clock", "loses its count")))
		}
	}
}
