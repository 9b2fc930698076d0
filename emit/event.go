package emit

import (
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// A test is the expression of a condition, await, guard, when or goto. When it
// passes, it acts on the events that it names. The field acted remembers that for
// the rest of the round, but only where something can come to ask.
type test struct {
	owner *ir.Node // for a goto, its machine or state
	index int      // of the goto
}

func (c test) expr() *ir.Expr {
	if len(c.owner.Gotos) > 0 {
		return c.owner.Gotos[c.index].When
	}
	return c.owner.Expr
}

// testsOf returns the tests of a node that name events.
func testsOf(n *ir.Node) []test {
	var tests []test
	if n.Kind == ir.Condition || n.Kind == ir.Await || n.Kind == ir.Guard || n.Kind == ir.When {
		tests = []test{{owner: n}}
	}
	for i := range n.Gotos {
		tests = append(tests, test{n, i})
	}
	return slices.DeleteFunc(tests, func(c test) bool { return c.expr().Events() == nil })
}

type testEvent struct {
	test
	event *ir.Event
}

type nodeEvent struct {
	node  *ir.Node
	event *ir.Event
}

// acts lists the fields of acted.
type acts struct {
	names  flow.Names
	fields []member

	// spent holds a bool for each test that can be read again after it has acted.
	spent map[testEvent]flow.Code
	// actors holds an impl.Actors for the root and for children of a together or
	// race, where a test below waits for a send that no node has acted on.
	actors map[nodeEvent]flow.Code
	forks  map[*ir.Node]flow.Code // each together's or race's number as Actors
}

func (a *acts) field(name string, typ flow.Code, align int) flow.Code {
	name = a.names.New(name)
	a.fields = append(a.fields, member{name: name, typ: typ, align: align})
	return acted.Dot(name)
}

func isTogether(n *ir.Node) bool { return n != nil && (n.Kind == ir.Together || n.Kind == ir.Race) }

// sides yields the children of a together or race that n is or lies in, from the
// inside out, and then the root. With each comes the together or race in it that
// leads to n, if any.
func sides(n *ir.Node) func(yield func(side, fork *ir.Node) bool) {
	return func(yield func(side, fork *ir.Node) bool) {
		var fork *ir.Node
		for ; n != nil; n = n.Parent {
			if n.Parent == nil || isTogether(n.Parent) {
				if !yield(n, fork) {
					return
				}
				fork = n.Parent
			}
		}
	}
}

func (t *tree) planActs() {
	t.acts = acts{spent: map[testEvent]flow.Code{}, actors: map[nodeEvent]flow.Code{}, forks: map[*ir.Node]flow.Code{}}
	if len(t.eventFields) == 0 {
		return
	}
	again := t.visitedAgain()
	var uses []testEvent
	inSide, inFork := map[nodeEvent]int{}, map[nodeEvent]int{}
	for _, n := range t.Nodes {
		for _, c := range testsOf(n) {
			for _, e := range c.expr().Events() {
				uses = append(uses, testEvent{c, e})
				if n.Kind == ir.When || e.Message { // A when takes no event, and a message that is taken is gone.
					continue
				}
				for side, fork := range sides(n) {
					inSide[nodeEvent{side, e}]++
					inFork[nodeEvent{fork, e}]++
				}
			}
		}
	}
	for _, u := range uses {
		n, event := u.owner, t.eventNames[u.event]
		reader := n
		if n.Kind == ir.State { // Once a goto has been taken, only a new visit to the machine reads one again.
			reader = n.Parent
		}
		if name := t.place(n).name; again[reader.ID] && (!u.event.Message || n.Kind == ir.Condition) {
			if len(n.Gotos) > 0 {
				name += "To" + t.place(n.Gotos[u.index].Target).name
			}
			t.acts.spent[u] = t.acts.field(event+"By"+name, boolType, 1)
		}
		if u.event.Message || n.Kind != ir.Await && (n.Kind != ir.State || !canBeDue(n)) {
			continue
		}
		for side, fork := range sides(n) {
			key, others := nodeEvent{side, u.event}, inSide[nodeEvent{side, u.event}]-1
			if fork != nil && !again[fork.ID] {
				others -= inFork[nodeEvent{fork, u.event}] - 1
			}
			if others == 0 {
				continue
			}
			if _, ok := t.acts.actors[key]; !ok {
				t.acts.actors[key] = t.acts.field(event+"In"+t.place(side).name, implName("Actors"), 2)
			}
			if _, ok := t.acts.forks[fork]; fork != nil && !ok {
				t.acts.forks[fork] = implName("Anyone").Op("+", flow.Int(len(t.acts.forks)+1))
			}
		}
	}
}

// canBeDue reports whether a machine can be about to enter a state as a tick finds it.
func canBeDue(state *ir.Node) bool {
	m := state.Parent
	leadsThere := func(g ir.Goto) bool { return g.When == nil && g.Target == state }
	return state == m.Children[0] || m.Var != nil || slices.ContainsFunc(m.Gotos, leadsThere) ||
		slices.ContainsFunc(m.Children, func(s *ir.Node) bool { return slices.ContainsFunc(s.Gotos, leadsThere) })
}

// visitedAgain reports for each node whether a tick can come back to it, or to
// its test.
func (t *tree) visitedAgain() []bool {
	again := make([]bool, len(t.Nodes))
	again[0] = t.hasPasses()
	for _, n := range t.Nodes[1:] {
		p := n.Parent
		returns := func(g ir.Goto) bool { return g.When == nil && g.Target == n }
		again[n.ID] = again[p.ID] || t.place(n).instant && n.Kind != ir.When || p.Kind == ir.Control ||
			(p.Kind == ir.Repeat || p.Kind == ir.Retry || p.Kind == ir.ForEach) && p.Next != ir.NextTick ||
			n.Kind == ir.State && (slices.ContainsFunc(n.Gotos, returns) || slices.ContainsFunc(p.Gotos, returns))
	}
	noted := make([]bool, len(t.Nodes))
	for _, n := range t.Nodes {
		if noted[n.ID] = noted[n.ID] || n.Parent != nil && t.place(n.Parent).notes[n] != nil; noted[n.ID] {
			again[n.ID] = true
			for _, c := range n.Tested(t.shapes) {
				noted[c.ID] = true
			}
		}
	}
	return again
}

// plainEvents returns the events that the tree reads and that have no queue.
func (t *tree) plainEvents() []*ir.Event {
	return slices.DeleteFunc(slices.Clone(t.readEvents), func(e *ir.Event) bool { return e.Queue > 0 })
}

// sentEvent returns whether an event is true in this round.
func (t *tree) sentEvent(e *ir.Event) flow.Code { return t.heardFlags[e].get() }

// hears returns whether an event is true for a test.
func (t *tree) hears(c test, e *ir.Event) flow.Code {
	if spent, ok := t.acts.spent[testEvent{c, e}]; ok && !e.Message {
		return flow.And(t.sentEvent(e), spent.Not())
	}
	return t.sentEvent(e)
}

// heard is hears as if the test had not acted.
func (t *tree) heard(c test, e *ir.Event) flow.Code {
	if spent, ok := t.acts.spent[testEvent{c, e}]; ok && e.Message {
		return flow.Or(t.sentEvent(e), spent)
	}
	return t.sentEvent(e)
}

// readWith returns a test, with each event as is gives it.
func (t *tree) readWith(c test, is func(test, *ir.Event) flow.Code) flow.Code {
	t.event = func(e *ir.Event) flow.Code { return is(c, e) }
	if first := c.expr().Chain(ir.OpAnd, nil)[0]; first.Op == ir.OpEvent {
		t.opener = first.Event
	}
	defer func() { t.event, t.opener = t.sentEvent, nil }()
	return t.passes(c.expr())
}

func (t *tree) read(c test) flow.Code { return t.readWith(c, t.hears) }

// fork returns the Actors that a together or race counts as.
func (t *tree) fork(n *ir.Node) flow.Code {
	if number, ok := t.acts.forks[n]; ok {
		return number
	}
	return implName("Anyone")
}

// isTaken returns whether a node has acted on an event that does not run beside n.
func (t *tree) isTaken(n *ir.Node, e *ir.Event) flow.Code {
	var terms []flow.Code
	for side, fork := range sides(n) {
		actors, ok := t.acts.actors[nodeEvent{side, e}]
		if number, numbered := t.acts.forks[fork]; ok && numbered {
			terms = append(terms, actors.Dot("Beside").Call(number))
		} else if ok && fork == nil {
			terms = append(terms, actors.Op("!=", zero))
		}
	}
	return flow.Or(terms...)
}

// act notes that a test has passed.
func (w *walker) act(c test) { w.actWith(c, w.hears) }

func (w *walker) actWith(c test, hears func(test, *ir.Event) flow.Code) {
	for _, e := range c.expr().Events() {
		w.If(flow.Or(flow.Bool(requires(c.expr(), e)), hears(c, e)), func() {
			for side, fork := range sides(c.owner) {
				if actors, ok := w.acts.actors[nodeEvent{side, e}]; ok && c.owner.Kind != ir.When {
					w.Do(actors.Dot("Add").Call(w.fork(fork)))
				}
			}
			if spent, ok := w.acts.spent[testEvent{c, e}]; ok {
				w.Assign(spent, yes)
			}
			if e.Message {
				w.Do(w.queues.of[e].take.Call())
			}
		})
	}
}

// requires reports whether an expression is plainly false without an event.
func requires(x *ir.Expr, e *ir.Event) bool {
	return x.Op == ir.OpEvent && x.Event == e || x.Op == ir.OpAnd && slices.ContainsFunc(x.Args, func(arg *ir.Expr) bool { return requires(arg, e) })
}

// restartActs makes what the children of a together or race have acted on, in an
// earlier run within this tick, count for them all.
func (w *walker) restartActs(n *ir.Node) {
	number, numbered := w.acts.forks[n]
	for side := range sides(n) {
		for _, e := range w.readEvents {
			if actors, ok := w.acts.actors[nodeEvent{side, e}]; ok && numbered {
				w.Do(actors.Dot("Restart").Call(number))
			}
		}
		break
	}
}

// latch notes the events that are true as n is entered, for abort: self.
func (w *walker) latch(n *ir.Node) {
	for _, value := range w.place(n).record {
		if f := w.place(n).latches[value]; f != nil {
			is := yes
			if value.Event != nil {
				is = w.sentEvent(value.Event)
			}
			w.Do(f.assign(is))
		}
	}
}
