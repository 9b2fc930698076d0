//go:build bttrace || btreload

package probe

import (
	"errors"
	"reflect"
	"sync"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// held is the state of a reloaded tree at rest, apart from its last result and the
// vars that are in its Vars. It never changes, since copies of the tree share it.
type held struct {
	program *program
	nodes   []uint64      // as interp.Tree.Pack gives them
	vars    reflect.Value // as ownVars.copy gives them
}

var watched sync.Map // from the reflect.Type of a tree to a func() *build

// latest returns the newest edit of a tree's graph, or nil. The first call for a
// type starts to watch its files.
func latest(tree rt.Traceable) *program {
	typ := reflect.TypeOf(tree)
	get, ok := watched.Load(typ)
	if !ok {
		b := partsOf(tree).build
		get, _ = watched.LoadOrStore(typ, sync.OnceValue(func() *build {
			watch(b)
			return b
		}))
	}
	return get.(func() *build)().latest.Load()
}

// Edited reports whether the graph of a type of tree is no longer the one that was built.
func Edited(tree rt.Traceable) bool { return latest(tree) != nil }

// Reloaded reports whether this tree has moved to an edited graph.
func (p *Probe) Reloaded() bool { return p.held != nil }

// Layout returns the layout of the graph that the tree runs.
func (p *Probe) Layout(built *impl.Layout) *impl.Layout {
	if p.held == nil {
		return built
	}
	return p.held.program.Layout()
}

// Graph returns the graph that the tree runs.
func (p *Probe) Graph(built *rt.Graph) *rt.Graph {
	if p.held == nil {
		return built
	}
	return p.held.program.Layout().Graph
}

// open gives a session the state of a tree at rest.
func (s *session) open(h *held, last rt.Status) {
	s.tree.Unpack(h.nodes, last)
	s.own.set(h.vars)
	s.readVars()
}

// sessionFor returns a session of a version that is bound to the tree.
func (p *Probe) sessionFor(version *program, t parts) *session {
	if l := p.linked(version); l != nil {
		return l.s
	}
	s := version.session()
	s.bind(p, t)
	return s
}

// Renew makes a tree that its constructor has just made one of the newest graph.
func (p *Probe) Renew(tree rt.Traceable, seed uint64) {
	if version := latest(tree); version != nil {
		version.freshSession(seed).giveTo(p, partsOf(tree))
	}
}

// freshSession returns a session that has the state of a new tree, and works for none.
func (p *program) freshSession(seed uint64) *session {
	s := p.session()
	s.own.reset()
	s.open(&held{nodes: []uint64{seed}}, rt.None)
	return s
}

// giveTo gives a tree the state of a session that has worked for none, and releases that.
func (s *session) giveTo(p *Probe, t parts) {
	s.bind(p, t)
	for _, v := range s.program.edit.shared {
		s.call.refs[v.slot].Set(s.own.refs[v.slot].Convert(s.call.refs[v.slot].Type()))
	}
	s.keep()
	s.release()
}

// Reload starts a tick and returns true, if the graph has been edited. It first
// moves the tree to the newest version.
func (p *Probe) Reload(tree rt.Traceable) bool {
	version := latest(tree)
	if version == nil {
		return false
	}
	t := partsOf(tree)
	if p.active() != nil {
		panic(impl.Ticking.Misuse(t.compiled.Layout.Type, "Tick"))
	}
	s := p.sessionFor(version, t)
	if p.held != nil && p.held.program == version {
		s.open(p.held, *t.compiled.Last)
	} else {
		s.moveIn()
	}
	p.s = s
	if l := p.link; l != nil && l.home == p && l.s != s {
		l.s = s // The observer can tell from the tree's Graph, and ask for the new board.
	}
	return true
}

// moveIn gives the session the state that its tree has in an older version.
func (s *session) moveIn() {
	p := s.home
	var old *session
	if p.held != nil {
		old = p.held.program.session()
		old.bind(p, s.parts)
		old.open(p.held, *s.compiled.Last)
	} else {
		old = s.build.program.session()
		old.bind(p, s.parts)
		old.tree.Seed(s.seed())
		old.takeOver()
		old.tree.TakeEvents(&old.compiled)
		old.readVars()
	}
	s.own.reset()
	s.readVars()
	owed := s.program.edit.moveFrom(old.program).Carry(s.tree, old.tree, func(cancel func(interp.Host), isLast bool) {
		old.host = s.host
		old.readVars()
		old.readParams()
		cancel(old)
		if s.readVars(); isLast {
			old.host = nil
			old.release()
		}
	})
	if !owed {
		old.release()
	}
	if p.held = s.program.edit.blank; p.link != nil { // Its observer may copy the tree before the tick.
		s.keep()
	}
}

// seed returns the random state of a tree that has not been reloaded. If it was built
// without one, each call gives another, so that a crowd does not draw in step.
func (t *parts) seed() uint64 {
	if t.compiled.Random != nil {
		return uint64(*t.compiled.Random)
	}
	return t.build.seeds.Add(1)
}

// StopReloaded carries out a Stop and returns true, if the tree is reloaded and at rest.
func (p *Probe) StopReloaded(tree rt.Traceable, host any, reason rt.Status) bool {
	if p.held == nil || p.active() != nil {
		return false
	}
	t := partsOf(tree)
	if t.phase.Busy() { // It is a copy that was made in a tick.
		return true
	}
	s := p.sessionFor(p.held.program, t)
	s.open(p.held, *t.compiled.Last)
	if p.s, s.reports = s, false; *t.compiled.Last == rt.Running {
		s.askObserver(0)
	}
	s.stop(host, reason)
	return true
}

// Send is a Send method of a tree that is Reloaded.
func (p *Probe) Send(event string, data ...any) bool {
	accepted := true
	if e := p.held.program.edit.events[event]; e != nil {
		p.with(func(s *session) { accepted = s.tree.Send(e, s.valuesOf(e.Params, false, data)...) })
	}
	return accepted
}

// Save writes a tree that is Reloaded to a Codec of its Layout, and then returns true.
func (p *Probe) Save(tree rt.Traceable, c *impl.Codec) bool {
	if p.held == nil || c.Loading {
		return false
	}
	if s := p.active(); s != nil {
		s.readVars()
		s.tree.Save(c)
		return true
	}
	s := p.held.program.session()
	defer s.release()
	s.bind(nil, partsOf(tree))
	s.open(p.held, *s.compiled.Last)
	s.tree.Save(c)
	return true
}

// Load loads a snapshot into the newest version of a graph that is Edited.
func (p *Probe) Load(tree rt.Traceable, data []byte, mayLose bool) (rt.Report, error) {
	t := partsOf(tree)
	if *t.phase != 0 && t.phase.Busy() || p.active() != nil {
		return rt.Report{}, errors.New(impl.Ticking.Misuse(t.compiled.Layout.Type, "UnmarshalBinary"))
	}
	var seed uint64
	if p.held != nil {
		seed = p.held.nodes[0]
	} else {
		seed = t.seed()
	}
	s := latest(tree).freshSession(seed)
	report, err := s.tree.Load(data, mayLose)
	if err != nil {
		s.release()
		return report, err
	}
	for slot, v := range s.program.vars {
		if isPlain(v.Type) {
			s.tree.Get(interp.Slot(slot)).Store(s.own.refs[slot])
		}
	}
	s.giveTo(p, t)
	*t.phase = impl.Ready
	return report, nil
}
