package trial

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/testing/difftest/randgraph"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

func caseOf(t *testing.T, archive []byte) *Case {
	t.Helper()
	path := filepath.Join(t.TempDir(), "case.txtar")
	if err := os.WriteFile(path, archive, 0o666); err != nil {
		t.Fatal(err)
	}
	c, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// reach records the kinds of event that each node of an agent has.
type reach [][16]bool

func newReach(tree *ir.Tree) reach { return make(reach, len(tree.Nodes)) }

func (reach) Begin(time.Duration) bool { return true }
func (reach) End(rt.Status)            {}
func (r reach) Event(e rt.Event)       { r[e.Node][e.Kind] = true }

// A differential test is worth little if its worlds leave most of a graph unvisited.
func TestWorldsReachMostNodes(t *testing.T) {
	reached, nodes, missed := map[ir.Kind]int{}, map[ir.Kind]int{}, map[ir.Kind]int{}
	for seed := range uint64(randgraph.Usual) {
		c := caseOf(t, RandomCase(seed))
		s, seen := newSubject(c, nil), newReach(c.Tree)
		for round := range uint64(comparisons * s.effort()) {
			w := newWorld(s, s.interpreted, seed<<8|round)
			w.quiet = true
			w.agent.Observe(seen)
			if w.play(steps).failed {
				t.Fatalf("%s\n%s", c.Text, w.log)
			}
		}
		if len(c.Tree.Nodes) > 100 {
			continue // Its many constant leaves would drown the counts.
		}
		for _, n := range c.Tree.Nodes {
			nodes[n.Kind]++
			if seen[n.ID][rt.Entered] {
				reached[n.Kind]++
			}
			if seen[n.ID][rt.Missed] {
				missed[n.Kind]++
			}
		}
	}
	for _, kind := range ir.Kinds() {
		if 2*reached[kind] <= nodes[kind] {
			t.Errorf("%s: %d of %d nodes were reached", kind, reached[kind], nodes[kind])
		}
	}
	for _, kind := range []ir.Kind{
		ir.Condition, ir.Guard, ir.Authority, ir.Await, ir.When, ir.Machine, ir.Score, ir.Selector, ir.TimeLimit, ir.Repeat, ir.Retry,
		ir.Cooldown, ir.Limit, ir.ForEach, ir.Wait, ir.Set, ir.Command, ir.Action, ir.Request, ir.Control,
	} {
		if missed[kind] == 0 {
			t.Errorf("no %s has a missing read", kind)
		}
	}
}

// faulty is an agent that loses something on the way.
type faulty struct {
	interp.Agent
	fault string
}

func (f faulty) Stop(reason rt.Status) {
	if f.fault == "Stop cancels nothing" {
		f.Reset()
		return
	}
	f.Agent.Stop(reason)
}

func (f faulty) Complete(ticket rt.Ticket, result rt.Status) bool {
	return f.Agent.Complete(ticket, result) || f.fault == "any ticket is accepted"
}

func (f faulty) UnmarshalBinary(data []byte) error {
	err := f.Agent.UnmarshalBinary(data)
	if err != nil && f.fault == "a failed load resets" || err == nil && f.fault == "loading stops the tree" {
		f.Reset()
	}
	return err
}

func (f faulty) Copy(h interp.Host) interp.Agent {
	if f.fault == "a copy shares its state" {
		return f
	}
	return faulty{f.Agent.Copy(h), f.fault}
}

func (f faulty) NextWake() time.Duration {
	if wake := f.Agent.NextWake(); f.fault != "it oversleeps" || wake == rt.Forever {
		return wake
	}
	return f.Agent.NextWake() + 1
}

var sink []byte

func (f faulty) Tick(dt time.Duration) rt.Status {
	switch f.fault {
	case "a tick allocates":
		sink = make([]byte, 64)
	case "time is off":
		dt++
	}
	return f.Agent.Tick(dt)
}

func TestPropertiesCatchFaults(t *testing.T) {
	c := caseOf(t, []byte(`-- graph.bt --
action walk()
request fetch()
tree T { repeat { sequence { walk; wait(1s); fetch } } }
-- scenario --
script walk running
tick 1s
> start walk: running
> tick: running
stop timeout
> cancel walk: timeout
`))
	for fault, property := range map[string]string{
		"":                        "",
		"Stop cancels nothing":    "Scenarios",
		"any ticket is accepted":  "SameAsInterpreter",
		"time is off":             "SameAsInterpreter",
		"a copy shares its state": "CopyGoesOn",
		"loading stops the tree":  "SnapshotGoesOn",
		"a failed load resets":    "DamagedSnapshots",
		"it oversleeps":           "SleeperMissesNothing",
		"a tick allocates":        "NoAllocations",
	} {
		engine := interp.Interpret(c.Tree)
		s := newSubject(c, func(h interp.Host, seed uint64) interp.Agent { return faulty{engine(h, seed), fault} })
		var broken strings.Builder
		for _, p := range Properties {
			if err := p.try(s, "case"); err != nil {
				fmt.Fprintf(&broken, "%s: %v\n", p.Name, err)
			}
		}
		if got := broken.String(); !strings.Contains(got, property) || property == "" && got != "" {
			t.Errorf("with the fault %q, want %q broken, got:\n%s", fault, property, got)
		}
	}
}

// The interpreter keeps the promises by itself, whatever generated code does.
func TestInterpreter(t *testing.T) {
	for seed := range uint64(randgraph.Usual / 2) {
		c := caseOf(t, RandomCase(seed))
		s := newSubject(c, interp.Interpret(c.Tree))
		for _, p := range Properties {
			p.rounds = 1
			if !s.portable && p.Name != "SameAsInterpreter" {
				continue
			}
			if err := p.try(s, fmt.Sprint(seed)); err != nil {
				t.Fatalf("%s, seed %d:\n%s\n%v", p.Name, seed, c.Text, err)
			}
		}
	}
}
