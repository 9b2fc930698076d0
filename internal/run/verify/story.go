package verify

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/rt"
)

// story is what the host does on one path of a search. It guides a run along that
// path, and turns it into the steps of a scenario. The methods that take notes do
// nothing on nil, which is what a run has while it searches.
type story struct {
	choices []int32
	ticks   []*chapter
	timings []timing

	forgot  pins // what the path has gone back on
	guessed bool // it rests on a guess
	cut     bool // an assumption has ruled out its last tick
}

// chapter is one tick of a story.
type chapter struct {
	steps string // up to its draws
	draws []draw
}

// draw is the child that a random_selector picks, or else the timing that starts a wait.
type draw struct{ child, timing int }

// tell plays so many ticks by the choices, and then by the first of each.
func (r *run) tell(choices []int32, ticks int) *story {
	s := &story{choices: choices}
	r.guide, r.story, r.told = s, s, scenario.NewTranscript()
	r.restore(r.start())
	for len(s.ticks) < ticks && !s.cut {
		s.ticks = append(s.ticks, new(chapter))
		s.cut = !r.tick()
		r.told.Scripts()
		s.now().steps = r.told.Take()
	}
	r.story, r.told = nil, nil
	return s
}

func (s *story) choose(_, first int) int {
	if len(s.choices) > 0 {
		first, s.choices = int(s.choices[0]), s.choices[1:]
	}
	return first
}

func (*story) hasStrayed() bool   { return false }
func (*story) arrive([]byte) bool { return true }
func (*story) enter(rt.NodeID)    {}

func (s *story) now() *chapter { return s.ticks[len(s.ticks)-1] }

// tellRead notes the value that an input has been given.
func (r *run) tellRead(in *input, args []interp.Value, v interp.Value) {
	switch fn := in.fn; {
	case r.told == nil || in.guess:
	case in.event == nil:
		name := scenario.Call(fn.Name, fn.Params, args)
		r.told.Values[name] = cmp.Or(r.told.Values[name], in.start.Format(fn.Result))
		r.told.Set(name, v.Format(fn.Result))
	case v.Bool():
		r.told.Send(in.event, make([]interp.Value, len(in.event.Params)))
	}
}

func (s *story) guess() {
	if s != nil {
		s.guessed = true
	}
}

func (s *story) draw(child int) {
	if s != nil {
		s.now().draws = append(s.now().draws, draw{child, len(s.timings) - 1})
	}
}

func (s *story) time(t timing) {
	if s != nil {
		t.tick = len(s.ticks) - 1
		s.timings = append(s.timings, t)
	}
}

// steps returns the scenario's steps for the first so many ticks, which come at
// these times. If loop is below that, the ticks from there on can repeat.
func (s *story) steps(times []time.Duration, ticks, loop int) *scenario.Transcript {
	t := scenario.NewTranscript()
	for i, c := range s.ticks[:ticks] {
		if i == loop {
			t.Add("// From here on, the host can do the same again and again.")
		}
		t.Add(c.steps)
		var draws []string
		for _, d := range c.draws {
			if d.child >= 0 {
				draws = append(draws, strconv.Itoa(d.child))
			} else {
				draws = append(draws, s.drawnTime(d.timing, times).String())
			}
		}
		if draws != nil {
			t.Add("draw", strings.Join(draws, " "))
		}
		t.Add("tick", (times[i+1] - times[i]).String())
	}
	return t
}
