package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/btgen/btgen/internal/back/gen"
	"github.com/btgen/btgen/internal/front/diag"
)

var genCommand = command{
	name:    "gen",
	args:    "[flags] FILE|DIR|DIR/... ...",
	summary: "Compile graphs to Go",
	details: `It writes NAME_bt.go beside each graph, and beside each file that the graph uses.
A FILE may also be BehaviorTree.CPP XML or Behavior3 JSON. After an error nothing
is written, and a file that btgen did not generate is never overwritten.`,
	example: "btgen gen guard.bt\nbtgen gen -watch ./...\nbtgen gen -check -strict ./...",
	setup: func(flags *flag.FlagSet) action {
		g := &generator{planner: planFlags(flags), reporter: reportFlags(flags)}
		flags.BoolVar(&g.check, "check", false, "write nothing; print a diff and exit with 1 if any output is stale or missing")
		flags.BoolVar(&g.watch, "watch", false, "keep running, and generate again when a file changes")
		flags.Lookup("o").Usage = "write to this `path`: a .go file, a folder, or - for standard output"
		return g.run
	},
}

type generator struct {
	*planner
	*reporter
	check, watch bool
}

func (g *generator) run(ctx context.Context, con console, args []string) error {
	switch {
	case g.check && g.watch:
		return usagef("-check and -watch exclude each other")
	case g.output == toStdout && (g.check || g.watch || g.json):
		return usagef("-o - excludes -check, -watch and -json")
	}
	if g.watch {
		return g.keepGenerating(ctx, con, args)
	}
	_, err := g.generate(ctx, con, args)
	return err
}

// tuneCollector lets the collector run seldom, since emitting makes much garbage, until
// memory matters more than time: about 10 KB stay live for each node.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(1700e6)
	}
}

// generate makes one run. It returns a plan whenever it got as far as the graphs.
func (g *generator) generate(ctx context.Context, con console, args []string) (*gen.Plan, error) {
	tuneCollector()
	plan, err := g.prepare(ctx, con, args, g.check)
	if err != nil {
		return nil, err
	}
	switch {
	case g.output == toStdout:
		err = g.print(con, plan)
	case g.check:
		err = g.compare(con, plan)
	default:
		plan.ReportLeftBehind(diag.Warning)
		takeSteps(plan, *g.reporter, plan.ReadOld, plan.Emit, plan.Write)
	}
	return plan, cmp.Or(err, g.report(con, plan.Diagnostics))
}

// takeSteps takes the steps in turn, until the plan has a mistake that fails r.
// It reports whether the plan is still sound.
func takeSteps(plan *gen.Plan, r reporter, steps ...func()) bool {
	for _, step := range steps {
		if r.fails(plan.Diagnostics) {
			return false
		}
		step()
	}
	return !r.fails(plan.Diagnostics)
}

func (g *generator) print(con console, plan *gen.Plan) error {
	if !takeSteps(plan, *g.reporter, plan.Emit) {
		return nil
	}
	_, err := con.stdout.Write(plan.Outputs[len(plan.Outputs)-1].Code) // The others are files that it uses.
	return err
}

func (g *generator) compare(con console, plan *gen.Plan) error {
	defer plan.ReportLeftBehind(diag.Error)
	// A warning under -strict does not hide the diff.
	if !takeSteps(plan, reporter{}, plan.ReadOld, plan.Emit) {
		return nil
	}
	w := con.stdout
	if g.json {
		w = con.stderr
	}
	_, err := w.Write(plan.Compare())
	return err
}

func (g *generator) keepGenerating(ctx context.Context, con console, args []string) error {
	ctx, stop := untilInterrupt(ctx)
	defer stop()
	first := true
	return gen.Watch(ctx, args, func() (*gen.Plan, error) {
		plan, err := g.generate(ctx, con, args)
		switch {
		case ctx.Err() != nil:
			return nil, nil
		case plan == nil && first:
			return nil, err // The command line is wrong. Later on, a folder has gone and may come back.
		}
		first = false
		fmt.Fprintf(con.stderr, "%s %s; watching for changes\n", time.Now().Format(time.TimeOnly), outcome(plan, err))
		return plan, nil
	})
}

// outcome says in a few words how a run went.
func outcome(plan *gen.Plan, err error) string {
	if errors.Is(err, errReported) {
		return "failed"
	}
	if err != nil {
		return "failed: " + err.Error()
	}
	var written []string
	for _, out := range plan.Outputs {
		if out.Changed() {
			written = append(written, out.Path)
		}
	}
	switch {
	case len(written) == 0:
		return "up to date"
	case len(written) > 4:
		return fmt.Sprintf("wrote %d files", len(written))
	}
	return "wrote " + strings.Join(written, ", ")
}
