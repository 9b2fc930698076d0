package impl

import (
	"iter"
	"math"
	"sync"

	"github.com/btgen/btgen/rt"
)

// Layout maps the nodes that can be running to a tree's state, which the tree
// hands over as one word for each field. Ticks never read it: it serves
// AppendActive, and it keeps snapshots independent of how the fields are arranged.
type Layout struct {
	Type    string // the name of the tree's type
	Graph   *rt.Graph
	Records []Record // parents before children, in file order

	Draws   bool // it has a random state
	Timers  []Timer
	Owners  []rt.NodeID       // the nodes that a value names, whether or not they run
	Renamed map[string]string // what old names have become

	once      sync.Once
	described described
}

// Timer names a timer: a declared one by its name, and otherwise by its cooldown.
type Timer struct {
	Name string
	Node rt.NodeID
}

// Record describes one node that can be running.
type Record struct {
	Node        rt.NodeID
	Child       int       // its index among its parent's children
	Below       int       // how many of the records that follow lie under it
	Cursor      int       // the word that holds its cursor
	First, Last uint64    // it runs while its parent does and its cursor is in this range
	Alone       bool      // it can run, at First, while no child does
	Through     bool      // if not, whether starting afresh below it is starting its one child afresh
	Skips       bool      // it is a together or race with a child that can skip
	Overlap     int       // how many children it has, if several can run at once
	Keeper      rt.NodeID // 1 plus the node that allows no sleep while it runs, or 0
	Fields      []Field
}

// Field says where one value of a record is kept. With a Max of zero it is kept
// nowhere, and is always zero.
type Field struct {
	Role Role
	Word int
	Bit  uint8 // with a Max of 1, the bit of the word that holds the value
	Max  uint64
	Name string // of a Latch's event
}

// Role says what a Field means.
type Role uint8

// The roles, whose numbers snapshots hold. A record has Noted, Tried and Ended once for each child, in order.
const (
	Clock      Role = iota // the time since the node was entered, or since a recheck
	Left                   // the time that a wait with up_to: has left, which is saved as at least 1
	Answer                 // a request's Pending, of which only the answer is saved
	Attempts               // how many have ended
	Noted                  // the child's entry test was true; it counts only above the running child
	Tried                  // the child was tried, as the running one was
	Succeeded              // how many children have
	Declined               // likewise
	Ended                  // the child has ended, which its word says by being zero
	Next                   // 1 plus the index of the child to enter, or 0 to start afresh; it counts only while none runs
	AllSkipped             // every child so far has skipped
	Latched                // the latches that follow are known, as they are not in version 1
	Latch                  // an event was true when the node was entered
)

// MaxClock is the Max of a clock.
const MaxClock = math.MaxInt64

// Word returns a flag as a word of state.
func Word(flag bool) uint64 {
	if flag {
		return 1
	}
	return 0
}

// AppendActive appends the running nodes of a tree that has this state.
func (l *Layout) AppendActive(dst []rt.NodeID, state []uint64) []rt.NodeID {
	for i := range l.active(state) {
		dst = append(dst, l.Records[i].Node)
	}
	return dst
}

// active yields the indexes of the records of the running nodes.
func (l *Layout) active(state []uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := l.nextActive(0, state); i < len(l.Records) && yield(i); i = l.nextActive(i+1, state) {
		}
	}
}

// nextActive returns the first running record from i on, or len(l.Records). The
// parent of record i must be running.
func (l *Layout) nextActive(i int, state []uint64) int {
	for ; i < len(l.Records); i += 1 + l.Records[i].Below {
		if r := &l.Records[i]; state[r.Cursor] >= r.First && state[r.Cursor]&^1 <= r.Last {
			break
		}
	}
	return i
}

// Transfer fills the zeroed state of another layout of the same graph. Unlike a
// snapshot, it keeps the tickets.
func (l *Layout) Transfer(state []uint64, to *Layout, toState []uint64) {
	for i := range l.active(state) {
		r, target, running := &l.Records[i], &to.Records[i], -1
		if next := l.nextActive(i+1, state); next <= i+r.Below {
			running = l.Records[next].Child
		}
		toState[target.Cursor] = target.First
		for j := range r.Fields {
			if r.span(j).counts(running) {
				target.Fields[j].set(toState, r.Fields[j].get(state))
			}
		}
	}
}

func (f *Field) get(state []uint64) uint64 {
	switch {
	case f.Max == 0:
		return 0
	case f.Role == Ended:
		return Word(state[f.Word] == 0)
	case f.Role == Answer:
		return uint64(min(Pending(state[f.Word]), 0))
	case f.Max == 1:
		return state[f.Word] >> f.Bit & 1
	}
	return state[f.Word]
}

// set gives a value to a field that is zero, or to an Ended.
func (f *Field) set(state []uint64, value uint64) {
	switch f.Role {
	case Ended:
		state[f.Word] = value ^ 1
	case Answer:
		state[f.Word] |= value | Word(value != 0)<<63
	default:
		state[f.Word] |= value << f.Bit
	}
}

func (r Role) isForChild() bool { return r == Noted || r == Tried || r == Ended }

// A span says for which running child of a record one of its fields counts, where -1 is
// none. For any other it is not saved, so that equal trees give equal bytes.
type span struct {
	from, to int
	needed   int // while this one runs, the field cannot be zero
}

func (s span) counts(running int) bool { return s.from <= running && running <= s.to }

func (r *Record) span(i int) span {
	s := span{from: -1, to: math.MaxInt, needed: math.MinInt}
	switch r.Fields[i].Role {
	case Noted:
		s.from = r.childOf(i) + 1
	case Tried:
		s.from, s.needed = 0, r.childOf(i)
	case Next:
		s.to = -1
	case Left:
		s.needed = -1
	}
	return s
}

// childOf returns the index of the child that field i is for.
func (r *Record) childOf(i int) int { return i - r.index(r.Fields[i].Role) }

// index returns the first field that has a role, or -1.
func (r *Record) index(role Role) int {
	for i := range r.Fields {
		if r.Fields[i].Role == role {
			return i
		}
	}
	return -1
}
