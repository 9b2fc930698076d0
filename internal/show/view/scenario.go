package view

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/ir"
)

// recordScenario plays the first scenario of an archive, and returns its ticks. It
// shows what the graph does now, whatever lines the scenario expects.
func recordScenario(path string, opts load.Options) (*trace.Recording, error) {
	src, list := load.Read(path)
	if list.HasErrors() {
		return nil, errors.New(strings.TrimSpace(list.String()))
	}
	var result *scenario.Result
	var recorder *trace.Recorder
	archive, list := scenario.Read(path, src)
	if archive != nil {
		var tree *ir.Tree
		if tree, list = archive.Tree(archive.Scenarios[0], opts); tree != nil {
			result, list = archive.Scenarios[0].Observe(tree, func(host interp.Host, seed uint64) interp.Agent {
				agent := interp.Interpret(tree)(host, seed)
				recorder = trace.NewRecorder(filepath.Base(path), agent, scenarioSlots(tree, agent, host))
				return struct {
					interp.Agent
					*trace.Recorder
				}{agent, recorder}
			})
		}
	}
	if result == nil {
		return nil, errors.New(strings.TrimSpace(list.String()))
	}
	recording := recorder.Follow("").Recording
	if len(recording.Ticks) == 0 {
		return nil, errors.New(path + ": the scenario has no tick to show")
	}
	return recording, nil
}

// scenarioSlots returns the rows of what the host answers without arguments, and of the vars and params.
func scenarioSlots(tree *ir.Tree, agent interp.Agent, host interp.Host) (slots []trace.Slot) {
	for _, fn := range tree.Funcs() {
		if fn.Result.Kind != ir.Invalid && len(fn.Params) == 0 {
			slots = append(slots, trace.ValueSlot(fn.Name, fn.Result, func() interp.Value { return host.Read(fn, nil) }, nil))
		}
	}
	for _, v := range append(tree.Vars(), tree.Params()...) {
		slots = append(slots, trace.ValueSlot(v.Name, v.Type, func() interp.Value { return agent.Get(v) }, nil))
	}
	return slots
}
