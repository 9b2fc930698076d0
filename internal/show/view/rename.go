package view

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/internal/show/page"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// rename reaches every use in the files of the document. It writes no others, so the
// user must insist if one of those would be left with the old name.
func (d *document) rename(it *item, e change) (texts, error) {
	at, name := d.nameOf(it, e.Name), strings.TrimSpace(e.Value)
	edits, err := edit.Rename(d.info, at, name)
	if err != nil {
		return nil, err
	}
	changed, err := d.apply(edits)
	if old := d.info.DefAt(at).Name; err == nil && !e.Insist && old != name {
		if left := d.leftBehind(old, changed); left != nil {
			return nil, &page.Error{Status: http.StatusPreconditionFailed, Message: fmt.Sprintf(
				"%s is also in %s, which this page does not write.\nAfter saving, change it there too.", old, strings.Join(left, ", "))}
		}
	}
	return changed, err
}

// nameOf returns the place of the name that a declaration, one of its parts, or the
// argument of a node declares.
func (d *document) nameOf(it *item, part string) (at parse.Pos) {
	if it.node != nil {
		for _, v := range d.arguments(it.node) {
			if v.Name == part && v.Op == opRename {
				at = it.node.Args[it.node.FindArg(v.Name, v.position)].Value.Span()
			}
		}
		return at
	}
	names := map[string]parse.Pos{"": it.decl.Name.Pos}
	for _, p := range it.decl.Params {
		names[p.Name.Name] = p.Name.Pos
	}
	for _, m := range it.decl.Members {
		names[m.Name.Name] = m.Name.Pos
	}
	return names[part]
}

// leftBehind returns the other graphs and the scenarios that have a word, and depend on one of
// some files. It looks through the module and its workspace, or else the folder and its testdata.
func (d *document) leftBehind(word string, files texts) (names []string) {
	dir := filepath.Dir(d.main.path)
	places := append(load.Surroundings(dir), filepath.Join(dir, "testdata"))
	found, _ := load.Find(places) // What cannot be read has no word.
	paths := found.Graphs
	for _, place := range places {
		archives, _ := scenario.Find([]string{place})
		paths = append(paths, archives...)
	}
	slices.Sort(paths)
	isChanged := func(path string) bool {
		_, ok := files[d.sources[load.Abs(path)]]
		return ok
	}
	isGap := func(r rune) bool { return r != '_' && !unicode.In(r, unicode.L, unicode.M, unicode.N) }
	for _, path := range slices.Compact(paths) {
		if d.sources[path] == nil && slices.Contains(strings.FieldsFunc(norm.NFC.String(load.Text(path)), isGap), word) && d.dependsOn(path, isChanged) {
			name, _ := filepath.Rel(dir, path) // Both are absolute.
			names = append(names, name)
		}
	}
	if len(names) > maxNamed {
		return append(names[:maxNamed], fmt.Sprint("and ", len(names)-maxNamed, " more"))
	}
	return names
}

// maxNamed is how many files a refusal lists.
const maxNamed = 8

// dependsOn reports whether a graph or an archive reads one of some files. A scenario
// whose graph has errors may do so.
func (d *document) dependsOn(path string, isOne func(path string) bool) bool {
	if load.IsGraph(path) {
		loader := d.loader()
		loader.File(path)
		return slices.ContainsFunc(loader.Paths(), isOne)
	}
	archive, _ := scenario.Open(path)
	return archive == nil || slices.ContainsFunc(archive.Scenarios, func(s *scenario.Scenario) bool {
		tree, _ := archive.Tree(s, d.options)
		return tree == nil || slices.ContainsFunc(tree.File.Closure(), func(f *ir.File) bool { return isOne(f.Path) })
	})
}
