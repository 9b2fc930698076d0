package trial

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/testing/difftest/randgraph"
	"github.com/btgen/btgen/internal/testing/randedit"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

var editedGraphs = flag.Uint64("edited", randgraph.Usual/2, "how many graphs TestMigrationsAcrossRandomEdits edits")

// patch is one edit to a graph.
type patch struct {
	old, now       *randedit.Graph
	before, after  *subject
	origins, heirs []rt.NodeID // by new node and by old node, or -1
	foreseen       []string
}

func TestMigrationsAcrossRandomEdits(t *testing.T) {
	tried, lossy, compared := map[randedit.Kind]int{}, map[randedit.Kind]int{}, 0
	for seed := range *editedGraphs {
		files := randgraph.Graph(seed)
		for i := range files { // The number types of a named host follow from places in the text.
			files[i].Data = bytes.Replace(files[i].Data, fmt.Appendf(nil, "host Agent%d", seed), []byte("const no_host = 0"), 1)
		}
		graph, err := randedit.New(files)
		if err != nil {
			t.Fatal(err)
		}
		r, s := rand.New(rand.NewPCG(seed, 1)), subjectOf(graph)
		for round := 0; round < 8 && s.portable && len(s.tree.Nodes) < 100; round++ {
			next := graph.Edit(r, randedit.Kinds...)
			if next == nil {
				break
			}
			p := &patch{old: graph, now: next, before: s, after: subjectOf(next), origins: next.From(graph), heirs: graph.From(next)}
			if p.foreseen, err = interp.Foresee(graph.Tree, next.Tree); err != nil {
				t.Fatalf("%v\n%s\n%s", err, graph, next)
			}
			w := newWorld(s, s.interpreted, r.Uint64())
			for range 4 {
				w.play(1 + r.IntN(5))
				moved, report, err := p.migrate(w)
				if err == nil && p.isAwayFrom(w.active) {
					compared++
					err = p.sameCalls(w, moved)
				}
				if err == nil {
					err = moved.play(8).err()
				}
				if err != nil {
					t.Errorf("seed %d, %s, with the nodes %v running: %v\n%q\n\n%s\n%s", seed, next.Made, w.active, err, report.Dropped, graph, next)
					break
				}
				tried[next.Made]++
				lossy[next.Made] += min(len(report.Dropped), 1)
			}
			graph, s = next, p.after
		}
	}
	t.Log("tried", tried, "with a loss", lossy, "away from the running path", compared)
	for _, kind := range []randedit.Kind{randedit.Label, randedit.Pin, randedit.AddVar, randedit.Rename, randedit.Argue, randedit.Insert, randedit.Move, randedit.Wrap} {
		if 50*lossy[kind] >= tried[kind] || lossy[kind] > 0 && (kind == randedit.AddVar || kind == randedit.Rename) {
			t.Errorf("%s: %d of %d migrations lose something", kind, lossy[kind], tried[kind])
		}
	}
}

// migrate returns a copy of the world that has moved to the new graph.
func (p *patch) migrate(w *world) (moved *world, report rt.Report, err error) {
	data, _ := w.agent.AppendBinary(nil)
	moved = w.fork()
	moved.subject, moved.newAgent, moved.ledger = p.after, p.after.interpreted, newLedger(p.after.tree)
	moved.adopt(moved.newAgent(moved, 0))
	refusal := moved.agent.UnmarshalBinary(data)
	if report, err = moved.agent.Migrate(data); err != nil {
		return nil, report, err
	}
	lost := len(report.Dropped) > 0
	if errors.Is(refusal, rt.ErrOtherGraph) != lost || lost && p.foreseen == nil {
		return nil, report, fmt.Errorf("UnmarshalBinary gives %v, and Foresee %q", refusal, p.foreseen)
	}

	c := p.after.tree.Layout(nowhere{}).Load(data, impl.Ready, true)
	pairs := c.Pairs()
	for old, now := range pairs {
		if !p.mayBe(old, now) {
			return nil, report, fmt.Errorf("node %d is taken for node %d", old, now)
		}
	}
	// Each piece of work goes on in the new ledger, or else is reported.
	active := moved.agent.AppendActive(nil)
	var orphans []rt.Work
	for id, work := range w.ledger.work {
		now, matched := pairs[rt.NodeID(id)]
		if pairs == nil {
			now, matched = rt.NodeID(id), true
		}
		if work.open && matched && slices.Contains(active, now) {
			moved.ledger.work[now] = work
		} else if work.open && !work.answered {
			orphans = append(orphans, rt.Work{Name: w.tree.Nodes[id].Name, Node: rt.NodeID(id)})
		}
	}
	moved.ledger.tickets = slices.Clone(w.ledger.tickets)
	moved.ledger.dropTickets()
	if !slices.Equal(report.Work, orphans) {
		return nil, report, fmt.Errorf("the report has the work %v, want %v", report.Work, orphans)
	}
	saved, _ := moved.agent.AppendBinary(nil)
	if !savesAgain(moved, saved) {
		return nil, report, errors.New("the migrated tree does not load its own snapshot")
	}
	return moved, report, nil
}

