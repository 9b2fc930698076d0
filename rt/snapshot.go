package rt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// The errors that UnmarshalBinary wraps.
var (
	// ErrBadSnapshot means that the bytes are damaged, or are no snapshot that
	// this version can read.
	ErrBadSnapshot = errors.New("bad snapshot")
	// ErrOtherGraph means that the snapshot is of a graph with another structure.
	ErrOtherGraph = errors.New("snapshot of another graph")
)

const (
	snapshotMagic   = "btgn"
	snapshotVersion = 1
	checksumSize    = 4
)

// Save starts to append a snapshot to b, with the header and the running nodes.
func (l *Layout) Save(b []byte, phase Phase, last Status, state []uint64) Codec {
	c := Codec{layout: l, buf: b, start: len(b)}
	if phase != Ready {
		c.err = errors.New(l.Type + ".AppendBinary " + phase.obstacle(l.Type))
		return c
	}
	c.buf = append(c.buf, snapshotMagic...)
	c.putNumber(snapshotVersion)
	c.buf = binary.LittleEndian.AppendUint64(c.buf, l.Graph.Fingerprint)
	c.putNumber(uint64(last))

	var count uint64
	for i := l.nextActive(0, state); i < len(l.Spots); i = l.nextActive(i+1, state) {
		count++
	}
	c.putNumber(count)
	for i := l.nextActive(0, state); i < len(l.Spots); {
		next := l.nextActive(i+1, state)
		running := -1
		if next <= i+l.Spots[i].Below {
			running = l.Spots[next].Child
		}
		c.saveRecord(&l.Spots[i], running, state)
		i = next
	}
	return c
}

// saveRecord writes the record of a node whose first running child is given,
// or is -1.
func (c *Codec) saveRecord(s *Spot, running int, state []uint64) {
	c.putNumber(uint64(s.Node))
	live := s.live(running)
	for i, slot := range s.Slots {
		if i < live {
			c.putNumber(slot.get(state))
		} else {
			c.putNumber(0)
		}
	}
}

// live returns how many slots count while the given child runs. The others hold
// leftovers, which are saved as zeros so that equal trees give equal bytes.
func (s *Spot) live(running int) int {
	switch {
	case s.Rule == RuleNotes && running >= 0:
		return len(s.Slots) - s.Children + running
	case s.Rule == RuleMachine && running >= 0:
		return 0
	}
	return len(s.Slots)
}

// Saved ends a snapshot that Save began. After an error it returns the slice
// that Save was given.
func (c *Codec) Saved() ([]byte, error) {
	if c.err != nil {
		return c.buf[:c.start], c.err
	}
	return binary.LittleEndian.AppendUint32(c.buf, crc32.ChecksumIEEE(c.buf[c.start:])), nil
}

// Load starts to read a snapshot. It checks the header, and fills last and the
// zeroed state from the running nodes.
func (l *Layout) Load(data []byte, phase Phase, last *Status, state []uint64) Codec {
	c := Codec{layout: l, loading: true}
	if phase != 0 && phase != Ready {
		c.err = errors.New(l.Type + ".UnmarshalBinary " + phase.obstacle(l.Type))
		return c
	}
	c.loadHeader(data)
	*last = Status(c.number("the last result", uint64(len(statusNames)-1)))
	r := recordReader{Codec: &c, state: state, left: c.number("the count of running nodes", uint64(len(l.Spots)))}
	if (r.left > 0) != (*last == Running) {
		c.bad("the last result is %v, and %d nodes are running", *last, r.left)
	}
	r.advance()
	if r.next == 0 && len(l.Spots) > 0 {
		r.load(0)
	}
	if r.next >= 0 {
		c.bad("node %d cannot be running", r.next)
	}
	return c
}

func (c *Codec) loadHeader(data []byte) {
	if len(data) <= len(snapshotMagic)+checksumSize || !bytes.HasPrefix(data, []byte(snapshotMagic)) {
		c.bad("the bytes do not start like a snapshot")
		return
	}
	end := len(data) - checksumSize
	c.buf = data[len(snapshotMagic):end]
	if version := c.number("the version", 1<<32); version != snapshotVersion {
		c.bad("it has format version %d, and this program reads version %d", version, snapshotVersion)
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		c.bad("the checksum is wrong, so it was cut short or changed")
	}
	if got, want := c.fixed(8), c.layout.Graph.Fingerprint; got != want {
		c.fail(fmt.Errorf("%w: its fingerprint is %016x, not %016x", ErrOtherGraph, got, want))
	}
}

// Loaded ends the reading that Load began, and returns the first error.
func (c *Codec) Loaded() error {
	if len(c.buf) > 0 {
		c.bad("%d bytes are left over", len(c.buf))
	}
	return c.err
}

// recordReader reads the running nodes, and accepts only a state that ticks
// could have led to.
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
	sum := r.loadSlots(s)
	r.advance()

	running, count := -1, 0
	for j := i + 1; j <= i+s.Below; j += 1 + spots[j].Below {
		if spots[j].Node == r.next && (count == 0 || s.Rule == RuleTogether || s.Rule == RuleControl) {
			running = spots[j].Child
			count++
			r.load(j)
		}
	}

	valid := count > 0 || s.Rests
	switch s.Rule {
	case RuleAnswer:
		valid = sum != uint64(Running)
	case RuleNotes:
		for _, slot := range s.Slots[s.live(running):] {
			valid = valid && slot.get(r.state) == 0
		}
	case RuleTried:
		valid = valid && s.Slots[running].get(r.state) == 1
	case RuleTogether:
		valid = valid && sum+uint64(count) == uint64(s.Children)
	case RuleMachine:
		valid = (count > 0) == (sum == 0)
	}
	if !valid {
		r.bad("%v is in a state that it cannot reach", r.layout.Graph.Node(s.Node))
	}
}

// loadSlots reads the values of a record, and returns their sum.
func (r *recordReader) loadSlots(s *Spot) (sum uint64) {
	for _, slot := range s.Slots {
		value := r.number("a value", 1<<64-1)
		if value > slot.Max {
			r.bad("%v holds %d, and its limit is %d", r.layout.Graph.Node(s.Node), value, slot.Max)
			break
		}
		slot.set(r.state, value)
		sum += value
	}
	return sum
}
