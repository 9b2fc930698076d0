package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// missing starts the line about a read through nil or outside a list.
const missing = "missing "

var _ interp.Dice = (*player)(nil)

// Begin implements rt.Observer.
func (p *player) Begin(dt time.Duration) bool {
	if p.also != nil {
		p.also.Begin(dt)
	}
	return true
}

// End implements rt.Observer.
func (p *player) End(result rt.Status) {
	if p.also != nil {
		p.also.End(result)
	}
}

// Debug implements interp.Debuggable for an agent that does.
func (p *player) Debug(scope interp.Scope) interp.Debugger {
	if d, ok := p.also.(interp.Debuggable); ok {
		return d.Debug(scope)
	}
	return nil
}

// Event implements rt.Observer.
func (p *player) Event(e rt.Event) {
	if p.also != nil {
		p.also.Event(e)
	}
	switch e.Kind {
	case rt.Entered:
		p.reached[e.Node] = true
	case rt.Missed:
		p.print(missing+p.tree.Nodes[e.Node].Word(), e.Why)
	}
}

// Pick implements interp.Dice.
func (p *player) Pick(_ *ir.Node, drawn int, untried []int) int {
	if len(p.draws) == 0 {
		return drawn
	}
	w := p.nextDraw()
	i, err := strconv.Atoi(w.text)
	if err != nil || !slices.Contains(untried, i) {
		p.errs.add(w.pos, fmt.Sprint("write a child that it has not tried, counted from 0: one of ", untried),
			"the next draw is by a random_selector, which cannot pick %s", w.text)
		return drawn
	}
	return i
}

// Wait implements interp.Dice.
func (p *player) Wait(n *ir.Node, drawn, low, high time.Duration) time.Duration {
	if len(p.draws) == 0 {
		return drawn
	}
	w := p.nextDraw()
	value, _ := w.value(ir.Type{Kind: ir.Duration}) // The binder has checked it.
	if d := value.Duration(); d < low || d > high {
		p.errs.add(w.pos, fmt.Sprintf("write a duration from %v to %v", low, high), "the next draw is by wait(%s), which cannot take %v", n.Text, d)
	}
	return value.Duration()
}

func (p *player) nextDraw() (w word) {
	w, p.draws = p.draws[0], p.draws[1:]
	return w
}
