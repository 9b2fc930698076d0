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
	for i, slot := range s.Slots {
		switch {
		case s.isLeftover(i, running):
			c.putNumber(0)
		case s.isEndedFlag(i):
			c.putNumber(Word(state[slot.Word] == 0))
		default:
			c.putNumber(slot.get(state))
		}
	}
}

// isLeftover reports whether slot i means nothing while the given child runs.
// It is then saved as zero, so that equal trees give equal bytes.
func (s *Spot) isLeftover(i, running int) bool {
	return running >= 0 && (s.Rule == RuleNotes && i >= len(s.Slots)-s.Children+running || s.Rule == RuleBetween && i == 0)
}

// isEndedFlag reports whether slot i says if a child of a together has ended.
func (s *Spot) isEndedFlag(i int) bool { return s.Rule == RuleTogether && i >= 2 }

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
