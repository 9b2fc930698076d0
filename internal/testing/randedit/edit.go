package randedit

import (
	"fmt"
	"go/token"
	"math/rand/v2"
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// Kind is a kind of edit.
type Kind string

// The kinds of edit. None needs new Go code, except that Rename may give a leaf a new name.
const (
	Label   Kind = "label"   // a node gets another label, or loses its own
	Pin     Kind = "pin"     // a node gets an id
	AddVar  Kind = "add var" // one that nothing uses
	Rename  Kind = "rename"  // of a declaration or state, with its renamed line
	Argue   Kind = "argue"   // a node gets other arguments
	Insert  Kind = "insert"  // a new sibling, which may be much like another node
	Delete  Kind = "delete"  // a node, and all below it
	Replace Kind = "replace" // both at once
	Move    Kind = "move"    // among its siblings
	Wrap    Kind = "wrap"
	Unwrap  Kind = "unwrap"
)

// Kinds lists every kind.
var Kinds = []Kind{Label, Pin, AddVar, Rename, Argue, Insert, Delete, Replace, Move, Wrap, Unwrap}

// KeepsMeaning reports whether a graph does the same after any such edit.
func (k Kind) KeepsMeaning() bool { return k == Label || k == Pin || k == AddVar || k == Rename }

// Edit returns the graph after an edit of one of the kinds, or nil if it finds no
// place for any. It leaves the bodies of subtrees alone, except to rename.
func (g *Graph) Edit(r *rand.Rand, kinds ...Kind) *Graph {
	for range 40 {
		file := g.parse()
		e := &editor{Rand: r, file: file, serials: map[*parse.Node]int{}, next: Graph{Made: pick(r, kinds...), issued: g.issued + 1}}
		for i, n := range nodesOf(file.Decls...) {
			e.serials[n] = g.serials[i]
		}
		if !e.apply(g.Tree) {
			continue
		}
		next := &e.next
		for _, n := range nodesOf(file.Decls...) {
			if e.serials[n] == 0 {
				next.issued++
				e.serials[n] = next.issued
			}
			next.serials = append(next.serials, e.serials[n])
		}
		next.Files = slices.Clone(g.Files)
		if next.Files[0].Data = parse.Format(file); next.check() == nil {
			return next
		}
	}
	return nil
}

type editor struct {
	*rand.Rand
	file    *parse.File
	serials map[*parse.Node]int
	next    Graph
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// newName returns a name that no version has had.
func (e *editor) newName() string { return fmt.Sprint("edit", e.next.issued) }

func declare(text string) *parse.Decl {
	file, _ := parse.Parse("", text+"\n", nil)
	return file.Decls[0]
}

func node(text string) *parse.Node { return declare("tree T { " + text + " }").Body[0] }

// apply makes the edit, which need not give a valid graph. It reports whether it has.
func (e *editor) apply(old *ir.Tree) bool {
	tree := e.file.Decls[len(e.file.Decls)-1]
	nodes := nodesOf(tree)
	n, siblings, parent := pick(e.Rand, nodes...), &tree.Body, nodes[0]
	for _, p := range nodes {
		if slices.Contains(p.Children, n) {
			siblings, parent = &p.Children, p
		}
	}
	at := slices.Index(*siblings, n)
	isBuiltin := func(n *parse.Node) bool {
		return !slices.ContainsFunc(old.Nodes, func(o *ir.Node) bool { return o.Kind == ir.Subtree && o.Name == n.Name.Name })
	}
	if !e.next.Made.KeepsMeaning() {
		e.next.changed = e.serials[parent]
	}

	switch e.next.Made {
	case Label:
		if n.Label == nil || e.IntN(3) > 0 {
			n.Label = &parse.Literal{Kind: parse.String, Text: e.newName()}
		} else {
			n.Label = nil
		}
	case Pin:
		n.Args = append(n.Args, node("n(id: "+e.newName()+")").Args...)
	case AddVar:
		e.file.Decls = slices.Insert(e.file.Decls, e.IntN(len(e.file.Decls)), declare("var "+e.newName()+pick(e.Rand, " int = 7", " bool", " duration")))
	case Rename:
		return e.rename(n)
	case Argue:
		if n.Name.Name != "goto" {
			e.next.changed = e.serials[n]
		}
		return n.Name.Name != "state" && e.argue(n, nodes)
	case Insert:
		*siblings = slices.Insert(*siblings, at+e.IntN(2), e.newNode(nodes, parent))
	case Delete:
		*siblings = slices.Delete(*siblings, at, at+1)
	case Replace:
		(*siblings)[at] = e.newNode(nodes, parent)
	case Move:
		to := e.IntN(len(*siblings))
		*siblings = slices.Insert(slices.Delete(*siblings, at, at+1), to, n)
		return to != at && isBuiltin(parent)
	case Wrap:
		wrapper := node(pick(e.Rand, "sequence", "selector", "together", "reactive_sequence", "optional", "guard(true)",
			"time_limit(2s)", "repeat(2)", "retry(3)", "cooldown(1s)", "limit(2)"))
		wrapper.Children, wrapper.Braces, (*siblings)[at] = []*parse.Node{n}, true, wrapper
	case Unwrap:
		*siblings = slices.Replace(*siblings, at, at+1, n.Children...)
		return len(n.Children) > 0 && isBuiltin(n) && n.Name.Name != "goto"
	}
	return true
}

// newNode returns a plain leaf, or a copy of one of the nodes with a label of its own.
// That is none which holds the parent, or the text could not be told from a wrapping.
func (e *editor) newNode(nodes []*parse.Node, parent *parse.Node) *parse.Node {
	n := pick(e.Rand, nodes...)
	if at := parent.Name.Pos.Offset; e.IntN(2) == 0 || n.Name.Pos.Offset <= at && at < n.End {
		wait := fmt.Sprintf("wait(%dms)", 300+e.next.issued)
		return node(pick(e.Rand, "success", "failure", "await(false)", wait, "sequence { "+wait+"; success }"))
	}
	twin := node(e.file.Text[n.Span().Offset:n.End])
	twin.Label = &parse.Literal{Kind: parse.String, Text: e.newName()}
	return twin
}

// argue changes a number or a test of n, or gives it the arguments of a namesake.
func (e *editor) argue(n *parse.Node, nodes []*parse.Node) bool {
	before := parse.FormatArgs(n.Args)
	if other := pick(e.Rand, nodes...); other.Name.Name == n.Name.Name && other != n {
		n.Args = other.Args
	} else if len(n.Args) > 0 {
		arg := pick(e.Rand, n.Args...)
		if literal, ok := arg.Value.(*parse.Literal); ok {
			literal.Text = "1" + literal.Text
		} else {
			x := &parse.Paren{X: arg.Value}
			arg.Value = pick[parse.Expr](e.Rand, &parse.Unary{Op: token.NOT, X: x}, &parse.Binary{Op: token.ADD, X: x, Y: x})
		}
	}
	return parse.FormatArgs(n.Args) != before
}

// rename gives a new name to the state n, or else to something that the file declares.
func (e *editor) rename(n *parse.Node) bool {
	d := pick(e.Rand, e.file.Decls...)
	old, name := d.Name.Name, e.newName()
	if n.Name.Name == "state" {
		old = parse.FormatExpr(n.Args[0].Value)
	} else if len(d.Members) > 0 {
		old = pick(e.Rand, d.Members...).Name.Name
	} else if old == "" || d.Keyword == "tree" || d.Keyword == "renamed" {
		return false
	}
	change := func(id *parse.Ident) {
		if id.Name == old {
			id.Name = name
		}
	}
	for _, d := range e.file.Decls {
		if d.Keyword == "renamed" {
			continue
		}
		for i := range d.Members {
			change(&d.Members[i].Name)
		}
		parse.Walk(d, func(x parse.Syntax) {
			switch x := x.(type) {
			case *parse.Decl:
				change(&x.Name)
			case *parse.Node:
				change(&x.Name)
			case *parse.Call:
				change(&x.Name)
			case *parse.Ident:
				change(x)
			}
		})
	}
	e.file.Decls = slices.Insert(e.file.Decls, 0, declare("renamed "+old+" to "+name))
	return true
}
