package main

import "testing"

func Example() {
	main()
	// Output:
}

func TestStoryAllocatesNothing(t *testing.T) {
	s := new(Sentry)
	allocs := testing.AllocsPerRun(10, func() {
		*s = Sentry{tree: NewGuardTree(1)}
		play(s)
	})
	if allocs != 0 {
		t.Errorf("the story allocates %v times", allocs)
	}
}
