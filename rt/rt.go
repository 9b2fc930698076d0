// Package rt is what generated trees and their hosts import. It depends on the
// standard library only.
//
// Hosts use [Status], [Call], [Cancel], [Request], [Ticket], [Control], [Tree]
// and [Graph]. The declarations whose comments say "for generated code" are
// exported only so that generated code can reach them.
package rt

import "time"

// NeedsBtgenRuntimeV1 is for generated code, which refers to it so that it
// fails to compile against a version of this package that is too old.
const NeedsBtgenRuntimeV1 = true

// Tree is what all trees with the host type H have in common.
type Tree[H any] interface {
	// Tick advances the tree by dt and returns the root's result.
	Tick(h H, dt time.Duration) Status
	// Stop cancels whatever runs, giving it the reason.
	Stop(h H, reason Status)
	// Complete stores the result of a request, and reports whether the tree
	// was waiting for it.
	Complete(ticket Ticket, result Status) bool
	// Reset makes the tree as new without calling the host. It keeps the
	// blackboard and the random state.
	Reset()
	// LastResult returns the result of the latest Tick or Stop.
	LastResult() Status
}

// MaxExtra is how many extra attempts and passes the nodes with next: now and
// next: pass can take in one tick, all together, so that every tick ends.
const MaxExtra = 4096

// NodeID numbers a tree's nodes in file order, with subtrees expanded. The
// root is 0.
type NodeID int32

// Call tells an action about the tick that calls it.
type Call struct {
	_       struct{}      // Literals must name their fields, so that more can be added.
	First   bool          // the action starts with this call
	Node    NodeID        // the leaf that calls
	Dt      time.Duration // the tick's time step
	Elapsed time.Duration // the time since the first call
}

// Request tells the host about a request that starts.
type Request struct {
	_      struct{}
	Node   NodeID
	Ticket Ticket // what to pass to Complete
}

// Cancel tells the host that an action or request must stop.
type Cancel struct {
	_      struct{}
	Reason Status // Interrupted, Timeout or AuthorityMismatch
	Node   NodeID
	Ticket Ticket // the request's; zero for an action
}

// Step returns the time step of a loop that ticks perSecond times a second. It
// rounds up, so that perSecond ticks make a whole second. It returns zero if
// perSecond is not positive.
func Step(perSecond int) time.Duration {
	if perSecond <= 0 {
		return 0
	}
	return (time.Second-1)/time.Duration(perSecond) + 1
}
