package impl

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/btgen/btgen/rt"
)

func TestArithmeticNeverPanics(t *testing.T) {
	for name, c := range map[string]struct{ got, want int64 }{
		"a clock saturates":   {int64(Add(math.MaxInt64-1, time.Second)), math.MaxInt64},
		"division by zero":    {Div[int64](7, 0), 0},
		"remainder by zero":   {Rem[int64](7, 0), 0},
		"the lowest over -1":  {Div[int64](math.MinInt64, -1), math.MinInt64},
		"abs of the lowest":   {Abs[int64](math.MinInt64), math.MinInt64},
		"int truncates":       {int64(Int(-2.9)), -2},
		"int of NaN":          {int64(Int(math.NaN())), 0},
		"int of infinity":     {int64(Int(math.Inf(1))), math.MaxInt},
		"int of a huge debt":  {int64(Int(-1e300)), math.MinInt},
		"nanoseconds round":   {int64(Nanos(2.5)), 3},
		"nanoseconds of 2^63": {int64(Nanos(1 << 63)), math.MaxInt64},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %d, want %d", name, c.got, c.want)
		}
	}
	if nan := math.NaN(); Beats(nan, 1) || Beats(nan, nan) || Beats(1, 1) || !Beats(math.Inf(-1), nan) {
		t.Error("NaN must rank lowest, and a tie must not win")
	}
}

func TestRandomIsSplitMix64(t *testing.T) {
	var r Random
	// The high half of x × (2^64 - 1) is x - 1.
	for _, want := range []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f} {
		if got := r.Below(math.MaxUint64) + 1; got != want {
			t.Errorf("got %#x, want %#x", got, want)
		}
	}
	if got := r.Between(-time.Second, -time.Minute); got != 0 {
		t.Errorf("a draw between negative times is %v", got)
	}
}

func TestATicketIsAnsweredOnce(t *testing.T) {
	var p Pending
	if p.Complete(rt.Ticket{}, rt.Success) {
		t.Error("the zero ticket was accepted")
	}
	old := p.Start()
	p.Drop()
	ticket := p.Start()
	for _, result := range []rt.Status{rt.None, rt.Running, rt.Skipped, 200} {
		if p.Complete(ticket, result) {
			t.Errorf("%v was accepted", result)
		}
	}
	if p.Complete(old, rt.Success) || !p.Complete(ticket, rt.Timeout) || p.Complete(ticket, rt.Success) {
		t.Error("only the first answer to the latest ticket may be accepted")
	}
	if p.Answer() != rt.Timeout || p.Drop() != ticket {
		t.Error("the answer or the ticket was lost")
	}
}

func TestTimersCountDownExactly(t *testing.T) {
	random, spans := rand.New(rand.NewPCG(1, 2)), []time.Duration{0, 1, time.Second, time.Hour, 1 << 62, math.MaxInt64 - 1, math.MaxInt64}
	var now time.Duration
	timers, want := make([]time.Duration, 2), make([]time.Duration, 3)
	for step := range 10_000 {
		if d, i := spans[random.IntN(len(spans))], random.IntN(len(want)+2); i < len(want) {
			StartTimer(&now, timers, i, d)
			want[i] = d
		} else {
			Pass(&now, timers, d)
			for i := range want {
				want[i] = max(want[i]-d, 0)
			}
		}
		for i := range want {
			if got := TimeLeft(now, timers, i); got != want[i] {
				t.Fatalf("step %d: timer %d has %v left, want %v", step, i, got, want[i])
			}
		}
	}
}

func TestAClockIsNoTicketAndNoAnswer(t *testing.T) {
	var clock time.Duration
	ticket := RequestIn(&clock).Start()
	if Ready.Skip("", time.Hour, &clock); !RequestIn(&clock).IsUnanswered() {
		t.Error("Skip has changed a request")
	}
	for _, clock = range []time.Duration{clock & math.MaxInt64, time.Duration(rt.Success)} {
		if p := RequestIn(&clock); p.Complete(ticket, rt.Success) || p.Answer() != rt.None || p.IsUnanswered() || !p.Drop().IsZero() {
			t.Error("a clock was taken for a request")
		}
	}
}

func TestOrdersOutOfRangeFail(t *testing.T) {
	for _, o := range []rt.Order{0, rt.RunChild(-1), rt.RunChild(rt.MaxChildren), rt.CancelChild(rt.MaxChildren), rt.Finish(rt.None), rt.Finish(99)} {
		if Result(o) != rt.Failure || o >= OrderRun {
			t.Errorf("order %d has the result %v", o, Result(o))
		}
	}
	if c := (rt.Control{Active: 1<<63 | 2}); !c.IsRunning(1) || !c.IsRunning(63) || c.IsRunning(0) || c.IsRunning(-1) || c.IsRunning(64) {
		t.Error("IsRunning misreads Active")
	}
}

func TestACountThatNoIntHoldsIsRefused(t *testing.T) {
	loop := Record{Cursor: 1, Alone: true, Fields: []Field{{Role: Attempts, Max: math.MaxUint64}}}
	l := &Layout{Graph: &rt.Graph{Nodes: []rt.Node{{Kind: "repeat", Parent: -1}}}, Records: []Record{loop}}
	for count, fits := range map[uint64]bool{math.MaxInt - 1: true, math.MaxInt: false, math.MaxInt + 1: false} {
		saver := l.Save(nil, Ready)
		saver.Nodes(new(rt.Running), []uint64{count, 0})
		data, _ := saver.Saved()
		loader := l.Load(data, Ready, false)
		if loader.Nodes(new(rt.Status), make([]uint64, 2)); loader.Loaded() != fits {
			t.Errorf("loading a count of %d: %v", count, loader.err)
		}
	}
}
