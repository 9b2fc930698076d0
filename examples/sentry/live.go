//go:build bttrace

package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/live"
)

var addr = flag.String("addr", "", "with -live, listen on this `host:port` (default: a free port on loopback)")

// watchLive runs three guards in real time, and shows them in a browser. Only
// a build with the tag bttrace has this file, so only that one links HTTP code.
func watchLive() {
	north := &Sentry{tree: NewGuardTree(1), log: os.Stdout}
	tower := &Sentry{tree: NewGuardTree(2)}
	yard := &Sentry{tree: NewGuardTree(3)}

	var viewer live.Viewer
	viewer.Add("north gate", &north.tree)
	viewer.Add("tower", &tower.tree)
	viewer.Add("yard", &yard.tree)
	url, err := viewer.Start(context.Background(), *addr)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("The guards are at %s (Ctrl-C stops)\n", url)
	fmt.Println("Switch on player_visible, and the guard at the north gate gives chase.")
	live.OpenBrowser(url)

	const perSecond = 20
	for range time.Tick(time.Second / perSecond) {
		// The north gate is left to you. The others see a player now and then.
		glimpse(tower, 2*time.Second, 14*time.Second)
		glimpse(yard, 7*time.Second, 17*time.Second)
		for _, s := range []*Sentry{north, tower, yard} {
			s.Update(rt.Step(perSecond))
		}
	}
}

// glimpse shows the player to a guard for two seconds of every period.
func glimpse(s *Sentry, start, period time.Duration) {
	switch s.now % period {
	case start:
		s.tree.Vars.PlayerVisible = true
	case start + 2*time.Second:
		s.tree.Vars.PlayerVisible = false
	}
}
