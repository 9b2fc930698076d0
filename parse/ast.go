// Package parse turns the text of a .bt file into a syntax tree, and a syntax
// tree back into text. It knows the shape of a node but no node kinds.
package parse

import "go/token"

// Pos is a place in a source file. A syntax tree that an importer builds
// carries places in the imported file. Offsets and columns count the bytes of
// the text that Decode returns.
type Pos = token.Position

// File is one graph file.
type File struct {
	Name  string // the path, as given
	Decls []*Decl
	End   []Comment // comments after the last declaration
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
	End         []Comment // the comments before the closing brace
	After       []Comment // the comments after the closing brace, on its line
}

// Decl is a declaration. Keyword says which of the other fields are in use.
type Decl struct {
	Trivia
	Pos     Pos
	Keyword string   // "host", "var", "action", "tree" and so on
	Name    Ident    // empty for host, use, and an import without a name
	Path    *Literal // import and use
	Params  []*Param
	Type    *Type    // host, var, member and query
	Value   Expr     // a var's initial value, or nil
	Members []Member // enum
	Vars    []*Decl  // the var and keep declarations at the top of a subtree, composite or decorator
	Body    []*Node  // tree and subtree
	Layout  Layout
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

// Param is a parameter: [out] name type.
type Param struct {
	Out  bool
	Name Ident
	Type *Type
	Line *Trivia // set if the parameter has a line of its own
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
}

// Arg is an argument: value, or name: value.
type Arg struct {
	Name  Ident // empty for a positional argument
	Value Expr
	Line  *Trivia // set if the argument has a line of its own
}

// Expr is an *Ident, *Literal, *Unary, *Binary, *Call or *Paren.
type Expr interface {
	// Start returns the place of the expression's first character.
	Start() Pos
}

// Ident is a name. The parser puts names and labels in Unicode's form NFC, so
// that two which look the same are the same.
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
}

// Unary is -X, +X or !X.
type Unary struct {
	Pos Pos
	Op  token.Token
	X   Expr
}

// Binary is X Op Y.
type Binary struct {
	OpPos Pos
	Op    token.Token
	X, Y  Expr
	Line  *Trivia // set if Y starts a new line; Inline follows the operator
}

// Call is Name(Args).
type Call struct {
	Name Ident
	Args []*Arg
}

// Paren is (X).
type Paren struct {
	Pos Pos
	X   Expr
}

// Start implements Expr.
func (e *Ident) Start() Pos { return e.Pos }

// Start implements Expr.
func (e *Literal) Start() Pos { return e.Pos }

// Start implements Expr.
func (e *Unary) Start() Pos { return e.Pos }

// Start implements Expr.
func (e *Binary) Start() Pos { return e.X.Start() }

// Start implements Expr.
func (e *Call) Start() Pos { return e.Name.Pos }

// Start implements Expr.
func (e *Paren) Start() Pos { return e.Pos }
