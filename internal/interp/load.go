package interp

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// UnmarshalBinary loads a snapshot. On an error the tree stays as it was.
func (t *Tree[H]) UnmarshalBinary(data []byte) error {
	if t.busy {
		return errBusy
	}
	p := t.program
	body := max(len(data)-crc32.Size, 0)
	l := loader[H]{Tree: p.New(0), decoder: decoder{data: data[:body]}}
	l.require(string(l.bytes(int64(len(magic)))) == magic, "it is not a snapshot")
	l.require(l.varint() == version, "its version is unknown")
	l.require(l.err != nil || crc32.ChecksumIEEE(data[:body]) == binary.LittleEndian.Uint32(data[body:]), "its checksum is wrong")
	l.require(l.fixed() == p.graph().Fingerprint, "it is another graph's")
	l.last = l.status()
	l.records()

	if p.draws {
		l.random = rt.Random(l.fixed())
	}
	for i := range l.timers {
		l.timers[i] = time.Duration(l.number(math.MaxInt64))
	}
	for i := range l.events {
		l.events[i].sent = l.flag()
	}
	for i, v := range p.vars {
		l.values[i] = l.value(v)
	}
	l.require(len(l.data) == 0, "it goes on after its end")
	if l.err != nil {
		return l.err
	}
	l.observer = t.observer
	*t = *l.Tree
	return nil
}

// loader fills a new tree from a snapshot.
type loader[H any] struct {
	*Tree[H]
	decoder
}

func (l *loader[H]) status() rt.Status { return rt.Status(l.number(int64(rt.AuthorityMismatch))) }

func (l *loader[H]) records() {
	nodes, previous := l.program.nodes, int32(-1)
	for range l.index(len(nodes) + 1) {
		id := l.index(len(nodes))
		n := &nodes[id]
		l.require(id > previous, "its nodes are out of order")
		l.require(id == 0 || l.states[n.src.Parent.ID].running, "a node runs without its parent")
		l.record(n, &l.states[id])
		previous = id
	}
	l.require(l.states[0].running == (l.last == rt.Running), "its last result does not match its nodes")
	for id := range nodes {
		if s := &l.states[id]; s.running && l.err == nil {
			l.require(l.link(&nodes[id], s), "a node is in a state that no tick leaves it in")
		}
	}
}

func (l *loader[H]) record(n *node[H], s *state) {
	s.running = true
	switch n.kind {
	case ir.Action, ir.TimeLimit, ir.Control, ir.Wait, ir.Repeat, ir.Retry:
		s.word = l.number(math.MaxInt64)
	case ir.Request:
		s.word = int64(l.status())
	case ir.Selector:
		if !n.src.AbortLower {
			break
		}
		if n.second != nil {
			s.word = l.number(math.MaxInt64)
		}
		fallthrough
	case ir.RandomSelector, ir.UtilitySelector:
		for _, child := range n.children {
			l.states[child.id].mark = l.flag()
		}
	case ir.Together, ir.Race:
		s.word, s.cursor = int64(l.index(len(n.children))), l.index(len(n.children))
	case ir.Machine:
		s.cursor = l.index(len(n.children)+1) - 1
	}
}

// link points a running node's cursor at its running child, and reports whether
// a tick could have left the node so.
func (l *loader[H]) link(n *node[H], s *state) bool {
	var child *node[H]
	running := 0
	for _, c := range n.children {
		if l.states[c.id].running {
			child = c
			running++
		}
	}

	switch n.kind {
	case ir.Action, ir.Await, ir.Running, ir.Control:
		return true
	case ir.Wait:
		return n.second == nil || s.word > 0
	case ir.Request:
		return rt.Status(s.word) != rt.Running
	case ir.Repeat, ir.Retry:
		if n.expr == nil {
			s.word = 0
			return true
		}
		if n.expr.op == ir.OpConst {
			return s.word < int64(n.expr.value.Int())
		}
		return s.word < math.MaxInt64
	case ir.Race:
		return running == len(n.children) && s.word == 0 && s.cursor == 0
	case ir.Together:
		succeeded, declined := int(s.word), int(s.cursor)
		return running+succeeded+declined == len(n.children) && succeeded < n.src.Need && running+succeeded >= n.src.Need
	case ir.Machine:
		if between := s.cursor >= 0; between {
			return running == 0
		}
	case ir.State:
		if child != n.enter || child == nil {
			s.cursor = pastEnter
		}
		return running == 0 && n.run == nil || running == 1 && child != n.exit
	}

	if running != 1 {
		return false
	}
	s.cursor = child.index
	switch n.kind {
	case ir.Selector:
		return !slices.ContainsFunc(n.children, func(c *node[H]) bool {
			return l.states[c.id].mark && (!c.hasEntryTest || c.index >= child.index)
		})
	case ir.RandomSelector, ir.UtilitySelector:
		return l.states[child.id].mark
	}
	return true
}
