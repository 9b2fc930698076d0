package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
)

// helpCommand is a function because the table of commands that it reads holds it.
func helpCommand() command {
	return command{
		name:    "help",
		args:    "[COMMAND]",
		summary: "Show the commands, or one command's flags and an example",
		example: "btgen help gen",
		setup:   func(*flag.FlagSet) action { return runHelp },
	}
}

func runHelp(_ context.Context, con console, args []string) error {
	switch len(args) {
	case 0:
		printOverview(con.stdout)
		return nil
	case 1:
		cmd, err := findCommand(args[0])
		if err == nil {
			printHelp(con.stdout, cmd)
		}
		return err
	}
	return usagef("want one command, got %d", len(args))
}

func printOverview(w io.Writer) {
	fmt.Fprint(w, "btgen compiles behavior-tree graphs to Go.\n\nusage: btgen COMMAND [flags] [arguments]\n\nCommands:\n")
	for _, cmd := range commands() {
		fmt.Fprintf(w, "  %-8s %s\n", cmd.name, cmd.summary)
	}
	fmt.Fprint(w, "\nExamples:\n")
	for _, cmd := range commands() {
		first, _, _ := strings.Cut(cmd.example, "\n")
		fmt.Fprintf(w, "  %s\n", first)
	}
	fmt.Fprint(w, "\nRun \"btgen help COMMAND\" for a command's flags.\n")
}

func printHelp(w io.Writer, cmd command) {
	fmt.Fprintf(w, "usage: %s\n\n%s.\n", cmd.usage(), cmd.summary)
	if cmd.details != "" {
		fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(cmd.details))
	}
	var defaults strings.Builder
	flags, _ := cmd.prepare()
	flags.SetOutput(&defaults)
	flags.PrintDefaults()
	if defaults.Len() > 0 {
		fmt.Fprintf(w, "\nFlags:\n%s", &defaults)
	}
	fmt.Fprint(w, "\nExample:\n")
	for line := range strings.SplitSeq(strings.TrimSpace(cmd.example), "\n") {
		fmt.Fprintf(w, "  %s\n", line)
	}
}

func (c command) usage() string { return strings.TrimSpace("btgen " + c.name + " " + c.args) }

var versionCommand = command{
	name:    "version",
	summary: "Print the version of btgen and of the Go that built it",
	example: "btgen version",
	setup:   func(*flag.FlagSet) action { return runVersion },
}

func runVersion(_ context.Context, con console, args []string) error {
	if len(args) > 0 {
		return usagef("unexpected argument %q", args[0])
	}
	_, err := fmt.Fprintf(con.stdout, "btgen %s %s %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}

// version returns the version that the go command recorded. A build from a
// folder has none, and the placeholder in front of a replace means nothing.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(cmp.Or(info.Main.Replace, &info.Main).Version, "(devel)")
	}
	return "(devel)"
}
