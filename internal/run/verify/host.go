package verify

import (
	"slices"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// heldValue is what an input has answered in this tick.
type heldValue struct {
	args   string
	option int
	epoch  int
}

// These implement interp.Host, as do Request and Control.

func (r *run) Read(fn *ir.Func, args []interp.Value) interp.Value { return r.read(r.byFunc[fn], args) }
func (r *run) Command(_ *ir.Func, args []interp.Value) bool {
	return r.leaf(r.latest, args) == rt.Success
}
func (r *run) Action(_ *ir.Func, c rt.Call, args []interp.Value) rt.Status {
	return r.leaf(c.Node, args)
}
func (*run) Cancel(*ir.Func, rt.Cancel) {}

// read returns the value of an input, and chooses it if the run does not remember one.
func (r *run) read(in *input, args []interp.Value) interp.Value {
	if in.guess {
		r.story.guess()
	}
	if in.fickle {
		return pick(r, in.values)
	}
	var key []byte
	for _, arg := range args {
		key = arg.AppendKey(key)
	}
	held := r.held[in.index]
	i := slices.IndexFunc(held, func(h heldValue) bool { return h.args == string(key) })
	if i < 0 {
		option := r.choose(len(in.values), 0)
		if r.over {
			return interp.Value{}
		}
		r.held[in.index], r.reads = append(held, heldValue{string(key), option, r.epoch}), append(r.reads, in)
		r.tellRead(in, args, in.values[option])
		return in.values[option]
	}
	if h := &held[i]; h.epoch != r.epoch && !r.honest && !slices.Contains(r.pinned, in) {
		option := r.choose(len(in.values), h.option)
		if option != h.option && r.story != nil {
			r.story.forgot.pinned = append(r.story.forgot.pinned, in)
		}
		h.option, h.epoch = option, r.epoch
	}
	return in.values[held[i].option]
}

func (r *run) readForTest(e *ir.Expr, args []interp.Value) interp.Value {
	switch e.Op {
	case ir.OpVar:
		return r.agent.Get(r.program.Slot(e.Var))
	case ir.OpEvent:
		return interp.Bool(r.sends[slices.Index(r.queued, e.Event)] > 0)
	}
	return r.Read(e.Func, args)
}

// Sent implements interp.Oracle.
func (r *run) Sent(e *ir.Event) bool { return r.read(r.byKey[e], nil).Bool() }

// leaf answers a call of a command or action.
func (r *run) leaf(id rt.NodeID, args []interp.Value) rt.Status {
	n := r.node(id)
	r.called(id)
	r.writeOuts(n, args)
	result := pick(r, r.resultsOf(n.Func))
	r.told.Result(n, result)
	return result
}

func (r *run) writeOuts(n *ir.Node, args []interp.Value) {
	for i, p := range n.Func.Params {
		if values := r.writable[n.Args[i].Var]; p.Out && values != nil {
			args[i] = pick(r, values)
			r.told.Out(n.Func, p, args[i])
		}
	}
}

func (r *run) Request(_ *ir.Func, c rt.Request, _ []interp.Value) rt.Status {
	n, result := r.node(c.Node), rt.Running
	r.called(n.ID)
	if r.choose(2, 0) == 1 {
		var data []interp.Value
		if result, data = r.answer(n); data != nil {
			r.agent.Answer(n.Func, c.Ticket, result, data...)
			for i, p := range n.Func.Outs() {
				r.told.Out(n.Func, p, data[i])
			}
		}
	}
	r.told.Result(n, result)
	return result
}

// answer chooses the final result of a request, and its data or none.
func (r *run) answer(n *ir.Node) (result rt.Status, data []interp.Value) {
	result = pick(r, slices.DeleteFunc(slices.Clone(r.resultsOf(n.Func)), func(s rt.Status) bool { return s == rt.Running }))
	var vars []*ir.Var
	for i, p := range n.Func.Params {
		if p.Out {
			vars = append(vars, n.Args[i].Var)
		}
	}
	if slices.ContainsFunc(vars, func(v *ir.Var) bool { return r.writable[v] != nil }) && r.choose(2, 0) == 0 {
		data = r.data(vars)
	}
	return result, data
}

func (r *run) data(vars []*ir.Var) []interp.Value {
	data := make([]interp.Value, len(vars))
	for i, v := range vars {
		if r.writable[v] != nil {
			data[i] = pick(r, r.writable[v])
		}
	}
	return data
}

// Control gives any order. Its method is Go code, of which nothing is known.
func (r *run) Control(_ *ir.Func, c rt.Control, args []interp.Value) rt.Order {
	n, f := r.node(c.Node), &r.frames[c.Node]
	if c.Halt != rt.None {
		r.writeOuts(n, args)
		return rt.Finish(c.Halt)
	}
	if c.Child >= 0 && c.Result == rt.Running {
		f.reported |= 1 << c.Child
	} else if c.Child >= 0 {
		f.reported &^= 1 << c.Child
	}
	if f.orders++; f.orders == rt.MaxOrders {
		r.cutOff = errOrders
	}
	told := r.told
	if r.source.Nodes[n.ID].Func.Predeclared { // No scenario can script it.
		told = nil
		r.story.guess()
	}
	r.pass('c', int(n.ID), n)
	r.writeOuts(n, args)

	results := r.results
	if r.shapes[n.ID].CanSkip {
		results = append(slices.Clip(results), rt.Skipped)
	}
	var order rt.Order
	switch i := r.choose(len(results)+2*c.Children, 0) - len(results); {
	case i < 0:
		order = rt.Finish(results[i+len(results)])
	case i < c.Children:
		order = rt.RunChild(i)
	default:
		order = rt.CancelChild(i - c.Children)
	}
	told.Order(n.Func, order)
	return order
}

// betweenTicks writes vars, answers requests and sends messages.
func (r *run) betweenTicks() {
	for i, v := range r.writes {
		if r.writable[v] != nil && r.choose(2, 0) == 1 {
			value := pick(r, r.writable[v])
			r.agent.Set(r.program.Slot(v), value)
			r.told.Add("set", v.Name, value.Format(v.Type))
		}
		r.pass('w', i, nil)
	}
	for _, n := range r.requests {
		if ticket := r.agent.Ticket(n); !ticket.IsZero() {
			if r.choose(2, 0) == 1 {
				result, data := r.answer(n)
				r.agent.Answer(n.Func, ticket, result, data...)
				r.told.Complete(n, result, data)
			}
			r.pass('r', int(n.ID), nil)
		}
	}
	for i, e := range r.queued {
		for e.Message && r.agent.Get(r.program.Slot(e.Waiting)).Int() < e.Queue && r.choose(2, 0) == 1 {
			r.send(i)
			r.sends[i] = 1 // The queue has the count.
			r.pass('m', i, nil)
		}
	}
}

func (r *run) send(queue int) {
	e := r.queued[queue]
	data := r.data(e.Data)
	r.agent.Send(e, data...)
	r.sends[queue]++
	r.told.Send(e, data)
}

// rounds plays each round as a Tick of its own, so that plays merge between two sends.
func (r *run) rounds() {
	plain := false
	for _, e := range r.plain {
		if len(r.queued) > 0 && r.Sent(e) {
			plain = r.agent.Send(e)
		}
	}
	r.more = plain || r.sendNext()
	for !r.over {
		r.agent.Tick(r, 0)
		if r.pass('t', 0, nil); !r.more || !r.sendNext() {
			return
		}
	}
}

// sendNext sends one more queued event, or reports that it does not.
func (r *run) sendNext() bool {
	for i, e := range r.queued {
		if !e.Message && r.sends[i] < e.Queue && r.choose(2, 0) == 1 {
			r.send(i)
			return true
		}
	}
	return false
}
