package impl

import (
	"slices"

	"github.com/btgen/btgen/rt/internal/identity"
)

// A trail is a line of running nodes. It starts at the root or at a child of a fork,
// which is a node whose children overlap, and ends at a fork or where no child runs.
// Its end decides the rest, so each is worked out once, and saving is mostly copying.
type trail struct {
	fork, head int // the records above its first, or -1, and of its first
	group          // the last one

	// deepest gives, for half the value of the end's cursor, the deepest record that this cursor says is running.
	deepest []int32
}

// A group is some nodes of a trail. Cutting long trails keeps the tables in proportion to the graph.
type group struct {
	above    *group
	sketches []byte // after their count
	stops    []stop
}

// maxInGroup lets a byte hold both the place of a node in its group and a role.
const maxInGroup = 16

// A stop is a node of a group at which there is something to save or load.
type stop struct {
	*Record
	fields  []spelledField
	running int // the index of the child that runs, or -1
}

// spelledField is a field that can hold a value.
type spelledField struct {
	Field
	span
	code  byte   // its role and its node
	about []byte // the child or event that it is for, if it is a flag of one
}

// findTrails works out the trail that ends at each record.
func (l *Layout) findTrails() {
	d := &l.described
	d.trails = make([]trail, len(l.Records))
	for i := range l.Records {
		r := &l.Records[i]
		t := trail{fork: -1, head: i, group: group{sketches: []byte{0}}}
		if i > 0 {
			parent, _ := l.record(d.Sketches[r.Node].Parent)
			if t.fork = parent; l.Records[parent].Overlap == 0 {
				t = d.trails[parent].into(r)
			}
		}
		if t.deepest == nil {
			t.deepest = slices.Repeat([]int32{int32(i)}, int(r.Last/2+1))
		}
		t.deepest[r.First/2] = int32(i)
		t.stops = append(t.stops, stop{r, l.spell(r, t.sketches[0]), -1})
		t.sketches = slices.Concat([]byte{t.sketches[0] + 1}, t.sketches[1:], d.sketches[r.Node])
		d.trails[i] = t
	}
}

// into returns the trail as it is while a child of its end runs.
func (t trail) into(child *Record) trail {
	last := len(t.stops) - 1
	end := t.stops[last]
	end.running, t.stops = child.Child, slices.Clone(t.stops[:last])
	if end.Cursor != child.Cursor {
		t.deepest = nil
	}
	if t.deepest == nil || slices.ContainsFunc(end.fields, func(f spelledField) bool { return f.counts(end.running) }) {
		t.stops = append(t.stops, end)
	}
	if t.sketches[0] == maxInGroup {
		t.group = group{above: new(t.group), sketches: []byte{0}}
	}
	return t
}

// spell returns the fields that can hold a value, of a record with a place in its group.
func (l *Layout) spell(r *Record, place byte) (fields []spelledField) {
	for j, f := range r.Fields {
		s := spelledField{Field: f, span: r.span(j), code: place*maxInGroup + byte(f.Role) + 1}
		switch {
		case f.Max == 0:
			continue
		case f.Role.isForChild():
			s.about = l.described.sketches[l.children(r)[r.childOf(j)]]
		case f.Role == Latch:
			s.about = identity.AppendText(nil, f.Name)
		}
		fields = append(fields, s)
	}
	return fields
}

// endOfTrail returns the end of the trail that leads through a running record, whose cursor is not its parent's.
func (l *Layout) endOfTrail(i int, state []uint64) int {
	for {
		i = int(l.described.trails[i].deepest[state[l.Records[i].Cursor]/2])
		r := &l.Records[i]
		if r.Below == 0 || r.Overlap > 0 {
			return i
		}
		next := l.nextActive(i+1, state)
		if next > i+r.Below {
			return i
		}
		i = next
	}
}
