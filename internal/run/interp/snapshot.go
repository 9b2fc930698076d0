package interp

import (
	"errors"
	"fmt"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

var errBusy = errors.New("interp: a tree cannot be saved or loaded during a tick")

// MarshalBinary returns a snapshot of the tree.
func (t *Tree) MarshalBinary() ([]byte, error) { return t.AppendBinary(nil) }

// AppendBinary appends a snapshot of the tree, in the format of generated
// trees. It fails if a var has a Go type and no Outside holds it.
func (t *Tree) AppendBinary(dst []byte) ([]byte, error) {
	if err := t.canSave(); err != nil {
		return dst, err
	}
	c := t.program.layout.Save(dst, impl.Ready)
	t.Save(c)
	return c.Saved()
}

// Save writes the tree to a Codec that the program's Layout has started.
func (t *Tree) Save(c *impl.Codec) {
	words := borrowWords()
	defer returnWords(words)
	*words = t.words(*words)
	t.code(c, *words)
}

// UnmarshalBinary loads a snapshot of which nothing is lost. On an error the tree stays as it was.
func (t *Tree) UnmarshalBinary(data []byte) error {
	return impl.Whole(t.Load(data, false))
}

// Migrate loads a snapshot of any version of the graph, and reports what is lost.
func (t *Tree) Migrate(data []byte) (rt.Report, error) {
	return t.Load(data, true)
}

// Load is Migrate if anything may be lost, and otherwise UnmarshalBinary. It loads
// the vars of Go types in their places, even if it fails.
func (t *Tree) Load(data []byte, mayLose bool) (rt.Report, error) {
	if err := t.canSave(); err != nil {
		return rt.Report{}, err
	}
	p := t.program
	c, loaded, words := p.layout.Load(data, impl.Ready, mayLose), p.New(uint64(t.random)), make([]uint64, p.words)
	loaded.outside = t.outside
	if loaded.code(c, words); !c.Loaded() {
		return c.Outcome()
	}
	loaded.setWords(words)
	loaded.restoreIdleVars()
	loaded.observer = t.observer
	copy(loaded.values[len(p.vars):], t.values[len(p.vars):]) // The params stay.
	*t = *loaded
	return c.Outcome()
}

// restoreIdleVars restores the vars that last only while their node runs, if it does not.
func (t *Tree) restoreIdleVars() {
	for id := range t.program.nodes {
		if n := &t.program.nodes[id]; !t.states[id].running && (n.kind == ir.Subtree || n.kind == ir.ForEach || n.kind == ir.Request) {
			t.restoreVars(n)
		}
	}
}

func (t *Tree) canSave() error {
	if t.busy {
		return errBusy
	}
	for _, v := range t.program.vars {
		if v.Type.Kind == ir.Go && t.outside == nil {
			return fmt.Errorf("interp: var %s has the Go type %s, which only generated code can save and load", v.Name, v.Type)
		}
	}
	return nil
}

// code saves or loads the whole tree, whose nodes are in words.
func (t *Tree) code(c *impl.Codec, words []uint64) {
	p := t.program
	if c.Nodes(&t.last, words); p.layout.Draws {
		c.Random(&t.random)
	}
	c.Timers(new(time.Duration), t.timers)
	for i, e := range p.plainEvents {
		c.Event(e.Name, t.events[i].sent).Bool(&t.events[i].sent)
	}
	for i, v := range p.vars {
		switch changed := t.hasChanged(i); {
		case v.IsOrder:
			t.codeOrder(c, i)
			return
		case v.Event != nil:
			c.Event(v.Name, changed)
		case v.IsPassing():
			c.Own(v.Owner.ID, v.Name, t.states[v.Owner.ID].running)
		case v.Owner != nil:
			c.Own(v.Owner.ID, v.Name, changed)
		default:
			c.Var(v.Name)
		}
		if v.Type.Kind == ir.Go {
			c.Value(t.outside.Var(Slot(i)))
		} else {
			codeValue(c, v, &t.values[i])
		}
	}
}

// hasChanged reports whether a var holds something else than its initial value.
func (t *Tree) hasChanged(slot int) bool {
	switch value, initial := t.values[slot], t.program.initial[slot]; t.program.vars[slot].Type.Kind {
	case ir.Float:
		return !impl.SameBits(value.Float(), initial.Float())
	case ir.Go:
		if t.outside != nil {
			return !t.outside.Var(Slot(slot)).IsZero()
		}
	}
	return t.values[slot] != t.program.initial[slot]
}

func codeValue(c *impl.Codec, v *ir.Var, value *Value) {
	switch v.Type.Kind {
	case ir.Bool:
		b := value.Bool()
		c.Bool(&b)
		*value = Bool(b)
	case ir.Int:
		i := value.Int()
		switch {
		case v.Event != nil && v == v.Event.Waiting:
			impl.CodeCount(c, &i, v.Event.Queue)
		case v.Owner != nil && v.Owner.Memory != ir.NoMemory:
			c.Child(&i)
		default:
			c.Int(&i)
		}
		*value = Int(i)
	case ir.Duration:
		d := value.Duration()
		c.Duration(&d)
		*value = Duration(d)
	case ir.Float:
		f := value.Float()
		c.Float(&f)
		*value = Float(f)
	case ir.String:
		c.Text(&value.text)
	case ir.EnumType:
		members := v.Type.Enum.Members
		impl.CodeEnum(c, &value.bits, len(members), func(i uint64) string { return members[i] })
	}
}

// codeOrder saves or loads ir.Tree.Order, whose vars are the last and start at a slot.
func (t *Tree) codeOrder(c *impl.Codec, slot int) {
	p := t.program
	order, counts := make([]uint16, 0, 4*ir.MaxQueue), make([]int, 0, 16)
	for i, v := range p.vars {
		if v.IsOrder {
			order = append(order, uint16(t.values[i].bits))
		} else if v.Event != nil && v == v.Event.Waiting && !v.Event.Message {
			counts = append(counts, t.values[i].Int())
		}
	}
	impl.CodeOrder(c, order, p.vars[slot].Type.Enum.Members[1:], counts)
	for i, queue := range order {
		t.values[slot+i] = Int(int(queue))
	}
}
