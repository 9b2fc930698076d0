package trial

import (
	"fmt"
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// ledger checks the promises about work and tickets from the host's side. It
// knows no engine, so it also catches a mistake that both of them make.
type ledger struct {
	tree     *ir.Tree
	work     []work      // by node
	tickets  []rt.Ticket // all that were given out, to any copy of the tree
	wasReset bool        // in the current Tick or Stop
	lenient  bool        // the tree was loaded with work that the host never started
}

// work is the action or request of one node.
type work struct {
	open     bool // it has started, and has neither ended nor been cancelled
	answered bool
	ticket   rt.Ticket // zero for an action, and for a request that was loaded
}

func isWork(n *ir.Node) bool { return n.Kind == ir.Action || n.Kind == ir.Request }

func newLedger(tree *ir.Tree) ledger { return ledger{tree: tree, work: make([]work, len(tree.Nodes))} }

func (l ledger) clone() ledger {
	l.work, l.tickets = slices.Clone(l.work), slices.Clone(l.tickets)
	return l
}

// require panics unless ok, which ends the trial with the log so far.
func (l *ledger) require(ok bool, promise string, node rt.NodeID) {
	if !ok && !l.lenient {
		panic(fmt.Sprintf("broken promise at node %d: %s", node, promise))
	}
}

// number returns a ticket's place among all tickets, from 1, or 0 for the zero Ticket.
func (l *ledger) number(ticket rt.Ticket) int { return slices.Index(l.tickets, ticket) + 1 }

// endsUnseen reports whether a node's work may be cancelled without a call.
func (l *ledger) endsUnseen(node rt.NodeID) bool { return l.tree.Nodes[node].Func.NoCancel }

func (l *ledger) called(node rt.NodeID, first bool) {
	l.require(first != l.work[node].open || first && l.endsUnseen(node), "an action starts while it runs, or resumes while it does not", node)
	l.work[node].open = true
}

func (l *ledger) requested(node rt.NodeID, ticket rt.Ticket) {
	old := l.work[node]
	l.require(old.ticket == rt.Ticket{} || old.answered || l.endsUnseen(node), "a request starts again while it is pending", node)
	l.require(ticket != rt.Ticket{} && l.number(ticket) == 0, "a ticket is zero or not new", node)
	l.work[node] = work{open: true, ticket: ticket}
	l.tickets = append(l.tickets, ticket)
}

func (l *ledger) returned(node rt.NodeID, result rt.Status) {
	if result != rt.Running {
		l.work[node] = work{}
	}
}

func (l *ledger) cancelled(c rt.Cancel) {
	old := l.work[c.Node]
	l.require(old.open, "work is cancelled that has not started or has ended", c.Node)
	l.require(c.Ticket == old.ticket, "a Cancel has the wrong ticket", c.Node)
	l.require(c.Reason.IsStop(), "the reason of a Cancel is not a stop", c.Node)
	l.work[c.Node] = work{}
}

func (l *ledger) completed(request *ir.Func, ticket rt.Ticket, result rt.Status, accepted bool) {
	node := slices.IndexFunc(l.work, func(w work) bool { return w.open && w.ticket == ticket && ticket != rt.Ticket{} })
	awaited := node >= 0 && !l.work[node].answered && result.IsFinal() && (request == nil || request == l.tree.Nodes[node].Func)
	l.require(accepted == awaited || awaited && l.endsUnseen(rt.NodeID(node)), "Complete accepts exactly the first final result for a pending ticket", rt.NodeID(node))
	if awaited && accepted {
		l.work[node].answered = true
	}
}

func (l *ledger) reset() {
	clear(l.work)
	l.wasReset = true
}

// dropTickets records that the tree was saved and loaded.
func (l *ledger) dropTickets() {
	for i := range l.work {
		l.work[i].ticket = rt.Ticket{}
	}
}

// hasRequests reports whether a request is under way.
func (l *ledger) hasRequests() bool {
	return slices.ContainsFunc(l.tree.Nodes, func(n *ir.Node) bool { return n.Kind == ir.Request && l.work[n.ID].open })
}

// settle checks that the open work is exactly the leaves that the tree says it
// runs. Only a request that was answered or loaded may end without a call.
func (l *ledger) settle(active []rt.NodeID) {
	for _, n := range l.tree.Nodes {
		if !isWork(n) {
			continue
		}
		w := l.work[n.ID]
		if _, runs := slices.BinarySearch(active, n.ID); runs {
			l.require(w.open, "a leaf runs whose work has ended or was cancelled", n.ID)
		} else if w.open {
			l.require(l.endsUnseen(n.ID) || n.Kind == ir.Request && (w.answered || w.ticket == rt.Ticket{}), "work has outlived its branch", n.ID)
			l.work[n.ID] = work{}
		}
	}
}
