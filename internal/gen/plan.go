// Package gen takes graphs on disk to Go files on disk: it finds them, decides
// where each one's code goes, binds them, and writes or compares the result.
package gen

import (
	"context"
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/bind"
	"github.com/btgen/btgen/internal/diag"
	"github.com/btgen/btgen/internal/gosrc"
	"github.com/btgen/btgen/internal/load"
	"github.com/btgen/btgen/ir"
)

// The codes of this package's diagnostics.
const (
	codeOutputConflict diag.Code = "output-conflict"
	codeNotGenerated   diag.Code = "not-generated"
	codeLeftBehind     diag.Code = "left-behind"
	codeStale          diag.Code = "stale-output"
	codeCannotWrite    diag.Code = "cannot-write"
	codePackageName    diag.Code = "package-name"
	codeEmit           diag.Code = "cannot-generate"
)

// Options overrides what is otherwise taken from the files.
type Options struct {
	Load load.Options
	Tags []string // build tags

	// Package, OutDir and OutName apply to the named graphs. The first two also
	// apply to the files beside them that they use.
	Package string
	OutDir  string
	OutName string // for a single graph

	// GoPackage is $GOPACKAGE. Under go generate, it describes only the
	// current folder.
	GoPackage       string
	UnderGoGenerate bool
}

// A Plan is a set of graphs that have been checked, placed and bound.
type Plan struct {
	// Outputs holds the named graphs that passed the checker, each after the
	// files that it uses.
	Outputs     []*Output
	Diagnostics diag.List

	inputs    load.Inputs
	opts      Options
	loader    *load.Loader
	reader    *gosrc.Reader
	byPath    map[string]*Output       // by the graph's absolute path
	namedDirs map[string]bool          // the absolute folders of the named graphs
	wholeDirs map[string]bool          // the absolute folders that were named as a whole
	earlier   map[string][]*gosrc.File // the generated files in those, by their graph's absolute path
	folders   map[string]*folder       // by absolute path
	packages  []*bind.Package
}

// An Output is one graph and the Go file that it becomes.
type Output struct {
	*bind.Graph
	Package *bind.Package
	Path    string
	Code    []byte // set by Emit

	named      bool
	constraint string // the build constraint of the code, or ""
	settled    bool   // Write has left Code at Path
	old        []byte // the file at Path with LF line ends, or nil
}

// Prepare does all but generate code. It reads files and writes none.
func Prepare(ctx context.Context, inputs load.Inputs, opts Options) *Plan {
	p := &Plan{
		inputs:    inputs,
		opts:      opts,
		loader:    load.New(),
		reader:    &gosrc.Reader{Fset: token.NewFileSet(), Tags: opts.Tags, Source: sourceOf},
		byPath:    map[string]*Output{},
		namedDirs: map[string]bool{},
		folders:   map[string]*folder{},
		wholeDirs: map[string]bool{},
		earlier:   map[string][]*gosrc.File{},
	}
	p.loader.Options = opts.Load
	for _, path := range inputs.Graphs {
		p.add(path)
	}
	p.markShared()
	for _, path := range inputs.Graphs {
		_, list := p.loader.File(path) // What is unused depends on what is shared.
		p.Diagnostics = append(p.Diagnostics, list...)
	}

	p.findEarlier()
	for _, out := range p.Outputs {
		p.place(out)
	}
	p.checkOutputNames()
	for _, f := range p.folders {
		p.addNeighbours(f)
	}
	p.Diagnostics = append(p.Diagnostics, p.loader.Silence(bind.Bind(ctx, p.reader, p.packages))...)
	for _, out := range p.Outputs {
		out.Bindings.GraphDir = graphDir(out)
		p.pointToHost(out)
	}
	return p
}

// add adds a named graph and the files that it uses.
func (p *Plan) add(path string) {
	p.namedDirs[load.Abs(filepath.Dir(path))] = true
	file, _ := p.loader.File(path)
	if file == nil {
		return
	}
	for _, f := range file.Closure() {
		if key := load.Abs(f.Path); p.byPath[key] == nil {
			p.byPath[key] = &Output{Graph: &bind.Graph{File: f}}
			p.Outputs = append(p.Outputs, p.byPath[key])
		}
	}
	p.byPath[load.Abs(path)].named = true
}

// markShared finds the graphs that use ours without being named, so that a
// file's code is the same whichever files the command line names. Only a file
// with trees depends on it.
func (p *Plan) markShared() {
	var names []string
	var users []string
	searched, walked := map[string]bool{}, map[string]bool{}
	for _, out := range p.Outputs {
		if out.File.Shared || len(out.File.Trees) == 0 {
			continue
		}
		names = append(names, filepath.Base(out.File.Path))
		dir := filepath.Dir(out.File.Path)
		if searched[dir] {
			continue
		}
		searched[dir] = true
		users = append(users, load.GraphsIn(dir)...)
		if root := gosrc.FindModule(load.Abs(dir)).Root; root != "" && !walked[root] {
			walked[root] = true
			inputs, _ := load.Find([]string{filepath.Join(root, "...")}) // An unreadable module has no graphs.
			users = append(users, inputs.Graphs...)
		}
	}

	read := map[string]bool{}
	for _, user := range users {
		key := load.Abs(user)
		if read[key] || p.byPath[key] != nil {
			continue // The checker has seen what our own graphs use.
		}
		read[key] = true
		text := load.Text(user)
		if !slices.ContainsFunc(names, func(name string) bool { return strings.Contains(text, name) }) {
			continue
		}
		for _, used := range p.loader.Uses(user) {
			if out := p.byPath[load.Abs(used)]; out != nil {
				out.File.Shared = true
			}
		}
	}
}

// Named returns the output of a graph on the command line, or nil if the graph
// did not pass the checker.
func (p *Plan) Named(path string) *Output { return p.byPath[load.Abs(path)] }

// report adds a diagnostic about a whole file.
func (p *Plan) report(severity diag.Severity, path string, code diag.Code, fix, format string, args ...any) {
	p.Diagnostics = append(p.Diagnostics, diag.Diagnostic{
		Pos:      ir.Pos{Filename: path, Line: 1, Column: 1},
		Severity: severity, Code: code, Message: fmt.Sprintf(format, args...), Fix: fix,
	})
}
