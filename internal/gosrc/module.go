package gosrc

import (
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// A Module is a Go module on disk. The zero Module stands for none.
type Module struct {
	Root string // absolute
	Path string
}

// FindModule returns the module that holds the absolute directory dir.
func FindModule(dir string) Module {
	for {
		if data, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return Module{Root: dir, Path: modfile.ModulePath(data)}
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return Module{}
		}
		dir = parent
	}
}

// ImportPath returns the import path of an absolute directory of m, or "" if
// it has none.
func (m Module) ImportPath(dir string) string {
	rel, err := filepath.Rel(m.Root, dir)
	if m.Path == "" || err != nil || !filepath.IsLocal(rel) {
		return ""
	}
	return path.Join(m.Path, filepath.ToSlash(rel))
}
