package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"go/token"
	"os"
	"strings"

	"github.com/btgen/btgen/internal/gen"
	"github.com/btgen/btgen/internal/load"
)

// A planner holds the flags of the commands that bind graphs to Go packages.
type planner struct {
	load *load.Options
	opts gen.Options
}

// planFlags declares -pkg and -tags, and the flags for reading graphs.
func planFlags(flags *flag.FlagSet) *planner {
	p := &planner{load: loadFlags(flags)}
	p.opts.GoPackage = os.Getenv("GOPACKAGE")
	p.opts.UnderGoGenerate = os.Getenv("GOFILE") != ""
	flags.Func("pkg", "the `name` of the Go package (default: $GOPACKAGE, or the folder's)", func(name string) error {
		if !token.IsIdentifier(name) || name == "_" {
			return errors.New("want the name of a Go package, such as npc")
		}
		p.opts.Package = name
		return nil
	})
	flags.Func("tags", "build tags for reading the Go package, as a comma-separated `list`", func(list string) error {
		p.opts.Tags = strings.Fields(strings.ReplaceAll(list, ",", " "))
		return nil
	})
	return p
}

// findGraphs expands the arguments of a command that needs at least one.
func findGraphs(con console, args []string) (load.Inputs, error) {
	if len(args) == 0 {
		return load.Inputs{}, usagef("name a graph, a folder or ./...")
	}
	inputs, err := load.Find(args)
	if err == nil && len(inputs.Graphs) == 0 {
		fmt.Fprintf(con.stderr, "btgen: warning: no .bt files in %s\n", strings.Join(args, " "))
	}
	return inputs, err
}

func (p *planner) prepare(ctx context.Context, inputs load.Inputs) *gen.Plan {
	opts := p.opts
	opts.Load = *p.load
	return gen.Prepare(ctx, inputs, opts)
}
