package main

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/btgen/btgen/rt"
)

func Example() {
	main()
	// Output:
}

func TestFightAllocatesNothing(t *testing.T) {
	paths := startPathfinder()
	defer paths.close()
	f := new(Fight)
	allocs := testing.AllocsPerRun(10, func() {
		*f = newFight(paths, nil)
		play(f, endTime)
	})
	if allocs != 0 {
		t.Errorf("the fight allocates %v times", allocs)
	}
}

func TestLoadedFightGoesOnAsTheOriginal(t *testing.T) {
	paths := startPathfinder()
	defer paths.close()
	for at := time.Duration(0); ; at += rt.Step(4) {
		original := newFight(paths, nil)
		if play(&original, at); original.Tree.Vars.Current == PhaseDefeated {
			return
		}
		saved, err := save(&original)
		if err != nil {
			t.Fatal(err)
		}
		var want, got strings.Builder
		loaded, err := load(saved, paths, &got)
		if err != nil {
			t.Fatal(err)
		}
		searching := paths.open > 0
		original.log = &want
		play(&original, endTime)
		play(loaded, endTime)
		if searching {
			// The loaded fight asks again, and so runs a frame late.
			if first, _, _ := strings.Cut(got.String(), "\n"); !strings.HasSuffix(first, "asks for a path") {
				t.Errorf("saved at %v during a search, the fight goes on with %q", at, first)
			}
		} else if diff := cmp.Diff(want.String(), got.String()); diff != "" {
			t.Errorf("saved at %v (-original +loaded):\n%s", at, diff)
		}
	}
}
