// Package trial is the program that the differential test builds around the
// generated trees. It plays each of them in random worlds, beside the
// interpreter, and prints a Report.
package trial

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/internal/testing/difftest/bridge"
	"github.com/btgen/btgen/internal/testing/randedit"
	"github.com/btgen/btgen/ir"
)

// Report is what the program prints, as JSON.
type Report struct {
	Trees    int // how many were tried
	Failures []Failure
}

// Failure is the first way in which one tree broke one property.
type Failure struct {
	Property string
	Archive  string
	Text     string
}

// patience is how long one property may take on one tree. It is far more than
// any needs, and only serves to name a tree whose tick does not end.
const patience = 2 * time.Minute

// Main tries every property on the trees.
func Main(packages ...[]bridge.Generated) {
	effort := flag.Int("effort", 1, "try each property in so many `times` the usual number of worlds")
	only := flag.String("only", "", "try only this `property`")
	flag.Parse()
	debug.SetGCPercent(800) // The logs are much garbage beside a small heap.

	var report Report
	for _, code := range slices.Concat(packages...) {
		c, err := Load(code.Archive)
		if err != nil {
			log.Fatal(err)
		}
		s := newSubject(c, code.Engine(c.Tree))
		if strings.HasPrefix(filepath.Base(c.Path), "seed") {
			if s.versions, err = randedit.New(txtar.Parse([]byte(c.Text)).Files); err != nil {
				log.Fatal(err)
			}
		}
		for _, p := range Properties {
			if *only != "" && p.Name != *only {
				continue
			}
			p.rounds *= *effort
			watchdog := time.AfterFunc(patience*time.Duration(*effort), func() { log.Fatalf("%s does not end on %s", p.Name, code.Archive) })
			if err := p.try(s, filepath.Base(code.Archive)); err != nil {
				report.Failures = append(report.Failures, Failure{p.Name, code.Archive, err.Error()})
			}
			watchdog.Stop()
		}
		report.Trees++
	}
	if err := json.NewEncoder(os.Stdout).Encode(report); err != nil {
		log.Fatal(err)
	}
}

// try checks the property with seeds that follow from the name, so that a graph
// meets the same worlds whichever others are tried with it.
func (p Property) try(s *subject, name string) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v\n%s", r, debug.Stack())
		}
	}()
	if !s.savable && strings.Contains(p.Name, "Snapshot") {
		return nil
	}
	var d dice
	d.mixText(name + p.Name)
	for range p.rounds * s.effort() {
		if err := p.check(s, d.seed()); err != nil {
			return err
		}
	}
	return nil
}

// subject is one tree with both of its engines.
type subject struct {
	tree                   *ir.Tree
	scenarios              []*scenario.Scenario
	interpreted, generated interp.Engine
	vars, params           []*ir.Var
	answerable             []*ir.Func // the requests whose answers have data
	savable                bool       // no var holds a pointer or slice
	events                 []*ir.Event
	versions               *randedit.Graph // nil unless the graph is a random one
	portable               bool            // it has no var of a Go type, so the interpreter can save it
	concatenates           bool            // it uses the one operation that allocates
}

// effort is how many times the usual number of worlds a tree needs, for its size.
func (s *subject) effort() int { return 1 + min(len(s.tree.Nodes)/20, 4) }

func newSubject(c *Case, generated interp.Engine) *subject {
	tree := c.Tree
	s := &subject{
		tree: tree, scenarios: c.Scenarios, interpreted: interp.Interpret(tree), generated: generated,
		vars: tree.Vars(), params: tree.Params(), events: tree.Events(),
	}
	all := slices.Concat(s.vars, tree.PrivateVars())
	s.portable = !slices.ContainsFunc(all, func(v *ir.Var) bool { return v.Type.Kind == ir.Go })
	s.savable = !slices.ContainsFunc(all, func(v *ir.Var) bool { return refers(v.Type) })
	s.answerable = slices.DeleteFunc(tree.Funcs(), func(fn *ir.Func) bool {
		return fn.Kind != ir.RequestFunc || !slices.ContainsFunc(fn.Params, func(p ir.Param) bool { return p.Out })
	})
	for _, n := range tree.Nodes {
		for _, e := range n.Exprs() {
			e.Walk(func(e *ir.Expr) { s.concatenates = s.concatenates || e.Op == ir.OpConcat })
		}
	}
	return s
}

// refers reports whether a value of the type holds a pointer or slice.
func refers(t ir.Type) bool {
	return t.Kind == ir.Go && (t.Go.Form == ir.PointerTo || t.Go.Form == ir.SliceOf || t.Elem != nil && refers(*t.Elem) ||
		t.Struct != nil && slices.ContainsFunc(t.Struct.Fields, func(f *ir.Func) bool { return refers(f.Result) }))
}
