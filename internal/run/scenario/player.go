package scenario

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// player is the host that a scenario plays.
type player struct {
	agent   interp.Agent
	also    rt.Observer // the agent, if it observes itself
	scripts table[*script]
	answers table[interp.Value]
	outs    map[outKey]interp.Value
	tickets map[*ir.Func][]rt.Ticket
	draws   []word   // the outcomes of the next random draws
	reached []bool   // by node
	errs    mistakes // those that show only in play
	tree    *ir.Tree
	lines   []outcome // what the current step has caused
	total   int       // how many lines all steps have caused
	size    int       // the bytes of those lines
}

// maxOutcomes ends a scenario in which control nodes inside each other give
// orders without end, since each of them multiplies the lines.
const maxOutcomes = 250_000

// maxOutput bounds the bytes of the lines that an archive's scenarios cause. It
// is above the size of a file, since an expected line may leave out arguments.
const maxOutput = 64 << 20

// callKey stands for the calls of a func with certain arguments, or with any if
// args is empty.
type callKey struct {
	fn   *ir.Func
	args string // in parentheses, without the out arguments
}

// outKey stands for an out parameter.
type outKey struct {
	fn   *ir.Func
	name string
}

func keyOf(fn *ir.Func, args []interp.Value) callKey {
	return callKey{fn, inParentheses(inputs(fn.Params, args))}
}

// table holds what the host does when it is called.
type table[T any] map[callKey]T

// put adds an entry. One for any arguments replaces those for certain ones, so
// the latest line always wins.
func (t table[T]) put(key callKey, value T) {
	if key.args == "" {
		maps.DeleteFunc(t, func(k callKey, _ T) bool { return k.fn == key.fn })
	}
	t[key] = value
}

func (t table[T]) get(key callKey) T {
	if value, ok := t[key]; ok {
		return value
	}
	return t[callKey{fn: key.fn}]
}

// reply is one answer of a scripted leaf or control node.
type reply struct {
	result  rt.Status
	order   rt.Order
	forward bool // finish with what the latest child reported
}

// script holds the replies that are still to come.
type script struct{ replies []reply }

// next returns the next reply. The last one repeats.
func (s *script) next() reply {
	r := s.replies[0]
	if len(s.replies) > 1 {
		s.replies = s.replies[1:]
	}
	return r
}

func (p *player) record(o outcome) {
	if p.size > maxOutput {
		return
	}
	o.text = o.subject + inParentheses(o.args) + ": " + o.result.text
	p.lines = append(p.lines, o)
	p.size += len(o.text)
	if p.total++; p.total > maxOutcomes || p.size > maxOutput {
		p.agent.Reset() // It ends the tick.
	}
}

// print records an outcome whose result is a word.
func (p *player) print(subject, result string, args ...valueText) {
	p.record(outcome{subject: subject, args: args, result: valueText{text: result}})
}

// Read implements interp.Host.
func (p *player) Read(fn *ir.Func, args []interp.Value) interp.Value {
	return p.answers.get(keyOf(fn, args))
}

// Command implements interp.Host.
func (p *player) Command(fn *ir.Func, args []interp.Value) bool {
	return p.leaf("do", fn, args) == rt.Success
}

// Action implements interp.Host.
func (p *player) Action(fn *ir.Func, c rt.Call, args []interp.Value) rt.Status {
	return p.leaf(impl.If(c.First, "start", "resume"), fn, args)
}

// Request implements interp.Host.
func (p *player) Request(fn *ir.Func, r rt.Request, args []interp.Value) rt.Status {
	p.tickets[fn] = append(p.tickets[fn], r.Ticket)
	result := p.leaf("start", fn, args)
	if data := p.setData(fn); data != nil && result != rt.Running {
		p.agent.Answer(fn, r.Ticket, result, data...)
	}
	return result
}

// Cancel implements interp.Host.
func (p *player) Cancel(fn *ir.Func, c rt.Cancel) { p.print("cancel "+fn.Name, c.Reason.String()) }

