package impl

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"maps"
	"slices"
	"strings"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/internal/identity"
)

const (
	magic         = "btgn"
	latestVersion = 2
)

// described is what a Layout works out when it first meets a snapshot.
type described struct {
	*identity.Graph
	sketches  [][]byte      // by node
	children  [][]rt.NodeID // by record
	recordOf  []int32       // by node
	trails    []trail       // by the record at which each ends
	fixed     []key         // of the values that every snapshot has, in eight bytes each
	header    []byte        // all that comes before the last result
	checksums []uint32      // of the header without its last 0, 1, 2 bytes and so on
}

func (l *Layout) describe() *described {
	l.once.Do(func() {
		d := &l.described
		d.Graph = identity.NewGraph(l.Graph, l.Renamed)
		for i := range d.Sketches {
			d.sketches = append(d.sketches, d.Sketches[i].Append(nil))
		}
		d.recordOf = make([]int32, len(d.sketches))
		for i, r := range l.Records {
			d.children, d.recordOf[r.Node] = append(d.children, d.Children(r.Node)), int32(i)
		}
		if l.Draws {
			d.fixed = append(d.fixed, key{space: randomSpace})
		}
		for _, t := range l.Timers {
			d.fixed = append(d.fixed, t.key())
		}
		d.header = l.header()
		for cut := range min(len(d.header), crcBlock) {
			d.checksums = append(d.checksums, crc32.ChecksumIEEE(d.header[:len(d.header)-cut]))
		}
		l.findTrails()
	})
	return &l.described
}

func (l *Layout) header() []byte {
	d, digest := &l.described, fnv.New32a()
	fmt.Fprint(digest, d.Digest, l.Owners)
	for _, r := range l.Records {
		for _, f := range r.Fields {
			fmt.Fprintln(digest, f.Role, f.Max, f.Name)
		}
	}
	c := Codec{buf: binary.LittleEndian.AppendUint32(append([]byte(magic), latestVersion), digest.Sum32())}
	c.putText(l.Graph.Name)
	outline := map[rt.NodeID]bool{}
	for _, id := range l.Owners {
		for ; id >= 0 && !outline[id]; id = d.Sketches[id].Parent {
			outline[id] = true
		}
	}
	c.putNumber(uint64(len(outline)))
	for _, id := range slices.Sorted(maps.Keys(outline)) {
		c.buf = append(c.buf, d.sketches[id]...)
	}
	c.putNumber(uint64(len(d.fixed)))
	for _, k := range d.fixed {
		c.buf = k.append(c.buf)
	}
	return c.buf
}

// record returns the index of a node's record, if it can run.
func (l *Layout) record(id rt.NodeID) (int, bool) {
	i := int(l.described.recordOf[id])
	return i, i < len(l.Records) && l.Records[i].Node == id
}

func (l *Layout) children(r *Record) []rt.NodeID {
	return l.described.children[l.described.recordOf[r.Node]]
}

// crcBlock is how many bytes processors sum up at once. Those left over cost as much as all the rest.
const crcBlock = 16

// sum returns the checksum of bytes that start with the header.
func (d *described) sum(data []byte) uint32 {
	cut := min((len(d.header)-len(data))&(crcBlock-1), len(d.checksums)-1)
	return crc32.Update(d.checksums[cut], crc32.IEEETable, data[len(d.header)-cut:])
}

// Save starts to append a snapshot to b. Like Load it inlines, so the Codec can be on its caller's stack.
func (l *Layout) Save(b []byte, phase Phase) *Codec { return (&Codec{layout: l}).save(b, phase) }

func (c *Codec) save(b []byte, phase Phase) *Codec {
	if phase.Busy() {
		c.err = errors.New(phase.Misuse(c.layout.Type, "AppendBinary"))
	}
	c.buf, c.start, c.version = append(b, c.layout.describe().header...), len(b), latestVersion
	return c
}

// Saved ends a snapshot that Save began. After an error it returns the slice
// that Save was given.
func (c *Codec) Saved() ([]byte, error) {
	if c.err != nil {
		return c.buf[:c.start], c.err
	}
	return binary.LittleEndian.AppendUint32(c.buf, c.layout.described.sum(c.buf[c.start:])), nil
}

