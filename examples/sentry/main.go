// Sentry simulates a guard who keeps watch, chases a player, searches for
// them, and has two seconds to get back to its post. The behavior is in
// guard.bt, and its leaves are in sentry.go.
package main

import (
	"flag"
	"os"
	"time"

	"github.com/btgen/btgen/rt"
)

// storyLength is long enough for the guard to end where it began.
const storyLength = 13 * time.Second

var watch = flag.Bool("live", false, "run in real time and show the guards in a browser (needs -tags bttrace)")

func main() {
	flag.Parse()
	if *watch {
		watchLive()
		return
	}
	play(&Sentry{tree: NewGuardTree(1), log: os.Stdout})
}

// play runs the story in simulated time, so it ends at once.
func play(s *Sentry) {
	for s.now < storyLength {
		movePlayer(s)
		s.Update(rt.Step(4))
	}
	s.say("goes off duty", "")
	s.tree.Stop(s, rt.Interrupted)
}

// movePlayer shows the player for two seconds, by writing to the blackboard.
func movePlayer(s *Sentry) {
	switch s.now {
	case 2500 * time.Millisecond:
		s.say("sees the player", "")
		s.tree.Vars.PlayerVisible = true
	case 4500 * time.Millisecond:
		s.say("loses sight of the player", "")
		s.tree.Vars.PlayerVisible = false
	}
}
