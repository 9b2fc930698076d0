// Package view is the server behind btgen view. It shows a graph file, writes
// the page's edits to it, plays its trees, or shows a recording.
package view

import (
	"math/rand/v2"
	"net/url"
	"path/filepath"
	"sync"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/internal/show/page"
)

// Server serves the page for one file.
type Server struct {
	api page.API

	mu      sync.Mutex
	doc     *document
	history history
	games   []*game // the latest last
}

// Open returns a server for a graph or a recording, with the graph's
// diagnostics. A graph with errors is still served; the server is nil only if
// the file cannot be read. A .bt file that does not exist is served as an empty one.
func Open(path string, opts load.Options) (s *Server, list diag.List, err error) {
	s = new(Server)
	rec, err := readRecording(path, opts)
	if err != nil {
		return nil, nil, err
	}
	if rec != nil {
		s.api = page.API{
			"GET mode":      page.Mode("recording"),
			"GET recording": page.Get(func(url.Values) (*trace.Recording, error) { return rec, nil }),
		}
		return s, nil, nil
	}

	var contents map[string][]byte
	if _, list = load.Read(path); load.IsGraph(path) && isMissing(path) && !isMissing(filepath.Dir(path)) {
		contents = map[string][]byte{load.Abs(path): nil}
		list[0].Severity, list[0].Message = diag.Warning, "there is no such file yet; the first edit makes it"
	} else if list.HasErrors() {
		return nil, list, nil
	}
	s.doc = readDocument(path, opts, contents)
	// A page that has outlived another server must not hit an item with its old keys.
	s.doc.inherit(&document{items: []*item{{}}, lastKey: rand.N[key](1 << 48)}, false)
	if contents == nil {
		list = s.doc.diagnostics
	}
	s.api = page.API{
		"GET mode":  page.Mode("static"),
		"GET file":  page.Get(s.file),
		"GET copy":  page.Get(s.copy),
		"POST edit": page.Post(s.edit),
		"POST play": page.Post(s.play),
	}
	return s, list, nil
}

// API returns what the page asks the server for.
func (s *Server) API() page.API { return s.api }

// file answers with the file as it is on disk now, or with null if the page
// already has that revision.
func (s *Server) file(query url.Values) (*fileView, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	if query.Get("known") == s.doc.revision {
		return nil, nil
	}
	return s.doc.view(), nil
}

// refresh reads the graph again if any of its files has changed.
func (s *Server) refresh() {
	if old := s.doc; old.changedOnDisk() {
		s.doc = readDocument(old.path, old.options, nil)
		s.doc.inherit(old, false)
	}
}
