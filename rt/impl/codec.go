package impl

import (
	"encoding/binary"
	"fmt"
	"math"
	"time"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/internal/identity"
)

// Codec saves values to a snapshot or loads them from one, so that one list of
// calls serves both ways. Each value takes two: one that names it, such as Var, and
// one for its type, such as Int. Loading leaves alone what the snapshot lacks. A
// Codec keeps the first error, after which it loads nothing.
type Codec struct {
	Loading bool

	layout  *Layout
	version uint64
	buf     []byte // what has been saved, or what is left to load
	start   int    // where in buf the saved snapshot starts
	err     error

	key     key  // of the value at hand
	present bool // it is in the snapshot
	forJSON bool // a value that cannot be saved otherwise is saved as JSON

	migration *migration // nil if the snapshot is of this very graph
	mayLose   bool
	report    rt.Report
}

// key names a value that belongs to no running node.
type key struct {
	space space
	name  string
}

func (k key) append(b []byte) []byte {
	return identity.AppendText(binary.AppendUvarint(b, uint64(k.space)), k.name)
}

// A space is a set of names: one of the tree's, or else a node's.
type space uint32

const (
	varSpace space = iota
	timerSpace
	eventSpace
	randomSpace
	orderSpace
	nodeSpaces
)

func spaceOf(owner rt.NodeID) space { return nodeSpaces + space(owner) }

func (s space) owner() (rt.NodeID, bool) { return rt.NodeID(s - nodeSpaces), s >= nodeSpaces }

// Var names a var of the blackboard.
func (c *Codec) Var(name string) *Codec { return c.named(varSpace, name, true) }

// Own names a value of a node. It is only saved if it has changed since the tree was made.
func (c *Codec) Own(owner rt.NodeID, name string, changed bool) *Codec {
	return c.named(nodeSpaces+space(owner), name, changed)
}

// Event is Own for whether an event was sent, and for its data.
func (c *Codec) Event(name string, changed bool) *Codec { return c.named(eventSpace, name, changed) }

func (c *Codec) named(s space, name string, changed bool) *Codec {
	if c.present = false; changed || c.Loading {
		c.find(s, name)
	}
	return c
}

// find saves the key of a value, or looks for it.
func (c *Codec) find(s space, name string) {
	switch c.key = (key{s, name}); {
	case c.err != nil:
	case !c.Loading:
		c.buf, c.present = c.key.append(c.buf), true
	case c.version == 1:
		c.present = true
	case c.migration != nil:
		c.present = c.findEntry(c.key)
	default:
		mark := c.buf
		if number, size := binary.Uvarint(mark); size > 0 && number == uint64(s) {
			c.buf = mark[size:]
			if c.present = c.skipText(name); !c.present {
				c.buf = mark
			}
		}
	}
}

// is saves the tag of the value at hand, or reports whether it is there with that
// tag. One with another tag is lost.
func (c *Codec) is(t tag) bool {
	switch {
	case !c.present || c.err != nil:
		return false
	case !c.Loading:
		c.buf = append(c.buf, byte(t))
	case c.version > 1 && !c.skipTag(t):
		c.loseValue("has another type now")
		return false
	}
	return true
}

// loseValue reports the value that comes next, and reads past it.
func (c *Codec) loseValue(why string) {
	text := ", which held " + c.spell(0) + ","
	c.lose("%s%s %s", c.name(), If(c.migration != nil && c.migration.graph != nil, "", text), why)
}

func (c *Codec) lose(format string, args ...any) {
	c.report.Dropped = append(c.report.Dropped, printable(fmt.Sprintf(format, args...)))
}

func (c *Codec) name() string {
	if m := c.migration; m != nil && m.entries[c.key] != nil {
		return m.describe(m.entries[c.key].key)
	}
	return If(c.key.space == varSpace, "var ", "") + c.key.name
}

// Bool saves or loads a bool.
func (c *Codec) Bool(p *bool) {
	switch {
	case !c.is(boolTag):
	case c.Loading:
		*p = c.number("a bool", 1) == 1
	default:
		c.putNumber(Word(*p))
	}
}

// Int saves or loads an int. Inlined into another package, it would move c to the heap.
//
//go:noinline
func (c *Codec) Int(p *int) { CodeInt(c, p, math.MinInt, math.MaxInt) }

