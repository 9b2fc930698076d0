package generated_test

import (
	"testing"

	"github.com/btgen/btgen/generated_test/internal/contest"
)

func BenchmarkTick(b *testing.B) {
	for _, w := range contest.Workloads {
		contest.Benchmark(b, w, contest.Ours())
	}
}

func BenchmarkResume(b *testing.B) {
	for _, w := range []contest.Workload{contest.Shallow, contest.Deep} {
		contest.Benchmark(b, w, contest.Ours())
	}
}

func TestContestantsDoTheSameWork(t *testing.T) { contest.CheckSameWork(t, contest.Ours()) }
