package emit

import (
	"slices"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// sleep declares the methods of rt.Sleeper.
func (t *tree) sleep() {
	sleeps, alarm := t.Sleeps(t.shapes), alarmType.Literal()
	if canSleep(t.Root, sleeps) {
		const what = "goes from the nodes that run up to the root, and finds the one that is due first."
		alarm = t.helper("alarm", what, nil, alarmType.Jen(), func(w *walker) {
			s := sleeper{w, sleeps, w.Local("alarm", alarmType), nil, map[*ir.Alarm]due{}}
			s.body()
		}).Call()
	}
	alarm = probe.Dot("Alarm").Call(self, alarm)
	t.declare(
		t.method("NextWake", "returns how much time can pass before a tick could do anything, unless the host acts.").
			Params().Add(durationType.Jen(), returns(alarm.Dot("In"))),
		t.method("Waker", "returns the node that decides NextWake, or -1 if that is rt.Forever.").
			Params().Add(rtName("NodeID").Jen(), returns(flow.ID(t.layoutName).Dot("Waker").Call(alarm, t.stateWords()))),
	)
	t.routine(flow.Signature{Name: "Skip", Params: []flow.Param{{Name: "dt", Type: durationType.Jen()}}}, "lets dt pass with no tick and no call.", (*walker).skip)
}

// canSleep reports whether the walk can get to a node in the branch of n that is Restful, or to a fork on the way to one.
func canSleep(n *ir.Node, sleeps []ir.Sleep) bool {
	s := sleeps[n.ID]
	return s.Waits && s.Keeper == nil && (s.Restful || n.Overlaps() || slices.ContainsFunc(n.Children, func(c *ir.Node) bool { return canSleep(c, sleeps) }))
}

var alarmType = implName("Alarm")

// skip advances every clock, since one that no running node uses is set before it is read.
func (w *walker) skip() {
	args, odd := []flow.Code{flow.String(w.TypeName()), dt}, []*slot{}
	for _, clock := range w.slots[clockSlot] {
		if slices.ContainsFunc(clock.users, func(u slotUser) bool { return u.node.ClockRate() != 1 }) {
			odd = append(odd, clock)
		} else if w.storedAs(clock) == clockSlot {
			args = append(args, address(clock.Code))
		}
	}
	if advance := probe.Dot("Skip").Call(phase.Dot("Skip").Call(args...)); len(odd) == 0 && len(w.timerNames) == 0 {
		w.Do(advance)
	} else {
		w.Assign(dt, advance)
	}
	w.passTime()
	for _, clock := range odd {
		byRate := map[int][]flow.Code{}
		for _, user := range clock.users {
			byRate[user.node.ClockRate()] = append(byRate[user.node.ClockRate()], w.isUnderWay(user.node))
		}
		w.IfElse(flow.Or(byRate[-1]...), func() { w.Assign(clock.Code, implName("Until").Call(dt, clock.Code)) }, func() {
			w.If(flow.And(flow.Or(byRate[0]...).Not(), flow.Or(flow.Bool(clock.requests == 0), clock.Op(">=", zero))), func() { w.advance(clock) })
		})
	}
	w.Goto(w.returning(flow.Code{}))
}

// sleeper writes the walk that ir.Sleep describes. Like a tick, it jumps straight to the node that runs.
type sleeper struct {
	*walker
	sleeps []ir.Sleep
	alarm  *flow.Local
	end    *flow.Block
	known  map[*ir.Alarm]due
}

func (s *sleeper) body() {
	s.end = s.returning(s.alarm.Code)
	s.IfGoto(phase.Dot("Busy").Call(), s.end)
	s.Set(s.alarm, implName("NoAlarm").Call())
	s.enterLane(s.Root, s.end)
}

// enterLane jumps to the node that runs in the lane of n, and goes on to then once n has been passed.
func (s *sleeper) enterLane(n *ir.Node, then *flow.Block) {
	l := s.place(n).lane
	restless := s.awake(n)
	routes := s.routes(n, then, nil)
	s.dispatchSome(l.cursor.Code, func(at int) flow.Code { return s.position(l, at) }, routes, restless)
}

// awake returns a block that ends the walk, because something in the branch of n allows no sleep.
func (s *sleeper) awake(n *ir.Node) *flow.Block {
	return s.Fill(s.Place(flow.Main, "awakeIn"+s.place(n).name), func() {
		s.Set(s.alarm, alarmType.Literal(keyed("Node", nodeID(n))))
		s.Goto(s.end)
	})
}

// routes appends those into the branch of n. They lead on to then, if sleep is possible.
func (s *sleeper) routes(n *ir.Node, then *flow.Block, routes []route) []route {
	sleep, p := s.sleeps[n.ID], s.place(n)
	if !sleep.Waits || sleep.Keeper != nil {
		return routes
	}
	then = s.check("wake", n, sleep.Own, then)
	if p.forks {
		return append(routes, route{p.own, p.own, s.fork(n, then)})
	}
	if sleep.Restful {
		routes = append(routes, route{p.own, p.own, then})
	}
	for _, c := range n.Children {
		routes = s.routes(c, then, routes)
		then = s.check("watch", c, s.sleeps[c.ID].Passed, then)
	}
	return routes
}

// fork returns the block that visits the lanes of a node whose children overlap.
func (s *sleeper) fork(n *ir.Node, then *flow.Block) *flow.Block {
	next := then
	if !isTogether(n) {
		next = s.awake(n)
	}
	for _, c := range slices.Backward(n.Children) {
		if !s.hasLane(c) {
			continue
		}
		later := next
		next = s.Fill(s.Place(flow.Main, "visit"+s.place(c).name), func() {
			if isTogether(n) {
				s.IfGoto(s.place(c).lane.cursor.Op("==", idle), later)
				s.enterLane(c, later)
			} else {
				s.IfGoto(s.isRunning(c).Not(), later)
				s.enterLane(c, then)
			}
		})
	}
	return next
}

// check returns a block that adds an alarm for a node, and goes on to then.
func (s *sleeper) check(label string, n *ir.Node, a *ir.Alarm, then *flow.Block) *flow.Block {
	if a == ir.NotEver || a == ir.AtOnce { // Nothing leads past the latter.
		return then
	}
	return s.Fill(s.Place(flow.Main, label+s.place(n).name), func() {
		s.Set(s.alarm, s.alarm.Dot("Or").Call(nodeID(n), s.due(a).in()))
		s.Goto(then)
	})
}

// due is the code for an alarm: a duration, or a test if time does not change it.
type due struct {
	flow.Code
	timed bool
}

func (d due) in() flow.Code {
	if d.timed {
		return d.Code
	}
	return implName("When").Call(d.Code)
}

func (s *sleeper) due(a *ir.Alarm) due {
	var test flow.Code
	switch a.Kind {
	case ir.AllOf, ir.AnyOf:
		return s.joined(a)
	case ir.ClockReaches:
		return due{implName("Until").Call(s.place(a.Node).clock.Code, s.expr(a.Expr)), true}
	case ir.ClockRunsOut:
		return due{s.place(a.Node).clock.Code, true}
	case ir.IsReady:
		if test = s.isReady(a.Node); !a.Not {
			return due{implName("Until").Call(now, s.timer(a.Node)), true}
		}
	case ir.IsTrue:
		test = s.expr(a.Expr)
	case ir.IsSent:
		if a.Event.Queue > 0 {
			test = s.queues.of[a.Event].waiting.Op(">", zero)
		} else {
			test = s.sentFlags[a.Event].get()
		}
	case ir.IsLatched:
		test = s.latchOf(a.Node, a.Event).get()
	case ir.IsNoted:
		test = s.place(a.Node.Parent).notes[a.Node].get()
	case ir.IsRunning:
		test = s.isRunning(a.Node)
	case ir.IsUnanswered:
		test = s.pending(s.place(a.Node).pending).Dot("IsUnanswered").Call()
	}
	if a.Not {
		test = test.Not()
	}
	return due{Code: test}
}

// joined is due for an alarm that has parts. A long one becomes a method, so that
// it is written once however many selectors read it.
func (s *sleeper) joined(a *ir.Alarm) due {
	if d, ok := s.known[a]; ok {
		return d
	}
	var tests, times []flow.Code
	for _, part := range a.Parts {
		if d := s.due(part); d.timed {
			times = append(times, d.Code)
		} else {
			tests = append(tests, d.Code)
		}
	}
	d, pick, result := due{Code: flow.And(tests...)}, implName("Max"), boolType
	if a.Kind == ir.AnyOf {
		d.Code, pick = flow.Or(tests...), implName("Min")
	}
	if len(times) > 0 {
		if len(tests) > 0 {
			times = append(times, d.in())
		}
		for d, result = (due{times[0], true}), durationType; len(times) > 1; times = times[1:] {
			d.Code = pick.Call(d.Code, times[1])
		}
	}
	if body := d.Code; body.Cost() > 2*maxInlineTest {
		d.Code = s.helper(s.members.New("partOfAlarm"), "serves alarm.", nil, result.Jen(), func(w *walker) { w.Return(body) }).Call()
	}
	s.known[a] = d
	return d
}