// CodeInt saves or loads an integer that has a range.
func CodeInt[T integer](c *Codec, p *T, low int64, high uint64) {
	switch mark := c.buf; {
	case !c.present || c.err != nil:
	case !c.Loading && *p < 0 || !c.Loading && uint64(*p) <= math.MaxInt64:
		c.buf = binary.AppendVarint(append(c.buf, byte(intTag)), int64(*p))
	case !c.Loading:
		c.buf = binary.AppendUvarint(append(c.buf, byte(bigTag)), uint64(*p))
	case c.version > 1 && c.skipTag(bigTag):
		if n := c.number("a number", math.MaxUint64); n <= high {
			*p = T(n)
		} else {
			c.buf = mark
			c.loseValue("has no room for that")
		}
	case c.is(intTag):
		if n := c.signed(); n >= low && (n < 0 || uint64(n) <= high) {
			*p = T(n)
		} else if c.buf = mark; c.version == 1 {
			c.bad("%d does not fit %s", n, c.name())
		} else {
			c.loseValue("has no room for that")
		}
	}
}

// Duration saves or loads a duration.
func (c *Codec) Duration(p *time.Duration) {
	switch {
	case !c.is(durationTag):
	case c.Loading:
		*p = time.Duration(c.signed())
	default:
		c.buf = binary.AppendVarint(c.buf, int64(*p))
	}
}

// Float saves or loads a float. It also loads an int that a float holds exactly.
func (c *Codec) Float(p *float64) {
	if mark := c.buf; c.present && c.migration != nil && c.skipTag(intTag) {
		if n := c.signed(); Int64(float64(n)) == n {
			*p = float64(n)
			return
		}
		c.buf = mark
	}
	if c.is(floatTag) {
		c.float(p)
	}
}

// Text saves or loads a string.
func (c *Codec) Text(p *string) {
	switch {
	case !c.is(stringTag):
	case !c.Loading:
		c.putText(*p)
	default:
		if text := c.text(); string(text) != *p {
			*p = string(text)
		}
	}
}

// CodeEnum saves or loads a value of an enum, which has so many members with these names.
func CodeEnum[T word | ~uint64](c *Codec, p *T, members int, name func(T) string) {
	switch mark := c.buf; {
	case !c.is(enumTag):
	case c.version == 1:
		*p = T(c.number(c.key.name, uint64(members-1)))
	case !c.Loading && uint64(*p) >= uint64(members):
		c.fail(fmt.Errorf("%s holds %d, which is not a member of its enum", c.name(), uint64(*p)))
	case !c.Loading:
		c.putText(name(*p))
	default:
		text := c.text()
		for _, renamed := range [...]bool{false, true} {
			for i := range members {
				if member := name(T(i)); member == string(text) || renamed && member == c.layout.rename(string(text)) {
					*p = T(i)
					return
				}
			}
		}
		if c.err == nil {
			c.buf = mark
			c.loseValue("has no member " + string(text) + " now")
		}
	}
}

// Child saves or loads the index of a child of the node that owns the value.
func (c *Codec) Child(p *int) {
	id, _ := c.key.space.owner()
	switch d, mark := &c.layout.described, c.buf; {
	case c.version == 1:
		c.Int(p)
	case !c.is(nodeTag):
	case !c.Loading:
		child, ok := d.Child(id, *p)
		c.putNumber(uint64(If(ok, child, id+1)))
	default:
		child, ok := rt.NodeID(c.number("a node's id", math.MaxInt32)), true
		if c.migration != nil {
			child, ok = c.migration.pairs[child]
		}
		if *p, ok = d.IndexOf(id, If(ok, child, -1)); !ok && c.err == nil {
			c.buf = mark
			c.loseValue("has no place now")
		}
	}
}

// CodeFlag saves or loads a bool that is one bit.
func CodeFlag[T word](c *Codec, flags *T, bit T) {
	if on := *flags&bit != 0; c.present {
		if c.Bool(&on); c.Loading {
			SetBit(flags, bit, on)
		}
	}
}

func (c *Codec) findEntry(k key) bool {
	e := c.migration.entries[k]
	if e == nil || e.used || c.err != nil {
		return false
	}
	c.buf, e.used = e.data, true
	return true
}

func (c *Codec) bad(format string, args ...any) {
	if c.err == nil {
		c.fail(fmt.Errorf("%w: %s", rt.ErrBadSnapshot, fmt.Sprintf(format, args...)))
	}
}

func (c *Codec) fail(err error) {
	if c.err == nil {
		c.err = fmt.Errorf("%s: %w", c.layout.Type, err)
	}
	if c.Loading {
		c.buf = nil
	}
}
