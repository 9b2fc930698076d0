package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/check"
	"github.com/btgen/btgen/internal/diag"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

func mustCheck(t testing.TB, src string) *ir.File {
	t.Helper()
	f, list := check.Source("graph.bt", []byte(src))
	if f == nil {
		t.Fatalf("%s\nin:\n%s", list, src)
	}
	return f
}

func equal[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestNodesAreNumberedInFileOrder(t *testing.T) {
	tree := mustCheck(t, `
		condition sees(range float)
		action walk()
		subtree stroll(d duration) { time_limit(d*2) "slowly" { walk } }
		tree T {
			machine {
				goto(b, when: sees(3))
				state(a) { run { stroll( 1s ); sees(range: 1) }; goto(b, after: success); enter { success } }
				state(b)
			}
		}`).Trees[0]
	var got []string
	for i, n := range tree.Nodes {
		parent := rt.NodeID(-1)
		if n.Parent != nil {
			parent = n.Parent.ID
		}
		if int(n.ID) != i || n.Parent != nil && !slices.Contains(n.Parent.Children, n) {
			t.Errorf("node %d is out of place", i)
		}
		got = append(got, fmt.Sprintf("%d %s %s (%s) %q", parent, n.Kind, n.Name, n.Text, n.Label))
	}
	equal(t, "nodes", []string{
		`-1 machine  () ""`,
		`0 state a (a) ""`,
		`1 run  () ""`,
		`2 subtree stroll (1s) ""`,
		`3 time_limit  (d * 2) "slowly"`,
		`4 action walk () ""`,
		`2 condition sees (range: 1) ""`,
		`1 enter  () ""`,
		`7 success  () ""`,
		`0 state b (b) ""`,
	}, got)
	when, after := tree.Root.Gotos[0], tree.Nodes[1].Gotos[0]
	if when.Target != tree.Nodes[9] || after.Target != tree.Nodes[9] || after.After != rt.Success || when.Text != "b, when: sees(3)" {
		t.Errorf("gotos: %+v and %+v", when, after)
	}
}

func TestOptionsAndDefaults(t *testing.T) {
	tests := map[string]ir.Node{
		"selector(abort: both)":                   {AbortSelf: true, AbortLower: true},
		"selector(abort: none, next: pass)":       {Next: ir.NextPass},
		"sequence(memory: always)":                {Memory: ir.MemoryAlways},
		"reactive_selector(cancel: after)":        {CancelAfter: true},
		"together":                                {Need: 1},
		"together(until: all, fail_at: 1)":        {Need: 1, UntilAll: true, FailAt: 1},
		"together(skipped: wait)":                 {Need: 1, SkipWaits: true},
		"time_limit":                              {Result: rt.Timeout},
		"time_limit(1, result: blocked)":          {Result: rt.Blocked},
		"time_limit(duration: 1, check: after)":   {Result: rt.Timeout, CheckAfter: true},
		"guard(true, abort: self, else: skipped)": {AbortSelf: true, Else: rt.Skipped},
		"repeat(until: failure, next: tick)":      {UntilFailure: true, Next: ir.NextTick},
		"repeat(2, result: last)":                 {LastResult: true},
		"cooldown(1, from: start)":                {FromStart: true},
		"map(timeout: failure)":                   {Rewrites: []ir.Rewrite{{From: rt.Timeout, To: rt.Failure}}},
		"optional":                                {Rewrites: []ir.Rewrite{{From: rt.Failure, To: rt.Success}, {From: rt.Blocked, To: rt.Success}}},
	}
	for head, want := range tests {
		got := *mustCheck(t, "tree T { "+head+" { running } }").Trees[0].Root
		got.Kind, got.Pos, got.Text, got.Children, got.Expr, got.Timer, got.Vars = 0, ir.Pos{}, "", nil, nil, nil, nil
		equal(t, head, want, got)
	}
}

// A new row or option in the table of kinds must not be accepted and then ignored.
func TestEveryOptionIsRead(t *testing.T) {
	for _, kind := range ir.Kinds() {
		for _, name := range slices.Concat(kind.Info().Args, kind.Info().Options) {
			node := fmt.Sprintf("%s(%s: 1 + true)", kind, name)
			switch kind {
			case ir.State:
				node = "machine { " + node + " }"
			case ir.On:
				node = "try { success; " + node + " }"
			case ir.Set:
				node = strings.Replace(node, "(value", "(n, value", 1)
			}
			_, list := check.Source("graph.bt", []byte("var n int\ntree T { "+node+" }"))
			read := func(d diag.Diagnostic) bool {
				return d.Pos.Column > len("tree T { ")+strings.Index(node, "1 + true") && d.Code != "unknown-option"
			}
			if !slices.ContainsFunc(list, read) {
				t.Errorf("%s gives:\n%s", node, list)
			}
		}
	}
}

func TestEachCallHasItsOwnState(t *testing.T) {
	tree := mustCheck(t, `
		var total int
		timer shared
		command add(out to int, n int)
		composite turns(step int) { var next int = 3 }
		subtree inner(out sum int, w int) {
			var tries int = w + 1
			keep seen bool
			random_selector { weight(w) { cooldown(1s) { cooldown(1s, timer: shared) { turns(w) { add(sum, tries); set(sum, 0) } } } } }
		}
		subtree outer(out sum int) { inner(sum, 2.0) }
		tree T { sequence { outer(total); inner(total, 5) } }`).Trees[0]
	var vars []string
	for _, v := range tree.PrivateVars() {
		vars = append(vars, fmt.Sprint(v.Owner.ID, " ", v.Name, " ", v.Init.Int, " ", v.Kept))
	}
	equal(t, "private vars", []string{"2 tries 3 false", "2 seen 0 true", "7 next 3 false", "10 tries 6 false", "10 seen 0 true", "15 next 3 false"}, vars)
	equal(t, "timers", 3, len(tree.Timers()))
	equal(t, "weights", []int{2, 5}, []int{tree.Nodes[4].Weight, tree.Nodes[12].Weight})
	total := tree.File.Vars[0]
	for _, call := range []*ir.Node{tree.Nodes[2], tree.Nodes[10]} {
		turns := tree.Nodes[call.ID+5]
		add, set := turns.Children[0], turns.Children[1]
		if add.Args[0].Var != total || add.Args[1].Var != call.Vars[0] || set.Var != total || turns.Args[1].Var != turns.Vars[0] {
			t.Errorf("the vars below node %d are not its own", call.ID)
		}
	}
}

func TestScoresShareOneType(t *testing.T) {
	root := mustCheck(t, "var n int\ntree T { utility_selector { score(n) { success }; score(2) { success }; score(0.5) { success } } }").Trees[0].Root
	var got []string
	for _, c := range root.Children {
		got = append(got, show(c.Expr))
	}
	equal(t, "scores", []string{"(float n)", "2f", "0.5f"}, got)
}

func TestDocs(t *testing.T) {
	f := mustCheck(t, `
		// A heading.

		// Two
		// lines.
		// btgen:ignore unused
		var a int
		/* A block. */
		action b()
		// Stands apart.

		event c`)
	equal(t, "docs", []string{"Two\nlines.", "A block.", ""}, []string{f.Vars[0].Doc, f.Funcs[0].Doc, f.Events[0].Doc})

	f = mustCheck(t, `
		var gap int // In metres.
		// Above.
		var away bool // Beside.
		var spare int // btgen:ignore unused`)
	equal(t, "docs beside", []string{"In metres.", "Above.", ""}, []string{f.Vars[0].Doc, f.Vars[1].Doc, f.Vars[2].Doc})
}

func TestUsedFilesAreCheckedOnce(t *testing.T) {
	c := inMemory(txtar.Parse([]byte(`
-- orc.bt --
use "lib/common.bt"
tree Orc { spare }
-- elf.bt --
use "lib/../lib/common.bt"
tree Elf { idle }
-- lib/common.bt --
host NPC
action idle()
action spare()
tree Plain { idle }
`)).Files)
	_, alone := c.File("lib/common.bt")
	orc, _ := c.File("orc.bt")
	elf, _ := c.File("elf.bt")
	common, shared := c.File("lib/common.bt")
	if orc.Uses[0] != common || elf.Uses[0] != common || !common.Shared || orc.Host != common.Host || len(common.Trees) != 1 {
		t.Errorf("the used file is not shared: %+v", common)
	}
	equal(t, "before it is used", "lib/common.bt:3:8: warning: action spare is unused [unused]", alone.String())
	equal(t, "once it is used", "", shared.String())
}

func TestSilenceServesLaterStages(t *testing.T) {
	c := inMemory([]txtar.File{{Name: "g.bt", Data: []byte("var a []int // btgen:ignore shared-var\nvar b []int\n")}})
	f, _ := c.File("g.bt")
	list := diag.List{
		{Pos: f.Vars[0].Pos, Severity: diag.Warning, Code: "shared-var"},
		{Pos: f.Vars[1].Pos, Severity: diag.Warning, Code: "shared-var"},
		{Pos: f.Vars[0].Pos, Severity: diag.Error, Code: "shared-var"},
	}
	equal(t, "what is left", list[1:], c.Silence(list))
}
