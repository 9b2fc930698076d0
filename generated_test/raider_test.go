package generated

import (
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/btgen/btgen/generated_test/internal/plain"
	"github.com/btgen/btgen/rt"
)

type point struct{ X, Y float32 }

type foe struct {
	Health int32
	At     point
}

// raider logs its calls as a meddler does, unless it is quiet.
type raider struct {
	meddler
	Params *RaiderParams
	Route  []point
	Foe    *foe

	quiet  bool
	walked rt.Status // what Walk and Plan return
	ticket rt.Ticket
}

func newRaider() (*RaiderTree, *raider) {
	return new(NewRaiderTree(0)), &raider{walked: rt.Running, meddler: meddler{hooks: map[string]func(){}}}
}

func (r *raider) Note(what string, n int) {
	if !r.quiet {
		r.called(fmt.Sprint(what, n))
	}
}

func (r *raider) Walk(_ rt.Call, x float64) rt.Status { r.Note("walk", int(x)); return r.walked }
func (r *raider) Idle(rt.Call) rt.Status              { return rt.Running }
func (r *raider) Ask(q rt.Request) rt.Status          { r.ticket = q.Ticket; return rt.Running }
func (r *raider) CancelWalk(rt.Cancel)                { r.Note("-walk", 0) }
func (r *raider) CancelPlan(rt.Cancel)                { r.Note("-plan", 0) }

func (r *raider) Plan(q rt.Request, x float64) rt.Status {
	r.ticket = q.Ticket
	r.Note("plan", int(x))
	return r.walked
}

// expect ticks the tree, and compares the calls since it was last called.
func (r *raider) expect(t *testing.T, tree *RaiderTree, want string) {
	t.Helper()
	tree.Tick(r, step)
	if got := r.calls(); got != want {
		t.Errorf("the calls are %q, want %q", got, want)
	}
}

func TestEverySendIsDeliveredInOrder(t *testing.T) {
	tree, r := newRaider()
	accepted := []bool{tree.SendKnock(), tree.SendHit(1, 7), tree.SendHit(2, 8), tree.SendKnock(), tree.SendHit(3, 9), tree.SendHit(4, 0), tree.SendKnock()}
	if want := []bool{true, true, true, true, true, false, false}; !reflect.DeepEqual(accepted, want) {
		t.Errorf("accepted %v, want %v", accepted, want)
	}
	tree.SendAlarm()
	r.hooks["hit52"] = func() { tree.SendHit(5, 0) }
	r.expect(t, tree, "alarm0 knock0 hit51 hit52 knock8 hit53")
	r.expect(t, tree, "hit55")
	r.expect(t, tree, "")
}

func TestAStopKeepsWhatWaitsAndAResetClearsIt(t *testing.T) {
	tree, r := newRaider()
	r.Route = []point{{X: 1}}
	r.expect(t, tree, "walk1")
	r.hooks["hit51"] = func() { tree.Stop(r, rt.Timeout) }
	r.hooks["hit52"] = func() { tree.Stop(r, rt.Timeout); tree.Reset(); tree.SendHit(4, 0) }
	for amount := range 3 {
		tree.SendHit(amount+1, 0)
	}
	r.expect(t, tree, "hit51 -walk0")
	r.expect(t, tree, "hit52")
	r.expect(t, tree, "hit54 walk1")
}

func TestAStopAfterAPanicInAWhenCancelsTheWork(t *testing.T) {
	tree, r := newRaider()
	r.Route, r.hooks["hit52"] = []point{{X: 1}}, func() { panic("hit") }
	tree.SendHit(1, 0)
	tree.SendHit(2, 0)
	panicOf(func() { tree.Tick(r, step) })
	tree.Stop(r, rt.Interrupted)
	tree.Stop(r, rt.Interrupted)
	tree.Reset()
	r.expect(t, tree, "hit51 walk1 hit52 -walk0 walk1")
}

func TestAMessageWaitsUntilANodeActsOnIt(t *testing.T) {
	tree, r := newRaider()
	if !tree.SendOrder(1) || !tree.SendOrder(2) || tree.SendOrder(3) {
		t.Error("the queue does not hold exactly two")
	}
	r.expect(t, tree, "plan1")
	r.expect(t, tree, "")
	tree.Complete(r.ticket, rt.Success)
	r.expect(t, tree, "")
	r.expect(t, tree, "plan2")
}

