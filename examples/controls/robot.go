package main

import (
	"fmt"
	"io"
	"time"

	"github.com/btgen/btgen/rt"
)

//go:generate go tool btgen gen porter.bt

// The corridor, in steps. The robot takes one step in each tick.
const (
	corridorLength = 14
	catPosition    = 9
)

// Robot carries a tray down a corridor in which a cat is asleep.
type Robot struct {
	log      io.Writer // nil for a silent robot
	now      time.Duration
	position int
	catGone  bool
}

func (r *Robot) report(event string) {
	if r.log != nil {
		fmt.Fprintf(r.log, "%.2fs  step %-2d  %s\n", r.now.Seconds(), r.position, event)
	}
}

// Replan stands for work that is too dear to do on every tick.
func (r *Robot) Replan() { r.report("plans a path") }

// Drive fails in front of the cat.
func (r *Robot) Drive(rt.Call) rt.Status {
	if r.position+1 == catPosition && !r.catGone {
		r.report("is stuck")
		return rt.Failure
	}
	if r.position++; r.position < corridorLength {
		return rt.Running
	}
	r.report("arrives")
	return rt.Success
}

// Wiggle takes half a second, and does not impress the cat.
func (r *Robot) Wiggle(c rt.Call) rt.Status {
	if c.First {
		r.report("wiggles")
	}
	if c.Elapsed < time.Second/2 {
		return rt.Running
	}
	return rt.Success
}

// BackUp goes back until it is three steps from the cat.
func (r *Robot) BackUp(c rt.Call) rt.Status {
	if c.First {
		r.report("backs up")
	}
	if r.position--; r.position > catPosition-3 {
		return rt.Running
	}
	return rt.Success
}

// Honk wakes the cat.
func (r *Robot) Honk() {
	r.report("honks")
	r.catGone = true
}

// CancelDrive stops the wheels, as CancelWiggle and CancelBackUp do.
func (r *Robot) CancelDrive(rt.Cancel)  { r.report("brakes") }
func (r *Robot) CancelWiggle(rt.Cancel) { r.report("brakes") }
func (r *Robot) CancelBackUp(rt.Cancel) { r.report("brakes") }
