package view

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/rt/impl"
)

var (
	errHeld   = errors.New("the tick is held; finish it first")
	errForced = errors.New("a scenario cannot force a node's result; choose what the host says instead, and press Restart")
	errLong   = errors.New("this run is too long for a scenario; press Restart")
)

// maxTranscript is the most bytes of steps that are kept of a game.
const maxTranscript = 1 << 20

// restart begins again with a new tree, and keeps what the user has chosen.
func (g *game) restart() {
	var settings trace.Settings
	if g.recorder != nil {
		settings = g.recorder.Debugger.Settings()
		g.end()
	}
	clear(g.host.pending)
	g.agent = g.engine(g.host, 0)
	g.host.agent, g.spoiled, g.host.transcript = g.agent, nil, scenario.NewTranscript()
	if g.initial == nil { // The user has chosen nothing yet.
		g.initial = g.values()
	}
	maps.Copy(g.host.transcript.Values, g.initial)
	for v, value := range g.chosen {
		g.agent.Set(v, value)
	}
	g.recorder = trace.NewRecorder(g.tree.Name, g.agent, g.recorded)
	g.recorder.Debugger.Adopt(settings)
	g.host.Recorder = g.recorder
	g.agent.Observe(g.host)
}

// end lets a held tick run out, so that its goroutine ends.
func (g *game) end() {
	if g.recorder.Close(); g.resume != nil {
		g.abandon()
		g.resume = nil
	}
}

// tick starts a tick, or goes on with the one that is held.
func (g *game) tick(pace trace.Pace) error {
	return g.call(pace, "tick", g.dt.String(), func() {
		g.host.complete()
		g.agent.Tick(g.dt)
	})
}

// call runs the tree as a coroutine, until the call ends or the debugger holds it.
// If a call is held already, it goes on with that one instead.
func (g *game) call(pace trace.Pace, verb, argument string, call func()) error {
	debugger := &g.recorder.Debugger
	if len(debugger.Settings().Forced) > 0 {
		g.spoiled = errForced
	}
	if g.resume == nil {
		g.resume, g.abandon = iter.Pull(func(yield func(struct{}) bool) {
			debugger.Yield = func() { yield(struct{}{}) }
			t := g.host.transcript
			for _, slot := range slices.Concat(g.settings, g.answers) {
				t.Set(slot.Name, slot.Get())
			}
			call()
			t.Scripts()
			t.Add(verb, argument)
			if maps.Copy(t.Values, g.values()); t.Size > maxTranscript {
				g.spoiled = errLong
				t.Take()
			}
		})
	}
	err := debugger.Do(trace.Command{Op: "go", Pace: pace}, g.tree)
	if _, held := g.resume(); !held {
		g.resume = nil
	}
	return err
}

func (g *game) values() map[string]string {
	values := map[string]string{}
	for _, slot := range g.settings {
		values[slot.Name] = slot.Get()
	}
	return values
}

// scenario returns the archive that plays the game again, with the lines that it causes.
func (g *game) scenario(graphPath string) (string, error) {
	if err := impl.If(g.resume != nil, errHeld, g.spoiled); err != nil {
		return "", err
	}
	steps, err := g.host.transcript.Play(g.tree, g.engine)
	if err != nil {
		return "", fmt.Errorf("a scenario cannot play this run: %w", err)
	}
	graph := filepath.Base(graphPath)
	if strings.ContainsAny(graph, " \"`") {
		graph = strconv.Quote(graph)
	}
	return fmt.Sprintf("A run of %s, saved from Play.\n\n-- scenario --\ngraph %s\ntree %[1]s\n%[3]s", g.tree.Name, graph, steps), nil
}
