package interp

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// The cases in testdata/cases pin what the nodes do. These tests pin what no
// scenario can reach, which the differential test then asks of generated code.

func treeOf(t *testing.T, source string) *ir.Tree {
	t.Helper()
	file, list := check.Source("graph.bt", []byte(source))
	if file == nil {
		t.Fatal(list)
	}
	return file.Trees[0]
}

// host logs its calls. Its commands succeed, and its actions and requests run.
type host struct {
	*Tree
	log    []string
	hooks  map[string]func(*host) // what a call does besides, by its entry in the log
	ticket rt.Ticket
}

func (h *host) called(entry string) {
	h.log = append(h.log, entry)
	if hook := h.hooks[entry]; hook != nil {
		hook(h)
	}
}

// tick ticks the tree, and returns and clears the log.
func (h *host) tick() string {
	result := h.Tick(h, time.Second)
	log := strings.Join(append(h.log, "tick:"+result.String()), " ")
	h.log = nil
	return log
}

func newHost(t *testing.T, source string) *host {
	t.Helper()
	return &host{Tree: Compile(treeOf(t, source)).New(0)}
}

func (*host) Read(*ir.Func, []Value) Value { return Value{} }

func (h *host) Command(fn *ir.Func, args []Value) bool {
	entry := fn.Name
	for i, arg := range args {
		entry += ":" + arg.Format(fn.Params[i].Type)
	}
	h.called(entry)
	return true
}

func (h *host) Action(fn *ir.Func, _ rt.Call, _ []Value) rt.Status {
	h.called(fn.Name)
	return rt.Running
}

func (h *host) Request(fn *ir.Func, r rt.Request, _ []Value) rt.Status {
	h.ticket = r.Ticket
	h.called(fn.Name)
	return rt.Running
}

func (h *host) Cancel(fn *ir.Func, c rt.Cancel) { h.called(fmt.Sprintf("%s:%v", fn.Name, c.Reason)) }

const leaves = "action a()\naction b()\nrequest r()\ncommand x()\ncommand y()\nevent e\n"

func TestCallsFromInsideLeaves(t *testing.T) {
	stop := func(h *host) {
		h.Stop(h, rt.Timeout)
		h.Stop(h, rt.AuthorityMismatch)
	}
	reset := func(h *host) { h.Reset() }
	complete := func(h *host) { h.log = append(h.log, fmt.Sprint(h.Complete(h.ticket, rt.Failure))) }
	send := func(h *host) { h.Send(h.program.source.Events()[0]) }
	const leaving = "machine { state(s) { run { race { together { a; b }; success } }; exit { x; y } } }"

	for _, c := range []struct {
		name, root string
		call       string
		hook       func(*host)
		want       []string // for each tick
		last       rt.Status
	}{
		{"the first reason wins, once the leaf has returned", "together { a; b; x }", "b", stop,
			[]string{"a b a:timeout b:timeout tick:timeout"}, rt.Timeout},
		{"a finished leaf is not cancelled", "sequence { x; a }", "x", stop,
			[]string{"x tick:timeout", "x tick:timeout"}, rt.Timeout},
		{"map does not catch a Stop", "map(timeout: success) { a }", "a", stop,
			[]string{"a a:timeout tick:timeout"}, rt.Timeout},
		{"a Stop lets a cancellation finish", leaving, "a:interrupted", stop,
			[]string{"a b a:interrupted b:interrupted x y tick:timeout"}, rt.Timeout},
		{"a Stop lets an exit group finish", "sequence { " + leaving + "; r }", "x", stop,
			[]string{"a b a:interrupted b:interrupted x y tick:timeout"}, rt.Timeout},
		{"a Reset cancels nothing", "together { a; b; x }", "b", reset,
			[]string{"a b tick:interrupted"}, rt.None},
		{"a Reset ends a cancellation", leaving, "a:interrupted", reset,
			[]string{"a b a:interrupted tick:interrupted"}, rt.None},
		{"a Reset ends an exit group", leaving, "x", reset,
			[]string{"a b a:interrupted b:interrupted x tick:interrupted"}, rt.None},
		{"a ticket is live in its own call", "r", "r", complete,
			[]string{"r true tick:running", "tick:failure"}, rt.Failure},
		{"an answer is read when the walk reaches its leaf", "together { a; r }", "a", complete,
			[]string{"a false r tick:running", "a true a:interrupted tick:failure"}, rt.Failure},
		{"a ticket is dead in its Cancel", "race { r; success }", "r:interrupted", complete,
			[]string{"r r:interrupted false tick:success"}, rt.Success},
		{"an event is for the next tick", "sequence { x; condition(e) }", "x", send,
			[]string{"x tick:failure", "x tick:success"}, rt.Success},
	} {
		h := newHost(t, leaves+"tree T { "+c.root+" }")
		h.hooks = map[string]func(*host){c.call: c.hook}
		for _, want := range c.want {
			if got := h.tick(); got != want {
				t.Errorf("%s:\ngot  %s\nwant %s", c.name, got, want)
			}
		}
		if got := h.LastResult(); got != c.last {
			t.Errorf("%s: the last result is %v, want %v", c.name, got, c.last)
		}
	}
}

func TestResetRecoversFromAPanic(t *testing.T) {
	h := newHost(t, leaves+"tree T { sequence { x; a } }")
	h.hooks = map[string]func(*host){"a": func(h *host) { h.Tick(h, 0) }}
	for _, when := range []string{"inside a leaf", "after that panic"} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, "from inside a leaf") {
					t.Errorf("Tick %s panics with %q", when, message)
				}
			}()
			h.tick()
		}()
	}
	h.Reset()
	h.log, h.hooks = nil, nil
	if got, want := h.tick(), "x a tick:running"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryTickEnds(t *testing.T) {
	h := newHost(t, leaves+"tree T { repeat(next: pass) { repeat(next: now) { x } } }")
	if got := strings.Count(h.tick(), "x"); got != 1+rt.MaxExtra {
		t.Errorf("the tick makes %d attempts, want %d", got, 1+rt.MaxExtra)
	}
}

// load saves one tree and loads the snapshot into another.
func load(t *testing.T, from, to *host) {
	t.Helper()
	data, err := from.MarshalBinary()
	if err == nil {
		err = to.UnmarshalBinary(data)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestLoadedRequestStartsAgain(t *testing.T) {
	const source = leaves + "tree T { sequence { x; r } }"
	old, loaded, stopped := newHost(t, source), newHost(t, source), newHost(t, source)
	old.tick()
	load(t, old, loaded)
	if got, want := loaded.tick(), "r tick:running"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if loaded.Complete(old.ticket, rt.Success) || !loaded.Complete(loaded.ticket, rt.Success) {
		t.Error("Complete takes another ticket than the new one")
	}
	load(t, old, stopped)
	if stopped.Stop(stopped, rt.Timeout); stopped.log != nil {
		t.Errorf("a request that has not started again gets %v", stopped.log)
	}
}

func TestLoadTakesNewInitialValues(t *testing.T) {
	const source = "command say(n int)\nsubtree s() {\nvar n int = %d\nsequence { wait(1s); say(n) }\n}\ntree T { sequence { s; s } }"
	old, tuned := newHost(t, fmt.Sprintf(source, 1)), newHost(t, fmt.Sprintf(source, 2))
	old.tick()
	load(t, old, tuned)
	// The call that was under way goes on with what it had.
	if got, want := tuned.tick()+" "+tuned.tick(), "say:1 tick:running say:2 tick:success"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
