package trial

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/testing/difftest/randgraph"
	"github.com/btgen/btgen/internal/testing/randedit"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// forReloads tries a property on random graphs.
func forReloads(t *testing.T, try func(g *randedit.Graph, seed uint64) error) {
	for seed := range uint64(60) {
		g, err := randedit.New(randgraph.Graph(seed))
		if err == nil {
			err = try(g, seed)
		}
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, g)
		}
	}
}

func TestReloadingTheSameTextChangesNothing(t *testing.T) {
	forReloads(t, func(g *randedit.Graph, seed uint64) error {
		s := subjectOf(g)
		plain, reloaded := newWorld(s, s.interpreted, seed), newWorld(s, s.interpreted, seed)
		plain.panics, reloaded.panics = true, true
		reload := interp.Reloader(reloaded.agent, reloaded.agent)
		for range steps {
			fresh := s.interpreted(reloaded, 0)
			reload(reloaded.agent, fresh)
			reloaded.adopt(fresh)
			reloaded.play(1)
		}
		return agree("never reloaded", plain.play(steps), "reloaded", reloaded)
	})
}

// TestReloadingRandomEdits leaves it to each world's ledger that a start has exactly one
// end or cancel. Several worlds go through the same edits, so that they share plans.
func TestReloadingRandomEdits(t *testing.T) {
	var kept, cancelled int
	forReloads(t, func(g *randedit.Graph, seed uint64) error {
		r, s := rand.New(rand.NewPCG(seed, 0)), subjectOf(g)
		var worlds []*world
		for i := range uint64(6) {
			worlds = append(worlds, newWorld(s, s.interpreted, seed<<8+i).play(5))
		}
		for range 6 {
			next := g.Edit(r, randedit.Kinds...)
			if next == nil {
				break
			}
			s = subjectOf(next)
			reload := interp.Reloader(worlds[0].agent, s.interpreted(nil, 0))
			for _, w := range worlds {
				k, c, err := w.reloadAs(s, reload, next.From(g))
				if kept, cancelled = kept+k, cancelled+c; err == nil {
					err = w.play(r.IntN(4)).err()
				}
				if err != nil {
					return fmt.Errorf("%w\nin the edit (%s) from\n%s\nto\n%s\nof", err, next.Made, g, next)
				}
			}
			g = next
		}
		return nil
	})
	if kept < 200 || cancelled < 20 {
		t.Errorf("the edits have kept %d pieces of work and cancelled %d, which shows too little", kept, cancelled)
	}
}

// formerHost is a world as the old version of its tree sees it.
type formerHost struct {
	*world
	ledger *ledger
}

func (h formerHost) Cancel(_ *ir.Func, c rt.Cancel) { h.ledger.cancelled(c) }

func (h formerHost) Control(*ir.Func, rt.Control, []interp.Value) rt.Order { return 0 }

// reloadAs moves a world to an edited tree, and ticks it. It returns how many actions and
// requests have gone on, and how many have not.
func (w *world) reloadAs(s *subject, reload func(old, fresh interp.Agent), origins []rt.NodeID) (kept, cancelled int, err error) {
	was, fresh := w.ledger.clone(), s.interpreted(w, 0)
	reload(w.agent.Copy(formerHost{w, &was}), fresh)
	if saved, err := w.agent.AppendBinary(nil); err == nil && s.portable {
		migrated := s.interpreted(w, 0)
		migrated.Migrate(saved)
		want, _ := migrated.AppendBinary(nil)
		if got, _ := fresh.AppendBinary(nil); !bytes.Equal(got, want) && w.tree.Draws() == s.tree.Draws() {
			return 0, 0, fmt.Errorf("the reloaded tree is\n%x, and the migrated one\n%x", got, want)
		}
	}

	w.subject, w.ledger = s, ledger{tree: s.tree, work: make([]work, len(s.tree.Nodes)), tickets: was.tickets}
	for _, id := range fresh.AppendActive(nil) {
		n := s.tree.Nodes[id]
		if !isWork(n) {
			continue
		}
		from := int(origins[id])
		if from < 0 || !was.work[from].open { // No text tells two nodes apart that are the same.
			from = slices.IndexFunc(was.tree.Nodes, func(old *ir.Node) bool { return was.work[old.ID].open && old.Name == n.Name })
		}
		if from < 0 {
			return 0, 0, fmt.Errorf("node %d runs, and has never started", id)
		}
		w.ledger.work[id], was.work[from], kept = was.work[from], work{}, kept+1
	}
	left := func() (n int) {
		for id, work := range was.work {
			if work.open && !was.endsUnseen(rt.NodeID(id)) {
				n++
			}
		}
		return n
	}
	cancelled = left()
	w.adopt(fresh)
	w.survive(func() { w.agent.Tick(0) })
	if w.inspect(); left() > 0 {
		err = fmt.Errorf("work is left that has no place, and was not cancelled: %v", was.work)
	}
	return kept, cancelled, err
}
