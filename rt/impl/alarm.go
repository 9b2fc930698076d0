package impl

import (
	"time"

	"github.com/btgen/btgen/rt"
)

// Alarm is when a tree must next be ticked, and for which node. Unless it comes from
// Or, it is due now, for whatever allows no sleep in the branch of that node.
type Alarm struct {
	In    time.Duration
	Node  rt.NodeID
	exact bool
}

// NoAlarm returns the Alarm of a tree that only its host can wake.
func NoAlarm() Alarm { return Alarm{In: rt.Forever, Node: -1, exact: true} }

// Or returns the earlier of a and the alarm of a node. In a tie that is the latter.
func (a Alarm) Or(node rt.NodeID, in time.Duration) Alarm {
	if in > a.In || in == rt.Forever {
		return a
	}
	return Alarm{In: in, Node: node, exact: true}
}

// When returns the time until something that time does not change is so.
func When(isSo bool) time.Duration { return If(isSo, 0, rt.Forever) }

// Until returns the time until a clock has reached a limit.
func Until(clock, limit time.Duration) time.Duration { return max(limit, clock) - clock }

// Waker returns the node that the alarm of a tree with this state is for.
func (l *Layout) Waker(a Alarm, state []uint64) rt.NodeID {
	for i := range l.active(state) {
		r := &l.Records[i]
		if a.exact || r.Node != a.Node && l.Graph.Nodes[r.Node].Parent != a.Node {
			continue
		}
		if a.Node = r.Node; r.Keeper > 0 {
			return r.Keeper - 1
		}
	}
	return a.Node
}

// Skip advances clocks for a tree's Skip, and returns by how much. It panics if the tree is Busy.
func (p Phase) Skip(tree string, d time.Duration, clocks ...*time.Duration) time.Duration {
	if p.Busy() {
		panic(p.Misuse(tree, "Skip"))
	}
	d = max(d, 0)
	for _, clock := range clocks {
		if *clock >= 0 { // Otherwise it is a Pending.
			*clock = Add(*clock, d)
		}
	}
	return d
}
