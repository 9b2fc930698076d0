package ir

import (
	"maps"
	"math"
	"slices"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// Saved is one value of the record that a snapshot holds for a running node.
type Saved struct {
	Role  impl.Role
	Max   uint64 // with a Max of zero, no engine needs to keep the value
	Child *Node  // for the roles that have a value for each child
	Event *Event // for impl.Latch
}

// Record returns the values that a snapshot holds for n while it runs. Saved
// games depend on it, so it changes only with the format's version.
func (n *Node) Record(shapes []Shape) []Saved {
	var record []Saved
	add := func(role impl.Role, limit int64) { record = append(record, Saved{Role: role, Max: uint64(limit)}) }
	forEach := func(role impl.Role, kept func(i int) bool) {
		for i, c := range n.Children {
			record = append(record, Saved{Role: role, Max: impl.Word(kept(i)), Child: c})
		}
	}
	always := func(int) bool { return true }
	shape, children := shapes[n.ID], int64(len(n.Children))

	switch {
	case n.UpTo != nil:
		add(impl.Left, math.MaxInt64)
	case n.Kind == Action, n.Kind == TimeLimit, n.Kind == Wait, n.Kind == Control, n.Recheck != nil:
		add(impl.Clock, math.MaxInt64)
	case n.Kind == Request:
		add(impl.Answer, int64(rt.AuthorityMismatch))
	case n.Kind == Repeat, n.Kind == Retry:
		add(impl.Attempts, n.MaxAttempts()-1)
	case n.Kind == RandomSelector, n.Kind == UtilitySelector:
		forEach(impl.Tried, always)
	case n.Kind == Together, n.Kind == Race:
		need, failAt := n.Thresholds()
		if n.UntilAll {
			failAt = need
		}
		add(impl.Succeeded, int64(need-1))
		add(impl.Declined, int64(failAt-1))
		forEach(impl.Ended, always)
	case n.Kind == Machine, n.Next == NextPass:
		add(impl.Next, children)
	}
	if n.AbortLower {
		last := n.LastRunning(shapes)
		forEach(impl.Noted, func(i int) bool { return i < last && shapes[n.Children[i].ID].HasEntryTest })
	}
	if shape.CanSkip && (n.Kind == Sequence || n.Kind == Parallel || n.Kind == Selector) {
		add(impl.AllSkipped, 1)
	}
	latched := n.Latched(shapes)
	if len(latched) > 0 && n.watchedByParent(shapes) {
		add(impl.Latched, 1)
	}
	for _, e := range latched {
		record = append(record, Saved{Role: impl.Latch, Max: 1, Event: e})
	}
	return record
}

// MaxAttempts returns the highest value that the count of a repeat or retry takes.
func (n *Node) MaxAttempts() int64 {
	switch {
	case n.Expr == nil:
		return 1
	case n.Expr.Op == OpConst:
		return max(n.Expr.Value.Int, 1)
	}
	return math.MaxInt64
}

// LastRunning returns the index of the last child of n that can run, or 0.
func (n *Node) LastRunning(shapes []Shape) int {
	for i, c := range slices.Backward(n.Children) {
		if shapes[c.ID].CanRun {
			return i
		}
	}
	return 0
}

// watchedByParent reports whether a selector with abort: self reads n's entry test.
func (n *Node) watchedByParent(shapes []Shape) bool {
	return n.Parent != nil && n.Parent.Kind == Selector && n.Parent.AbortSelf && shapes[n.ID].HasEntryTest
}

// Latched returns the events that stay true for abort: self if they were true
// when n was entered.
func (n *Node) Latched(shapes []Shape) []*Event {
	switch {
	case !shapes[n.ID].CanRun:
		return nil
	case n.watchedByParent(shapes):
		return n.TestEvents(shapes)
	case n.Kind == Guard && n.AbortSelf:
		return n.Expr.Events()
	}
	return nil
}

// TestEvents returns the events that the entry test of n names, each once.
func (n *Node) TestEvents(shapes []Shape) []*Event {
	var events []*Event
	var visit func(*Node)
	visit = func(n *Node) {
		if n.Kind == Condition || n.Kind == Guard {
			for _, e := range n.Expr.Events() {
				if !slices.Contains(events, e) {
					events = append(events, e)
				}
			}
		}
		for _, c := range n.Tested(shapes) {
			visit(c)
		}
	}
	if shapes[n.ID].HasEntryTest {
		visit(n)
	}
	return events
}

// Storage says where an engine keeps what a snapshot holds.
type Storage interface {
	// Cursor returns the word that is from first to last while n runs.
	Cursor(n *Node) (word int, first, last uint64)
	// Find returns where a value with a Max above zero is kept.
	Find(n *Node, value Saved) (word int, bit uint8)
}

// Layout returns the tables by which an engine's state is saved and loaded.
func (t *Tree) Layout(storage Storage) *impl.Layout {
	shapes := t.Shapes()
	sleeps := t.Sleeps(shapes)
	var records []impl.Record
	var visit func(n *Node, index int)
	visit = func(n *Node, index int) {
		if !shapes[n.ID].CanRun {
			return
		}
		restart := shapes[n.ID].Restart
		r := impl.Record{Node: n.ID, Child: index, Alone: restart != NoRestart && restart != Through, Through: restart == Through}
		r.Cursor, r.First, r.Last = storage.Cursor(n)
		if keeper := sleeps[n.ID].Keeper; keeper != nil {
			r.Keeper = keeper.ID + 1
		}
		if n.Overlaps() {
			r.Overlap, r.Skips = len(n.Children), shapes[n.ID].RunsAlone && n.Kind != Control
		}
		for _, value := range n.Record(shapes) {
			field := impl.Field{Role: value.Role, Max: value.Max}
			if value.Event != nil {
				field.Name = value.Event.Name
			}
			if value.Max > 0 {
				field.Word, field.Bit = storage.Find(n, value)
			}
			r.Fields = append(r.Fields, field)
		}
		at := len(records)
		records = append(records, r)
		for i, c := range n.Children {
			visit(c, i)
		}
		records[at].Below = len(records) - at - 1
	}
	visit(t.Root, 0)

	l := &impl.Layout{Type: t.TypeName(), Graph: t.Describe(), Records: records, Draws: t.Draws(), Renamed: t.Renames()}
	owners := t.TimerOwners()
	for _, timer := range t.Timers() {
		l.Timers = append(l.Timers, impl.Timer{Name: timer.Name, Node: impl.If(timer.Name == "", owners[timer].ID, 0)})
	}
	for _, n := range t.Nodes {
		if len(n.Vars) > 0 || n.Timer != nil && n.Timer.Name == "" || n.Parent != nil && n.Parent.Memory != NoMemory {
			l.Owners = append(l.Owners, n.ID)
		}
	}
	return l
}

// Renames returns the name that each old one was changed to. Snapshots know the
// fields of Go structs by their names in Go, so it has those too.
func (t *Tree) Renames() map[string]string {
	declared, renames := map[string]string{}, map[string]string{}
	for _, f := range t.File.Closure() {
		maps.Copy(declared, f.Renames)
	}
	for _, old := range slices.Sorted(maps.Keys(declared)) {
		renames[GoName(old)] = GoName(declared[old])
	}
	maps.Copy(renames, declared)
	return renames
}

// TimerOwners returns the first node that uses each of Timers.
func (t *Tree) TimerOwners() map[*Timer]*Node {
	owners := map[*Timer]*Node{}
	for _, n := range slices.Backward(t.Nodes) {
		owners[n.Timer] = n
	}
	return owners
}
