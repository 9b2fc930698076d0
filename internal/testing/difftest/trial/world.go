package trial

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// world is a random host, and the game loop around it. What it does depends
// only on its seed and on the calls that it gets, so two engines that agree
// write the same log.
type world struct {
	*subject
	dice
	temper
	newAgent interp.Engine
	agent    interp.Agent
	ledger   ledger
	earlier  *world // a state to roll back to

	// facts decides what members, conditions and queries answer. Reading them
	// changes nothing, since an engine may read them any number of times.
	facts     [8]uint64
	upheavals uint64 // changes the answers that are structs and lists, which is often
	tuning    uint64 // decides the params, which have their defaults while it is zero
	calls     int    // since the step began
	trace     trace

	stopping   bool // a Stop is under way
	recovering bool // it is the Stop after a panic

	quiet    bool // it keeps no log, and allocates nothing
	saves    bool // it takes a snapshot after each step
	failed   bool // a panic has ended it
	log      []string
	active   []rt.NodeID
	snapshot []byte
	data     [8]interp.Value // room for those of a send or an answer
}

// temper is what makes one world differ from another.
type temper struct {
	patience int  // how many calls an action takes, on average
	luck     int  // how many of 8 leaves succeed
	wild     int  // one in so many leaves gives an odd result or meddles with the tree
	travels  bool // trees are reloaded, rolled back and respawned
	noisy    bool // events are sent before most ticks
	fragile  int  // if set, one in so many calls of members, conditions and queries panics
	panics   bool // leaves panic, and call what they must not
}

func newWorld(s *subject, newAgent interp.Engine, seed uint64) *world {
	w := &world{subject: s, dice: newDice(seed), newAgent: newAgent, ledger: newLedger(s.tree), saves: true}
	d := &w.dice
	w.temper = temper{patience: pick(d, 2, 3, 6), luck: pick(d, 2, 5, 7), wild: pick(d, 6, 20, 60, 1000), noisy: d.oneIn(2)}
	w.adopt(newAgent(w, d.seed()))
	return w
}

// adopt makes the agent the one that the world plays.
func (w *world) adopt(agent interp.Agent) {
	w.agent = agent
	w.tune()
	if rt.Tracing {
		agent.Observe(observer{w})
	}
}

// tune sets the params. It is for a tree at rest, since an engine may read them once a tick.
func (w *world) tune() {
	d := newDice(w.tuning)
	for i := 0; i < len(w.params) && w.tuning != 0; i++ {
		w.agent.Set(w.params[i], d.value(w.params[i].Type))
	}
}

// fork returns a copy of the world and of its tree, with an empty log.
func (w *world) fork() *world {
	f := *w
	f.ledger, f.log, f.active, f.snapshot = w.ledger.clone(), nil, nil, nil
	f.adopt(w.agent.Copy(&f))
	return &f
}

func (w *world) logf(format string, args ...any) { w.log = append(w.log, fmt.Sprintf(format, args...)) }

// note logs a line about a status. Unlike logf, it may be called in a quiet world.
func (w *world) note(what string, s rt.Status) {
	if !w.quiet {
		w.logf("%s %v", what, s)
	}
}

// play takes n steps. A panic, which may be the ledger's, ends the log and the world.
func (w *world) play(n int) (self *world) {
	defer func() {
		if r := recover(); r != nil {
			w.logf("panic: %v", r)
			w.failed, self = true, w
		}
	}()
	for i := 0; i < n && !w.failed; i++ {
		w.step()
	}
	return w
}

// step does one thing from outside the tree, usually a tick.
func (w *world) step() {
	w.calls, w.trace.lines = 0, 0
	for range pick(&w.dice, 0, 1, 1, 2, 4) {
		w.disturb()
	}
	if len(w.params) > 0 && w.oneIn(10) {
		w.tuning = w.seed() | 1
		w.tune()
	}
	for w.noisy && len(w.events) > 0 && w.oneIn(2) {
		w.send()
	}
	switch roll := w.below(100); {
	case roll < 2:
		reason := w.anyStatus()
		w.note("Stop", reason)
		w.survive(func() { w.stop(reason) })
	case roll < 3:
		w.reset()
	case roll < 10 && w.travels:
		w.travel()
	case roll < 13:
		d := w.timeStep()
		if !w.quiet {
			w.logf("Skip %v", d)
		}
		w.agent.Skip(d)
	default:
		dt := w.timeStep()
		if !w.quiet {
			w.logf("Tick %v", dt)
		}
		w.survive(func() { w.note("Tick returns", w.agent.Tick(dt)) })
	}
	w.inspect()
}

// disturb changes something that the tree can see.
func (w *world) disturb() {
	switch roll := w.below(10); {
	case roll < 2:
		w.upheavals++
		w.facts[w.below(len(w.facts))]++
	case roll < 4 && len(w.events) > 0:
		w.send()
	case roll < 7:
		w.complete()
	case len(w.vars) > 0:
		v := pick(&w.dice, w.vars...)
		value := w.value(v.Type)
		if v.Type.Kind == ir.EnumType && w.panics && w.oneIn(10) {
			value = interp.Int(len(v.Type.Enum.Members))
		}
		if !w.quiet {
			w.logf("set %s = %s", v.Name, value.Format(v.Type))
		}
		w.agent.Set(v, value)
	}
}

