package interp

import (
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// Binding is the Go code behind one [ir.Func], for hosts of type H. Only the
// fields that suit the Func's kind are used.
type Binding[H any] struct {
	Read    func(h H, args Args) Value // member, condition and query
	Command func(h H, args Args) bool
	Action  func(h H, c rt.Call, args Args) rt.Status
	Request func(h H, r rt.Request, args Args) rt.Status
	Control func(h H, c rt.Control, args Args) rt.Order // composite and decorator
	Cancel  func(h H, c rt.Cancel)                      // action and request
}

// serves reports whether b has every func that a Func of this kind needs.
func (b *Binding[H]) serves(kind ir.FuncKind) bool {
	switch kind {
	case ir.CommandFunc:
		return b.Command != nil
	case ir.ActionFunc:
		return b.Action != nil && b.Cancel != nil
	case ir.RequestFunc:
		return b.Request != nil && b.Cancel != nil
	case ir.CompositeFunc, ir.DecoratorFunc:
		return b.Control != nil
	}
	return b.Read != nil
}

// Args gives a host func its arguments, one for each of [ir.Func.Params]. It is
// good for that call only.
type Args struct {
	values *[]Value
	slots  *[]int
}

// AppendTo appends all of the arguments.
func (a Args) AppendTo(dst []Value) []Value {
	for _, slot := range *a.slots {
		dst = append(dst, (*a.values)[slot])
	}
	return dst
}

// At returns argument i. For an out parameter that is the var's present value,
// except that a request's is zero.
func (a Args) At(i int) Value { return (*a.values)[(*a.slots)[i]] }

// Set writes to the var that out parameter i points to.
func (a Args) Set(i int, v Value) { (*a.values)[(*a.slots)[i]] = v }

// Slot returns the var that out parameter i points to.
func (a Args) Slot(i int) Slot { return Slot((*a.slots)[i]) }
