package bind

import (
	"path/filepath"
	"slices"

	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/ir"
)

// setStamps lists the used files whose stamps the graph's code can name, in
// every build that it is part of. All targets must be bound.
func (b *binder) setStamps(targets map[*ir.File]*Graph) {
	g := b.graph
	if len(g.File.Trees) == 0 {
		return // Its code copies nothing from other files.
	}
	reachable := map[*Package]bool{b.pkg: true}
	for _, use := range g.typeUses() {
		if use.spelled && use.Path == "" {
			reachable[g.Homes[use.File]] = true
		}
	}
	cleared := map[*Package]bool{}
	for _, file := range g.File.Closure() {
		home, used := g.Homes[file], targets[file]
		if _, known := reachable[home]; !known {
			problem, _ := b.importProblem(home.id())
			reachable[home] = problem == "" && home.Module == b.pkg.Module && !b.leadsBack(home, cleared)
			if !reachable[home] {
				clear(cleared) // The search may have been cut short.
			}
		}
		if used != g && reachable[home] && (!used.Test || g.Test && home == b.pkg) &&
			(used.Bindings.Constraint == "" || used.Bindings.Constraint == g.Bindings.Constraint) {
			g.Bindings.Stamps = append(g.Bindings.Stamps, file)
		}
	}
}

// leadsBack reports whether the stamps that a package's graphs name may make it
// import the graph's own package, which outlines do not show.
func (b *binder) leadsBack(pkg *Package, seen map[*Package]bool) bool {
	if pkg == nil || pkg == b.pkg || seen[pkg] {
		return pkg == b.pkg
	}
	seen[pkg] = true
	for id := range b.targetsReached(pkg.id()) {
		if b.leadsBack(b.targets[id], seen) {
			return true
		}
	}
	return slices.ContainsFunc(pkg.Graphs, func(g *Graph) bool {
		return slices.ContainsFunc(g.File.Uses, func(used *ir.File) bool {
			if home := b.graph.Homes[used]; home != nil {
				return b.leadsBack(home, seen)
			}
			return load.Abs(filepath.Dir(used.Path)) == b.pkg.Dir
		})
	})
}
