package main

import "testing"

func Example() {
	main()
	// Output:
}

func TestRaceAllocatesNothing(t *testing.T) {
	car := new(Car)
	allocs := testing.AllocsPerRun(10, func() {
		*car = Car{}
		play(car)
	})
	if allocs != 0 {
		t.Errorf("the race allocates %v times", allocs)
	}
}
