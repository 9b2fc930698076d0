package bind

import (
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/back/gofiles"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/ir"
)

// signature resolves the types of a declaration, and reports whether all exist.
func (b *binder) signature(fn *ir.Func) bool {
	ok := fn.Result.Kind != ir.Go || b.resolve(fn.Result.Go) != nil
	for _, param := range fn.Params {
		if param.Type.Kind == ir.Go && b.resolve(param.Type.Go) == nil {
			ok = false
		}
	}
	return ok
}

// resolve returns the type that t names. If there is none, it reports why and
// returns nil.
func (b *binder) resolve(t *ir.GoType) types.Type {
	if t.Form == ir.Named {
		return b.resolveName(t, codeGoType)
	}
	elem := b.resolve(t.Elem)
	if elem == nil {
		return nil
	}
	switch t.Form {
	case ir.PointerTo:
		return types.NewPointer(elem)
	case ir.SliceOf:
		return types.NewSlice(elem)
	case ir.ArrayOf:
		return types.NewArray(elem, int64(t.Len))
	}
	key := b.resolve(t.Key)
	if key == nil {
		return nil
	}
	if !types.Comparable(key) {
		b.errorf(t.Key.Pos, codeGoType, "%s cannot be the key of a map, because Go cannot compare it", t.Key).
			Fix = "use a key without slices, maps and functions"
		return nil
	}
	return types.NewMap(key, elem)
}

// resolveName resolves a named type. The code is for a type that does not exist.
func (b *binder) resolveName(t *ir.GoType, missing diag.Code) types.Type {
	owner := b.graph.owner(t)
	scope, pkg := types.Universe, new(loadedPackage)
	if owner != "" {
		if pkg = b.load(owner); pkg.err != nil {
			b.errorf(t.Pos, codeGoImport, "cannot load package %q: %v", owner, pkg.err).
				Fix = "check the import path, and add its module with go get"
			return nil
		}
		scope = pkg.types.Scope()
		b.graph.Bindings.PackageNames[owner] = b.packageName(owner)
	}
	obj := scope.Lookup(t.Name)
	if obj == nil && t.Path == "" {
		obj = types.Universe.Lookup(t.Name)
	}
	if obj == nil {
		b.reportMissingType(t, missing, owner, scope)
		return nil
	}

	var problem string
	iface, isInterface := obj.Type().Underlying().(*types.Interface)
	generic, canBeGeneric := obj.Type().(interface{ TypeParams() *types.TypeParamList })
	switch _, isType := obj.(*types.TypeName); {
	case !isType:
		problem = "is not a type"
	case t.Path != "" && owner != b.pkg.id() && !obj.Exported():
		problem = "is not exported"
	case canBeGeneric && generic.TypeParams().Len() > 0:
		problem = "is generic; declare an alias for one instance in Go, and name that"
	case isInterface && !iface.IsMethodSet():
		problem = "is a constraint, which no value can have as its type"
	case isInvalid(obj.Type()):
		problem = "has a declaration that does not compile"
	default:
		if missing != CodeMissingHost { // Of a host, only the members that are bound matter.
			b.relyOn(obj.Type())
		}
		return obj.Type()
	}
	d := b.errorf(t.Pos, codeGoType, "%s %s", t, problem)
	d.Fix = "name an ordinary Go type that the generated code can use"
	if !b.noteGoError(d, obj) {
		b.note(d, obj.Pos(), "%s is declared here", t.Name)
	}
	return nil
}

func (b *binder) reportMissingType(t *ir.GoType, code diag.Code, owner string, scope *types.Scope) {
	d := b.errorf(t.Pos, code, "unknown type %s: package %s does not declare it", t.Name, b.packageName(owner))
	switch near := b.closest(t.Name, func() []string { return typeNames(t, code, scope) }); {
	case near != "":
		d.Message += "; did you mean " + near + "?"
		d.Fix = "write " + near
	case code == CodeMissingHost:
		d.Fix = "declare the type in Go, or let btgen stubs -w declare it with its methods"
	default:
		d.Fix = "declare the type in Go, or import its package and write name." + t.Name
	}
	b.noteHidden(d, owner, t.Name)
}

