package bind

import (
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"

	"github.com/btgen/btgen/internal/back/gofiles"
	"github.com/btgen/btgen/internal/front/load"
)

// list asks the go command, once, about everything that the targets import.
func (pl *packageLoader) list() map[string]*packages.Package {
	if pl.needsOthers = pl.alone; pl.alone || pl.listed != nil {
		return pl.listed
	}
	pl.listed = map[string]*packages.Package{}
	paths := []string{"time"}
	for _, pkg := range pl.targets {
		paths = append(paths, pl.imports(pkg.underTest())...)
		for _, g := range pkg.Graphs {
			for _, t := range funcTypes(g.File.Funcs) { // These are looked up, be they used or not.
				paths = append(paths, t.Path)
			}
			if g.File.Host != nil {
				paths = append(paths, g.File.Host.Type.Path)
			}
		}
	}
	if slices.Contains(paths, "C") {
		paths = append(paths, "runtime/cgo", "syscall") // What cgo writes imports these.
	}
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return pl.targets[path] != nil || !namesOnePackage(path) })
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedExportFile | packages.NeedModule
	roots, err := pl.goList(pl.module.Root, mode, paths)
	if err != nil {
		pl.listErr = fmt.Errorf("go list failed: %s", oneLine(err.Error()))
	}
	for meta := range packages.Postorder(roots) {
		pl.listed[meta.ID] = meta
	}
	return pl.listed
}

func (pl *packageLoader) goList(dir string, mode packages.LoadMode, patterns []string) ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Context: pl.ctx, Dir: dir, Mode: mode, BuildFlags: pl.reader.BuildFlags()}, patterns...)
}

// fileOf returns the path of the file that declares obj. Export data may hold
// only a shortened one, as under -trimpath.
func (pl *packageLoader) fileOf(obj types.Object) string {
	path := pl.fset.Position(obj.Pos()).Filename
	if meta := pl.listed[obj.Pkg().Path()]; meta != nil && meta.Dir != "" && pl.targets[meta.ID] == nil {
		return filepath.Join(meta.Dir, filepath.Base(path))
	}
	return path
}

// localDirs returns the folders of the listed packages that the user can edit.
func (pl *packageLoader) localDirs() []string {
	var dirs []string
	for _, meta := range pl.listed {
		if m := meta.Module; m != nil && (m.Main || m.Replace != nil && m.Replace.Version == "") {
			dirs = append(dirs, meta.Dir)
		}
	}
	return dirs
}

// namesOnePackage reports whether the go command reads path as an import path,
// and not as a pattern, a file or a flag.
func namesOnePackage(path string) bool {
	special := []string{"C", "all", "cmd", "std", "tool", "work"}
	return module.CheckImportPath(path) == nil && !strings.Contains(path, "...") && !slices.Contains(special, path)
}

// translateCgo replaces the files that import "C" with the Go that cgo makes of
// them, in which C's types are known. If cgo fails, the files stay as they are.
func (pl *packageLoader) translateCgo(files []*ast.File) []*ast.File {
	var plain []*ast.File
	var paths []string
	for _, file := range files {
		if gofiles.UsesCgo(file) {
			paths = append(paths, load.Abs(pl.fset.File(file.Package).Name()))
		} else {
			plain = append(plain, file)
		}
	}
	if paths == nil {
		return files
	}
	// Named as files, they make a package of their own, whatever state the others are in.
	listed, _ := pl.goList(filepath.Dir(paths[0]), packages.NeedCompiledGoFiles, paths)
	if len(listed) != 1 || len(listed[0].CompiledGoFiles) <= len(paths) {
		return files
	}
	for _, path := range listed[0].CompiledGoFiles {
		file := pl.parseFile(path)
		file.Name = files[0].Name
		plain = append(plain, file)
	}
	return plain
}
