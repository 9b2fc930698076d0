package generated_test

import (
	"testing"

	generated "github.com/btgen/btgen/generated_test"
	"github.com/btgen/btgen/generated_test/internal/contest"
	"github.com/btgen/btgen/generated_test/internal/plain"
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

func TestWorkloadsAllocateNothing(t *testing.T) {
	contest.CheckNoAllocations[*generated.Agent](t,
		new(generated.NewGuardTree(1)), new(generated.NewBossTree(1)), new(generated.NewChainTree(1)),
		new(generated.NewShallowTree(1)), new(generated.NewDeepTree(1)))
}

func TestStateIsSmallAndHasNoPointers(t *testing.T) {
	plain.Check[generated.GuardTree](t, 48)
	plain.Check[generated.BossTree](t, 256)
	plain.Check[generated.ChainTree](t, 16)
}
