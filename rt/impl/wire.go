package impl

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/btgen/btgen/rt/internal/identity"
)

// A tag says how the value after it is written. Snapshots hold these numbers.
type tag uint8

const (
	boolTag tag = iota
	intTag
	bigTag // an unsigned number from 2⁶³ up
	floatTag
	stringTag
	durationTag
	enumTag
	nodeTag
	complexTag
	nilTag
	listTag
	structTag
	binaryTag
	textTag
	jsonTag
)

const (
	savedNaN = 0x7ff8000000000001
	maxDepth = 100 // of lists and structs
)

func (c *Codec) putNumber(n uint64) { c.buf = binary.AppendUvarint(c.buf, n) }

func (c *Codec) putText(text string) { c.buf = identity.AppendText(c.buf, text) }

// number loads a number that is at most limit.
func (c *Codec) number(what string, limit uint64) uint64 {
	n, size := binary.Uvarint(c.buf)
	switch {
	case size <= 0 || size > 1 && c.buf[size-1] == 0:
		c.bad("%s is missing or malformed", what)
	case n > limit:
		c.bad("%s is %d, and its limit is %d", what, n, limit)
	default:
		c.buf = c.buf[size:]
		return n
	}
	return 0
}

func (c *Codec) signed() int64 {
	zigzag := c.number("a number", math.MaxUint64)
	return int64(zigzag>>1) ^ -int64(zigzag&1)
}

// fixed loads a little-endian number of up to eight bytes.
func (c *Codec) fixed(size uint64) uint64 {
	if size == 8 && len(c.buf) >= 8 {
		return binary.LittleEndian.Uint64(c.take(8))
	}
	var word [8]byte
	copy(word[:], c.take(size))
	return binary.LittleEndian.Uint64(word[:])
}

func (c *Codec) text() []byte { return c.take(c.number("a length", math.MaxUint64)) }

func (c *Codec) take(size uint64) []byte {
	if size > uint64(len(c.buf)) {
		c.bad("it ends too soon")
		return nil
	}
	taken := c.buf[:size:size]
	c.buf = c.buf[size:]
	return taken
}

// float saves or loads the bits of a float.
func (c *Codec) float(p *float64) {
	if !c.Loading {
		c.buf = binary.LittleEndian.AppendUint64(c.buf, If(math.IsNaN(*p), savedNaN, math.Float64bits(*p)))
		return
	}
	bits := c.fixed(8)
	if *p = math.Float64frombits(bits); math.IsNaN(*p) && bits != savedNaN {
		c.bad("%#x is not how a NaN is saved", bits)
	}
}

// skip reads past some bytes, and reports whether they come next. So do skipTag, skipByte and skipText.
func (c *Codec) skip(want []byte) bool {
	if len(c.buf) < len(want) || string(c.buf[:len(want)]) != string(want) {
		return false
	}
	c.buf = c.buf[len(want):]
	return true
}

func (c *Codec) skipTag(t tag) bool { return c.skipByte(byte(t)) }

func (c *Codec) skipByte(want byte) bool {
	if len(c.buf) == 0 || c.buf[0] != want {
		return false
	}
	c.buf = c.buf[1:]
	return true
}

func (c *Codec) skipText(want string) bool {
	length, size := binary.Uvarint(c.buf)
	if size <= 0 || length != uint64(len(want)) || len(c.buf) < size+len(want) || string(c.buf[size:size+len(want)]) != want {
		return false
	}
	c.buf = c.buf[size+len(want):]
	return true
}

// spell reads a value of any type, and returns it as short text for people.
func (c *Codec) spell(depth int) string {
	const most = 200
	text := c.spellAll(depth)
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "…"
	}
	return text
}

func (c *Codec) spellAll(depth int) string {
	var x, y float64
	switch t := tag(c.number("a tag", uint64(jsonTag))); t {
	case boolTag:
		return strconv.FormatBool(c.number("a bool", 1) == 1)
	case intTag:
		return strconv.FormatInt(c.signed(), 10)
	case bigTag:
		return strconv.FormatUint(c.number("a number", math.MaxUint64), 10)
	case floatTag:
		c.float(&x)
		return fmt.Sprint(x)
	case complexTag:
		c.float(&x)
		c.float(&y)
		return fmt.Sprint(complex(x, y))
	case stringTag:
		return strconv.Quote(string(c.text()))
	case durationTag:
		return time.Duration(c.signed()).String()
	case enumTag:
		return string(c.text())
	case nodeTag:
		return fmt.Sprint("node ", c.number("a node's id", math.MaxInt32))
	case nilTag:
		return "nil"
	case binaryTag:
		return fmt.Sprintf("%#x", c.take(c.fixed(4)))
	case textTag, jsonTag:
		return strconv.Quote(string(c.take(c.fixed(4))))
	default:
		var parts []string
		for range c.number("a count", uint64(If(depth < maxDepth, len(c.buf), 0))) {
			if c.err != nil {
				break
			}
			name := ""
			if t == structTag {
				name = string(c.text()) + ": "
			}
			parts = append(parts, name+c.spell(depth+1))
		}
		return If(t == listTag, "[", "{") + strings.Join(parts, ", ") + If(t == listTag, "]", "}")
	}
}
