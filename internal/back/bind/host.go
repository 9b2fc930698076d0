package bind

import (
	"fmt"
	"go/types"
	"unicode"
	"unicode/utf8"

	"github.com/btgen/btgen/ir"
)

// A Gap is what a host lacks, and where that belongs.
type Gap struct {
	Type      string // the host's own name, even if the graph names an alias
	Package   string // the id of its package, as Writer.Qualify receives it
	File      string // the Go file that declares it, or "" if none does yet
	Interface bool
	Receiver  string
	Methods   []Method

	// PackageName returns the name of the package with an id.
	PackageName func(id string) string
}

// A host is the Go type that a graph's leaves, or the fields of a type declaration,
// are looked up in.
type host struct {
	*binder
	typ types.Type // the interface, or a pointer to the named type
	obj *types.TypeName
	gap Gap

	// These are listed once a method is missing, or params are looked for.
	members map[string]types.Object
	spare   []string   // the members that no declaration asks for, whose names may be slips
	broken  *types.Var // an embedded field whose type a Go error hides
}

func (b *binder) newHost(t *ir.GoType) *host {
	return &host{binder: b, gap: Gap{Type: t.Name, Package: b.graph.owner(t), Receiver: defaultReceiver(t.Name), PackageName: b.packageName}}
}

func (b *binder) bindHost() {
	decl := b.graph.File.Host
	funcs := usedFuncs(b.graph.File)
	h := b.newHost(decl.Type)
	t := b.resolveName(decl.Type, CodeMissingHost)
	if t == nil {
		if b.diags[len(b.diags)-1].Code == CodeMissingHost {
			h.gap.Methods, b.graph.Gap = methodsOf(funcs...), &h.gap
		}
		return
	}
	if !h.setType(t) {
		b.errorf(decl.Type.Pos, codeBadHost, "%s cannot be a host, because it is %s", decl.Type, b.spell(t.Underlying())).
			Fix = "name a struct or an interface; the tree takes a pointer to a struct by itself"
		return
	}
	b.graph.Bindings.HostIsInterface, b.graph.hosts[nil] = h.gap.Interface, h
	for _, tree := range b.graph.File.Trees {
		h.bindParams(tree)
	}
	for _, fn := range funcs {
		if b.signature(fn) {
			h.bindFunc(fn)
		}
	}
	if len(h.gap.Methods) > 0 {
		b.graph.Gap = &h.gap
	}
}

// setType notes the host's type, and reports whether such a type can have methods.
func (h *host) setType(t types.Type) bool {
	h.gap.Interface = types.IsInterface(t)
	h.typ = t
	h.relyOnEmbedded(t)
	if !h.gap.Interface {
		h.typ = types.NewPointer(t)
	}
	switch real := types.Unalias(t).(type) {
	case *types.Named:
		h.obj = real.Obj()
		for method := range real.Methods() {
			if name := method.Signature().Recv().Name(); name != "" && name != "_" {
				h.gap.Receiver = name
			}
		}
	case *types.Interface, *types.Struct:
		h.obj = t.(*types.Alias).Obj()
	default:
		return false
	}
	if h.obj.Pkg() != nil {
		h.gap.Type, h.gap.Package = h.obj.Name(), h.obj.Pkg().Path()
		h.gap.File = h.fileOf(h.obj)
	}
	_, isPointer := t.Underlying().(*types.Pointer)
	return !isPointer
}

func defaultReceiver(typeName string) string {
	first, _ := utf8.DecodeRuneInString(typeName)
	if !unicode.IsLetter(first) {
		return "h"
	}
	return string(unicode.ToLower(first))
}

func (h *host) bindFunc(fn *ir.Func) {
	var binding ir.Binding
	for _, m := range methodsOf(fn) {
		if found := h.bindMethod(m); m.Cancel {
			binding.Cancel = found.Name
		} else {
			binding = found
		}
	}
	h.graph.Bindings.Funcs[fn] = binding
}

// spellings returns the Go names that can stand for m, best first.
func (m Method) spellings() []string {
	if m.Cancel {
		return []string{m.Name, "c" + m.Name[1:]}
	}
	return []string{m.Name, ir.UnexportedGoName(m.Func.Name), m.Func.Name}
}

func (h *host) lookUp(name string) (obj types.Object, path []int) {
	obj, path, _ = types.LookupFieldOrMethod(h.typ, true, h.load(h.pkg.id()).types, name)
	return obj, path
}

// bindMethod binds the first spelling that fits. If none does, it reports what
// is wrong with the first that exists.
func (h *host) bindMethod(m Method) ir.Binding {
	var misfit types.Object
	var problem string
	for _, name := range m.spellings() {
		obj, index := h.lookUp(name)
		if obj == nil && index != nil && problem == "" {
			problem = "several embedded types have " + name
		}
		if obj == nil {
			continue
		}
		binding, why := h.fit(m, obj)
		if why == "" {
			return binding
		}
		if misfit == nil {
			misfit, problem = obj, why
		}
	}
	if misfit == nil {
		h.reportMissing(m, problem)
		return ir.Binding{}
	}

	m.Name = misfit.Name()
	d := h.errorf(m.Func.Pos, codeSignature, "%s.%s does not fit %s %s: %s; want %s",
		h.gap.Type, m.Name, m.Func.Kind, m.Func.Name, problem, h.wanted(m))
	d.Fix = "change the Go declaration, or the graph's"
	h.note(d, misfit.Pos(), "it is declared here as %s", h.spell(misfit.Type()))
	if isInvalid(misfit.Type()) {
		h.noteGoError(d, misfit)
	}
	return ir.Binding{}
}

// wanted returns the declaration that would fit.
func (h *host) wanted(m Method) string {
	w := Writer{Graph: h.graph, Qualify: h.qualify}
	if h.gap.Interface {
		return w.Signature(m)
	}
	text := fmt.Sprintf("func (%s *%s) %s", h.gap.Receiver, h.gap.Type, w.Signature(m, h.gap.Receiver))
	if m.isMember() {
		return fmt.Sprintf("a field %s %s, or %s", m.Name, w.Type(m.Func.Result), text)
	}
	return text
}
