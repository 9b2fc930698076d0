// Package load finds graphs on disk, among Go's modules, and reads them. Every command
// goes through it, so that all of them have the same limits and take the same formats.
package load

import (
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/importer"
	"github.com/btgen/btgen/internal/front/source"
	"github.com/btgen/btgen/internal/typo"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// Options says how to read the files of other editors.
type Options struct {
	Models []string // files of node models
	Host   string   // the host of a graph that declares none: Type, or import/path.Type

	// HostAfterTree makes a graph's first tree name its host, if nothing else does.
	HostAfterTree bool
}

// A Loader reads and checks graphs. It reads each file once, so a new Loader is
// needed to see changes. It is not safe for concurrent use.
type Loader struct {
	*check.Checker

	// Options must be set before the first file is loaded.
	Options Options

	// Overlay holds, by absolute path, content to use in place of the disk's.
	Overlay map[string][]byte

	read map[string]bool
}

// New returns a Loader that has read nothing yet.
func New() *Loader {
	l := &Loader{read: map[string]bool{}}
	l.Checker = check.New(l.open)
	l.DefaultHost = l.defaultHost
	l.ImportPath = func(dir string) string { return FindModule(dir).ImportPath(dir) }
	return l
}

func (l *Loader) defaultHost(tree string) (importPath, name string) {
	if l.Options.Host == "" && l.Options.HostAfterTree {
		return "", ir.GoName(tree)
	}
	return splitHost(l.Options.Host)
}

// IsHost reports whether text has the form that Options.Host needs.
func IsHost(text string) bool {
	path, name := splitHost(text)
	return token.IsIdentifier(name) && name != "_" && (path != "" || name == text)
}

func splitHost(text string) (path, name string) {
	dot := strings.LastIndex(text, ".")
	return text[:max(dot, 0)], text[dot+1:]
}

// Paths returns the files that l has read, or has tried to.
func (l *Loader) Paths() []string { return slices.Sorted(maps.Keys(l.read)) }

func (l *Loader) open(path string) (*parse.File, diag.List) {
	if filepath.Ext(path) == ".go" {
		return nil, fileError(path, codeCannotRead, "this is a Go file, not a graph", "name the .bt file; btgen finds the Go code beside it")
	}
	src, ok := l.overlaid(path)
	if !ok {
		var list diag.List
		if src, list = Read(path); list != nil {
			return nil, list
		}
	}
	if importer.Detect(src) {
		return importer.Import(path, src, importer.Options{Models: l.Options.Models, Overlay: l.overlaid})
	}
	return source.Parse(path, src)
}

// overlaid notes that a file is being read, and returns its overlay if it has one.
func (l *Loader) overlaid(path string) ([]byte, bool) {
	l.read[path] = true
	src, ok := l.Overlay[Abs(path)]
	return src, ok
}

// Text returns the decoded text of a file, for showing its lines in a
// diagnostic. It returns "" if the file cannot be read.
func Text(path string) string {
	src, _ := Read(path)
	text, _ := importer.Decode(path, src) // A bad encoding has been reported.
	return text
}

// The codes of this package's diagnostics.
const (
	codeCannotRead diag.Code = "cannot-read"
	codeFileSize   diag.Code = "file-too-large"
	codeUnityGraph diag.Code = "unity-graph"
)

// Read returns the bytes of a graph file, or the reason why it cannot be one.
// A diagnostic about the file as a whole has no line.
func Read(path string) ([]byte, diag.List) {
	if strings.EqualFold(filepath.Ext(path), ".bqbehavior") {
		return nil, fileError(path, codeUnityGraph,
			"cannot read a .bqbehavior file from the Unity editor: its layout is not published",
			"write the graph as a .bt file")
	}
	src, err := source.ReadAtMost(path, parse.MaxFileSize+1)
	if err != nil {
		fix := ""
		if errors.Is(err, fs.ErrNotExist) {
			fix = nearestFile(path)
		}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, fileError(path, codeCannotRead, fmt.Sprintf("cannot read %s: %v", filepath.Base(path), err), fix)
	}
	if len(src) > parse.MaxFileSize {
		return nil, fileError(path, codeFileSize,
			fmt.Sprintf("the file is larger than the limit of %d MiB", parse.MaxFileSize>>20),
			"split the graph into files that use each other")
	}
	return src, nil
}

// nearestFile suggests the neighbour that a missing path may be a slip for.
func nearestFile(path string) string {
	entries, _ := os.ReadDir(filepath.Dir(path)) // Without a folder there is nothing to suggest.
	var names []string
	for _, entry := range entries {
		if entry.Name() == filepath.Base(path)+".bt" {
			return "did you mean " + entry.Name() + "?"
		}
		if ext := filepath.Ext(entry.Name()); (ext == ".bt" || ext == filepath.Ext(path)) && entry.Name()[0] != '.' {
			names = append(names, entry.Name())
		}
	}
	if name := typo.Closest(filepath.Base(path), names); name != "" && name != filepath.Base(path) {
		return "did you mean " + name + "?"
	}
	return ""
}

func fileError(path string, code diag.Code, message, fix string) diag.List {
	return diag.List{{Pos: diag.Span{Filename: path}, Code: code, Message: message, Fix: fix}}
}
