// Package parse turns the text of a .bt file into a syntax tree, and a syntax
// tree back into text. It knows the shape of a node but no node kinds.
package parse

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/btgen/btgen/internal/front/diag"
)

// Pos is a stretch of a source file: the whole of whatever has it as a field. A
// syntax tree that an importer builds has places in the imported file, of no length.
type Pos = diag.Span

// File is one graph file.
type File struct {
	Name  string // the path, as given
	Decls []*Decl
	End   []Comment // comments after the last declaration

	// These are empty in a tree that a program has built.
	Text     string
	Comments []Comment // all of them, in order
	Broken   bool      // a mistake has left some of the text out of the tree
}

// Comment is one comment, with its // or /* */ markers.
type Comment struct {
	Pos         Pos
	Text        string
	BlankBefore bool // an empty line stands above it
}

// Trivia is what surrounds a declaration or node. It travels with its owner,
// so that moving a node moves its comments too.
type Trivia struct {
	Above       []Comment // the comments on the lines above
	BlankBefore bool      // an empty line stands directly above the owner
	Inline      []Comment // the comments on the owner's first line
	Closing     []Comment // the comments before the closing brace
	After       []Comment // the comments after the closing brace, on its line
}

// Comments returns t, for code that takes a declaration and a node alike.
func (t *Trivia) Comments() *Trivia { return t }

// Attached returns those comments above that no empty line sets apart from the owner.
func (t *Trivia) Attached() []Comment {
	if t.BlankBefore {
		return nil
	}
	first := 0
	for i, c := range t.Above {
		if c.BlankBefore {
			first = i
		}
	}
	return t.Above[first:]
}

// Decl is a declaration. Keyword says which of the other fields are in use.
type Decl struct {
	Trivia
	Pos     Pos
	Keyword string   // "host", "var", "action", "tree" and so on
	Name    Ident    // empty for host, type, use, and an import without a name
	Path    *Literal // import and use
	Params  []*Param // also the names of a group of fields
	Type    *Type    // host, type, var, param, member, query, a group of fields, and a const that has one
	Value   Expr     // of a var, const or param, or nil
	Queue   Expr     // the size of an event's or message's queue, or nil
	To      Ident    // renamed
	Members []Member // enum
	Vars    []*Decl  // the var and keep declarations at the top of a subtree, composite or decorator; a type's groups, with the Keyword "field"
	Body    []*Node  // tree and subtree
	Layout  Layout

	NoCancel bool // action and request
	Haltable bool // composite and decorator
}

// Layout says whether a block stands on one line. The formatter keeps the
// author's choice, as gofmt does, unless the line is too long or holds comments.
type Layout uint8

// The layouts.
const (
	Auto     Layout = iota // for built trees: a short chain of only children shares a line, and a long list of arguments is broken
	OneLine                // { a; b }
	Expanded               // a line for each child
)

// Member is one value of an enum.
type Member struct {
	Trivia
	Name Ident
}

// Param is a parameter: [out] name type [= default].
type Param struct {
	Pos     Pos
	Out     bool
	Name    Ident
	Type    *Type
	Default Expr
	Line    *Trivia // set if the parameter has a line of its own
}

// TypeForm tells the ways to write a type apart.
type TypeForm uint8

// The forms of a type.
const (
	NamedType   TypeForm = iota // Name or Package.Name
	PointerType                 // *Elem
	SliceType                   // []Elem
	ArrayType                   // [Len]Elem
	MapType                     // map[Key]Elem
)

// Type is a type as written.
type Type struct {
	Pos           Pos
	Form          TypeForm
	Package, Name string
	Len           int
	LenName       *Ident // the const that stands in the place of Len, or nil
	Key, Elem     *Type
}

// Node is name(arguments) "label" { children }.
type Node struct {
	Trivia
	Name     Ident
	Args     []*Arg
	Label    *Literal // nil without one
	Braces   bool     // braces were written, even if they hold nothing
	Children []*Node
	Layout   Layout

	ArgsEnd int // the offset after the ), or without one after the name
	End     int // the offset after the node
}

// FindArg returns the index of the argument that is given by a name or at a
// position, or -1. A negative position stands for none.
func (n *Node) FindArg(name string, position int) int {
	if position >= 0 && position < len(n.Args) && n.Args[position].Name.Name == "" {
		return position
	}
	return slices.IndexFunc(n.Args, func(a *Arg) bool { return a.Name.Name == name })
}

// Arg is an argument: value, or name: value.
type Arg struct {
	Name  Ident // empty for a positional argument
	Value Expr
	Line  *Trivia // set if the argument has a line of its own
}

// Expr is an *Ident, *Literal, *Unary, *Binary, *Call, *Selector, *Index or *Paren.
type Expr interface {
	Syntax
	expr()
}

// Ident is a name.
type Ident struct {
	Pos  Pos
	Name string
}

// LiteralKind tells literals apart.
type LiteralKind uint8

// The kinds of literal. The names true and false are an Ident.
const (
	Int LiteralKind = iota
	Float
	Duration
	String
)

// Literal is a number, duration or string.
type Literal struct {
	Pos  Pos
	Kind LiteralKind
	Text string // as written, but a string's text is its value, without quotes or escapes
	Raw  bool   // the string was written in back quotes

	AsLabel string // a string's value, normalized as labels are
}

// Unary is -X, +X or !X.
type Unary struct {
	Pos Pos
	Op  token.Token
	X   Expr
}

// Binary is X Op Y.
type Binary struct {
	Pos   Pos
	OpPos Pos
	Op    token.Token
	X, Y  Expr
	Line  *Trivia // set if Y starts a new line; Inline follows the operator
}

// Call is Name(Args).
type Call struct {
	Pos  Pos
	Name Ident
	Args []*Arg
}

// Selector is X.Name.
type Selector struct {
	Pos  Pos
	X    Expr
	Name Ident
}

// Index is X[Index].
type Index struct {
	Pos      Pos
	X, Index Expr
}

// Paren is (X).
type Paren struct {
	Pos Pos
	X   Expr
}

// The Span methods implement Syntax.

func (e *Ident) Span() Pos    { return e.Pos }
func (e *Literal) Span() Pos  { return e.Pos }
func (e *Unary) Span() Pos    { return e.Pos }
func (e *Binary) Span() Pos   { return cmp.Or(e.Pos, e.OpPos) }
func (e *Call) Span() Pos     { return cmp.Or(e.Pos, e.Name.Pos) }
func (e *Paren) Span() Pos    { return e.Pos }
func (e *Selector) Span() Pos { return e.Pos }
func (e *Index) Span() Pos    { return e.Pos }

func (*Selector) expr() {}
func (*Index) expr()    {}
func (*Ident) expr()    {}
func (*Literal) expr()  {}
func (*Unary) expr()    {}
func (*Binary) expr()   {}
func (*Call) expr()     {}
func (*Paren) expr()    {}
