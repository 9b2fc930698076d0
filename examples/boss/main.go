// Boss simulates a fight with an ogre that has phases, skills on a shared
// cooldown, and a pathfinder on another goroutine. In mid-fight the game is
// saved and loaded. The behavior is in boss.bt.
package main

import (
	"bytes"
	"encoding/gob"
	"io"
	"log"
	"os"
	"time"

	"github.com/btgen/btgen/rt"
)

// The moments of the story.
const (
	dodgeTime = 7 * time.Second
	lagEnd    = 8250 * time.Millisecond // from the dodge until now, no path arrives
	saveTime  = 9 * time.Second
	endTime   = time.Minute
)

func main() {
	paths := startPathfinder()
	defer paths.close()

	fight := newFight(paths, os.Stdout)
	play(&fight, saveTime)

	saved, err := save(&fight)
	if err != nil {
		log.Fatal(err)
	}
	loaded, err := load(saved, paths, os.Stdout)
	if err != nil {
		log.Fatal(err)
	}
	loaded.say("the game is saved and loaded", "")
	play(loaded, endTime)
}

func newFight(paths *pathfinder, log io.Writer) Fight {
	return Fight{Tree: NewBossTree(1), Health: 100, Hero: Cell{4, 2}, paths: paths, log: log}
}

// play runs the fight in simulated time, until then or until the tree finishes.
func play(f *Fight, until time.Duration) {
	for f.Now < until {
		moveHero(f)
		if f.Now < dodgeTime || f.Now >= lagEnd {
			f.Deliver()
		}
		if f.Update(rt.Step(4)) != rt.Running {
			return
		}
	}
}

// moveHero strikes once a second while the ogre is near, and dodges once.
func moveHero(f *Fight) {
	if f.Now == dodgeTime {
		f.Hero = Cell{7, 0}
		f.say("the hero leaps away", "")
	}
	if f.Now%time.Second == 0 && f.InReach() {
		f.Health -= 10
	}
}

// save relies on gob, which finds the tree's MarshalBinary method by itself.
func save(f *Fight) ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(f)
	return b.Bytes(), err
}

// load starts from an empty Fight, because gob leaves zero values out.
func load(saved []byte, paths *pathfinder, log io.Writer) (*Fight, error) {
	f := &Fight{paths: paths, log: log}
	return f, gob.NewDecoder(bytes.NewReader(saved)).Decode(f)
}
