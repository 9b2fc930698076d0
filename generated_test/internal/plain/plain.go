// Package plain checks that a tree is small and gives the collector nothing to scan.
package plain

import (
	"reflect"
	"testing"

	"github.com/btgen/btgen/rt"
)

// Check fails if a tree takes more than so many bytes, or holds a pointer.
func Check[T any](t *testing.T, limit uintptr) {
	if rt.Tracing {
		t.Skip("a traced tree points to its observer")
	}
	typ := reflect.TypeFor[T]()
	if typ.Size() > limit {
		t.Errorf("%v takes %d bytes, want at most %d", typ, typ.Size(), limit)
	}
	if HasPointers(typ) {
		t.Errorf("%v holds a pointer", typ)
	}
}

// HasPointers reports whether a value of a type holds a pointer.
func HasPointers(typ reflect.Type) bool {
	switch typ.Kind() {
	case reflect.Array:
		return HasPointers(typ.Elem())
	case reflect.Struct:
		for field := range typ.Fields() {
			if HasPointers(field.Type) {
				return true
			}
		}
		return false
	}
	return typ.Kind() > reflect.Complex128
}
