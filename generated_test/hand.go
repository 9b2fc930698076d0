package generated

import (
	"time"

	"github.com/btgen/btgen/rt"
)

// HandGuard is guard.bt as the least state machine that a person could write.
// It knows what a compiler cannot: that these leaves never fail, never stop
// the tree and never read their clocks.
type HandGuard struct {
	elapsed time.Duration
	state   handState
	gaveUp  bool // the post was out of reach, and the guard has been away ever since
}

type handState uint8

const (
	choosing handState = iota
	fleeing
	chasing
	returning
	scanning
	pausing
)

// Tick makes the same calls as GuardTree.Tick.
func (g *HandGuard) Tick(a *Agent, dt time.Duration) rt.Status {
	first := false
	if g.state != fleeing {
		next := g.state
		switch {
		case a.Health() < 8:
			next = fleeing
		case g.state == chasing:
		case a.PlayerVisible():
			next = chasing
		case g.state == returning:
		case a.AtPost():
			g.gaveUp = false
			next = max(next, scanning)
		case !g.gaveUp || g.state == choosing:
			next = returning
		}
		if next != g.state {
			g.cancel(a)
			g.state, first = next, true
		}
	}

	switch g.state {
	case fleeing:
		if a.Flee(rt.Call{First: first}) == rt.Running {
			return rt.Running
		}
	case chasing:
		if a.Chase(rt.Call{First: first}) == rt.Running {
			return rt.Running
		}
		a.Attack()
	case returning:
		if first {
			g.elapsed = 0
		} else if g.elapsed += dt; g.elapsed >= 2*time.Second {
			a.CancelWalkToPost(rt.Cancel{Reason: rt.Timeout})
			g.state, g.gaveUp = scanning, true
			return a.ScanPath(rt.Call{First: true})
		}
		if a.WalkToPost(rt.Call{First: first}) == rt.Running {
			return rt.Running
		}
	case scanning:
		if a.ScanPath(rt.Call{First: first}) != rt.Running {
			a.ReportStatus()
			g.state, g.elapsed = pausing, 0
		}
		return rt.Running
	case pausing:
		if g.elapsed += dt; g.elapsed < 500*time.Millisecond {
			return rt.Running
		}
	}
	g.state = choosing
	return rt.Success
}

func (g *HandGuard) cancel(a *Agent) {
	c := rt.Cancel{Reason: rt.Interrupted}
	switch g.state {
	case chasing:
		a.CancelChase(c)
	case returning:
		a.CancelWalkToPost(c)
	case scanning:
		a.CancelScanPath(c)
	}
}
