package gen

import (
	"cmp"
	"go/token"
	"path/filepath"
	"strings"

	"github.com/btgen/btgen/internal/back/bind"
	"github.com/btgen/btgen/internal/back/gofiles"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/ir"
)

// A folder is a directory that receives code. It can hold a package and that
// package's external tests.
type folder struct {
	*gofiles.Folder
	name     string // of the package, by the hand-written files; "" without any
	packages map[string]*bind.Package
	byName   map[string]*gofiles.File
	outputs  map[string]*Output // by file name
}

func (p *Plan) folder(dir string) *folder {
	key := load.Abs(dir)
	if p.folders[key] == nil {
		files := p.reader.Read(dir)
		f := &folder{
			Folder: files, name: files.PackageName(),
			packages: map[string]*bind.Package{}, byName: map[string]*gofiles.File{}, outputs: map[string]*Output{},
		}
		for _, file := range f.Files {
			f.byName[filepath.Base(file.Path)] = file
		}
		p.folders[key] = f
	}
	return p.folders[key]
}

// place gives a graph its package and its file. Those that it uses have theirs.
func (p *Plan) place(out *Output) {
	dir, base := filepath.Dir(out.File.Path), ""
	overridden := p.namedDirs[load.Abs(dir)]
	if overridden && p.opts.OutDir != "" {
		dir = p.opts.OutDir
	}
	if out.named {
		base = p.opts.OutName
	}
	if path := p.rememberedPath(out); path != "" {
		dir, base = filepath.Dir(path), filepath.Base(path)
		if base == outputName(out.File.Path, gofiles.IsTest(base)) {
			base = "" // The host may have moved into the tests, or out of them.
		}
	}
	f := p.folder(dir)

	name := p.packageName(f, overridden)
	if tests := p.testPackage(f, out); tests != "" {
		out.Test = true
		if !overridden || p.opts.Package == "" {
			name = tests
		}
	} else if p.opts.Package == "" && f.declaresHost(out.File) && name == f.name+"_test" {
		name = f.name // The go:generate line stands in an external test.
	}
	out.Test = out.Test || f.isExternalTest(name)
	out.Path = filepath.Join(dir, outputName(out.File.Path, out.Test))
	if base != "" {
		out.Path, out.Test = filepath.Join(dir, base), gofiles.IsTest(base)
	}

	if f.packages[name] == nil && f.name != "" && name != f.name && !f.isExternalTest(name) {
		p.report(diag.Warning, out.File.Path, codePackageName, "name the folder's package, or another folder with -o",
			"the code goes into package %s, but the other Go files in its folder are package %s", name, f.name)
	}
	out.Package = p.goPackage(f, name)
	out.Package.Graphs = append(out.Package.Graphs, out.Graph)
	out.folder, f.outputs[filepath.Base(out.Path)], p.homes[out.File] = f, out, out.Package
}

// graphDir returns the way from the folder of an output to that of its graph,
// or "" if they are the same or there is none.
func graphDir(out *Output) string {
	way, err := filepath.Rel(out.Package.Dir, load.Abs(filepath.Dir(out.File.Path)))
	if err != nil || way == "." {
		return ""
	}
	return filepath.ToSlash(way)
}

// packageName returns the package that a folder's code is in, tests apart.
func (p *Plan) packageName(f *folder, overridden bool) string {
	switch {
	case overridden && p.opts.Package != "":
		return p.opts.Package
	case p.opts.GoPackage != "" && (load.Abs(f.Dir) == load.Abs(".") || overridden && !p.opts.UnderGoGenerate):
		return p.opts.GoPackage
	case f.name != "":
		return f.name
	}
	for _, file := range f.Files {
		if file.Source != "" && file.Package != "" {
			return strings.TrimSuffix(file.Package, "_test")
		}
	}
	for _, file := range f.Files {
		if file.Excluded && file.Package != "" && !isIgnored(file) {
			return strings.TrimSuffix(file.Package, "_test") // Another build has both this file and ours.
		}
	}
	return packageNameFor(load.Abs(f.Dir))
}

// isIgnored reports whether a file's constraint names the tag ignore, which by
// custom keeps it out of every build of its folder.
func isIgnored(file *gofiles.File) (ignored bool) {
	file.Constraint().Eval(func(tag string) bool {
		ignored = ignored || tag == "ignore"
		return true
	})
	return ignored
}

// packageNameFor makes a package name from the name of a folder.
func packageNameFor(dir string) string {
	name := strings.Map(func(r rune) rune {
		if token.IsIdentifier("x" + string(r)) {
			return r
		}
		return -1
	}, strings.ToLower(filepath.Base(dir)))
	name = strings.TrimSuffix(strings.TrimLeft(name, "_"), "_test")
	if !token.IsIdentifier(name) || name == "init" {
		return "bt" + name
	}
	return name
}

func (f *folder) isExternalTest(name string) bool {
	return strings.HasSuffix(name, "_test") && name != f.name
}

// testPackage returns the package of the tests that a graph belongs to, or ""
// if its code is not only for tests. It is if it needs what only tests see, or
// if it has no host and was last generated for tests.
func (p *Plan) testPackage(f *folder, out *Output) string {
	for _, used := range out.File.Uses {
		if other := p.output(used); other.Test && other.folder == f {
			return other.Package.Name
		}
	}
	names := []string{localHost(out.File)}
	for _, v := range out.File.Vars {
		if t := v.Type.Go; v.Type.Kind == ir.Go && t.Path == "" && t.File == out.File {
			names = append(names, t.Name)
		}
	}
	for _, name := range names {
		if file := f.Declarer(name); file != nil && gofiles.IsTest(file.Path) {
			return file.Package
		}
	}
	if old := f.byName[outputName(out.File.Path, true)]; out.File.Host == nil && old != nil && old.Source != "" {
		return old.Package
	}
	return ""
}

func (p *Plan) goPackage(f *folder, name string) *bind.Package {
	if pkg := f.packages[name]; pkg != nil {
		return pkg
	}
	pkg := &bind.Package{Name: name, Dir: load.Abs(f.Dir)}
	pkg.Module = load.FindModule(pkg.Dir)
	pkg.Path = pkg.Module.ImportPath(pkg.Dir)
	if pkg.Path != "" && f.isExternalTest(name) {
		pkg.Path += "_test"
	}
	for _, file := range f.Files {
		if file.Source == "" && f.includes(pkg, file.Package) {
			pkg.Files = append(pkg.Files, file)
		}
	}
	f.packages[name] = pkg
	p.packages = append(p.packages, pkg)
	return pkg
}

// includes reports whether a file with the given package clause is part of pkg.
func (f *folder) includes(pkg *bind.Package, clause string) bool {
	return clause == pkg.Name || !f.isExternalTest(pkg.Name) && cmp.Or(clause, f.name) == f.name
}
