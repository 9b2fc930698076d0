package emit

import (
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// A route says where to jump for a range of values.
type route struct {
	first, last int
	target      *flow.Block
}

// The sizes at which a dispatch changes its form.
const (
	maxCases      = 64 // beyond this, it first halves the routes
	maxRangeTests = 4
)

// dispatch jumps by the value of key. The routes are in ascending order, and
// one of them must apply. Name spells a value.
func (w *walker) dispatch(key flow.Code, name func(int) flow.Code, routes []route) {
	// The widest route needs no test.
	widest, values := 0, 0
	for i, r := range routes {
		values += r.last - r.first + 1
		if r.last-r.first >= routes[widest].last-routes[widest].first {
			widest = i
		}
	}
	values -= routes[widest].last - routes[widest].first + 1

	var cases []flow.Case
	switch end := len(routes) - 1; {
	case len(routes) <= maxCases && values <= end+end/2+4*min(end/maxRangeTests, 4):
		for i, r := range routes {
			if i != widest {
				cases = append(cases, flow.When(r.target, spell(name, r)...))
			}
		}
		w.Switch(key, cases...)
		w.Goto(routes[widest].target)
	case len(routes) <= maxRangeTests:
		for _, r := range routes[:end] {
			cases = append(cases, flow.When(r.target, key.Op("<=", name(r.last))))
		}
		w.Switch(flow.Code{}, cases...)
		w.Goto(routes[end].target)
	default:
		half := func(routes []route) *flow.Block {
			return w.Fill(w.Place(flow.Hot, "find"), func() { w.dispatch(key, name, routes) })
		}
		low, high := routes[:len(routes)/2], routes[len(routes)/2:]
		w.IfGoto(key.Op("<=", name(low[len(low)-1].last)), half(low))
		w.Goto(half(high))
	}
}

func spell(name func(int) flow.Code, r route) []flow.Code {
	var values []flow.Code
	for v := r.first; v <= r.last; v++ {
		values = append(values, name(v))
	}
	return values
}

// dispatchSome is dispatch for routes that leave gaps, for which it jumps to
// otherwise. It names only values within the routes, and none may be negative. A
// range is one of positions, and takes in the cursor of a call at its last.
func (w *walker) dispatchSome(key flow.Code, name func(int) flow.Code, routes []route, otherwise *flow.Block) {
	if len(routes) > maxCases {
		low, high := routes[:len(routes)/2], routes[len(routes)/2:]
		half := func(routes []route) *flow.Block {
			return w.Fill(w.Place(flow.Hot, "find"), func() { w.dispatchSome(key, name, routes, otherwise) })
		}
		w.IfGoto(key.Op("<", name(high[0].first)), half(low))
		w.Goto(half(high))
		return
	}
	var cases, ranges []flow.Case
	for _, r := range routes {
		if r.first == r.last {
			cases = append(cases, flow.When(r.target, name(r.first)))
		} else {
			ranges = append(ranges, flow.When(r.target, flow.And(key.Op(">=", name(r.first)), key.Op("<=", name(r.last).Op("+", one)))))
		}
	}
	w.Switch(key, cases...)
	w.Switch(flow.Code{}, ranges...)
	w.Goto(otherwise)
}

// numbered returns routes that lead from consecutive values to the targets.
func numbered(from int, targets []*flow.Block) []route {
	routes := make([]route, len(targets))
	for i, target := range targets {
		routes[i] = route{from + i, from + i, target}
	}
	return routes
}

// resume jumps along the routes into n's lane, if there are any.
func (w *walker) resume(n *ir.Node, routes []route) {
	l := w.place(n).lane
	if len(routes) == 0 {
		return
	}
	w.along(l, routes, func() {
		// A few places at which ticks stop are tried before the many that only a migration leads to.
		var first, rest []route
		for _, r := range routes {
			if r.first == r.last && (r.first == 0 || w.oftenRests(l.nodes[r.first])) {
				first = append(first, r)
			} else {
				rest = append(rest, r)
			}
		}
		if len(first) <= maxRangeTests && len(rest) >= minShortcuts {
			for _, r := range slices.Backward(first) {
				w.IfGoto(l.cursor.Op("==", w.position(l, r.first)), r.target)
			}
			routes = rest
		}
		w.dispatch(l.cursor.Code, func(at int) flow.Code { return w.position(l, at) }, routes)
	})
}

// oftenRests reports whether ticks often stop at the position of n itself.
func (t *tree) oftenRests(n *ir.Node) bool {
	return t.place(n).Restart == ir.AsItRests && n.Group(ir.Run) == nil && n.Kind != ir.Repeat && n.Kind != ir.Retry
}

// along writes tests of a lane's cursor that lead along the routes, and notes that for shortcuts.
func (w *walker) along(l *lane, routes []route, tests func()) {
	if l.fork != nil {
		tests()
		return
	}
	w.Guided(func(at int) *flow.Block {
		if i := slices.IndexFunc(routes, func(r route) bool { return r.first <= at && at <= r.last }); i >= 0 {
			return routes[i].target
		}
		return nil
	}, tests)
}

// The bounds of a table of shortcuts. For fewer cases, the compiler makes no table.
const (
	minShortcuts    = 8
	maxShortcutCost = 2400
)

// readPosition reads the cursor for shortcuts. If that is the first thing that a tick
// does, the processor learns sooner where the jump leads.
func (w *walker) readPosition() {
	w.Set(w.Local("position", uintType), uintType.Call(cursor).Op("/", two))
}

// shortcuts gives each position at which ticks often stop its own way through the
// checks above it.
func (w *walker) shortcuts(pass *flow.Block) {
	l := w.lanes[0]
	var often []int
	for at, n := range l.nodes {
		if n != nil && w.oftenRests(n) {
			often = append(often, at)
		}
	}
	if len(often) >= minShortcuts && len(often) <= maxCases {
		w.Shortcuts(pass, w.Local("position", uintType).Code, often, func(at int) flow.Code { return w.position(l, at).Op("/", two) }, maxShortcutCost)
	}
}
