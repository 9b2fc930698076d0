package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// Whenever the host has had the chance to call Stop, the tick tests halted. If
// it is true, the tick makes the cursors say exactly what is under way and calls
// unwind, which cancels that just as a Stop from outside would.

type halt struct {
	cursor *slot
	lane   *lane
	at     int
}

// unwind returns the block that ends a halted tick whose cursors are right.
func (w *walker) unwind() *flow.Block {
	if w.unwinding == nil {
		w.unwinding = w.Fill(w.Place(flow.End, "unwind"), func() { w.Return(self.Dot("unwind").Call(host)) })
	}
	return w.unwinding
}

// haltBlock returns the block that ends a halted tick in which n is not running.
func (w *walker) haltBlock(n *ir.Node) *flow.Block {
	p := w.place(n)
	if p.haltAt == keepCursor {
		return w.unwind()
	}
	key := halt{p.lane.cursor, p.lane, p.haltAt}
	if p.haltAt == idle {
		key.lane = nil // Lanes that share a cursor can share this too.
	}
	if w.halts[key] == nil {
		// The blocks for the whole tree are few, and serve all parts of a split tick.
		section, name := flow.Last, "haltedIn"
		if p.scope.owner == nil {
			section, name = flow.End, "halted"
		} else {
			name += w.place(p.scope.owner).name
		}
		w.halts[key] = w.Fill(w.Place(section, name), func() {
			w.Assign(p.lane.cursor.Code, w.position(p.lane, p.haltAt))
			w.Goto(w.unwind())
		})
	}
	return w.halts[key]
}

// checkHalt ends the tick if the host has called Stop, when n is not running.
// In an exit group a Stop waits for the group to end.
func (w *walker) checkHalt(n *ir.Node) {
	if !w.place(n).instant {
		w.IfGoto(halted, w.haltBlock(n))
	}
}

// checkHaltRunning is checkHalt for when the cursors are right as they are.
func (w *walker) checkHaltRunning() { w.IfGoto(halted, w.unwind()) }

// checkHaltEnded is checkHalt for when n has just ended, with a report to make
// if the tick ends there. Only a Reset ends an exit group early.
func (w *walker) checkHaltEnded(n *ir.Node, report func()) {
	if w.place(n).instant {
		w.IfGoto(wasReset, w.groupEnd)
		return
	}
	w.If(halted, func() {
		report()
		w.Goto(w.haltBlock(n))
	})
}
