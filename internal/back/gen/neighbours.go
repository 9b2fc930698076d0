package gen

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/back/bind"
	"github.com/btgen/btgen/internal/back/gofiles"
	"github.com/btgen/btgen/internal/front/load"
)

// addNeighbours adds to a folder's packages what other runs generate there. A
// .bt file speaks for itself, since its output may be missing or stale.
func (p *Plan) addNeighbours(f *folder) {
	generated := map[string]*gofiles.File{} // what this run leaves alone, by its graph's absolute path
	for _, file := range f.Files {
		if file.Source != "" && !f.replaces(file) {
			generated[load.Abs(file.SourcePath())] = file
		}
	}
	spokenFor := map[string]bool{}
	for _, out := range f.outputs {
		spokenFor[load.Abs(out.File.Path)] = true
	}
	for _, path := range load.GraphsIn(f.Dir) {
		key := load.Abs(path)
		if p.byPath[key] != nil {
			continue
		}
		spokenFor[key] = true
		role, clause, test := bind.Ungenerated, f.name, false
		if file := generated[key]; file != nil {
			role, clause, test = bind.Neighbour, file.Package, gofiles.IsTest(file.Path)
		}
		for _, pkg := range f.packages {
			if clause == "" || !f.includes(pkg, clause) {
				continue
			}
			if file, _ := p.loader.File(path); file != nil { // Its mistakes are for its own run to report.
				pkg.Graphs = append(pkg.Graphs, &bind.Graph{File: file, Role: role, Test: test, Homes: p.homes})
			}
		}
	}
	for _, file := range f.Files {
		if file.Source == "" || f.replaces(file) || spokenFor[load.Abs(file.SourcePath())] {
			continue
		}
		p.reader.Parse(file)
		for _, pkg := range f.packages {
			if f.includes(pkg, file.Package) {
				pkg.Files = append(pkg.Files, file)
			}
		}
	}
}

// replaces reports whether this run writes over a file.
func (f *folder) replaces(file *gofiles.File) bool { return f.outputs[filepath.Base(file.Path)] != nil }

// checkUsers shows the checker the graphs that may use ours without being named,
// so that a file's code is the same whichever files the command line names. Only
// a file with trees depends on whether others use it.
func (p *Plan) checkUsers() {
	var names, dirs []string
	for _, out := range p.Outputs {
		if !out.File.Shared && len(out.File.Trees) > 0 {
			names = append(names, filepath.Base(out.File.Path))
			dirs = append(dirs, load.Abs(filepath.Dir(out.File.Path)))
		}
	}
	nearby, _ := load.Find(load.Surroundings(dirs...)) // What cannot be read uses nothing.
	for _, path := range nearby.Graphs {
		if p.byPath[path] != nil {
			continue
		}
		text := load.Text(path)
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			p.loader.File(load.Rel(path)) // Its mistakes are for its own run to report.
		}
	}
}
