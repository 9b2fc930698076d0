package live

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

const (
	maxParts = 16 // the most fields or elements of a var that get rows of their own
	maxDepth = 2  // how far such parts nest
)

// rows observes a tree for just as long as it takes to be given its blackboard.
type rows struct {
	rt.Observer
	source *ir.Tree
	slots  []trace.Slot
}

// rowsOf returns a tree's vars, params and events, or none without the build tag bttrace.
func rowsOf(tree rt.Traceable) *rows {
	r := new(rows)
	tree.Observe(r)
	return r
}

// ObserveBoard implements interp.BoardObserver.
func (r *rows) ObserveBoard(board interp.Board) {
	r.source = board.Tree
	for _, v := range board.Tree.Vars() {
		r.addVar(v.Name, v.Type, board.Vars[v])
	}
	for _, v := range board.Tree.Params() { // Other agents share them, so they are read-only.
		r.slots = append(r.slots, trace.ValueSlot(v.Name, v.Type, func() interp.Value { return board.Param(v) }, nil))
	}
	for _, e := range board.Tree.Events() {
		if board.Vars[e.Waiting].IsValid() {
			r.addQueue(board, e)
		} else {
			r.slots = append(r.slots, trace.EventSlot(e.Name, func() bool { return board.Send(e) }))
		}
	}
}

// addQueue adds the rows of a queue: the data for the next send, the send, and
// what the tree has of them.
func (r *rows) addQueue(board interp.Board, e *ir.Event) {
	var next []reflect.Value
	for i, v := range e.Data {
		next = append(next, reflect.New(board.Vars[v].Type()).Elem())
		r.addVar(trace.DatumName(e, i), v.Type, next[i])
	}
	r.slots = append(r.slots, trace.EventSlot(e.Name, func() bool {
		if !board.Send(e, make([]interp.Value, len(next))...) {
			return false
		}
		place := interp.Load(board.Vars[e.Waiting]).Int() - 1
		for i, datum := range next {
			board.Vars[e.Slots[place][i]].Set(datum)
		}
		return true
	}))
	before := len(r.slots)
	for _, v := range append([]*ir.Var{e.Waiting}, e.Data...) {
		r.addVar(v.Name, v.Type, board.Vars[v])
	}
	for i := before; i < len(r.slots); i++ {
		r.slots[i].ReadOnly, r.slots[i].Parse, r.slots[i].Text = true, nil, nil
	}
}

func (r *rows) addVar(name string, typ ir.Type, v reflect.Value) {
	if typ.Kind == ir.Go {
		r.addGoValue(name, v, 0)
	} else {
		r.add(name, typ, v)
	}
}

func (r *rows) add(name string, typ ir.Type, v reflect.Value) {
	r.slots = append(r.slots, trace.ValueSlot(name, typ, func() interp.Value { return interp.Load(v) }, func(x interp.Value) { x.Store(v) }))
}

// addGoValue adds one row for v, or one for each part of a small struct or array.
// It follows no pointer, slice or map, since what they lead to may belong to another
// goroutine. It calls no method, so that watching can neither change the game nor crash it.
func (r *rows) addGoValue(name string, v reflect.Value, depth int) {
	before := len(r.slots)
	switch {
	case depth == maxDepth:
	case v.Kind() == reflect.Struct && v.NumField() <= maxParts:
		for field, part := range v.Fields() {
			if field.IsExported() {
				r.addGoValue(name+"."+field.Name, part, depth+1)
			}
		}
	case v.Kind() == reflect.Array && v.Len() <= maxParts:
		for i := range v.Len() {
			r.addGoValue(fmt.Sprintf("%s[%d]", name, i), v.Index(i), depth+1)
		}
	}
	if len(r.slots) > before {
		return
	}
	typeName := cmp.Or(v.Type().Name(), v.Type().String())
	switch typ := interp.TypeOf(v); typ.Kind {
	case ir.Invalid:
		field := trace.Field{Name: name, Type: typeName, ReadOnly: true}
		r.slots = append(r.slots, trace.Slot{Field: field, Append: func(text []byte, _ int) []byte { return appendSummary(text, v) }})
	case ir.Bool, ir.Duration:
		r.add(name, typ, v)
	default:
		r.add(name, typ, v)
		r.slots[before].Type = typeName
	}
}

// appendSummary appends what is shown of a value that cannot be edited.
func appendSummary(text []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case kind == reflect.Slice || kind == reflect.Array:
		return strconv.AppendInt(append(text, "length "...), int64(v.Len()), 10)
	case kind == reflect.Struct || v.CanComplex():
		return append(text, "…"...)
	case v.IsZero():
		return append(text, "nil"...)
	case kind == reflect.Interface:
		return append(text, v.Elem().Type().String()...)
	case kind == reflect.Uintptr:
		return strconv.AppendUint(append(text, "0x"...), v.Uint(), 16)
	}
	return strconv.AppendUint(append(text, "0x"...), uint64(v.Pointer()), 16)
}
