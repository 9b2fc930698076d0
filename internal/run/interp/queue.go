package interp

import (
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// queue is where the sends of an event or message wait. All of it is vars.
type queue struct {
	*ir.Event
	event int   // its index among the events
	data  int   // the slot of its first datum
	count int   // the slot of Waiting, which those of the places follow
	tag   Value // what stands for it in the order of sends; zero for a message
}

func (p *Program) placeQueues() {
	tags := 0
	for _, e := range p.source.Queues() {
		q := &queue{Event: e, event: p.events[e], count: p.varSlots[e.Waiting]}
		if q.data = q.count - len(e.Data); !e.Message {
			tags++
			q.tag = Int(tags)
		}
		p.queues = append(p.queues, q)
	}
	p.order = slices.IndexFunc(p.vars, func(v *ir.Var) bool { return v.IsOrder })
}

// queueOf returns the queue of the event at an index, or nil if it is a plain one.
func (p *Program) queueOf(event int) *queue {
	if event < len(p.plainEvents) {
		return nil
	}
	return p.queues[event-len(p.plainEvents)]
}

// waiting returns how many sends wait in q, whatever a snapshot has claimed.
func (t *Tree) waiting(q *queue) int { return min(max(t.values[q.count].Int(), 0), q.Queue) }

// undelivered returns how many sends of events wait, which leaves out messages.
func (t *Tree) undelivered() (n int) {
	for _, q := range t.program.queues {
		if !q.Message {
			n += t.waiting(q)
		}
	}
	return n
}

// Send sends an event or message, with a datum for each of its parameters. It
// returns false if the queue is full.
func (t *Tree) Send(e *ir.Event, data ...Value) bool {
	p := t.program
	i, read := p.events[e]
	if !read || e.Queue == 0 {
		if read {
			t.events[i].sent = true
		}
		return true
	}
	q := p.queueOf(i)
	place := t.waiting(q)
	if place == q.Queue {
		return false
	}
	if !q.Message && p.order >= 0 {
		t.assign(p.order+t.undelivered(), q.tag)
	}
	for i, datum := range data {
		t.assign(q.count+1+place*len(q.Data)+i, datum)
	}
	t.assign(q.count, Int(place+1))
	return true
}

// shift drops the first of so many vars, and moves the others down.
func (t *Tree) shift(slot, vars, drop int) {
	for i := slot; i < slot+vars; i++ {
		if i+drop < slot+vars {
			t.assign(i, t.values[i+drop])
		} else {
			t.assign(i, Value{})
		}
	}
}

// pop takes the first send out of a queue, and makes its data the event's.
func (w *walker) pop(q *queue) {
	if w.debug != nil {
		w.debug.Hear(q.Event)
	}
	width, sends := len(q.Data), w.waiting(q)
	for i := range width {
		w.assign(q.data+i, w.values[q.count+1+i])
	}
	w.shift(q.count+1, sends*width, width)
	w.assign(q.count, Int(sends-1))
}

// deliver makes the event of the earliest send that waits true.
func (w *walker) deliver() {
	p := w.program
	waits := func(q *queue) bool { return !q.Message && w.waiting(q) > 0 }
	i := slices.IndexFunc(p.queues, waits)
	if p.order >= 0 {
		// Only after a damaged snapshot does the order name none that waits.
		i = max(i, slices.IndexFunc(p.queues, func(q *queue) bool { return waits(q) && q.tag == w.values[p.order] }))
		w.shift(p.order, w.undelivered(), 1)
	}
	w.pop(p.queues[i])
	w.events[p.queues[i].event] = event{seen: true, reads: true}
}

// emptyQueues drops the sends that wait, and the messages on offer with them.
func (t *Tree) emptyQueues() {
	for _, q := range t.program.queues {
		if q.Message {
			t.events[q.event] = event{}
		}
	}
	for slot, v := range t.program.vars {
		if isQueued(v) {
			t.assign(slot, Value{})
		}
	}
}

// isQueued reports whether a var is about sends that wait.
func isQueued(v *ir.Var) bool {
	return v.IsOrder || v.Event != nil && !slices.Contains(v.Event.Data, v)
}

// rounds runs a tick of a tree that has queues: a round for its plain events, if
// one is true, and one for each send of an event that waits now.
func (w *walker) rounds() rt.Status {
	p, left := w.program, w.undelivered()
	for _, q := range p.queues {
		if q.Message {
			w.events[q.event].due = w.waiting(q)
		}
	}
	plain := slices.ContainsFunc(w.events, func(e event) bool { return e.seen })
	for {
		for i := range w.events {
			if e := &w.events[i]; !plain || e.due > 0 {
				*e = event{sent: e.sent, due: e.due, seen: e.due > 0, reads: e.due > 0}
			}
		}
		if !plain && left > 0 {
			w.deliver()
			left--
		}
		if result := w.round(); result == halted || left == 0 {
			return result
		}
		w.dt, w.extras, w.wantsPass, plain = 0, 0, false, false
	}
}
