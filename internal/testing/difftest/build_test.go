package difftest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/btgen/btgen/internal/testing/difftest/trial"
)

// gcflags returns the go command's flag that gives the compiler these flags for
// the module's own packages. Debug information would take a third of its time.
func gcflags(flags ...string) string {
	return "-gcflags=" + trialPath + "/...=-dwarf=false " + strings.Join(flags, " ")
}

// run builds the program with the tags and runs it. It returns the failures by
// the name of their property.
func (m *module) run(t *testing.T, tags string, args ...string) map[string][]failure {
	t.Helper()
	imports, lists, trees := "", "", 0
	for _, pkg := range m.packages {
		imports += fmt.Sprintf("import %q\n", trialPath+"/"+pkg.name)
		lists, trees = lists+pkg.name+".Trees, ", trees+pkg.trees
	}
	m.write(t, "main.go", fmt.Appendf(nil, "package main\n\nimport %q\n%s\nfunc main() { trial.Main(%s) }\n",
		modulePath+"/internal/testing/difftest/trial", imports, lists))
	program, flags := filepath.Join(m.dir, "trial"+tags+".exe"), gcflags()
	if tags != "" {
		flags = gcflags("-l") // Only the count of allocations, which tracing leaves out, depends on inlining.
	}
	m.goCommand(t, nil, "build", "-tags", tags, flags, "-ldflags=-w", "-o", program)

	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var report trial.Report
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	if report.Trees != trees {
		t.Errorf("%d trees were tried, want %d", report.Trees, trees)
	}
	failures := map[string][]failure{}
	for _, f := range report.Failures {
		failures[f.Property] = append(failures[f.Property], failure{m.cases[f.Archive], f.Text})
	}
	return failures
}

// onPackages runs go build or go vet on the packages, and returns what it prints.
func (m *module) onPackages(t *testing.T, env []string, args ...string) []byte {
	t.Helper()
	for _, pkg := range m.packages {
		args = append(args, "./"+pkg.name)
	}
	return m.goCommand(t, env, args...)
}

// goCommand runs the go command in the module, and returns what it prints. Collecting
// less garbage saves a fifth of the compiler's time.
func (m *module) goCommand(t *testing.T, env []string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = m.dir
	cmd.Env = slices.Concat(os.Environ(), []string{"GOWORK=" + filepath.Join(m.dir, "go.work"), "GOFLAGS=-buildvcs=false", "GOGC=400"}, env)
	out, err := cmd.CombinedOutput()
	if err != nil {
		m.blame(t, out)
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out[:min(len(out), 4000)])
	}
	return out
}

// blame shows the smallest graph whose code a tool's complaints name.
func (m *module) blame(t *testing.T, complaints []byte) {
	t.Helper()
	var failures []failure
	for _, pkg := range m.packages {
		for _, out := range pkg.outputs {
			var lines []byte
			for line := range bytes.Lines(complaints) {
				if bytes.Contains(line, []byte(string(filepath.Separator)+out.name+":")) {
					lines = append(lines, line...)
				}
			}
			if lines != nil {
				failures = append(failures, failure{out.of, string(lines)})
			}
		}
	}
	reportSmallest(t, failures)
}
