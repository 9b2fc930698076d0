// Package importer turns the files of other behavior-tree tools into syntax
// trees: the XML of BehaviorTree.CPP and Groot, and the JSON of Behavior3.
package importer

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/importer/behavior3"
	"github.com/btgen/btgen/internal/front/importer/btcpp"
	"github.com/btgen/btgen/internal/front/importer/draft"
	"github.com/btgen/btgen/parse"
)

// Options adjusts an import. The zero value is ready to use.
type Options struct {
	// Models holds the paths of files that describe nodes. Their models count
	// before the file's own, and those of the other format are passed over.
	Models []string

	// Overlay, if not nil, is called with the path of each other file before it
	// is read. If it returns true, its content stands in for the disk's.
	Overlay func(path string) ([]byte, bool)
}

type format uint8

const (
	unknown format = iota
	xmlFormat
	jsonFormat
)

// formatOf goes by the first character, in whichever encoding. No .bt file
// starts with a bracket.
func formatOf(src []byte) format {
	text, _ := Decode("", src) // Whoever reads the file reports a bad encoding.
	switch text = strings.TrimLeft(text, " \t\n"); {
	case strings.HasPrefix(text, "<"):
		return xmlFormat
	case strings.HasPrefix(text, "{"), strings.HasPrefix(text, "["):
		return jsonFormat
	}
	return unknown
}

// Detect reports whether src is XML or JSON, and so for Import to read.
func Detect(src []byte) bool { return formatOf(src) != unknown }

// Decode returns the text of a file of any format, in the encoding that it is read in.
func Decode(path string, src []byte) (string, diag.List) { return draft.Decode(path, src) }

// Import converts src, the content of the file at path, and reads the files
// that it includes. The places in the result are in those files. It is nil if
// the list has an error.
func Import(path string, src []byte, opts Options) (*parse.File, diag.List) {
	f := draft.NewFile(path)
	var file *parse.File
	if read(f, src, opts); !f.Failed() {
		file = f.Syntax()
	}
	if f.Failed() {
		// A warning about a graph that is not written would only hide the error.
		return nil, firstErrors(f.List.Without(diag.Warning).Sorted())
	}
	return file, f.List.Sorted()
}

// firstErrors keeps a long list as short as the parser keeps its own.
func firstErrors(list diag.List) diag.List {
	if len(list) <= parse.MaxErrors {
		return list
	}
	return append(list[:parse.MaxErrors], diag.Diagnostic{
		Pos: list[parse.MaxErrors].Pos, Code: draft.TooManyErrors, Fix: "correct the errors above",
		Message: fmt.Sprintf("too many errors: %d more are not shown", len(list)-parse.MaxErrors),
	})
}

// read hands src to the reader of its format.
func read(f *draft.File, src []byte, opts Options) {
	format, text := formatOf(src), f.Open(f.Path, src)
	var models []*draft.Source
	if format != unknown {
		models = readModels(f, opts, format)
	}
	switch {
	case f.Failed():
	case format == jsonFormat:
		behavior3.Import(f, text, models)
	case format == xmlFormat:
		btcpp.Import(f, text, models, opts.read)
	default:
		what := "neither BehaviorTree.CPP XML nor Behavior3 JSON: it starts with neither < nor {"
		if len(bytes.TrimSpace(src)) == 0 {
			what = "empty"
		}
		f.Errorf(text.Pos(0), draft.BadImport, "give a file that Groot or the Behavior3 editor wrote", "the file is %s", what)
	}
}

func (o Options) read(path string) ([]byte, error) {
	if o.Overlay != nil {
		if src, ok := o.Overlay(path); ok {
			return src, nil
		}
	}
	return draft.ReadFile(path)
}

func readModels(f *draft.File, opts Options, want format) []*draft.Source {
	var texts []*draft.Source
	for _, path := range opts.Models {
		src, err := opts.read(path)
		switch pos := (parse.Pos{Filename: path}); {
		case err != nil:
			f.Errorf(pos, draft.BadInclude, "correct the path", "cannot read the node models: %v", err)
		case formatOf(src) == unknown:
			f.Errorf(pos, draft.BadImport, "give the models that the editor exported", "the node models are neither XML nor JSON")
		case formatOf(src) == want:
			texts = append(texts, f.Open(path, src))
		}
	}
	return texts
}
