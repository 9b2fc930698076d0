//go:build boxed

package contest

import (
	generated "github.com/btgen/btgen/generated_test"
	"github.com/btgen/btgen/generated_test/internal/boxed"
	"github.com/btgen/btgen/generated_test/internal/boxed/wide"
)

func init() {
	Generated.Entries[Wide] = newEntry(wide.NewWideTree, func(trees []wide.WideTree, agents []generated.Agent, rounds int) {
		for i, agent := range turns(agents, rounds) {
			trees[i].Tick(agent, Dt)
		}
	})
	Interface.Entries = map[Workload]Entry{
		Guard: newEntry(boxed.NewGuardTree, func(trees []boxed.GuardTree, agents []generated.Agent, rounds int) {
			for i, agent := range turns(agents, rounds) {
				trees[i].Tick(agent, Dt)
			}
		}),
		Boss: newEntry(boxed.NewBossTree, func(trees []boxed.BossTree, agents []generated.Agent, rounds int) {
			for i, agent := range turns(agents, rounds) {
				trees[i].Tick(agent, Dt)
			}
		}),
		Chain: newEntry(boxed.NewChainTree, func(trees []boxed.ChainTree, agents []generated.Agent, rounds int) {
			for i, agent := range turns(agents, rounds) {
				trees[i].Tick(agent, Dt)
			}
		}),
		Wide: newEntry(boxed.NewWideTree, func(trees []boxed.WideTree, agents []generated.Agent, rounds int) {
			for i, agent := range turns(agents, rounds) {
				trees[i].Tick(agent, Dt)
			}
		}),
	}
}
