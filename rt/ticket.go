package rt

import "sync/atomic"

// Ticket identifies one start of a request. No two in a process are alike, so
// a late answer can never be taken for the answer to a later request. The zero
// Ticket belongs to no request.
type Ticket struct{ serial uint64 }

// IsZero reports whether t is the zero Ticket.
func (t Ticket) IsZero() bool { return t.serial == 0 }

var lastSerial atomic.Uint64

// Pending is for generated code. It holds the ticket of the request that is
// under way and, in its low bits, the answer that the tree has yet to read.
type Pending uint64

const (
	answerBits = 4
	answerMask = 1<<answerBits - 1
)

// Start begins to wait for a new ticket, and returns it.
func (p *Pending) Start() Ticket {
	serial := lastSerial.Add(1)
	*p = Pending(serial << answerBits)
	return Ticket{serial}
}

// Answer returns the stored answer, or None.
func (p Pending) Answer() Status { return Status(p & answerMask) }

// Complete stores the result if p waits for the ticket and the result is final.
func (p *Pending) Complete(ticket Ticket, result Status) bool {
	if *p != Pending(ticket.serial<<answerBits) || ticket.serial == 0 || !result.IsFinal() {
		return false
	}
	*p |= Pending(result)
	return true
}

// Drop stops waiting and returns the ticket. That is zero if the request was
// loaded from a snapshot and has not been started again.
func (p *Pending) Drop() Ticket {
	serial := uint64(*p >> answerBits)
	*p = 0
	return Ticket{serial}
}
