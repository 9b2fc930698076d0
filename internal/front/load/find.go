package load

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Inputs is what the arguments of a command name.
type Inputs struct {
	Graphs []string // each once, in the order named
	Dirs   []string // the folders that were named as a whole
}

// Find expands files, wildcards, folders and DIR/... patterns. A folder stands
// for its .bt files. A file need not exist: reading it will say what is wrong.
// With an error, it still returns all that it could find.
func Find(patterns []string) (Inputs, error) {
	var in Inputs
	var errs []error
	seen := map[string]bool{}
	add := func(paths ...string) {
		for _, path := range paths {
			if key := Abs(path); !seen[key] {
				seen[key] = true
				in.Graphs = append(in.Graphs, filepath.Clean(path))
			}
		}
	}
	addDir := func(dir string, entries []fs.DirEntry) {
		in.Dirs = append(in.Dirs, dir)
		add(graphsAmong(dir, entries)...)
	}
	for _, pattern := range expandWildcards(patterns) {
		if filepath.Base(pattern) == "..." {
			if err := Walk(filepath.Dir(filepath.Clean(pattern)), addDir); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", pattern, err))
			}
		} else if info, err := os.Stat(pattern); err != nil || !info.IsDir() {
			add(pattern)
		} else if entries, err := os.ReadDir(pattern); err != nil {
			errs = append(errs, err)
		} else {
			addDir(filepath.Clean(pattern), entries)
		}
	}
	return in, errors.Join(errs...)
}

// Surroundings returns patterns for some absolute folders, their modules and the
// rest of their workspaces.
func Surroundings(dirs ...string) []string {
	patterns := map[string]bool{}
	for _, dir := range dirs {
		patterns[dir] = true
		if root := FindModule(dir).Root; root != "" && !patterns[filepath.Join(root, "...")] {
			others, _ := workspace(root) // The go command reports a broken go.work.
			for _, root := range append(others, root) {
				patterns[filepath.Join(root, "...")] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(patterns))
}

// expandWildcards does what a shell would, since go generate and Windows leave
// that to the program. A name that exists, or that matches nothing, stays as it is.
func expandWildcards(patterns []string) []string {
	var names []string
	for _, pattern := range patterns {
		var matches []string
		if _, err := os.Lstat(pattern); err != nil {
			matches, _ = filepath.Glob(pattern) // A malformed pattern is a plain name.
		}
		matches = slices.DeleteFunc(matches, func(path string) bool { return filepath.Base(path)[0] == '.' })
		if len(matches) == 0 {
			matches = []string{pattern}
		}
		names = append(names, matches...)
	}
	return names
}

// graphsAmong leaves out hidden files, which editors and archivers strew about.
func graphsAmong(dir string, entries []fs.DirEntry) []string {
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); IsGraph(name) && name[0] != '.' && !entry.IsDir() {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// GraphsIn returns the .bt files of a folder, which need not exist.
func GraphsIn(dir string) []string {
	entries, _ := os.ReadDir(dir)
	return graphsAmong(dir, entries)
}

// IsGraph reports whether path is named like a .bt file.
func IsGraph(path string) bool { return strings.EqualFold(filepath.Ext(path), ".bt") }

// Abs returns the form of a path by which it is compared.
func Abs(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return filepath.Clean(path)
}

// Rel returns the form of a path to show: relative, if it is in or below the
// current folder.
func Rel(path string) string {
	if rel, ok := within(Abs("."), Abs(path)); ok {
		return rel
	}
	return path
}
