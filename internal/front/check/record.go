package check

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// typeKey returns the key of the type declaration for t, which u has written. It
// holds the package's last name, since one file writes Vec2 for another's geom.Vec2.
func (u *unit) typeKey(t *ir.GoType) key {
	return key{typeSpace, path.Base(cmp.Or(t.Path, u.file.Package, filepath.ToSlash(u.dir))), t.Name}
}

// record returns the declaration of the fields of t, whose key is k, or nil.
func (u *unit) record(k key, t *ir.GoType) *symbol {
	if s := u.scope.find(k); s != nil && sameGoType(s.record.Type, t) {
		return s
	}
	return nil
}

// described returns the named type t with its fields, if they are declared. As
// with an enum, a used file's declaration also says what the bare name means.
func (u *unit) described(t *ir.GoType) ir.Type {
	k := u.typeKey(t)
	s := u.record(k, t)
	if s == nil {
		for other := range u.scope.under(key{space: anyTypeSpace, name: t.Name}) {
			if t.File == nil && !sameGoType(other.record.Type, t) {
				continue
			}
			if s != nil {
				u.errorf(t.Pos, codeAmbiguousName, "files in two folders declare a type %s", t.Name).
					fix("import the package that you mean, and write its name before %s", t.Name).note(s.pos, "one is here").note(other.pos, "and the other here")
				return ir.Type{}
			}
			if s = other; t.File != nil {
				t.File = other.record.Type.File
			}
		}
	}
	if s == nil {
		u.opaque[k] = cmp.Or(u.opaque[k], t)
		return ir.Type{Kind: ir.Go, Go: t}
	}
	u.use(t.Pos, s)
	return ir.Type{Kind: ir.Go, Go: t, Struct: s.record}
}

// checkOpaque refuses a type whose fields u knows, and a file that it uses does
// not, since the values of that file would lack them.
func (u *unit) checkOpaque() {
	for _, used := range u.closure {
		for k, t := range used.opaque {
			if s := u.record(k, t); s != nil && s.unit != used {
				u.errorf(s.pos, codeBadType, "%s names the type %s, and cannot see its fields", filepath.Base(used.file.Path), t).
					fix("move this declaration to that file, or to one that it uses").note(t.Pos, "it is named here")
			}
		}
	}
}

func (u *unit) declareRecord(d *parse.Decl) {
	if d.Keyword != "type" {
		return
	}
	if t := u.namedGoType(d.Type, "what has fields", "type Spot { x, y float }"); t != nil {
		s := &symbol{key: u.typeKey(t), keyword: d.Keyword, pos: d.Type.Pos, decl: d, record: &ir.Struct{Pos: d.Type.Pos, Type: t}}
		if u.define(s) {
			u.file.Records, u.records = append(u.file.Records, s.record), append(u.records, s)
		}
	}
}

// declareFields fills in the file's records, now that each can name the others.
func (u *unit) declareFields() {
	for _, r := range u.records {
		for _, group := range r.decl.Vars {
			for _, p := range group.Params {
				s := &symbol{key: fieldKey(r.record, p.Name.Name), keyword: "field", pos: p.Name.Pos, decl: group, used: true}
				s.fn = &ir.Func{Pos: s.pos, Kind: ir.FieldFunc, Name: s.name, Doc: doc(group.Trivia), Result: u.resolveType(group.Type), Of: r.record}
				if u.define(s) {
					r.record.Fields = append(r.record.Fields, s.fn)
				}
			}
		}
	}
	for _, r := range u.records {
		u.countFields(r.record)
	}
}

func fieldKey(of *ir.Struct, name string) key { return key{fieldSpace, of.Pos.String(), name} }

// countFields returns how many fields a value of r holds, with those of the
// structs in it. It refuses too many, and a struct that holds itself.
func (u *unit) countFields(r *ir.Struct) int {
	counts := u.checker.fieldCounts
	if count, ok := counts[r]; ok {
		return count
	}
	counts[r] = -1
	count := len(r.Fields)
	for _, f := range r.Fields {
		t := f.Result
		for t.Elem != nil && t.Go.Form == ir.ArrayOf {
			t = *t.Elem
		}
		if t.Struct == nil || t.Go.Form != ir.Named {
			continue
		}
		inner := u.countFields(t.Struct)
		if count += max(inner, 0); inner < 0 {
			u.errorf(f.Pos, codeBadType, "%s holds itself, through the field %s", t, f.Name).
				fix("make the field a pointer or a slice; for a method that returns a %s, declare a query", t)
		}
	}
	if count > maxParams {
		u.errorf(r.Pos, codeTooLarge, "%s has too many fields, with those of the structs in it: the limit is %d", r.Type, maxParams).
			fix("list only the fields that graphs read")
		count = 0 // Those that hold it have no mistake of their own.
	}
	counts[r] = count
	return count
}

