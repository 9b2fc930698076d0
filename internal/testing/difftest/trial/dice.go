package trial

import (
	"cmp"
	"math"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/testing/difftest/bridge"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// dice is a source of random choices that can be copied by assignment.
type dice struct{ state impl.Random }

func newDice(seed uint64) dice { return dice{impl.Random(seed)} }

func (d *dice) below(n int) int { return int(d.state.Below(uint64(n))) }

func (d *dice) oneIn(n int) bool { return d.below(n) == 0 }

func (d *dice) seed() uint64 { return d.state.Below(math.MaxUint64) }

// mix makes every later choice depend on x.
func (d *dice) mix(x uint64) { d.state = impl.Random(d.seed() ^ x) }

func (d *dice) mixText(s string) {
	for i := range len(s) {
		d.mix(uint64(s[i]))
	}
}

func pick[T any](d *dice, choices ...T) T { return choices[d.below(len(choices))] }

const ms = time.Millisecond

// value returns a value of the type, which is at an edge of it now and then.
func (d *dice) value(typ ir.Type) interp.Value {
	edge := d.oneIn(6)
	switch typ.Kind {
	case ir.Bool:
		return interp.Bool(d.oneIn(2))
	case ir.Int:
		if edge {
			return interp.Int(pick(d, math.MinInt, math.MaxInt, -1, 255, 256, 1<<32, d.below(40), d.below(40)))
		}
		return interp.Int(d.below(4))
	case ir.Float:
		if edge {
			return interp.Float(pick(d, math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), 1e308, -1e19, 5e-324, -0.5))
		}
		return interp.Float(pick(d, 0, 0.1, 0.25, 0.5, 1, 2.5))
	case ir.Duration:
		if edge {
			return interp.Duration(pick(d, math.MinInt64, math.MaxInt64, -time.Second, 1, 1<<32))
		}
		return interp.Duration(pick(d, 0, 100*ms, 200*ms, 250*ms, time.Second))
	case ir.EnumType:
		return interp.Int(d.below(len(typ.Enum.Members)))
	}
	if typ.Struct != nil || typ.Elem != nil {
		key := sample{typ.Go, d.below(32)}
		v, ok := samples[key]
		if !ok {
			few := newDice(uint64(key.seed))
			v = few.compound(typ, 3)
			samples[key] = v
		}
		return v
	}
	return interp.String(pick(d, "", "a", "b", "é世界"))
}

// A sample is one of the few values that a struct or list has, since each is slow to
// build, and the bridge keeps it.
type sample struct {
	typ  *ir.GoType
	seed int
}

var samples = map[sample]interp.Value{}

// compound is value for the parts of a struct or list, which nest to a depth.
func (d *dice) compound(typ ir.Type, depth int) interp.Value {
	switch {
	case typ.Struct == nil && typ.Elem == nil:
		return d.value(typ)
	case depth == 0 || d.oneIn(6):
		return interp.Value{}
	case typ.Struct != nil:
		fields := typ.Struct.Fields
		return bridge.Compound(typ.Go.Form, len(fields), func(i int) interp.Value { return d.compound(fields[i].Result, depth-1) })
	}
	return bridge.Compound(typ.Go.Form, cmp.Or(typ.Go.Len, pick(d, 0, 1, 2, 3, 3, 4)), func(int) interp.Value { return d.compound(*typ.Elem, depth-1) })
}

// timeStep returns a dt.
func (d *dice) timeStep() time.Duration {
	if d.oneIn(12) {
		return pick(d, 0, 1, -time.Second, math.MinInt64, math.MaxInt64, math.MaxInt64/2+1, 1<<32, time.Hour)
	}
	return pick(d, 50*ms, 100*ms, 100*ms, 150*ms, 250*ms)
}

// anyStatus returns any status, or a value that is none.
func (d *dice) anyStatus() rt.Status {
	if d.oneIn(8) {
		return pick[rt.Status](d, rt.None, rt.Skipped, 9, 18, 255)
	}
	return rt.Running + rt.Status(d.below(int(rt.AuthorityMismatch)))
}
