// Package stubs writes the methods that a host lacks.
package stubs

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/btgen/btgen/internal/back/bind"
	"github.com/btgen/btgen/internal/back/gen"
	"github.com/btgen/btgen/ir"
)

// declarations returns the Go source that closes a gap: methods, after their
// type if that is missing too, or the lines to add to an interface.
func declarations(w bind.Writer, gap *bind.Gap) string {
	var parts []string
	if gap.File == "" {
		parts = append(parts, fmt.Sprintf("// %s hosts behavior trees.\ntype %[1]s struct{}\n", gap.Type))
	}
	for _, m := range gap.Methods {
		doc := "// " + m.Name + " " + purpose(m) + "\n"
		if gap.Interface {
			parts = append(parts, doc+w.Signature(m)+"\n")
			continue
		}
		body := "\t// TODO: implement.\n" + statements(w, m)
		// A parameter may not hide the receiver, or a name that the body uses.
		reserved := strings.FieldsFunc(gap.Receiver+" "+statements(w, m), func(r rune) bool {
			return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
		})
		parts = append(parts, fmt.Sprintf("%sfunc (%s *%s) %s {\n%s}\n", doc, gap.Receiver, gap.Type, w.Signature(m, reserved...), body))
	}
	return strings.Join(parts, "\n")
}

// purpose returns a method's doc comment, after its name.
func purpose(m bind.Method) string {
	name := fmt.Sprintf("the %s %s", m.Func.Kind, m.Func.Name)
	if m.Cancel {
		return "stops " + name + " when its branch is cancelled."
	}
	switch m.Func.Kind {
	case ir.CommandFunc:
		return "carries out " + name + ", and reports whether it succeeded."
	case ir.ActionFunc:
		return "runs " + name + ". It is called on each tick for\n// as long as it returns rt.Running."
	case ir.RequestFunc:
		complete := "Complete"
		if slices.ContainsFunc(m.Func.Params, func(p ir.Param) bool { return p.Out }) {
			complete += m.Name
		}
		return "starts " + name + ". If it returns rt.Running, the\n// tree waits until " + complete + " is called with the ticket."
	case ir.CompositeFunc, ir.DecoratorFunc:
		return "gives the next order for " + name + "."
	}
	return "answers " + name + ". It must not have side effects."
}

// statements returns a body with which the game already runs: work succeeds at
// once, and questions are answered with zero.
func statements(w bind.Writer, m bind.Method) string {
	if m.Cancel {
		return ""
	}
	switch m.Func.Kind {
	case ir.CommandFunc:
		return "\treturn true\n"
	case ir.ActionFunc, ir.RequestFunc:
		return "\treturn " + w.Runtime("Success") + "\n"
	case ir.CompositeFunc, ir.DecoratorFunc:
		return "\treturn " + w.Runtime("Finish") + "(" + w.Runtime("Success") + ")\n"
	}
	switch m.Func.Result.Kind {
	case ir.Go:
		return "\treturn *new(" + w.Type(m.Func.Result) + ")\n"
	case ir.String:
		return "\treturn \"\"\n"
	case ir.Bool:
		return "\treturn false\n"
	}
	return "\treturn 0\n"
}

// A Host is a Go type that lacks something.
type Host struct {
	graph *bind.Graph // the first graph with this host, whose Gap stands for them all
	pkg   *bind.Package
}

// Hosts returns the hosts that lack something, each once however many graphs
// share it.
func Hosts(outputs []*gen.Output) []*Host {
	var hosts []*Host
	gaps := map[string]*bind.Gap{}
	listed := map[string]bool{}
	for _, out := range outputs {
		if out.Gap == nil {
			continue
		}
		name := out.Gap.Package + "." + out.Gap.Type
		if gaps[name] == nil {
			graph, gap := *out.Graph, *out.Gap
			graph.Gap, gap.Methods, gaps[name] = &gap, nil, &gap
			hosts = append(hosts, &Host{graph: &graph, pkg: out.Package})
		}
		for _, m := range out.Gap.Methods {
			if !listed[name+"."+m.Name] {
				listed[name+"."+m.Name] = true
				gaps[name].Methods = append(gaps[name].Methods, m)
			}
		}
	}
	return hosts
}

// summary names what the host lacks.
func (h *Host) summary() string {
	var names []string
	gap := h.graph.Gap
	if gap.File == "" {
		names = append(names, "type "+gap.Type)
	}
	for _, m := range gap.Methods {
		names = append(names, m.Name)
	}
	return strings.Join(names, ", ")
}
