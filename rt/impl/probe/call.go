// Package probe runs an observed tree in the interpreter, so that generated code
// needs no second tick that reports, and so too a tree whose graph has been edited.
// Only generated code calls it. Without the build tags bttrace and btreload it is a
// few declarations that link nothing.
package probe

import (
	"time"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// Tree describes a generated tree whose host is of type H. What its graph has no
// use for is nil.
type Tree[H any] struct {
	Files   []File // the graph's own comes last
	Dir     string // the way from the generated file's folder to the graph's, with slashes
	Calls   func() Calls[H]
	Numbers func() Numbers
	Types   func() Types
	Layout  *impl.Layout

	Phase              *impl.Phase
	Last               *rt.Status
	Words              int // how many the state of the nodes has
	GetState, SetState func([]uint64)
	Random             *impl.Random
	Now                *time.Duration
	Timers             []time.Duration
	Sent               []func(bool) bool // an impl.Swapper for each plain event that the tree reads
	Vars               []Pointer         // the blackboard, and then the private vars
	Params             func(H) Pointer   // to the struct of those that are in force
}

// File is a graph file.
type File struct {
	Path string   // with slashes, from the folder of the last one
	Text []string // in pieces
}

// Pointer points to a value of whichever Go type the graph or the host has for it.
type Pointer any

// Calls holds a func for each declaration that a tree needs of its host, and for
// each field, by its ir.Func.Key. The second is for its Cancel method.
type Calls[H any] map[string][2]func(H, *Call)

// Numbers holds, by the same keys, the Go types that the host has for
// its ints and floats where those are not int and float64: for the result, and
// then for each parameter.
type Numbers map[string][]string

// Types holds a nil pointer to each Go type that those declarations and the events
// name, by its ir.Type.String.
type Types map[string]Pointer

// Call is one call of the host. Only the fields that suit its kind are used.
type Call struct {
	Action  rt.Call
	Request rt.Request
	Control rt.Control
	Cancel  rt.Cancel

	OK     bool // it starts as true
	Status rt.Status
	Order  rt.Order

	Values
}
