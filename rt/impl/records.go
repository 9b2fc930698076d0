package impl

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/btgen/btgen/rt"
)

// This file saves the running nodes, and loads them into the graph that saved them.
// Loading accepts only a state from which ticks can go on.

func (l *Layout) appendTrails(b []byte, state []uint64) []byte {
	for i := l.nextActive(0, state); i < len(l.Records); {
		end := l.endOfTrail(i, state)
		r := &l.Records[end]
		b = l.appendGroup(b, &l.described.trails[end].group, r.Node, state)
		i = l.nextActive(1+If(r.Overlap > 0, end, i+l.Records[i].Below), state)
	}
	return append(b, 0)
}

func (l *Layout) appendGroup(b []byte, g *group, end rt.NodeID, state []uint64) []byte {
	if g.above != nil {
		b = l.appendGroup(b, g.above, end, state)
	}
	b = append(binary.AppendUvarint(b, uint64(end)+1), g.sketches...)
	for i := range g.stops {
		s := &g.stops[i]
		for j := range s.fields {
			f := &s.fields[j]
			value := f.get(state)
			switch f.Role {
			case Answer:
				value = uint64(Pending(value).Answer())
			case Left:
				value = max(value, 1) // Skip can leave none.
			}
			switch {
			case value == 0 || !f.counts(s.running):
			case f.about != nil:
				b = append(append(b, f.code), f.about...)
			case f.Role == Next:
				b = append(append(b, f.code), l.described.sketches[l.children(s.Record)[value-1]]...)
			default:
				b = binary.AppendUvarint(append(b, f.code), value)
			}
		}
	}
	return append(b, 0)
}

// loadTrails reads the trails that start right under a fork, or at the root for -1, and
// those under them. It reports whether there are any.
func (c *Codec) loadTrails(fork int, state []uint64) (some bool) {
	l := c.layout
	for previous := fork; ; some = true {
		id, size := binary.Uvarint(c.buf)
		if id-1 >= uint64(len(l.described.recordOf)) {
			return some
		}
		end, runs := l.record(rt.NodeID(id - 1))
		if !runs {
			return some
		}
		t, r := &l.described.trails[end], &l.Records[end]
		if t.fork != fork || t.head <= previous {
			return some
		}
		previous = t.head
		c.loadGroup(&t.group, c.buf[:size], state)
		if hasChild := r.Overlap > 0 && c.loadTrails(end, state); !r.canRest(hasChild, state) {
			c.cannotReach(r)
		}
	}
}

// loadGroup reads the groups of a trail up to g, each of which starts with the end's id.
func (c *Codec) loadGroup(g *group, end []byte, state []uint64) {
	if g.above != nil {
		c.loadGroup(g.above, end, state)
	}
	if !c.skip(end) || !c.skip(g.sketches) {
		c.bad("it does not describe its graph as that graph does")
	}
	for i := range g.stops {
		s := &g.stops[i]
		state[s.Cursor] = s.First
		for j := range s.fields {
			f, value := &s.fields[j], uint64(0)
			if !f.counts(s.running) {
				continue
			}
			switch mark := c.buf; {
			case !c.skipByte(f.code):
			case f.about != nil:
				if value = 1; !c.skip(f.about) {
					c.buf, value = mark, 0
				}
			case f.Role == Next:
				value = 1 + uint64(slices.IndexFunc(c.layout.children(s.Record), func(id rt.NodeID) bool { return c.skip(c.layout.described.sketches[id]) }))
			default:
				value = c.number("a value", math.MaxUint64)
			}
			if f.set(state, value); !f.fits(value) || value == 0 && s.running == f.needed {
				c.cannotReach(s.Record)
			}
		}
	}
	if !c.skipByte(0) {
		c.bad("a running node holds a value that it cannot have")
	}
}

func (c *Codec) cannotReach(r *Record) {
	c.bad("%v is in a state that it cannot reach", c.layout.Graph.Node(r.Node))
}

// fits reports whether a field can hold a value.
func (f *Field) fits(value uint64) bool {
	return value <= f.limit() && (f.Role != Answer || value != uint64(rt.Running))
}

func (f *Field) limit() uint64 {
	if f.Role == Attempts {
		return min(f.Max, math.MaxInt-1) // The count is an int, which may be smaller here than where it was saved.
	}
	return f.Max
}

// canRest reports whether a tick can end with a record running, and with or without a child of it.
func (r *Record) canRest(hasChild bool, state []uint64) bool {
	return (hasChild || r.Alone) && (r.Overlap == 0 || r.addsUp(state))
}

// addsUp reports whether the counts of a fork fit the children that have ended.
func (r *Record) addsUp(state []uint64) bool {
	var counted, ended uint64
	for i := range r.Fields {
		switch f := &r.Fields[i]; f.Role {
		case Succeeded, Declined:
			counted += f.get(state)
		case Ended:
			ended += f.get(state)
		}
	}
	return counted == ended && ended < uint64(r.Overlap)
}
