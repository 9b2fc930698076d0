package view

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/source"

	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/ir"
)

// readRecording returns nil if the file is not meant to be a recording or a scenario.
func readRecording(path string, opts load.Options) (*trace.Recording, error) {
	if strings.EqualFold(filepath.Ext(path), ".txtar") {
		return recordScenario(path, opts)
	}
	var src []byte
	err := fmt.Errorf("%s is not a regular file", path)
	if info, missing := os.Stat(path); missing != nil || info.Mode().IsRegular() {
		src, err = source.ReadAtMost(path, trace.MaxBytes+1)
	}
	text, _ := source.Decode(path, src) // What is no text is no JSON either.
	switch {
	case !strings.EqualFold(filepath.Ext(path), trace.Ext) && !trace.Sniff([]byte(text)):
		return nil, nil // If it cannot be read, the loader explains that better.
	case err != nil:
		return nil, err
	case len(src) > trace.MaxBytes:
		return trace.Read(path, src) // It refuses that unread.
	}
	return trace.Read(path, []byte(text))
}

// recordScenario plays the first scenario of an archive, and returns its ticks. It
// shows what the graph does now, whatever lines the scenario expects.
func recordScenario(path string, opts load.Options) (*trace.Recording, error) {
	fail := func(list diag.List) (*trace.Recording, error) {
		return nil, errors.New(strings.TrimSpace(list.String()))
	}
	archive, list := scenario.Open(path)
	if archive == nil {
		return fail(list)
	}
	tree, list := archive.Tree(archive.Scenarios[0], opts)
	if tree == nil {
		return fail(list)
	}
	var recorder *trace.Recorder
	result, list := archive.Scenarios[0].Observe(tree, func(host interp.Host, seed uint64) interp.Agent {
		agent := interp.Interpret(tree)(host, seed)
		recorder = trace.NewRecorder(filepath.Base(path), agent, scenarioSlots(tree, agent, host))
		return struct {
			interp.Agent
			*trace.Recorder
		}{agent, recorder}
	})
	if result == nil {
		return fail(list)
	}
	if recording := recorder.Follow("").Recording; len(recording.Ticks) > 0 {
		return recording, nil
	}
	return nil, errors.New(path + ": the scenario has no tick to show")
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
