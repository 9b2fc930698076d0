package bind

import (
	"go/token"
	"slices"
	"strings"

	"github.com/btgen/btgen/ir"
)

// A Method is a method that a host needs for a declaration.
type Method struct {
	Name   string
	Func   *ir.Func
	Cancel bool // it is Func's Cancel method
}

func methodsOf(funcs ...*ir.Func) (methods []Method) {
	for _, fn := range funcs {
		methods = append(methods, Method{Name: ir.GoName(fn.Name), Func: fn})
		if fn.Cancels() {
			methods = append(methods, Method{Name: "Cancel" + ir.GoName(fn.Name), Func: fn, Cancel: true})
		}
	}
	return methods
}

// isMember reports whether a Go field can stand for m.
func (m Method) isMember() bool { return m.Func.Kind == ir.MemberFunc || m.Func.Kind == ir.FieldFunc }

// isAnswer reports whether a parameter arrives with a request's answer, so that
// the method does not have it.
func (m Method) isAnswer(p ir.Param) bool { return p.Out && m.Func.Kind == ir.RequestFunc }

// A shape is a method's signature apart from what the graph declares.
type shape struct {
	first     string // the type in rt of the first parameter, or ""
	params    []ir.Param
	rtResult  string // the type in rt of the result, or ""
	result    ir.Type
	mayBeVoid bool
}

func (m Method) shape() shape {
	if m.Cancel {
		return shape{first: "Cancel"}
	}
	s := shape{params: slices.DeleteFunc(slices.Clone(m.Func.Params), m.isAnswer)}
	switch m.Func.Kind {
	case ir.ActionFunc:
		s.first, s.rtResult = "Call", "Status"
	case ir.RequestFunc:
		s.first, s.rtResult = "Request", "Status"
	case ir.CompositeFunc, ir.DecoratorFunc:
		s.first, s.rtResult = "Control", "Order"
	case ir.CommandFunc, ir.ConditionFunc:
		s.result, s.mayBeVoid = ir.Type{Kind: ir.Bool}, m.Func.Kind == ir.CommandFunc
	default:
		s.result = m.Func.Result
	}
	return s
}

// owner returns the id of the package that declares a named type, or "" if the
// type is predeclared or its file has no known home.
func (g *Graph) owner(t *ir.GoType) string {
	if home := g.Homes[t.File]; t.Path == "" && home != nil {
		return home.id()
	}
	return t.Path
}

// A Writer writes the types and signatures of a graph as Go.
type Writer struct {
	Graph *Graph

	// Qualify returns the name by which the code refers to a package, or "" if
	// the code is in it.
	Qualify func(path string) string
}

// Type returns the Go spelling of t.
func (w Writer) Type(t ir.Type) string { return t.AsGo().Format(w.named) }

// Runtime returns the Go spelling of a name in package rt.
func (w Writer) Runtime(name string) string { return w.named(&ir.GoType{Name: name, Path: rtPath}) }

func (w Writer) named(t *ir.GoType) string {
	if owner := w.Graph.owner(t); owner != "" {
		if qualifier := w.Qualify(owner); qualifier != "" {
			return qualifier + "." + t.Name
		}
	}
	return t.Name
}

// Signature returns a method's name, parameters and result. No parameter has
// one of the reserved names.
func (w Writer) Signature(m Method, reserved ...string) string {
	taken := slices.Clip(reserved)
	free := func(name string) string {
		for slices.Contains(taken, name) || token.IsKeyword(name) {
			name += "Arg"
		}
		taken = append(taken, name)
		return name
	}

	s := m.shape()
	var params []string
	for _, p := range s.params {
		typ := w.Type(p.Type)
		if p.Out {
			typ = "*" + typ
		}
		params = append(params, free(ir.UnexportedGoName(p.Name))+" "+typ)
	}
	if s.first != "" {
		name := strings.ToLower(s.first[:1])
		if slices.Contains(taken, name) {
			name = strings.ToLower(s.first)
		}
		params = append([]string{free(name) + " " + w.Runtime(s.first)}, params...)
	}
	text := m.Name + "(" + strings.Join(params, ", ") + ")"
	switch {
	case s.rtResult != "":
		return text + " " + w.Runtime(s.rtResult)
	case s.result.Kind != ir.Invalid:
		return text + " " + w.Type(s.result)
	}
	return text
}
