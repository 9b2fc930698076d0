package bind

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/back/gofiles"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/load"
)

const codeEmbeddedTree diag.Code = "embedded-tree"

// encoders are the packages that save a struct by a method that it may have from a
// tree, with the methods by which a struct saves itself.
var encoders = map[string][]string{"encoding/json": {"MarshalJSON"}, "encoding/gob": {"GobEncode", "MarshalBinary"}}

// A typeName is a type with the id of its package.
type typeName struct{ pkg, name string }

// An heir is a type that has the methods of another: it embeds that, or is an alias for it.
type heir struct {
	typeName
	of     ast.Expr
	others bool            // it also has a field that encoders save
	files  []*gofiles.File // of its package
}

// heirs holds those of each type.
type heirs map[typeName][]heir

// checkEmbedding refuses a struct that embeds a tree beside other exported fields, in a
// package of the module that uses an encoder. That would save the tree alone, without a word.
func checkEmbedding(reader *gofiles.Reader, packages []*Package) (list diag.List) {
	all, names := heirs{}, map[string]string{}
	importable := map[load.Module][]string{}
	for _, pkg := range packages {
		if names[pkg.id()] = pkg.Name; pkg.Path != "" && pkg.Name != "main" {
			importable[pkg.Module] = append(importable[pkg.Module], pkg.Path)
		}
	}
	for _, pkg := range packages {
		all.add(pkg.id(), pkg.Files, names)
	}
	for module, paths := range importable {
		load.Walk(module.Root, func(dir string, entries []fs.DirEntry) { // The go command reports what cannot be read.
			if id := module.ImportPath(dir); names[id] == "" && mentions(dir, entries, paths) {
				all.add(id, reader.Read(dir).Files, names)
			}
		})
	}
	for _, pkg := range packages {
		for _, g := range pkg.graphs(Target) {
			for _, tree := range g.File.Trees {
				for encoder := range encoders {
					if h := all.victim(typeName{pkg.id(), tree.TypeName()}, encoder, map[typeName]bool{}); h != nil {
						at := diag.At(reader.Fset.Position(h.of.Pos()))
						pkg.Imported = append(pkg.Imported, load.Abs(filepath.Dir(at.Filename)))
						list = append(list, diag.Diagnostic{
							Pos: tree.Pos, Code: codeEmbeddedTree, Fix: "give the field a name, such as Tree " + types.ExprString(h.of),
							Message: fmt.Sprintf("%s embeds %s, so %s would save it as the tree alone", h.name, tree.TypeName(), encoder),
							Notes:   []diag.Note{{Pos: at, Message: "it is embedded here"}},
						})
					}
				}
			}
		}
	}
	return list
}

// mentions reports whether a folder may import one of some packages, without parsing it.
func mentions(dir string, entries []fs.DirEntry, paths []string) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if name := entry.Name(); filepath.Ext(name) != ".go" || gofiles.IsTest(name) || strings.HasSuffix(name, "_bt.go") {
			return false
		}
		src, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		return slices.ContainsFunc(paths, func(path string) bool { return bytes.Contains(src, []byte(`"`+path+`"`)) })
	})
}

// add enters the types of a package. Names holds those of the packages that matter, by id.
func (all heirs) add(id string, files []*gofiles.File, names map[string]string) {
	for _, file := range files {
		imported := map[string]string{}
		for path, name := range gofiles.Imports(file.Syntax) {
			imported[cmp.Or(name, names[path], filepath.Base(path))] = path
		}
		inherit := func(h heir) {
			written := gofiles.TypeName(h.of)
			from := typeName{id, written}
			if qualifier, name, ok := strings.Cut(written, "."); ok {
				from = typeName{imported[qualifier], name}
			}
			all[from] = append(all[from], h)
		}
		for _, spec := range gofiles.Types(file.Syntax) {
			h := heir{typeName: typeName{id, spec.Name.Name}, of: spec.Type, files: files}
			fields, isStruct := spec.Type.(*ast.StructType)
			if !isStruct {
				if spec.Assign.IsValid() {
					inherit(h)
				}
				continue
			}
			for _, field := range fields.Fields.List {
				if field.Names == nil {
					h.of, h.others = field.Type, slices.ContainsFunc(fields.Fields.List, func(other *ast.Field) bool {
						return other != field && (other.Names == nil || slices.ContainsFunc(other.Names, (*ast.Ident).IsExported))
					})
					inherit(h)
				}
			}
		}
	}
}

// victim returns a struct that an encoder would save by the method of t, or nil.
func (all heirs) victim(t typeName, encoder string, seen map[typeName]bool) *heir {
	for _, h := range all[t] {
		savesItself, usesEncoder := false, false
		for _, file := range h.files {
			_, imports := gofiles.Imports(file.Syntax)[encoder]
			usesEncoder = usesEncoder || imports
			savesItself = savesItself || slices.ContainsFunc(encoders[encoder], func(method string) bool { return file.Names[h.name+"."+method].IsValid() })
		}
		if savesItself || seen[h.typeName] {
			continue
		}
		if seen[h.typeName] = true; h.others && usesEncoder {
			return &h
		}
		if found := all.victim(h.typeName, encoder, seen); found != nil {
			return found
		}
	}
	return nil
}
