//go:build bttrace || btreload

package probe

import (
	"reflect"
	"slices"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// parts points to the fields of one generated tree.
type parts struct {
	build              *build
	phase              *impl.Phase
	compiled           interp.Compiled
	words              int
	getState, setState func([]uint64)
	vars               []Pointer
}

// partsAsker is given a tree's parts in place of becoming its observer. To reach them
// through an interface keeps a tree's constructor from naming the host's methods,
// which could make the initialization of a package's vars a cycle.
type partsAsker struct {
	rt.Observer
	parts parts
}

func partsOf(tree rt.Traceable) parts {
	var asker partsAsker
	tree.Observe(&asker)
	return asker.parts
}

// session is an interpreter that works for one tree at a time. It takes the tree's
// state over, and hands it back at the end. The generated vars stay where they are.
type session struct {
	program *program
	tree    *interp.Tree
	own     ownVars
	packed  []uint64 // room for keep

	home *Probe
	parts

	host    any // of the tick that is under way
	call    Call
	reports bool // the observer has asked for this tick
	running bool // it is in a Tick or Stop
}

func (p *program) newSession() *session {
	s := &session{program: p}
	s.tree, s.call.refs = p.NewOn(s), make([]reflect.Value, len(p.vars))
	s.tree.Observe(relay{s})
	if p.edit != nil {
		s.own = p.edit.newVars()
		copy(s.call.refs, s.own.refs)
	}
	return s
}

// session returns a session that works for no tree. Its user calls release.
func (p *program) session() *session {
	if s, ok := p.idle.Get().(*session); ok {
		return s
	}
	return p.newSession()
}

// release ends the use of a session, unless it is that of a link.
func (s *session) release() {
	if s.forgetResults(); s.home == nil || s.home.link == nil || s.home.link.s != s {
		clear(s.call.refs)
		copy(s.call.refs, s.own.refs)
		s.home, s.parts, s.reports = nil, parts{}, false
		s.program.idle.Put(s)
	}
}

// bind has the session work for a tree.
func (s *session) bind(p *Probe, t parts) {
	s.home, s.parts = p, t
	if s.program.edit != nil {
		for _, v := range s.program.edit.shared {
			s.call.refs[v.slot] = reflect.ValueOf(t.vars[v.built]).Elem()
		}
		return
	}
	s.packed = slices.Grow(s.packed[:0], t.words)[:t.words]
	s.compiled.Words = s.packed
	for i, v := range t.vars {
		s.call.refs[i] = reflect.ValueOf(v).Elem()
	}
}

// takeOver takes the state of the generated fields.
func (s *session) takeOver() {
	s.getState(s.compiled.Words)
	s.tree.TakeOver(&s.compiled)
}

// keep gives the tree the state that the session has now.
func (s *session) keep() {
	if s.program.edit == nil {
		s.tree.HandBack(&s.compiled) // The random state outlives even a Reset.
		return
	}
	s.packed = s.tree.Pack(s.packed[:0])
	s.home.held = &held{s.program, slices.Clone(s.packed), s.own.copy()}
	if s.compiled.Last != nil {
		*s.compiled.Last = s.tree.LastResult()
	}
}

// askObserver begins a tick of a reloaded tree.
func (s *session) askObserver(dt time.Duration) {
	l := s.home.linked(s.program)
	s.reports = l != nil && l.observer.Begin(dt)
}

// observer returns the one to whom the tick is reported, or nil.
func (s *session) observer() rt.Observer {
	if l := s.home.linked(s.program); l != nil && s.reports {
		return l.observer
	}
	return nil
}

// walk runs a Tick or Stop from its start to its end.
func (s *session) walk(host any, walk func() rt.Status) (result rt.Status) {
	*s.phase = impl.Ticking
	s.run(host, func() { result = walk() })
	if s.program.edit == nil {
		s.setState(s.compiled.Words)
	}
	*s.phase = impl.Ready
	if o := s.observer(); o != nil {
		o.End(result)
	}
	s.release()
	return result
}

func (s *session) stop(host any, reason rt.Status) {
	s.walk(host, func() rt.Status {
		s.tree.Stop(s, reason)
		return impl.If(s.tree.LastResult() == rt.None, rt.Interrupted, s.tree.LastResult())
	})
}

// run lets the interpreter call the host. If a leaf panics, the interpreter keeps
// the state, for the Stop and the Reset that follow.
func (s *session) run(host any, walk func()) {
	s.home.s, s.host, s.running = s, host, true
	defer func() {
		s.keep()
		s.forgetResults()
		if s.host, s.running = nil, false; !s.tree.Busy() {
			s.home.s = nil
		}
	}()
	s.readVars()
	s.readParams()
	walk()
}

// relay passes the interpreter's events on. The observer hears of the beginning and
// the end from the session, when the generated tree is at rest.
type relay struct{ *session }

func (r relay) Begin(time.Duration) bool { return r.reports }
func (relay) End(rt.Status)              {}

func (r relay) Event(e rt.Event) {
	if o := r.observer(); o != nil {
		o.Event(e)
	}
}

// Debug implements interp.Debuggable for an observer that does.
func (r relay) Debug(scope interp.Scope) interp.Debugger {
	if d, ok := r.observer().(interp.Debuggable); ok {
		return d.Debug(scope)
	}
	return nil
}
