// Package verify proves the properties of a tree by searching all its runs, or
// finds a shortest scenario that breaks them. docs/verify.md says what it covers.
//
// The interpreter plays every run, on a model of the tree that can do at least
// what the tree can. So a search that ends without a counter-example is a proof.
// One that it finds is replayed as a scenario, on the tree itself, before it counts.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/btgen/btgen/ir"
)

// Options says what is known of the host, and how much work a property may take.
type Options struct {
	// Zero is no limit.
	Timeout time.Duration
	Memory  int // in bytes

	// Host holds, by ir.Func.Key, how Go code has the funcs. Without it, their numbers are int and float64.
	Host map[string]ir.Binding

	// Progress, if set, is called every few seconds in a long search.
	Progress func(what string, states int)
}

// Verdict is what is known of a property. A worse one is greater.
type Verdict uint8

// The verdicts.
const (
	Proved Verdict = iota
	Open
	False
)

func (v Verdict) String() string { return [...]string{"proved", "open", "false"}[v] }

// Report is the outcome for one tree.
type Report struct {
	Assumed []string
	Results []Result
	Nodes   *Nodes // nil if the tree has properties
}

// Result is the outcome for one property.
type Result struct {
	Property *ir.Property
	Verdict  Verdict
	Claim    *ir.Claim // the one that is false or open
	Reason   string    // why, unless it is proved
	States   int       // how many were searched

	// Steps are those of a scenario, with the lines that they cause, in which the claim
	// is broken. A reachable that is false has none.
	Steps string
	Ticks int
}

// Tree verifies the properties that are about a tree. If there are none, it looks
// for the nodes that can never run.
func Tree(ctx context.Context, tree *ir.Tree, opts Options) *Report {
	w := newWorld(tree)
	w.numbers = numbersOf(tree, opts.Host)
	report := &Report{Assumed: w.describe()}
	for _, f := range speakingOf(tree) {
		for _, p := range f.Properties {
			if isAbout(p, tree) {
				report.Results = append(report.Results, w.property(p, newBudget(ctx, p.Name, opts)))
			}
		}
	}
	if report.Results == nil {
		if len(w.numbers) > 0 {
			w, _ = w.onHost(nil)
		}
		report.Nodes = w.nodes(newBudget(ctx, tree.Name, opts))
	}
	return report
}

func isAbout(p *ir.Property, tree *ir.Tree) bool {
	return !slices.ContainsFunc(p.Claims, func(c *ir.Claim) bool { return !hasNodes(tree, c.Test, c.Before, c.After) })
}

// property searches once for each claim, and for each part of an always, since a
// search that watches less merges more.
func (w *world) property(p *ir.Property, b *budget) (worst Result) {
	for _, claim := range p.Claims {
		tests := []*ir.Expr{claim.Test}
		if claim.Kind == ir.Always {
			tests = claim.Test.Chain(ir.OpAnd, nil)
		}
		for _, test := range tests {
			part := *claim
			part.Test = test
			r := w.checkOnHost(w.decide(&part, b), &part, b)
			if r.Verdict > worst.Verdict || r.Ticks > 0 && (worst.Ticks == 0 || r.Ticks < worst.Ticks) {
				worst, worst.Claim = r, claim
			}
		}
	}
	worst.Property, worst.States = p, b.states
	return worst
}

// example is a scenario that has been replayed.
type example struct {
	steps string
	ticks int
	loops bool
}

var (
	errNoTick   = errors.New("the assumptions allow no tick")
	errNoReplay = errors.New("the search found a run that no scenario could play")
)

func errSampled(m *model) error {
	return fmt.Errorf("it depends on %s, whose values cannot all be tried", m.sampled)
}

