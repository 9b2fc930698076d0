package trial

import (
	"time"

	"github.com/btgen/btgen/rt"
)

// tracedLines is how many events of one step get a line in the log. A loop that
// uses up a tick's attempts has a million, so the rest only change a digest.
const tracedLines = 200

// trace is what a world has heard of its tree.
type trace struct {
	lines  int // since the step began
	digest dice
}

// observer logs the events of a trace.
type observer struct{ *world }

func (o observer) Begin(dt time.Duration) bool {
	if o.oneIn(10) {
		o.disturb()
	}
	if o.quiet || o.oneIn(10) {
		return false
	}
	o.logf("  trace: begin %v", max(dt, 0))
	return true
}

func (o observer) Event(e rt.Event) {
	switch e.Kind {
	case rt.Entered:
		o.hear(e, "entered", 0, 0)
	case rt.Finished:
		o.hear(e, "finished", 0, 0)
	case rt.Cancelled:
		o.hear(e, "cancelled", int64(e.By), 0)
	case rt.Clocked:
		o.hear(e, "clocked", int64(e.Clock), int64(e.Limit))
	}
}

// hear notes an event, with the numbers that its kind has.
func (o observer) hear(e rt.Event, what string, a, b int64) {
	if o.trace.lines++; o.trace.lines <= tracedLines || o.recovering {
		o.logf("  trace: %s %d (%s): %v %d %d", what, e.Node, o.tree.Nodes[e.Node].Word(), e.Status, a, b)
		return
	}
	for _, n := range [...]int64{int64(len(o.log))<<40 | int64(e.Node)<<16 | int64(e.Kind)<<8 | int64(e.Status), a, b} {
		o.trace.digest.mix(uint64(n))
	}
}

func (o observer) End(result rt.Status) { o.logf("  trace: end %v", result) }
