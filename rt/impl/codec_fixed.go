package impl

import (
	"encoding/binary"
	"time"
)

// This file has the values that every snapshot of a graph holds. The header names
// them, so each is only its eight bytes.

// Random saves or loads the random state. It comes right after Nodes.
func (c *Codec) Random(p *Random) {
	if !c.Loading {
		c.buf = binary.LittleEndian.AppendUint64(c.buf, uint64(*p))
	} else if c.migration == nil || c.findEntry(key{space: randomSpace}) {
		*p = Random(c.fixed(8))
	}
}

// Timers saves or loads the time until each timer is ready. It comes after Random.
func (c *Codec) Timers(now *time.Duration, timers []time.Duration) {
	b, count := c.buf, len(c.layout.Timers)
	switch {
	case !c.Loading:
		for i := range count {
			b = binary.LittleEndian.AppendUint64(b, uint64(TimeLeft(*now, timers, i)))
		}
		c.buf = b
	case c.version == latestVersion && c.migration == nil:
		for b, i := c.take(8*uint64(count)), 0; len(b) >= 8; b, i = b[8:], i+1 {
			StartTimer(now, timers, i, time.Duration(binary.LittleEndian.Uint64(b)))
		}
	default:
		for i, timer := range c.layout.Timers {
			if c.migration == nil {
				StartTimer(now, timers, i, time.Duration(c.number("a timer", MaxClock)))
			} else if c.findEntry(timer.key()) {
				StartTimer(now, timers, i, time.Duration(c.fixed(8)))
			}
		}
	}
}

func (t Timer) key() key { return key{If(t.Name == "", spaceOf(t.Node), timerSpace), t.Name} }
