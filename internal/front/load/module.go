package load

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

// A Module is a Go module on disk. The zero Module stands for none.
type Module struct {
	Root string // absolute
	Path string
}

// FindModule returns the module that holds a directory.
func FindModule(dir string) Module {
	name := findAbove(dir, "go.mod")
	data, err := os.ReadFile(name)
	if err != nil {
		return Module{}
	}
	return Module{Root: filepath.Dir(name), Path: modfile.ModulePath(data)}
}

// findAbove returns the nearest file of a name in or above dir, or "".
func findAbove(dir, name string) string {
	for dir = Abs(dir); !isFile(filepath.Join(dir, name)); dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return filepath.Join(dir, name)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// ImportPath returns the import path of an absolute directory of m, or "" if
// it has none.
func (m Module) ImportPath(dir string) string {
	if rel, ok := within(m.Root, dir); ok && m.Path != "" {
		return path.Join(m.Path, filepath.ToSlash(rel))
	}
	return ""
}

// Dir returns the directory of an import path, if that starts with m's.
func (m Module) Dir(importPath string) (dir string, ok bool) {
	rel, ok := strings.CutPrefix(importPath+"/", m.Path+"/")
	return filepath.Join(m.Root, rel), ok && m.Path != ""
}

// Ignored returns a function that applies the ignore directives of m's go.mod to
// a folder: ./x names one folder, and x any folder of that name.
func (m Module) Ignored() func(dir string) bool {
	data, _ := os.ReadFile(filepath.Join(m.Root, "go.mod"))
	file, err := modfile.ParseLax("go.mod", data, nil) // The go command reports a broken one.
	return func(dir string) bool {
		return err == nil && slices.ContainsFunc(file.Ignore, func(ignore *modfile.Ignore) bool {
			rel, ok := within(m.Root, Abs(dir))
			folder, atRoot := strings.CutPrefix(ignore.Path, "./")
			at := strings.Index("/"+filepath.ToSlash(rel)+"/", path.Join("/", filepath.ToSlash(folder))+"/")
			return ok && (at == 0 || at > 0 && !atRoot)
		})
	}
}

// Edits reports whether those who work on m also own the code in dir: it is in m
// or in m's workspace, and is not vendored.
func (m Module) Edits(dir string) bool {
	other := FindModule(dir)
	if _, vendored := within(filepath.Join(other.Root, "vendor"), Abs(dir)); vendored || other == m {
		return !vendored
	}
	members, _ := workspace(m.Root) // The go command has reported a broken go.work.
	return slices.Contains(members, other.Root)
}

// workspace returns the absolute roots of the modules in the workspace that the
// go command uses in dir. There are none if it uses none.
func workspace(dir string) ([]string, error) {
	name := os.Getenv("GOWORK") // go env -w refuses to set it.
	if name == "" || name == "auto" {
		name = findAbove(dir, "go.work")
	}
	if name == "" || name == "off" {
		return nil, nil
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(name, data, nil)
	if err != nil {
		return nil, err
	}
	var roots []string
	for _, use := range work.Use {
		root := filepath.Clean(use.Path)
		if !filepath.IsAbs(root) {
			root = filepath.Join(filepath.Dir(name), root)
		}
		roots = append(roots, root)
	}
	return roots, nil
}

// within returns the way from root to dir, if dir is root or below it.
func within(root, dir string) (rel string, ok bool) {
	rel, err := filepath.Rel(root, dir)
	return rel, err == nil && filepath.IsLocal(rel)
}

// Walk visits the folders that the pattern root/... stands for. The go command
// cannot be asked for them, since it lists none without Go files. Where root is
// in no module, which that command refuses, they include the modules of the
// workspace that lie below it. Walk goes on after an error.
func Walk(root string, visit func(dir string, entries []fs.DirEntry)) error {
	var errs []error
	metModule := false
	var walk func(dir string, ignored func(string) bool)
	walk = func(dir string, ignored func(string) bool) {
		if ignored(dir) {
			return
		}
		entries, err := os.ReadDir(dir)
		errs = append(errs, err)
		visit(dir, entries)
		for _, entry := range entries {
			name := entry.Name()
			if !entry.IsDir() || name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules" {
				continue
			}
			if isFile(filepath.Join(dir, name, "go.mod")) {
				metModule = true
			} else {
				walk(filepath.Join(dir, name), ignored)
			}
		}
	}

	module := FindModule(root)
	walk(root, module.Ignored())
	if module.Root == "" && metModule {
		members, err := workspace(root)
		errs = append(errs, err)
		for _, member := range members {
			if below, ok := within(Abs(root), member); ok {
				walk(filepath.Join(root, below), FindModule(member).Ignored())
			}
		}
	}
	return errors.Join(errs...)
}
