package emit

import (
	"math"
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// A slot is a field of the tree, or a variable that lasts for one tick. A node
// sets its slots when it is entered, so nodes that never run together share them.
type slot struct {
	flow.Code // the field; unset for a variable
	kind      slotKind
	name      string
	word      int    // its field's index in the array that state returns
	bit       int    // of a bitSlot, within that
	about     string // what a field without users is for
	users     []slotUser
	requests  int // how many of those keep a ticket in it
}

type slotUser struct {
	node *ir.Node
	role string // "Elapsed", "Count" and so on
}

type slotKind uint8

const (
	clockSlot   slotKind = iota // or a request's impl.Pending
	pendingSlot                 // one of those that is never shared, so that a ticket says whose data an answer has
	intSlot
	uint32Slot
	uint16Slot
	uint8Slot
	cursorSlot
	bitSlot

	// The variables. A boolVariable is false on resuming, because the tick has
	// entered no node that shares it.
	boolVariable
	intVariable
	turnVariable

	slotKinds
)

func (k slotKind) isField() bool { return k < boolVariable }

func (k slotKind) size() int { return [...]int{8, 8, 8, 4, 2, 1}[k] }

func (k slotKind) goType() flow.Code {
	return [...]flow.Code{
		clockSlot: durationType, pendingSlot: implName("Pending"), intSlot: intType,
		uint32Slot: flow.ID("uint32"), uint16Slot: flow.ID("uint16"), uint8Slot: flow.ID("uint8"),
		boolVariable: boolType, intVariable: intType, turnVariable: implName("Turn"),
	}[k]
}

// storedAs returns the kind that gives a slot its Go type.
func (t *tree) storedAs(s *slot) slotKind {
	switch {
	case s.kind == cursorSlot:
		return t.cursorKind
	case s.kind == clockSlot && s.requests == len(s.users):
		return pendingSlot
	}
	return s.kind
}

// pending returns a request's slot as an impl.Pending.
func (t *tree) pending(s *slot) flow.Code {
	if t.storedAs(s) == pendingSlot {
		return s.Code
	}
	return implName("RequestIn").Call(address(s.Code))
}

// state is a node's slots. Those that it does not need are nil.
type state struct {
	clock      *slot
	pending    *slot // a request's ticket and answer
	count      *slot // attempts, or children that have succeeded
	declined   *slot // children that have declined
	next       *slot // 1 plus the index of the state or child to enter next
	allSkipped *flag
	notes      map[*ir.Node]*flag // the entry test of a higher branch was true
	tried      map[*ir.Node]*flag
	latches    map[ir.Saved]*flag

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
		if kind == pendingSlot {
			inUse[kind] = len(t.slots[kind])
		}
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
	if p.next != nil { // It counts only while no child runs.
		inUse[p.next.kind]--
	}
	switch {
	case p.forks, n.Kind == ir.Listen:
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
	newFlag := func(of *ir.Node, role string) *flag { return t.newFlag(take(bitSlot, role), t.place(of).name+role) }
	for _, value := range p.record {
		switch {
		case value.Max == 0:
		case value.Role == impl.Noted:
			put(&p.notes, value.Child, newFlag(value.Child, "WasOpen"))
		case value.Role == impl.Latched:
			put(&p.latches, value, newFlag(n, "Latched"))
		case value.Role == impl.Latch:
			put(&p.latches, value, newFlag(n, "Had"+ir.GoName(value.Event.Name)))
		}
	}
	switch n.Kind {
	case ir.Action, ir.TimeLimit, ir.Wait, ir.Control:
		if n.UpTo != nil {
			p.clock = take(clockSlot, "Left")
		} else if p.CanRun {
			p.clock = take(clockSlot, "Elapsed")
		}
		if n.CheckAfter && n.Expr.CanMiss() {
			p.started = take(boolVariable, "Started")
		}
		if n.Kind == ir.Control {
			p.turn = take(turnVariable, "Turn")
		}
	case ir.Request:
		p.pending = take(impl.If(len(n.Vars) > 0, pendingSlot, clockSlot), "Pending")
		p.pending.requests++
	case ir.ForEach:
		p.started = take(boolVariable, "Started")
	case ir.Repeat, ir.Retry:
		if n.Expr != nil {
			p.count = take(unsigned(int(min(n.MaxAttempts(), math.MaxInt32))), "Count")
		}
		p.started = take(boolVariable, "Started")
	case ir.Sequence, ir.Parallel, ir.Selector, ir.Machine:
		if n.Recheck != nil && p.CanRun {
			p.clock = take(clockSlot, "Elapsed")
		}
		if n.Kind == ir.Machine || n.Next == ir.NextPass {
			p.next, p.started = counter(len(n.Children), "Next"), take(boolVariable, "Started")
		}
		if p.CanSkip {
			p.allSkipped = newFlag(n, "AllSkipped")
		}
	case ir.RandomSelector, ir.UtilitySelector:
		for _, c := range n.Children {
			put(&p.tried, c, newFlag(c, "WasTried"))
		}
	case ir.ReactiveSequence, ir.ReactiveSelector:
		if p.CanSkip {
			p.applied = take(boolVariable, "Applied")
		}
	case ir.Together, ir.Race:
		need, failAt := n.Thresholds()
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

func put[K comparable](flags *map[K]*flag, key K, f *flag) {
	if *flags == nil {
		*flags = map[K]*flag{}
	}
	(*flags)[key] = f
}

// cancelsBeforeWriting reports whether entering n writes no slot before an action
// or request starts. By then a reactive composite has cancelled its later child,
// so the two can share their slots.
func (t *tree) cancelsBeforeWriting(n *ir.Node) bool {
	if n.Latched(t.shapes) != nil {
		return false
	}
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
		if isWork(c) && !slices.ContainsFunc(c.Args, (*ir.Expr).CanMiss) {
			break
		}
		if !t.cancelsBeforeWriting(c) {
			return false
		}
	}
	return true
}
