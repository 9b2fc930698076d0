package verify

import (
	"slices"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// search goes through the states at the ends of ticks, breadth first. From each, it
// plays the next tick once for every list of choices, and gives a play up as soon as
// it comes to a place, within the tick, at which another has been in the same state.
type search struct {
	*run
	budget *budget

	places map[string]int32 // by key
	ways   []way            // for each place, the first that led to it
	queue  []state
	ticked bool // some tick has met the assumptions

	goal    *way
	edges   []edge // among the places at which an eventually waits
	entries []*way // for each node, the first that entered it
	missing int    // how many have none
	wanted  *ir.Node

	// The choices of the play that is under way. The first kept of them are as in the
	// play before, and the last of those has its next option.
	stack []choice
	kept  int
	trail trail
	ticks int32 // the number of its tick
}

// way leads from a place, by some choices, to the next.
type way struct {
	from    int32
	tick    int32 // in which it ends, counted from 1
	choices []int32
}

// trail is where the play was at the last place that it passed.
type trail struct {
	place          int32
	choices, marks int
}

type choice struct {
	options, first, tried int32
	trail                 trail
}

func (c choice) option() int32 { return (c.first + c.tried) % c.options }

// state is a place at the end of a tick.
type state struct {
	place int32
	tree  *interp.Tree
	zone  zone
	phase phase
}

// Rough sizes in bytes, with room for the garbage collector.
const (
	placeSize = 200
	edgeSize  = 200
	stateSize = 800
	nodeSize  = 48
)

func newSearch(r *run, b *budget) *search {
	s := &search{run: r, budget: b, places: map[string]int32{}, ways: []way{{from: -1}}, queue: []state{r.start()}}
	if r.model.claim == nil {
		s.entries, s.missing = make([]*way, len(r.frames)), len(r.frames)
	}
	return s
}

// explore searches until it has a goal, has seen every state, or is out of budget.
func (s *search) explore() error {
	s.guide, s.budget.bytes = s, 0
	for len(s.queue) > 0 {
		from := s.queue[0]
		s.queue[0], s.queue = state{}, s.queue[1:]
		s.ticks = s.ways[from.place].tick + 1
		for s.trail, s.kept = (trail{place: from.place}), 0; ; {
			s.restore(from)
			if s.tick() {
				s.endOfTick()
			}
			if s.goal != nil {
				return nil
			}
			if err := s.budget.spend(); err != nil {
				return err
			}
			if !s.backtrack() {
				break
			}
		}
		s.budget.bytes -= s.stateBytes()
	}
	return s.cutOff
}

func (s *search) stateBytes() int { return stateSize + nodeSize*(len(s.model.tree.Nodes)+s.varCount) }

// backtrack moves to the next list of choices, and reports whether there is one.
func (s *search) backtrack() bool {
	for ; len(s.stack) > 0; s.stack = s.stack[:len(s.stack)-1] {
		if c := &s.stack[len(s.stack)-1]; c.tried+1 < c.options {
			c.tried++
			s.trail, s.kept = c.trail, len(s.stack)
			return true
		}
	}
	return false
}

// choose implements guide.
func (s *search) choose(options, first int) int {
	if s.chosen == len(s.stack) {
		s.stack = append(s.stack, choice{int32(options), int32(first), 0, s.trail})
	}
	return int(s.stack[s.chosen].option())
}

// hasStrayed implements guide.
func (s *search) hasStrayed() bool { return s.chosen >= s.kept && s.chosen > s.trail.choices }

// arrive implements guide.
func (s *search) arrive(key []byte) bool {
	place, known := s.places[string(key)]
	if !known {
		place = int32(len(s.ways))
		s.places[string(key)], s.ways = place, append(s.ways, *s.way())
		s.budget.bytes += placeSize + 2*len(key) + 8*(s.chosen-s.trail.choices)
		s.budget.states++
	}
	if c := s.model.claim; s.waited && s.phase == waiting && c.Within < 0 {
		s.edges = append(s.edges, edge{*s.way(), place, slices.Clone(s.marks[s.trail.marks:])})
		s.budget.bytes += edgeSize + 8*(len(s.marks)-s.trail.marks)
	}
	s.trail = trail{place, s.chosen, len(s.marks)}
	return !known
}

// enter implements guide.
func (s *search) enter(id rt.NodeID) {
	if s.entries != nil && s.entries[id] == nil {
		s.entries[id] = s.way()
		if s.missing--; s.missing == 0 || s.wanted != nil && s.wanted.ID == id {
			s.goal = s.entries[id]
		}
	}
}

func (s *search) way() *way {
	w := &way{from: s.trail.place, tick: s.ticks}
	for _, c := range s.stack[s.trail.choices:s.chosen] {
		w.choices = append(w.choices, c.option())
	}
	return w
}

func (s *search) endOfTick() {
	switch s.ticked = true; {
	case s.phase == foundIt:
		s.goal = s.way()
	case s.phase != settled && s.arrive(s.restingKey()):
		s.queue = append(s.queue, state{s.trail.place, s.agent.Clone(), s.zone, s.phase})
		s.budget.bytes += s.stateBytes()
	}
}

// path returns the choices from the start to the end of a way.
func (s *search) path(last way) (choices []int32) {
	for w := last; w.from >= 0; w = s.ways[w.from] {
		for _, c := range slices.Backward(w.choices) {
			choices = append(choices, c)
		}
	}
	slices.Reverse(choices)
	return choices
}
