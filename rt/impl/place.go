package impl

import (
	"slices"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/internal/identity"
)

// This file puts the running nodes of a snapshot into another version of the graph.

// placedNode is a node of the new graph that is to run.
type placedNode struct {
	old     *savedNode // nil if it is new
	running []rt.NodeID
}

// place fills the zeroed state with the nodes that go on running, and returns the last result.
func (m *migration) place(c *Codec, state []uint64) rt.Status {
	if len(m.running) == 0 {
		return m.last
	}
	m.findLeftBehind(m.running[0])
	m.placeBelow(m.running[0], -1)
	m.settle()
	for i := range m.layout.Records {
		if r := &m.layout.Records[i]; m.placed[r.Node] != nil {
			state[r.Cursor] = r.First
			for j, value := range m.values(i) {
				r.Fields[j].set(state, value)
			}
		}
	}
	c.report.Dropped, c.report.Work = append(c.report.Dropped, m.report.Dropped...), m.report.Work
	return If(m.placed[0] != nil, rt.Running, rt.None)
}

// isPart reports whether a kind belongs to a machine. Work stays in its state and
// group, so that it never runs without the enter that came before it.
func isPart(kind string) bool {
	return kind == "machine" || kind == "state" || kind == "enter" || kind == "run"
}

// findLeftBehind marks the nodes that still exist, but out of which all that ran in
// them has moved. It returns what the topmost of the other nodes have become.
func (m *migration) findLeftBehind(n *savedNode) (topmost []rt.NodeID) {
	for _, child := range n.children {
		topmost = append(topmost, m.findLeftBehind(child)...)
	}
	id, matched := m.pairs[n.ID]
	n.leftBehind = topmost != nil && !isPart(n.Kind) &&
		!slices.ContainsFunc(topmost, func(below rt.NodeID) bool { return m.layout.described.IsBelow(below, id) })
	return If(matched && !n.leftBehind, []rt.NodeID{id}, topmost)
}

// placeBelow places an old node, and those below it, under a node that is placed.
func (m *migration) placeBelow(n *savedNode, above rt.NodeID) {
	id, matched := m.pairs[n.ID]
	switch matched = matched && !n.leftBehind; {
	case matched && m.canPlace(n, id, above):
		for below := rt.NodeID(-1); ; below, id = id, m.layout.described.Sketches[id].Parent {
			if id >= 0 && m.placed[id] == nil {
				m.placed[id] = new(placedNode)
			}
			if p := m.placed[id]; below >= 0 && id >= 0 && !slices.Contains(p.running, below) {
				p.running = append(p.running, below)
			}
			if id == above {
				break
			}
		}
		above = m.pairs[n.ID]
		m.placed[above].old = n
	case matched || len(n.children) == 0 || isPart(n.Kind):
		m.drop(n)
		return
	default:
		m.loseValues(n)
	}
	for _, child := range n.children {
		m.placeBelow(child, above)
	}
}

// canPlace reports whether a node can run, with those between it and one that is placed.
func (m *migration) canPlace(n *savedNode, id, above rt.NodeID) bool {
	i, runs := m.layout.record(id)
	if !runs || n.has(Left) != (m.layout.Records[i].index(Left) >= 0) {
		return false
	}
	for sketches := m.layout.described.Sketches; ; id = sketches[id].Parent {
		parent := sketches[id].Parent
		if p := m.placed[parent]; p != nil && len(p.running) > 0 && !slices.Contains(p.running, id) {
			if i, _ := m.layout.record(parent); m.layout.Records[i].Overlap == 0 {
				return false
			}
		}
		if parent == above {
			return true
		}
		if parent < 0 || isPart(sketches[parent].Kind) {
			return false
		}
	}
}

