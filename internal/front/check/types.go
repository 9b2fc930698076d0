package check

import (
	"go/types"
	"math"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

var (
	boolType     = ir.Type{Kind: ir.Bool}
	intType      = ir.Type{Kind: ir.Int}
	floatType    = ir.Type{Kind: ir.Float}
	stringType   = ir.Type{Kind: ir.String}
	durationType = ir.Type{Kind: ir.Duration}
	anyType      = ir.Type{} // as a hint: nothing is expected
)

var basicTypes = map[string]ir.Type{
	"bool": boolType, "int": intType, "float": floatType, "float64": floatType,
	"string": stringType, "duration": durationType,
}

func (u *unit) declareImport(d *parse.Decl) {
	if d.Keyword != "import" {
		return
	}
	s := newSymbol(importSpace, d)
	s.path = d.Path.Text
	if !importPath.MatchString(s.path) {
		u.errorf(d.Path.Pos, codeBadImport, "%q is not the path of a Go package", s.path).
			fix(`write the whole path, as in import "example.com/game/geom"; for another graph, write use`)
		u.incomplete = true
		return
	}
	if strings.HasSuffix(s.path, ".bt") {
		u.errorf(d.Path.Pos, codeBadImport, "import is for Go packages, and %q is a graph", s.path).fix("write use %q", s.path).
			replace(d.Name.Name == "", d.Pos.To(d.Path.Pos.Offset), "use ")
		u.incomplete = true
		return
	}
	if s.name == "" {
		s.name, s.pos = packageName(s.path), d.Path.Pos
	}
	u.define(s)
}

var (
	importPath   = regexp.MustCompile(`^([\w.~+][\w.~+-]*[\w~+-]|[\w~+])(/[\w.~+-]*[\w~+-])*$`)
	majorVersion = regexp.MustCompile(`/v([2-9]|[1-9][0-9]+)$`)
	pathDressing = regexp.MustCompile(`^go-|[-.]go$|\.v[0-9]+(-unstable)?$`)
)

// packageName returns the name that a package has by convention.
func packageName(imported string) string {
	base := path.Base(majorVersion.ReplaceAllString(imported, ""))
	return strings.ReplaceAll(pathDressing.ReplaceAllString(base, ""), "-", "")
}

// resolveType returns the type that t names. Whether a Go type exists is for
// the binder to say.
func (u *unit) resolveType(t *parse.Type) ir.Type {
	if t.Form == parse.NamedType {
		r := u.namedType(t)
		if r.Kind == ir.Go {
			return u.described(r.Go)
		}
		return r
	}
	elem := u.resolveType(t.Elem)
	g := &ir.GoType{Pos: t.Pos, Len: t.Len, Elem: goType(t.Elem.Pos, elem)}
	r := ir.Type{Kind: ir.Go, Go: g}
	switch t.Form {
	case parse.PointerType:
		if g.Form = ir.PointerTo; t.Elem.Form == parse.NamedType {
			r.Struct = elem.Struct
		}
	case parse.SliceType:
		g.Form, r.Elem = ir.SliceOf, &elem
	case parse.ArrayType:
		if g.Form, r.Elem = ir.ArrayOf, &elem; t.LenName != nil {
			u.whenDeclared(func() { g.Len = u.arrayLen(t.LenName) })
		}
	case parse.MapType:
		g.Form = ir.MapOf
		if g.Key = goType(t.Key.Pos, u.resolveType(t.Key)); g.Key == nil {
			return ir.Type{}
		}
	}
	if g.Elem == nil {
		return ir.Type{}
	}
	return r
}

// arrayLen returns the value of the const that gives an array its length.
func (u *unit) arrayLen(name *parse.Ident) int {
	b := &body{unit: u}
	x, isInt := b.convert(b.expr(name, intType), intType)
	switch n := x.Value.Int; {
	case x.bad():
	case !isConst(x.Expr):
		u.notConstant(x.Pos, "the length of an array")
	case !isInt || n < 0 || n > math.MaxInt32:
		u.errorf(x.Pos, codeBadNumber, "the length of an array cannot be %s", describe(x)).fix("make %s an int from 0 to %d", name.Name, math.MaxInt32)
	default:
		return int(n)
	}
	return 0
}

func (u *unit) namedType(t *parse.Type) ir.Type {
	g := &ir.GoType{Pos: t.Pos, Name: t.Name}
	if t.Package != "" {
		at := t.Pos.To(t.Pos.Offset + len(t.Package))
		s := u.lookup(importSpace, at, t.Package)
		if s == nil {
			u.unknown(t.Pos, "package", t.Package).
				fix(`import it under that name, as in import %s "example.com/game/%[1]s"`, t.Package).
				suggest(at, u.closest(t.Package, u.names(importSpace, nil)))
			return ir.Type{}
		}
		if s.path == "time" && t.Name == "Duration" {
			return durationType
		}
		g.Path = s.path
		return ir.Type{Kind: ir.Go, Go: g}
	}
	if basic, ok := basicTypes[t.Name]; ok {
		return basic
	}
	if s := u.lookup(enumSpace, t.Pos, t.Name); s != nil {
		return ir.Type{Kind: ir.EnumType, Enum: s.enum}
	}
	if u.incomplete {
		return ir.Type{} // It may be an enum of the file that could not be read.
	}
	if _, isType := types.Universe.Lookup(t.Name).(*types.TypeName); !isType {
		g.File = u.file
	}
	return ir.Type{Kind: ir.Go, Go: g}
}

// goType returns r as the part of a Go type that is written at pos, or nil if it is invalid.
func goType(pos ir.Pos, r ir.Type) *ir.GoType {
	g := r.AsGo()
	if g != nil {
		g.Pos = pos
	}
	return g
}

func sameType(a, b ir.Type) bool {
	return a.Kind == b.Kind && a.Enum == b.Enum && (a.Kind != ir.Go || sameGoType(a.Go, b.Go))
}

func sameGoType(a, b *ir.GoType) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil || a.Form != b.Form || a.Len != b.Len:
		return false
	case a.Form != ir.Named:
		return sameGoType(a.Key, b.Key) && sameGoType(a.Elem, b.Elem)
	case a.File == nil && b.File == nil:
		return a.Path == b.Path && (a.Name == b.Name || a.Path == "" && types.Identical(predeclared(a.Name), predeclared(b.Name)))
	case a.Name != b.Name:
		return false
	case a.File != nil && b.File != nil:
		return filepath.Dir(a.File.Path) == filepath.Dir(b.File.Path) || folder(a.File) == folder(b.File)
	case a.File == nil:
		a, b = b, a
	}
	return b.Path != "" && importsFolder(b, a.File)
}

// importsFolder reports whether t is from the package of f, since a used file writes Vec2
// where a graph in another package writes geom.Vec2. A running game knows no import paths,
// and a folder's name says nothing of them, so there it may be that of any other folder.
func importsFolder(t *ir.GoType, f *ir.File) bool {
	if f.Package != "" {
		return path.Base(t.Path) == path.Base(f.Package)
	}
	return folder(f) != absolute(filepath.Dir(t.Pos.Filename))
}

func folder(f *ir.File) string { return absolute(filepath.Dir(f.Path)) }

func predeclared(name string) types.Type { return types.Universe.Lookup(name).Type() }

func isNumber(t ir.Type) bool { return t.Kind == ir.Int || t.Kind == ir.Float }

func isQuantity(t ir.Type) bool { return isNumber(t) || t.Kind == ir.Duration }
