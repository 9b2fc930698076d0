package scenario

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/front/source"
	"github.com/btgen/btgen/internal/typo"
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
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		if deep {
			return nil, fmt.Errorf("%s: there is no such folder", pattern)
		}
		return []string{pattern}, nil // Reading it will say what is wrong.
	}

	var paths []string
	ignoredByModule := load.FindModule(root).Ignored()
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		base, path := entry.Name(), filepath.Join(root, name)
		ignored := base[0] == '.' || base == "vendor" || base == "node_modules"
		switch {
		case entry.IsDir() && (ignored || !deep || ignoredByModule(path)):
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
// scripts of testscript do. One with a mistyped marker does not, so that it gets
// an error and is not passed over.
func isForeign(path string) bool {
	src, list := load.Read(path)
	text, err := source.Decode(path, src)
	if list.HasErrors() || err != nil {
		return false
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		name := strings.TrimFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Dash, r) })
		if strings.HasPrefix(line, name) || strings.HasSuffix(line, name) {
			continue // It lacks dashes on one side.
		}
		if first := strings.Fields(name)[0]; isScenario(name) || typo.Closest(first, []string{"scenario"}) != "" && !isGraph(name) {
			return false
		}
	}
	return true
}
