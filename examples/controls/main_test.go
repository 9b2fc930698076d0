package main

import (
	"strings"
	"testing"

	"github.com/btgen/btgen/rt"
)

func Example() {
	main()
	// Output:
	// 0.00s  step 0   plans a path
	// 1.00s  step 4   plans a path
	// 2.00s  step 8   plans a path
	// 2.00s  step 8   is stuck
	// 2.00s  step 8   wiggles
	// 2.50s  step 8   plans a path
	// 2.50s  step 8   is stuck
	// 2.50s  step 8   backs up
	// 2.75s  step 6   plans a path
	// 3.25s  step 8   is stuck
	// 3.25s  step 8   honks
	// 3.25s  step 8   plans a path
	// 4.25s  step 12  plans a path
	// 4.50s  step 14  arrives
	// success
}

func TestDeliveryAllocatesNothing(t *testing.T) {
	tree, robot := NewPorterTree(0), new(Robot)
	allocs := testing.AllocsPerRun(10, func() {
		tree.Reset()
		*robot = Robot{}
		if got := deliver(&tree, robot); got != rt.Success {
			t.Errorf("the delivery ends in %v", got)
		}
	})
	if allocs != 0 {
		t.Errorf("a delivery makes %v allocations", allocs)
	}
}

// The turn and the time of the next plan are in the tree, so it can be saved
// and loaded into a new one between any two ticks.
func TestSnapshotHoldsTheControlNodes(t *testing.T) {
	var want, got strings.Builder
	tree := NewPorterTree(0)
	deliver(&tree, &Robot{log: &want})

	tree = NewPorterTree(0)
	for robot := (&Robot{log: &got}); step(&tree, robot) == rt.Running; {
		saved, err := tree.MarshalBinary()
		if err != nil {
			t.Fatal(err)
		}
		tree = NewPorterTree(0)
		if err := tree.UnmarshalBinary(saved); err != nil {
			t.Fatal(err)
		}
	}
	if got.String() != want.String() {
		t.Errorf("got\n%s\nwant\n%s", &got, &want)
	}
}

func TestStopCancelsARecoveryOnce(t *testing.T) {
	var log strings.Builder
	tree, robot := NewPorterTree(0), &Robot{log: &log}
	for !strings.Contains(log.String(), "wiggles") {
		step(&tree, robot)
	}
	tree.Stop(robot, rt.Interrupted)
	tree.Stop(robot, rt.Interrupted)
	step(&tree, robot)
	if text := log.String(); strings.Count(text, "brakes") != 1 || strings.Count(text, "wiggles") != 2 {
		t.Errorf("want one cancellation, after which wiggle still has its turn; got\n%s", text)
	}
}