// unscripted is what a leaf gives without a script.
var unscripted = map[ir.FuncKind]rt.Status{ir.CommandFunc: rt.Success, ir.ActionFunc: rt.Success, ir.RequestFunc: rt.Running}

// leaf answers a call by the leaf's script.
func (p *player) leaf(verb string, fn *ir.Func, args []interp.Value) rt.Status {
	result := unscripted[fn.Kind]
	if s := p.scripts.get(keyOf(fn, args)); s != nil {
		result = s.next().result
	}
	p.writeOuts(fn, args)
	p.print(verb+" "+fn.Name, result.String(), inputs(fn.Params, args)...)
	return result
}

func (p *player) writeOuts(fn *ir.Func, args []interp.Value) {
	for i, param := range fn.Params {
		if value, ok := p.outs[outKey{fn, param.Name}]; ok {
			args[i] = value
		}
	}
}

// Control implements interp.Host.
func (p *player) Control(fn *ir.Func, c rt.Control, args []interp.Value) rt.Order {
	if c.Halt != rt.None {
		p.print("cancel "+fn.Name, c.Halt.String())
		return rt.Finish(c.Halt)
	}
	p.writeOuts(fn, args)
	s := p.scripts.get(keyOf(fn, args))
	if s == nil {
		return interp.InOrder(c)
	}
	r := s.next()
	if r.forward {
		r.order = rt.Finish(c.Result)
	}
	p.print("order "+fn.Name, formatOrder(r.order), inputs(fn.Params, args)...)
	return r.order
}

func formatOrder(o rt.Order) string {
	switch {
	case o >= impl.OrderCancel:
		return fmt.Sprintf("cancel(%d)", o-impl.OrderCancel)
	case o >= impl.OrderRun:
		return fmt.Sprintf("run(%d)", o-impl.OrderRun)
	case o == rt.Finish(rt.Skipped):
		return rt.Skipped.String()
	}
	return impl.Result(o).String()
}

// latest stands for the number of a request's latest ticket.
const latest = 0

// setData returns a value for each out parameter of a request, or nil if the
// scenario has set none of them.
func (p *player) setData(fn *ir.Func) (data []interp.Value) {
	some := false
	for _, param := range fn.Outs() {
		value, set := p.outs[outKey{fn, param.Name}]
		data, some = append(data, value), some || set
	}
	return impl.If(some, data, nil)
}

// complete answers the nth ticket of a request, counting from 1.
func (p *player) complete(fn *ir.Func, nth int, result rt.Status, data []interp.Value) {
	tickets, accepted := p.tickets[fn], false
	if nth == latest {
		nth = len(tickets)
	}
	if data == nil {
		data = p.setData(fn)
	}
	switch {
	case nth < 1 || nth > len(tickets):
	case data == nil:
		accepted = p.agent.Complete(tickets[nth-1], result)
	default:
		accepted = p.agent.Answer(fn, tickets[nth-1], result, data...)
	}
	p.print("complete", impl.If(accepted, "accepted", "ignored"))
}

// tick ticks so many times. One line stands for a row of ticks that cause the same
// as the tick before them. They still add to the size, which bounds the work.
func (p *player) tick(dt time.Duration, times int) {
	var last []outcome
	again := 0
	for ; times > 0 && p.total <= maxOutcomes && p.size <= maxOutput; times-- {
		start := len(p.lines)
		p.print("tick", p.agent.Tick(dt).String())
		if now := p.lines[start:]; !slices.EqualFunc(now, last, func(a, b outcome) bool { return a.text == b.text }) {
			last, again = now, 0
			continue
		}
		p.total -= len(last)
		p.lines = p.lines[:start-min(again, 1)]
		again++
		p.lines = append(p.lines, outcome{subject: "again", result: valueText{text: strconv.Itoa(again)}, text: "again: " + strconv.Itoa(again)})
	}
}
