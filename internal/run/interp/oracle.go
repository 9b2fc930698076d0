package interp

import (
	"encoding/binary"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// Oracle decides, for a search of all runs, what the host's dt and sends would.
// Such a search ticks with a dt of zero, so the tree's own clocks stand still.
type Oracle interface {
	// Visit is called before a node is entered or resumed.
	Visit(n *ir.Node, resumed bool, w Walk)
	// Due reports whether the clock of a wait, time_limit or recheck: has reached the limit.
	Due(n *ir.Node, limit time.Duration) bool
	// Arm starts the timer of a cooldown, and Rang reports whether that, or the
	// time that a wait has drawn, is over.
	Arm(n *ir.Node, d time.Duration)
	Rang(n *ir.Node) bool
	// Sent reports whether a plain event is true. A tree that has queues does not ask.
	Sent(e *ir.Event) bool
	// Spare reports whether the round has room for its nth extra attempt or pass.
	Spare(nth int) bool
}

// Walk is what a round remembers outside the tree and the calls of its nodes.
type Walk struct {
	Finishing, Displaces, WantsPass bool
	Acts, Extras                    int
}

// Consult makes the tree ask o.
func (t *Tree) Consult(o Oracle) { t.oracle = o }

func (w *walker) due(n *node, clock, limit time.Duration) bool {
	if w.oracle != nil {
		return !w.missing && w.oracle.Due(n.src, limit)
	}
	return clock >= limit
}

// rang reports whether the time that is left of a cooldown or a drawn wait is over.
func (w *walker) rang(n *node, left time.Duration) bool {
	if w.oracle != nil {
		return w.oracle.Rang(n.src)
	}
	return left <= 0
}

// seen reports whether an event, which has this index, is true in the round.
func (w *walker) seen(e *ir.Event, index int) bool {
	if w.oracle != nil && w.program.queues == nil {
		return w.oracle.Sent(e)
	}
	return w.events[index].seen
}

// Running reports whether a node has been entered and has not ended.
func (t *Tree) Running(n *ir.Node) bool { return t.states[n.ID].running }

// Ticket returns the ticket of a request that waits for its answer, or zero.
func (t *Tree) Ticket(n *ir.Node) rt.Ticket {
	if pending := impl.Pending(t.states[n.ID].word); t.Running(n) && pending.Answer() == rt.None {
		return pending.Drop()
	}
	return rt.Ticket{}
}

// CopyFrom gives t the state of another tree of its Program, without allocating.
func (t *Tree) CopyFrom(from *Tree) {
	copy(t.states, from.states)
	copy(t.values, from.values)
	copy(t.timers, from.timers)
	copy(t.events, from.events)
	copy(t.latches, from.latches)
	copy(t.stamps, from.stamps)
	t.random, t.last = from.random, from.last
}

// AppendKey appends what the nodes and events remember, apart from vars and time,
// so that two trees with one key behave alike. Of a repeat or retry, it takes the
// count only if counts says so.
func (t *Tree) AppendKey(key []byte, counts func(*ir.Node) bool) []byte {
	key = append(t.appendNode(key, &t.program.nodes[0], counts), 0)
	for _, e := range t.events {
		key = append(key, flags(e.sent, t.busy && e.seen))
		if t.busy {
			key = binary.AppendVarint(key, int64(e.due))
		}
	}
	for i := 0; t.busy && i < len(t.stamps); i++ {
		key = binary.AppendVarint(key, int64(t.stamps[i]))
	}
	return key
}

func (t *Tree) appendNode(key []byte, n *node, counts func(*ir.Node) bool) []byte {
	s := &t.states[n.id]
	if !s.running {
		return key
	}
	key = binary.AppendUvarint(key, uint64(n.id)+1)
	key = append(binary.AppendUvarint(key, uint64(s.cursor)), flags(s.applied && n.canSkip, s.latched))
	if n.latches != nil {
		first := len(t.latches)
		for _, i := range n.latches {
			first = min(first, i)
		}
		for _, latch := range t.latches[first:][:len(n.latches)] {
			key = append(key, flags(latch, false))
		}
	}
	marked, below := n.children[:0], n.children
	switch n.kind {
	case ir.Request:
		key = append(key, byte(impl.Pending(s.word).Answer()))
	case ir.Repeat, ir.Retry:
		if counts(n.src) {
			key = binary.AppendVarint(key, s.word)
		}
	case ir.Together, ir.Race:
		key, marked = binary.AppendVarint(key, s.word), n.children
	case ir.RandomSelector, ir.UtilitySelector:
		marked = n.children
	case ir.Sequence, ir.Parallel, ir.Selector:
		if below = below[s.cursor:][:1]; n.src.AbortLower {
			marked = n.children[:s.cursor]
		}
	}
	for _, child := range marked {
		key = append(key, flags(t.states[child.id].mark, false))
	}
	for _, child := range below {
		key = t.appendNode(key, child, counts)
	}
	return key
}

func flags(a, b bool) byte { return byte(impl.Word(a) | impl.Word(b)<<1) }

// AppendKey appends bytes that no other value starts with.
func (v Value) AppendKey(key []byte) []byte {
	return append(binary.AppendUvarint(binary.AppendUvarint(key, v.bits), uint64(len(v.text))), v.text...)
}