// settle finds for each node that has lost its running child a place to start afresh.
func (m *migration) settle() {
	records := m.layout.Records
	for i := len(records) - 1; i >= 0; i-- {
		p := m.placed[records[i].Node]
		if p == nil || len(p.running) > 0 {
			continue
		}
		j := i
		for ; records[j].Through; j++ {
			m.placed[records[j].Node].running = []rt.NodeID{records[j+1].Node}
			m.placed[records[j+1].Node] = new(placedNode)
		}
		if records[j].Alone {
			continue
		}
		if p.old != nil {
			m.loseValues(p.old)
		}
		delete(m.placed, records[i].Node)
		if parent := m.placed[m.layout.described.Sketches[records[i].Node].Parent]; parent != nil {
			parent.running = slices.DeleteFunc(parent.running, func(id rt.NodeID) bool { return id == records[i].Node })
		}
	}
}

// values returns a value for each field of record i, which is placed.
func (m *migration) values(i int) []uint64 {
	r := &m.layout.Records[i]
	p, values := m.placed[r.Node], make([]uint64, len(r.Fields))
	var running []int
	for _, id := range p.running {
		child, _ := m.layout.record(id)
		running = append(running, m.layout.Records[child].Child)
	}
	first := slices.Min(append(running, If(running == nil, -1, len(m.layout.described.children[i]))))
	if tried := r.index(Tried); tried >= 0 && first >= 0 {
		values[tried+first] = 1
	}
	if p.old == nil {
		return values
	}
	for _, v := range p.old.values {
		j, child := r.index(v.role), m.childIndex(r, v.child)
		switch {
		case v.role == Next && (j < 0 || child < 0):
			m.lose(p.old, If(m.graph == nil, "was about to enter ", "cannot go on to ")+v.child.String()+If(m.graph == nil, ", and cannot now", ""))
		case j >= 0 && v.child != nil && child < 0 && (v.role == Ended || m.mayRemain(r, v.child)):
			m.lose(p.old, "forgets that "+v.String())
		case j < 0 || v.child != nil && child < 0 || v.role == Ended && slices.Contains(running, child):
		case v.role == Next:
			values[j] = uint64(child) + 1
		case v.role == Latch:
			if j = slices.IndexFunc(r.Fields, func(f Field) bool { return f.Name == v.event || f.Name == m.layout.rename(v.event) }); j >= 0 && v.event != "" {
				values[j] = 1
			}
		default:
			values[j+max(child, 0)] = v.number
		}
	}
	if j := r.index(Succeeded); j >= 0 && !recount(r, values[j:]) {
		m.lose(p.old, "runs again those of its children that had ended")
	}
	for j := range values {
		values[j] = If(r.span(j).counts(first), min(values[j], r.Fields[j].limit()), 0)
	}
	return values
}

// childIndex returns the index of the child of a record that is or holds what an old node has become, or -1.
func (m *migration) childIndex(r *Record, old *identity.Sketch) int {
	if old == nil {
		return -1
	}
	now, matched := m.pairs[old.ID]
	index, ok := m.layout.described.IndexOf(r.Node, now)
	return If(matched && ok, index, -1)
}

// mayRemain reports whether an old child that has no match may yet be one of a record's.
func (m *migration) mayRemain(r *Record, old *identity.Sketch) bool {
	d := &m.layout.described
	return slices.ContainsFunc(d.Children(r.Node), func(id rt.NodeID) bool {
		s := &d.Sketches[id]
		return s.Kind == old.Kind && (s.Name == old.Name || s.Name == m.layout.rename(old.Name)) && !m.taken[id]
	})
}

// recount makes the counts of a together fit the children that are known to have
// ended. If it cannot, it clears both and returns false.
func recount(r *Record, values []uint64) bool {
	counts, flags, fields := values[:2], values[2:2+r.Overlap], r.Fields[r.index(Succeeded):]
	var ended uint64
	for _, flag := range flags {
		ended += flag
	}
	switch {
	case counts[1] == 0 && counts[0] > ended:
		counts[0] = ended
	case counts[0] == 0 && counts[1] > ended:
		counts[1] = ended
	}
	if counts[0] <= fields[0].Max && counts[1] <= fields[1].Max && counts[0]+counts[1] == ended && ended < uint64(r.Overlap) {
		return true
	}
	clear(values[:2+r.Overlap])
	return false
}
