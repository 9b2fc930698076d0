package bind

import (
	"context"
	"errors"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/btgen/btgen/internal/back/gofiles"
	"github.com/btgen/btgen/internal/front/load"
)

const rtPath = "github.com/btgen/btgen/rt"

// standIns serve when the real packages are not listed, or cannot be had, as in a
// module that does not require btgen yet. A host's signatures need only these names.
var standIns = map[string]string{
	"time": "package time; type Duration int64",
	rtPath: `package rt
		type (Status uint8; NodeID int32; Order int; Tree[H any] interface{})
		type (Call struct{}; Cancel struct{}; Request struct{}; Control struct{}; Ticket struct{})`,
}

// A packageLoader holds the Go packages that one module sees, and loads them when
// they are first asked for.
//
// It leaves type checking out of go/packages, which would check every
// dependency from source as soon as one file is overlaid. Here the packages that
// receive code are checked from source, with an outline in place of that code,
// and so are those that depend on them. All others come from export data.
type packageLoader struct {
	ctx     context.Context
	fset    *token.FileSet
	reader  *gofiles.Reader
	module  load.Module
	targets map[string]*Package

	alone       bool // it lists no packages
	needsOthers bool // it is alone, and something may be wrong for that reason
	reliedOn    map[types.Type]bool

	syntax      map[variant][]*ast.File
	listed      map[string]*packages.Package // nil until the go command has run
	listErr     error
	export      types.Importer
	loaded      map[variant]*loadedPackage
	reached     map[string]map[string]bool
	definitions map[string]map[string]definition // by package, for those that were asked about
}

// A variant is a package as one build sees it. As in go test, a build has the test
// files of one package at most, so the tests of two may import each other.
type variant struct {
	path   string
	tested string // the id of the package under test, or ""
}

// underTest returns p as its own tests see it.
func (p *Package) underTest() variant { return variant{p.id(), strings.TrimSuffix(p.id(), "_test")} }

func (v variant) hasTests() bool {
	return v.tested != "" && strings.TrimSuffix(v.path, "_test") == v.tested
}

// A loadedPackage is a package that was asked for.
type loadedPackage struct {
	types    *types.Package // nil if err is set
	err      error
	goErrors []types.Error // tolerated, unless a graph needs what they spoil
}

func newPackageLoader(ctx context.Context, reader *gofiles.Reader, module load.Module, targets []*Package, alone bool) *packageLoader {
	pl := &packageLoader{
		ctx: ctx, fset: reader.Fset, reader: reader, module: module, alone: alone,
		reliedOn:    map[types.Type]bool{},
		targets:     map[string]*Package{},
		syntax:      map[variant][]*ast.File{},
		loaded:      map[variant]*loadedPackage{},
		reached:     map[string]map[string]bool{},
		definitions: map[string]map[string]definition{},
	}
	for _, pkg := range targets {
		if pkg.Module == module {
			pl.addTarget(pkg)
		}
	}
	pl.export = importer.ForCompiler(pl.fset, "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(pl.listed[path].ExportFile)
	})
	return pl
}

// addTarget adds pkg, and the packages in other modules of the files that its graphs use.
func (pl *packageLoader) addTarget(pkg *Package) {
	pl.targets[pkg.id()] = pkg
	for _, g := range pkg.Graphs {
		for _, used := range g.File.Uses {
			if home := g.Homes[used]; home != nil && pl.targets[home.id()] == nil {
				pl.addTarget(home)
			}
		}
	}
}

// load returns a package as the graph's code sees it.
func (b *binder) load(path string) *loadedPackage {
	if b.graph.Test {
		return b.loadVariant(variant{path, b.pkg.underTest().tested})
	}
	return b.loadVariant(variant{path: path})
}

func (pl *packageLoader) loadVariant(v variant) *loadedPackage {
	if pl.alone && pl.targets[v.path] == nil || v.tested != "" && (pl.targets[v.path] == nil || !v.hasTests()) && !pl.targetsReached(v.path)[v.tested] {
		v.tested = "" // The tests make no difference to it.
	}
	if l, ok := pl.loaded[v]; ok {
		return l
	}
	pl.loaded[v] = &loadedPackage{err: errors.New("it imports itself, directly or not")}
	l := pl.find(v)
	if src, ok := standIns[v.path]; ok && l.err != nil {
		l = pl.check(v, []*ast.File{pl.parse(outlineName, src)})
	}
	pl.loaded[v] = l
	return l
}

