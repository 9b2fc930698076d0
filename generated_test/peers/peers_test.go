package main

import (
	"testing"

	"github.com/btgen/btgen/generated_test/internal/contest"
)

func TestContestantsDoTheSameWork(t *testing.T) { contest.CheckSameWork(t, contestants()) }

func TestLibraryAtItsBestAllocatesNothing(t *testing.T) {
	for w, entry := range libraryBest.Entries {
		crowd := entry.Warm(20)
		if allocs := testing.AllocsPerRun(1, func() { crowd(600) }); allocs != 0 {
			t.Errorf("%s: %v allocations", w, allocs)
		}
	}
}

func BenchmarkTick(b *testing.B) {
	for _, w := range contest.Workloads {
		contest.Benchmark(b, w, contestants())
	}
}
