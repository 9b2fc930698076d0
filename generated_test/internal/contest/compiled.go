package contest

import (
	generated "github.com/btgen/btgen/generated_test"
	"github.com/btgen/btgen/generated_test/internal/boxed"
)

// Each loop is written out, as a game would write it. A generic loop would call
// Tick through a table.

// Generated is generated code with a concrete host.
var Generated = Contestant{"generated", map[Workload]Entry{
	Guard: func(agents []generated.Agent) Crowd {
		trees := Trees(len(agents), generated.NewGuardTree)
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
	Boss: func(agents []generated.Agent) Crowd {
		trees := Trees(len(agents), generated.NewBossTree)
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
	Chain: func(agents []generated.Agent) Crowd {
		trees := Trees(len(agents), generated.NewChainTree)
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
	Wide: func(agents []generated.Agent) Crowd {
		trees := Trees(len(agents), generated.NewWideTree)
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
	Shallow: func(agents []generated.Agent) Crowd {
		trees := Trees(len(agents), generated.NewShallowTree)
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
	Deep: func(agents []generated.Agent) Crowd {
		trees := Trees(len(agents), generated.NewDeepTree)
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
}}

// Interface is generated code whose host is an interface.
var Interface = Contestant{"interface", map[Workload]Entry{
	Guard: func(agents []generated.Agent) Crowd {
		trees := Trees(len(agents), boxed.NewGuardTree)
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
	Boss: func(agents []generated.Agent) Crowd {
		trees := Trees(len(agents), boxed.NewBossTree)
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
	Chain: func(agents []generated.Agent) Crowd {
		trees := Trees(len(agents), boxed.NewChainTree)
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
	Wide: func(agents []generated.Agent) Crowd {
		trees := Trees(len(agents), boxed.NewWideTree)
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
}}

// Hand is the state machine that was written by hand.
var Hand = Contestant{"hand-written", map[Workload]Entry{
	Guard: func(agents []generated.Agent) Crowd {
		trees := make([]generated.HandGuard, len(agents))
		return func(rounds int) {
			for range rounds {
				for i := range trees {
					agents[i].Advance()
					trees[i].Tick(&agents[i], Dt)
				}
			}
		}
	},
}}
