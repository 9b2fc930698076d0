package view

import (
	"fmt"
	"strings"

	"github.com/btgen/btgen/internal/engine"
	"github.com/btgen/btgen/internal/interp"
	"github.com/btgen/btgen/internal/trace"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// A puppet is a host that answers what the user has chosen, whatever the arguments.
type puppet struct {
	values  map[*ir.Func]interp.Value
	results map[*ir.Func]rt.Status
	pending map[rt.Ticket]*ir.Func
}

func newPuppet() *puppet {
	return &puppet{map[*ir.Func]interp.Value{}, map[*ir.Func]rt.Status{}, map[rt.Ticket]*ir.Func{}}
}

func (p *puppet) Read(fn *ir.Func, _ []interp.Value) interp.Value { return p.values[fn] }

func (p *puppet) Command(fn *ir.Func, _ []interp.Value) bool { return p.results[fn] == rt.Success }

func (p *puppet) Action(fn *ir.Func, _ rt.Call, _ []interp.Value) rt.Status { return p.results[fn] }

func (p *puppet) Request(fn *ir.Func, r rt.Request, _ []interp.Value) rt.Status {
	if p.results[fn] == rt.Running {
		p.pending[r.Ticket] = fn
	}
	return p.results[fn]
}

func (p *puppet) Control(_ *ir.Func, c rt.Control, _ []interp.Value) rt.Order {
	return engine.InOrder(c)
}

func (p *puppet) Cancel(_ *ir.Func, c rt.Cancel) { delete(p.pending, c.Ticket) }

// complete answers the pending requests for which a result has been chosen.
func (p *puppet) complete(agent engine.Agent) {
	for ticket, fn := range p.pending {
		if p.results[fn] != rt.Running {
			agent.Complete(ticket, p.results[fn])
			delete(p.pending, ticket)
		}
	}
}

func (p *puppet) readSlot(fn *ir.Func) trace.Slot {
	return valueSlot(fn.Name, fn.Result, func() interp.Value { return p.values[fn] }, func(v interp.Value) { p.values[fn] = v })
}

// leafSlot offers a leaf's results. At first a command succeeds, and the others
// run, so that there is something to look at.
func (p *puppet) leafSlot(fn *ir.Func) trace.Slot {
	first, last := rt.Running, rt.AuthorityMismatch
	if fn.Kind == ir.CommandFunc {
		first, last = rt.Success, rt.Failure
	}
	p.results[fn] = first
	slot := trace.Slot{Field: trace.Field{Name: fn.Name, Type: string(fn.Kind)}}
	for s := first; s <= last; s++ {
		slot.Options = append(slot.Options, s.String())
	}
	slot.Get = func() string { return p.results[fn].String() }
	slot.Parse = func(text string) (func(), error) {
		for s := first; s <= last; s++ {
			if s.String() == text {
				return func() { p.results[fn] = s }, nil
			}
		}
		return nil, fmt.Errorf("%.40q is not one of %s", text, strings.Join(slot.Options, ", "))
	}
	return slot
}