// nowhere is the ir.Storage of a layout that only matches nodes.
type nowhere struct{}

func (nowhere) Cursor(*ir.Node) (int, uint64, uint64) { return 0, 0, 0 }
func (nowhere) Find(*ir.Node, ir.Saved) (int, uint8)  { return 0, 0 }

// mayBe reports whether a new node is an old one, or would be after another edit with the same text.
func (p *patch) mayBe(old, now rt.NodeID) bool {
	was, is := p.old.Tree.Nodes[old], p.now.Tree.Nodes[now]
	switch origin := p.origins[now]; {
	case origin == old:
		return true
	case p.now.Made == randedit.Replace && origin < 0 && p.heirs[old] < 0:
		return true
	case p.now.Made == randedit.Wrap || p.now.Made == randedit.Unwrap:
		// It is one of two like nodes, of which one is around the other.
		return (origin < 0 || p.heirs[old] < 0) && (was.Text == is.Text || was.Text == "" && was.Record(p.old.Tree.Shapes()) == nil)
	case p.now.Made == randedit.Move:
		return origin >= 0 && text(was) == text(p.old.Tree.Nodes[origin])
	}
	return false
}

func text(n *ir.Node) string {
	s := fmt.Sprintf("%s(%s) %q %s {", n.Word(), n.Text, n.Label, n.Pin)
	for _, c := range n.Children {
		s += text(c)
	}
	return s + "}"
}

// isAwayFrom reports whether the edit has changed no running node, and nothing that is read
// without being entered: an entry test, a score or case, or which events get a round.
func (p *patch) isAwayFrom(active []rt.NodeID) bool {
	if p.now.Made == randedit.Rename || len(p.old.Tree.ReadEvents()) != len(p.now.Tree.ReadEvents()) || p.old.Tree.Draws() != p.now.Tree.Draws() {
		return false
	}
	oldShapes, shapes := p.old.Tree.Shapes(), p.now.Tree.Shapes()
	for _, changed := range p.now.Changed(p.old) {
		if slices.Contains(active, changed.ID) || changed.Kind.Info().Inside != "" {
			return false
		}
		for n := changed; n != nil; n = n.Parent {
			heir := p.heirs[n.ID]
			if heir < 0 || oldShapes[n.ID].CanSkip != shapes[heir].CanSkip ||
				n.Parent != nil && (n.Parent.AbortSelf || n.Parent.AbortLower) && (oldShapes[n.ID].HasEntryTest || shapes[heir].HasEntryTest) {
				return false
			}
		}
	}
	return true
}

var nodeInLog = regexp.MustCompile(`node \d+|Node:\d+`)

// sameCalls plays both graphs, until the old one enters what the edit has changed.
func (p *patch) sameCalls(w, moved *world) error {
	old, seen := w.fork(), newReach(w.tree)
	if err := old.reload(); err != nil {
		return err
	}
	old.agent.Observe(seen)
	calls := func(w *world, origins []rt.NodeID) []string {
		lines := slices.DeleteFunc(w.log, func(line string) bool { return !strings.HasPrefix(line, "  ") && !strings.HasPrefix(line, "Tick") })
		for i := range lines {
			lines[i] = nodeInLog.ReplaceAllStringFunc(lines[i], func(text string) string {
				if id, _ := strconv.Atoi(text[len("node "):]); origins != nil {
					return text[:len("node ")] + fmt.Sprint(origins[id])
				}
				return text
			})
		}
		w.log = nil
		return lines
	}
	moved = moved.fork()
	// The worlds must draw from the same lists.
	same := *p.after
	same.vars = slices.DeleteFunc(slices.Clone(same.vars), func(v *ir.Var) bool {
		return !slices.ContainsFunc(old.vars, func(o *ir.Var) bool { return o.Name == v.Name })
	})
	if moved.subject = &same; len(same.answerable) != len(old.answerable) {
		return nil
	}
	for range 8 {
		want, got := calls(old.play(1), nil), calls(moved.play(1), p.origins)
		if slices.ContainsFunc(p.now.Changed(p.old), func(n *ir.Node) bool { return seen[n.ID][rt.Entered] }) {
			return nil
		}
		if err := compare("without the edit", want, "with it", got); err != nil {
			return err
		}
	}
	return nil
}
