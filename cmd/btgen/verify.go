package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/btgen/btgen/internal/atomicfile"
	"github.com/btgen/btgen/internal/back/gen"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/verify"
	"github.com/btgen/btgen/ir"
)

var verifyCommand = command{
	name:    "verify",
	args:    "[flags] FILE|DIR|DIR/... ...",
	summary: "Prove the properties of graphs, or find scenarios that break them",
	details: `It searches every run that any host could cause. It exits with 0 if every
property is proved, 1 if one is false, and 3 if one is left open. For a tree
without properties, it lists the nodes that can never run. docs/verify.md
describes properties.`,
	example: "btgen verify guard.bt\nbtgen verify -o failures ./...",
	setup: func(flags *flag.FlagSet) action {
		v := &verifier{written: map[string]bool{}, verified: map[*ir.Property]bool{}}
		modelsFlag(flags, &v.models)
		flags.StringVar(&v.dir, "o", "", "write a scenario for each false property into this `folder`")
		flags.BoolVar(&v.json, "json", false, "print the verdicts as JSON")
		flags.BoolVar(&v.strict, "strict", false, "make a node that can never run fail")
		flags.DurationVar(&v.opts.Timeout, "timeout", time.Minute, "leave a property open after this `time`; 0 is no limit")
		flags.IntVar(&v.opts.Memory, "memory", 1024, "leave a property open once it needs so many `MiB`; 0 is no limit")
		return v.run
	},
}

// errOpen makes a command exit with exitOpen after it has printed why.
var errOpen = errors.New("a verdict is open")

type verifier struct {
	models       []string
	opts         verify.Options
	dir          string
	json, strict bool

	written  map[string]bool // the scenarios, in lower case
	verified map[*ir.Property]bool
	worst    verify.Verdict
}

// treeVerdict is what is printed of one tree.
type treeVerdict struct {
	File       string            `json:"file"`
	Tree       string            `json:"tree"`
	Assumed    []string          `json:"assumed"`
	Properties []propertyVerdict `json:"properties"`
	Nodes      []nodeVerdict     `json:"nodes"`
}

type propertyVerdict struct {
	Name     string `json:"name"`
	Pos      string `json:"pos"`
	Verdict  string `json:"verdict"`
	Claim    string `json:"claim,omitempty"`
	Reason   string `json:"reason,omitempty"`
	States   int    `json:"states"`
	Ticks    int    `json:"ticks,omitempty"`
	Steps    string `json:"steps,omitempty"`
	Scenario string `json:"scenario,omitempty"`
}

type nodeVerdict struct {
	Node    string `json:"node"`
	Pos     string `json:"pos"`
	Verdict string `json:"verdict"`
	Reason  string `json:"reason,omitempty"`
}

func (v *verifier) run(ctx context.Context, con console, args []string) error {
	if len(args) == 0 {
		return usagef("no graph files")
	}
	if v.opts.Timeout < 0 || v.opts.Memory < 0 {
		return usagef("a limit cannot be negative")
	}
	v.opts.Memory = min(v.opts.Memory, math.MaxInt>>20) << 20
	v.opts.Progress = func(what string, states int) {
		fmt.Fprintf(con.stderr, "searching %s: %d states so far\n", what, states)
	}
	files, err := loadGraphs(con, reporter{json: v.json}, args, v.models)
	if err != nil {
		return err
	}
	var all []treeVerdict
	show := func(t treeVerdict) {
		if all = append(all, t); !v.json {
			t.print(con.stdout)
		}
	}
	hosts, unsure := v.hosts(ctx, files)
	for _, file := range files {
		v.opts.Host = hosts[load.Abs(file.Path)]
		for _, tree := range file.Trees {
			t, err := v.verify(ctx, tree)
			if unsure && file.Host != nil {
				t.Assumed = append(t.Assumed, "the host's numbers are int and float64 where btgen check finds no Go code that fits")
			}
			if show(t); err != nil {
				return err
			}
		}
	}
	for _, file := range files {
		if t := v.unverified(file); len(t.Properties) > 0 {
			show(t)
		}
	}
	if all == nil {
		return errors.New("found no tree to verify")
	}
	if v.json {
		out := json.NewEncoder(con.stdout)
		out.SetIndent("", "\t")
		out.SetEscapeHTML(false)
		if err := out.Encode(all); err != nil {
			return err
		}
	}
	return [...]error{verify.Open: errOpen, verify.False: errReported}[v.worst]
}

// hosts returns, by the absolute path of each graph, how its Go code has the funcs, since a
// verdict can depend on its number types. It also reports whether that code has mistakes.
func (v *verifier) hosts(ctx context.Context, files []*ir.File) (map[string]map[string]ir.Binding, bool) {
	var inputs load.Inputs
	for _, file := range files {
		inputs.Graphs = append(inputs.Graphs, file.Path)
	}
	plan, hosts := gen.Prepare(ctx, inputs, gen.Options{Load: load.Options{Models: v.models}}), map[string]map[string]ir.Binding{}
	for _, out := range plan.Outputs {
		host := map[string]ir.Binding{}
		for fn, binding := range out.Bindings.Funcs {
			host[fn.Key()] = binding
		}
		hosts[load.Abs(out.File.Path)] = host
	}
	return hosts, plan.GoDiagnostics().HasErrors()
}

