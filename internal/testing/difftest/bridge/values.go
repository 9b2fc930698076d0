package bridge

import (
	"reflect"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// Opaque is the one field, a string, of a Go type for which the graph declares none.
const Opaque = "Opaque"

// Each value of a Go type is built once in either form. So a world that is played
// again allocates nothing, and equal pointers of the interpreter are equal in Go.
var (
	grown = map[growth]interp.Value{}
	built = map[goValue]reflect.Value{}
)

type growth struct {
	form        ir.GoForm
	index       int
	whole, part interp.Value
}

type goValue struct {
	typ   reflect.Type
	value interp.Value
}

// Compound returns the interp.Compound of n parts.
func Compound(form ir.GoForm, n int, part func(i int) interp.Value) interp.Value {
	typ := ir.Type{Kind: ir.Go, Go: &ir.GoType{Form: form}}
	whole := interp.Compound(typ)
	for i := range n {
		key := growth{form, i, whole, part(i)}
		if _, ok := grown[key]; !ok {
			grown[key] = whole.With(typ, i, key.part)
		}
		whole = grown[key]
	}
	return whole
}

func isOpaque(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.NumField() == 1 && t.Field(0).Name == Opaque
}

// From returns a value of a Go type as the interpreter has it.
func From[T any](x T) interp.Value {
	t := reflect.TypeFor[T]()
	if !rooms[t].IsValid() {
		rooms[t] = reflect.New(t).Elem()
	}
	*rooms[t].Addr().Interface().(*T) = x
	return load(rooms[t])
}

// rooms holds a variable of each type for From, whose own copy would be on the heap.
var rooms = map[reflect.Type]reflect.Value{}

func load(v reflect.Value) interp.Value {
	kind := v.Kind()
	if (kind == reflect.Pointer || kind == reflect.Slice) && v.IsNil() {
		return interp.Value{}
	}
	switch v = reflect.Indirect(v); {
	case isOpaque(v.Type()):
		return load(v.Field(0))
	case v.Kind() == reflect.Struct:
		return Compound(impl.If(kind == reflect.Pointer, ir.PointerTo, ir.Named), v.NumField(), func(i int) interp.Value { return load(v.Field(i)) })
	case kind == reflect.Slice, kind == reflect.Array:
		return Compound(impl.If(kind == reflect.Slice, ir.SliceOf, ir.ArrayOf), v.Len(), func(i int) interp.Value { return load(v.Index(i)) })
	}
	return interp.Load(v)
}

// To undoes From.
func To[T any](v interp.Value) T { return *build(reflect.TypeFor[T](), v).Addr().Interface().(*T) }

func build(t reflect.Type, v interp.Value) reflect.Value {
	if x, ok := built[goValue{t, v}]; ok {
		return x
	}
	x := reflect.New(t).Elem()
	switch kind := t.Kind(); {
	case v == interp.Value{}:
	case kind == reflect.Pointer:
		x.Set(build(t.Elem(), v).Addr())
	case isOpaque(t):
		v.Store(x.Field(0))
	case kind == reflect.Struct:
		for i := range t.NumField() {
			x.Field(i).Set(build(t.Field(i).Type, v.Part(i)))
		}
	case kind == reflect.Slice, kind == reflect.Array:
		if n := v.Len(ir.Type{Go: &ir.GoType{Form: ir.SliceOf}}); kind == reflect.Slice {
			x.Set(reflect.MakeSlice(t, n, n))
		}
		for i := range x.Len() {
			x.Index(i).Set(build(t.Elem(), v.Part(i)))
		}
	default:
		v.Store(x)
	}
	built[goValue{t, v}] = x
	return x
}
