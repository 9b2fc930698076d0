package emit

import (
	"fmt"
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// A flag is a bool that is kept as one bit of a field.
type flag struct {
	*slot        // it has the field and the bit
	name  string // of the constant for that bit
}

func (f *flag) mask() flow.Code { return flow.ID(f.name) }

func (f *flag) get() flow.Code { return f.Op("&", f.mask()).Op("!=", zero) }

// assign returns the statement that gives the flag a value.
func (f *flag) assign(value flow.Code) flow.Code {
	switch {
	case value.Is(yes):
		return f.Assign("|=", f.mask())
	case value.Is(no):
		return f.Assign("&^=", f.mask())
	}
	return implName("SetBit").Call(address(f.Code), f.mask(), value)
}

// newFlag names the bit of a slot for one of its uses.
func (t *tree) newFlag(s *slot, name string) *flag {
	t.flags = append(t.flags, &flag{s, t.global(name)})
	return t.flags[len(t.flags)-1]
}

// maxBits is how many bits a field holds.
const maxBits = 32

// packFlags gives the nodes' bits their fields.
func (t *tree) packFlags() {
	for bits := range slices.Chunk(t.slots[bitSlot], maxBits) {
		field := t.addField(&slot{kind: unsignedBits(len(bits)), about: "what the running nodes have noted, as bits"}, "flags")
		for i, s := range bits {
			s.Code, s.word, s.bit = field.Code, field.word, i
		}
	}
}

func unsignedBits(count int) slotKind {
	return [...]slotKind{uint8Slot, uint16Slot, uint32Slot, uint32Slot}[(count-1)/8]
}

// clearFlags clears those that the children of n have.
func (w *walker) clearFlags(n *ir.Node, flags map[*ir.Node]*flag) {
	const mostNames = 4
	var run []*flag // those of one field
	flush := func() {
		names, bits := run[0].mask(), uint32(1)<<run[0].bit
		for _, f := range run[1:] {
			names, bits = names.Op("|", f.mask()), bits|1<<f.bit
		}
		if len(run) > mostNames {
			names = flow.ID(fmt.Sprintf("%#x", bits))
		}
		w.Do(run[0].Assign("&^=", names))
		run = nil
	}
	for _, c := range n.Children {
		if f := flags[c]; f != nil {
			if run != nil && run[0].word != f.word {
				flush()
			}
			run = append(run, f)
		}
	}
	if run != nil {
		flush()
	}
}

// An eventField holds some events. Its low half says which are true in this round, and its
// high half which have been sent for the next tick, so one shift delivers them.
type eventField struct {
	slot
	half int
}

func (f *eventField) heard() flow.Code { return flow.ID(fmt.Sprintf("%#x", 1<<f.half-1)) }

// packEvents gives each event that the tree reads its flags.
func (t *tree) packEvents() {
	for events := range slices.Chunk(t.readEvents, maxBits/2) {
		field := &eventField{slot: slot{kind: unsignedBits(2 * len(events)), name: t.members.New("events")}}
		field.Code, field.half = self.Dot(field.name), 4*field.kind.size()
		t.eventFields = append(t.eventFields, field)
		for i, e := range events {
			t.heardFlags[e] = t.newFlag(&slot{Code: field.Code, bit: i}, "Heard"+ir.GoName(e.Name))
			if e.Queue == 0 {
				t.sentFlags[e] = t.newFlag(&slot{Code: field.Code, bit: field.half + i}, "Sent"+ir.GoName(e.Name))
			}
		}
	}
}

// forgetEvents makes every event false for this round.
func (w *walker) forgetEvents() {
	for _, f := range w.eventFields {
		w.Do(f.Assign("&^=", f.heard()))
	}
}