// unverified returns the properties of a file that were about no tree, lest they pass for proved.
func (v *verifier) unverified(file *ir.File) treeVerdict {
	t := treeVerdict{File: file.Path, Assumed: []string{}, Nodes: []nodeVerdict{}}
	for _, p := range file.Properties {
		if !v.verified[p] {
			v.worst = max(v.worst, verify.Open)
			t.Properties = append(t.Properties, propertyVerdict{
				Name: p.Name, Pos: p.Pos.String(), Verdict: verify.Open.String(), Claim: p.Claims[0].Text,
				Reason: "it is about no tree: none of this file, or of a named file that uses it, has all its nodes",
			})
		}
	}
	return t
}

func (v *verifier) verify(ctx context.Context, tree *ir.Tree) (t treeVerdict, err error) {
	report := verify.Tree(ctx, tree, v.opts)
	t = treeVerdict{tree.File.Path, tree.Name, report.Assumed, []propertyVerdict{}, []nodeVerdict{}}
	for _, r := range report.Results {
		v.worst, v.verified[r.Property] = max(v.worst, r.Verdict), true
		p := propertyVerdict{
			Name: r.Property.Name, Pos: r.Property.Pos.String(), Verdict: r.Verdict.String(), Reason: r.Reason, States: r.States, Ticks: r.Ticks, Steps: r.Steps,
		}
		if r.Verdict != verify.Proved {
			p.Claim = r.Claim.Text
		}
		if r.Steps != "" && v.dir != "" && err == nil {
			p.Scenario, err = v.write(tree, p)
		}
		t.Properties = append(t.Properties, p)
	}
	if nodes := report.Nodes; nodes != nil {
		for _, n := range nodes.Never {
			if t.Nodes = append(t.Nodes, nodeVerdict{Node: nodeName(n), Pos: n.Pos.String(), Verdict: "never"}); v.strict {
				v.worst = verify.False
			}
		}
		for _, n := range nodes.Open {
			t.Nodes, v.worst = append(t.Nodes, nodeVerdict{nodeName(n), n.Pos.String(), "open", nodes.Reason}), max(v.worst, verify.Open)
		}
	}
	return t, err
}

// nodeName returns a node as it is written, with the calls of subtrees that lead to it.
func nodeName(n *ir.Node) string {
	name := strings.TrimSuffix(n.Word()+"("+n.Text+")", "()")
	if n.Label != "" {
		name += " " + strconv.Quote(n.Label)
	}
	for n = n.Parent; n != nil; n = n.Parent {
		if n.Kind == ir.Subtree {
			name += fmt.Sprintf(" in %s (line %d)", n.Name, n.Pos.Line)
		}
	}
	return name
}

// write writes the counter-example of a property, and returns its path.
func (v *verifier) write(tree *ir.Tree, p propertyVerdict) (string, error) {
	name := p.Name
	for i := 1; v.written[strings.ToLower(name)]; i++ {
		name = strings.TrimSuffix(fmt.Sprintf("%s.%s.%d", p.Name, tree.Name, i), ".1")
	}
	v.written[strings.ToLower(name)] = true
	if err := os.MkdirAll(v.dir, 0o777); err != nil {
		return "", err
	}
	graph, err := filepath.Rel(load.Abs(v.dir), load.Abs(tree.File.Path))
	if err != nil {
		graph = load.Abs(tree.File.Path)
	}
	path := filepath.Join(v.dir, name+".txtar")
	text := fmt.Sprintf("The property %s is false.\n%s: %s.\n-- scenario --\ngraph %q\ntree %s\n%s", p.Name, p.Claim, p.Reason, filepath.ToSlash(graph), tree.Name, p.Steps)
	return path, atomicfile.Write(path, []byte(text))
}

func (t treeVerdict) print(w io.Writer) {
	fmt.Fprintln(w, strings.TrimSuffix(t.File+": tree "+t.Tree, " tree "))
	for _, p := range t.Properties {
		if fmt.Fprintf(w, "%-6s %s (%d states)\n", p.Verdict, p.Name, p.States); p.Claim != "" {
			fmt.Fprintf(w, "\t%s: %s: %s\n", p.Pos, p.Claim, p.Reason)
		}
		if p.Scenario != "" {
			fmt.Fprintf(w, "\twrote %s\n", p.Scenario)
			continue
		}
		for line := range strings.Lines(p.Steps) {
			fmt.Fprint(w, "\t\t", line)
		}
	}
	for _, n := range t.Nodes {
		if n.Reason == "" {
			fmt.Fprintf(w, "%s: %s can never run\n", n.Pos, n.Node)
		} else {
			fmt.Fprintf(w, "%s: whether %s can run is open: %s\n", n.Pos, n.Node, n.Reason)
		}
	}
	if len(t.Properties)+len(t.Nodes) == 0 {
		fmt.Fprintln(w, "no properties; every node can run")
	}
	if len(t.Assumed) > 0 {
		fmt.Fprintf(w, "assumed:\n\t%s\n", strings.Join(t.Assumed, "\n\t"))
	}
}
