package interp

import (
	"slices"

	"github.com/btgen/btgen/rt"
)

// machine keeps its current state in its cursor. Between two states, that is
// the next one, which is not running yet.
func (w *walker) machine(n *node, s *state, resumed bool) rt.Status {
	if !resumed {
		s.cursor = w.firstState(n)
	}
	current := n.children[s.cursor]
	if target, ok := w.when(n, current); ok {
		if !w.cancel(n.id, rt.Interrupted, current) {
			return halted
		}
		s.cursor = target
	}
	for {
		current := n.children[s.cursor]
		entering := !w.states[current.id].running
		if entering && n.src.Var != nil {
			w.assign(n.slot, current.member)
		}
		result := w.visit(current)
		if !result.IsFinal() {
			return result
		}
		target, ok := w.after(n, current, result)
		if !ok {
			return result
		}
		s.cursor = target
		if entering {
			return rt.Running
		}
	}
}

func (w *walker) firstState(n *node) int32 {
	if n.src.Var != nil {
		if member := w.values[n.slot].bits; member < uint64(len(n.byMember)) {
			return n.byMember[member]
		}
	}
	return 0
}

// when returns the target of the when: that fires. The current state is active,
// or else due to be entered.
func (w *walker) when(machine, current *node) (int32, bool) {
	active := w.states[current.id].running
	for i := range machine.gotos {
		if g := &machine.gotos[i]; g.when.expr != nil && w.reads(&g.when, w.hears) {
			if active && g.target == current.index {
				break
			}
			w.act(&g.when)
			w.tellGoto(g)
			return g.target, true
		}
	}
	for i := range current.gotos {
		if g := &current.gotos[i]; g.when.expr != nil && (active || slices.ContainsFunc(g.when.ears, w.isNew)) && w.passes(&g.when) {
			w.tellGoto(g)
			return g.target, true
		}
	}
	return 0, false
}

// after returns the target of the first after: that names the result.
func (w *walker) after(machine, current *node, result rt.Status) (int32, bool) {
	for _, owner := range [...]*node{current, machine} {
		for i := range owner.gotos {
			if g := &owner.gotos[i]; g.after == result || g.after == rt.Failure && result == rt.Blocked {
				w.tellGoto(g)
				return g.target, true
			}
		}
	}
	return 0, false
}

// pastEnter is a state's cursor once its enter group has succeeded.
const pastEnter = 1

// state runs a state's body, and leaves the state if that finishes.
func (w *walker) state(n *node, s *state) rt.Status {
	result := rt.Success
	if n.enter != nil && s.cursor != pastEnter {
		result = w.visit(n.enter)
	}
	if result == rt.Success {
		s.cursor, result = pastEnter, rt.Running
		if n.run != nil {
			result = w.visit(n.run)
		}
	}
	if result.IsFinal() {
		s.running = false
		w.runGroup(n.exit)
	}
	return result
}
