package main

import (
	"testing"

	"github.com/btgen/btgen/rt"
)

func Example() {
	main()
	// Output:
	//  0.00s  guard  lobby    walks to the gallery
	//  0.00s  dog    yard     idles
	//  2.25s  guard  gallery  walks to the yard
	//  5.50s  guard  yard     walks to the lobby
	//  6.75s  guard  lobby    idles
	// 10.50s  guard  lobby    walks to the gallery
	// 11.00s  thief  vault    makes a noise
	// 11.00s  guard  lobby    stops walking: interrupted
	// 11.00s  guard  lobby    says: Who's there?
	// 11.00s  guard  lobby    walks to the vault
	// 11.00s  dog    yard     says: Woof!
	// 11.00s  dog    yard     walks to the vault
	// 12.50s  dog    lobby    stops walking: timeout
	// 12.50s  dog    lobby    walks to the yard
	// 13.00s  guard  vault    looks around
	// 13.50s  dog    yard     idles
	// 14.25s  guard  vault    walks to the lobby
	// 16.50s  guard  lobby    walks to the yard
	// 19.00s  guard  yard     walks to the gallery
	// 22.00s  guard  gallery  walks to the lobby
	// 23.25s  guard  lobby    idles
	// 24.00s  thief  lobby    makes a noise
	// 24.00s  guard  lobby    says: Who's there?
	// 24.00s  guard  lobby    looks around
	// 24.00s  dog    yard     says: Woof!
	// 24.00s  dog    yard     walks to the lobby
	// 24.75s  dog    lobby    looks around
	// 25.50s  guard  lobby    idles
	// 26.00s  dog    lobby    walks to the yard
	// 26.50s  dog    lobby    stops walking: interrupted
}

// The story has aborts, timeouts and a Stop, as Example shows.
func TestStoryAllocatesNothing(t *testing.T) {
	const runs = 10
	casts := make([][]*Watcher, runs+1) // AllocsPerRun warms up with one more.
	for i := range casts {
		casts[i] = newCast(nil)
	}
	allocs := testing.AllocsPerRun(runs, func() {
		play(casts[0], nil)
		for _, w := range casts[0] {
			if w.brain.Complete(rt.Ticket{}, rt.Success) {
				t.Errorf("the %s takes an answer, but has no request", w.name)
			}
		}
		casts = casts[1:]
	})
	if allocs != 0 {
		t.Errorf("the story allocates %v times", allocs)
	}
}
