package load

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/source"
	"github.com/btgen/btgen/internal/typo"
	"github.com/btgen/btgen/parse"
)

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