func (w *world) decide(claim *ir.Claim, b *budget) Result {
	m := newModel(w, claim, true)
	found, err := newRun(m).find(b)
	if errors.Is(err, errNoReplay) && m.loosened {
		m = newModel(w, claim, false)
		if found, err = newRun(m).find(b); found == nil && m.sampled != "" && (err == nil || errors.Is(err, errNoTick)) {
			err = errSampled(m)
		}
	}
	switch {
	case err != nil:
		return Result{Verdict: Open, Reason: err.Error()}
	case claim.Kind == ir.Reachable && found == nil:
		return Result{Verdict: False, Reason: "no run gets there"}
	case claim.Kind == ir.Reachable || found == nil:
		return Result{Verdict: Proved}
	case found.loops:
		return Result{Verdict: False, Reason: "it can be put off for ever", Steps: found.steps, Ticks: found.ticks}
	}
	return Result{Verdict: False, Reason: fmt.Sprint("it is broken in tick ", found.ticks), Steps: found.steps, Ticks: found.ticks}
}

// find returns a run that breaks the claim or reaches its reachable, or nil if the model has none.
func (r *run) find(b *budget) (*example, error) {
	for r.dt.low <= r.dt.high {
		s := newSearch(r, b)
		if err := s.explore(); err != nil {
			return nil, err
		}
		loop, err := s.fairLoop()
		var found *example
		var forgot pins
		switch {
		case err != nil:
			return nil, err
		case !s.ticked:
			return nil, errNoTick
		case s.goal != nil:
			found, forgot = s.confirm(*s.goal, func(p *replay) bool { return p.phase == foundIt })
		case loop != nil:
			found, forgot = s.confirmLoop(loop)
		default:
			return nil, nil
		}
		if found != nil {
			return found, nil
		}
		if !r.add(forgot) {
			return nil, errNoReplay
		}
	}
	return nil, errNoTick
}

// confirm replays the path to the end of a way. If that does not show what it is
// to, confirm returns what the search has to pin instead.
func (s *search) confirm(end way, shows func(*replay) bool) (*example, pins) {
	story := s.tell(s.path(end), int(end.tick))
	gaps, ticks := story.gaps(), len(story.ticks)
	times := timetable(gaps, ticks, s.dt)
	if times == nil {
		story.forgot.clocks = culprits(gaps, ticks, s.dt)
	} else if p, steps := s.replay(story.steps(times, ticks, ticks), s.asked); p != nil && shows(p) {
		return &example{steps: steps, ticks: ticks}, pins{}
	}
	return nil, story.forgot
}

// confirmLoop is confirm for a loop. A replay cannot go round for ever, so the loop
// must also rest on nothing that was guessed or forgotten, and its times must repeat.
func (s *search) confirmLoop(loop []*edge) (*example, pins) {
	const laps = 4
	start := s.ways[loop[0].from]
	choices, before, period := s.path(start), int(start.tick), 0
	for _, e := range slices.Repeat(loop, laps) {
		if choices = append(choices, e.choices...); slices.Contains(e.marks, mark{int32(s.tickClock()), true}) {
			period++
		}
	}
	period /= laps
	story := s.tell(choices, before+laps*period)
	gaps := story.gaps()
	times := timetable(gaps, len(story.ticks), s.dt)
	if times == nil {
		story.forgot.clocks = culprits(gaps, len(story.ticks), s.dt)
	}
	if times == nil || story.guessed || story.forgot.pinned != nil || story.forgot.extras || s.timed {
		return nil, story.forgot
	}
	for ticks := before + period; ticks <= before+2*period; ticks += period {
		times := repeated(gaps, times, ticks, period)
		if times == nil {
			continue
		}
		long, _ := s.replay(story.steps(times, len(story.ticks), 0), s.asked)
		_, steps := s.replay(story.steps(times, ticks, ticks-period), s.asked)
		if long != nil && steps != "" && !slices.ContainsFunc(long.phases[before-1:], func(p phase) bool { return p != waiting }) {
			return &example{steps, ticks, true}, pins{}
		}
	}
	for _, g := range gaps {
		story.forgot.clocks = append(story.forgot.clocks, g.clock)
	}
	return nil, story.forgot
}
