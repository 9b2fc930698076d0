//go:build !bttrace

package rt

import "time"

// Tracing reports whether the program was built with the tag bttrace.
const Tracing = false

// Probe is for generated code. It links a tree to its Observer, and takes no
// room without the build tag bttrace.
type Probe struct{}

// Attach sets the observer.
func (*Probe) Attach(Observer) {}

// Begin starts a tick, and reports whether it is observed.
func (*Probe) Begin(time.Duration) bool { return false }

// On reports whether an observed tick is under way.
func (*Probe) On() bool { return false }

// Muted returns the probe for a tree that is reset, which reports no more
// events of a tick that is under way.
func (p Probe) Muted() Probe { return p }

// End ends an observed tick.
func (*Probe) End(Status) {}

func (*Probe) event(Event) {}
