package stubs

import (
	"maps"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/bind"
	"github.com/btgen/btgen/internal/gen"
)

// A Host is a Go type that lacks something.
type Host struct {
	// graph is the first graph with this host, widened to stand for them all.
	graph *bind.Graph
	pkg   *bind.Package
}

// Hosts returns the hosts that lack something, each once however many graphs
// share it.
func Hosts(outputs []*gen.Output) []*Host {
	var hosts []*Host
	for _, out := range outputs {
		if out.Gap == nil {
			continue
		}
		i := slices.IndexFunc(hosts, func(h *Host) bool {
			return h.graph.Gap.Package == out.Gap.Package && h.graph.Gap.Type == out.Gap.Type
		})
		if i < 0 {
			graph, gap := *out.Graph, *out.Gap
			graph.Homes, graph.Gap, gap.Methods = maps.Clone(out.Homes), &gap, nil
			i, hosts = len(hosts), append(hosts, &Host{graph: &graph, pkg: out.Package})
		}
		hosts[i].include(out.Graph)
	}
	return hosts
}

func (h *Host) include(g *bind.Graph) {
	maps.Copy(h.graph.Homes, g.Homes)
	gap := h.graph.Gap
	for _, m := range g.Gap.Methods {
		if !slices.ContainsFunc(gap.Methods, func(other bind.Method) bool { return other.Name == m.Name }) {
			gap.Methods = append(gap.Methods, m)
		}
	}
}

// Summary names what the host lacks.
func (h *Host) Summary() string {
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
