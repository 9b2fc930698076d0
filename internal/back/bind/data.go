package bind

import (
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/btgen/btgen/ir"
)

// declaredFields returns the fields of a file's own type declarations.
func declaredFields(file *ir.File) (fields []*ir.Func) {
	for _, s := range file.Records {
		fields = append(fields, s.Fields...)
	}
	return fields
}

// bindFields binds the fields that the file declares, and those of other files
// that its trees read.
func (b *binder) bindFields() {
	fields := declaredFields(b.graph.File)
	for _, tree := range b.graph.File.Trees {
		fields = append(fields, tree.Fields()...)
	}
	for _, field := range fields {
		h, seen := b.graph.hosts[field.Of]
		if !seen {
			h = b.fieldOwner(field.Of)
			b.graph.hosts[field.Of] = h
		}
		if _, bound := b.graph.Bindings.Funcs[field]; h != nil && !bound && b.signature(field) {
			h.bindFunc(field)
			h.checkPath(field)
		}
	}
}

// fieldOwner returns the Go type of a type declaration, or else reports why there
// is none. Generated code tests for nil only where the graph writes a pointer.
func (b *binder) fieldOwner(s *ir.Struct) *host {
	h, t := b.newHost(s.Type), b.resolve(s.Type)
	if t == nil {
		return nil
	}
	if !h.setType(t) || h.gap.Interface {
		b.errorf(s.Type.Pos, codeGoType, "a graph cannot read fields of %s, because it is %s", s.Type, b.spell(t.Underlying())).
			Fix = "declare the fields of a struct, and write * where it is a pointer; or read them with queries that take the value"
		return nil
	}
	return h
}

// checkPath refuses a field that is promoted through something that can be nil,
// and notes whether it needs a pointer.
func (h *host) checkPath(field *ir.Func) {
	name := h.graph.Bindings.Funcs[field].Name
	obj, path := h.lookUp(name)
	if obj == nil {
		return
	}
	t := h.obj.Type()
	for _, i := range path[:len(path)-1] {
		embedded := t.Underlying().(*types.Struct).Field(i)
		if t = embedded.Type(); types.IsInterface(t) || describe(t) == "a pointer" {
			d := h.errorf(field.Pos, codeSignature, "%s has %s through its embedded %s, which can be nil", h.gap.Type, name, h.spell(t))
			d.Fix = "declare " + embedded.Name() + " as a field and read " + field.Name + " of that, or give " + h.gap.Type + " a method of its own"
			h.note(d, embedded.Pos(), "it is embedded here")
			return
		}
	}
	_, isMethod := obj.(*types.Func)
	h.byPointer[field] = isMethod && types.NewMethodSet(h.obj.Type()).Lookup(obj.Pkg(), name) == nil
}

// checkReceiver refuses a method with a pointer receiver on a value that has no address.
func (b *binder) checkReceiver(e *ir.Expr) {
	if e.Op == ir.OpField && b.byPointer[e.Func] && !b.hasAddress(e) {
		owner := e.Func.Of.Type
		b.errorf(e.Pos, codeSignature, "%s.%s needs a pointer, and this %[1]s is a copy", owner, b.graph.Bindings.Funcs[e.Func].Name).
			Fix = "give the method a value receiver, or let the host give a *" + owner.String()
	}
}

// hasAddress reports whether what a field or element is read from has an address in Go.
func (b *binder) hasAddress(part *ir.Expr) bool {
	switch e := part.Args[0]; {
	case e.Op == ir.OpVar || e.Type.Go.Form == ir.PointerTo || e.Type.Go.Form == ir.SliceOf:
		return true
	case e.Op == ir.OpIndex:
		return b.hasAddress(e)
	default:
		binding := b.graph.Bindings.Funcs[e.Func]
		return binding.Field && binding.Result == nil && (e.Op == ir.OpCall || b.hasAddress(e))
	}
}

// bindParams finds the field or method that gives a tree its params, by its type.
// One that holds them by value is refused, since the tree would silently ignore it.
func (h *host) bindParams(tree *ir.Tree) {
	if tree.Params() == nil {
		return
	}
	want, pos := tree.ParamsName(), h.graph.File.Host.Type.Pos
	var found []string
	var misfit types.Object
	h.listMembers()
	for _, name := range slices.Sorted(maps.Keys(h.members)) {
		obj, _ := h.lookUp(name)
		if obj == nil {
			continue
		}
		t := obj.Type()
		sig, callable := t.Underlying().(*types.Signature)
		if callable && sig.Params().Len() == 0 && sig.Results().Len() == 1 {
			t = sig.Results().At(0).Type()
		}
		switch pointer, ok := types.Unalias(t).(*types.Pointer); {
		case ok && isNamed(pointer.Elem(), h.pkg.id(), want):
			h.graph.Bindings.Params[tree] = ir.Binding{Name: name, Field: !callable}
			if found = append(found, name); name == want {
				return
			}
		case name == want || isNamed(t, h.pkg.id(), want):
			misfit = obj
		}
	}
	for _, obj := range h.members {
		h.needsOthers = h.needsOthers || h.alone && isInvalid(obj.Type())
	}
	if found == nil && misfit != nil {
		d := h.errorf(pos, codeSignature, "%s.%s cannot give tree %s its params: it is %s", h.gap.Type, misfit.Name(), tree.Name, h.spell(misfit.Type()))
		d.Fix = "make it a *" + want + ", or a method that takes nothing and returns one"
		h.note(d, misfit.Pos(), "it is declared here")
	} else if len(found) > 1 {
		h.errorf(pos, codeSignature, "%s has more than one *%s for tree %s: %s", h.gap.Type, want, tree.Name, strings.Join(found, ", ")).
			Fix = "add a method " + want + " that returns the one in force"
	}
}

// allFields returns the fields of a struct, or of a pointer to one, and of all that it embeds.
func allFields(t types.Type, seen map[types.Type]bool) (all []*types.Var) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if fields, ok := t.Underlying().(*types.Struct); ok && !seen[t] {
		seen[t] = true
		for field := range fields.Fields() {
			if all = append(all, field); field.Embedded() {
				all = append(all, allFields(field.Type(), seen)...)
			}
		}
	}
	return all
}
