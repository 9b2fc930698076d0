package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/back/bind"
	"github.com/btgen/btgen/internal/back/stubs"
	"github.com/btgen/btgen/internal/front/diag"
)

var stubsCommand = command{
	name:    "stubs",
	args:    "[flags] FILE|DIR|DIR/... ...",
	summary: "Print or add the methods that a graph's host lacks",
	details: `In a stub, work succeeds at once and questions are answered with zero, so the
program runs before the bodies are written. A method with the wrong signature is
reported and left alone. For a graph that declares no host, the methods go on the
type that -host names, or else on one named after the tree.`,
	example: "btgen stubs -w guard.bt\nbtgen stubs -host Robot patrol.xml",
	setup: func(flags *flag.FlagSet) action {
		planner := planFlags(flags)
		planner.opts.Load.HostAfterTree = true
		write := flags.Bool("w", false, "add the methods to the file that declares the host")
		return func(ctx context.Context, con console, args []string) error {
			plan, err := planner.prepare(ctx, con, args, false)
			if err != nil {
				return err
			}
			hosts := stubs.Hosts(plan.Outputs)
			problems := slices.DeleteFunc(plan.Diagnostics, func(d diag.Diagnostic) bool {
				return d.Severity != diag.Error || d.Code == bind.CodeMissingHost || d.Code == bind.CodeMissingMethod
			})
			if len(hosts) == 0 && len(problems) == 0 {
				fmt.Fprintln(con.stderr, "btgen stubs: no method is missing")
			}
			var texts []string
			var errs []error
			for _, host := range hosts {
				if !*write {
					texts = append(texts, host.Text())
				} else if done, err := host.Add(ctx); err != nil {
					errs = append(errs, err)
				} else {
					fmt.Fprintln(con.stderr, done)
				}
			}
			_, err = fmt.Fprint(con.stdout, strings.Join(texts, "\n"))
			return cmp.Or(err, errors.Join(errs...), reporter{}.report(con, problems))
		}
	},
}
