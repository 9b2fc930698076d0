package interp

import (
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// control runs a declared composite or decorator.
func (w *walker) control(n *node, s *state, resumed bool) rt.Status {
	c := rt.Control{
		First: !resumed, Node: n.id, Children: len(n.children), Child: -1,
		Dt: w.dt, Elapsed: w.clock(s, resumed),
	}
	for i, child := range n.children {
		if w.states[child.id].running {
			c.Active |= 1 << i
		}
	}
	if life := n.src.Life(); !resumed {
		c.Idle = life != nil && w.values[w.program.varSlots[life]].Int() != impl.LifeEnded
		w.setLife(life, impl.LifeOpen)
		for _, child := range n.src.Children {
			w.setLife(child.Kept(), impl.LifeIdle)
		}
	}
	var reported uint64 // the children that have reported running in this tick

	for range rt.MaxOrders {
		args := w.args(n.call)
		if w.missed() {
			return w.cutShort(n, rt.Failure)
		}
		order := w.ask(n, c, args)
		if w.halting() {
			return halted
		}
		c.First, c.Idle = false, false

		switch run, cancel := order-impl.OrderRun, order-impl.OrderCancel; {
		case order >= impl.OrderRun && int(run) < c.Children:
			c.Child, c.Result = int(run), rt.Running
			if reported>>run&1 == 0 {
				c.Result = w.visit(n.children[run])
			}
			if c.Result == halted {
				return halted
			}
			if c.Result.IsStop() {
				return w.cutShort(n, c.Result)
			}
		case order >= impl.OrderCancel && int(cancel) < c.Children:
			c.Child, c.Result = int(cancel), rt.None
			if !w.cancel(n.id, rt.Interrupted, n.children[cancel]) {
				return halted
			}
			w.setLife(n.src.Children[cancel].Kept(), impl.LifeIdle)
		case impl.Result(order) == rt.Running:
			return rt.Running
		default:
			life := impl.LifeIdle
			if n.src.IsKept() {
				life = impl.LifeEnded
			}
			w.setLife(n.src.Life(), life)
			return w.conclude(n, either(order == rt.Finish(rt.Skipped) && n.canSkip, rt.Skipped, impl.Result(order)))
		}

		if bit := uint64(1) << c.Child; c.Result == rt.Running {
			c.Active, reported = c.Active|bit, reported|bit
		} else {
			c.Active, reported = c.Active&^bit, reported&^bit
		}
	}
	return rt.Running
}

func (w *walker) ask(n *node, c rt.Control, args []Value) (order rt.Order) {
	if fn := n.call.fn; fn.Predeclared {
		order = predeclared(fn, c, args)
	} else {
		order = w.host.Control(fn, c, args)
	}
	w.takeOuts(n.call)
	return order
}

func (w *walker) setLife(life *ir.Var, to int) {
	if life != nil {
		w.assign(w.program.varSlots[life], Int(to))
	}
}

// cutShort ends n with a result that its method has not given.
func (w *walker) cutShort(n *node, result rt.Status) rt.Status {
	if w.conclude(n, result) != halted {
		w.tellHalt(n, impl.Reason(result))
	}
	return w.unlessHalting(result)
}

// tellHalt tells a haltable node that it is halted, unless it has finished. Its
// life changes first, since the method may panic.
func (w *walker) tellHalt(n *node, reason rt.Status) {
	life := n.src.Life()
	if life == nil || w.values[w.program.varSlots[life]].Int() != impl.LifeOpen {
		return
	}
	w.setLife(life, impl.LifeIdle)
	if args := w.args(n.call); !w.missed() {
		w.ask(n, rt.Control{Halt: reason, Node: n.id, Children: len(n.children), Child: -1}, args)
	}
}

// InOrder gives the orders that make a control node a sequence. It stands in
// for the node's method where there is no Go code.
func InOrder(c rt.Control) rt.Order {
	switch {
	case c.Child < 0:
		for i := range c.Children {
			if c.IsRunning(i) {
				return rt.RunChild(i)
			}
		}
		return rt.RunChild(0)
	case (c.Result == rt.Success || c.Result == rt.Skipped) && c.Child+1 < c.Children:
		return rt.RunChild(c.Child + 1)
	}
	return rt.Finish(c.Result)
}