// Load starts to read a snapshot of any version of the graph.
func (l *Layout) Load(data []byte, phase Phase, mayLose bool) *Codec {
	return new(Codec).load(l, data, phase, mayLose)
}

func (c *Codec) load(l *Layout, data []byte, phase Phase, mayLose bool) *Codec {
	c.layout, c.Loading, c.mayLose = l, true, mayLose
	if phase != 0 && phase.Busy() {
		c.err = errors.New(phase.Misuse(l.Type, "UnmarshalBinary"))
		return c
	}
	d, end := l.describe(), len(data)-crc32.Size
	if end >= len(d.header) && bytes.HasPrefix(data, d.header) && d.sum(data[:end]) == binary.LittleEndian.Uint32(data[end:]) {
		c.version, c.buf = latestVersion, data[len(d.header):end]
		return c
	}
	switch c.open(data) {
	case 1:
		if got, want := c.fixed(8), l.Graph.Fingerprint; got != want {
			c.fail(fmt.Errorf("%w: it has format version 1, which only the graph that saved it can load; "+
				"its fingerprint is %016x, not %016x", rt.ErrOtherGraph, got, want))
		}
	case latestVersion:
		c.startMigration()
	}
	return c
}

// open checks the frame of a snapshot, and returns its version or 0.
func (c *Codec) open(data []byte) uint64 {
	if len(data) <= len(magic)+crc32.Size || string(data[:len(magic)]) != magic {
		c.bad("the bytes do not start like a snapshot")
		return 0
	}
	end := len(data) - crc32.Size
	c.buf = data[len(magic):end]
	if c.version = c.number("the version", 1<<32); c.version < 1 || c.version > latestVersion {
		c.bad("it has format version %d, and this program reads up to version %d", c.version, latestVersion)
	}
	if crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		c.bad("the checksum is wrong, so it was cut short or changed")
	}
	return If(c.err == nil, c.version, 0)
}

// Nodes saves or loads the last result and the running nodes. It comes before the values.
func (c *Codec) Nodes(last *rt.Status, state []uint64) {
	switch {
	case c.err != nil:
	case !c.Loading:
		c.buf = c.layout.appendTrails(append(c.buf, byte(*last)), state)
	case c.migration != nil:
		*last = c.migration.place(c, state)
	default:
		*last = rt.Status(c.number("the last result", uint64(rt.Skipped)))
		if c.version == 1 {
			c.checkLast(*last, c.loadVersion1(state))
		} else if c.checkLast(*last, c.loadTrails(-1, state)); !c.skipByte(0) {
			c.bad("it holds a node that cannot be running")
		}
	}
}

func (c *Codec) checkLast(last rt.Status, someRun bool) {
	if someRun != (last == rt.Running) {
		c.bad("the last result is %v, but %s nodes are running", last, If(someRun, "some", "no"))
	}
}

// Loaded ends the reading that Load began, and reports whether the
// tree may take what was read.
func (c *Codec) Loaded() bool {
	if c.migration != nil {
		c.migration.loseTheRest(c)
	} else if len(c.buf) > 0 {
		c.bad("%d bytes are left over", len(c.buf))
	}
	const most = 5
	if lost := c.report.Dropped; len(lost) > 0 && !c.mayLose {
		more := If(len(lost) > most, fmt.Sprintf("; and %d more", len(lost)-most), "")
		c.fail(fmt.Errorf("%w: %s%s. Migrate loads the rest", rt.ErrOtherGraph, strings.Join(lost[:min(len(lost), most)], "; "), more))
	}
	return c.err == nil
}

// Outcome returns what was lost, or why nothing was loaded.
func (c *Codec) Outcome() (rt.Report, error) {
	if c.err != nil {
		return rt.Report{}, c.err
	}
	return c.report, nil
}

// Whole returns the error of an Outcome whose report can only be empty.
func Whole(_ rt.Report, err error) error { return err }
