package main

import (
	"testing"

	"github.com/btgen/btgen/rt"
)

func Example() {
	main()
	// Output:
	//  0.0s     0m  takes the line: racing
	//  5.0s   200m  takes the line: inside
	//  9.0s   400m  takes the line: racing
	// 10.3s   452m  slides onto the grass
	// 10.3s   452m  stops driving: interrupted
	// 10.3s   452m  reverses
	// 11.3s   452m  spins its wheels
	// 11.3s   452m  reverses
	// 12.3s   452m  rejoins the track
	// 12.4s   452m  takes the line: racing
	// 17.4s   652m  takes the line: inside
	// 21.4s   852m  changes tyres
	// 23.5s   852m  takes the line: racing
	// 27.2s  1000m  slides onto the gravel
	// 27.2s  1000m  stops driving: interrupted
	// 27.2s  1000m  reverses
	// 28.2s  1000m  spins its wheels
	// 28.2s  1000m  reverses
	// 29.2s  1000m  spins its wheels
	// 29.2s  1000m  reverses
	// 30.2s  1000m  gives up: timeout
	// 30.2s  1000m  is towed out
	// 34.3s  1000m  takes the line: racing
	// 36.8s  1100m  crosses the finish line
	// 36.8s  1100m  stops driving: interrupted
}

// The race has aborts, a timeout and a Stop, as Example shows.
func TestRaceAllocatesNothing(t *testing.T) {
	driver, car := new(DriverTree), new(Car)
	allocs := testing.AllocsPerRun(10, func() {
		*driver, *car = NewDriverTree(0), Car{}
		play(driver, car)
		if driver.Complete(rt.Ticket{}, rt.Success) {
			t.Error("the driver takes an answer, but has no request")
		}
	})
	if allocs != 0 {
		t.Errorf("the race allocates %v times", allocs)
	}
}

func TestRecoveryOutranksEveryTactic(t *testing.T) {
	for tactic, car := range map[string]Car{
		"racing":     {rival: 500},
		"overtaking": {rival: 10},
		"a pit stop": {distance: 900},
	} {
		driver := NewDriverTree(0)
		driver.Tick(&car, rt.Step(10))
		car.stuck = 1
		driver.Tick(&car, rt.Step(10))

		active := driver.AppendActive(nil)
		if leaf := driver.Graph().Node(active[len(active)-1]); leaf.Name != "reverse" {
			t.Errorf("a car that leaves the track during %s goes on with %v", tactic, leaf)
		}
	}
}
