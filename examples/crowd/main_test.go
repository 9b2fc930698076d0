package main

import (
	"testing"

	"github.com/btgen/btgen/rt"
)

func TestTheFlockDoesEverything(t *testing.T) {
	p := newPasture(1000)
	for range 5 * framesPerSecond {
		p.update(rt.Step(framesPerSecond))
	}
	doing := p.census()
	for _, leaf := range []string{"graze", "rest", "seek_water", "flee"} {
		if doing[leaf] == 0 {
			t.Errorf("no sheep is at %s: %v", leaf, doing)
		}
	}
}

func TestFramesAllocateNothing(t *testing.T) {
	p := newPasture(100)
	allocations := testing.AllocsPerRun(1, func() {
		for range 30 * framesPerSecond { // Long enough for aborts and timeouts.
			p.update(rt.Step(framesPerSecond))
		}
		for i := range p.flock {
			s := &p.flock[i]
			s.tree.Complete(rt.Ticket{}, rt.Success)
			s.tree.Stop(s, rt.Interrupted)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
