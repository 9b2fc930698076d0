package contest

import (
	"fmt"
	"io/fs"
	"strings"

	generated "github.com/btgen/btgen/generated_test"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// Interpreter is the reference interpreter.
var Interpreter = Contestant{"interpreter", map[Workload]Entry{
	Guard: interpret(Guard), Boss: interpret(Boss), Chain: interpret(Chain), Wide: interpret(Wide),
}}

// host is an agent as the interpreter calls it. The workloads have no request or control node.
type host generated.Agent

func (h *host) Read(fn *ir.Func, args []interp.Value) interp.Value {
	switch a := (*generated.Agent)(h); fn.Name {
	case "health":
		return interp.Int(a.Health())
	case "job":
		return interp.Int(a.Job())
	case "player_visible":
		return interp.Bool(a.PlayerVisible())
	case "at_post":
		return interp.Bool(a.AtPost())
	default:
		return interp.Bool(a.Senses(args[0].Int()))
	}
}

func (h *host) Command(fn *ir.Func, args []interp.Value) bool {
	switch a := (*generated.Agent)(h); fn.Name {
	case "attack":
		a.Attack()
	case "report_status":
		a.ReportStatus()
	default:
		a.UseSkill(args[0].Int())
	}
	return true
}

func (h *host) Action(fn *ir.Func, c rt.Call, args []interp.Value) rt.Status {
	switch a := (*generated.Agent)(h); fn.Name {
	case "flee":
		return a.Flee(c)
	case "chase":
		return a.Chase(c)
	case "walk_to_post":
		return a.WalkToPost(c)
	case "scan_path":
		return a.ScanPath(c)
	case "channel":
		return a.Channel(c, args[0].Int())
	default:
		return a.Perform(c, args[0].Int(), args[1].Int())
	}
}

func (h *host) Cancel(fn *ir.Func, c rt.Cancel) {
	switch a := (*generated.Agent)(h); fn.Name {
	case "flee":
		a.CancelFlee(c)
	case "chase":
		a.CancelChase(c)
	case "walk_to_post":
		a.CancelWalkToPost(c)
	case "scan_path":
		a.CancelScanPath(c)
	case "channel":
		a.CancelChannel(c)
	default:
		a.CancelPerform(c)
	}
}

func (*host) Request(*ir.Func, rt.Request, []interp.Value) rt.Status      { return rt.Failure }
func (*host) Control(_ *ir.Func, c rt.Control, _ []interp.Value) rt.Order { return interp.InOrder(c) }

func interpret(w Workload) Entry {
	return func(agents []generated.Agent) Crowd {
		program, err := compile(w)
		if err != nil {
			panic(err) // The graphs are embedded, and have been generated from.
		}
		return newEntry(program.New, func(trees []*interp.Tree, agents []generated.Agent, rounds int) {
			for i, agent := range turns(agents, rounds) {
				trees[i].Tick((*host)(agent), Dt)
			}
		})(agents)
	}
}

func compile(w Workload) (*interp.Program, error) {
	loader, name := load.New(), strings.ToLower(string(w))+".bt"
	if w == Wide {
		name = "testdata/" + name
	}
	loader.Overlay = map[string][]byte{}
	for _, name := range []string{name, "leaves.bt"} {
		text, err := fs.ReadFile(generated.Graphs, name)
		if err != nil {
			return nil, err
		}
		loader.Overlay[load.Abs(name)] = text
	}
	file, mistakes := loader.File(name)
	if file == nil {
		return nil, fmt.Errorf("%s: %v", name, mistakes)
	}
	return interp.Compile(file.Trees[0]), nil
}
