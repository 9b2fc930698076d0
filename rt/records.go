package rt

import "math"

// recordReader reads the running nodes of a snapshot, and accepts only a state
// from which ticks can go on.
type recordReader struct {
	*Codec
	state []uint64
	left  uint64 // the records whose ids are still to be read
	next  NodeID // the node of the record at hand, or -1
}

func (r *recordReader) advance() {
	r.next = -1
	if r.left > 0 && r.err == nil {
		r.left--
		r.next = NodeID(r.number("a node id", uint64(len(r.layout.Graph.Nodes)-1)))
	}
}

// load reads the values of spot i, and then the records of the spots under it.
func (r *recordReader) load(i int) {
	spots := r.layout.Spots
	s := &spots[i]
	r.state[s.Cursor] = s.First
	values := r.loadSlots(s)
	r.advance()

	var running []int
	for j := i + 1; j <= i+s.Below; j += 1 + spots[j].Below {
		if spots[j].Node == r.next && (running == nil || s.Rule == RuleTogether || s.Rule == RuleOverlap) {
			running = append(running, spots[j].Child)
			r.load(j)
		}
	}
	if !s.allows(values, running) {
		r.bad("%v is in a state that it cannot reach", r.layout.Graph.Node(s.Node))
	}
}

func (r *recordReader) loadSlots(s *Spot) []uint64 {
	values := make([]uint64, len(s.Slots))
	for i, slot := range s.Slots {
		value := r.number("a value", math.MaxUint64)
		if value > slot.Max {
			r.bad("%v holds %d, and its limit is %d", r.layout.Graph.Node(s.Node), value, slot.Max)
			break
		}
		if values[i] = value; s.isEndedFlag(i) {
			value ^= 1
		}
		r.state[slot.Word] |= value << slot.Bit
	}
	return values
}

// allows reports whether a record's values fit each other and its running children.
func (s *Spot) allows(values []uint64, running []int) bool {
	if len(running) == 0 && !s.Rests {
		return false
	}
	for i, value := range values {
		if value != 0 && len(running) > 0 && s.isLeftover(i, running[0]) {
			return false
		}
	}
	switch s.Rule {
	case RuleAnswer:
		return values[0] != uint64(Running)
	case RuleLeft:
		return values[0] != 0
	case RuleTried:
		return values[running[0]] == 1
	case RuleBetween:
		return len(running) > 0 || values[0] != 0
	case RuleTogether:
		return s.allowsTogether(values[0]+values[1], values[2:], running)
	}
	return true
}

func (s *Spot) allowsTogether(ended uint64, flags []uint64, running []int) bool {
	if len(flags) == 0 {
		return ended+uint64(len(running)) == uint64(s.Children)
	}
	var flagged uint64
	for _, flag := range flags {
		flagged += flag
	}
	for _, child := range running {
		if flags[child] == 1 {
			return false
		}
	}
	return flagged == ended && ended < uint64(s.Children)
}
