package interp

import (
	"reflect"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// Outside is a generated tree whose vars a Tree works on. It gives the Tree their
// values with Set, and those of Go types as handles.
type Outside interface {
	// Assign is told of each value that the graph gives a var.
	Assign(slot Slot, v Value)
	// Var returns the place of a var.
	Var(slot Slot) reflect.Value
	// Ref returns what a handle that is not zero stands for.
	Ref(handle Value) reflect.Value
	// Field and Index read a part that is there.
	Field(of Value, field *ir.Func) Value
	Index(list Value, i int, elem ir.Type) Value
}

// Compiled points to the state of a generated tree, apart from its vars. What the
// graph has no use for is nil.
type Compiled struct {
	Layout *impl.Layout
	Words  []uint64
	Last   *rt.Status
	Random *impl.Random
	Now    *time.Duration
	Timers []time.Duration
	Sent   []func(bool) bool // an impl.Swapper for each plain event that the tree reads
}

// NewOn is New for a tree whose vars are outside it.
func (p *Program) NewOn(outside Outside) *Tree {
	t := p.New(0)
	t.outside = outside
	return t
}

// Layout describes the program's nodes to snapshots.
func (p *Program) Layout() *impl.Layout { return p.layout }

// TakeOver gives the tree the state of a generated tree that is at rest.
func (t *Tree) TakeOver(c *Compiled) {
	words := borrowWords()
	defer returnWords(words)
	*words = t.program.noWords(*words)
	c.Layout.Transfer(c.Words, t.program.layout, *words)
	t.setWords(*words)
	t.last = *c.Last
	if c.Random != nil {
		t.random = *c.Random
	}
	for i := range t.timers {
		t.timers[i] = impl.TimeLeft(*c.Now, c.Timers, i)
	}
}

// TakeEvents moves the events that a generated tree was sent to t.
func (t *Tree) TakeEvents(c *Compiled) {
	for i, sent := range c.Sent {
		t.events[i].sent = sent(false)
	}
}

// SendOutside is Send for a generated tree that is at rest.
func (t *Tree) SendOutside(c *Compiled, e *ir.Event, data ...Value) bool {
	if i, read := t.program.events[e]; read && e.Queue == 0 {
		c.Sent[i](true)
		return true
	}
	return t.Send(e, data...)
}

// HandBack undoes TakeOver, with the state that the tree has now.
func (t *Tree) HandBack(c *Compiled) {
	words := borrowWords()
	defer returnWords(words)
	*words = t.words(*words)
	clear(c.Words)
	t.program.layout.Transfer(*words, c.Layout, c.Words)
	*c.Last = t.last
	if c.Random != nil {
		*c.Random = t.random
	}
	for i, left := range t.timers {
		impl.StartTimer(c.Now, c.Timers, i, left)
	}
}

// Pack appends the state of the tree, apart from its vars and its last result. That
// is the random state, and then an index and a value for each word that is not zero.
func (t *Tree) Pack(dst []uint64) []uint64 {
	words := borrowWords()
	defer returnWords(words)
	*words = t.words(*words)
	for _, left := range t.timers {
		*words = append(*words, uint64(left))
	}
	for _, e := range t.events {
		*words = append(*words, impl.Word(e.sent))
	}
	dst = append(dst, uint64(t.random))
	for i, word := range *words {
		if word != 0 {
			dst = append(dst, uint64(i), word)
		}
	}
	return dst
}

// Unpack undoes Pack.
func (t *Tree) Unpack(packed []uint64, last rt.Status) {
	words := borrowWords()
	defer returnWords(words)
	*words = append(t.program.noWords(*words), make([]uint64, len(t.timers)+len(t.events))...)
	for i := 1; i < len(packed); i += 2 {
		(*words)[packed[i]] = packed[i+1]
	}
	t.setWords(*words)
	rest := (*words)[t.program.words:]
	for i := range t.timers {
		t.timers[i] = time.Duration(rest[i])
	}
	for i := range t.events {
		t.events[i] = event{sent: rest[len(t.timers)+i] != 0}
	}
	t.random, t.last = impl.Random(packed[0]), last
}

// Seed sets the random state.
func (t *Tree) Seed(seed uint64) { t.random = impl.Random(seed) }

// Busy reports whether a Tick or Stop is under way, or has ended in a panic.
func (t *Tree) Busy() bool { return t.busy }

// Board is the blackboard of a generated tree.
type Board struct {
	Tree *ir.Tree
	Vars map[*ir.Var]reflect.Value // the private ones too
	// Param returns a param as the latest observed tick has read it.
	Param func(*ir.Var) Value
	// Send is Tree.Send while the tree is at rest. A datum of a Go type must be zero.
	Send func(e *ir.Event, data ...Value) bool
}

// BoardObserver is an rt.Observer that is given the Board of a generated tree,
// as it starts to observe that.
type BoardObserver interface{ ObserveBoard(Board) }

// Load returns a Go bool, number or string as a Value.
func Load(v reflect.Value) Value {
	switch {
	case v.CanInt():
		return Value{bits: uint64(v.Int())}
	case v.CanUint():
		return Value{bits: v.Uint()}
	case v.CanFloat():
		return Float(v.Float())
	case v.Kind() == reflect.Bool:
		return Bool(v.Bool())
	}
	return String(v.String())
}

// Store undoes Load.
func (v Value) Store(target reflect.Value) {
	switch {
	case target.CanInt():
		target.SetInt(int64(v.bits))
	case target.CanUint():
		target.SetUint(v.bits)
	case target.CanFloat():
		target.SetFloat(v.Float())
	case target.Kind() == reflect.Bool:
		target.SetBool(v.Bool())
	default:
		target.SetString(v.text)
	}
}
