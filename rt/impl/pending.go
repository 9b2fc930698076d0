package impl

import (
	"math"
	"time"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/internal/ticket"
)

// Pending holds the ticket of the request that is under way and, in its low
// bits, the answer that the tree has yet to read. It is negative if it holds either.
// A clock never is, so the two can share a field.
type Pending int64

// RequestIn returns a clock's field as a Pending.
func RequestIn(clock *time.Duration) *Pending { return (*Pending)(clock) }

const (
	answerBits = 4
	answerMask = 1<<answerBits - 1
	inUse      = math.MinInt64
)

func waitingFor(t rt.Ticket) Pending { return inUse | Pending(ticket.Ticket(t).Serial()<<answerBits) }

// Start begins to wait for a new ticket, and returns it.
func (p *Pending) Start() rt.Ticket {
	t := rt.Ticket(ticket.Next())
	*p = waitingFor(t)
	return t
}

// Keep waits for the ticket again if a Reset has dropped it during its own call.
func (p *Pending) Keep(t rt.Ticket) { *p |= waitingFor(t) }

// Answer returns the stored answer, or None.
func (p Pending) Answer() rt.Status { return rt.Status(min(p, 0) & answerMask) }

// IsUnanswered reports whether the request has started, and has no answer.
func (p Pending) IsUnanswered() bool { return p&(inUse|answerMask) == inUse }

// Complete stores the result if p waits for the ticket and the result is final.
func (p *Pending) Complete(t rt.Ticket, result rt.Status) bool {
	if *p != waitingFor(t) || t.IsZero() || !result.IsFinal() {
		return false
	}
	*p |= Pending(result)
	return true
}

// Drop stops waiting and returns the ticket. That is zero if the request was
// loaded from a snapshot and has not been started again.
func (p *Pending) Drop() rt.Ticket {
	serial := uint64(min(*p, 0)&^inUse) >> answerBits
	*p = 0
	return rt.Ticket(ticket.New(serial))
}
