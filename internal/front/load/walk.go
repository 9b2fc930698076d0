package load

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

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
		members, err := Workspace(root)
		errs = append(errs, err)
		for _, member := range members {
			if below, ok := within(Abs(root), member); ok {
				walk(filepath.Join(root, below), FindModule(member).Ignored())
			}
		}
	}
	return errors.Join(errs...)
}
