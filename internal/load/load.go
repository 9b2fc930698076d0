// Package load reads graphs from disk. Every command goes through it, so that
// all of them have the same limits and take the same formats.
package load

import (
	"github.com/btgen/btgen/internal/diag"
	"github.com/btgen/btgen/ir"
)

// Options says how to read the files of other editors.
type Options struct {
	Models []string // files of node models
	Host   string   // the host type of a graph that declares none
}

// A Loader reads and checks graphs. It reads each file once, so a new Loader is
// needed to see changes. It is not safe for concurrent use.
type Loader struct {
	// Options must be set before the first file is loaded.
	Options Options

	// Overlay holds, by absolute path, content to use in place of the disk's.
	Overlay map[string][]byte
}

// New returns a Loader that has read nothing yet.
func New() *Loader { return &Loader{} }

// File returns the checked graph, or nil if it has errors.
func (l *Loader) File(path string) (*ir.File, diag.List) {
	return nil, fileError(path, codeCannotRead, "the checker is not linked in yet", "")
}

// Text returns the decoded text of a file, for showing its lines in a
// diagnostic. It returns "" if the file cannot be read.
func Text(path string) string {
	src, _ := Read(path)
	return string(src)
}
