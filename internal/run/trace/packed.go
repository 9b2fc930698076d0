package trace

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"
	"time"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// A history holds its ticks packed into bytes. That makes its size exact, costs a
// quiet tick about 16 bytes, and leaves the garbage collector nothing to do. The
// form is never stored, so it may change.
//
// A tick is its time, dt, result and events, then its marks, and then its values.
// Each mark or value starts with an entry, and each list ends with a zero.

type packer []byte

func (p *packer) number(n int64) { *p = binary.AppendVarint(*p, n) }

func (p *packer) text(text []byte) {
	p.number(int64(len(text)))
	*p = append(*p, text...)
}

// entry names a node or a slot. A complete tick also has those that have not changed.
func (p *packer) entry(index int, changed bool) { p.number(int64(index+1)<<1 | flag(changed)) }

func flag(set bool) int64 { return int64(impl.Word(set)) }

func (p *packer) mark(n *nodeState) {
	p.entry(int(n.Node), n.dirty)
	p.number(flag(n.Running) | flag(n.Picked)<<1 | flag(n.Aborted)<<2 | flag(n.Forced)<<3 | int64(n.Result)<<4)
	for _, x := range [...]int64{int64(n.By), n.Entered, n.Ended, n.Missed, n.Runs} {
		p.number(x)
	}
	for _, x := range [...]float64{n.Clock, n.Limit} {
		p.number(int64(bits.ReverseBytes64(math.Float64bits(x)))) // A round number is short this way.
	}
	p.number(int64(len(n.Why)))
	*p = append(*p, n.Why...)
	p.text(n.given)
	p.text(n.because)
}

type unpacker []byte

func (u *unpacker) number() int64 {
	n, size := binary.Varint(*u)
	*u = (*u)[size:]
	return n
}

func (u *unpacker) bytes() []byte {
	size := u.number()
	text := (*u)[:size]
	*u = (*u)[size:]
	return text
}

func (u *unpacker) float() float64 {
	return math.Float64frombits(bits.ReverseBytes64(uint64(u.number())))
}

func (u *unpacker) mark(node int64) Mark {
	flags := u.number()
	return Mark{
		Node: rt.NodeID(node), Running: flags&1 != 0, Picked: flags&2 != 0, Aborted: flags&4 != 0, Forced: flags&8 != 0, Result: Result(flags >> 4),
		By: rt.NodeID(u.number()), Entered: u.number(), Ended: u.number(), Missed: u.number(), Runs: u.number(),
		Clock: u.float(), Limit: u.float(), Why: string(u.bytes()), Given: string(u.bytes()), Because: string(u.bytes()),
	}
}

// unpack returns a tick with what has changed in it or, if all is set, with all that it holds.
func unpack(u unpacker, number int64, fields []Field, all bool) Tick {
	t := Tick{Number: number, Time: time.Duration(u.number()).Seconds(), Dt: time.Duration(u.number()).Seconds(), Result: Result(u.number())}
	t.Events = strings.TrimSpace(string(u.bytes()))
	for entry := u.number(); entry != 0; entry = u.number() {
		if m := u.mark(entry>>1 - 1); all || entry&1 != 0 {
			t.Marks = append(t.Marks, m)
		}
	}
	for entry := u.number(); entry != 0; entry = u.number() {
		if value := u.bytes(); all || entry&1 != 0 {
			if t.Values == nil {
				t.Values = map[string]string{}
			}
			t.Values[fields[entry>>1-1].Name] = string(value)
		}
	}
	return t
}
