package main

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"slices"

	"github.com/btgen/btgen/internal/atomicfile"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/front/source"
)

var checkCommand = command{
	name:    "check",
	args:    "[flags] FILE|DIR|DIR/... ...",
	summary: "Report the mistakes in graphs and their hosts, or fix them",
	details: "It writes nothing, unless -fix lets it change the graphs.",
	example: "btgen check guard.bt\nbtgen check -fix ./...\nbtgen check -strict -json ./...",
	setup: func(flags *flag.FlagSet) action {
		planner, reporter := planFlags(flags), reportFlags(flags)
		fix := flags.Bool("fix", false, "apply the safe fixes to the graphs, and report what is left")
		unsafe := flags.Bool("unsafe", false, "with -fix, also apply the fixes that guess, remove something or change a result")
		return func(ctx context.Context, con console, args []string) error {
			if *unsafe && !*fix {
				return usagef("-unsafe needs -fix")
			}
			fixer := fixer{*unsafe, reporter.hints, map[string]string{}}
			for round := 0; ; round++ {
				plan, err := planner.prepare(ctx, con, args, true)
				again := false
				if err == nil && *fix && round < maxFixRounds {
					again, err = fixer.apply(con, plan.Diagnostics)
				}
				if err != nil {
					return err
				}
				if !again {
					plan.ReportLeftBehind(diag.Warning)
					return reporter.report(con, plan.Diagnostics)
				}
			}
		}
	},
}

// maxFixRounds bounds the rounds of checking and fixing. It takes several, since
// one mistake hides others.
const maxFixRounds = 100

// A fixer writes the fixes of diagnostics to their files.
type fixer struct {
	unsafe, hints bool
	seen          map[string]string // each file's bytes before the latest check
}

// apply applies the fixes of the latest check, and reports whether another is due.
func (f *fixer) apply(con console, list diag.List) (again bool, err error) {
	byFile := map[string]diag.List{}
	for _, d := range list.Sorted() {
		if d.Edits != nil && (d.Safe || f.unsafe) && (d.Severity != diag.Hint || f.hints) {
			byFile[d.Pos.Filename] = append(byFile[d.Pos.Filename], d)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		src, unreadable := load.Read(path)
		// Edits fit only the text that was checked, so a file must have held still.
		if unreadable != nil || string(src) != f.seen[path] {
			f.seen[path] = string(src)
			continue
		}
		text, _ := source.Decode(path, src)
		text, fixed := edit.Fix(text, byFile[path])
		src = source.Encode(src, text)
		if err := atomicfile.Rewrite(path, src); err != nil {
			return false, err
		}
		f.seen[path] = string(src)
		for _, d := range fixed {
			fmt.Fprintln(con.stderr, "fixed", d)
		}
	}
	return len(byFile) > 0, nil
}
