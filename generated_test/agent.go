package generated

import (
	"math/rand/v2"

	"github.com/btgen/btgen/rt"
)

// Agent is the host of every workload and every contestant. Its senses follow
// its own clock, and it sums up the leaves that it is asked to run.
type Agent struct {
	clock      uint32
	sum        uint32
	left       uint8 // the calls until the action under way succeeds
	channeling uint8 // the same for Channel, which overlaps the others
	atPost     bool
}

// NewAgents returns n agents whose clocks are out of phase with each other.
func NewAgents(n int) []Agent {
	phases := rand.New(rand.NewPCG(1, 2))
	agents := make([]Agent, n)
	for i := range agents {
		agents[i].clock = phases.Uint32()
	}
	return agents
}

// Checksum sums up every call that the agents have had, in order.
func Checksum(agents []Agent) uint64 {
	var sum uint64
	for _, a := range agents {
		sum = sum*1099511628211 + uint64(a.sum)
	}
	return sum
}

// Advance moves the agent's world on by one tick.
func (a *Agent) Advance() { a.clock++ }

// Health falls from 127 to 0 over 512 ticks, and starts again.
func (a *Agent) Health() int { return int(^a.clock >> 2 & 127) }

// PlayerVisible is true for 12 ticks in 64.
func (a *Agent) PlayerVisible() bool { return a.clock&63 < 12 }

// AtPost is true from when WalkToPost succeeds until the agent flees or chases.
func (a *Agent) AtPost() bool { return a.atPost }

// Senses is true for 8 ticks in 32, at a time that depends on the cue.
func (a *Agent) Senses(cue int) bool { return (int(a.clock>>3)+cue)&3 == 0 }

// Job is a number below 256 that changes on every tick.
func (a *Agent) Job() int { return int(a.clock * 2654435761 >> 24) }

func (a *Agent) note(call int) { a.sum = a.sum*31 + uint32(call) }

// work succeeds on its last call of so many.
func (a *Agent) work(call int, first bool, calls uint8) rt.Status {
	a.note(call)
	if first {
		a.left = calls
	}
	if a.left--; a.left > 0 {
		return rt.Running
	}
	return rt.Success
}

// Attack is a command.
func (a *Agent) Attack() { a.note(1) }

// ReportStatus is a command.
func (a *Agent) ReportStatus() { a.note(2) }

// UseSkill is a command.
func (a *Agent) UseSkill(skill int) { a.note(100 + skill) }

// Flee leaves the post.
func (a *Agent) Flee(c rt.Call) rt.Status {
	a.atPost = false
	return a.work(3, c.First, 10)
}

// Chase leaves the post.
func (a *Agent) Chase(c rt.Call) rt.Status {
	a.atPost = false
	return a.work(4, c.First, 6)
}

// WalkToPost takes from 8 to 23 ticks, so that it sometimes misses a deadline.
func (a *Agent) WalkToPost(c rt.Call) rt.Status {
	s := a.work(5, c.First, 8+uint8(a.clock>>6&15))
	a.atPost = s == rt.Success
	return s
}

// ScanPath takes five ticks.
func (a *Agent) ScanPath(c rt.Call) rt.Status { return a.work(6, c.First, 5) }

// Perform takes so many ticks.
func (a *Agent) Perform(c rt.Call, move, ticks int) rt.Status {
	return a.work(200+move, c.First, uint8(ticks))
}

// Channel takes so many ticks, and can overlap another action.
func (a *Agent) Channel(c rt.Call, ticks int) rt.Status {
	a.note(7)
	if c.First {
		a.channeling = uint8(ticks)
	}
	if a.channeling--; a.channeling > 0 {
		return rt.Running
	}
	return rt.Success
}

// Hold never ends.
func (a *Agent) Hold(rt.Call) rt.Status {
	a.note(8)
	return rt.Running
}

// CancelFlee notes the cancellation and its reason, as do the other Cancel methods.
func (a *Agent) CancelFlee(c rt.Cancel) { a.note(10 + int(c.Reason)) }

// CancelChase cancels Chase.
func (a *Agent) CancelChase(c rt.Cancel) { a.note(20 + int(c.Reason)) }

// CancelWalkToPost cancels WalkToPost.
func (a *Agent) CancelWalkToPost(c rt.Cancel) { a.note(30 + int(c.Reason)) }

// CancelScanPath cancels ScanPath.
func (a *Agent) CancelScanPath(c rt.Cancel) { a.note(40 + int(c.Reason)) }

// CancelPerform cancels Perform.
func (a *Agent) CancelPerform(c rt.Cancel) { a.note(50 + int(c.Reason)) }

// CancelChannel cancels Channel.
func (a *Agent) CancelChannel(c rt.Cancel) { a.note(60 + int(c.Reason)) }

// CancelHold cancels Hold.
func (a *Agent) CancelHold(c rt.Cancel) { a.note(70 + int(c.Reason)) }
