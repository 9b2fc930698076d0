package difftest

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/btgen/btgen/emit"
	"github.com/btgen/btgen/internal/testing/difftest/trial"
)

func TestGeneratedCode(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a large program")
	}
	s := readSettings(t)
	m := generate(t, s)
	if s.usual {
		t.Run("Variety", m.checkVariety)
	}
	if !t.Run("Plain", func(t *testing.T) { m.try(t, s, "") }) {
		return // The rest would only say the same again.
	}
	// What follows seldom depends on rare graphs, so the usual run saves time.
	sample := m
	if s.usual {
		sample = m.sample()
	}
	if !full {
		m = sample
	}
	t.Run("Traced", func(t *testing.T) { m.try(t, s, "bttrace") })
	t.Run("Vet", func(t *testing.T) { m.onPackages(t, nil, "vet") })
	t.Run("Text", sample.checkText)
	if !full {
		return
	}
	t.Run("Wasm", func(t *testing.T) { sample.onPackages(t, []string{"GOOS=js", "GOARCH=wasm"}, "build", gcflags()) })
	t.Run("Arm64", func(t *testing.T) {
		// Unlike amd64, arm64 fuses a multiplication and an addition wherever Go allows it.
		fused := regexp.MustCompile(`(?m)^.*\tFN?M(ADD|SUB)[SD]\t.*\n`)
		if found := fused.FindAll(sample.onPackages(t, []string{"GOOS=linux", "GOARCH=arm64"}, "build", gcflags("-S")), -1); found != nil {
			m.blame(t, bytes.Join(found, nil))
			t.Errorf("%d multiply-adds are fused, such as\n%s", len(found), found[0])
		}
	})
}

// generate writes a module with the code of the cases and the random graphs.
func generate(t *testing.T, s settings) *module {
	m := newModule(s.dir)
	var failures []failure
	add := func(group, path string) {
		c, err := trial.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := m.add(t, group, c); err != nil {
			failures = append(failures, failure{c, err.Error()})
		}
	}
	for _, path := range s.cases {
		add(caseGroup, path)
	}
	for i := range s.graphs {
		add(randomGroup, m.write(t, fmt.Sprintf("graphs/seed%d.txtar", s.first+i), trial.RandomCase(s.first+i)))
	}
	reportSmallest(t, failures)
	m.finish(t)
	return m
}

// try builds the program with the tags, runs it, and reports on each property.
func (m *module) try(t *testing.T, s settings, tags string) {
	failures := m.run(t, tags, fmt.Sprint("-effort=", s.effort))
	for _, p := range trial.Properties {
		t.Run(p.Name, func(t *testing.T) {
			list := failures[p.Name]
			if s.shrink && len(list) > 0 {
				list = append(list, shrink(t, slices.MinFunc(list, smaller), p.Name, tags, s.effort))
			}
			reportSmallest(t, list)
		})
	}
}

// checkVariety checks that the run meets each form that the emitter can give a
// tree. The tests of randgraph do the same for the language.
func (m *module) checkVariety(t *testing.T) {
	marks := map[string]string{
		"a tick that is split into several functions": ") tickPart2(",
		"a clamped int": ".Clamp[uint", "a float that becomes a float32": ".Float32(", "a member that is a field": "(h.Int)",
	}
	counts := map[string]int{}
	for _, pkg := range m.packages {
		for _, out := range pkg.outputs {
			switch {
			case len(out.file.Trees) == 0:
				counts["a used file"]++
			case out.file.Host == nil:
				counts["a generated interface as its host"]++
			case out.bindings.HostIsInterface:
				counts["an interface of its own as its host"]++
			default:
				counts["a struct as its host"]++
			}
			for form, mark := range marks {
				if bytes.Contains(out.code, []byte(mark)) {
					counts[form]++
				}
			}
		}
	}
	for _, form := range slices.AppendSeq([]string{
		"a used file", "a generated interface as its host", "an interface of its own as its host",
		"a struct as its host",
	}, maps.Keys(marks)) {
		if counts[form] < 4 {
			t.Errorf("only %d graphs have %s", counts[form], form)
		}
	}
	t.Log(counts)
}

// checkText checks that the code is formatted, and that it is the same each time.
func (m *module) checkText(t *testing.T) {
	var failures []failure
	for _, pkg := range m.packages {
		for _, out := range pkg.outputs {
			if formatted, _ := format.Source(out.code); !bytes.Equal(formatted, out.code) {
				failures = append(failures, failure{out.of, "gofmt would change " + out.name})
			}
			if again, _ := emit.File(out.file, out.bindings); !bytes.Equal(again, out.code) {
				failures = append(failures, failure{out.of, out.name + " differs when it is generated again"})
			}
		}
	}
	reportSmallest(t, failures)
}

type failure struct {
	*trial.Case
	text string
}

func smaller(a, b failure) int {
	return cmp.Or(cmp.Compare(len(a.Tree.Nodes), len(b.Tree.Nodes)), cmp.Compare(len(a.Text), len(b.Text)), cmp.Compare(a.Path, b.Path))
}

// reportSmallest fails the test with the smallest graph that failed, if any did.
func reportSmallest(t *testing.T, failures []failure) {
	t.Helper()
	if len(failures) == 0 {
		return
	}
	slices.SortFunc(failures, smaller)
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
