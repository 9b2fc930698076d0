package main

import (
	"context"
	"flag"
	"fmt"
	"strings"

	"github.com/btgen/btgen/internal/atomicfile"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/scenario"
)

var simCommand = command{
	name:    "sim",
	args:    "[flags] CASE.txtar...",
	summary: "Test graphs against scenarios, without Go code",
	details: `A scenario plays the host: it scripts the leaves, sets values and ticks, and
says what each step must cause. A mismatch prints a diff and exits 1. A folder
stands for the .txtar files in it, and DIR/... for those below it too.
docs/scenarios.md describes the format.`,
	example: `btgen sim testdata/chase.txtar
btgen sim -update testdata/chase.txtar
btgen sim -cover ./...`,
	setup: func(flags *flag.FlagSet) action {
		s := new(simulator)
		modelsFlag(flags, &s.opts.Models)
		flags.BoolVar(&s.update, "update", false, "write what happened as the expected lines")
		flags.BoolVar(&s.cover, "cover", false, "list the nodes that no scenario reached")
		return s.run
	},
}

type simulator struct {
	opts          load.Options
	update, cover bool
	coverage      scenario.Coverage
}

func (s *simulator) run(_ context.Context, con console, args []string) error {
	if len(args) == 0 {
		return usagef("no scenario files")
	}
	paths, err := scenario.Find(args)
	if err != nil {
		return err
	}
	for _, path := range paths {
		if !s.simulate(con, path) {
			fmt.Fprintf(con.stdout, "FAIL %s\n", path)
			err = errReported
		}
	}
	if s.cover {
		s.coverage.Report(con.stdout)
	}
	return err
}

// simulate plays the scenarios of one archive, and reports whether they pass.
func (s *simulator) simulate(con console, path string) bool {
	archive, results, list := s.play(path)
	if list.HasErrors() {
		_ = reporter{}.report(con, list) // It can only say that the command fails.
		return false
	}
	var mismatches strings.Builder
	for _, r := range results {
		if err := r.Err(); err != nil {
			fmt.Fprintln(&mismatches, err)
		}
	}
	if mismatches.Len() == 0 {
		fmt.Fprintf(con.stdout, "ok   %s\n", path)
		return true
	}

	if !s.update {
		fmt.Fprint(con.stderr, &mismatches)
		fmt.Fprintf(con.stdout, "%s", archive.Diff(results))
		return false
	}
	updated, err := archive.Update(results)
	if err == nil {
		err = atomicfile.Rewrite(path, updated)
	}
	if err != nil {
		fmt.Fprintf(con.stderr, "btgen sim: %v\n", err)
		return false
	}
	fmt.Fprintf(con.stdout, "updated %s\n", path)
	return true
}

func (s *simulator) play(path string) (*scenario.Archive, []*scenario.Result, diag.List) {
	archive, list := scenario.Open(path)
	if archive == nil {
		return nil, nil, list
	}
	results, list := archive.Play(s.opts, &s.coverage)
	return archive, results, list
}
