package bind

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/ir"
)

// checkVars checks the types of the file's vars and of its trees' private ones.
// Those of a used file are checked when that is bound.
func (b *binder) checkVars() {
	vars := slices.Clone(b.graph.File.Vars)
	for _, tree := range b.graph.File.Trees {
		vars = append(vars, tree.PrivateVars()...)
	}
	seen := map[ir.Pos]bool{} // A subtree's var appears once for each call.
	for _, v := range vars {
		if v.Type.Kind == ir.Go && !seen[v.Pos] {
			seen[v.Pos] = true
			b.checkVar(v)
		}
	}
}

func (b *binder) checkVar(v *ir.Var) {
	t := b.resolve(v.Type.Go)
	if t == nil {
		return
	}
	if part, _ := findPart(t, isImmutable, b.holdsItself); part != nil {
		b.errorf(v.Type.Go.Pos, codeGoType, "var %s cannot be a %s, because %s would hold itself", v.Name, v.Type, b.spell(part)).
			Fix = "store an id, or keep the value in the host and read it as a member"
		return
	}
	if part, where := findPart(t, isImmutable, isReference); part != nil {
		b.diags = append(b.diags, diag.Diagnostic{
			Pos: v.Pos, Severity: diag.Warning, Code: codeSharedVar,
			Message: fmt.Sprintf("var %s holds %s%s, which a copy of the tree shares with the original", v.Name, describe(part), where),
			Fix:     "store an id or plain data, or keep the value in the host and read it as a member",
		})
	}
}

// holdsItself reports whether t is a generated struct that has no finite size.
// Nothing else can make such a type invalid as a whole.
func (b *binder) holdsItself(t types.Type) bool {
	return b.isGenerated(t) && t.Underlying() == types.Typ[types.Invalid]
}

// checkComparison refuses == and != on a Go type where that would not compile
// or could panic.
func (b *binder) checkComparison(e *ir.Expr) {
	if e.Op != ir.OpEq && e.Op != ir.OpNe || e.Args[0].Type.Kind != ir.Go {
		return
	}
	t := b.resolve(e.Args[0].Type.Go)
	if t == nil {
		return
	}
	part, where := findPart(t, func(types.Type) bool { return false }, func(t types.Type) bool {
		return types.IsInterface(t) || isReference(t) && !types.Comparable(t)
	})
	if part == nil {
		return
	}
	verb, why := "is", "Go cannot compare"
	if where != "" {
		verb = "holds"
	}
	if types.IsInterface(part) {
		why = "can panic when compared"
	}
	b.errorf(e.Pos, codeNotComparable, "cannot compare values of %s: it %s %s%s, which %s", e.Args[0].Type, verb, describe(part), where, why).
		Fix = "declare a condition that compares them in Go"
}

// checkNil refuses nil for a type that has none, and a test for nil that could
// never pass.
func (b *binder) checkNil(e *ir.Expr) {
	value := e
	if e.Op == ir.OpIsNil {
		value = e.Args[0]
	} else if e.Op != ir.OpConst || e.Type.Kind != ir.Go {
		return
	}
	switch t := b.resolve(value.Type.Go); {
	case t != nil && !isReference(t):
		b.errorf(e.Pos, codeNotComparable, "%s cannot be nil, because it is %s", value.Type, b.spell(t.Underlying())).
			Fix = fmt.Sprintf("use a *%s, or a bool that says whether there is one", value.Type)
	case b.boxed[value.Func]:
		b.errorf(e.Pos, codeNotComparable, "%s is never nil, because its Go value is put into the interface %s", value.Func.Name, value.Type).
			Fix = "declare " + value.Func.Name + " with the type that it has in Go"
	}
}

// findPart returns the first part of a value of type t that is wanted, looking
// through arrays and structs but for those to skip. It also returns words that
// say which field that is, if it is one.
func findPart(t types.Type, skip, wanted func(types.Type) bool) (part types.Type, where string) {
	seen := map[types.Type]bool{}
	var visit func(t types.Type, fields []string) bool
	visit = func(t types.Type, fields []string) bool {
		if seen[t] || skip(t) {
			return false
		}
		seen[t] = true
		switch under := t.Underlying().(type) {
		case *types.Array:
			return visit(under.Elem(), fields)
		case *types.Struct:
			for field := range under.Fields() {
				if visit(field.Type(), append(fields, field.Name())) {
					return true
				}
			}
			return false
		}
		if wanted(t) {
			part = t
			if len(fields) > 0 {
				where = " in its field " + strings.Join(fields, ".")
			}
		}
		return part != nil
	}
	visit(t, nil)
	return part, where
}

// describe returns the kind of a type that refers to other memory, with its
// article, and "" for any other type.
func describe(t types.Type) string {
	switch under := t.Underlying().(type) {
	case *types.Pointer:
		return "a pointer"
	case *types.Slice:
		return "a slice"
	case *types.Map:
		return "a map"
	case *types.Chan:
		return "a channel"
	case *types.Signature:
		return "a function"
	case *types.Interface:
		return "an interface"
	case *types.Basic:
		if under.Kind() == types.UnsafePointer {
			return "a pointer"
		}
	}
	return ""
}

func isReference(t types.Type) bool { return describe(t) != "" }

// isImmutable reports whether t is like time.Time or netip.Addr: it hides its
// pointers, saves itself as a value, and only changes when it is decoded.
func isImmutable(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		return false
	}
	fields, ok := named.Underlying().(*types.Struct)
	if !ok || slices.ContainsFunc(slices.Collect(fields.Fields()), (*types.Var).Exported) {
		return false
	}
	saves := false
	for method := range named.Methods() {
		name := method.Name()
		_, byPointer := method.Signature().Recv().Type().(*types.Pointer)
		decodes := strings.HasPrefix(name, "Unmarshal") || name == "GobDecode" || name == "Scan"
		if byPointer && method.Exported() && !decodes {
			return false
		}
		saves = saves || name == "MarshalBinary" || name == "MarshalText"
	}
	// A method with a value receiver could still write to a slice or map.
	mutable, _ := findPart(fields, isImmutable, func(t types.Type) bool { return isReference(t) && describe(t) != "a pointer" })
	return saves && mutable == nil
}
