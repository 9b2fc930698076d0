package verify

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/ir"
)

func treeOf(t testing.TB, text string) *ir.Tree {
	t.Helper()
	file, list := check.Source("graph.bt", []byte(text))
	if file == nil {
		t.Fatalf("%s\n%s", list, text)
	}
	return file.Trees[0]
}

var wantComment = regexp.MustCompile(`// (proved|false|open|never)\b ?(.*)`)

// TestVerdicts verifies each graph in testdata. A comment beside a property gives its
// verdict and a part of its reason or steps, and "never" marks a node that cannot run.
func TestVerdicts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range archive.Files {
			t.Run(f.Name, func(t *testing.T) { checkVerdicts(t, string(f.Data)) })
		}
	}
	if paths == nil {
		t.Error("there are no graphs")
	}
}

func checkVerdicts(t *testing.T, text string) {
	report := Tree(context.Background(), treeOf(t, text), Options{Memory: 32 << 20})
	got := map[int][2]string{}
	for _, r := range report.Results {
		got[r.Property.Pos.Line] = [2]string{r.Verdict.String(), r.Reason + "\n" + r.Steps}
	}
	if nodes := report.Nodes; nodes != nil {
		for _, n := range nodes.Never {
			got[n.Pos.Line] = [2]string{"never"}
		}
		for _, n := range nodes.Open {
			got[n.Pos.Line] = [2]string{"open", nodes.Reason}
		}
	}
	for i, line := range strings.Split(text, "\n") {
		want := append(wantComment.FindStringSubmatch(line), "", "", "")
		if got := got[i+1]; got[0] != want[1] || !strings.Contains(got[1], want[2]) {
			t.Errorf("%s\ngot %s: %s", line, got[0], got[1])
		}
	}
}

func exampleTrees(t testing.TB, name string) (trees []*ir.Tree) {
	for _, path := range load.GraphsIn("../../../examples/" + name) {
		file, list := load.New().File(path)
		if file == nil {
			t.Fatal(list)
		}
		trees = append(trees, file.Trees...)
	}
	return trees
}

// prove requires each property to be proved, or else each node to run, and returns the number of states.
func prove(t testing.TB, trees ...*ir.Tree) (states int) {
	for _, tree := range trees {
		report := Tree(context.Background(), tree, Options{Memory: 1 << 30})
		for _, r := range report.Results {
			if states += r.States; r.Verdict != Proved {
				t.Errorf("%s is %v: %s\n%s", r.Property.Name, r.Verdict, r.Reason, r.Steps)
			}
		}
		if nodes := report.Nodes; nodes != nil {
			if states += nodes.States; nodes.Never != nil || nodes.Open != nil {
				t.Errorf("not every node runs: %+v", nodes)
			}
		}
	}
	return states
}

var examples = []string{"sentry", "heist", "boss"}

func TestExamples(t *testing.T) {
	for _, name := range examples {
		trees := exampleTrees(t, name)
		if prove(t, trees...); trees == nil || trees[0].File.Properties == nil {
			t.Errorf("%s has no properties", name)
		}
	}
}

// The manual's graphs are true, apart from the mistake that the guide is about.
func TestManual(t *testing.T) {
	for page, want := range map[string][]Verdict{"verify.md": {Proved}, "guides/proving.md": {False, Proved}} {
		text, err := os.ReadFile("../../../docs/" + page)
		if err != nil {
			t.Fatal(err)
		}
		var got []Verdict
		manual := strings.ReplaceAll(string(text), "\r\n", "\n")
		for _, block := range regexp.MustCompile("(?s)```bt\n(.*?)```").FindAllStringSubmatch(manual, -1) {
			worst := Proved
			for _, r := range Tree(context.Background(), treeOf(t, block[1]), Options{}).Results {
				if worst = max(worst, r.Verdict); !strings.Contains(manual, r.Steps) {
					t.Errorf("%s lacks\n%s", page, r.Steps)
				}
			}
			got = append(got, worst)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", page, got, want)
		}
	}
}

// checklist returns BehaVerify's checklist: a backup runs if, and only if, its check has failed.
func checklist(pairs int, leaf string) string {
	var declarations, nodes strings.Builder
	for i := range pairs {
		fmt.Fprintf(&declarations, `condition check%d()
%s fix%[1]d()
property backs_up%[1]d { always(!failed(check%[1]d) || called(fix%[1]d)) }
property only_then%[1]d { always(!succeeded(check%[1]d) || !entered(fix%[1]d)) }
`, i, leaf)
		fmt.Fprintf(&nodes, "selector { check%d; fix%[1]d }\n", i)
	}
	return fmt.Sprintf("%stree Checklist { sequence {\n%s} }\n", &declarations, &nodes)
}

