package main

import (
	"time"

	"github.com/btgen/btgen/rt"
)

// The tree calls a control node's method when a tick reaches the node, and again
// after each order, until the order is a Finish. The node's vars are in the tree,
// so these methods keep nothing of their own, and a snapshot holds their state.

// RoundRobin runs the next child, and has that child's result. A child that is
// cancelled keeps its turn.
func (*Robot) RoundRobin(c rt.Control, next *int) rt.Order {
	if c.Child < 0 { // the first call of this tick
		return rt.RunChild(*next)
	}
	if c.Result != rt.Running {
		*next = (*next + 1) % c.Children
	}
	return rt.Finish(c.Result)
}

// RateLimit starts its child on entry, and again whenever a period has passed
// since the last start. It ends only when the child does not succeed.
func (*Robot) RateLimit(c rt.Control, hz float64, due *time.Duration) rt.Order {
	switch {
	case c.Child >= 0 && c.Result == rt.Success:
		return rt.Finish(rt.Running)
	case c.Child >= 0:
		return rt.Finish(c.Result)
	case c.IsRunning(0):
		return rt.RunChild(0)
	case c.First || c.Elapsed >= *due:
		*due = c.Elapsed + time.Duration(float64(time.Second)/hz)
		return rt.RunChild(0)
	}
	return rt.Finish(rt.Running)
}
