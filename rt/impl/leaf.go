package impl

import (
	"time"

	"github.com/btgen/btgen/rt"
)

// A cursor holds the position of the node that runs, which is even. It is one
// more from when an action or request is called until it returns Running, and
// once it is cancelled. So whenever a Stop or a panic ends a tick, work is
// cancelled exactly if it is open.

type word interface {
	~uint8 | ~uint16 | ~uint32
}

// Start returns the first call of the action at a position.
func Start[C word](cursor *C, at C, clock *time.Duration, node rt.NodeID, dt time.Duration) rt.Call {
	*cursor, *clock = at+1, 0
	return rt.Call{First: true, Node: node, Dt: dt}
}

// Resume returns a later call of the action at a position. It spells out Later and
// Add, since the compiler's time grows with the number of calls that it inlines.
func Resume[C word](cursor *C, at C, clock *time.Duration, node rt.NodeID, dt time.Duration) rt.Call {
	*cursor, *clock = at+1, time.Duration(min(uint64(*clock+dt), MaxClock))
	return rt.Call{Node: node, Dt: dt, Elapsed: *clock}
}

// Later is Resume for an action with an argument that calls the host, which may
// panic while the action is still open. The last such argument goes through Then.
func Later(clock *time.Duration, node rt.NodeID, dt time.Duration) rt.Call {
	*clock = Add(*clock, dt)
	return rt.Call{Node: node, Dt: dt, Elapsed: *clock}
}

// Then notes that the action at a position is called, and returns its argument.
func Then[C word, T any](cursor *C, at C, arg T) T {
	*cursor = at + 1
	return arg
}

// Close returns a cursor's position, and notes that the work there is cancelled.
func Close[C word](cursor *C) C {
	at := *cursor
	*cursor |= 1
	return at
}

// Decline returns what a leaf's result counts as, if it is no success or stop.
func Decline(result rt.Status) rt.Status {
	if result != rt.Blocked {
		return rt.Failure
	}
	return result
}
