package mob

import (
	"bytes"
	"sync"
	"testing"
	"time"
	"unsafe"

	"github.com/btgen/btgen/generated_test/internal/plain"
	"github.com/btgen/btgen/rt"
)

func TestBothMakeTheSameCalls(t *testing.T) {
	const agents, frames = 200, 3000
	want := NewGenerated(agents).Play(frames).Checksum()
	if want == NewGenerated(agents).Play(frames-1).Checksum() {
		t.Error("the checksum does not notice a frame of calls")
	}
	if got := NewHand(agents).Play(frames).Checksum(); got != want {
		t.Errorf("the hand-written machine has the checksum %x, want %x", got, want)
	}
}

func TestHandCodecKeepsEverything(t *testing.T) {
	for _, mind := range NewHand(200).Play(300).Minds {
		var loaded Hand
		if data, _ := mind.AppendBinary(nil); loaded.UnmarshalBinary(data) != nil || loaded != *mind.(*Hand) {
			t.Fatalf("%+v comes back as %+v", mind, loaded)
		}
	}
}

func TestNothingAllocates(t *testing.T) {
	crowd, room := NewGenerated(50), make([]byte, 0, 1024)
	allocations := testing.AllocsPerRun(1, func() {
		for range 200 {
			for _, mind := range crowd.Play(1).Minds {
				if data, err := mind.AppendBinary(room); err != nil || mind.UnmarshalBinary(data) != nil {
					t.Fatalf("%x does not load: %v", data, err)
				}
			}
		}
	})
	if allocations != 0 && !rt.Tracing {
		t.Errorf("%v allocations", allocations)
	}
}

func TestTheStateFillsOneCacheLine(t *testing.T) { plain.Check[MobTree](t, 64) }

// Under the race detector, this shows that saving writes nothing to the tree.
func TestGoroutinesCanSaveOneTreeAtOnce(t *testing.T) {
	tree := NewGenerated(1).Play(100).Minds[0].(*MobTree)
	tree.SendHit()
	want, _ := tree.MarshalBinary()
	var savers sync.WaitGroup
	for range 2 {
		savers.Go(func() {
			for range 2000 {
				if got, err := tree.AppendBinary(nil); err != nil || !bytes.Equal(got, want) {
					t.Errorf("got %x, %v; want %x", got, err, want)
					return
				}
			}
		})
	}
	savers.Wait()
}

// compare times two jobs by turns, so that both meet
// the same machine. It reports the best turn of each, for one of so many agents.
func compare(b *testing.B, agents int, names [2]string, jobs ...func()) {
	best := [2]time.Duration{time.Hour, time.Hour}
	for b.Loop() {
		for i, job := range jobs {
			start := time.Now()
			job()
			best[i] = min(best[i], time.Since(start))
		}
	}
	for i, name := range names {
		b.ReportMetric(float64(best[i])/float64(agents), name+"-ns")
	}
	b.ReportMetric(float64(best[0])/float64(best[1]), "ratio")
	b.ReportMetric(0, "ns/op")
}

const agents = 10_000

var contestants = [2]string{"generated", "hand"}

func crowds() (generated, hand Crowd) {
	return NewGenerated(agents).Play(600), NewHand(agents).Play(600)
}

func BenchmarkTick(b *testing.B) {
	generated, hand := crowds()
	compare(b, 4*agents, contestants, func() { generated.Play(4) }, func() { hand.Play(4) })
	b.ReportMetric(float64(unsafe.Sizeof(MobTree{})), "generated-B")
	b.ReportMetric(float64(unsafe.Sizeof(Hand{})), "hand-B")
}

func BenchmarkSave(b *testing.B) {
	generated, hand := crowds()
	room := make([]byte, 0, 1024)
	save := func(c Crowd) func() {
		return func() {
			for _, mind := range c.Minds {
				_, _ = mind.AppendBinary(room)
			}
		}
	}
	compare(b, agents, contestants, save(generated), save(hand))
}

func BenchmarkLoad(b *testing.B) {
	generated, hand := crowds()
	load := func(c Crowd, name string) func() {
		saves, size := make([][]byte, agents), 0
		for i, mind := range c.Minds {
			saves[i], _ = mind.AppendBinary(nil)
			size += len(saves[i])
		}
		b.Cleanup(func() { b.Logf("%s: %d bytes in a save", name, size/agents) })
		return func() {
			for i, mind := range c.Minds {
				if err := mind.UnmarshalBinary(saves[i]); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
	compare(b, agents, contestants, load(generated, "generated"), load(hand, "hand"))
}

// BenchmarkTwoCores reports how many times as fast two goroutines are as one, when
// every tick starts a request, and when it starts an action.
func BenchmarkTwoCores(b *testing.B) {
	for name, newJob := range map[string]func() func(){
		"requests": func() func() { return ticks(NewAskerTree) },
		"actions":  func() func() { return ticks(NewDoerTree) },
	} {
		b.Run(name, func(b *testing.B) {
			one, other := newJob(), newJob()
			compare(b, 2*agents*rounds, [2]string{"one", "two"}, func() { one(); other() }, func() {
				var both sync.WaitGroup
				both.Go(one)
				other()
				both.Wait()
			})
		})
	}
}

const rounds = 20

func ticks[T any, P interface {
	*T
	rt.Tree[*Body]
}](newTree func(uint64) T) func() {
	bodies, trees := NewBodies(agents), make([]T, agents)
	for i := range trees {
		trees[i] = newTree(0)
	}
	return func() {
		for range rounds {
			for i := range trees {
				P(&trees[i]).Tick(&bodies[i], dt)
				P(&trees[i]).Stop(&bodies[i], rt.Interrupted)
			}
		}
	}
}
