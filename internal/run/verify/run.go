package verify

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// guide makes the choices of a run.
type guide interface {
	// choose returns one of so many options. first is the best to try.
	choose(options, first int) int
	// hasStrayed reports whether the play has made a new choice since its last place.
	hasStrayed() bool
	// arrive is given the key of a place, and reports whether the play is to go on.
	arrive(key []byte) bool
	enter(rt.NodeID)
}

// run plays ticks of a model on the interpreter, as its host and its oracle.
//
// It starts out forgetful. Each time that it passes a place, it forgets the inputs
// that it has chosen, and it takes each deadline to be past or not as it pleases. That
// only adds behaviour, and lets many more plays merge. Where a counter-example then
// turns out to rest on it, what was forgotten is pinned, and the search starts again.
type run struct {
	*model
	watcher
	pins
	guide   guide
	story   *story               // nil in a search
	told    *scenario.Transcript // likewise
	honest  bool                 // it never goes back on an input, and so can miss a behaviour
	cutOff  error                // why a play could not be followed to its end
	program *interp.Program
	agent   *interp.Tree
	zone    zone

	first, last []func() bool // the assumptions that are read before a tick, and after it
	requests    []*ir.Node
	remembers   []interp.Slot
	varCount    int
	timers      map[*ir.Timer]int // the id of each one's clock
	longest     span              // of the constant durations

	// The rest is about the tick that is under way.
	chosen int  // how many choices it has made
	over   bool // it was given up
	waited bool // it began with an eventually waiting
	more   bool // it may have another round
	walks  int  // how often it has visited the root
	epoch  int  // how many places it has passed
	held   [][]heldValue
	reads  []*input // those that have values in held
	sends  []int    // by queue
	frames []frame  // by node
	walk   interp.Walk
	drawn  span // what the wait that is being entered can draw
	marks  []mark
	key    []byte
}

// pins is what a run is to remember.
type pins struct {
	pinned []*input
	clocks []int
	extras bool
}

// frame is what the interpreter keeps in its call for a node.
type frame struct {
	resumed  bool
	applied  bool   // a child has not skipped
	reported uint64 // the children of a control node that have reported running
	orders   int
}

var errOrders = errors.New("a control node can give more orders in a tick than the search can follow")

func newRun(m *model) *run {
	r := &run{model: m, timers: map[*ir.Timer]int{}, sends: make([]int, len(m.queued)), frames: make([]frame, len(m.tree.Nodes))}
	for _, e := range m.plain {
		m.eventInput(e).values = []interp.Value{interp.Bool(false), interp.Bool(true)}
	}
	r.held = make([][]heldValue, len(m.inputs))
	r.program = interp.Compile(m.tree)
	r.agent = r.program.New(0)
	r.agent.Consult(r)
	r.agent.Observe(r)
	for _, v := range m.remembered() {
		r.remembers = append(r.remembers, r.program.Slot(v))
	}
	r.varCount = len(m.tree.Vars()) + len(m.tree.PrivateVars())
	r.requests = slices.DeleteFunc(slices.Clone(m.tree.Nodes), func(n *ir.Node) bool { return n.Kind != ir.Request })
	r.setUpClocks()

	r.watcher = watcher{tree: m.tree, running: r.agent.Running, read: r.readForTest}
	r.watch(m.claim)
	for _, test := range m.tests {
		if contains(test, func(e *ir.Expr) bool { return e.Var != nil || e.Event != nil || isWatch(e) }) {
			r.last = append(r.last, r.compile(test))
		} else {
			r.first = append(r.first, r.compile(test))
		}
	}
	r.unpin()
	return r
}

// unpin pins only what the claim itself reads.
func (r *run) unpin() {
	r.pins = pins{clocks: []int{r.claimClock()}}
	if c := r.model.claim; c != nil {
		for _, test := range slices.DeleteFunc([]*ir.Expr{c.Test, c.Before, c.After}, func(e *ir.Expr) bool { return e == nil }) {
			test.Walk(func(e *ir.Expr) {
				if in := r.byFunc[e.Func]; in != nil && !in.fickle {
					r.pinned = appendNew(r.pinned, in)
				}
			})
		}
	}
}

// add pins more, and reports whether any of it is new.
func (p *pins) add(more pins) bool {
	size, extras := len(p.pinned)+len(p.clocks), p.extras
	for _, in := range more.pinned {
		p.pinned = appendNew(p.pinned, in)
	}
	for _, id := range more.clocks {
		p.clocks = appendNew(p.clocks, id)
	}
	p.extras = extras || more.extras
	return len(p.pinned)+len(p.clocks) > size || p.extras != extras
}

func (r *run) start() state { return state{tree: r.program.New(0), zone: noClocks} }

func (r *run) restore(s state) {
	r.agent.CopyFrom(s.tree)
	r.zone, r.phase, r.chosen = s.zone, s.phase, 0
}

// tick plays one tick, and reports whether it got to the end.
func (r *run) tick() bool {
	for _, in := range r.reads {
		r.held[in.index] = r.held[in.index][:0]
	}
	r.over, r.waited, r.walks, r.reads, r.marks = false, r.phase == waiting, 0, r.reads[:0], r.marks[:0]
	r.more = false
	clear(r.sends)
	r.startTick()
	r.zone = r.zone.after(r.dt)

	r.assume('a', r.first)
	r.betweenTicks()
	r.rounds()
	r.assume('z', r.last)
	if r.over {
		return false
	}
	r.endTick(r.late)
	r.mark(r.tickClock(), true)
	r.zone = r.zone.without(r.isOver).widened()
	return !r.over
}

