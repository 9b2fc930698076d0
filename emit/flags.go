package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// flags are one bool for each of some children of a node. A few are a field
// each, which is fastest; more are bits.
type flags struct {
	slots []*slot
	index map[*ir.Node]int
	width int // the flags in one slot
}

const maxBoolFlags = 4

func takeFlags(children []*ir.Node, one, many string, take func(slotKind, string) *slot) flags {
	f := flags{index: map[*ir.Node]int{}, width: 32}
	kind, role := uint32Slot, many
	switch count := len(children); {
	case count <= maxBoolFlags:
		kind, role, f.width = boolSlot, one, 1
	case count <= 8:
		kind, f.width = uint8Slot, 8
	case count <= 16:
		kind, f.width = uint16Slot, 16
	}
	for i, c := range children {
		if f.index[c] = i; i%f.width == 0 {
			f.slots = append(f.slots, take(kind, role))
		}
	}
	return f
}

func (f flags) has(child *ir.Node) bool {
	_, ok := f.index[child]
	return ok
}

// find returns the slot and the bit of a child's flag.
func (f flags) find(child *ir.Node) (*slot, int) {
	i := f.index[child]
	return f.slots[i/f.width], i % f.width
}

func mask(bit int) flow.Code { return one.Op("<<", flow.Int(bit)) }

func (f flags) get(child *ir.Node) flow.Code {
	s, bit := f.find(child)
	if f.width == 1 {
		return s.Code
	}
	return s.Op("&", mask(bit)).Op("!=", zero)
}

// set returns the statement that sets or clears a child's flag.
func (f flags) set(child *ir.Node, on bool) flow.Code {
	s, bit := f.find(child)
	switch {
	case f.width == 1:
		return s.Assign("=", flow.Bool(on))
	case on:
		return s.Assign("|=", mask(bit))
	}
	return s.Assign("&^=", mask(bit))
}

// setFlag gives a child's flag a value.
func (w *walker) setFlag(f flags, child *ir.Node, value flow.Code) {
	if f.width == 1 {
		w.Assign(f.get(child), value)
		return
	}
	w.IfElse(value, func() { w.Do(f.set(child, true)) }, func() { w.Do(f.set(child, false)) })
}

func (w *walker) clearFlags(f flags) {
	for _, s := range f.slots {
		w.Assign(s.Code, s.kind.zero())
	}
}

func (k slotKind) zero() flow.Code {
	if k == boolSlot {
		return no
	}
	return zero
}
