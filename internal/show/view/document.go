package view

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/btgen/btgen/internal/atomicfile"
	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/importer"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// A document is one reading of a graph file and of the files that it depends
// on. Once it has its keys, it never changes.
type document struct {
	path     string // as the user gave it
	options  load.Options
	revision string

	main    *sourceFile
	sources map[string]*sourceFile // by absolute path

	info        *check.Info
	checked     *ir.File // nil if there are errors
	diagnostics diag.List

	items    []*item // the first holds the files
	bySyntax map[parse.Syntax]*item
	byKey    map[key]*item
	lastKey  key // later items and documents get greater ones
}

// A sourceFile is one file.
type sourceFile struct {
	path     string
	bytes    []byte
	unborn   bool // it is taken to be empty until an edit makes it
	writable bool
	lines    []string
	syntax   *parse.File // nil for a file of another editor
}

// readDocument reads the graph as it would be if some files had other contents.
// The content nil stands for a file that is yet to be made.
func readDocument(path string, opts load.Options, contents map[string][]byte) *document {
	d := &document{path: path, options: opts, sources: map[string]*sourceFile{}}
	for path, content := range contents {
		d.add(&sourceFile{path: path, bytes: append([]byte{}, content...), writable: true, unborn: content == nil})
	}
	d.main = d.source(path)
	// Only the loader knows what a file uses or includes. If it read a file that is
	// new here, it runs again, so that it is sure to have seen the same content.
	for known := 0; known < len(d.sources); {
		known = len(d.sources)
		loader := d.loader()
		d.info = loader.Record()
		file, list := loader.File(path)
		d.checked, d.diagnostics = file, list.Without(diag.Hint).Sorted()
		for _, read := range loader.Paths() {
			d.source(read)
		}
	}
	for _, problem := range d.diagnostics {
		d.source(problem.Pos.Filename)
	}
	for path, s := range d.sources {
		if !importer.Detect(s.bytes) {
			s.syntax = d.info.Files[path]
		}
	}
	d.collectItems()
	return d
}

// loader takes the files as they were read, so that all positions agree.
func (d *document) loader() *load.Loader {
	loader := load.New()
	loader.Options = d.options
	loader.Overlay = map[string][]byte{}
	for path, s := range d.sources {
		if s.bytes != nil {
			loader.Overlay[path] = s.bytes
		}
	}
	return loader
}

// source returns a file, and reads it if it is new.
func (d *document) source(name string) *sourceFile {
	if s := d.sources[name]; s != nil {
		return s
	}
	path := load.Abs(name)
	if d.sources[path] == nil {
		d.add(readSource(path))
	}
	return d.sources[path]
}

func (d *document) add(s *sourceFile) {
	text, _ := importer.Decode(s.path, s.bytes) // The loader reports a bad encoding.
	d.sources[s.path], s.lines = s, strings.Split(text, "\n")
}

func readSource(path string) *sourceFile {
	s := &sourceFile{path: path}
	// Only a regular file is sure to end, and to read the same twice.
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		s.writable = info.Mode().Perm()&0o200 != 0
		s.bytes, _ = load.Read(path) // The loader reports why it cannot be read.
	}
	return s
}

// changedOnDisk compares content, since a time stamp can miss a quick change.
func (d *document) changedOnDisk() bool {
	for path, s := range d.sources {
		now := readSource(path)
		if s.unborn && !isMissing(path) || !s.unborn && (now.writable != s.writable || (now.bytes == nil) != (s.bytes == nil) || !bytes.Equal(now.bytes, s.bytes)) {
			return true
		}
	}
	return false
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// write saves all of the contents, or none.
func (d *document) write(contents map[string][]byte) error {
	if d.changedOnDisk() {
		return errors.New("another program saved the file at the same moment; try again")
	}
	var written []string
	for path, content := range contents {
		if err := atomicfile.Rewrite(path, content); err != nil {
			for _, path := range written {
				err = errors.Join(err, atomicfile.Rewrite(path, d.sources[path].bytes))
			}
			return err
		}
		written = append(written, path)
	}
	return nil
}

// unwritable returns the reason why the file is never written, or "".
func (s *sourceFile) unwritable() string {
	switch name := filepath.Base(s.path); {
	case s.bytes == nil:
		return name + " cannot be read."
	case s.syntax == nil:
		return name + " belongs to another editor, so it is read-only here. btgen import makes a .bt file of it."
	case !s.writable:
		return name + " is a read-only file."
	}
	return ""
}

// locked returns the reason why the nodes of the file cannot be edited, or "".
func (s *sourceFile) locked() string {
	if reason := s.unwritable(); reason != "" || !s.syntax.Broken {
		return reason
	}
	return filepath.Base(s.path) + " can be edited here once its syntax errors are fixed."
}
