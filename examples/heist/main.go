// Heist simulates a night in a museum. A guard investigates noises, returns to
// its post, patrols and idles, and a dog does some of that too. Their graphs
// share a host, an event and two subtrees through common.bt.
package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/btgen/btgen/rt"
)

const nightLength = 26500 * time.Millisecond

// noises are the thief's mistakes.
var noises = map[time.Duration]Room{
	11 * time.Second: RoomVault,
	24 * time.Second: RoomLobby,
}

func main() {
	play(newCast(os.Stdout), os.Stdout)
}

func newCast(log io.Writer) []*Watcher {
	guard, dog := NewGuardTree(1), NewDogTree(2)
	return []*Watcher{
		{
			name: "guard", brain: &guard, vars: &guard.Vars.CommonVars, log: log,
			room: RoomLobby, stride: time.Second, route: []Room{RoomGallery, RoomYard},
		},
		{
			name: "dog", brain: &dog, vars: &dog.Vars.CommonVars, log: log,
			room: RoomYard, stride: 750 * time.Millisecond,
		},
	}
}

// play runs the story in simulated time, so it ends at once.
func play(cast []*Watcher, log io.Writer) {
	dt := rt.Step(4)
	for now := time.Duration(0); now < nightLength; now += dt {
		room, noisy := noises[now]
		if noisy && log != nil {
			fmt.Fprintf(log, "%5.2fs  thief  %-7s  makes a noise\n", now.Seconds(), room)
		}
		for _, w := range cast {
			if noisy {
				w.Hear(room)
			}
			w.Update(dt)
		}
	}
	for _, w := range cast {
		w.brain.Stop(w, rt.Interrupted)
	}
}