func (w *world) send() {
	e := pick(&w.dice, w.events...)
	data := w.data[:0]
	for _, p := range e.Params {
		data = append(data, w.value(p.Type))
	}
	accepted := w.agent.Send(e, data...)
	if !w.quiet {
		w.logf("Send %s: %t", describe(&ir.Func{Name: e.Name, Params: e.Params}, data), accepted)
	}
}

// complete answers a ticket: most often a recent one, but any that was ever given out.
func (w *world) complete() {
	var ticket rt.Ticket
	tickets := w.ledger.tickets
	if n := len(tickets); n > 0 && !w.oneIn(30) {
		ticket = tickets[n-1-w.below(min(n, pick(&w.dice, 1, 1, 3, n)))]
	}
	result := w.outcome()
	var request *ir.Func
	var accepted bool
	data := w.data[:0]
	if len(w.answerable) > 0 && !w.oneIn(4) {
		request = pick(&w.dice, w.answerable...)
		for _, p := range request.Params {
			if p.Out {
				data = append(data, w.value(p.Type))
			}
		}
		accepted = w.agent.Answer(request, ticket, result, data...)
	} else {
		accepted = w.agent.Complete(ticket, result)
	}
	w.ledger.completed(request, ticket, result, accepted)
	if !w.quiet {
		w.logf("Complete ticket %d %v with %d data: %t", w.ledger.number(ticket), result, len(data), accepted)
	}
}

func (w *world) reset() {
	w.note("Reset after", w.agent.LastResult())
	w.agent.Reset()
	if !w.stopping { // Otherwise the work is still to be cancelled.
		w.ledger.reset()
	}
}

// leafPanic is what a leaf panics with on purpose.
type leafPanic struct{}

// survive makes a call that a leaf's panic may end, and recovers the tree if so.
func (w *world) survive(call func()) {
	w.ledger.wasReset = false
	defer func() {
		r := recover()
		if w.stopping = false; r == nil {
			return
		}
		if _, planned := r.(leafPanic); !planned {
			panic(r)
		}
		w.logf("Tick after the panic panics: %t", panics(func() { w.agent.Tick(0) }))
		w.recovering = true
		logged := len(w.log)
		w.agent.Stop(rt.Timeout)
		w.agent.Stop(rt.Timeout)
		slices.Sort(w.log[logged:]) // A cancellation that the panic has cut short may be taken up first.
		w.recovering = false
		w.ledger.settle(nil)
		w.agent.Reset()
	}()
	call()
}

func (w *world) stop(reason rt.Status) {
	w.stopping = !w.ledger.wasReset
	w.agent.Stop(reason)
}

func panics(call func()) (did bool) {
	defer func() { did = recover() != nil }()
	call()
	return false
}

// travel replaces the tree with a reloaded one, an earlier copy or a new one.
func (w *world) travel() {
	switch roll := w.below(8); {
	case roll < 3 && w.portable:
		w.logf("reload: %t", w.reload() == nil)
	case roll < 4:
		w.logf("respawn")
		w.adopt(w.newAgent(w, w.seed()))
		w.ledger.reset()
	case roll < 6 && w.earlier != nil:
		w.logf("roll back")
		w.adopt(w.earlier.agent.Copy(w))
		w.ledger.work = slices.Clone(w.earlier.ledger.work)
	default:
		w.logf("take a copy")
		w.earlier = w.fork()
	}
}

// reload saves the tree and loads it into a new one.
func (w *world) reload() error {
	data, err := w.agent.AppendBinary(nil)
	if err != nil {
		return err
	}
	loaded := w.newAgent(w, 12345)
	if err := loaded.UnmarshalBinary(data); err != nil {
		panic(fmt.Sprintf("a tree cannot load its own snapshot %x: %v", data, err))
	}
	w.adopt(loaded)
	w.ledger.dropTickets()
	return nil
}

// inspect logs all that can be seen of a tree at rest.
func (w *world) inspect() {
	w.active = w.agent.AppendActive(w.active[:0])
	w.ledger.settle(w.active)
	var err error
	if w.saves && w.savable {
		w.snapshot, err = w.agent.AppendBinary(w.snapshot[:0])
	}
	wake, waker := w.agent.NextWake(), w.agent.Waker()
	if w.quiet {
		return
	}
	line := fmt.Appendf(make([]byte, 0, 512), "wakes in %v for %d, last %v, traced %x, active", wake, waker, w.agent.LastResult(), w.trace.digest.state)
	for _, id := range w.active {
		line = strconv.AppendInt(append(line, ' '), int64(id), 10)
	}
	for _, v := range w.vars {
		line = append(line, ", "+v.Name+"="+w.agent.Get(v).Format(v.Type)...)
	}
	if w.portable {
		line = strconv.AppendBool(append(hex.AppendEncode(append(line, "\nsnapshot "...), w.snapshot), ", failed "...), err != nil)
	}
	w.log = append(w.log, string(line))
}
