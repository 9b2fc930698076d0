// Package gosrc reads the Go files of a folder without the go command and
// without types. That is enough to place generated code and to name it safely.
package gosrc

import (
	"bytes"
	"errors"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A Reader reads Go files under one set of build tags.
type Reader struct {
	Fset *token.FileSet
	Tags []string // as given, without those of $GOFLAGS

	// Source returns the name of the graph that a file was generated from,
	// given the start of the file.
	Source func(head []byte) (name string, ok bool)
}

// A Folder is the Go files of one directory.
type Folder struct {
	Dir   string
	Files []*File
}

// A File is one Go file.
type File struct {
	Path     string
	Package  string
	Source   string // the graph that btgen generated it from, as its header says, or ""
	Excluded bool   // build constraints leave it out

	// Syntax is partial if SyntaxError is set. For a generated file it holds
	// only the package clause, until Reader.Parse is called.
	Syntax      *ast.File
	SyntaxError *scanner.Error

	buildLine constraint.Expr
}

// IsTest reports whether only tests see the Go file at path.
func IsTest(path string) bool { return strings.HasSuffix(path, "_test.go") }

// SourcePath returns the path of the graph that f was generated from.
func (f *File) SourcePath() string {
	return filepath.Join(filepath.Dir(f.Path), filepath.FromSlash(f.Source))
}

// Read returns the Go files in dir. A file that cannot be read is left out, as
// the go command will complain about it in its turn.
func (r *Reader) Read(dir string) *Folder {
	folder := &Folder{Dir: dir, Files: r.Skim(dir)}
	for _, file := range folder.Files {
		if file.Source == "" {
			r.Parse(file)
			file.Excluded = !r.matches(dir, filepath.Base(file.Path))
		}
	}
	return folder
}

// Skim is a quicker Read that sets only the Path of a hand-written file.
func (r *Reader) Skim(dir string) []*File {
	var files []*File
	entries, _ := os.ReadDir(dir) // An output folder need not exist yet.
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || name[0] == '_' || name[0] == '.' {
			continue
		}
		file := &File{Path: filepath.Join(dir, name)}
		head, err := readHead(file.Path)
		if err != nil {
			continue
		}
		if source, ok := r.Source(head); ok {
			file.Source = source
			r.parse(file, head, parser.PackageClauseOnly)
		}
		files = append(files, file)
	}
	return files
}

func readHead(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, 4096))
}

// Parse reads all of a file's syntax.
func (r *Reader) Parse(file *File) {
	src, _ := os.ReadFile(file.Path) // Nothing parses as a file without declarations.
	r.parse(file, src, parser.AllErrors)
}

func (r *Reader) parse(file *File, src []byte, mode parser.Mode) {
	syntax, err := parser.ParseFile(r.Fset, file.Path, bytes.NewBuffer(src), mode|parser.SkipObjectResolution)
	file.Syntax, file.Package, file.SyntaxError = syntax, syntax.Name.Name, nil
	if syntax.Package.IsValid() {
		file.buildLine = buildLine(src[:syntax.Package-syntax.FileStart])
	}
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		file.SyntaxError = list[0]
	}
}

func (r *Reader) matches(dir, name string) bool {
	ctxt := build.Default
	ctxt.BuildTags = r.Tags
	if len(r.Tags) == 0 {
		for flag := range strings.FieldsSeq(os.Getenv("GOFLAGS")) {
			if tags, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
				ctxt.BuildTags = strings.Split(tags, ",")
			}
		}
	}
	match, err := ctxt.MatchFile(dir, name)
	return match || err != nil
}

// PackageName returns the name that the folder's hand-written files give their
// package, or "" if there are none. It never names an external test package.
func (f *Folder) PackageName() string {
	for _, tests := range []bool{false, true} {
		for _, file := range f.Files {
			if file.Source != "" || file.Excluded || file.Package == "" || IsTest(file.Path) != tests {
				continue
			}
			if tests {
				return strings.TrimSuffix(file.Package, "_test")
			}
			return file.Package
		}
	}
	return ""
}

// Declarer returns the hand-written file that declares name, preferring one
// that is no test. It returns nil if there is none.
func (f *Folder) Declarer(name string) *File {
	var found *File
	for _, file := range f.Files {
		if file.Source != "" || file.Excluded || file.Declaration(name) == nil {
			continue
		}
		if found == nil || IsTest(found.Path) && !IsTest(file.Path) {
			found = file
		}
	}
	return found
}

// Declaration returns the identifier that declares a package-level name, or nil.
func (f *File) Declaration(name string) *ast.Ident {
	for id := range f.Names() {
		if id.Name == name {
			return id
		}
	}
	return nil
}

// Names yields the package-level names that f declares.
func (f *File) Names() iter.Seq[*ast.Ident] {
	var names []*ast.Ident
	for _, decl := range f.Syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name)
				case *ast.ValueSpec:
					names = append(names, spec.Names...)
				}
			}
		}
	}
	return slices.Values(names)
}

// Methods yields the methods that f declares, each after its receiver's type name.
func (f *File) Methods() iter.Seq2[string, *ast.FuncDecl] {
	return func(yield func(string, *ast.FuncDecl) bool) {
		for _, decl := range f.Syntax.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Recv == nil || len(fn.Recv.List) != 1 {
				continue
			}
			receiver := fn.Recv.List[0].Type
			if star, ok := receiver.(*ast.StarExpr); ok {
				receiver = star.X
			}
			if id, ok := receiver.(*ast.Ident); ok && !yield(id.Name, fn) {
				return
			}
		}
	}
}
