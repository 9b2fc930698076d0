package main

import (
	"flag"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/diag/render"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/ir"
)

// A reporter prints diagnostics and decides whether they fail the command. Its
// zero value prints errors and warnings as text.
type reporter struct {
	strict, hints, json bool
}

// reportFlags declares -strict, -hints and -json.
func reportFlags(flags *flag.FlagSet) *reporter {
	r := new(reporter)
	flags.BoolVar(&r.strict, "strict", false, "make warnings fail")
	flags.BoolVar(&r.hints, "hints", false, "also show hints")
	flags.BoolVar(&r.json, "json", false, "print the diagnostics as JSON, on standard output")
	return r
}

// report prints the list, and returns errReported if it fails the command.
func (r reporter) report(con console, list diag.List) error {
	if !r.hints {
		list = list.Without(diag.Hint)
	}
	list = list.Sorted()
	var err error
	if r.json {
		err = render.JSON(con.stdout, list, load.Text)
	} else {
		err = render.Text(con.stderr, list, load.Text)
	}
	if err == nil && r.fails(list) {
		return errReported
	}
	return err
}

func (r reporter) fails(list diag.List) bool {
	return list.HasErrors() || r.strict && list.Has(diag.Warning)
}

// loadGraphs returns the graphs that patterns name, or else reports their errors.
func loadGraphs(con console, r reporter, patterns, models []string) (files []*ir.File, err error) {
	inputs, err := load.Find(patterns)
	if err != nil {
		return nil, err
	}
	loader := load.New()
	loader.Options.Models = models
	var list diag.List
	for _, path := range inputs.Graphs {
		file, found := loader.File(path)
		files, list = append(files, file), append(list, found.Without(diag.Warning)...)
	}
	if list.HasErrors() {
		return nil, r.report(con, list)
	}
	return files, nil
}

func modelsFlag(flags *flag.FlagSet, paths *[]string) {
	flags.Func("models", "read node models for XML or JSON graphs from this `file` (may be repeated)", func(path string) error {
		*paths = append(*paths, path)
		return nil
	})
}
