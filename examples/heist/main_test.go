package main

import "testing"

func Example() {
	main()
	// Output:
}

func TestStoryAllocatesNothing(t *testing.T) {
	cast := newCast(nil)
	if allocs := testing.AllocsPerRun(10, func() { play(cast, nil) }); allocs != 0 {
		t.Errorf("the story allocates %v times", allocs)
	}
}
