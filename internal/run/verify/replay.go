package verify

import (
	"slices"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// replay is a scenario's agent that is watched for a claim. It has the tree as it
// was written and real time, so it owes nothing to a model.
type replay struct {
	interp.Agent
	watcher
	host    interp.Host
	assumed []func() bool
	sent    map[*ir.Event]bool
	elapsed time.Duration

	phases  []phase // after each tick
	entered []rt.NodeID
	invalid bool // a tick has broken an assumption
}

// replay plays the steps as btgen sim does. It returns them with the lines that
// they cause, or nil if they are no run of the tree under the assumptions.
func (w *world) replay(steps *scenario.Transcript, claim *ir.Claim) (*replay, string) {
	if w.engine == nil {
		w.engine = interp.Interpret(w.source)
	}
	p := &replay{sent: map[*ir.Event]bool{}}
	p.watcher = watcher{tree: w.source, running: p.running, read: p.read}
	p.watch(claim)
	for _, test := range w.assumed {
		p.assumed = append(p.assumed, p.compile(test))
	}
	text, err := steps.Play(w.source, func(h interp.Host, seed uint64) interp.Agent {
		p.host, p.Agent = h, w.engine(tap{h, &p.watcher}, seed)
		return p
	})
	if err != nil || p.invalid {
		return nil, ""
	}
	return p, text
}

func (p *replay) running(n *ir.Node) bool { return slices.Contains(p.AppendActive(nil), n.ID) }

func (p *replay) read(e *ir.Expr, args []interp.Value) interp.Value {
	switch {
	case e.Op == ir.OpEvent:
		return interp.Bool(p.sent[e.Event])
	case e.Op == ir.OpVar && e.Var.Event != nil && !slices.Contains(p.tree.Queues(), e.Var.Event):
		return interp.Value{}
	case e.Op == ir.OpVar:
		return p.Get(e.Var)
	}
	return p.host.Read(e.Func, args)
}

// Send implements interp.Agent.
func (p *replay) Send(e *ir.Event, data ...interp.Value) bool {
	p.sent[e] = true
	return p.Agent.Send(e, data...)
}

// Tick implements interp.Agent.
func (p *replay) Tick(dt time.Duration) rt.Status {
	p.startTick()
	result := p.Agent.Tick(dt)
	p.invalid = p.invalid || slices.ContainsFunc(p.assumed, func(holds func() bool) bool { return !holds() })
	p.endTick(func(starts bool) bool {
		p.elapsed = impl.If(starts, 0, impl.Add(p.elapsed, dt))
		return p.elapsed >= p.claim.Within
	})
	p.phases = append(p.phases, p.phase)
	clear(p.sent)
	return result
}

// Event implements rt.Observer.
func (p *replay) Event(e rt.Event) {
	if e.Kind == rt.Entered {
		p.entered = append(p.entered, e.Node)
	}
	p.watcher.Event(e)
}

// tap is a host that tells a watcher of the calls of leaves.
type tap struct {
	interp.Host
	w *watcher
}

func (t tap) Command(fn *ir.Func, args []interp.Value) bool {
	t.w.called(t.w.latest)
	return t.Host.Command(fn, args)
}

func (t tap) Action(fn *ir.Func, c rt.Call, args []interp.Value) rt.Status {
	t.w.called(c.Node)
	return t.Host.Action(fn, c, args)
}

func (t tap) Request(fn *ir.Func, r rt.Request, args []interp.Value) rt.Status {
	t.w.called(r.Node)
	return t.Host.Request(fn, r, args)
}
