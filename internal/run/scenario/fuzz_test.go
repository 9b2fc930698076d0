package scenario

import (
	"bytes"
	"strings"
	"testing"

	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/front/source"
	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
)

// FuzzScenario reads any archive, and plays its scenarios on one tree that has
// every kind of leaf and value. It loads no graph that the input names, so it
// opens no file.
func FuzzScenario(f *testing.F) {
	home, _ := Read("a.txtar", []byte(graph+"reset\n"))
	tree, list := home.Tree(home.Scenarios[0], load.Options{})
	if tree == nil {
		f.Fatal(list)
	}
	const script = `-- scenario --
seed 1
set s "a // b" // c
set f 1e-3
set post {1, "2"}
set temper alert
set near(2) true
set walk.left 0x10
script walk({1, "2"}) running success
script wrap run(0) forward run(0) cancel(0) run(0) running
send noise
tick 1s
> do say("a // b", 1ms): success // d
> tick: running
	tick 0.5
complete fetch#1 failure
show n f s ok temper post
> var post: {}
stop timeout
reset
-- scenario two --
tick -1s
`
	for _, form := range forms {
		f.Add([]byte(form(script)))
	}
	for _, src := range sampleFiles(f) {
		f.Add(src)
	}
	newAgent := interp.Interpret(tree)
	f.Fuzz(func(t *testing.T, src []byte) {
		a, results := playOn(t, tree, newAgent, src)
		if results == nil {
			return
		}
		once := mustUpdate(t, a, results)
		a, results = playOn(t, tree, newAgent, once)
		if results == nil {
			t.Fatalf("the update cannot be played:\n%s", once)
		}
		for _, r := range results {
			if err := r.Err(); err != nil {
				t.Fatalf("the update does not pass: %v\n%s", err, once)
			}
		}
		if twice := mustUpdate(t, a, results); !bytes.Equal(twice, once) {
			t.Fatalf("a second update changes\n%q to\n%q", once, twice)
		}
	})
}

// playOn returns no results if the archive has a mistake, which must have a place.
func playOn(t *testing.T, tree *ir.Tree, newAgent interp.Engine, src []byte) (*Archive, []*Result) {
	a, list := Read("a.txtar", src)
	var results []*Result
	if a != nil {
		if text, _ := source.Decode("", mustUpdate(t, a, nil)); text != a.text {
			t.Fatalf("the archive is stored as %q", text)
		}
		for _, s := range a.Scenarios {
			r, errs := s.Play(tree, newAgent)
			results, list = append(results, r), append(list, errs...)
		}
	}
	for _, d := range list {
		if d.Pos.Line < 1 || d.Pos.Column < 1 || !strings.HasPrefix(d.String(), "a.txtar:") {
			t.Fatalf("a mistake has no place: %v", d)
		}
	}
	if a == nil && !list.HasErrors() {
		t.Fatal("the archive is refused without an error")
	}
	if list.HasErrors() {
		return nil, nil
	}
	return a, results
}
