package emit

import (
	"math"
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// A slot is a field of the tree, or a variable that lasts for one tick. A node
// sets its slots when it is entered, so nodes that never run together share them.
type slot struct {
	flow.Code // the field; unset for a variable
	kind      slotKind
	name      string
	word      int // its index in the array that state returns
	users     []slotUser
}

type slotUser struct {
	node *ir.Node
	role string // "Elapsed", "Count" and so on
}

type slotKind uint8

const (
	clockSlot slotKind = iota
	pendingSlot
	intSlot
	uint32Slot
	uint16Slot
	uint8Slot
	boolSlot
	cursorSlot

	// The variables. A boolVariable is false on resuming, because the tick has
	// entered no node that shares it.
	boolVariable
	intVariable
	turnVariable

	slotKinds
)

func (k slotKind) isField() bool { return k < boolVariable }

func (k slotKind) size() int { return [...]int{8, 8, 8, 4, 2, 1, 1}[k] }

func (k slotKind) goType() flow.Code {
	return [...]flow.Code{
		clockSlot: durationType, pendingSlot: rtName("Pending"), intSlot: intType,
		uint32Slot: flow.ID("uint32"), uint16Slot: flow.ID("uint16"), uint8Slot: flow.ID("uint8"), boolSlot: boolType,
		boolVariable: boolType, intVariable: intType, turnVariable: rtName("Turn"),
	}[k]
}

// state is a node's slots. Those that it does not need are nil.
type state struct {
	clock      *slot
	pending    *slot // a request's ticket and answer
	count      *slot // attempts, or children that have succeeded
	declined   *slot // children that have declined
	next       *slot // 1 plus the index of the state or child to enter next
	allSkipped *slot
	flags      flags // a selector's notes, or the children that were tried

	started *slot // an attempt, state or child was entered in this tick
	applied *slot // a child of a reactive composite was not skipped in this tick
	skips   *slot // children that were skipped in this tick
	turn    *slot
}

// usage counts the slots of each kind that are in use.
type usage [slotKinds]int

func (u usage) union(v usage) usage {
	for k := range u {
		u[k] = max(u[k], v[k])
	}
	return u
}

// allocate gives slots to n and the nodes below it, leaving alone those in use,
// and returns what is in use while n runs.
func (t *tree) allocate(n *ir.Node, inUse usage) usage {
	p := t.place(n)
	take := func(kind slotKind, role string) *slot {
		if inUse[kind]++; inUse[kind] > len(t.slots[kind]) {
			t.slots[kind] = append(t.slots[kind], &slot{kind: kind})
		}
		s := t.slots[kind][inUse[kind]-1]
		s.users = append(s.users, slotUser{n, role})
		return s
	}
	if n == t.Root || t.hasLane(n) {
		p.lane.cursor = take(cursorSlot, "Cursor")
	}
	t.takeSlots(n, take)

	all := inUse
	switch {
	case p.forks:
		for _, c := range n.Children {
			all = t.allocate(c, all)
		}
	case isReactive(n):
		// An earlier child is walked while a later one still runs.
		for _, c := range slices.Backward(n.Children) {
			if !n.CancelAfter && t.cancelsBeforeWriting(c) {
				all = all.union(t.allocate(c, inUse))
			} else {
				all = t.allocate(c, all)
			}
		}
	default:
		for _, c := range n.Children {
			all = all.union(t.allocate(c, inUse))
		}
	}
	return all
}

// takeSlots takes the slots that n itself needs.
func (t *tree) takeSlots(n *ir.Node, take func(slotKind, string) *slot) {
	p := t.place(n)
	counter := func(limit int, role string) *slot {
		if limit == 0 {
			return nil
		}
		return take(unsigned(limit), role)
	}
	switch n.Kind {
	case ir.Action, ir.TimeLimit, ir.Wait, ir.Control:
		if n.UpTo != nil {
			p.clock = take(clockSlot, "Left")
		} else if p.rests {
			p.clock = take(clockSlot, "Elapsed")
		}
		if n.Kind == ir.Control {
			p.turn = take(turnVariable, "Turn")
		}
	case ir.Request:
		p.pending = take(pendingSlot, "Pending")
	case ir.Repeat, ir.Retry:
		if n.Expr != nil {
			p.count = take(unsigned(maxAttempts(n)), "Count")
		}
		p.started = take(boolVariable, "Started")
	case ir.Sequence, ir.Parallel, ir.Selector, ir.Machine:
		if n.Recheck != nil && p.rests {
			p.clock = take(clockSlot, "Elapsed")
		}
		if n.AbortLower {
			p.flags = takeFlags(t.watched(n), "Note", "Notes", take)
		}
		if n.Kind == ir.Machine || n.Next == ir.NextPass {
			p.next, p.started = counter(len(n.Children), "Next"), take(boolVariable, "Started")
		}
		if p.CanSkip {
			p.allSkipped = take(boolSlot, "AllSkipped")
		}
	case ir.RandomSelector, ir.UtilitySelector:
		p.flags = takeFlags(n.Children, "Tried", "Tried", take)
	case ir.ReactiveSequence, ir.ReactiveSelector:
		if p.CanSkip {
			p.applied = take(boolVariable, "Applied")
		}
	case ir.Together, ir.Race:
		need, failAt := thresholds(n)
		if need > 1 || n.UntilAll {
			p.count = counter(need, "Succeeded")
		}
		if failAt > 1 || n.UntilAll {
			p.declined = counter(len(n.Children), "Declined")
		}
		if t.hasSkippingChild(n) {
			p.skips = take(intVariable, "Skips")
		}
	}
}

// maxAttempts returns the highest value that the count of a repeat or retry takes.
func maxAttempts(n *ir.Node) int {
	if limit, ok := constantInt(n.Expr); ok {
		return int(max(limit, 1))
	}
	return math.MaxInt
}

// cancelsBeforeWriting reports whether entering n writes no slot before an action
// or request starts. By then a reactive composite has cancelled its later child,
// so the two can share their slots.
func (t *tree) cancelsBeforeWriting(n *ir.Node) bool {
	switch n.Kind {
	case ir.Action, ir.Request, ir.Command, ir.Condition, ir.Set, ir.Success, ir.Failure, ir.Skipped:
		return true
	case ir.Sequence, ir.Parallel, ir.Selector:
		if n.AbortLower || n.Next != ir.NextDefault || n.Memory != ir.NoMemory || t.place(n).CanSkip {
			return false
		}
	case ir.Guard, ir.Authority, ir.Cooldown, ir.Limit, ir.Map, ir.Invert, ir.Optional, ir.Subtree:
	default:
		return false
	}
	for _, c := range n.Children {
		if isWork(c) {
			break
		}
		if !t.cancelsBeforeWriting(c) {
			return false
		}
	}
	return true
}

// nameSlots names each slot after its node or, if several share it, after its use.
func (t *tree) nameSlots() {
	var variables flow.Names
	for kind, slots := range t.slots {
		for i, s := range slots {
			slices.SortStableFunc(s.users, func(a, b slotUser) int { return int(a.node.ID - b.node.ID) })
			first := s.users[0]
			s.name = lower(t.place(first.node).name) + first.role
			if len(s.users) > 1 {
				s.name = lower(first.role)
				if slices.ContainsFunc(s.users, func(u slotUser) bool { return u.role != first.role }) {
					s.name = sharedNames[kind]
				}
			}
			switch {
			case !s.kind.isField():
				for s.name = variables.New(s.name); t.bindings.Taken[s.name]; {
					s.name = variables.New(s.name)
				}
				continue
			case s.kind == cursorSlot && i == 0:
				s.name = "cursor"
			default:
				s.name = t.members.New(s.name)
			}
			s.Code, s.word = self.Dot(s.name), len(t.fields)
			t.fields = append(t.fields, s)
		}
	}
}

var sharedNames = [slotKinds]string{
	clockSlot: "clock", intSlot: "number", uint32Slot: "number", uint16Slot: "number", uint8Slot: "number",
	boolSlot: "flag", boolVariable: "flag",
}