func (pl *packageLoader) find(v variant) *loadedPackage {
	path := v.path
	if pl.targets[path] != nil {
		return pl.check(v, pl.files(v))
	}
	if path == "unsafe" {
		return &loadedPackage{types: types.Unsafe}
	}
	if pl.alone {
		return &loadedPackage{err: errors.New("it is not listed")}
	}
	meta := pl.list()[path]
	switch {
	case pl.listErr != nil:
		return &loadedPackage{err: pl.listErr}
	case meta == nil:
		return &loadedPackage{err: errors.New("that is not the import path of a package")}
	case len(meta.GoFiles) == 0 && len(meta.Errors) > 0:
		return &loadedPackage{err: errors.New(oneLine(meta.Errors[0].Msg))}
	}
	if meta.ExportFile != "" && len(pl.targetsReached(path)) == 0 {
		if pkg, err := pl.export.Import(path); err == nil {
			return &loadedPackage{types: pkg}
		}
		// A newer Go may write export data that this build cannot read.
	}
	return pl.check(v, pl.files(v))
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

// parse returns as much of a file as makes sense.
func (pl *packageLoader) parse(name, src string) *ast.File {
	file, _ := parser.ParseFile(pl.fset, name, src, parser.AllErrors|parser.SkipObjectResolution)
	return file
}

func (pl *packageLoader) parseFile(path string) *ast.File {
	src, _ := os.ReadFile(path) // Nothing parses as a file without declarations.
	return pl.parse(path, string(src))
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }

// check type-checks the declarations of a package.
func (pl *packageLoader) check(v variant, files []*ast.File) *loadedPackage {
	l := new(loadedPackage)
	config := types.Config{
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Error:            func(err error) { l.goErrors = append(l.goErrors, err.(types.Error)) },
		Importer: importerFunc(func(path string) (*types.Package, error) {
			if meta := pl.listed[v.path]; meta != nil && meta.Imports[path] != nil {
				path = meta.Imports[path].ID // A vendored package goes by another path.
			}
			dep := pl.loadVariant(variant{path, v.tested})
			return dep.types, dep.err
		}),
	}
	if !pl.alone {
		files = pl.translateCgo(files)
	}
	l.types, _ = config.Check(v.path, pl.fset, files, nil) // Error has seen them all.
	return l
}

// files returns a package's Go files. Outlines stand for the code of a target's
// graphs, and its tests count only if a graph is to be bound for them.
func (pl *packageLoader) files(v variant) (files []*ast.File) {
	pkg := pl.targets[v.path]
	if pkg == nil {
		if meta := pl.list()[v.path]; meta != nil {
			for _, name := range meta.GoFiles {
				files = append(files, pl.parseFile(name))
			}
		}
		return files
	}
	tests := v.hasTests() && slices.ContainsFunc(pkg.Graphs, func(g *Graph) bool { return g.Test && g.Role == Target })
	if !tests {
		v.tested = ""
	}
	if files, ok := pl.syntax[v]; ok {
		return files
	}
	for _, file := range pkg.Files {
		if !file.Excluded && (tests || !gofiles.IsTest(file.Path)) {
			renamed := *file.Syntax
			renamed.Name = ast.NewIdent(pkg.Name) // The -pkg flag may disagree with the file.
			files = append(files, &renamed)
		}
	}
	// Of two declarations with one name, the first counts.
	for _, g := range pkg.graphs(Target, Neighbour, Ungenerated) {
		if tests || !g.Test {
			files = append(files, pl.parse(outlineName, outline(pkg, g)))
		}
	}
	pl.syntax[v] = files
	return files
}

// imports returns the paths that a package imports.
func (pl *packageLoader) imports(v variant) []string {
	var paths []string
	if pl.targets[v.path] != nil {
		for _, file := range pl.files(v) {
			paths = slices.AppendSeq(paths, maps.Keys(gofiles.Imports(file)))
		}
	} else if meta := pl.list()[v.path]; meta != nil {
		for _, dep := range meta.Imports {
			paths = append(paths, dep.ID)
		}
	}
	return paths
}

// targetsReached returns the targets that a package imports, directly or not, in a
// build without tests.
func (pl *packageLoader) targetsReached(path string) map[string]bool {
	if reached, ok := pl.reached[path]; ok {
		return reached
	}
	reached := map[string]bool{}
	pl.reached[path] = reached
	for _, dep := range pl.imports(variant{path: path}) {
		if pl.targets[dep] != nil {
			reached[dep] = true
		}
		maps.Copy(reached, pl.targetsReached(dep))
	}
	return reached
}
