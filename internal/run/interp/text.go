package interp

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/btgen/btgen/internal/spelling"
	"github.com/btgen/btgen/ir"
)

// Format returns v as a graph writes a value of the given type. That of a Go type
// is {x: 1, y: 2}, [1, 2], nil or opaque text, and {} if it is zero.
func (v Value) Format(typ ir.Type) string { return string(v.Append(nil, typ, math.MaxInt/2)) }

// Append is Format into a buffer. A string or a value of a Go type is cut after so many
// bytes. The cut string has no closing quote, so that it cannot pass for a whole one.
func (v Value) Append(text []byte, typ ir.Type, limit int) []byte {
	switch typ.Kind {
	case ir.Bool:
		return strconv.AppendBool(text, v.Bool())
	case ir.Float:
		return strconv.AppendFloat(text, v.Float(), 'g', -1, floatBits(typ))
	case ir.String:
		if len(v.text) <= limit {
			return strconv.AppendQuote(text, v.text)
		}
		for limit > 0 && !utf8.RuneStart(v.text[limit]) {
			limit--
		}
		text = strconv.AppendQuote(text, v.text[:limit])
		return append(text[:len(text)-1], "…"...)
	case ir.Duration:
		return append(text, v.Duration().String()...)
	case ir.EnumType:
		if v.bits < uint64(len(typ.Enum.Members)) {
			return append(text, typ.Enum.Members[v.bits]...)
		}
	case ir.Go:
		return cut(append(text, v.formatGo(typ)...), len(text)+limit)
	}
	if typ.Number.Unsigned {
		return strconv.AppendUint(text, v.bits, 10)
	}
	return strconv.AppendInt(text, int64(v.bits), 10)
}

func floatBits(typ ir.Type) int { return cmp.Or(typ.Number.Bits, 64) }

// ParseValue is the inverse of [Value.Format]. It also takes a string without
// quotes, and a number of seconds for a duration.
func ParseValue(typ ir.Type, text string) (Value, error) {
	switch typ.Kind {
	case ir.Bool:
		b, err := spelling.Bool(text)
		return Bool(b), err
	case ir.Int:
		bits, err := spelling.Integer(text, typ.Number.Bits, typ.Number.Unsigned)
		return Value{bits: bits}, err
	case ir.Float:
		f, err := spelling.Float(text, floatBits(typ))
		return Float(f), err
	case ir.Duration:
		d, err := spelling.Duration(text)
		return Duration(d), err
	case ir.String:
		s, err := spelling.String(text)
		return String(s), err
	case ir.EnumType:
		if i := slices.Index(typ.Enum.Members, text); i >= 0 {
			return Int(i), nil
		}
		return Value{}, spelling.Not(text, "one of "+strings.Join(typ.Enum.Members, ", "))
	}
	return parseGo(typ, text)
}

// TypeOf returns the type of the language that a Go bool, number or string is written
// as. For any other value it is invalid.
func TypeOf(v reflect.Value) ir.Type {
	switch {
	case v.Type() == reflect.TypeFor[time.Duration]():
		return ir.Type{Kind: ir.Duration}
	case v.CanInt(), v.CanUint() && v.Kind() != reflect.Uintptr:
		return ir.Type{Kind: ir.Int, Number: ir.NumberNamed(v.Kind().String())}
	case v.CanFloat():
		return ir.Type{Kind: ir.Float, Number: ir.NumberNamed(v.Kind().String())}
	case v.Kind() == reflect.Bool:
		return ir.Type{Kind: ir.Bool}
	case v.Kind() == reflect.String:
		return ir.Type{Kind: ir.String}
	}
	return ir.Type{}
}

// cut ends a text that is longer than end bytes with an ellipsis.
func cut(text []byte, end int) []byte {
	if len(text) <= end {
		return text
	}
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return append(text[:end], "…"...)
}
