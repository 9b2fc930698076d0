package difftest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/btgen/btgen/internal/difftest/randgraph"
	"github.com/btgen/btgen/internal/difftest/trial"
)

func TestGeneratedCode(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a large program")
	}
	m := generate(t)
	if !t.Run("Plain", func(t *testing.T) { m.try(t, "") }) {
		return // The rest would only say the same again.
	}
	t.Run("Traced", func(t *testing.T) { m.try(t, "bttrace") })

	trees := "./trees..."
	t.Run("Vet", func(t *testing.T) { m.goCommand(t, nil, "vet", trees) })
	t.Run("Arm64", func(t *testing.T) { m.goCommand(t, []string{"GOOS=linux", "GOARCH=arm64"}, "build", trees) })
	t.Run("Wasm", func(t *testing.T) { m.goCommand(t, []string{"GOOS=js", "GOARCH=wasm"}, "build", trees) })
}

// generate writes a module with the code of the cases and the random graphs.
func generate(t *testing.T) *module {
	dir, err := filepath.Abs(cmp.Or(os.Getenv("BTGEN_DIFF_DIR"), t.TempDir()))
	if err != nil {
		t.Fatal(err)
	}
	m := newModule(dir)

	var paths []string
	first, chosen := number(t, "BTGEN_DIFF_SEED", 0)
	if !chosen {
		paths = casePaths(t)
	}
	count, _ := number(t, "BTGEN_DIFF_GRAPHS", randgraph.Usual)
	for i := range count {
		paths = append(paths, m.write(t, fmt.Sprintf("graphs/seed%d.txtar", first+i), trial.RandomCase(first+i)))
	}

	var failures []failure
	for _, path := range paths {
		c, err := trial.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := m.add(t, c); err != nil {
			failures = append(failures, failure{c, err.Error()})
		}
	}
	reportSmallest(t, failures)
	m.finish(t)
	return m
}

func casePaths(t *testing.T) []string {
	dir, err := filepath.Abs(filepath.Join(checkout, "testdata", "cases"))
	if err != nil {
		t.Fatal(err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil || len(entries) == 0 {
		t.Fatalf("no cases in %s: %v", dir, err)
	}
	var paths []string
	for _, e := range entries {
		paths = append(paths, filepath.Join(dir, e.Name()))
	}
	return paths
}

// number returns the value of an environment variable, and whether it is set.
func number(t *testing.T, name string, usual uint64) (uint64, bool) {
	text := os.Getenv(name)
	if text == "" {
		return usual, false
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return n, true
}

// try builds the program with the tags, runs it, and reports on each property.
func (m *module) try(t *testing.T, tags string) {
	program := filepath.Join(m.dir, "trial"+tags+".exe")
	m.goCommand(t, nil, "build", "-tags", tags, "-ldflags=-w", "-o", program)

	cmd := exec.CommandContext(t.Context(), program)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var report trial.Report
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	if report.Trees != len(m.cases) {
		t.Errorf("%d trees were tried, want %d", report.Trees, len(m.cases))
	}
	for _, p := range trial.Properties {
		t.Run(p.Name, func(t *testing.T) {
			var failures []failure
			for _, f := range report.Failures {
				if f.Property == p.Name {
					failures = append(failures, failure{m.cases[f.Archive], f.Text})
				}
			}
			reportSmallest(t, failures)
		})
	}
}

type failure struct {
	*trial.Case
	text string
}

// reportSmallest fails the test with the smallest graph that failed, if any did.
func reportSmallest(t *testing.T, failures []failure) {
	t.Helper()
	if len(failures) == 0 {
		return
	}
	slices.SortFunc(failures, func(a, b failure) int {
		return cmp.Or(cmp.Compare(len(a.Tree.Nodes), len(b.Tree.Nodes)), cmp.Compare(len(a.Text), len(b.Text)), cmp.Compare(a.Path, b.Path))
	})
	var names, nodes []string
	for _, f := range failures[:min(len(failures), 20)] {
		names = append(names, strings.TrimSuffix(filepath.Base(f.Path), ".txtar"))
	}
	smallest := failures[0]
	for _, n := range smallest.Tree.Nodes {
		nodes = append(nodes, fmt.Sprint(n.ID, ":", n.Word()))
	}
	t.Errorf("%d graphs fail; from the smallest up: %s\n\n%s\nnodes: %s\n\n%s",
		len(failures), strings.Join(names, " "), smallest.Text, strings.Join(nodes, " "), smallest.text)
}
