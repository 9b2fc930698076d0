package interp

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// Control is the method of a decorator that runs its child and has its result.
func (h *host) Control(_ *ir.Func, c rt.Control, _ []Value) rt.Order {
	switch {
	case c.Halt != rt.None:
		h.called(fmt.Sprint("halt:", c.Halt))
	case c.First:
		h.called(fmt.Sprint("idle:", c.Idle))
	}
	return InOrder(c)
}

func TestIdleAndHalt(t *testing.T) {
	const declarations = "decorator d() haltable\ncommand quick()\naction walk()\n"
	for nodes, want := range map[string]string{
		"pipeline_sequence { d { quick }; running }":                 "idle:true quick tick:running idle:false quick tick:running",
		"pipeline_sequence { guard(true) { d { quick } }; running }": "idle:true quick tick:running idle:false quick tick:running",
		"pipeline_sequence { sequence { d { quick } }; running }":    "idle:true quick tick:running idle:true quick tick:running",
		"pipeline_sequence { d { quick } }":                          "idle:true quick tick:success idle:true quick tick:success",
		"time_limit(1s) { d { walk } }":                              "idle:true walk tick:running walk:timeout halt:timeout tick:timeout",
		"d { time_limit(1s) { walk } }":                              "idle:true walk tick:running walk:timeout halt:timeout tick:timeout",
	} {
		h := newHost(t, declarations+"tree T { "+nodes+" }")
		if got := h.tick() + " " + h.tick(); got != want {
			t.Errorf("%s:\n got %s\nwant %s", nodes, got, want)
		}
	}
}

func TestAHaltIsToldOnceDespitePanics(t *testing.T) {
	h := newHost(t, "decorator d() haltable\naction walk()\ntree T { d { walk } }")
	fail := func(*host) { panic("the host fails") }
	h.hooks = map[string]func(*host){"walk:interrupted": fail, "halt:interrupted": fail}
	h.tick()
	for range 4 {
		func() {
			defer func() { _ = recover() }()
			h.Stop(h, rt.Interrupted)
		}()
	}
	if got, want := strings.Join(h.log, " "), "walk:interrupted halt:interrupted"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestQuickRetriesOutlastTheLimitOnOrders(t *testing.T) {
	h := newHost(t, "command mend()\ntree T { recovery_node(200) { failure; mend } }")
	for i := 0; i < 10 && h.LastResult() != rt.Failure; i++ {
		h.Tick(h, time.Second)
	}
	if len(h.log) != 200 || h.LastResult() != rt.Failure {
		t.Errorf("%v after %d recoveries, want failure after 200", h.LastResult(), len(h.log))
	}
}

func TestPredeclaredNodesDoNotAllocate(t *testing.T) {
	h := newHost(t, "tree T { pipeline_sequence { rate_controller { round_robin { success; failure } }; running } }")
	if n := testing.AllocsPerRun(10, func() { h.Tick(h, time.Second) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}
