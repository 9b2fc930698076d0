// Package randedit makes random edits to graphs, as an author might between two
// releases. It knows where each node has come from, which the text does not say.
package randedit

import (
	"errors"
	"slices"

	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
	"github.com/btgen/btgen/rt"
)

// Graph is one version of a graph. It never changes.
type Graph struct {
	Files []txtar.File // the first holds the tree, and is the one that is edited
	Tree  *ir.Tree     // that file's last declaration
	Made  Kind         // the edit that made this version

	serials []int // of the nodes in the first file's text, in order; an edit keeps them
	changed int   // the serial of the node whose line or children the edit has changed, or 0
	issued  int   // the highest serial so far
	keys    []key // by node
}

// key is what a node has in common with itself in every other version.
type key struct {
	written
	call int // the serial of the nearest subtree call above it in the tree's own text
	nth  int // among the copies that this call makes of it
}

// written is a node of the text.
type written struct {
	serial int
	other  ir.Pos // if it is in another file
}

// New returns the first version of a graph.
func New(files []txtar.File) (*Graph, error) {
	g := &Graph{Files: files}
	for range nodesOf(g.parse().Decls...) {
		g.issued++
		g.serials = append(g.serials, g.issued)
	}
	return g, g.check()
}

// String returns the files as an archive.
func (g *Graph) String() string { return string(txtar.Format(&txtar.Archive{Files: g.Files})) }

// From returns the node of an earlier version that each of g's is, or -1 for a new one.
func (g *Graph) From(earlier *Graph) []rt.NodeID {
	ids := map[key]rt.NodeID{}
	for id, k := range earlier.keys {
		ids[k] = rt.NodeID(id) + 1
	}
	origins := make([]rt.NodeID, len(g.keys))
	for id, k := range g.keys {
		origins[id] = ids[k] - 1
	}
	return origins
}

// Changed returns the nodes of the version before g whose line or children the edit has changed.
func (g *Graph) Changed(before *Graph) (nodes []*ir.Node) {
	for id, k := range before.keys {
		if k.serial == g.changed && g.changed != 0 {
			nodes = append(nodes, before.Tree.Nodes[id])
		}
	}
	return nodes
}

func (g *Graph) parse() *parse.File {
	file, _ := parse.Parse(g.Files[0].Name, string(g.Files[0].Data), nil)
	return file
}

func nodesOf(decls ...*parse.Decl) (nodes []*parse.Node) {
	for _, d := range decls {
		parse.Walk(d, func(x parse.Syntax) {
			if n, ok := x.(*parse.Node); ok {
				nodes = append(nodes, n)
			}
		})
	}
	return nodes
}

// check fills in what follows from the files and the serials.
func (g *Graph) check() error {
	file, list := check.New(func(path string) (*parse.File, diag.List) {
		i := slices.IndexFunc(g.Files, func(f txtar.File) bool { return f.Name == path })
		return parse.Parse(path, string(g.Files[i].Data), nil)
	}).File(g.Files[0].Name)
	if file == nil {
		return errors.New(list.String())
	}
	g.Tree = file.Trees[len(file.Trees)-1]

	serials := map[int]int{} // by offset
	for i, n := range nodesOf(g.parse().Decls...) {
		serials[n.Name.Pos.Offset] = g.serials[i]
	}
	copies := map[key]int{}
	for _, n := range g.Tree.Nodes {
		k := key{written: written{other: n.Pos}}
		if n.Pos.Filename == file.Path {
			k.written = written{serial: serials[n.Pos.Offset]}
		}
		for above := n.Parent; above != nil && k.call == 0; above = above.Parent {
			if above.Kind == ir.Subtree && above.Pos.Filename == file.Path && above.Pos.Offset > g.Tree.Pos.Offset {
				k.call = g.keys[above.ID].serial
			}
		}
		copies[k]++
		k.nth = copies[k]
		g.keys = append(g.keys, k)
	}
	return nil
}
