package impl

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"

	"github.com/btgen/btgen/rt"
)

// Move carries the running nodes of any number of trees from one layout to another.
// It leaves each decision to Migrate, but asks only once for all the trees that
// differ in nothing but clocks, attempts and tickets. Goroutines may share it.
type Move struct {
	From, To *Layout

	mu    sync.RWMutex
	plans map[string]*Plan
}

// Plan says what becomes of the nodes of some trees.
type Plan struct {
	Last    rt.Status
	Dropped []rt.NodeID // the old nodes that ran and do not go on, children first

	move   *Move
	pairs  map[rt.NodeID]rt.NodeID // nil if each node keeps its id
	words  [][2]uint64             // the index and value of those that are not zero
	copies [][2]*Field             // the old and the new place of each number
}

// isNumber reports whether a role's value decides nothing in a migration, unless it is zero.
func (r Role) isNumber() bool { return r == Clock || r == Left || r == Attempts || r == Answer }

// inShape returns the part of a field's value that decides a migration.
func (f *Field) inShape(state []uint64) uint64 {
	value := f.get(state)
	return If(f.Role.isNumber(), Word(value != 0 && f.Role != Answer), value)
}

// Carry fills a zeroed state of To from one of From. Unlike a snapshot, it keeps the tickets.
func (m *Move) Carry(last rt.Status, from, to []uint64) *Plan {
	key := append(make([]byte, 0, 256), byte(last))
	for i := range m.From.active(from) {
		key = binary.AppendUvarint(key, uint64(i))
		for j := range m.From.Records[i].Fields {
			key = binary.AppendUvarint(key, m.From.Records[i].Fields[j].inShape(from))
		}
	}
	m.mu.RLock()
	p := m.plans[string(key)]
	m.mu.RUnlock()
	if p == nil {
		p = m.plan(last, from, make([]uint64, len(to)))
		m.mu.Lock()
		if m.plans == nil {
			m.plans = map[string]*Plan{}
		}
		m.plans[string(key)] = p
		m.mu.Unlock()
	}
	for _, word := range p.words {
		to[word[0]] = word[1]
	}
	for _, c := range p.copies {
		value := c[0].get(from)
		to[c[1].Word] = If(c[1].Role == Answer, value, min(value, c[1].limit()))
	}
	return p
}

// plan migrates the shape of a state. Each number must have a word to itself.
func (m *Move) plan(last rt.Status, from, to []uint64) *Plan {
	shape, running := slices.Clone(from), slices.Collect(m.From.active(from))
	for _, i := range running {
		for _, f := range m.From.Records[i].Fields {
			if f.Role.isNumber() && f.Max > 0 {
				shape[f.Word] = f.inShape(from)
			}
		}
	}
	c := m.From.Save(nil, Ready)
	c.Nodes(&last, shape)
	c.buf = append(c.buf, make([]byte, 8*len(m.From.described.fixed))...)
	data, _ := c.Saved() // Only a value or a busy tree can fail.
	c = m.To.Load(data, Ready, true)
	p := &Plan{move: m}
	if c.Nodes(&p.Last, to); c.err != nil {
		panic(c.err) // It is a snapshot that was saved just now.
	}
	p.pairs = c.Pairs()
	for i, word := range to {
		if word != 0 {
			p.words = append(p.words, [2]uint64{uint64(i), word})
		}
	}

	runs := map[rt.NodeID]*Record{}
	for i := range m.To.active(to) {
		runs[m.To.Records[i].Node] = &m.To.Records[i]
	}
	var open []int // the dropped records that may have more below them
	end := func(before int) {
		for ; len(open) > 0 && open[len(open)-1]+m.From.Records[open[len(open)-1]].Below < before; open = open[:len(open)-1] {
			p.Dropped = append(p.Dropped, m.From.Records[open[len(open)-1]].Node)
		}
	}
	for _, i := range running {
		old := &m.From.Records[i]
		now := runs[p.Node(old.Node)]
		if end(i); now == nil || slices.ContainsFunc(c.report.Work, func(w rt.Work) bool { return w.Node == old.Node }) {
			open = append(open, i)
			continue
		}
		for j, f := range old.Fields {
			k := now.index(f.Role)
			if f.Role.isNumber() && k >= 0 && now.Fields[k].Max > 0 && (f.Role == Answer || now.Fields[k].get(to) != 0) {
				p.copies = append(p.copies, [2]*Field{&old.Fields[j], &now.Fields[k]})
			}
		}
	}
	end(len(m.From.Records))
	return p
}

// Node returns what an old node has become, or -1. It knows the nodes that ran, and the Owners.
func (p *Plan) Node(old rt.NodeID) rt.NodeID {
	if now, ok := p.pairs[old]; ok {
		return now
	}
	return If(p.pairs == nil, old, -1)
}

// Child returns the index that a child of an old node has under what that has become, or 0.
func (p *Plan) Child(old rt.NodeID, index int) int {
	child, _ := p.move.From.describe().Child(old, index)
	index, _ = p.move.To.describe().IndexOf(p.Node(old), p.Node(child))
	return index
}

// Names returns what a name of From may be in To, the likeliest first. Either part of a
// name such as hit.amount may have been renamed only where it means something else.
func (m *Move) Names(old string) [4]string {
	head, _, _ := strings.Cut(old, ".")
	tail := old[len(head):]
	newHead, newTail := m.To.rename(head), m.To.rename(tail)
	return [...]string{old, head + newTail, newHead + tail, newHead + newTail}
}
