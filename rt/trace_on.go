//go:build bttrace

package rt

import "time"

// Tracing reports whether the program was built with the tag bttrace.
const Tracing = true

// Probe is for generated code. It links a tree to its Observer, and takes no
// room without the build tag bttrace.
type Probe struct {
	observer Observer
	home     *Probe // where Attach was called, which tells a copy from the original
	on       bool
	muted    bool // the tree was reset in this tick
	finished bool // the root has finished in this tick, so a Stop finds nothing to cancel
}

// Attach sets the observer.
func (p *Probe) Attach(o Observer) {
	*p = Probe{}
	if o != nil {
		p.observer, p.home = o, p
	}
}

// Begin starts a tick, and reports whether it is observed.
func (p *Probe) Begin(dt time.Duration) bool {
	p.on = p.home == p && p.observer.Begin(dt)
	p.muted, p.finished = false, false
	return p.on
}

// On reports whether an observed tick is under way.
func (p *Probe) On() bool { return p.on }

// Muted returns the probe for a tree that is reset, which reports no more
// events of a tick that is under way.
func (p Probe) Muted() Probe {
	p.muted = true
	return p
}

// End ends an observed tick.
func (p *Probe) End(result Status) {
	if p.on {
		p.on = false
		p.observer.End(result)
	}
}

func (p *Probe) event(e Event) {
	if p.on && !p.muted && !(p.finished && e.Kind == Cancelled) {
		p.finished = p.finished || e.Kind == Finished && e.Node == 0
		p.observer.Event(e)
	}
}
