package interp

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/btgen/btgen/ir"
)

// decoder reads the values of a snapshot. After the first mistake it returns
// zeros, so that its callers need to check for one only once.
type decoder struct {
	data []byte
	err  error
}

// require records the problem unless ok.
func (d *decoder) require(ok bool, problem string) {
	if !ok && d.err == nil {
		d.data, d.err = nil, errors.New("interp: bad snapshot: "+problem)
	}
}

func (d *decoder) bytes(n int64) []byte {
	if d.require(n <= int64(len(d.data)), "it ends too early"); d.err != nil {
		return nil
	}
	b := d.data[:n]
	d.data = d.data[n:]
	return b
}

func (d *decoder) fixed() uint64 {
	if b := d.bytes(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

func (d *decoder) varint() uint64 {
	u, size := binary.Uvarint(d.data)
	if d.require(size == 1 || size > 1 && d.data[size-1] != 0, "a number is malformed"); d.err != nil {
		return 0
	}
	d.data = d.data[size:]
	return u
}

// number reads a number from zero up to limit.
func (d *decoder) number(limit int64) int64 {
	u := d.varint()
	if d.require(u <= uint64(limit), "a number is out of range"); d.err != nil {
		return 0
	}
	return int64(u)
}

// index reads a number below n.
func (d *decoder) index(n int) int32 { return int32(d.number(int64(n - 1))) }

func (d *decoder) flag() bool { return d.number(1) == 1 }

func (d *decoder) value(v *ir.Var) Value {
	switch v.Type.Kind {
	case ir.Bool:
		return Bool(d.flag())
	case ir.Int, ir.Duration:
		u := d.varint()
		return Value{bits: u>>1 ^ -(u & 1)}
	case ir.Float:
		value := Value{bits: d.fixed()}
		d.require(!math.IsNaN(value.Float()) || value.bits == canonicalNaN, "a NaN is not in its one form")
		return value
	case ir.String:
		return String(string(d.bytes(d.number(math.MaxInt64))))
	case ir.EnumType:
		return Int(int(d.index(len(v.Type.Enum.Members))))
	}
	if d.err == nil {
		d.err = errGoType(v)
	}
	return Value{}
}
