package interp

import (
	"slices"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// Tree is the state of one agent. It has the methods of a generated tree, but
// is copied with [Tree.Clone], not by assignment.
type Tree struct {
	program  *Program
	states   []state
	values   []Value
	timers   []time.Duration // the time until each is ready
	events   []event
	latches  []bool
	stamps   []int32 // see ear
	observer rt.Observer
	oracle   Oracle
	outside  Outside
	scope    *scope // nil until a tick is debugged
	random   impl.Random
	owed     []func() // the Cancel calls that a Move has left for the next Tick or Stop

	last     rt.Status
	busy     bool      // a Tick or Stop is under way, or ended in a panic
	stop     rt.Status // the reason of the Stop that is under way
	resetDue bool      // Reset was called after that Stop
	panicked bool
}

var _ rt.Tree[Host] = (*Tree)(nil)

// state is what one node remembers. Apart from running and mark, it is only
// meaningful while the node runs.
type state struct {
	// word is a clock, a count, or a request's impl.Pending.
	word int64
	// cursor is the index of the current child. A together counts declines in it.
	cursor  int32
	running bool
	// mark belongs to the parent: a selector's note, "tried" or "finished".
	mark bool
	// applied is set once a child of a sequence or selector has not been skipped.
	applied bool
	// latched is set unless the node comes from a snapshot without latches.
	latched bool
	// afresh is set if a migration has left the node to be entered again.
	afresh bool
}

// advance adds dt to the node's clock and returns the clock.
func (s *state) advance(dt time.Duration) time.Duration {
	clock := impl.Add(time.Duration(s.word), dt)
	s.word = int64(clock)
	return clock
}

// New returns a tree that has not run yet.
func (p *Program) New(seed uint64) *Tree {
	t := &Tree{
		program: p,
		states:  make([]state, len(p.nodes)),
		values:  make([]Value, p.values),
		timers:  make([]time.Duration, len(p.timers)),
		events:  make([]event, len(p.events)),
		latches: make([]bool, p.latches),
		stamps:  make([]int32, p.stamps),
		random:  impl.Random(seed),
	}
	copy(t.values, p.initial)
	return t
}

// Clone returns an independent copy of t, which is not observed.
func (t *Tree) Clone() *Tree {
	c := *t
	c.states, c.values = slices.Clone(t.states), slices.Clone(t.values)
	c.timers, c.events = slices.Clone(t.timers), slices.Clone(t.events)
	c.latches, c.stamps = slices.Clone(t.latches), slices.Clone(t.stamps)
	c.observer, c.oracle, c.scope = nil, nil, nil
	return &c
}

// Tick advances the tree by dt and returns the root's result.
func (t *Tree) Tick(h Host, dt time.Duration) rt.Status {
	if t.busy {
		panic("interp: Tick was called from inside a leaf, or after a leaf panicked and before Reset")
	}
	w := walker{Tree: t, host: h, dt: max(dt, 0)}
	w.begin()
	defer w.leave()
	for i, left := range t.timers {
		t.timers[i] = max(left-w.dt, 0)
	}
	for i, e := range t.events {
		t.events[i] = event{seen: e.sent, reads: e.sent}
	}
	if w.debug != nil {
		w.hear()
	}
	result := halted
	switch {
	case t.owed != nil && !w.payOwed():
	case t.program.queues == nil:
		result = w.round()
	default:
		result = w.rounds()
	}
	if result == halted {
		result = w.unwind()
	}
	return w.end(result)
}

// Stop cancels whatever runs, giving it the reason. From inside a leaf, it
// takes effect when that leaf returns.
func (t *Tree) Stop(h Host, reason rt.Status) {
	if !reason.IsStop() {
		reason = rt.Interrupted
	}
	switch {
	case t.stop != rt.None:
	case t.busy && !t.panicked:
		t.stop = reason
	case t.states[0].running || t.owed != nil:
		w := walker{Tree: t, host: h}
		w.begin()
		defer w.leave()
		for i, e := range t.events {
			t.events[i] = event{sent: e.sent}
		}
		t.stop = reason
		w.end(w.unwind())
	default:
		t.forgetPlaces()
	}
}

// Complete stores the result of a request, and reports whether the tree was
// waiting for it.
func (t *Tree) Complete(ticket rt.Ticket, result rt.Status) bool {
	return t.Answer(nil, ticket, result)
}

// Answer is Complete for a ticket of this request, with a datum for each of its
// out parameters. Those are written when the tree takes the answer.
func (t *Tree) Answer(request *ir.Func, ticket rt.Ticket, result rt.Status, data ...Value) bool {
	for _, id := range t.program.requests {
		n, s := &t.program.nodes[id], &t.states[id]
		if pending := impl.Pending(s.word); (request == nil || request == n.src.Func) && pending.Complete(ticket, result) {
			s.word = int64(pending)
			for i, datum := range data {
				t.assign(n.slot, Bool(true))
				t.assign(n.slot+1+i, datum)
			}
			return true
		}
	}
	return false
}

// Reset makes the tree as new without calling the host. It keeps the blackboard
// and the random state. After a Stop from inside a leaf, it waits for that Stop.
func (t *Tree) Reset() {
	for i := range t.events {
		t.events[i].sent = false
	}
	t.emptyQueues()
	if t.last, t.resetDue = rt.None, t.stop != rt.None; !t.resetDue {
		t.restart()
	}
}

// restart is Reset, but keeps the events that were sent.
func (t *Tree) restart() {
	clear(t.states)
	clear(t.timers)
	for slot := t.program.blackboard; slot < len(t.program.vars); slot++ {
		if !isQueued(t.program.vars[slot]) {
			t.assign(slot, t.program.initial[slot])
		}
	}
	t.last, t.stop, t.owed = rt.None, rt.None, nil
	t.busy, t.resetDue, t.panicked = false, false, false
}

// LastResult returns the result of the latest Tick, or of a later Stop that
// stopped something.
func (t *Tree) LastResult() rt.Status { return t.last }

// Get returns the value of a var.
func (t *Tree) Get(slot Slot) Value { return t.values[slot] }

// Set assigns to a var.
func (t *Tree) Set(slot Slot, v Value) { t.values[slot] = v }

// Graph describes the tree's nodes.
func (t *Tree) Graph() *rt.Graph { return t.program.layout.Graph }

// AppendActive appends the running nodes, parents first, in file order.
func (t *Tree) AppendActive(dst []rt.NodeID) []rt.NodeID {
	for id, s := range t.states {
		if s.running {
			dst = append(dst, rt.NodeID(id))
		}
	}
	return dst
}

// Observe reports the tree's ticks to o, or to no one if o is nil. Unlike a
// generated tree, it needs no build tag.
func (t *Tree) Observe(o rt.Observer) { t.observer = o }
