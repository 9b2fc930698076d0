package load

import (
	"fmt"
	"io/fs"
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
func Find(patterns []string) (Inputs, error) {
	var in Inputs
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
			if err := Walk(filepath.Dir(pattern), addDir); err != nil {
				return Inputs{}, fmt.Errorf("%s: %w", pattern, err)
			}
		} else if info, err := os.Stat(pattern); err != nil || !info.IsDir() {
			add(pattern)
		} else if entries, err := os.ReadDir(pattern); err != nil {
			return Inputs{}, err
		} else {
			addDir(filepath.Clean(pattern), entries)
		}
	}
	return in, nil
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

// Walk visits root and the folders below it that the go command's ... would.
// Like it, it passes over those that cannot be read.
func Walk(root string, visit func(dir string, entries []fs.DirEntry)) error {
	entries, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	visit(root, entries)
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() || name[0] == '.' || name[0] == '_' || name == "testdata" || name == "vendor" || name == "node_modules" {
			continue
		}
		dir := filepath.Join(root, name)
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err != nil {
			_ = Walk(dir, visit)
		}
	}
	return nil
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
	if rel, err := filepath.Rel(Abs("."), Abs(path)); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}
