package scenario

import (
	"fmt"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// Result is what the steps of a scenario caused.
type Result struct {
	scenario *Scenario
	got      [][]outcome // for each step
	observed bool
	size     int // the bytes of their lines
}

// Play plays each scenario on the interpreter, and adds to the coverage. It
// returns no results if the list has errors.
func (a *Archive) Play(opts load.Options, coverage *Coverage) ([]*Result, diag.List) {
	var results []*Result
	var list diag.List
	size := 0
	for _, s := range a.Scenarios {
		var r *Result
		tree, errs := a.Tree(s, opts)
		if tree != nil {
			r, errs = s.play(tree, interp.Interpret(tree), coverage.of(a, tree))
		}
		if list = append(list, errs...); r == nil {
			continue
		}
		if size += r.size; size > maxOutput {
			return nil, append(list, tooMuchOutput(s.Pos)...)
		}
		results = append(results, r)
	}
	if list.HasErrors() {
		return nil, list
	}
	return results, list
}

func tooMuchOutput(pos diag.Span) diag.List {
	return mistake(pos, "split the file, tick less, or use shorter values", "the file's scenarios cause more than %d MiB of lines", maxOutput>>20)
}

// Interpret plays the scenario on the interpreter. It returns nil if the scenario
// does not fit the tree.
func (s *Scenario) Interpret(tree *ir.Tree) (*Result, diag.List) {
	return s.Observe(tree, interp.Interpret(tree))
}

// Observe is Interpret for an engine that wraps the interpreter. An agent that is
// an rt.Observer is told of its own ticks.
func (s *Scenario) Observe(tree *ir.Tree, newAgent interp.Engine) (*Result, diag.List) {
	return s.play(tree, newAgent, make([]bool, len(tree.Nodes)))
}

// Play is Interpret for any engine. It does not observe the agent, so it fixes no
// draws, and its result passes over the lines about missing reads.
func (s *Scenario) Play(tree *ir.Tree, newAgent interp.Engine) (*Result, diag.List) {
	return s.play(tree, newAgent, nil)
}

// play observes the agent unless reached is nil, and notes there which nodes it enters.
func (s *Scenario) play(tree *ir.Tree, newAgent interp.Engine, reached []bool) (*Result, diag.List) {
	b := newBinder(tree)
	actions := make([]action, len(s.steps))
	for i, st := range s.steps {
		if bind := verbs[st.verb.text].bind; bind != nil {
			actions[i] = bind(b, st)
		}
	}
	if len(b.errs) > 0 {
		return nil, diag.List(b.errs)
	}

	p := &player{
		tree:    tree,
		reached: reached,
		scripts: table[*script]{},
		answers: table[interp.Value]{},
		outs:    map[outKey]interp.Value{},
		tickets: map[*ir.Func][]rt.Ticket{},
	}
	p.agent = newAgent(p, s.seed)
	r := &Result{scenario: s, observed: reached != nil}
	if r.observed {
		p.also, _ = p.agent.(rt.Observer)
		p.agent.Observe(p)
	}
	for i, act := range actions {
		p.lines = nil
		if act != nil {
			act(p)
		}
		if len(p.errs) > 0 {
			return nil, diag.List(p.errs[:1])
		}
		if p.total > maxOutcomes {
			return nil, mistake(s.steps[i].verb.pos, "the last order of a script repeats, so end it with forward or a result; or tick less",
				"the scenario causes more than %d lines", maxOutcomes)
		}
		if r.size = p.size; r.size > maxOutput {
			return nil, tooMuchOutput(s.steps[i].verb.pos)
		}
		r.got = append(r.got, p.lines)
	}
	return r, nil
}

// Err describes the first line at which the tree did not do what the scenario
// expects. It is nil if there is none.
func (r *Result) Err() error {
	for i, st := range r.scenario.steps {
		got, pos := r.got[i], st.verb.pos
		pos.Column = 0
		for _, want := range st.want {
			if pos.Line = want.line; !r.observed && strings.HasPrefix(want.subject, missing) {
				continue
			}
			if len(got) == 0 {
				return fmt.Errorf("%s: want %q, got nothing more", pos, want.text)
			}
			if !got[0].meets(want) {
				return fmt.Errorf("%s: want %q, got %q", pos, want.text, got[0])
			}
			got = got[1:]
		}
		if len(got) > 0 {
			return fmt.Errorf("%s: want nothing more, got %q", pos, got[0])
		}
	}
	return nil
}
