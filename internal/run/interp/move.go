package interp

import (
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// Move carries trees from one version of a graph to another, as saving and Migrate
// would. It is much quicker for a crowd, and it keeps what a snapshot cannot: tickets,
// and values of any Go type. Goroutines may share it.
type Move struct {
	nodes    impl.Move
	from, to *Program

	// These give the new index for each old one, or -1.
	vars, timers, events []int
}

// NewMove returns the Move between two programs.
func NewMove(from, to *Program) *Move {
	m := &Move{from: from, to: to}
	m.nodes.From, m.nodes.To = from.layout, to.layout
	m.vars = pairNames(m, from.vars, to.vars, func(v *ir.Var) string { return impl.If(v.Owner == nil && !v.IsOrder, v.Name, "") })
	m.timers = pairNames(m, from.timerOwners, to.timerOwners, func(n *ir.Node) string { return n.Timer.Name })
	m.events = pairNames(m, from.plainEvents, to.plainEvents, func(e *ir.Event) string { return e.Name })
	return m
}

// pairNames returns the index in one list of each item of an older one, or -1. A name
// that is in both comes before one that has been renamed, and "" is no name.
func pairNames[T any](m *Move, old, now []T, name func(T) string) []int {
	free, pairs := make(map[string]int, len(now)), slices.Repeat([]int{-1}, len(old))
	for i, x := range now {
		free[name(x)] = i
	}
	delete(free, "")
	for choice := range m.nodes.Names("") {
		for i, x := range old {
			key := m.nodes.Names(name(x))[choice]
			if j, ok := free[key]; ok && pairs[i] < 0 {
				pairs[i] = j
				delete(free, key)
			}
		}
	}
	return pairs
}

// Carry gives t, whose vars have their initial values, the state of an old tree that
// is at rest. The work that has no place is cancelled as the next Tick or Stop of t
// begins, by funcs that need the old tree and its host. Those are passed to call, and
// Carry reports whether there are any.
func (m *Move) Carry(t, old *Tree, call func(cancel func(Host), isLast bool)) bool {
	from, to := borrowWords(), borrowWords()
	defer returnWords(from)
	defer returnWords(to)
	*from, *to = old.words(*from), m.to.noWords(*to)
	plan := m.nodes.Carry(old.last, *from, *to)
	t.setWords(*to)
	t.last, t.random = plan.Last, old.random
	for _, id := range plan.Dropped {
		if n := &m.from.nodes[id]; n.call != nil {
			t.owed = append(t.owed, func() { call(func(h Host) { old.drop(h, n) }, len(t.owed) == 0) })
		}
	}

	clear(t.events)
	for i, j := range m.events {
		if j >= 0 {
			t.events[j].sent = old.events[i].sent
		}
	}
	clear(t.timers)
	for i, j := range m.timers {
		if owner := m.from.timerOwners[i]; owner.Timer.Name == "" {
			if id := plan.Node(owner.ID); id >= 0 && m.to.nodes[id].src.Timer != nil && m.to.nodes[id].src.Timer.Name == "" {
				j = m.to.nodes[id].slot
			}
		}
		if j >= 0 {
			t.timers[j] = old.timers[i]
		}
	}
	for i, v := range m.from.vars {
		j := m.vars[i]
		if v.IsPassing() && old.states[v.Owner.ID].running || v.Owner != nil && !v.IsPassing() && old.hasChanged(i) {
			j = m.ownSlot(plan.Node(v.Owner.ID), v)
		}
		if j >= 0 {
			m.carryVar(t, j, old, i, plan)
		}
	}
	m.carryOrder(t, old)
	t.restoreIdleVars()
	return t.owed != nil
}

// ownSlot returns the slot of a node's var that an old one has become, or -1.
func (m *Move) ownSlot(owner rt.NodeID, old *ir.Var) int {
	if owner < 0 {
		return -1
	}
	vars := m.to.nodes[owner].src.Vars
	if i := find(m, vars, old.Name, func(v *ir.Var) string { return v.Name }); i >= 0 {
		return m.to.varSlots[vars[i]]
	}
	return -1
}

// find returns the index in a new list of what an old name has become, or -1.
func find[T any](m *Move, list []T, old string, name func(T) string) int {
	for _, want := range m.nodes.Names(old) {
		if i := slices.IndexFunc(list, func(x T) bool { return name(x) == want }); i >= 0 {
			return i
		}
	}
	return -1
}

// carryVar gives a var the value of an old one, or its initial value if that does not fit.
func (m *Move) carryVar(t *Tree, slot int, old *Tree, oldSlot int, plan *impl.Plan) {
	v, was, value := m.to.vars[slot], m.from.vars[oldSlot], old.values[oldSlot]
	switch kind := v.Type.Kind; {
	case kind == ir.Float && was.Type.Kind == ir.Int && impl.Int64(float64(value.Int())) == int64(value.Int()):
		value = Float(float64(value.Int()))
	case kind != was.Type.Kind:
		value = m.to.initial[slot]
	case kind == ir.Go && t.outside != nil:
		if to, from := t.outside.Var(Slot(slot)), old.outside.Var(Slot(oldSlot)); to.Type() == from.Type() {
			to.Set(from)
		}
		return
	case kind == ir.EnumType && value.Int() < len(was.Type.Enum.Members):
		i := find(m, v.Type.Enum.Members, was.Type.Enum.Members[value.Int()], func(member string) string { return member })
		value = impl.If(i < 0, m.to.initial[slot], Int(i))
	case v.Event != nil && v == v.Event.Waiting:
		value = Int(min(value.Int(), v.Event.Queue))
	case v.Owner != nil && v.Owner.Memory != ir.NoMemory:
		value = Int(plan.Child(was.Owner.ID, value.Int()))
	}
	t.assign(slot, value)
}

// carryOrder keeps the order of the sends that still wait. Those that had none come last.
func (m *Move) carryOrder(t, old *Tree) {
	if m.to.order < 0 || t.undelivered() == 0 {
		return
	}
	next, placed := m.to.order, map[*queue]int{}
	place := func(q *queue) bool {
		if q.Message || placed[q] == t.waiting(q) {
			return false
		}
		t.assign(next, q.tag)
		next, placed[q] = next+1, placed[q]+1
		return true
	}
	for i := 0; m.from.order >= 0 && i < old.undelivered(); i++ {
		was := slices.IndexFunc(m.from.queues, func(q *queue) bool { return q.tag == old.values[m.from.order+i] })
		if j := slices.IndexFunc(m.to.queues, func(q *queue) bool { return q.count == m.vars[m.from.queues[was].count] }); j >= 0 {
			place(m.to.queues[j])
		}
	}
	for _, q := range m.to.queues {
		for place(q) {
		}
	}
}

// drop tells the host that a running node of a tree that has been moved is over.
func (t *Tree) drop(h Host, n *node) {
	if w := (walker{Tree: t, host: h}); n.kind == ir.Control {
		w.tellHalt(n, rt.Interrupted)
	} else {
		w.abandon(n, rt.Interrupted)
	}
}

// payOwed makes the calls that a Move has left, and reports whether the walk may go
// on. Each is forgotten before it is made, since it may panic.
func (w *walker) payOwed() bool {
	for len(w.owed) > 0 {
		call := w.owed[0]
		w.owed = w.owed[1:]
		call()
	}
	w.owed = nil
	return !w.halting()
}

// Reloader returns a func that does a Move for agents of two engines from Interpret, given one of each.
func Reloader(old, fresh Agent) func(old, fresh Agent) {
	m := NewMove(old.(*interpreted).program, fresh.(*interpreted).program)
	return func(old, fresh Agent) {
		from := old.(*interpreted)
		m.Carry(fresh.(*interpreted).Tree, from.Tree, func(cancel func(Host), _ bool) { cancel(from.host) })
	}
}
