// Package randgraph writes random graphs that use the whole language.
//
// A built-in kind and its options are written as their row in the table of kinds
// describes them. To cover a new operator, add a row to the table in exprs.go; the
// package's test fails until that is done.
package randgraph

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/ir"
)

// MainFile is the file of a graph that holds its one tree.
const MainFile = "graph.bt"

// Usual is how many graphs, from the seed 0 on, it takes to cover the language.
const Usual = 200

// The seeds that give large graphs.
const (
	period       = 50
	wideSeed     = 24  // in each period
	bigSeed      = 49  // in each period
	crowdedSeed  = 137 // in each run of the usual length
	longTestSeed = 87  // likewise
)

// Graph returns the files of the graph with this seed. Its Go names all contain
// the seed, so that any number of graphs fit in one package.
func Graph(seed uint64) []txtar.File {
	g := &generator{
		Rand:     rand.New(rand.NewPCG(seed, 0x6772617068)),
		seed:     seed,
		suffix:   strconv.FormatUint(seed, 10),
		declared: map[string]bool{},
		funcs:    map[string][]param{},
	}
	g.data = seed%4 >= 2 || seed%10 == 8
	g.goTypes = g.oneIn(8) || g.data && g.oneIn(6)
	g.imported = seed%3 == 0
	g.chooseKinds()

	var root *node
	switch {
	case seed%period == wideSeed:
		root = g.wide()
	case seed%period == bigSeed:
		root = g.big()
	case seed%Usual == crowdedSeed:
		root = g.crowded()
	case seed%Usual == longTestSeed:
		root = g.longTest()
	case seed%10 == 2:
		root = g.deep()
	case seed%10 == 5, seed%10 == 8:
		root = newNode("repeat", nil, g.eventful(3))
	case seed%5 == 1:
		root = g.dense(pick(g, 2, 3, 3))
	default:
		root = g.node(place{size: pick(g, 2, 4, 6, 9, 12, 16, 24, 36)})
	}
	return g.files(root)
}

type generator struct {
	*rand.Rand
	seed     uint64
	suffix   string
	goTypes  bool      // few graphs have them, because the interpreter cannot save them
	imported bool      // it has the kinds and options of imported.go
	data     bool      // it has those of data.go
	kinds    []ir.Kind // each as often as it is to be drawn

	// Names are declared on first use, which keeps a failing graph short.
	declared     map[string]bool
	declarations []string
	funcs        map[string][]param
	subtrees     []*subtree
	pins         int // how many nodes have an id:
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// option returns "name: value" once in n times, and otherwise nothing.
func (g *generator) option(n int, name string, values ...string) string {
	if g.oneIn(n) {
		return name + ": " + pick(g, values...)
	}
	return ""
}

// declare adds a declaration unless the name has one, and returns the name.
func (g *generator) declare(name, declaration string) string {
	if !g.declared[name] {
		g.declared[name] = true
		g.declarations = append(g.declarations, declaration)
	}
	return name
}

// files lays the graph out, at times with its first declarations in a used file.
func (g *generator) files(root *node) []txtar.File {
	lines := g.declarations
	if g.oneIn(2) {
		lines = append([]string{"host Agent" + g.suffix}, lines...)
	}
	var used []txtar.File
	if len(lines) > 0 && g.oneIn(5) {
		name, n := "common"+g.suffix+".bt", 1+g.IntN(len(lines))
		used = append(used, txtar.File{Name: name, Data: []byte(strings.Join(lines[:n], "\n") + "\n")})
		lines = append([]string{fmt.Sprintf("use %q", name)}, lines[n:]...)
	}
	lines = append(lines, "", newNode("tree G"+g.suffix, nil, root).String(), "")
	return append([]txtar.File{{Name: MainFile, Data: []byte(strings.Join(lines, "\n"))}}, used...)
}

// node is one line of a graph and the lines inside its braces.
type node struct {
	head     string
	children []*node
}

// args lists arguments, of which newNode leaves out the empty ones.
type args []string

func newNode(name string, arguments args, children ...*node) *node {
	if given := slices.DeleteFunc(slices.Clone(arguments), func(a string) bool { return a == "" }); len(given) > 0 {
		name += "(" + strings.Join(given, ", ") + ")"
	}
	return &node{name, children}
}

func (n *node) String() string {
	if len(n.children) == 0 {
		return n.head
	}
	var b strings.Builder
	b.WriteString(n.head + " {")
	for _, c := range n.children {
		b.WriteString(strings.ReplaceAll("\n"+c.String(), "\n", "\n\t"))
	}
	return b.String() + "\n}"
}
