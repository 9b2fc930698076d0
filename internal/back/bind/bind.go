// Package bind matches graphs with the Go packages that receive their code. It
// finds the host's methods and fields, checks the Go types that graphs name,
// and returns plain bindings, so that nothing else needs go/types.
package bind

import (
	"context"
	"fmt"
	"go/token"
	"slices"

	"github.com/btgen/btgen/internal/back/gofiles"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/ir"
)

// The codes of this package's diagnostics.
const (
	CodeMissingHost   diag.Code = "missing-host"
	CodeMissingMethod diag.Code = "missing-method"
	CodeHidden        diag.Code = "hidden-declaration"

	codeBadHost       diag.Code = "bad-host"
	codeSignature     diag.Code = "wrong-signature"
	codeConstantRange diag.Code = "constant-range"
	codeGoType        diag.Code = "go-type"
	codeGoImport      diag.Code = "go-import"
	codeNotComparable diag.Code = "not-comparable"
	codeNameTaken     diag.Code = "name-taken"
	codeSharedVar     diag.Code = "shared-var"
)

// A Package is a Go package that receives generated code.
type Package struct {
	Name   string
	Path   string // the import path, or "" outside a module
	Dir    string // absolute
	Module load.Module

	// Files holds the package's Go files, but not the output of Graphs: that
	// may be missing, stale or broken, so the graphs themselves stand in for it.
	Files  []*gofiles.File
	Graphs []*Graph

	// Bind sets this to the other folders whose Go code it may have read and the user can edit.
	Imported []string
}

// A Role says what a run has to do with a graph.
type Role uint8

// The roles.
const (
	Target      Role = iota // it is to be bound
	Neighbour               // another run has generated it into the package
	Ungenerated             // another run may yet do so: its types exist, but its names collide with nothing
)

// A Graph is one file of a Package.
type Graph struct {
	File *ir.File
	Role Role
	Test bool // its output is a _test.go file

	// Homes holds the package of every Target of the run, which includes each file
	// that a Target uses. All graphs share it.
	Homes map[*ir.File]*Package

	// Bind sets these for a Target.
	Bindings *ir.Bindings
	Gap      *Gap // what the host lacks, or nil

	hosts map[*ir.Struct]*host // the owner of each type's fields, and under nil the host itself
}

// Bind binds the targets of the packages. To list other packages takes ten times as
// long as all else, so it first tries without them, and keeps the outcome if nothing
// that it looked at depends on them. Otherwise it lists them once for each module.
func Bind(ctx context.Context, reader *gofiles.Reader, packages []*Package) diag.List {
	list, done := bindAll(ctx, reader, packages, true)
	if !done {
		list, _ = bindAll(ctx, reader, packages, false)
	}
	return append(list, checkEmbedding(reader, packages)...)
}

// bindAll gives up if it is to do without other packages, and cannot.
func bindAll(ctx context.Context, reader *gofiles.Reader, packages []*Package, alone bool) (list diag.List, done bool) {
	var binders []*binder
	targets := map[*ir.File]*Graph{}
	loaders := map[load.Module]*packageLoader{}
	for _, pkg := range packages {
		if loaders[pkg.Module] == nil {
			loaders[pkg.Module] = newPackageLoader(ctx, reader, pkg.Module, packages, alone)
		}
		list = append(list, checkNames(reader.Fset, pkg)...)
		taken := handWrittenNames(pkg)
		for _, g := range pkg.graphs(Target) {
			g.Bindings = &ir.Bindings{
				Package:      pkg.Name,
				Path:         pkg.Path,
				Funcs:        map[*ir.Func]ir.Binding{},
				Params:       map[*ir.Tree]ir.Binding{},
				Foreign:      map[*ir.File]string{},
				PackageNames: map[string]string{},
				Taken:        taken,
			}
			g.Gap, g.hosts = nil, map[*ir.Struct]*host{}
			b := &binder{packageLoader: loaders[pkg.Module], pkg: pkg, graph: g, boxed: map[*ir.Func]bool{}, byPointer: map[*ir.Func]bool{}}
			if b.bind(); alone && (b.needsOthers || b.diags.HasErrors()) {
				return nil, false
			}
			binders, targets[g.File] = append(binders, b), g
			list = append(list, withoutRepeats(b.diags)...)
		}
		pkg.Imported = loaders[pkg.Module].localDirs()
	}
	for _, b := range binders {
		if b.setStamps(targets); b.needsOthers {
			return nil, false
		}
	}
	return list, true
}

