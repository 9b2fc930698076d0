// Package draft is a graph as an importer first writes it: in the language's
// nodes, but with the source's names and without types. File.Syntax infers the
// types, chooses the names and adds the conversions. The package also holds what
// the readers of all formats share: the text of a file, and the diagnostics.
package draft

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/parse"
)

// File is a graph file under construction.
type File struct {
	Path     string
	Comments []string // for the top of the file
	Decls    []*Decl
	List     diag.List // what the import has to say

	globals map[string]*Var
	spent   int
	errors  int
	warned  map[string]bool
}

// NewFile returns an empty graph for the file at path.
func NewFile(path string) *File {
	return &File{Path: path, globals: map[string]*Var{}, warned: map[string]bool{}}
}

// Stem returns the name of a file without its folder and extension, which is
// what a tree without a name is called.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Decl is a tree, a subtree or something that the host provides.
type Decl struct {
	Pos     parse.Pos
	Keyword string
	ID      string // its name in the source
	Doc     []string
	Params  []*Var
	Result  Type   // of a query
	Kept    []*Var // the own vars of a subtree or a control node
	Body    *Node

	NoCancel    bool // of an action
	Predeclared bool // the language has it, under its ID

	name string
}

// Var is a var or a parameter.
type Var struct {
	Pos    parse.Pos
	Key    string // its name in the source
	Doc    string
	Out    bool
	Init   *Expr  // a constant, or nil
	Type   Type   // as declared, or Unknown
	Native string // the source's name for an Opaque type
	Alias  *Var   // the var that stands in its place, if any

	Scripted bool // a script reads it, so it may be a constant of the host's
	Constant bool // it is one, or is named like one

	class *class
	name  string
	unset bool // it has its unsetValue until something sets it
}

// Node is a built-in node, or a use of Decl.
type Node struct {
	Pos      parse.Pos
	Word     string
	Decl     *Decl
	Args     []Arg
	Label    string
	Comments []string
	Children []*Node

	skips, skipKnown bool
	traits           *traits
}

// Arg is an argument. Its type is that of Into, or else Want.
type Arg struct {
	Name  string // of an option
	Value *Expr
	Into  *Var // the parameter, or the var that is set
	Want  Type
}

// Spend counts n more nodes or arguments, and reports an error and false if
// there are now too many. A small file can ask for very many of them.
func (f *File) Spend(n int, pos parse.Pos) bool {
	const budget = 5 * MaxItems
	if f.spent += n; f.spent > budget && f.spent-n <= budget {
		f.Errorf(pos, TooLarge, "split it into several files", "the graph needs more than %d nodes and arguments", budget)
	}
	return f.spent <= budget
}

// Global returns the blackboard var with that key, which it makes on first use.
func (f *File) Global(key string, pos parse.Pos) *Var {
	if f.globals[key] == nil {
		f.globals[key] = &Var{Pos: pos, Key: key}
	}
	return f.globals[key]
}

// Private returns a new var that belongs to one use of owner, and outlives it.
// A tree has no vars of its own, so there it is a var on the blackboard.
func (owner *Decl) Private(key string, pos parse.Pos) *Var {
	v := &Var{Pos: pos, Key: key}
	owner.Kept = append(owner.Kept, v)
	return v
}

// Declare gives v a type, unless it has one.
func (v *Var) Declare(t Type) { v.resolve().Type = cmp.Or(v.resolve().Type, t) }

// resolve follows v's aliases.
func (v *Var) resolve() *Var {
	for v.Alias != nil {
		v = v.Alias
	}
	return v
}

// New returns a built-in node. One without a place takes its parent's.
func New(word string, children ...*Node) *Node { return &Node{Word: word, Children: children} }

// With adds a positional argument.
func (n *Node) With(value *Expr, want Type) *Node {
	n.Args = append(n.Args, Arg{Value: value, Want: want})
	return n
}

// Option adds name: text, where text is a word of the language or a count.
// Without a name the argument is positional.
func (n *Node) Option(name, text string) *Node {
	n.Args = append(n.Args, Arg{Name: name, Value: &Expr{Op: opWord, Text: text}})
	return n
}

// Become makes n do what other does, with its own place, label and comments.
func (n *Node) Become(other *Node) {
	n.Word, n.Decl, n.Args, n.Children = other.Word, other.Decl, other.Args, other.Children
}

// Set returns set(v, value).
func Set(v *Var, value *Expr) *Node {
	return &Node{Word: "set", Args: []Arg{{Value: Read(v)}, {Value: value, Into: v}}}
}

// Increment returns set(v, v + 1).
func Increment(v *Var) *Node { return Set(v, Apply("+", Read(v), Number(1))) }

// Condition returns condition(test).
func Condition(test *Expr) *Node { return New("condition").With(test, Bool) }

// Guard returns guard(test, else: closed) { child }.
func Guard(test *Expr, closed string, child *Node) *Node {
	return New("guard", child).With(test, Bool).Option("else", closed)
}

// On returns on(result) { steps }.
func On(result string, steps ...*Node) *Node { return New("on", steps...).Option("", result) }

// Steps returns a node that runs steps in order.
func Steps(steps ...*Node) *Node {
	switch len(steps) {
	case 0:
		return New("success")
	case 1:
		return steps[0]
	}
	return New("sequence", steps...)
}

// Walk calls visit for n and for every node below it, but not inside subtrees.
func (n *Node) Walk(visit func(*Node)) {
	if n == nil {
		return
	}
	visit(n)
	for _, c := range n.Children {
		c.Walk(visit)
	}
}

// exprs calls visit for each expression in d's body, and for each part of one.
func (d *Decl) exprs(visit func(*Expr)) {
	d.Body.Walk(func(n *Node) {
		for _, arg := range n.Args {
			arg.Value.walk(visit)
		}
	})
}

// vars returns the var of each read and write in d's body, in order.
func (d *Decl) vars() (vars []*Var) {
	d.exprs(func(e *Expr) {
		if e.Op == opVar {
			vars = append(vars, e.Var.resolve())
		}
	})
	return vars
}
