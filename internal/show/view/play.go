package view

import (
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// maxGames is how many pages can play at once. One more ends the oldest game.
const maxGames = 8

// A game is one tree being played by one page.
type game struct {
	id       string
	tree     *ir.Tree
	engine   interp.Engine
	dt       time.Duration
	host     *puppet
	groups   []group
	recorded []trace.Slot
	settings []trace.Slot             // those that a scenario sets by their names
	answers  []trace.Slot             // likewise, but a scenario must set them even to zero
	initial  map[string]string        // the settings as a scenario starts with them
	chosen   map[*ir.Var]interp.Value // what the user has set, for a restart

	agent    interp.Agent
	recorder *trace.Recorder
	resume   func() (struct{}, bool) // goes on with the tick or stop that is held, if there is one
	abandon  func()
	spoiled  error // why no scenario can do what the game did
}

// A group is a titled list of the things that the user decides.
type group struct {
	title string
	slots []trace.Slot
}

// A playCommand is one of start, tick, step, stop, restart, dt, set, leaf, debug and scenario.
type playCommand struct {
	Op, Game, Cursor string
	Group            int
	Node             rt.NodeID
	Name, Value      string
	Debug            trace.Command
}

type playState struct {
	Game     string                     `json:"game"`
	Dt       string                     `json:"dt"`
	Seconds  float64                    `json:"seconds"`
	Groups   []groupView                `json:"groups"`
	Own      map[rt.NodeID]trace.Result `json:"own"`
	Update   trace.Update               `json:"update"`
	Scenario string                     `json:"scenario,omitempty"`
}

type groupView struct {
	Title  string            `json:"title"`
	Fields []trace.Field     `json:"fields"`
	Values map[string]string `json:"values"`
}

func (s *Server) play(c playCommand) (*playState, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.Op == "start" {
		t := s.doc.playable(c.Name)
		if t == nil {
			return nil, fmt.Errorf("there is no tree %.40q without errors", c.Name)
		}
		g := newGame(t)
		if len(s.games) == maxGames {
			s.games[0].end()
			s.games = slices.Delete(s.games, 0, 1)
		}
		s.games = append(s.games, g)
		return g.state(""), nil
	}
	i := slices.IndexFunc(s.games, func(g *game) bool { return g.id == c.Game })
	if i < 0 {
		return nil, errors.New("this game has ended; press Play to begin another")
	}
	g := s.games[i]
	var text string
	var err error
	if c.Op == "scenario" {
		text, err = g.scenario(s.doc.path)
	} else {
		err = g.do(c)
	}
	if err != nil {
		return nil, err
	}
	state := g.state(c.Cursor)
	state.Scenario = text
	return state, nil
}

func newGame(tree *ir.Tree) *game {
	g := &game{
		id: rand.Text(), tree: tree, engine: interp.Interpret(tree), dt: 250 * time.Millisecond,
		host: newPuppet(tree), chosen: map[*ir.Var]interp.Value{},
	}
	board := group{title: "Blackboard"}
	for _, v := range append(tree.Vars(), tree.Params()...) {
		board.slots = append(board.slots, g.varSlot(v, func(value interp.Value) {
			g.chosen[v] = value
			g.agent.Set(v, value)
		}))
	}
	g.settings = slices.Clone(board.slots)
	queues := tree.Queues()
	for _, e := range tree.Events() {
		board.slots = append(board.slots, g.sendSlots(e)...)
		if slices.Contains(queues, e) {
			for _, v := range append([]*ir.Var{e.Waiting}, e.Data...) {
				board.slots = append(board.slots, g.varSlot(v, nil))
			}
		}
	}
	reads, leaves := group{title: "The host says"}, group{title: "Leaves return"}
	for _, fn := range tree.Funcs() {
		switch fn.Kind {
		case ir.MemberFunc, ir.ConditionFunc, ir.QueryFunc:
			reads.slots = append(reads.slots, g.host.readSlot(fn))
		case ir.CommandFunc, ir.ActionFunc, ir.RequestFunc:
			leaves.slots = append(leaves.slots, g.host.leafSlot(fn))
		}
		if fn.Kind == ir.RequestFunc {
			answers := g.host.answerSlots(fn)
			leaves.slots, g.answers = append(leaves.slots, answers...), append(g.answers, answers...)
		}
	}
	g.settings = append(g.settings, reads.slots...)
	g.groups, g.recorded = []group{leaves, reads, board}, slices.Concat(reads.slots, board.slots)
	g.restart()
	return g
}

func (g *game) varSlot(v *ir.Var, set func(interp.Value)) trace.Slot {
	return trace.ValueSlot(v.Name, v.Type, func() interp.Value { return g.agent.Get(v) }, set)
}

// sendSlots offers the data for the next send of an event, and then the send.
func (g *game) sendSlots(e *ir.Event) []trace.Slot {
	var slots []trace.Slot
	data := make([]interp.Value, len(e.Params))
	for i, p := range e.Params {
		slots = append(slots, heldSlot(trace.DatumName(e, i), p.Type, &data[i]))
	}
	return append(slots, trace.EventSlot(e.Name, func() bool {
		sent := g.agent.Send(e, data...)
		if sent {
			g.host.transcript.Send(e, data)
		}
		return sent
	}))
}

func (g *game) do(c playCommand) error {
	if g.resume != nil && slices.Contains([]string{"stop", "dt", "set", "leaf"}, c.Op) {
		return errHeld
	}
	switch c.Op {
	case "tick":
		return g.tick(trace.Freely)
	case "step":
		return g.tick(trace.ByNode)
	case "stop":
		return g.call(trace.Freely, "stop", rt.Interrupted.String(), func() { g.agent.Stop(rt.Interrupted) })
	case "restart":
		g.restart()
	case "debug":
		if c.Debug.Op == "go" || c.Debug.Op == "hold" {
			return errors.New("a played tree goes on by tick and step")
		}
		return g.recorder.Debugger.Do(c.Debug, g.tree)
	case "dt":
		dt, err := interp.ParseValue(ir.Type{Kind: ir.Duration}, strings.TrimSpace(c.Value))
		if err != nil {
			return err
		}
		if dt.Duration() < 0 {
			return errors.New("dt cannot be negative")
		}
		g.dt = dt.Duration()
	case "set":
		return g.set(c)
	case "leaf":
		return g.host.setOwn(c.Node, c.Value)
	default:
		return fmt.Errorf("unknown command %.40q", c.Op)
	}
	return nil
}

func (g *game) set(c playCommand) error {
	for i, group := range g.groups {
		for _, slot := range group.slots {
			if i == c.Group && slot.Name == c.Name && !slot.ReadOnly {
				assign, err := slot.Parse(c.Value)
				if err != nil {
					return err
				}
				return assign()
			}
		}
	}
	return fmt.Errorf("the tree has no %.40q", c.Name)
}

func (g *game) state(cursor string) *playState {
	state := &playState{Game: g.id, Dt: g.dt.String(), Seconds: g.dt.Seconds(), Own: maps.Clone(g.host.own), Update: g.recorder.Follow(cursor)}
	for _, group := range g.groups {
		view := groupView{Title: group.title, Fields: []trace.Field{}, Values: map[string]string{}}
		for _, slot := range group.slots {
			view.Fields = append(view.Fields, slot.Field)
			if slot.Append != nil {
				view.Values[slot.Name] = slot.Get()
			}
		}
		state.Groups = append(state.Groups, view)
	}
	return state
}