// withoutRepeats keeps, of the diagnostics about one Go type or package, the first
// in each file. One fix cures them all.
func withoutRepeats(list diag.List) diag.List {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(list.Sorted(), func(d diag.Diagnostic) bool {
		key := [2]string{d.Pos.Filename, d.Message}
		repeat := seen[key] && (d.Code == codeGoType || d.Code == codeGoImport)
		seen[key] = true
		return repeat
	})
}

// id returns a name for p that no other package has, even outside a module.
func (p *Package) id() string {
	if p.Path != "" {
		return p.Path
	}
	return fmt.Sprintf("local/%x/%s", p.Dir, p.Name)
}

// graphs returns those of p's graphs that have the roles, in the order of the roles.
func (p *Package) graphs(roles ...Role) (found []*Graph) {
	for _, role := range roles {
		found = append(found, slices.DeleteFunc(slices.Clone(p.Graphs), func(g *Graph) bool { return g.Role != role })...)
	}
	return found
}

// A binder binds one graph.
type binder struct {
	*packageLoader
	pkg   *Package
	graph *Graph
	diags diag.List

	boxed     map[*ir.Func]bool // its result is put into an interface, which is then never nil
	byPointer map[*ir.Func]bool // it is a field whose method needs a pointer

	searches int // for a name that an unknown one may be a slip for
}

func (b *binder) bind() {
	file := b.graph.File
	if !b.checkImports() {
		return // A cycle spoils the types, so more messages would mislead.
	}
	b.checkVars()
	for _, fn := range file.Funcs {
		b.signature(fn) // An unused declaration must still name real types.
	}
	for _, event := range file.Events {
		b.signature(&ir.Func{Params: event.Params})
	}
	if file.Host != nil {
		b.bindHost()
	}
	b.bindFields()
	for _, tree := range file.Trees {
		for _, n := range tree.Nodes {
			for _, e := range n.Exprs() {
				e.Walk(b.checkComparison)
				e.Walk(b.checkNil)
				e.Walk(b.checkReceiver)
			}
		}
		b.checkConstants(tree)
		b.checkIDs(tree)
	}
	b.setConstraint()
}

// usedFuncs returns what the trees of a file need of their host, each once.
func usedFuncs(file *ir.File) []*ir.Func {
	var funcs []*ir.Func
	seen := map[*ir.Func]bool{}
	for _, tree := range file.Trees {
		for _, fn := range tree.Funcs() {
			if !seen[fn] {
				seen[fn] = true
				funcs = append(funcs, fn)
			}
		}
	}
	return funcs
}

// errorf reports an error and returns it, for the caller to add a fix or notes
// before it reports another.
func (b *binder) errorf(pos diag.Span, code diag.Code, format string, args ...any) *diag.Diagnostic {
	b.diags = append(b.diags, diag.Diagnostic{Pos: pos, Code: code, Message: fmt.Sprintf(format, args...)})
	return &b.diags[len(b.diags)-1]
}

// note adds a note at a place in Go code, if the place is known.
func (pl *packageLoader) note(d *diag.Diagnostic, pos token.Pos, format string, args ...any) {
	if place := diag.At(pl.fset.Position(pos)); place.IsValid() && place.Filename != outlineName {
		d.Notes = append(d.Notes, diag.Note{Pos: place, Message: fmt.Sprintf(format, args...)})
	}
}
