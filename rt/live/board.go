package live

import (
	"encoding"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/btgen/btgen/internal/trace"
	"github.com/btgen/btgen/rt"
)

const (
	maxParts   = 16  // the most fields or elements of a var that get rows of their own
	maxDepth   = 2   // how far such parts nest
	maxMembers = 256 // the most members of an enum that are offered as a list
)

// slotsOf finds a tree's vars and events. It does not follow pointers, slices
// or maps, since what they lead to may belong to another goroutine.
func slotsOf(tree rt.Traceable) []trace.Slot {
	var slots []trace.Slot
	ptr := reflect.ValueOf(tree)
	if ptr.Kind() == reflect.Pointer && ptr.Elem().Kind() == reflect.Struct {
		if vars := ptr.Elem().FieldByName("Vars"); vars.Kind() == reflect.Struct {
			slots = appendVars(slots, vars)
			// The struct's order is the one that packs best, which means nothing to a reader.
			slices.SortStableFunc(slots, func(a, b trace.Slot) int { return strings.Compare(varOf(a.Name), varOf(b.Name)) })
		}
	}
	for i := range ptr.NumMethod() {
		name, found := strings.CutPrefix(ptr.Type().Method(i).Name, "Send")
		if send, ok := ptr.Method(i).Interface().(func()); found && ok {
			slots = append(slots, trace.Slot{
				Field: trace.Field{Name: snakeCase(name), Type: trace.EventType},
				Parse: func(string) (func(), error) { return send, nil },
			})
		}
	}
	return slots
}

// varOf returns the var that a row is part of.
func varOf(row string) string { return row[:strings.IndexAny(row+".", ".[")] }

func appendVars(slots []trace.Slot, vars reflect.Value) []trace.Slot {
	for field, v := range vars.Fields() {
		name := field.Tag.Get("bt")
		if name == "" {
			name = snakeCase(field.Name)
		}
		switch {
		case field.Anonymous && v.Kind() == reflect.Struct:
			slots = appendVars(slots, v)
		case field.IsExported():
			slots = appendValue(slots, name, v, 0)
		}
	}
	return slots
}

// appendValue adds one row for v, or one for each part of a small struct or array.
func appendValue(slots []trace.Slot, name string, v reflect.Value, depth int) []trace.Slot {
	before := len(slots)
	switch {
	case depth == maxDepth:
	case v.Kind() == reflect.Struct && v.NumField() <= maxParts:
		for field, part := range v.Fields() {
			if field.IsExported() {
				slots = appendValue(slots, name+"."+field.Name, part, depth+1)
			}
		}
	case v.Kind() == reflect.Array && v.Len() <= maxParts:
		for i := range v.Len() {
			slots = appendValue(slots, fmt.Sprintf("%s[%d]", name, i), v.Index(i), depth+1)
		}
	}
	if len(slots) > before {
		return slots
	}

	slot := trace.Slot{Field: trace.Field{Name: name, Type: typeName(v.Type()), Options: members(v.Type())}}
	slot.Get = func() string { return format(v, slot.Options) }
	if slot.ReadOnly = !isScalar(v.Kind()); !slot.ReadOnly {
		slot.Parse = func(text string) (func(), error) {
			value, err := parse(v.Type(), slot.Options, text)
			return func() { v.Set(value) }, err
		}
	}
	return append(slots, slot)
}

func typeName(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[time.Duration]():
		return "duration"
	case t == reflect.TypeFor[float64]():
		return "float"
	case t.Kind() == reflect.Bool:
		return "bool"
	case t.Name() != "":
		return t.Name()
	}
	return t.String()
}

// members returns the names of an enum's values, or nil for any other type. An
// enum is an integer whose values from zero up have names that read back.
func members(t reflect.Type) []string {
	v := reflect.New(t).Elem()
	text, ok := v.Addr().Interface().(interface {
		encoding.TextMarshaler
		encoding.TextUnmarshaler
	})
	if !ok || !v.CanInt() && !v.CanUint() {
		return nil
	}
	var names []string
	for i := range maxMembers {
		want := reflect.ValueOf(i).Convert(t)
		v.Set(want)
		name, err := text.MarshalText()
		if err != nil || text.UnmarshalText(name) != nil || !v.Equal(want) {
			return names
		}
		names = append(names, string(name))
	}
	return nil
}

// snakeCase turns a Go name back into a graph's: TargetID is target_id.
func snakeCase(name string) string {
	var b strings.Builder
	runes := []rune(name)
	for i, r := range runes {
		if i > 0 && unicode.IsUpper(r) && (!unicode.IsUpper(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
