package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/diag"
	"github.com/btgen/btgen/internal/engine"
	"github.com/btgen/btgen/internal/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// outcome is one thing that a step caused.
type outcome struct{ subject, args, result string }

func (o outcome) String() string { return o.subject + o.args + ": " + o.result }

// meets reports whether o is what the line expects. A line that leaves the
// arguments out takes any.
func (o outcome) meets(want expectation) bool {
	text := squeeze(want.text)
	return text == squeeze(o.String()) || text == squeeze(outcome{subject: o.subject, result: o.result}.String())
}

// Result is what the steps of a scenario caused.
type Result struct {
	scenario *Scenario
	got      [][]outcome // for each step
}

// Play plays the scenario on an agent of the tree. It returns nil, and plays
// nothing, if the scenario does not fit the tree.
func (s *Scenario) Play(tree *ir.Tree, newAgent engine.Engine) (*Result, diag.List) {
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
		scripts: table[*script]{},
		answers: table[interp.Value]{},
		outs:    map[*ir.Param]interp.Value{},
		tickets: map[*ir.Func][]rt.Ticket{},
	}
	p.agent = newAgent(p, s.seed)
	r := &Result{scenario: s}
	for _, act := range actions {
		p.lines = nil
		if act != nil {
			act(p)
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
		for j, want := range st.want {
			pos.Line = want.line
			if j == len(got) {
				return fmt.Errorf("%s: want %q, got nothing more", pos, want.text)
			}
			if !got[j].meets(want) {
				return fmt.Errorf("%s: want %q, got %q", pos, want.text, got[j])
			}
		}
		if len(got) > len(st.want) {
			return fmt.Errorf("%s: want nothing more, got %q", pos, got[len(st.want)])
		}
	}
	return nil
}

// Update returns the archive with the expected lines that the results call for.
// Lines that were right stay as they are, and so do all comments.
func (a *Archive) Update(results ...*Result) *Archive {
	lines := slices.Clone(a.lines)
	end := "\n"
	if first := lineEnd(lines[0]); first != "" {
		end = first
	}
	last := len(lines) - 1
	unterminated := lineEnd(lines[last]) == ""
	if unterminated {
		lines[last] += end
	}
	for _, r := range results {
		for i, st := range r.scenario.steps {
			st.update(lines, r.got[i])
		}
	}
	text := strings.Join(lines, "")
	if unterminated {
		text = strings.TrimSuffix(text, lineEnd(text))
	}
	return &Archive{Path: a.Path, lines: linePattern.FindAllString(text, -1), encoding: a.encoding}
}

// update corrects the step's expected lines. No line changes its index: a new
// one is joined to its neighbour, and one that goes is left empty.
func (st *step) update(lines []string, got []outcome) {
	above := st.verb.pos.Line - 1
	indent, end := lines[above][:st.verb.pos.Column-1], lineEnd(lines[above])
	format := func(o outcome) string { return indent + "> " + o.String() }

	for i, want := range st.want {
		at := want.line - 1
		if j := slices.IndexFunc(got, func(o outcome) bool { return o.meets(want) }); j >= 0 {
			for _, o := range got[:j] {
				lines[above] += format(o) + end
			}
			got, above = got[j+1:], at
			continue
		}
		_, comment := cutComment(strings.TrimRight(lines[at], "\r\n"))
		switch {
		case len(got) > 0 && !slices.ContainsFunc(st.want[i+1:], got[0].meets):
			lines[at] = format(got[0]) + comment + end
			got, above = got[1:], at
		case comment != "":
			lines[at] = indent + strings.TrimSpace(comment) + end
		default:
			lines[at] = ""
		}
	}
	for _, o := range got {
		lines[above] += format(o) + end
	}
}

func lineEnd(text string) string {
	for _, end := range []string{"\r\n", "\n", "\r"} {
		if strings.HasSuffix(text, end) {
			return end
		}
	}
	return ""
}
