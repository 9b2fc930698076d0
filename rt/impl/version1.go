package impl

import (
	"encoding/binary"
	"math"

	"github.com/btgen/btgen/rt"
)

// recordReader reads the running nodes of a snapshot of version 1.
type recordReader struct {
	*Codec
	state []uint64
	left  uint64 // how many records are still to be read
}

// loadVersion1 reports whether any node runs.
func (c *Codec) loadVersion1(state []uint64) bool {
	r := recordReader{c, state, c.number("the count of running nodes", uint64(len(c.layout.Records)))}
	some := r.next(-1) == 0
	if some {
		r.load(0)
	}
	if r.left > 0 {
		c.bad("it holds a node that cannot be running")
	}
	return some
}

// next returns the record that comes next if it is of a child of this node, and otherwise -1.
func (r *recordReader) next(parent rt.NodeID) int {
	nodes := r.layout.described.Sketches
	id, size := binary.Uvarint(r.buf)
	if r.left == 0 || size <= 0 || id >= uint64(len(nodes)) || nodes[id].Parent != parent {
		return -1
	}
	i, runs := r.layout.record(rt.NodeID(id))
	return If(runs, i, -1)
}

// load reads record i, and then the records under it.
func (r *recordReader) load(i int) {
	record, fits := &r.layout.Records[i], true
	r.left--
	r.number("a node's id", uint64(record.Node))
	r.state[record.Cursor] = record.First
	for j := range record.Fields {
		switch f := &record.Fields[j]; {
		case f.Role == Latched || f.Role == Latch:
		case f.Role == Ended && !record.Skips:
			f.set(r.state, 1) // Unless it turns out to run.
		default:
			value := r.number("a value", math.MaxUint64)
			f.set(r.state, value)
			fits = fits && f.fits(value)
		}
	}

	child, running := r.next(record.Node), -1
	if child >= 0 {
		running = r.layout.Records[child].Child
	}
	for j := range record.Fields {
		span := record.span(j)
		fits = fits && If(record.Fields[j].get(r.state) == 0, running != span.needed, span.counts(running))
	}
	for previous := i; child > previous; previous, child = child, If(record.Overlap > 0, r.next(record.Node), -1) {
		r.load(child)
	}
	if !fits || !record.canRest(running >= 0, r.state) {
		r.cannotReach(record)
	}
}
