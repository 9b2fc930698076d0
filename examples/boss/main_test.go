package main

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/btgen/btgen/rt"
)

func Example() {
	main()
	// Output:
	//  0.00s  100 hp  wary      the ogre shouts: Who dares?
	//  0.00s  100 hp  wary      the ogre asks for a path
	//  0.25s  100 hp  wary      the ogre charges
	//  3.00s   90 hp  wary      the ogre hits with a slam
	//  3.75s   90 hp  wary      the ogre hits with a swipe
	//  4.50s   80 hp  wary      the ogre hits with a swipe
	//  5.25s   70 hp  wary      the ogre hits with a swipe
	//  6.00s   60 hp  wary      the ogre's attack is interrupted
	//  6.00s   60 hp  enraged   the ogre shouts: Enough!
	//  6.50s   60 hp  enraged   the ogre hits with a swipe
	//  7.00s   60 hp  enraged   the hero leaps away
	//  7.00s   60 hp  enraged   the ogre misses with a swipe
	//  7.00s   60 hp  enraged   the ogre asks for a path
	//  8.00s   60 hp  enraged   the ogre stops waiting: timeout
	//  8.25s   60 hp  enraged   a late path is dropped
	//  8.50s   60 hp  enraged   the ogre misses with a slam
	//  8.50s   60 hp  enraged   the ogre asks for a path
	//  8.75s   60 hp  enraged   the ogre charges
	//  9.00s   60 hp  enraged   the game is saved and loaded
	// 10.50s   60 hp  enraged   the ogre hits with a swipe
	// 11.00s   50 hp  enraged   the ogre hits with a sweep
	// 11.50s   50 hp  enraged   the ogre hits with a swipe
	// 12.00s   40 hp  enraged   the ogre hits with a swipe
	// 12.50s   40 hp  enraged   the ogre hits with a slam
	// 13.00s   30 hp  enraged   the ogre hits with a swipe
	// 13.50s   30 hp  enraged   the ogre hits with a swipe
	// 14.00s   20 hp  enraged   the ogre hits with a swipe
	// 14.50s   20 hp  enraged   the ogre hits with a swipe
	// 15.00s   10 hp  enraged   the ogre hits with a slam
	// 15.50s   10 hp  enraged   the ogre hits with a swipe
	// 16.00s    0 hp  enraged   the ogre's attack is interrupted
	// 16.00s    0 hp  defeated  the ogre shouts: Impossible...
}

// The fight has aborts, a timeout, and answers both timely and late, as Example shows.
func TestFightAllocatesNothing(t *testing.T) {
	paths, f := testPathfinder(t), new(Fight)
	allocs := testing.AllocsPerRun(10, func() {
		*f = newFight(paths, nil)
		play(f, saveTime)
		f.Tree.Stop(f, rt.Interrupted)
		play(f, endTime)
	})
	if allocs != 0 {
		t.Errorf("the fight allocates %v times", allocs)
	}
}

func TestLoadedFightGoesOnAsTheOriginal(t *testing.T) {
	paths := testPathfinder(t)
	for at := time.Duration(0); at < endTime; at += rt.Step(4) {
		original := newFight(paths, nil)
		if play(&original, at); original.Tree.Vars.Current == PhaseDefeated {
			return
		}
		var want, got strings.Builder
		loaded := reload(t, &original, &got)
		searching := paths.open > 0 // A search is not part of a saved game.
		original.log = &want
		play(&original, endTime)
		play(loaded, endTime)
		if loaded.Tree.Vars.Current != PhaseDefeated || !searching && got.String() != want.String() {
			t.Errorf("saved at %v, the fight goes on with\n%swant\n%s", at, &got, &want)
		}
	}
	t.Error("the ogre is never defeated")
}

func TestLoadedFightAsksForItsPathAgain(t *testing.T) {
	original := newFight(testPathfinder(t), nil)
	original.Update(0)
	loaded := reload(t, &original, nil)
	loaded.Update(0)

	stale, _ := original.paths.collect()
	if loaded.Tree.Complete(stale.ticket, stale.result) {
		t.Error("the loaded tree takes the answer to the original's question")
	}
	if loaded.Deliver(); loaded.Tree.Vars.Route != stale.path || stale.path.Len == 0 {
		t.Errorf("the route is %v, want %v", loaded.Tree.Vars.Route, stale.path)
	}
}

func testPathfinder(t *testing.T) *pathfinder {
	paths := startPathfinder()
	t.Cleanup(paths.close)
	return paths
}

// reload saves a fight and loads it with a pathfinder of its own, as a new process would.
func reload(t *testing.T, f *Fight, log io.Writer) *Fight {
	t.Helper()
	saved, err := save(f)
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := load(saved, testPathfinder(t), log)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}
