package main

import (
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/btgen/btgen/generated_test/internal/contest"
)

// sampleTime is about how long one sample lasts, unless a single round takes longer.
const sampleTime = 30 * time.Millisecond

// A runner is a crowd and the number of its agents.
type runner struct {
	crowd contest.Crowd
	size  int
}

// compare returns each runner's time for one tick, in nanoseconds: the median
// of so many samples, which the runners take in turns so that they share the
// machine's moods.
func compare(runners []runner, samples int, length time.Duration) []float64 {
	debug.FreeOSMemory() // This collects too, and leaves no work to the background.
	rounds, times := make([]int, len(runners)), make([][]float64, len(runners))
	for i, r := range runners {
		for rounds[i] = 1; r.time(rounds[i]) < length/2; {
			rounds[i] *= 2
		}
	}
	for range samples {
		for i, r := range runners {
			r.crowd(rounds[i]) // The runner before it has taken over the caches and the branch predictor.
			times[i] = append(times[i], float64(r.time(rounds[i]))/float64(rounds[i]*r.size))
		}
	}
	medians := make([]float64, len(runners))
	for i, t := range times {
		slices.Sort(t)
		medians[i] = t[len(t)/2]
	}
	return medians
}

func (r runner) time(rounds int) time.Duration {
	start := time.Now()
	r.crowd(rounds)
	return time.Since(start)
}

// A cell is one contestant on one workload at one size.
type cell struct {
	workload   contest.Workload
	size       int
	contestant string
}

// results are what one run measures. Times are nanoseconds for one tick.
type results struct {
	times          map[cell]float64
	bytes          map[cell]int64 // for each agent; the size is zero
	shallow, deep  float64
	gain, handGain float64 // from a second goroutine; the hand-written machine's shows what the cores allow
}

func measure(workloads []contest.Workload, sizes []int, samples int) results {
	r := results{times: map[cell]float64{}, bytes: map[cell]int64{}}
	for _, w := range workloads {
		for _, c := range contestants() {
			if entry := c.Entries[w]; entry != nil {
				r.bytes[cell{w, 0, c.Name}] = entry.Bytes()
			}
		}
		for _, size := range sizes {
			// The garbage of the last would be collected in the others' time.
			r.measureRow(w, size, samples, append(contest.Ours(), libraryBest)...)
			r.measureRow(w, size, samples, libraryReadme)
		}
	}

	ours := contest.Generated.Entries
	resumed := compare([]runner{{ours[contest.Shallow].Warm(10_000), 10_000}, {ours[contest.Deep].Warm(10_000), 10_000}}, samples, sampleTime)
	r.shallow, r.deep = resumed[0], resumed[1]

	const half = 500_000
	var runners []runner
	for _, c := range []contest.Contestant{contest.Generated, contest.Hand} {
		a, b := c.Entries[contest.Guard].Warm(half), c.Entries[contest.Guard].Warm(half)
		runners = append(runners, runner{inTurn(a, b), 2 * half}, runner{atOnce(a, b), 2 * half})
	}
	split := compare(runners, (samples+1)/2, 8*sampleTime) // An idle core takes a while to wake.
	r.gain, r.handGain = split[0]/split[1], split[2]/split[3]
	return r
}

func (r results) measureRow(w contest.Workload, size, samples int, contestants ...contest.Contestant) {
	var names []string
	var runners []runner
	for _, c := range contestants {
		if entry := c.Entries[w]; entry != nil && r.bytes[cell{w, 0, c.Name}]*int64(size) <= contest.MaxBytes {
			names, runners = append(names, c.Name), append(runners, runner{entry.Warm(size), size})
		}
	}
	if size > 100_000 {
		samples = (samples + 3) / 4 // One round is a long sample already.
	}
	for i, t := range compare(runners, samples, sampleTime) {
		r.times[cell{w, size, names[i]}] = t
	}
}

func inTurn(a, b contest.Crowd) contest.Crowd {
	return func(rounds int) {
		for range rounds {
			a(1)
			b(1)
		}
	}
}

// atOnce ticks two crowds on two goroutines, which meet after each round as a
// game's would after each frame.
func atOnce(a, b contest.Crowd) contest.Crowd {
	return func(rounds int) {
		for range rounds {
			var frame sync.WaitGroup
			frame.Go(func() { a(1) })
			b(1)
			frame.Wait()
		}
	}
}