func (r *run) assume(stage byte, tests []func() bool) {
	for i, holds := range tests {
		if r.pass(stage, i, nil); !r.over && !holds() {
			r.giveUp()
		}
	}
}

func (r *run) giveUp() {
	r.over = true
	r.agent.Reset() // It ends the walk.
}

// choose returns one of so many options. With none, the assumptions rule the play out.
func (r *run) choose(options, first int) int {
	if options == 0 {
		r.giveUp()
	}
	if options == 1 || r.over {
		return first
	}
	option := r.guide.choose(options, first)
	r.chosen++
	return option
}

func pick[T any](r *run, options []T) (none T) {
	if i := r.choose(len(options), 0); !r.over {
		return options[i]
	}
	return none
}

// pass passes a place: step i of a stage of the tick, or a node within the walk.
func (r *run) pass(stage byte, i int, n *ir.Node) {
	if r.epoch++; r.over || !r.guide.hasStrayed() {
		return
	}
	key := binary.AppendUvarint(r.stateKey(stage), uint64(i))
	for _, in := range r.pinned {
		key = binary.AppendUvarint(key, uint64(len(r.held[in.index])))
		for _, h := range r.held[in.index] {
			key = append(binary.AppendUvarint(key, uint64(h.option)), h.args...)
		}
	}
	key = appendFlags(key, r.more)
	for _, f := range r.facts {
		key = appendFlags(key, f.holds)
	}
	for _, count := range r.sends {
		key = binary.AppendUvarint(key, uint64(count))
	}
	if n != nil {
		key = r.appendWalk(key, n)
	}
	if r.key = key; !r.guide.arrive(key) {
		r.giveUp()
	}
}

// appendWalk appends what the interpreter's calls hold, for n and its ancestors.
func (r *run) appendWalk(key []byte, n *ir.Node) []byte {
	key = binary.AppendUvarint(appendFlags(key, r.walk.Displaces, r.walk.WantsPass, r.walks > 1), uint64(r.walk.Acts))
	if r.extras {
		key = binary.AppendUvarint(key, uint64(r.walk.Extras))
	}
	for ; n != nil; n = n.Parent {
		f, p := &r.frames[n.ID], n.Parent
		paced := p != nil && (p.Kind.Info().Flow == ir.Loops || p.Kind == ir.ForEach || p.Kind == ir.Machine || p.Next == ir.NextPass)
		key = appendFlags(key, f.resumed && (paced || n.CheckAfter), f.applied && r.shapes[n.ID].CanSkip)
		if n.Kind == ir.Control {
			key = binary.AppendUvarint(key, f.reported)
		}
	}
	return key
}

func (r *run) restingKey() []byte {
	r.key = r.stateKey(0)
	return r.key
}

func (r *run) stateKey(stage byte) []byte {
	key := r.agent.AppendKey(append(r.key[:0], stage, byte(r.phase)), func(n *ir.Node) bool { return !r.uncounted[n] })
	for _, slot := range r.remembers {
		key = r.agent.Get(slot).AppendKey(key)
	}
	return r.zone.without(r.isOver).appendKey(key)
}

func appendFlags(key []byte, flags ...bool) []byte {
	var b byte
	for _, on := range flags {
		if b <<= 1; on {
			b++
		}
	}
	return append(key, b)
}

// Visit implements interp.Oracle.
func (r *run) Visit(n *ir.Node, resumed bool, walk interp.Walk) {
	if r.over {
		return
	}
	if r.frames[n.ID], r.walk = (frame{resumed: resumed}), walk; n.Parent == nil {
		r.walks++
	}
	if !walk.Finishing && !r.isHidden(n) {
		r.pass('v', int(n.ID), n)
	}
	if r.over {
		return
	}
	if r.finishes[n.Func] {
		r.mark(int(n.ID), !resumed)
	}
	if !resumed {
		r.guide.enter(n.ID)
		r.startClocks(n)
	}
}

// isHidden reports whether n is below a predeclared control node, whose call holds more than a frame.
func (r *run) isHidden(n *ir.Node) bool {
	for ; r.paused[n.ID]; n = n.Parent {
		if p := n.Parent; p.Kind == ir.Control && p.Func.Predeclared {
			return true
		}
	}
	return false
}

// Event implements rt.Observer.
func (r *run) Event(e rt.Event) {
	if p := r.node(e.Node).Parent; e.Kind == rt.Finished && e.Status != rt.Skipped && p != nil && p.Kind.Info().Reactive {
		r.frames[p.ID].applied = true
	}
	r.watcher.Event(e)
}

// Spare implements interp.Oracle. Unless it is pinned, the room can run out at any time.
func (r *run) Spare(nth int) bool {
	real := impl.If(nth <= rt.MaxExtra, 1, 0)
	spare := real
	if !r.extras && !r.honest {
		spare = r.choose(2, real)
	}
	if spare != real && r.story != nil {
		r.story.forgot.extras = true
	}
	return spare == 1 && !r.over
}
