package trial

import (
	"errors"
	"os"
	"strings"

	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/difftest/randgraph"
	"github.com/btgen/btgen/internal/load"
	"github.com/btgen/btgen/internal/scenario"
	"github.com/btgen/btgen/ir"
)

// Case is an archive whose scenarios all play one tree.
type Case struct {
	Path      string
	Text      string
	Tree      *ir.Tree
	Scenarios []*scenario.Scenario
}

// RandomCase returns the archive of the random graph with this seed. Its
// scenario is the shortest there is, since the worlds do the playing.
func RandomCase(seed uint64) []byte {
	files := append(randgraph.Graph(seed), txtar.File{Name: "scenario", Data: []byte("reset\n")})
	return txtar.Format(&txtar.Archive{Files: files})
}

// Load reads a case.
func Load(path string) (*Case, error) {
	src, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	archive, list := scenario.Read(path, src)
	if archive == nil {
		return nil, errors.New(list.String())
	}
	tree, list := archive.Tree(archive.Scenarios[0], load.Options{})
	if tree == nil {
		return nil, errors.New(list.String())
	}
	graphs, _, _ := strings.Cut(archive.Text(), "-- scenario")
	return &Case{path, graphs, tree, archive.Scenarios}, nil
}
