package main

import (
	"fmt"
	"io"
	"math"
	"time"

	"github.com/btgen/btgen/rt"
)

//go:generate go tool btgen gen guard.bt

// The corridor's length in metres, and the guard's speeds in metres a second.
const (
	corridor  = 10.0
	walkSpeed = 2.0
	runSpeed  = 3.0
)

// Sentry is the host of the Guard tree: the graph's leaves are its methods.
type Sentry struct {
	tree GuardTree
	log  io.Writer // nil for a silent guard
	now  time.Duration

	place, goal float64
	walking     bool
	walk        rt.Ticket // what the tree waits on while the guard is walking
}

// Update advances the guard by one frame: first its legs, then its mind.
func (s *Sentry) Update(dt time.Duration) {
	if s.walking {
		stride := walkSpeed * dt.Seconds()
		s.place = min(max(s.goal, s.place-stride), s.place+stride)
		if s.IsAt(s.goal) {
			s.walking = false
			s.say("reaches the post", "")
			s.tree.Complete(s.walk, rt.Success)
		}
	}
	s.tree.Tick(s, dt)
	s.now += dt
}

// IsAt is a condition, so it only looks and changes nothing.
func (s *Sentry) IsAt(place float64) bool { return math.Abs(s.place-place) < 0.01 }

// ReportStatus is a command, so it is done at once.
func (s *Sentry) ReportStatus() { s.say("reports: all quiet", "") }

// Chase is an action, so the tree calls it on every tick. It never ends by
// itself: the tree cancels it when the player is out of sight.
func (s *Sentry) Chase(c rt.Call) rt.Status {
	if c.First {
		s.say("gives chase", "")
	}
	s.place = min(s.place+runSpeed*c.Dt.Seconds(), corridor)
	return rt.Running
}

// CancelChase is called exactly once for each chase that is cut short.
func (s *Sentry) CancelChase(c rt.Cancel) { s.say("stops chasing: ", c.Reason.String()) }

// Search takes a second and finds no one, so the tree tries another spot.
func (s *Sentry) Search(c rt.Call, spot string) rt.Status {
	if c.First {
		s.say("searches ", spot)
	}
	if c.Elapsed < time.Second {
		return rt.Running
	}
	return rt.Failure
}

// CancelSearch ends a search early.
func (s *Sentry) CancelSearch(c rt.Cancel) { s.say("stops searching: ", c.Reason.String()) }

// ScanPath looks along the corridor for a second and a half.
func (s *Sentry) ScanPath(c rt.Call) rt.Status {
	if c.First {
		s.say("scans the path", "")
	}
	if c.Elapsed < 1500*time.Millisecond {
		return rt.Running
	}
	return rt.Success
}

// CancelScanPath ends a scan early.
func (s *Sentry) CancelScanPath(c rt.Cancel) { s.say("stops scanning: ", c.Reason.String()) }

// MoveTo is a request, so it is called once. Update completes it on arrival.
func (s *Sentry) MoveTo(r rt.Request, place float64) rt.Status {
	s.say("heads for the post", "")
	s.goal, s.walking, s.walk = place, true, r.Ticket
	return rt.Running
}

// CancelMoveTo halts the guard where it is.
func (s *Sentry) CancelMoveTo(c rt.Cancel) {
	s.say("stops walking: ", c.Reason.String())
	s.walking = false
}

// say takes two strings, since formatting them for a silent guard would allocate.
func (s *Sentry) say(what, detail string) {
	if s.log != nil {
		fmt.Fprintf(s.log, "%5.2fs %5.2fm  %s%s\n", s.now.Seconds(), s.place, what, detail)
	}
}
