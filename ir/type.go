package ir

import (
	"fmt"
	"path"
)

// TypeKind is the kind of a Type.
type TypeKind uint8

// The kinds of type.
const (
	Invalid TypeKind = iota
	Bool
	Int
	Float
	String
	Duration
	EnumType
	Go
)

// Type is the type of a value.
type Type struct {
	Kind TypeKind
	Enum *Enum   // for EnumType
	Go   *GoType // for Go

	Struct *Struct // the fields of a Go type, or of the one that it points to, if they are declared
	Elem   *Type   // of a slice or array

	Number Number // only in what a Lowering returns
}

// String returns the type as a graph writes it.
func (t Type) String() string {
	switch t.Kind {
	case EnumType:
		return t.Enum.Name
	case Go:
		return t.Go.String()
	}
	return [...]string{"invalid", "bool", "int", "float", "string", "duration"}[t.Kind]
}

// AsGo returns t as Go writes it, or nil if it is invalid.
func (t Type) AsGo() *GoType {
	switch t.Kind {
	case Invalid, Go:
		return t.Go
	case EnumType:
		return &GoType{Pos: t.Enum.Pos, Name: GoName(t.Enum.Name), File: t.Enum.File}
	case Duration:
		return &GoType{Name: "Duration", Path: "time"}
	case Float:
		return &GoType{Name: "float64"}
	}
	return &GoType{Name: t.String()}
}

// GoForm is the form of a GoType.
type GoForm uint8

// The forms of a Go type.
const (
	Named GoForm = iota
	PointerTo
	SliceOf
	ArrayOf
	MapOf
)

// GoType names a Go type. A named type lives in the package Path if that is
// set, else in the package of File if that is set, and else it is predeclared.
type GoType struct {
	Pos       Pos
	Form      GoForm
	Name      string
	Path      string
	File      *File
	Len       int
	Key, Elem *GoType
}

// String returns the type as Go writes it.
func (t *GoType) String() string {
	return t.Format(func(t *GoType) string {
		if t.Path != "" {
			return path.Base(t.Path) + "." + t.Name
		}
		return t.Name
	})
}

// Named returns the named types that t is made of. A nil type has none.
func (t *GoType) Named() []*GoType {
	switch {
	case t == nil:
		return nil
	case t.Form == Named:
		return []*GoType{t}
	}
	return append(t.Key.Named(), t.Elem.Named()...)
}

// Format returns the Go spelling of t, given that of the named types in it.
func (t *GoType) Format(named func(*GoType) string) string {
	switch t.Form {
	case PointerTo:
		return "*" + t.Elem.Format(named)
	case SliceOf:
		return "[]" + t.Elem.Format(named)
	case ArrayOf:
		return fmt.Sprintf("[%d]%s", t.Len, t.Elem.Format(named))
	case MapOf:
		return fmt.Sprintf("map[%s]%s", t.Key.Format(named), t.Elem.Format(named))
	}
	return named(t)
}

// Value is a constant. Its Type says which field holds it.
type Value struct {
	Bool   bool
	Int    int64 // also a duration's nanoseconds and an enum's index
	Float  float64
	String string
}
