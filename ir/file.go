// Package ir is the checked form of a graph: names are resolved, expressions
// are typed and folded, subtrees are expanded, and nodes are numbered.
package ir

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
)

// Pos is a stretch of a source file.
type Pos = diag.Span

// File is a checked graph file. Its lists hold its own declarations only.
type File struct {
	Path    string
	Package string // the import path of its folder, if that is known
	Uses    []*File
	Host    *Host // its own or a used file's; nil asks for a generated interface
	Enums   []*Enum
	Vars    []*Var
	Params  []*Var
	Records []*Struct
	Funcs   []*Func
	Events  []*Event
	Trees   []*Tree

	Properties  []*Property
	Assumptions []*Assumption
	Renames     map[string]string // what each old name has become

	// Shared is set if other files use this one. Its vars then form a struct
	// of their own, as those of a file without trees always do.
	Shared bool

	// Digest returns a number that changes with all that other files can use.
	Digest func() uint64
	// Text returns a short text that has the same meaning as the file.
	Text func() string
}

// Closure returns every file that f uses, directly or not, and then f. Each
// appears once, after the files that it uses.
func (f *File) Closure() []*File {
	var files []*File
	seen := map[*File]bool{}
	var visit func(*File)
	visit = func(f *File) {
		if seen[f] {
			return
		}
		seen[f] = true
		for _, used := range f.Uses {
			visit(used)
		}
		files = append(files, f)
	}
	visit(f)
	return files
}

// VarsName returns the name of the struct that holds a shared file's vars.
func (f *File) VarsName() string { return f.goName() + "Vars" }

// StampName returns the name of the constant by which the code of other files
// requires this version of a shared file.
func (f *File) StampName() string { return fmt.Sprintf("%sStamp%08X", f.goName(), uint32(f.Digest())) }

func (f *File) goName() string {
	base := filepath.Base(f.Path)
	return GoName(strings.TrimSuffix(base, filepath.Ext(base)))
}

// Host is the Go type whose methods the leaves call.
type Host struct {
	Pos  Pos
	Type *GoType // always a named type
}

// Enum is a declared enum. A value is the index of a member.
type Enum struct {
	Pos     Pos
	File    *File
	Name    string
	Doc     string // the comment above the declaration, without markers
	Members []string
}

// Var is a blackboard value, a param, or a value that is private to one node or queue.
type Var struct {
	Pos   Pos
	Name  string
	Doc   string
	Type  Type
	Init  Value // the zero Value stands for the type's zero value
	Owner *Node // the node that it is private to; nil on the blackboard
	Kept  bool  // a subtree's var that outlives the call, as those of other nodes always do

	IsParam bool   // it is tuning, which the tree reads but does not hold
	Event   *Event // the event whose datum or queue it is part of
	IsOrder bool   // it is one of Tree.Order
}

// FuncKind is the keyword that declared a Func.
type FuncKind string

// The things that a host provides.
const (
	MemberFunc    FuncKind = "member"
	FieldFunc     FuncKind = "field" // a member of another type than the host
	ConditionFunc FuncKind = "condition"
	QueryFunc     FuncKind = "query"
	CommandFunc   FuncKind = "command"
	ActionFunc    FuncKind = "action"
	RequestFunc   FuncKind = "request"
	CompositeFunc FuncKind = "composite"
	DecoratorFunc FuncKind = "decorator"
)

// Func is a method or field of the host.
type Func struct {
	Pos  Pos
	Kind FuncKind
	Name string
	Doc  string

	// Params lists the parameters after the rt value that actions, requests
	// and control nodes receive first. The vars of a composite or decorator
	// come last, as out parameters.
	Params []Param

	Result   Type    // of a member, field, condition or query
	Of       *Struct // of a field
	NoCancel bool    // of an action or request

	Haltable    bool // of a control node: it knows when it is idle, and is told of a halt
	Predeclared bool // of a control node: no file declares it, and the host has no method for it
}

// Key returns the name of f, and for a field that of its type too, as in "Spot.x".
func (f *Func) Key() string {
	if f.Of != nil {
		return f.Of.Type.String() + "." + f.Name
	}
	return f.Name
}

// Outs returns the out parameters.
func (f *Func) Outs() []Param {
	return slices.DeleteFunc(slices.Clone(f.Params), func(p Param) bool { return !p.Out })
}

// IsWork reports whether f is an action or request.
func (f *Func) IsWork() bool { return f.Kind == ActionFunc || f.Kind == RequestFunc }

// Cancels reports whether the host must have a Cancel method for f.
func (f *Func) Cancels() bool { return f.IsWork() && !f.NoCancel }

// Param is a parameter of a Func or an Event.
type Param struct {
	Pos  Pos
	Name string
	Type Type
	Out  bool // the host receives a pointer to a var, or gives a request's with its answer

	Default *Expr // the constant that a call may leave out, or nil
}

// Timer is a declared timer, or the unnamed one of a single cooldown node.
type Timer struct {
	Pos  Pos
	Name string
}

// IsPassing reports whether v belongs to a subtree call or for_each, and does not outlive it.
func (v *Var) IsPassing() bool {
	return v.Owner != nil && (v.Owner.Kind == Subtree && !v.Kept || v.Owner.Kind == ForEach)
}