func TestChecklistGrowsLinearly(t *testing.T) {
	for _, leaf := range []string{"command", "action"} {
		const pairs = 20
		if states := prove(t, treeOf(t, checklist(pairs, leaf))) / (2 * pairs); states > 10*pairs {
			t.Errorf("%d pairs with a %s take %d states for each property", pairs, leaf, states)
		}
	}
}

// largeTree returns a tree of a little over 2,000 nodes, whose 50 conditions are read all over it.
func largeTree() string {
	var b strings.Builder
	for i := range 50 {
		fmt.Fprintf(&b, "condition c%d()\naction a%[1]d()\n", i)
	}
	b.WriteString("member hp int\ncommand log()\ntree Large { guard(hp > 0, abort: self) { selector {\n")
	for job := range 25 {
		fmt.Fprintf(&b, "cooldown(%ds) { guard(c%[1]d) { sequence {\n", job+1)
		for step := range 13 {
			i := (job*13 + step) % 50
			fmt.Fprintf(&b, "selector { c%d; time_limit(2s, result: failure) { sequence { log; a%[1]d } } }\n", i)
		}
		b.WriteString("} } }\n")
	}
	return b.String() + "} } }\n"
}

func TestLimits(t *testing.T) {
	tree := treeOf(t, "var n int\ntree T { set(n, n + 2) }\nproperty even { always(n != 7) }")
	stopped, stop := context.WithCancel(context.Background())
	stop()
	for want, report := range map[string]*Report{
		"limit of 1 MiB": Tree(context.Background(), tree, Options{Memory: 1 << 20}),
		"limit of 1ms":   Tree(context.Background(), tree, Options{Timeout: time.Millisecond}),
		"canceled":       Tree(stopped, tree, Options{}),
	} {
		if r := report.Results[0]; r.Verdict != Open || !strings.Contains(r.Reason, want) {
			t.Errorf("got %v: %s, want %s", r.Verdict, r.Reason, want)
		}
	}
}

func BenchmarkVerify(b *testing.B) {
	run := func(name string, trees ...*ir.Tree) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				b.ReportMetric(float64(prove(b, trees...)), "states")
			}
		})
	}
	run("Checklist60Commands", treeOf(b, checklist(60, "command")))
	run("Checklist60Actions", treeOf(b, checklist(60, "action")))
	run("Nodes2000", treeOf(b, largeTree()))
	run("Nodes2000Property", treeOf(b, largeTree()+"property p { always(hp > 0 || !active(a7)) }"))
	for _, name := range examples {
		run(name, exampleTrees(b, name)...)
	}
}

func TestAHostWithOtherNumbers(t *testing.T) {
	const graph = `type Foe { rank int }
member level int
member speed float
member laps float
member foe Foe
query near(n int) bool
var top float
command fire()
tree T {
	selector {
		guard(top > 0.1) { fire }
		guard(speed <= 0.1 && level < 300 && foe.rank > 0 && near(1) && laps > 0) { set(top, speed) "keep" }
	}
}
`
	result := func(from, to ir.Number) ir.Binding { return ir.Binding{Result: &ir.Conversion{From: from, To: to}} }
	small := ir.Number{Bits: 8, Unsigned: true}
	host := map[string]ir.Binding{
		"level": result(small, ir.GoInt), "Foe.rank": result(small, ir.GoInt), "speed": result(ir.GoFloat32, ir.GoFloat64),
		"laps": result(small, ir.GoFloat64), "near": {Params: []*ir.Conversion{{From: ir.GoInt, To: small}}},
	}
	for claim, want := range map[string][2]Verdict{
		"never(called(fire))":                        {Proved, Open}, // The float32 that is nearest to 0.1 is above it.
		"reachable(called(fire))":                    {False, Open},
		"never(succeeded(keep) && speed > 0.1)":      {Proved, Proved},
		"reachable(level > 200 && speed < 0.3)":      {Proved, Proved},
		"reachable(level > 255)":                     {Proved, Open},
		"reachable(foe.rank > 9)":                    {Proved, Proved},
		"reachable(foe.rank < 0)":                    {Proved, Open},
		"reachable(laps > 1 && laps < 2)":            {Proved, Open},
		"reachable(speed > 1 && speed < 1.00000001)": {Proved, Open},
		"reachable(near(1) != near(2))":              {Proved, Proved},
		"reachable(near(300) != near(400))":          {Proved, Open},
		"always(level < 100)":                        {False, False},
	} {
		tree := treeOf(t, graph+"property p { "+claim+" }")
		for i, opts := range []Options{{}, {Host: host}} {
			if r := Tree(t.Context(), tree, opts).Results[0]; r.Verdict != want[i] {
				t.Errorf("with %d bindings, %s is %s: %s", len(opts.Host), claim, r.Verdict, r.Reason)
			}
		}
	}
}