func TestAnAnswersDataIsWrittenOnlyIfTheTreeTakesIt(t *testing.T) {
	tree, r := newRaider()
	for _, c := range []struct {
		name   string
		answer func()
		want   int
	}{
		{"taken", func() { tree.CompletePlan(r.ticket, rt.Success, 1); tree.Tick(r, step) }, 1},
		{"too late", func() { tree.CompletePlan(r.ticket, rt.Success, 2); tree.Tick(r, time.Hour) }, 1},
		{"without data", func() { tree.Complete(r.ticket, rt.Success); tree.Tick(r, step) }, 1},
		{"within the call", func() {
			r.walked, r.hooks["plan2"] = rt.Success, func() { tree.CompletePlan(r.ticket, rt.Success, -1) }
			tree.Stop(r, rt.Interrupted)
			tree.SendOrder(2)
			tree.Tick(r, step)
		}, -1},
	} {
		tree.SendOrder(1)
		tree.Tick(r, step)
		if c.answer(); tree.Vars.Cost != c.want {
			t.Errorf("%s: the cost is %d, want %d", c.name, tree.Vars.Cost, c.want)
		}
	}
	if tree.Tick(r, step); tree.CompletePlan(r.ticket, rt.Success, 3) {
		t.Error("CompletePlan took the ticket of ask")
	}
	if tree.Stop(r, rt.Interrupted); tree.Complete(r.ticket, rt.Success) {
		t.Error("a request with no_cancel was answered after a Stop")
	}
}

func TestParamsComeFromTheHostOrTheDefaults(t *testing.T) {
	tree, r := newRaider()
	tree.SendHit(0, 0)
	r.expect(t, tree, "hit50")
	r.Params = NewRaiderParams()
	r.Params.Damage = 7
	tree.SendHit(0, 0)
	r.expect(t, tree, "hit7")
}

func TestALoopFollowsAListThatChanges(t *testing.T) {
	tree, r := newRaider()
	r.Route, r.walked = []point{{X: 1}, {X: 2}}, rt.Success
	r.hooks["walk2"] = func() { r.Route, r.hooks["walk3"] = append(r.Route, point{X: 3}), func() { r.walked = rt.Running } }
	r.expect(t, tree, "walk1 walk2 walk3")
	r.Route = r.Route[:2]
	if r.expect(t, tree, "-walk0"); tree.LastResult() != rt.Failure {
		t.Errorf("the result is %v with the element gone", tree.LastResult())
	}
	r.expect(t, tree, "walk1")
}

func TestAReadThroughNilIsMissing(t *testing.T) {
	tree, r := newRaider()
	r.expect(t, tree, "")
	r.Foe = &foe{Health: 1, At: point{X: 4}}
	r.expect(t, tree, "heavy0 walk4")
	r.Foe = nil
	r.expect(t, tree, "-walk0")
	r.Foe = &foe{Health: 1}
	r.expect(t, tree, "walk0")
	tree.Stop(r, rt.Interrupted)
	tree.SendAlarm()
	r.expect(t, tree, "-walk0 alarm0 heavy0 walk0")
}

func TestWhatWaitsIsSaved(t *testing.T) {
	tree, r := newRaider()
	tree.SendOrder(1)
	r.expect(t, tree, "plan1")
	tree.CompletePlan(r.ticket, rt.Success, 9)
	tree.SendKnock()
	tree.SendHit(1, 0)
	tree.SendOrder(2)
	var loaded RaiderTree
	if data, err := tree.MarshalBinary(); err != nil || loaded.UnmarshalBinary(data) != nil {
		t.Fatalf("the snapshot does not load: %v", err)
	}
	if r.expect(t, &loaded, "knock0 hit51 plan2"); loaded.Vars.Cost != 9 {
		t.Errorf("the cost is %d, want 9", loaded.Vars.Cost)
	}
}

func TestDataAllocatesNothing(t *testing.T) {
	if rt.Tracing {
		t.Skip("a traced tree points to its observer")
	}
	tree, r := newRaider()
	r.quiet, r.Route = true, []point{{X: 1}, {X: 2}}
	var ticker rt.Tree[*raider] = tree
	foes, i := []*foe{nil, {Health: 1}, nil}, 0
	play := func() {
		i++
		r.Foe, r.walked = foes[i%3], rt.Running+rt.Status(i%2)
		tree.SendHit(i, i)
		tree.SendKnock()
		if i%5 == 0 {
			tree.SendOrder(1)
		}
		ticker.Tick(r, step)
		tree.CompletePlan(r.ticket, rt.Success, i)
	}
	allocations := testing.AllocsPerRun(1, func() {
		for range 100 {
			play()
		}
	})
	if allocations != 0 || tree.Vars.Cost == 0 || plain.HasPointers(reflect.TypeOf(*tree)) {
		t.Errorf("%v allocations, a cost of %d, pointers: %v", allocations, tree.Vars.Cost, plain.HasPointers(reflect.TypeOf(*tree)))
	}
}
