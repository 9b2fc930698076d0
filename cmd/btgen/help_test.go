package main

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

// TestExamples checks that each command's help has an example, with flags that it takes.
func TestExamples(t *testing.T) {
	for _, cmd := range commands() {
		if !strings.Contains(cmd.example, "btgen "+cmd.name) {
			t.Errorf("%s has no example", cmd.name)
		}
		for line := range strings.Lines(cmd.example) {
			if args, ok := strings.CutPrefix(line, "btgen "+cmd.name); ok {
				flags, _ := cmd.prepare()
				if _, err := parseFlags(flags, strings.Fields(args)); err != nil {
					t.Errorf("%s: %v", line, err)
				}
			}
		}
	}
}

// TestManual checks that docs/commands.md names each command, and each flag of
// those that have their section there.
func TestManual(t *testing.T) {
	data, err := os.ReadFile("../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	sections := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n## ")
	for _, cmd := range commands() {
		if !strings.Contains(sections[0], "`"+cmd.name+"`") {
			t.Errorf("the table of commands lacks %s", cmd.name)
		}
		i := slices.IndexFunc(sections, func(s string) bool { return strings.HasPrefix(s, cmd.name+"\n") })
		if i < 0 {
			continue
		}
		flags, _ := cmd.prepare()
		flags.VisitAll(func(f *flag.Flag) {
			if !strings.Contains(sections[i], "`-"+f.Name+"`") && !strings.Contains(sections[i], "`-"+f.Name+" ") {
				t.Errorf("the section on %s lacks -%s", cmd.name, f.Name)
			}
		})
	}
}