// selector checks x.name, which is a datum of an event or a field.
func (b *body) selector(e *parse.Selector) operand {
	if id, ok := e.X.(*parse.Ident); ok {
		s, enum := b.find(id.Name), b.scope.find(key{space: enumSpace, name: id.Name})
		switch {
		case s != nil && s.event != nil:
			return b.datum(*id, s, e.Name)
		case enum != nil && (s == nil || !s.isValue() || s.valueType().Kind == ir.EnumType):
			b.errorf(e.Pos, codeWrongType, "a member of an enum is written alone, without %s.", id.Name).
				fix("write %s", e.Name.Name).replace(b.member(ir.Type{Kind: ir.EnumType, Enum: enum.enum}, e.Name.Name) != nil, e.Pos, e.Name.Name)
			return invalid(e.Pos)
		}
	}
	x, name := b.expr(e.X, anyType), e.Name.Name
	if x.bad() {
		return invalid(e.Pos)
	}
	r, named := x.Type.Struct, x.Type.Go
	if named != nil && named.Form == ir.PointerTo {
		named = named.Elem
	}
	switch {
	case r != nil:
		if s := b.scope.find(fieldKey(r, name)); s != nil {
			b.use(e.Name.Pos, s)
			return operand{Expr: &ir.Expr{Op: ir.OpField, Type: s.fn.Result, Func: s.fn, Args: []*ir.Expr{x.Expr}}, dynamic: true, misses: x.misses || named != x.Type.Go}
		}
		var names []string
		for _, f := range r.Fields {
			names = append(names, f.Name)
		}
		b.unknown(e.Name.Pos, "field", name).fix("add it, with its type, to type %s", r.Type).
			note(r.Pos, "the fields of %s are declared here", r.Type).suggest(e.Name.Pos, b.closest(name, slices.Values(names)))
	case named != nil && named.Form == ir.Named && (named.File != nil || named.Path != ""):
		f := b.unknown(e.Name.Pos, "field", name).
			fix("in %s, declare the fields that graphs read, as in type %s { %s int }", filepath.Base(named.Pos.Filename), named, name)
		if named.Pos.Filename == e.Pos.Filename {
			f.declare("type %s { %s int }", named, name)
		}
	case x.Type.Elem != nil:
		b.errorf(e.Name.Pos, codeWrongType, "%s is a list, which has no fields", parse.FormatExpr(e.X)).
			fix("write len(%s) for its length, or %[1]s[0].%s for a field of an element", parse.FormatExpr(e.X), name)
	default:
		b.mismatch(x, e.Name.Pos, "%s has no fields", article(x.Type.String())).fix("pass it to a query that returns what you need")
	}
	return invalid(e.Pos)
}

func (b *body) index(e *parse.Index) operand {
	list, i := b.list(e.X, "what is indexed"), b.typed(e.Index, intType, "an index")
	switch {
	case list.bad() || i.bad():
	case isConst(i.Expr) && (i.Value.Int < 0 || list.Type.Go.Form == ir.ArrayOf && i.Value.Int >= int64(list.Type.Go.Len)):
		b.errorf(i.Pos, codeBadNumber, "%s has no element %d", article(list.Type.String()), i.Value.Int).
			fix("the first is %s[0], and the last %[1]s[len(%[1]s) - 1]", parse.FormatExpr(e.X))
	default:
		return operand{Expr: element(list.Expr, i.Expr), dynamic: true, misses: true}
	}
	return invalid(e.Pos)
}

func element(list, index *ir.Expr) *ir.Expr {
	return &ir.Expr{Pos: list.Pos, Op: ir.OpIndex, Type: *list.Type.Elem, Args: []*ir.Expr{list, index}}
}

// list checks e as a slice or array.
func (b *body) list(e parse.Expr, what string) operand {
	x := b.expr(e, anyType)
	if !x.bad() && x.Type.Elem == nil {
		b.mismatch(x, x.Pos, "%s must be a slice or array, not %s", what, describe(x)).
			fix("declare it with a type such as []Spot or [4]int, or read it in a query; to count, write repeat(n)")
		return invalid(x.Pos)
	}
	return x
}

func (b *body) length(e parse.Expr) operand {
	x := b.expr(e, anyType)
	switch {
	case x.bad():
	case x.Type.Elem != nil || x.Type == stringType || x.Type.Kind == ir.Go && x.Type.Go.Form == ir.MapOf:
		return apply(x.Pos, ir.OpLen, intType, x)
	default:
		b.mismatch(x, x.Pos, "len needs a slice, array, map or string, not %s", describe(x)).fix("declare it with a type such as []Spot, or count in a query")
	}
	return invalid(x.Pos)
}

// null returns nil as a value of the type that is expected. Whether a named type
// has one is for the binder to say.
func (b *body) null(pos ir.Pos, t ir.Type) operand {
	switch g := t.Go; {
	case t.Kind == ir.Invalid:
		b.errorf(pos, codeWrongType, "nothing here gives nil a type").fix("compare a value with it, as in foe != nil")
	case g == nil || g.Form == ir.ArrayOf || g.Form == ir.Named && g.File == nil && g.Path == "" && g.Name != "any" && g.Name != "error":
		b.errorf(pos, codeWrongType, "%s cannot be nil", article(t.String())).fix("only a pointer, slice, map or interface can; write a value of that type")
	default:
		return operand{Expr: constant(pos, t, ir.Value{})}
	}
	return invalid(pos)
}
