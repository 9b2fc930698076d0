package scenario

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/btgen/btgen/internal/load"
	"github.com/btgen/btgen/parse"
)

// Find expands files, folders and DIR/... patterns into the paths of archives.
// Unlike the go command's patterns, these look inside testdata, which is where
// scenarios live. It is an error if one finds nothing, so that a typing mistake
// cannot pass for a test.
func Find(patterns []string) ([]string, error) {
	var paths []string
	seen := map[string]bool{}
	for _, pattern := range patterns {
		found, err := expand(pattern)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s: no .txtar file holds a scenario", pattern)
		}
		for _, path := range found {
			if key := load.Abs(path); !seen[key] {
				seen[key] = true
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

func expand(pattern string) ([]string, error) {
	root, deep := pattern, filepath.Base(pattern) == "..."
	if deep {
		root = filepath.Dir(pattern)
	} else if info, err := os.Stat(pattern); err != nil || !info.IsDir() {
		return []string{pattern}, nil // Reading it will say what is wrong.
	}

	var paths []string
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		base, path := entry.Name(), filepath.Join(root, name)
		ignored := base[0] == '.' || base == "vendor" || base == "node_modules"
		switch {
		case entry.IsDir() && (ignored || !deep):
			return fs.SkipDir
		case !entry.IsDir() && !ignored && strings.EqualFold(filepath.Ext(base), ".txtar") && !isForeign(path):
			paths = append(paths, path)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", pattern, err)
	}
	return paths, nil
}

// isForeign reports whether a txtar file surely belongs to another tool, as the
// scripts of testscript do.
func isForeign(path string) bool {
	src, list := load.Read(path)
	text, err := parse.Decode(src)
	if list.HasErrors() || err != nil {
		return false
	}
	for line := range strings.Lines(text) {
		if isScenario(markerName(line)) {
			return false
		}
	}
	return true
}
