package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// A puppet is a host that answers what the user has chosen, whatever the arguments.
type puppet struct {
	*trace.Recorder // what it passes the tree's events on to
	transcript      *scenario.Transcript

	tree    *ir.Tree
	agent   interp.Agent
	answers map[*ir.Func][]interp.Value // for the out parameters of each request
	values  map[*ir.Func]interp.Value
	results map[*ir.Func]rt.Status
	own     map[rt.NodeID]trace.Result // of the leaves that differ from the others of their name
	pending map[rt.NodeID]rt.Ticket    // the latest of each request, until it is answered
	entered rt.NodeID
}

func newPuppet(tree *ir.Tree) *puppet {
	return &puppet{
		tree: tree, answers: map[*ir.Func][]interp.Value{}, values: map[*ir.Func]interp.Value{}, results: map[*ir.Func]rt.Status{},
		own: map[rt.NodeID]trace.Result{}, pending: map[rt.NodeID]rt.Ticket{},
	}
}

// Event notes where the walk is, because a command is not told which leaf calls it.
func (p *puppet) Event(e rt.Event) {
	if e.Kind == rt.Entered {
		p.entered = e.Node
	}
	p.Recorder.Event(e)
}

func (p *puppet) result(leaf rt.NodeID) rt.Status {
	return cmp.Or(rt.Status(p.own[leaf]), p.results[p.tree.Nodes[leaf].Func])
}

func (p *puppet) Read(fn *ir.Func, _ []interp.Value) interp.Value { return p.values[fn] }

// call returns the result of a leaf that is called.
func (p *puppet) call(leaf rt.NodeID) rt.Status {
	p.transcript.Result(p.tree.Nodes[leaf], p.result(leaf))
	return p.result(leaf)
}

func (p *puppet) Command(*ir.Func, []interp.Value) bool { return p.call(p.entered) == rt.Success }

func (p *puppet) Action(_ *ir.Func, c rt.Call, _ []interp.Value) rt.Status { return p.call(c.Node) }

func (p *puppet) Request(fn *ir.Func, r rt.Request, _ []interp.Value) rt.Status {
	if result := p.result(r.Node); result == rt.Running {
		p.pending[r.Node] = r.Ticket
	} else {
		p.agent.Answer(fn, r.Ticket, result, p.answers[fn]...)
	}
	return p.call(r.Node)
}

func (p *puppet) Control(_ *ir.Func, c rt.Control, _ []interp.Value) rt.Order {
	return interp.InOrder(c)
}

func (p *puppet) Cancel(*ir.Func, rt.Cancel) {}

// complete answers the pending requests for which a result has been chosen.
func (p *puppet) complete() {
	for _, id := range slices.Sorted(maps.Keys(p.pending)) {
		if leaf, result := p.tree.Nodes[id], p.result(id); result != rt.Running {
			if p.agent.Answer(leaf.Func, p.pending[id], result, p.answers[leaf.Func]...) {
				p.transcript.Complete(leaf, result, nil)
			}
			delete(p.pending, id)
		}
	}
}

func (p *puppet) readSlot(fn *ir.Func) trace.Slot {
	return trace.ValueSlot(fn.Name, fn.Result, func() interp.Value { return p.values[fn] }, func(v interp.Value) { p.values[fn] = v })
}

// answerSlots offers the data that the answers to a request carry.
func (p *puppet) answerSlots(fn *ir.Func) (slots []trace.Slot) {
	outs := fn.Outs()
	p.answers[fn] = make([]interp.Value, len(outs))
	for i, out := range outs {
		slots = append(slots, heldSlot(fn.Name+"."+out.Name, out.Type, &p.answers[fn][i]))
	}
	return slots
}

func heldSlot(name string, typ ir.Type, value *interp.Value) trace.Slot {
	return trace.ValueSlot(name, typ, func() interp.Value { return *value }, func(v interp.Value) { *value = v })
}

// resultsOf lists what a leaf can return. The first is what it returns until
// the user chooses: a command succeeds, and the others run, so that there is
// something to look at.
func resultsOf(fn *ir.Func) []string {
	if fn.Kind == ir.CommandFunc {
		return ir.FinalResults[:2]
	}
	return append([]string{rt.Running.String()}, ir.FinalResults...)
}

func parseResult(fn *ir.Func, text string) (result trace.Result, err error) {
	if !slices.Contains(resultsOf(fn), text) {
		return 0, fmt.Errorf("%.40q is not one of %s", text, strings.Join(resultsOf(fn), ", "))
	}
	err = result.UnmarshalText([]byte(text))
	return result, err
}

// leafSlot offers the result of all leaves that call fn.
func (p *puppet) leafSlot(fn *ir.Func) trace.Slot {
	slot := trace.Slot{Field: trace.Field{Name: fn.Name, Type: string(fn.Kind), Options: resultsOf(fn)}}
	first, _ := parseResult(fn, slot.Options[0])
	p.results[fn] = rt.Status(first)
	slot.Append = func(text []byte, _ int) []byte { return append(text, p.results[fn].String()...) }
	slot.Parse = func(text string) (func() error, error) {
		result, err := parseResult(fn, text)
		return func() error { p.results[fn] = rt.Status(result); return nil }, err
	}
	return slot
}

// setOwn gives one leaf a result of its own, or with the empty text takes it away.
func (p *puppet) setOwn(leaf rt.NodeID, text string) error {
	if leaf < 0 || int(leaf) >= len(p.tree.Nodes) || p.results[p.tree.Nodes[leaf].Func] == rt.None {
		return fmt.Errorf("node %d is not a leaf of the host", leaf)
	}
	if text == "" {
		delete(p.own, leaf)
		return nil
	}
	result, err := parseResult(p.tree.Nodes[leaf].Func, text)
	if err == nil {
		p.own[leaf] = result
	}
	return err
}
