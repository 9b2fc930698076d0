package trace_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/internal/testing/difftest/randgraph"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

const declarations = `type Foe { health int }
enum mood { calm, angry }
const low = 30
var n int = 2
var temper mood
param reach float = 1.5
event bell
member health int
member foe *Foe
member unread int
query distance(to string) float
action work()
action walk(speed float, to string)
`

// A session is a tree under a debugger, whose holds are noted and not kept.
type session struct {
	*trace.Recorder
	reader
	tree  *ir.Tree
	agent interp.Agent
	holds []string
}

func debugged(tree *ir.Tree, result func() rt.Status) *session {
	s := &session{tree: tree, agent: interp.Interpret(tree)(host{result}, 1)}
	s.Recorder = trace.NewRecorder("a", s.agent, nil)
	s.Debugger.Yield = func() {
		held := s.Debugger.Settings().Held
		s.holds = append(s.holds, fmt.Sprint(held.At, " ", held.Node))
		if len(s.holds)%200 == 0 { // A loop can have thousands of steps in a tick, which are all alike.
			s.Debugger.Do(trace.Command{Op: "go"}, tree)
		}
	}
	return s
}

func newSession(t *testing.T, body string) *session {
	t.Helper()
	return debugged(loadTree(t, txtar.File{Name: "graph.bt", Data: []byte(declarations + "tree T {" + body + "}")}), running)
}

// run makes a tick, rings the bell, and makes two more.
func (s *session) run() {
	s.agent.Tick(time.Second)
	s.agent.Send(s.tree.Events()[0])
	s.agent.Tick(time.Second)
	s.agent.Tick(time.Second)
	s.catchUp(s.Recorder)
}

func (s *session) do(t *testing.T, c trace.Command) {
	t.Helper()
	if err := s.Debugger.Do(c, s.tree); err != nil {
		t.Fatal(err)
	}
}

func TestValuesThatDecided(t *testing.T) {
	for _, test := range []struct {
		body           string
		node           rt.NodeID
		given, because string
	}{
		{"guard(health > low || temper == angry) { work }", 0, "health = 0; temper = calm", "health = 0; temper = calm"},
		{`condition(distance("gate") > reach)`, 0, `distance("gate") = 0; reach = 1.5`, `distance("gate") = 0; reach = 1.5`},
		{"condition(foe != nil && foe.health > 0)", 0, "(foe == nil) = true", "(foe == nil) = true"},
		{`walk(reach * 2, "gate")`, 0, `reach = 1.5; walk.speed = 3; walk.to = "gate"`, ""},
		{"selector { guard(n > 5) { work }; work }", 3, "n = 2", ""},
		{`utility_selector { score(n) { work }; score(n * 2) { work "more" } }`, 3, `n = 2; score of #1 work = 2; score of #2 "more" = 4; best is #2 "more" = 4`, ""},
		{"selector(abort: lower_priority) { guard(bell) { work }; work }", 3, "bell = false", "bell = true"},
		{"sequence { time_limit(1.5, result: failure) { work }; work }", 1, "", "time passed = 2s; deadline = 1.5s"},
		{"machine { state(a) { run { work }; goto(b, when: bell) }; state(b) { run { work } } }", 3, "", "bell = true; goto(b, when: bell)"},
		{"machine { state(a) { run { success }; goto(b, after: success) }; state(b) { run { work } } }", 1, "", ""},
		{"cooldown(5) { success }", 0, "time left = 3s", "time left = 3s"},
		{"set(n, n + 1)", 0, "n = 4; new value = 5", "n = 4; new value = 5"},
	} {
		s := newSession(t, test.body)
		s.run()
		m := s.marks[test.node]
		if given, because := strings.ReplaceAll(m.Given, "\n", "; "), strings.ReplaceAll(m.Because, "\n", "; "); given != test.given || because != test.because {
			t.Errorf("node %d of %s ran given %q, and ended because %q", test.node, test.body, given, because)
		}
	}
}

