//go:build boxed

package boxed_test

import (
	"testing"

	"github.com/btgen/btgen/generated_test/internal/boxed"
	"github.com/btgen/btgen/generated_test/internal/boxed/wide"
	"github.com/btgen/btgen/generated_test/internal/contest"
	"github.com/btgen/btgen/generated_test/internal/plain"
)

func TestWorkloadsAllocateNothing(t *testing.T) {
	contest.CheckNoAllocations[boxed.Agent](t,
		new(boxed.NewGuardTree(1)), new(boxed.NewBossTree(1)), new(boxed.NewChainTree(1)), new(boxed.NewWideTree(1)))
	contest.CheckNoAllocations[*wide.Agent](t, new(wide.NewWideTree(1)))
}

func TestTheWideTreeIsSmall(t *testing.T) { plain.Check[wide.WideTree](t, 16) }

func TestWorkloadsDoTheSameWork(t *testing.T) {
	if len(contest.Interface.Entries) != len(contest.Workloads) || contest.Generated.Entries[contest.Wide] == nil {
		t.Fatal("a workload has no entry")
	}
	contest.CheckSameWork(t, []contest.Contestant{contest.Generated, contest.Interface})
}
