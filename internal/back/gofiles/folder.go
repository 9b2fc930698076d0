// Package gofiles finds and reads Go files as the go command does, but without
// types. That is enough to place generated code and to name it safely.
package gofiles

import (
	"errors"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"

	"github.com/btgen/btgen/internal/front/load"
)

// A Reader reads Go files for one build.
type Reader struct {
	Fset *token.FileSet
	Tags []string // nil leaves them to the go command's settings

	context *build.Context
	folders map[string]*Folder // by absolute path
}

// A Folder is the Go files of one directory.
type Folder struct {
	Dir   string
	Files []*File
}

// A File is one Go file.
type File struct {
	Header
	Path     string
	Package  string
	Excluded bool // build constraints leave it out

	// For a generated file, the rest is set only once Reader.Parse is called.
	Syntax      *ast.File // partial if SyntaxError is set
	SyntaxError *scanner.Error
	Names       map[string]token.Pos // what it declares; a method is Type.Name
}

// IsTest reports whether only tests see the Go file at path.
func IsTest(path string) bool { return strings.HasSuffix(path, "_test.go") }

// SourcePath returns the path of the graph that f was generated from.
func (f *File) SourcePath() string {
	return filepath.Join(filepath.Dir(f.Path), filepath.FromSlash(f.Source))
}

// Read returns the Go files in dir. It reads each folder once, and runs the go
// command only if a file has a build constraint.
func (r *Reader) Read(dir string) *Folder {
	if folder := r.folders[load.Abs(dir)]; folder != nil {
		return folder
	}
	if r.folders == nil {
		r.folders = map[string]*Folder{}
	}
	folder := &Folder{Dir: dir, Files: Skim(dir)}
	r.folders[load.Abs(dir)] = folder
	for _, file := range folder.Files {
		if file.Source != "" {
			continue
		}
		r.Parse(file)
		if expr := file.Constraint(); expr != nil {
			file.Excluded = !matches(r.Context(), "any.go", "//go:build "+expr.String())
		}
	}
	return folder
}

// Skim is a quicker Read that stops at the package clauses. A file that cannot
// be read is left out, as the go command will complain about it in its turn.
func Skim(dir string) []*File {
	var files []*File
	entries, _ := os.ReadDir(dir) // An output folder need not exist yet.
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || name[0] == '_' || name[0] == '.' {
			continue
		}
		path := filepath.Join(dir, name)
		if src, err := os.ReadFile(path); err == nil {
			syntax, _ := parser.ParseFile(token.NewFileSet(), path, src, parser.PackageClauseOnly)
			files = append(files, &File{Header: ReadHeader(src), Path: path, Package: syntax.Name.Name})
		}
	}
	return files
}

// Parse reads all of a file's syntax.
func (r *Reader) Parse(file *File) {
	syntax, err := parser.ParseFile(r.Fset, file.Path, nil, parser.AllErrors|parser.ParseComments|parser.SkipObjectResolution)
	if syntax == nil {
		syntax = &ast.File{Name: new(ast.Ident)} // It has gone since it was skimmed.
	}
	file.Syntax, file.Names = syntax, declaredNames(syntax)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		file.SyntaxError = list[0]
	}
}

func declaredNames(file *ast.File) map[string]token.Pos {
	names := map[string]token.Pos{}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.TypeSpec:
			names[n.Name.Name] = n.Name.Pos()
		case *ast.ValueSpec:
			for _, id := range n.Names {
				names[id.Name] = id.Pos()
			}
		case *ast.FuncDecl:
			name := n.Name.Name
			if n.Recv.NumFields() > 0 {
				name = TypeName(n.Recv.List[0].Type) + "." + name
			}
			names[name] = n.Name.Pos()
		}
		return false
	})
	return names
}

// TypeName returns a receiver's or an embedded field's type without * and type arguments.
func TypeName(t ast.Expr) string {
	name, _, _ := strings.Cut(types.ExprString(t), "[")
	return strings.Trim(name, "(*)")
}

// PackageName returns the name that the folder's hand-written files give their
// package, or "" if there are none. It never names an external test package.
func (f *Folder) PackageName() string {
	name := ""
	for _, file := range f.Files {
		switch {
		case file.Source != "" || file.Excluded || file.Package == "":
		case !IsTest(file.Path):
			return file.Package
		case name == "":
			name = strings.TrimSuffix(file.Package, "_test")
		}
	}
	return name
}

// Declarer returns the hand-written file that declares name, preferring one
// that is no test. It returns nil if there is none.
func (f *Folder) Declarer(name string) *File {
	var found *File
	for _, file := range f.Files {
		if file.Source != "" || file.Excluded || !file.Names[name].IsValid() {
			continue
		}
		if found == nil || IsTest(found.Path) && !IsTest(file.Path) {
			found = file
		}
	}
	return found
}
