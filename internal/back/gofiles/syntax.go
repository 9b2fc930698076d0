package gofiles

import (
	"cmp"
	"go/ast"
	"go/token"
	"strconv"
)

// Imports returns the paths that a file imports, each with the name that it gives
// the package or "". A nil file has none.
func Imports(file *ast.File) map[string]string {
	imports := map[string]string{}
	for _, spec := range cmp.Or(file, new(ast.File)).Imports {
		if path, err := strconv.Unquote(spec.Path.Value); err == nil {
			if _, twice := imports[path]; !twice || spec.Name.String() != "_" {
				imports[path] = cmp.Or(spec.Name, new(ast.Ident)).Name
			}
		}
	}
	return imports
}

// Types returns the types that a file declares at its top level. A nil file has none.
func Types(file *ast.File) (specs []*ast.TypeSpec) {
	for _, decl := range cmp.Or(file, new(ast.File)).Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.TYPE {
			for _, spec := range group.Specs {
				specs = append(specs, spec.(*ast.TypeSpec))
			}
		}
	}
	return specs
}
