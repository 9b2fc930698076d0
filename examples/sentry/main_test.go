package main

import "testing"

func Example() {
	main()
	// Output:
	//  0.00s  0.00m  scans the path
	//  1.50s  0.00m  reports: all quiet
	//  1.75s  0.00m  scans the path
	//  2.50s  0.00m  sees the player
	//  2.50s  0.00m  stops scanning: interrupted
	//  2.50s  0.00m  gives chase
	//  4.50s  6.00m  loses sight of the player
	//  4.50s  6.00m  stops chasing: interrupted
	//  4.50s  6.00m  searches under the stairs
	//  5.50s  6.00m  searches in the closet
	//  6.50s  6.00m  searches behind the crates
	//  7.50s  6.00m  heads for the post
	//  9.50s  2.00m  stops walking: timeout
	//  9.50s  2.00m  scans the path
	// 11.00s  2.00m  reports: all quiet
	// 11.25s  2.00m  heads for the post
	// 12.25s  0.00m  reaches the post
	// 12.50s  0.00m  scans the path
	// 13.00s  0.00m  goes off duty
	// 13.00s  0.00m  stops scanning: interrupted
}

// The story has aborts, a timeout, a Complete and a Stop, as Example shows.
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
