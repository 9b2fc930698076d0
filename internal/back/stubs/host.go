package stubs

import (
	"strings"

	"github.com/btgen/btgen/internal/back/bind"
	"github.com/btgen/btgen/internal/back/gen"
)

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
