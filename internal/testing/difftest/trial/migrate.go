package trial

import (
	"fmt"
	"math/rand/v2"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/testing/randedit"
)

// migratedSnapshots has both engines go on from a snapshot of another version of
// the graph. The interpreter plays that one, so it needs no code.
func migratedSnapshots(s *subject, seed uint64) error {
	if s.versions == nil || !s.portable {
		return nil
	}
	r := rand.New(rand.NewPCG(seed, 0))
	old := s.versions.Edit(r, randedit.Insert, randedit.Insert, randedit.Replace, randedit.Replace, randedit.Argue, randedit.Move, randedit.Wrap, randedit.Unwrap, randedit.Delete)
	if old == nil {
		return nil
	}
	before := subjectOf(old)
	w := newWorld(before, before.interpreted, seed)
	for range 6 {
		if w.play(1+w.below(6)).failed || !before.portable {
			return nil
		}
		data, _ := w.agent.AppendBinary(nil)
		run := func(e interp.Engine) *world {
			next := newWorld(s, e, w.facts[0]+seed)
			report, err := next.agent.Migrate(data)
			next.logf("Migrate: %v, %v", report, err)
			for _, id := range next.agent.AppendActive(nil) {
				next.ledger.work[id].open = isWork(s.tree.Nodes[id])
			}
			next.inspect()
			return next.play(6)
		}
		if err := agree("interpreter", run(s.interpreted), "generated", run(s.generated)); err != nil {
			return fmt.Errorf("from the nodes %v of\n%s\n%w", w.active, old, err)
		}
	}
	return nil
}

// subjectOf returns a version of a graph, which has no generated code.
func subjectOf(g *randedit.Graph) *subject { return newSubject(&Case{Tree: g.Tree}, nil) }
