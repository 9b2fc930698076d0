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
	l.require(l.fixed() == p.fingerprint, "it is another graph's")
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
	// The graph's initial values may have changed since the snapshot was taken.
	for id := range p.nodes {
		if n := &p.nodes[id]; n.kind == ir.Subtree && !l.states[id].running {
			l.restoreVars(n)
		}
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

func (l *loader[H]) status() rt.Status { return rt.Status(l.number(int64(rt.Skipped))) }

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
	case ir.Sequence, ir.Parallel, ir.Selector:
		if n.src.Next == ir.NextPass {
			s.cursor = l.next(n)
		}
		if n.canSkip {
			s.applied = !l.flag()
		}
		if n.second != nil {
			s.word = l.number(math.MaxInt64)
		}
		if n.src.AbortLower {
			l.marks(n)
		}
	case ir.RandomSelector, ir.UtilitySelector:
		l.marks(n)
	case ir.Together, ir.Race:
		s.word, s.cursor = int64(l.index(len(n.children))), l.index(len(n.children))
		if n.childCanSkip {
			l.marks(n)
		}
	case ir.Machine:
		s.cursor = l.next(n)
	}
}

// next reads the index of the child that n waits to enter, or -1 if one runs.
func (l *loader[H]) next(n *node[H]) int32 { return l.index(len(n.children)+1) - 1 }

func (l *loader[H]) marks(n *node[H]) {
	for _, child := range n.children {
		l.states[child.id].mark = l.flag()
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
		return s.word == 0 || rt.Status(s.word).IsFinal()
	case ir.Repeat, ir.Retry:
		return n.expr == nil || n.expr.op != ir.OpConst || s.word < int64(n.expr.value.Int())
	case ir.Together, ir.Race:
		return l.linkOverlap(n, s)
	case ir.ReactiveIfElse:
		return running == 1 || running == 2 && l.states[n.children[0].id].running
	case ir.State:
		if child != n.enter || child == nil {
			s.cursor = pastEnter
		}
		return running == 0 && n.run == nil || running == 1 && child != n.exit
	}

	if between := s.cursor >= 0; between && (n.kind == ir.Machine || n.src.Next == ir.NextPass) {
		return running == 0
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

func (l *loader[H]) linkOverlap(n *node[H], s *state) bool {
	finished := 0
	for _, child := range n.children {
		c := &l.states[child.id]
		if !n.childCanSkip {
			c.mark = !c.running
		}
		if c.mark && c.running {
			return false
		}
		if c.mark {
			finished++
		}
	}
	switch succeeded, declined := int(s.word), int(s.cursor); {
	case succeeded+declined != finished || finished == len(n.children):
		return false
	case n.kind == ir.Race:
		return finished == 0
	default:
		return n.src.UntilAll || succeeded < n.src.Need && !n.beaten(declined)
	}
}
