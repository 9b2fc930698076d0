package lsp

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/front/source"
)

// A project is the graphs around the open ones: those of their modules and
// workspaces, as for gen. It never changes once it is made.
type project struct {
	dirs   []string
	usedBy map[string][]string // for each graph, those that use it directly
}

// roots returns the folders that the editor has open.
func (s *server) roots() (roots []string) {
	uris := []string{s.client.RootURI}
	for _, folder := range s.client.WorkspaceFolders {
		uris = append(uris, folder.URI)
	}
	for _, uri := range uris {
		if path, isFile := pathOf(uri); isFile {
			roots = append(roots, path)
		}
	}
	return roots
}

// survey finds the project of some graphs. For one in no module, the editor's folder stands in.
func survey(texts overlay, roots []string, closed ...string) project {
	p := project{usedBy: map[string][]string{}}
	var dirs []string
	for _, path := range slices.AppendSeq(slices.Clone(closed), maps.Keys(texts)) {
		p.usedBy[path], dirs = nil, append(dirs, filepath.Dir(path))
	}
	patterns := load.Surroundings(dirs...)
	for _, dir := range dirs {
		for _, root := range roots {
			if rel, _ := filepath.Rel(root, dir); filepath.IsLocal(rel) && load.FindModule(dir).Root == "" {
				patterns = append(patterns, filepath.Join(root, "..."))
			}
		}
	}
	found, _ := load.Find(slices.Compact(patterns)) // What cannot be read uses nothing.
	p.dirs = found.Dirs
	for _, path := range found.Graphs {
		p.usedBy[path] = nil
	}
	for _, path := range slices.Sorted(maps.Keys(p.usedBy)) {
		src, ok := texts[path]
		if !ok {
			src, _ = load.Read(path)
		}
		syntax, _ := source.Parse(path, src)
		for _, d := range syntax.Decls {
			if d.Keyword == "use" {
				used := check.UsedPath(path, d)
				p.usedBy[used] = append(p.usedBy[used], path)
			}
		}
	}
	return p
}

// withUsers returns some graphs, and then all that use them, directly or not.
func (p project) withUsers(paths ...string) (all []string) {
	seen := map[string]bool{}
	for next := slices.Clone(paths); len(next) > 0; next = next[1:] {
		if path := next[0]; !seen[path] {
			seen[path] = true
			all, next = append(all, path), append(next, p.usedBy[path]...)
		}
	}
	return all
}
