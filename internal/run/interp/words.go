package interp

import (
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// For an impl.Layout, the state of the nodes is a list of words: for each node a
// cursor, which is runs or zero, and then the values of its record.
const runs = 2

// wordStorage is the ir.Storage of those words. The values of a record are asked
// for in order.
type wordStorage struct {
	*Program
	next int
}

func (s *wordStorage) Cursor(n *ir.Node) (word int, first, last uint64) {
	s.next = s.nodes[n.ID].word
	return s.next, runs, runs
}

func (s *wordStorage) Find(*ir.Node, ir.Saved) (word int, bit uint8) {
	s.next++
	return s.next, 0
}

// placeWords gives each node its words.
func (p *Program) placeWords(shapes []ir.Shape) {
	for id := range p.nodes {
		n := &p.nodes[id]
		n.record = slices.DeleteFunc(n.src.Record(shapes), func(v ir.Saved) bool { return v.Max == 0 })
		n.word, n.restartsAtEntry = p.words, shapes[id].Restart == ir.AtEntry
		p.words += 1 + len(n.record)
	}
}

// spareWords holds lists of words for reuse. A sync.Pool would drop some, at a collection
// or under the race detector, and saving must never allocate.
var spareWords = make(chan *[]uint64, 64)

func borrowWords() *[]uint64 {
	select {
	case words := <-spareWords:
		return words
	default:
		return new([]uint64)
	}
}

func returnWords(words *[]uint64) {
	select {
	case spareWords <- words:
	default:
	}
}

// noWords returns the words of a tree in which nothing runs, in the room of an old list.
func (p *Program) noWords(old []uint64) []uint64 {
	old = slices.Grow(old[:0], p.words)[:p.words]
	clear(old)
	return old
}

// words returns the state of the nodes, in the room of an old list.
func (t *Tree) words(old []uint64) []uint64 {
	words := t.program.noWords(old)
	for id, s := range t.states {
		if n := &t.program.nodes[id]; s.running {
			words[n.word] = runs
			for i, value := range n.record {
				words[n.word+1+i] = t.saved(n, s, value)
			}
		}
	}
	return words
}

func (t *Tree) saved(n *node, s state, value ir.Saved) uint64 {
	switch value.Role {
	case impl.Noted, impl.Tried:
		return impl.Word(t.states[value.Child.ID].mark)
	case impl.Ended:
		return impl.Word(!t.states[value.Child.ID].mark)
	case impl.Declined:
		return uint64(s.cursor)
	case impl.Next:
		return impl.If(s.afresh, 0, uint64(s.cursor)+1)
	case impl.AllSkipped:
		return impl.Word(!s.applied)
	case impl.Latched:
		return impl.Word(s.latched)
	case impl.Latch:
		return impl.Word(t.latches[n.latches[value.Event]])
	}
	return uint64(s.word)
}

// setWords undoes words.
func (t *Tree) setWords(words []uint64) {
	clear(t.states)
	t.setWordsFrom(&t.program.nodes[0], words)
}

// setWordsFrom visits only the nodes that run, and their children.
func (t *Tree) setWordsFrom(n *node, words []uint64) {
	if words[n.word] != runs {
		return
	}
	s := &t.states[n.id]
	s.running, s.afresh = true, n.restartsAtEntry
	for i, value := range n.record {
		t.restore(n, s, value, words[n.word+1+i])
	}
	t.link(n, s, func(c *node) bool { return words[c.word] == runs })
	for _, child := range n.children {
		t.setWordsFrom(child, words)
	}
}

func (t *Tree) restore(n *node, s *state, value ir.Saved, word uint64) {
	switch value.Role {
	case impl.Noted, impl.Tried:
		t.states[value.Child.ID].mark = word != 0
	case impl.Ended:
		t.states[value.Child.ID].mark = word == 0
	case impl.Declined:
		s.cursor = int32(word)
	case impl.Next:
		s.cursor, s.afresh = max(int32(word)-1, 0), word == 0
	case impl.AllSkipped:
		s.applied = word == 0
	case impl.Latched:
		s.latched = word != 0
	case impl.Latch:
		t.latches[n.latches[value.Event]] = word != 0
	default:
		s.word = int64(word)
	}
}

// link works out what a record leaves to be told from the children that run.
func (t *Tree) link(n *node, s *state, isRunning func(*node) bool) {
	switch n.kind {
	case ir.Together, ir.Race:
	case ir.State:
		if n.enter == nil || !isRunning(n.enter) {
			s.cursor = pastEnter
		}
	default:
		if i := slices.IndexFunc(n.children, isRunning); i >= 0 {
			s.cursor, s.afresh = int32(i), false
		}
	}
}
