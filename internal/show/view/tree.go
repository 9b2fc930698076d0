package view

import (
	"path/filepath"
	"strings"

	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// A treeView is a tree or subtree as it is written, with or without errors, so a call is one node.
type treeView struct {
	Key     key          `json:"key,omitempty"`
	Keyword string       `json:"keyword"`
	File    string       `json:"file,omitempty"` // unless it is the main one
	Locked  string       `json:"locked,omitempty"`
	Graph   trace.Graph  `json:"graph"`
	Played  *trace.Graph `json:"played,omitempty"` // with its calls expanded, if it can be played
	Details []details    `json:"details"`          // by node
}

// details is what the inspector shows for one node or goto.
type details struct {
	Key     key       `json:"key,omitempty"`
	Decl    key       `json:"decl,omitempty"` // what it calls
	Summary string    `json:"summary,omitempty"`
	Source  string    `json:"source,omitempty"`
	Room    bool      `json:"room,omitempty"` // it takes another child
	Off     bool      `json:"off,omitempty"`
	Values  []value   `json:"values,omitempty"`
	Gotos   []details `json:"gotos,omitempty"`
}

// trees lists the trees and subtrees of the main file, and then the subtrees of
// those that it uses. Another editor's trees have only a checked form.
func (d *document) trees() []treeView {
	trees := []treeView{}
	if d.main.syntax == nil && d.checked != nil {
		for _, checked := range d.checked.Trees {
			t := treeView{Keyword: "tree", Locked: d.main.locked(), Graph: trace.NewGraph(checked.Describe())}
			for _, n := range checked.Nodes {
				t.Details = append(t.Details, details{
					Summary: n.Kind.Info().Summary, Source: d.source(n.Pos.Filename).excerpt(n.Pos), Values: []value{{Name: "arguments", Value: n.Text}},
				})
			}
			t.Played = new(t.Graph)
			trees = append(trees, t)
		}
	}
	var subtrees, used []treeView
	for _, it := range d.items {
		switch {
		case d.main.syntax == nil || it.node != nil || it.decl == nil || !hasBody(it.decl):
		case it.source == d.main && it.word == "tree":
			t := d.treeView(it)
			if checked := d.playable(t.Graph.Name); checked != nil {
				t.Played = new(trace.NewGraph(checked.Describe()))
			}
			trees = append(trees, t)
		case it.source == d.main:
			subtrees = append(subtrees, d.treeView(it))
		case it.word == "subtree":
			t := d.treeView(it)
			t.File = filepath.Base(it.source.path)
			used = append(used, t)
		}
	}
	return append(append(trees, subtrees...), used...)
}

// playable returns the tree of that name, or nil if there is none without errors.
func (d *document) playable(name string) *ir.Tree {
	for i := 0; d.checked != nil && i < len(d.checked.Trees); i++ {
		if t := d.checked.Trees[i]; t.Name == name {
			return t
		}
	}
	return nil
}

func (d *document) treeView(it *item) treeView {
	t := treeView{Key: it.key, Keyword: it.word, Locked: it.source.locked(), Graph: trace.Graph{Name: it.decl.Name.Name}}
	if len(it.decl.Body) == 1 { // Otherwise the declaration stands in for the one root that it lacks.
		it = d.bySyntax[it.decl.Body[0]]
	}
	d.sketch(&t, it, -1)
	return t
}

// sketch adds a node and those below it.
func (d *document) sketch(t *treeView, it *item, parent rt.NodeID) {
	pos := it.syntax().Span()
	node := trace.Node{Kind: "node", Name: it.word, File: filepath.Base(it.source.path), Line: pos.Line, Parent: parent}
	about := details{Key: it.key, Source: it.source.excerpt(pos), Room: d.hasRoom(it), Off: isOff(it)}
	if n := it.node; n == nil {
		node.Label = impl.If(len(it.block()) > 0, "Too many roots", "No node yet")
	} else {
		node.Args, node.Label = parse.FormatArgs(n.Args), label(n)
		about.Values = append(d.arguments(n), value{Op: opLabel, Name: "label", Value: label(n)})
		def := d.info.Uses[n.Name.Pos]
		if def != nil && d.bySyntax[def.Decl] != nil && def.Within == nil {
			about.Decl = d.bySyntax[def.Decl].key
		}
		if kind, ok := d.kindOf(n); ok {
			if node.Kind, about.Summary = kind.String(), kind.Info().Summary; node.Kind == node.Name {
				node.Name = ""
			}
		} else if def == nil { // Otherwise it is a parameter of the subtree.
			node.Kind = "unknown"
		}
	}
	var children []*item
	for _, child := range it.children {
		if d.isGoto(child) {
			node.Gotos = append(node.Gotos, parse.FormatArgs(child.node.Args))
			about.Gotos = append(about.Gotos, details{Key: child.key, Values: d.arguments(child.node)})
		} else if child.node != nil {
			children = append(children, child)
		}
	}
	id := rt.NodeID(len(t.Details))
	t.Graph.Nodes, t.Details = append(t.Graph.Nodes, node), append(t.Details, about)
	for _, child := range children {
		d.sketch(t, child, id)
	}
}

func (d *document) isGoto(it *item) bool {
	return it.word == ir.GotoInfo.Name && d.is(it.parent, ir.Machine, ir.State)
}

// maxSourceLine is how much of a line the rail gets. A JSON export can be one line.
const maxSourceLine = 300

// excerpt returns the source line of a node, or of a long one the part where the node starts.
func (s *sourceFile) excerpt(pos parse.Pos) string {
	if pos.Line < 1 || pos.Line > len(s.lines) {
		return ""
	}
	line := s.lines[pos.Line-1]
	if len(line) > maxSourceLine {
		line = line[min(max(pos.Column-1, 0), len(line)):]
	}
	if len(line) > maxSourceLine {
		line = line[:maxSourceLine] + "…"
	}
	return strings.ToValidUTF8(strings.TrimSpace(line), "")
}