// typeNames returns what could have been written in place of the unknown type t.
func typeNames(t *ir.GoType, code diag.Code, scope *types.Scope) []string {
	names := map[string]bool{}
	for _, name := range scope.Names() {
		if _, ok := scope.Lookup(name).(*types.TypeName); ok && (t.Path == "" || token.IsExported(name)) {
			names[name] = true
		}
	}
	if t.Path != "" || code == CodeMissingHost {
		return slices.Collect(maps.Keys(names))
	}
	for _, f := range t.File.Closure() {
		for _, enum := range f.Enums {
			delete(names, ir.GoName(enum.Name))
			names[enum.Name] = true
		}
	}
	return slices.AppendSeq([]string{"bool", "int", "float", "string", "duration",
		"float32", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64"}, maps.Keys(names))
}

// noteHidden explains why something that the user may well have written, under
// one of the given names, was not found.
func (b *binder) noteHidden(d *diag.Diagnostic, owner string, names ...string) {
	pkg := b.targets[owner]
	if pkg == nil {
		return
	}
	for _, file := range pkg.Files {
		var pos token.Pos
		for _, name := range names {
			pos = max(pos, file.Names[name])
		}
		switch {
		case pos.IsValid() && file.Excluded && gofiles.UsesCgo(file.Syntax) && !b.reader.Context().CgoEnabled:
			d.Code, d.Fix = CodeHidden, "set CGO_ENABLED=1, or move the declaration"
			b.note(d, pos, "this declaration is in a file that needs cgo, which is off")
		case pos.IsValid() && file.Excluded:
			d.Code, d.Fix = CodeHidden, "pass the build tags with -tags, or move the declaration"
			b.note(d, pos, "build constraints leave this declaration out")
		case pos.IsValid() && gofiles.IsTest(file.Path):
			d.Code, d.Fix = CodeHidden, "move the declaration to a file that is not a test"
			b.note(d, pos, "only tests see this declaration")
		case file.SyntaxError != nil && !file.Excluded:
			d.Notes = append(d.Notes, diag.Note{Pos: diag.At(file.SyntaxError.Pos), Message: "this syntax error may hide it: " + file.SyntaxError.Msg})
		}
	}
}

// noteGoError adds the Go error that spoils obj, and reports whether it found
// one: an error on its line, or else a failed import in its file.
func (b *binder) noteGoError(d *diag.Diagnostic, obj types.Object) bool {
	if obj.Pkg() == nil {
		return false
	}
	place := b.fset.Position(obj.Pos())
	for _, goError := range slices.Backward(b.load(obj.Pkg().Path()).goErrors) { // Imports come first.
		at := b.fset.Position(goError.Pos)
		if at.Filename == place.Filename && (at.Line == place.Line || strings.HasPrefix(goError.Msg, "could not import")) {
			b.note(d, goError.Pos, "%s", oneLine(goError.Msg))
			return true
		}
	}
	return false
}

// isInvalid reports whether an error in the Go code has left a hole in t.
func isInvalid(t types.Type) bool {
	return t.Underlying() == types.Typ[types.Invalid] || strings.Contains(types.TypeString(t, nil), "invalid type")
}

// packageName returns the name of a package without loading it.
func (pl *packageLoader) packageName(id string) string {
	if pkg := pl.targets[id]; pkg != nil {
		return pkg.Name
	}
	if meta := pl.listed[id]; meta != nil && meta.Name != "" {
		return meta.Name
	}
	return path.Base(id)
}

// spell returns a type as the graph's package writes it.
func (b *binder) spell(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string { return b.qualify(pkg.Path()) })
}

func (b *binder) qualify(id string) string {
	if id == b.pkg.id() {
		return ""
	}
	return b.packageName(id)
}
