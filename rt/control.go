package rt

import "time"

// Control tells the method of a declared composite or decorator where its node
// stands. The method is called when a tick reaches the node, and again after
// each [Order] that it gives, until it gives a [Finish].
type Control struct {
	_        struct{}
	First    bool          // the node was entered just now, and this is the first call
	Result   Status        // what Child reported: Running, Success, a decline or Skipped; None if it was cancelled
	Node     NodeID        // the node that asks
	Children int           // how many children the node has
	Child    int           // the child of the previous order, or -1 on a tick's first call
	Active   uint64        // bit i is set while child i is running
	Dt       time.Duration // the tick's time step
	Elapsed  time.Duration // the time since the node was entered
}

// IsRunning reports whether child i has started and has not ended.
func (c Control) IsRunning(i int) bool { return i >= 0 && c.Active>>i&1 != 0 }

// MaxChildren is how many children a declared composite can have.
const MaxChildren = 64

// MaxOrders is how often a tick that reaches a control node calls its method.
// After that the node is Running, so that no method can make a tick endless.
const MaxOrders = 256

// Order is what the method of a control node wants done next. The zero Order,
// and one that names a child that does not exist, fail the node.
type Order int

// The ranges of Order are for generated code. Below them, an Order is a Status.
const (
	OrderRun    Order = 256
	OrderCancel Order = OrderRun + MaxChildren
)

// RunChild enters child i, or resumes it if it is running. A child that has
// already reported Running in this tick reports it again without being run.
func RunChild(i int) Order { return childOrder(OrderRun, i) }

// CancelChild cancels child i as Interrupted, if it is running.
func CancelChild(i int) Order { return childOrder(OrderCancel, i) }

// Finish gives the node's result for this tick. Unless that is Running, the
// children that still run are cancelled: with the result if it is a stop, and
// otherwise as Interrupted.
func Finish(result Status) Order { return Order(result) }

func childOrder(base Order, i int) Order {
	if i < 0 || i >= MaxChildren {
		return Finish(Failure)
	}
	return base + Order(i)
}

// Result is for generated code. It returns the result of a Finish, and Failure
// for any other order.
func (o Order) Result() Status {
	if o < Order(Running) || o > Order(AuthorityMismatch) {
		return Failure
	}
	return Status(o)
}

// Turn is for generated code. It follows one tick's visit to a control node.
type Turn struct {
	Control Control
	orders  int
	waiting uint64 // the children that have reported Running in this visit
}

// Ask reports whether the method may be called once more.
func (t *Turn) Ask() bool {
	t.Control.First = t.Control.First && t.orders == 0
	t.orders++
	return t.orders <= MaxOrders
}

// Waiting reports whether a child has reported Running in this visit.
func (t *Turn) Waiting(child int) bool { return t.waiting>>child&1 != 0 }

// Report notes what a child reported, or None if it was cancelled.
func (t *Turn) Report(child int, result Status) {
	t.Control.Child, t.Control.Result = child, result
	bit := uint64(1) << child
	t.Control.Active &^= bit
	t.waiting &^= bit
	if result == Running {
		t.Control.Active |= bit
		t.waiting |= bit
	}
}
