package rt

import "math"

// Layout is for generated code. It maps the nodes that can be running to the
// tree's state, which the tree hands over as one word for each field. Ticks
// never read it: it serves AppendActive, and it keeps snapshots independent of
// how the fields are arranged.
type Layout struct {
	Type  string // the name of the tree's type
	Graph *Graph
	Spots []Spot // parents before children, in file order
}

// Spot is for generated code. It describes one node that can be running.
type Spot struct {
	Node        NodeID
	Child       int    // its index among its parent's children
	Below       int    // how many of the spots that follow lie under it
	Cursor      int    // the word that holds its cursor
	First, Last uint64 // it runs while its parent does and its cursor is in this range
	Rests       bool   // it can run, at First, while no child does
	Rule        Rule
	Children    int    // how many children it has, for the rules that count them
	Slots       []Slot // the values of its record
}

// Rule is for generated code. It says what ties a record's values together.
type Rule uint8

// The rules. Without one, every slot is saved, and at most one child runs.
const (
	RuleAnswer   Rule = iota + 1 // the slot is None or a final result
	RuleNotes                    // the slots end with one for each child; only those above the running child count
	RuleTried                    // there is a slot for each child, and the running child's is 1
	RuleTogether                 // two slots count the children that have ended; any more are the children's cursors, saved as 1 if zero and else as 0
	RuleOverlap                  // any of the children may run
	RuleBetween                  // the first slot is zero exactly while a child runs
	RuleLeft                     // the slot is not zero
)

// Slot is for generated code. It says where one value of a record is kept.
// A Slot with a Max of zero is kept nowhere, and its value is always zero.
type Slot struct {
	Word int
	Bit  uint8 // with a Max of 1, the bit of the word that holds the value
	Max  uint64
}

// MaxClock is for generated code. It is the Max of a clock.
const MaxClock = math.MaxInt64

// Word is for generated code. It returns a flag as a word of state.
func Word(flag bool) uint64 {
	if flag {
		return 1
	}
	return 0
}

// AppendActive appends the running nodes of a tree that has this state.
func (l *Layout) AppendActive(dst []NodeID, state []uint64) []NodeID {
	for i := l.nextActive(0, state); i < len(l.Spots); i = l.nextActive(i+1, state) {
		dst = append(dst, l.Spots[i].Node)
	}
	return dst
}

// nextActive returns the first running spot from i on, or len(l.Spots). The
// parent of spot i must be running.
func (l *Layout) nextActive(i int, state []uint64) int {
	for ; i < len(l.Spots); i += 1 + l.Spots[i].Below {
		if s := &l.Spots[i]; state[s.Cursor] >= s.First && state[s.Cursor] <= s.Last {
			break
		}
	}
	return i
}

func (s Slot) get(state []uint64) uint64 {
	switch s.Max {
	case 0:
		return 0
	case 1:
		return state[s.Word] >> s.Bit & 1
	}
	return state[s.Word]
}
