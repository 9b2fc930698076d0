package contest

import (
	"iter"

	generated "github.com/btgen/btgen/generated_test"
)

// turns advances each agent and yields it, round after round. It inlines into the
// loop of each entry, which so calls Tick directly, as a game would. One generic
// loop would call it through a table.
func turns(agents []generated.Agent, rounds int) iter.Seq2[int, *generated.Agent] {
	return func(yield func(int, *generated.Agent) bool) {
		for range rounds {
			for i := range agents {
				agents[i].Advance()
				if !yield(i, &agents[i]) {
					return
				}
			}
		}
	}
}

// Generated is generated code with a concrete host. It has an entry for Wide only under the build tag boxed.
var Generated = Contestant{"generated", map[Workload]Entry{
	Guard: newEntry(generated.NewGuardTree, func(trees []generated.GuardTree, agents []generated.Agent, rounds int) {
		for i, agent := range turns(agents, rounds) {
			trees[i].Tick(agent, Dt)
		}
	}),
	Boss: newEntry(generated.NewBossTree, func(trees []generated.BossTree, agents []generated.Agent, rounds int) {
		for i, agent := range turns(agents, rounds) {
			trees[i].Tick(agent, Dt)
		}
	}),
	Chain: newEntry(generated.NewChainTree, func(trees []generated.ChainTree, agents []generated.Agent, rounds int) {
		for i, agent := range turns(agents, rounds) {
			trees[i].Tick(agent, Dt)
		}
	}),
	Shallow: newEntry(generated.NewShallowTree, func(trees []generated.ShallowTree, agents []generated.Agent, rounds int) {
		for i, agent := range turns(agents, rounds) {
			trees[i].Tick(agent, Dt)
		}
	}),
	Deep: newEntry(generated.NewDeepTree, func(trees []generated.DeepTree, agents []generated.Agent, rounds int) {
		for i, agent := range turns(agents, rounds) {
			trees[i].Tick(agent, Dt)
		}
	}),
}}

// Interface is generated code whose host is an interface. It has entries only under
// the build tag boxed, which package boxed explains.
var Interface = Contestant{Name: "interface"}

// Hand is the state machine that was written by hand.
var Hand = Contestant{"hand-written", map[Workload]Entry{
	Guard: newEntry(newHandGuard, func(trees []generated.HandGuard, agents []generated.Agent, rounds int) {
		for i, agent := range turns(agents, rounds) {
			trees[i].Tick(agent, Dt)
		}
	}),
}}

func newHandGuard(uint64) generated.HandGuard { return generated.HandGuard{} }
