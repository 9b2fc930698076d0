package difftest

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/btgen/btgen/emit"
	"github.com/btgen/btgen/internal/testing/difftest/trial"
	"github.com/btgen/btgen/ir"
)

const (
	modulePath = "github.com/btgen/btgen"
	// trialPath lies under modulePath, so that it may import the internal packages.
	trialPath = modulePath + "/difftrial"
	checkout  = "../../.."

	// packageNodes is about how many nodes go in one package. A few packages
	// compile in parallel, while each one has a cost of its own.
	packageNodes = 1500

	// The groups of packages, whose names start with these.
	caseGroup   = "cases"
	recordGroup = "records" // cases that declare types, which others may take to be opaque
	randomGroup = "trees"
)

// module is the Go module that holds all the generated code.
type module struct {
	dir      string
	packages []*goPackage
	cases    map[string]*trial.Case // by the path of the archive
}

type goPackage struct {
	group, name string
	outputs     []output
	glue        glue
	taken       map[string]bool
	nodes       int
	trees       int
}

// output is a generated file, and what it was generated from.
type output struct {
	name     string
	code     []byte
	file     *ir.File
	bindings *ir.Bindings
	of       *trial.Case
}

func newModule(dir string) *module {
	return &module{dir: dir, cases: map[string]*trial.Case{}}
}

// add generates the code of a case.
func (m *module) add(t *testing.T, group string, c *trial.Case) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
	}()
	pkg := m.packageFor(group, c.Tree)
	bindings := &ir.Bindings{Package: pkg.name, Path: trialPath + "/" + pkg.name, Funcs: map[*ir.Func]ir.Binding{}}
	vary(c.Tree, bindings)

	var outputs []output
	for i, f := range c.Tree.File.Closure() {
		name := fmt.Sprintf("%s_%d_bt.go", strings.TrimSuffix(filepath.Base(c.Path), ".txtar"), i)
		code, err := emit.File(f, bindings)
		if err != nil {
			return err
		}
		outputs = append(outputs, output{name, code, f, bindings, c})
	}
	for _, out := range outputs {
		m.write(t, filepath.Join(pkg.name, out.name), out.code)
	}
	pkg.outputs = append(pkg.outputs, outputs...)
	pkg.glue.add(c, bindings)
	m.cases[c.Path] = c
	return nil
}

// packageFor returns a package that has room for the tree and none of its names.
func (m *module) packageFor(group string, tree *ir.Tree) *goPackage {
	names := []string{hostName(tree), tree.VarsName()}
	for _, f := range tree.File.Closure() {
		if f != tree.File {
			names = append(names, f.VarsName())
		}
		for _, s := range f.Records {
			names = append(names, s.Type.Name)
		}
		for _, e := range f.Enums {
			names = append(names, ir.GoName(e.Name))
		}
	}
	if group == caseGroup && slices.ContainsFunc(tree.File.Closure(), func(f *ir.File) bool { return f.Records != nil }) {
		group = recordGroup
	}
	i := slices.IndexFunc(m.packages, func(p *goPackage) bool {
		return p.group == group && p.nodes < packageNodes && !slices.ContainsFunc(names, func(name string) bool { return p.taken[name] })
	})
	if i < 0 {
		i = len(m.packages)
		m.packages = append(m.packages, &goPackage{
			group: group, name: fmt.Sprint(group, i), taken: map[string]bool{}, glue: glue{goTypes: map[string]bool{}},
		})
	}
	pkg := m.packages[i]
	pkg.nodes, pkg.trees = pkg.nodes+len(tree.Nodes), pkg.trees+1
	for _, name := range names {
		pkg.taken[name] = true
	}
	return pkg
}

// sample returns the module without its packages of random graphs, but for the first.
func (m *module) sample() *module {
	last := slices.IndexFunc(m.packages, func(p *goPackage) bool { return p.group == randomGroup })
	return &module{m.dir, m.packages[:last+1], m.cases}
}

// finish writes the hosts, and a go.mod that needs no network.
func (m *module) finish(t *testing.T) {
	for _, pkg := range m.packages {
		m.write(t, filepath.Join(pkg.name, "hosts.go"), pkg.glue.source(pkg.name))
	}
	m.write(t, "go.mod", []byte("module "+trialPath+"\n\ngo 1.26.0\n"))
	m.write(t, "go.work", fmt.Appendf(nil, "go 1.26.0\n\nuse .\nuse %q\n", abs(t, checkout)))
}

func (m *module) write(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(m.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}