func TestBreakpoints(t *testing.T) {
	const body = `selector(abort: lower_priority) { guard(bell) { set(n, n + 1) }; sequence { condition(health == 0 && distance("a") < 1); work } }`
	at := func(m ...trace.Moment) []trace.Moment { return m }
	for _, test := range []struct {
		node rt.NodeID
		b    trace.Breakpoint
		want string
	}{
		{5, trace.Breakpoint{At: at(trace.AtEntry, trace.AtCancel)}, "entry 5, cancel 5, entry 5"},
		{1, trace.Breakpoint{At: at(trace.AtResult)}, "result 1, result 1, result 1"},
		{1, trace.Breakpoint{At: at(trace.AtResult), Result: trace.Result(rt.Success)}, "result 1"},
		{5, trace.Breakpoint{At: at(trace.AtEntry), Condition: "n > 2 && temper == calm"}, "entry 5"},
		{1, trace.Breakpoint{At: at(trace.AtEntry), Condition: `bell && health < low && distance("b") + distance("c") < reach`}, "entry 1"},
	} {
		s := newSession(t, body)
		s.do(t, trace.Command{Op: "break", Node: test.node, Breakpoint: test.b})
		if s.run(); strings.Join(s.holds, ", ") != test.want {
			t.Errorf("%+v holds at %q", test.b, s.holds)
		}
	}

	s := newSession(t, body)
	for text, want := range map[string]string{
		"helth < 3": "helth", "n +": "expected", "n": "bool", "unread > 0": "never reads unread", "true) } tree X { await(true": "", strings.Repeat("n", 2000): "at most",
	} {
		err := s.Debugger.Do(trace.Command{Op: "break", Breakpoint: trace.Breakpoint{At: at(trace.AtEntry), Condition: text}}, s.tree)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the condition %.20s gives %v", text, err)
		}
	}
	for _, c := range []trace.Command{{Op: "jump"}, {Op: "break", Node: 6}, {Op: "force", Result: trace.Result(rt.Running)}, {Op: "go", Pace: "fast"}} {
		if s.Debugger.Do(c, s.tree) == nil {
			t.Errorf("%+v is taken", c)
		}
	}
}

func TestForcedResults(t *testing.T) {
	for _, test := range []struct {
		body   string
		node   rt.NodeID
		result rt.Status
		want   string
	}{
		{"sequence { time_limit(9) { work }; work }", 1, rt.Success, "0 running, 1 success 0/9, 2 interrupted aborted by 1, 3 running"},
		{"selector { work; work }", 1, rt.Failure, "0 running, 1 failure, 2 running picked"},
		{"selector(abort: lower_priority) { sequence { condition(health > 0); work }; work }", 2, rt.Success,
			"0 running, 1 running picked, 2 success, 3 running, 4 interrupted aborted by 0"},
	} {
		s := newSession(t, test.body)
		s.agent.Tick(time.Second)
		s.do(t, trace.Command{Op: "force", Node: test.node, Result: trace.Result(test.result)})
		if s.run(); s.describe() != test.want || !s.marks[test.node].Forced {
			t.Errorf("%s gives %s", test.body, s.describe())
		}
	}
}

// TestSteppingChangesNothing holds at every step of random graphs, and reads a condition
// there. A third tree has results forced at random, and must stay in states that a snapshot,
// and so a generated tree, can hold.
func TestSteppingChangesNothing(t *testing.T) {
	snapshots := 0
	for seed := range uint64(randgraph.Usual) {
		tree := loadTree(t, randgraph.Graph(seed)...)
		leaves := func() func() rt.Status {
			dice := rand.New(rand.NewPCG(seed, 0))
			return func() rt.Status { return []rt.Status{rt.Running, rt.Success, rt.Failure}[dice.IntN(3)] }
		}
		plain, stepped, forced := interp.Interpret(tree)(host{leaves()}, 1), debugged(tree, leaves()), debugged(tree, leaves())
		stepped.do(t, trace.Command{Op: "break", Breakpoint: trace.Breakpoint{At: []trace.Moment{trace.AtEntry}, Condition: "1 < 2"}})
		dice, loaded := rand.New(rand.NewPCG(seed, 1)), plain.Copy(host{running})
		for tick := range 20 {
			stepped.do(t, trace.Command{Op: "go", Pace: []trace.Pace{trace.Freely, trace.ByNode}[tick%2]})
			if plain.Tick(time.Second) != stepped.agent.Tick(time.Second) || !slices.Equal(plain.AppendActive(nil), stepped.agent.AppendActive(nil)) {
				t.Fatalf("seed %d: tick %d differs", seed, tick)
			}
			result := []rt.Status{rt.None, rt.Success, rt.Failure}[dice.IntN(3)]
			forced.do(t, trace.Command{Op: "force", Node: rt.NodeID(dice.IntN(len(tree.Nodes))), Result: trace.Result(result)})
			forced.agent.Tick(time.Second)
			saved, err := forced.agent.AppendBinary(nil)
			if err != nil {
				continue // The interpreter cannot save a var of a Go type.
			}
			snapshots++
			if err := loaded.UnmarshalBinary(saved); err != nil || !slices.Equal(loaded.AppendActive(nil), forced.agent.AppendActive(nil)) {
				t.Fatalf("seed %d, tick %d: after forcing, %v run, and a snapshot gives %v", seed, tick, forced.agent.AppendActive(nil), err)
			}
		}
	}
	if snapshots < randgraph.Usual {
		t.Errorf("only %d snapshots were tried", snapshots)
	}
}
