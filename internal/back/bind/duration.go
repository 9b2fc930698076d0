package bind

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/btgen/btgen/internal/back/gofiles"
)

// isDuration reports whether t is time.Duration or is defined as one, as by
// "type Cooldown time.Duration". Types alone cannot tell that from "type Millis
// int64", so it reads the source.
func (pl *packageLoader) isDuration(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Underlying() != types.Typ[types.Int64] {
		return false
	}
	return pl.definesDuration(named.Obj().Pkg().Path(), named.Obj().Name())
}

// A definition is the right side of a type declaration, and the file that it is in.
type definition struct {
	ast.Expr
	file *ast.File
}

// definesDuration follows the declarations of a type to their end. Those of a
// type that has resolved to int64 make no cycle.
func (pl *packageLoader) definesDuration(path, name string) bool {
	if path == "time" {
		return name == "Duration"
	}
	def := pl.definitionsIn(path)[name]
	if def.Expr == nil {
		return false
	}
	qualifier, name, qualified := strings.Cut(gofiles.TypeName(def.Expr), ".")
	if !qualified {
		if qualifier, name = ".", qualifier; pl.definitionsIn(path)[name].Expr != nil {
			return pl.definesDuration(path, name)
		}
	}
	for imported, as := range gofiles.Imports(def.file) {
		if as == "" && qualified {
			pl.list() // It knows the package's name.
			as = pl.packageName(imported)
		}
		if as == qualifier && ast.IsExported(name) && pl.definesDuration(imported, name) {
			return true
		}
	}
	return false
}

// definitionsIn returns the types that a package declares, by name.
func (pl *packageLoader) definitionsIn(path string) map[string]definition {
	if defs, ok := pl.definitions[path]; ok {
		return defs
	}
	v := variant{path: path}
	if pkg := pl.targets[path]; pkg != nil {
		v = pkg.underTest()
	}
	defs := map[string]definition{}
	for _, file := range pl.files(v) {
		for _, spec := range gofiles.Types(file) {
			if defs[spec.Name.Name].Expr == nil {
				defs[spec.Name.Name] = definition{spec.Type, file}
			}
		}
	}
	pl.definitions[path] = defs
	return defs
}
