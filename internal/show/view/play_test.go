package view

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/rt"
)

const errand = `var patience duration = 1s
event bell
member health int
command wave()
request fetch()
tree T { sequence { await(bell); condition(health > 0); wave; time_limit(patience) { fetch } } }`

// The groups of a game.
const (
	leaves = iota
	reads
	board
)

func TestPlay(t *testing.T) {
	s := openText(t, errand)
	state, err := s.play(playCommand{Op: "start", Name: "T"})
	set := func(group int, name, value string) playCommand {
		return playCommand{Op: "set", Group: group, Name: name, Value: value}
	}
	tick, bell := playCommand{Op: "tick"}, set(board, "bell", "")
	for i, step := range []struct {
		commands []playCommand
		want     rt.Status
	}{
		{[]playCommand{tick}, rt.Running},
		{[]playCommand{bell, tick}, rt.Failure},
		{[]playCommand{set(reads, "health", "5"), bell, tick, tick}, rt.Running},
		{[]playCommand{set(leaves, "fetch", "blocked"), tick}, rt.Blocked},
		{[]playCommand{set(leaves, "fetch", "running"), {Op: "dt", Value: "1"}, bell, tick, tick}, rt.Timeout},
		{[]playCommand{set(board, "patience", "3s"), {Op: "restart"}, bell, tick, tick}, rt.Running},
		{[]playCommand{{Op: "stop"}}, rt.Interrupted},
		{[]playCommand{set(leaves, "wave", "failure"), bell, tick}, rt.Failure},
		{[]playCommand{{Op: "leaf", Node: 3, Value: "success"}, bell, tick}, rt.Running},
		{[]playCommand{{Op: "leaf", Node: 5, Value: "success"}, tick}, rt.Success},
		{[]playCommand{{Op: "leaf", Node: 3}, bell, tick}, rt.Failure},
	} {
		for _, c := range step.commands {
			if err != nil {
				t.Fatalf("step %d: %v", i, err)
			}
			c.Game, c.Cursor = state.Game, state.Update.Cursor
			state, err = s.play(c)
		}
		if ticks := state.Update.Ticks; len(ticks) != 1 || rt.Status(ticks[0].Result) != step.want {
			t.Errorf("step %d gives %+v, want %v", i, ticks, step.want)
		}
	}

	for reason, c := range map[string]playCommand{
		"not one of success, failure": set(leaves, "wave", "running"),
		"not a leaf":                  {Op: "leaf", Node: 4, Value: "success"},
		"lots":                        set(reads, "health", "lots"),
		`has no "health"`:             set(board, "health", "1"),
		"negative":                    {Op: "dt", Value: "-1s"},
		`no tree "U"`:                 {Op: "start", Name: "U"},
	} {
		c.Game = state.Game
		if _, err := s.play(c); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%+v gives %v, want %s", c, err, reason)
		}
	}

	for range maxGames {
		s.play(playCommand{Op: "start", Name: "T"})
	}
	if _, err := s.play(playCommand{Op: "tick", Game: state.Game}); err == nil || len(s.games) != maxGames {
		t.Errorf("%d games are kept, and the oldest gives %v", len(s.games), err)
	}
}

// player returns a function that sends commands to a new game of a graph.
func player(t *testing.T, text string) func(...playCommand) (*playState, error) {
	s := openText(t, text)
	first, err := s.play(playCommand{Op: "start", Name: "T"})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.games[0].end)
	return func(commands ...playCommand) (state *playState, err error) {
		for i, c := range commands {
			c.Game = first.Game
			if state, err = s.play(c); err != nil && i < len(commands)-1 {
				t.Fatalf("%+v: %v", c, err)
			}
		}
		return state, err
	}
}

func setting(group int, name, value string) playCommand {
	return playCommand{Op: "set", Group: group, Name: name, Value: value}
}

func TestPlayIsHeldWithinATick(t *testing.T) {
	play, tick := player(t, errand), playCommand{Op: "tick"}
	atResult := playCommand{Op: "debug", Debug: trace.Command{Op: "break", Node: 2, Breakpoint: trace.Breakpoint{At: []trace.Moment{trace.AtResult}}}}
	state, _ := play(atResult, playCommand{Op: "step"}, playCommand{Op: "restart"}, setting(board, "bell", ""), tick)
	if u := state.Update; u.Debugger.Held == nil || u.Debugger.Held.Node != 2 || len(u.Recording.Ticks) != 0 || u.Present.Marks[2].Because != "health = 0" {
		t.Fatalf("at the breakpoint, the update is %+v", u)
	}
	if _, err := play(setting(reads, "health", "1")); err != errHeld {
		t.Errorf("an edit within the tick gives %v", err)
	}
	if state, _ = play(playCommand{Op: "step"}); state.Update.Debugger.Held.Node != 0 {
		t.Errorf("the next step is %+v", state.Update.Debugger.Held)
	}
	if state, _ = play(tick); state.Update.Debugger.Held != nil || len(state.Update.Recording.Ticks) != 1 {
		t.Errorf("after the tick, the update is %+v", state.Update)
	}
	force := playCommand{Op: "debug", Debug: trace.Command{Op: "force", Node: 1, Result: trace.Result(rt.Failure)}}
	if _, err := play(force, tick, playCommand{Op: "scenario"}); err != errForced {
		t.Errorf("a forced run gives %v", err)
	}
}

func TestPlayShowsLongValuesWhole(t *testing.T) {
	long := `"` + strings.Repeat("a", 300) + `"`
	state, _ := player(t, "var s string\nvar list []string\ntree T { success }")(setting(board, "s", long), setting(board, "list", "["+long+"]"))
	if values := state.Groups[board].Values; values["s"] != long || values["list"] != "["+long+"]" {
		t.Errorf("the values are %q", values)
	}
}

func TestRunAsAScenario(t *testing.T) {
	tick := playCommand{Op: "tick"}
	state, err := player(t, `var cost int
var name string
event hit(amount int) queue 1
member health int
command say(text string, n int)
request plan(out cost int)
tree T { sequence { await(hit && health > 0); say(name, hit.amount); plan(cost); say("// done", cost) } }`)(
		setting(reads, "health", "5"), setting(board, "name", "a // b"), tick, playCommand{Op: "restart"},
		tick, tick, tick, setting(board, "hit(amount)", "7"), setting(board, "hit", ""), tick,
		playCommand{Op: "leaf", Node: 4, Value: "failure"}, setting(leaves, "plan.cost", "9"), setting(leaves, "plan", "success"), tick,
		tick, playCommand{Op: "stop"}, playCommand{Op: "scenario"})
	if err != nil {
		t.Fatal(err)
	}
	_, got, _ := strings.Cut(state.Scenario, "tree T\n")
	if diff := cmp.Diff(`set name "a // b"
set health 5
set plan.cost 0
tick 250ms x3
> tick: running
> again: 2
send hit(7)
tick 250ms
> do say("a // b", 7): success
> start plan: running
> tick: running
set plan.cost 9
complete plan success
> complete: accepted
script say failure
tick 250ms
> do say("// done", 9): failure
> tick: failure
tick 250ms
> tick: running
stop interrupted
`, got); diff != "" {
		t.Error(diff)
	}
}
