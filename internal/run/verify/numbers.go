package verify

import (
	"fmt"
	"math"
	"slices"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// A host with number types of its own has fewer values than the graph, which can take the
// run of a reachable away. It also compares a float32 with a rounded constant, which can
// add a run. A scenario knows neither, so the search on such a host only confirms a verdict.

// numbersOf returns the bindings of those funcs of a tree for which the host has other numbers.
func numbersOf(tree *ir.Tree, host map[string]ir.Binding) map[*ir.Func]ir.Binding {
	differs := func(c *ir.Conversion) bool { return c != nil && c.From.On(64) != c.To.On(64) }
	funcs := map[*ir.Func]ir.Binding{}
	for _, fn := range append(tree.Funcs(), tree.Fields()...) {
		if b := host[fn.Key()]; fn.Result.Kind != ir.Invalid && (differs(b.Result) || slices.ContainsFunc(b.Params, differs)) {
			funcs[fn] = b
		}
	}
	return funcs
}

// onHost returns the world, and a claim which may be nil, with expressions as the host computes them.
func (w *world) onHost(claim *ir.Claim) (*world, *ir.Claim) {
	funcs := map[*ir.Func]ir.Binding{}
	for fn, b := range w.numbers {
		if b.Result != nil && b.Result.From != ir.GoFloat32 { // An int of any type compares as its value does.
			b.Result = nil
		}
		funcs[fn] = b
	}
	h, lower := *w, ir.NewLowering(w.source, funcs)
	m := newSlots(w, claim, false)
	for _, s := range m.slots {
		*s.expr = lower.Expr(s.was)
	}
	h.source, h.assumed, h.engine = m.tree, m.tests, nil
	return &h, m.claim
}

// checkOnHost returns the result of a claim, or leaves it open if the host's numbers may give another.
func (w *world) checkOnHost(r Result, claim *ir.Claim, b *budget) Result {
	if len(w.numbers) == 0 || r.Verdict == Open || r.Steps != "" {
		return r
	}
	defer func(states int) { b.states = states }(b.states)
	h, claim := w.onHost(claim)
	h.narrow = claim.Kind == ir.Reachable && r.Verdict == Proved
	switch other := h.decide(claim, b); other.Verdict {
	case r.Verdict:
		return r
	case Open:
		return Result{Verdict: Open, Reason: "with the number types of the Go host, " + other.Reason}
	}
	return Result{Verdict: Open, Reason: fmt.Sprintf("it is %s for int and float, but the number types of the Go host may change that", r.Verdict)}
}

// narrowed returns the values that the host can give for fn in the place of some others.
func (w *world) narrowed(fn *ir.Func, values []interp.Value) (list []interp.Value) {
	c := w.numbers[fn].Result
	if !w.narrow || c == nil || c.From == c.To {
		return values
	}
	low, high := c.From.On(64).Limits()
	clamp := func(i int64) int64 { return min(max(i, low), int64(min(high, math.MaxInt64))) }
	for _, v := range values {
		switch {
		case c.From.Float:
			v = interp.Float(float64(impl.Float32(v.Float())))
		case c.To.Float:
			v = interp.Float(float64(clamp(impl.Int64(v.Float()))))
		default:
			v = interp.Int(int(clamp(int64(v.Int()))))
		}
		list = appendNew(list, v)
	}
	return list
}
