package verify

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/internal/testing/difftest/randgraph"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// These tests hold the search against hosts that share nothing with it. BTGEN_VERIFY_GRAPHS
// says how many graphs each tries.
func graphs(usual int) uint64 {
	n, _ := strconv.Atoi(os.Getenv("BTGEN_VERIFY_GRAPHS"))
	return uint64(cmp.Or(n, usual))
}

// plainHost decides everything by its choose, and notes what happens to each node.
type plainHost struct {
	vars    []*ir.Var // that the tree reads and never writes
	events  []*ir.Event
	agent   interp.Agent
	choose  func(n int) int
	value   func(ir.Type) interp.Value
	reads   map[string]interp.Value
	tickets []ticket
	facts   map[nodeFact]bool
	waited  int // the ticks since a pair began to wait for its second fact, counted from 1
}

func newPlainHost(tree *ir.Tree) *plainHost {
	h := &plainHost{events: tree.ReadEvents()}
	for _, n := range tree.Nodes {
		for _, e := range n.Exprs() {
			e.Walk(func(e *ir.Expr) {
				if v := e.Var; v != nil && v.Owner == nil && v.Event == nil {
					h.vars = appendNew(h.vars, v)
				}
			})
		}
	}
	for _, n := range tree.Nodes {
		h.vars = slices.DeleteFunc(h.vars, func(v *ir.Var) bool { return v == n.Var })
		for i, arg := range n.Args {
			h.vars = slices.DeleteFunc(h.vars, func(v *ir.Var) bool { return v == arg.Var && n.Func.Params[i].Out })
		}
	}
	h.agent = interp.Interpret(tree)(h, 0)
	return h
}

type ticket struct {
	rt.Ticket
	fn *ir.Func
}

type nodeFact struct {
	fn   *ir.Func
	node rt.NodeID
}

var allResults = []rt.Status{rt.Running, rt.Success, rt.Failure, rt.Timeout, rt.Blocked, rt.Interrupted, rt.AuthorityMismatch}

func (h *plainHost) Read(fn *ir.Func, args []interp.Value) interp.Value {
	key := fmt.Sprint(fn.Name, args)
	if _, ok := h.reads[key]; !ok {
		h.reads[key] = h.value(fn.Result)
	}
	return h.reads[key]
}

func (h *plainHost) write(fn *ir.Func, args []interp.Value) {
	for i, p := range fn.Params {
		if p.Out {
			args[i] = h.value(p.Type)
		}
	}
}

func (h *plainHost) Command(fn *ir.Func, args []interp.Value) bool {
	h.write(fn, args)
	return h.choose(2) == 0
}

func (h *plainHost) Action(fn *ir.Func, _ rt.Call, args []interp.Value) rt.Status {
	h.write(fn, args)
	return allResults[h.choose(4)]
}

func (h *plainHost) Request(fn *ir.Func, r rt.Request, _ []interp.Value) rt.Status {
	result := allResults[h.choose(4)]
	if result == rt.Running {
		h.tickets = append(slices.Clip(h.tickets), ticket{r.Ticket, fn})
	}
	return result
}

func (h *plainHost) Control(_ *ir.Func, c rt.Control, _ []interp.Value) rt.Order {
	child := h.choose(c.Children)
	return []rt.Order{rt.RunChild(child), rt.RunChild(child), rt.CancelChild(child), rt.Finish(rt.Running), rt.Finish(allResults[h.choose(7)])}[h.choose(5)]
}

func (h *plainHost) Cancel(_ *ir.Func, c rt.Cancel) {
	h.facts[nodeFact{ir.Cancelled, c.Node}] = true
	h.tickets = slices.DeleteFunc(slices.Clone(h.tickets), func(t ticket) bool { return t.Ticket == c.Ticket })
}

func (h *plainHost) Begin(time.Duration) bool { return true }
func (h *plainHost) End(rt.Status)            {}

func (h *plainHost) Event(e rt.Event) {
	switch {
	case e.Kind == rt.Entered:
		h.facts[nodeFact{ir.Entered, e.Node}] = true
	case e.Kind == rt.Finished && e.Status == rt.Success:
		h.facts[nodeFact{ir.Succeeded, e.Node}] = true
	case e.Kind == rt.Finished && e.Status.IsDecline():
		h.facts[nodeFact{ir.Failed, e.Node}] = true
	}
}

func (h *plainHost) Pick(_ *ir.Node, _ int, untried []int) int {
	return untried[h.choose(len(untried))]
}

func (h *plainHost) Wait(_ *ir.Node, _, low, high time.Duration) time.Duration {
	return []time.Duration{low, low + (high-low)/2, max(low, high-1)}[h.choose(3)]
}

func (h *plainHost) values(params []ir.Param) (list []interp.Value) {
	for _, p := range params {
		list = append(list, h.value(p.Type))
	}
	return list
}

func (h *plainHost) tick(dt time.Duration) {
	h.reads, h.facts = map[string]interp.Value{}, map[nodeFact]bool{}
	h.tickets = slices.DeleteFunc(slices.Clone(h.tickets), func(t ticket) bool {
		result := allResults[h.choose(4)]
		return result != rt.Running && h.agent.Answer(t.fn, t.Ticket, result, h.values(t.fn.Outs())...)
	})
	for _, v := range h.vars {
		h.agent.Set(v, h.value(v.Type))
	}
	for _, e := range h.events {
		for i := 0; i < max(e.Queue, 1) && h.choose(2) == 1; i++ {
			h.agent.Send(e, h.values(e.Params)...)
		}
	}
	h.agent.Observe(h)
	h.agent.Tick(dt)
	for _, id := range h.agent.AppendActive(nil) {
		h.facts[nodeFact{ir.Active, id}] = true
	}
}

// enumerate plays every run of so many ticks, and tells see of the end of each tick.
func enumerate(tree *ir.Tree, depth int, dts []time.Duration, see func(h *plainHost, tick int)) {
	level, seen := []*plainHost{newPlainHost(tree)}, map[string]bool{}
	for tick := 1; tick <= depth; tick++ {
		var next []*plainHost
		for _, from := range level {
			for stack := [][2]int{{0, 1}}; len(stack) > 0; {
				h, at := new(*from), 0
				h.choose = func(n int) int {
					if at++; at == len(stack) {
						stack = append(stack, [2]int{0, n})
					}
					return stack[at][0]
				}
				h.value = func(typ ir.Type) interp.Value {
					return interp.Int(h.choose(map[ir.TypeKind]int{ir.Bool: 2, ir.Int: 4}[typ.Kind]))
				}
				h.agent = from.agent.Copy(h)
				h.tick(dts[h.choose(len(dts))])
				see(h, tick)
				for _, v := range h.vars {
					h.agent.Set(v, interp.Value{})
				}
				saved, _ := h.agent.AppendBinary(nil)
				if key := fmt.Sprint(h.waited, string(saved)); !seen[key] {
					seen[key], next = true, append(next, h)
				}
				for len(stack) > 0 && stack[len(stack)-1][0]+1 == stack[len(stack)-1][1] {
					stack = stack[:len(stack)-1]
				}
				if len(stack) > 0 {
					stack[len(stack)-1][0]++
				}
			}
		}
		level = next
	}
}

const smallDeclarations = `
condition a()
member hp int
event noise
event hit(amount int) queue 2
message order queue 1
var flag bool
var kept int
timer shared
command log()
action walk()
request fetch()
`

// smallNode returns a random node whose inputs are few enough to enumerate. In a
// form, ? is a test, # a duration, and @ a child.
func smallNode(r *rand.Rand, depth int, events []string) string {
	forms := []string{"walk", "walk", "fetch", "log", "condition(?)", "await(?)", "wait(#)", "wait(1s, up_to: 3s)", "set(flag, ?)", "set(kept, hp)", "reset_timer(shared)", "running"}
	if depth > 0 && r.IntN(6) > 0 {
		forms = []string{
			"sequence { @; @ }", "sequence(memory: failure) { @; @ }", "sequence(next: pass) { @; @ }", "selector { @; @ }", "random_selector { @; @ }",
			"selector(abort: both) { guard(?) { @ }; @ }", "selector(abort: lower_priority, recheck: #) { cooldown(#) { @ }; @ }",
			"reactive_sequence { @; @ }", "reactive_selector { guard(?, else: skipped) { @ }; @ }", "together { @; @ }", "race { @; @ }",
			"if_else { @; @ }", "reactive_if_else { a; @; @ }", "switch { case(?) { @ }; @ }", "try { @; on(stop) { set(flag, ?) } }", "listen { when(?) { log }; @ }",
			"time_limit(#) { @ }", "time_limit(#, check: after, result: failure) { @ }", "guard(?, abort: self) { @ }", "authority(?) { @ }",
			"repeat(2) { @ }", "retry { @ }", "repeat(2, next: now) { @ }", "limit(1) { @ }", "cooldown(#, timer: shared, from: start) { @ }", "invert { @ }",
			"machine { state(x) { run { @ }; goto(y, when: ?); goto(y, after: success) }; state(y) { run { @ }; exit { log }; goto(x, after: failure) } }",
		}
	}
	tests := append([]string{"a", "!a", "flag", "hp < 1", "hp == 2", "kept >= 2 && !flag"}, events...)
	var b strings.Builder
	for _, c := range forms[r.IntN(len(forms))] {
		switch c {
		case '?':
			b.WriteString(tests[r.IntN(len(tests))])
		case '#':
			fmt.Fprintf(&b, "%ds", 1+r.IntN(2))
		case '@':
			b.WriteString(smallNode(r, depth-1, events))
		default:
			b.WriteRune(c)
		}
	}
	return b.String()
}

// labelAll makes each node's number its label.
func labelAll(tree *ir.Tree) {
	for _, n := range tree.Nodes {
		n.Label = fmt.Sprint(n.ID)
	}
}

func (f nodeFact) expr() *ir.Expr {
	name := &ir.Expr{Type: ir.Type{Kind: ir.String}, Value: ir.Value{String: fmt.Sprint(ir.LabelMark, f.node)}}
	return &ir.Expr{Op: ir.OpCall, Type: boolType, Func: f.fn, Args: []*ir.Expr{name}}
}

func (f nodeFact) String() string { return fmt.Sprintf("%s(%d)", f.fn.Name, f.node) }

// randomFact returns a fact that a plainHost can see.
func randomFact(r *rand.Rand, tree *ir.Tree) nodeFact {
	n := tree.Nodes[r.IntN(len(tree.Nodes))]
	fns := []*ir.Func{ir.Active, ir.Active, ir.Entered, ir.Succeeded, ir.Failed}
	if n.Func != nil && n.Func.Cancels() {
		fns = append(fns, ir.Cancelled, ir.Cancelled)
	}
	return nodeFact{fns[r.IntN(len(fns))], n.ID}
}

// pair is the claim that the first fact never holds while the second is as said.
type pair struct {
	first, second nodeFact
	said          bool
}

func (p pair) String() string { return fmt.Sprint(p.first, " && ", p.second, " == ", p.said) }

func randomPairs(r *rand.Rand, tree *ir.Tree, n int) map[pair]int {
	pairs := map[pair]int{}
	for range n {
		pairs[pair{randomFact(r, tree), randomFact(r, tree), r.IntN(2) == 0}] = 0
	}
	return pairs
}

// noteBroken gives each pair that h has just broken the tick, unless it has an earlier one.
func noteBroken(pairs map[pair]int, h *plainHost, tick int) {
	for p, earliest := range pairs {
		if h.facts[p.first] && h.facts[p.second] == p.said && (earliest == 0 || tick < earliest) {
			pairs[p] = tick
		}
	}
}

func (p pair) verify(w *world, opts Options) Result {
	second := p.second.expr()
	if !p.said {
		second = &ir.Expr{Op: ir.OpNot, Type: boolType, Args: []*ir.Expr{second}}
	}
	test := &ir.Expr{Op: ir.OpAnd, Type: boolType, Args: []*ir.Expr{p.first.expr(), second}}
	return w.decide(&ir.Claim{Kind: ir.Never, Test: test}, newBudget(context.Background(), "", opts))
}

func TestAgainstEnumeration(t *testing.T) {
	const depth = 4
	counts := map[Verdict]int{}
	for seed := range graphs(60) {
		r := rand.New(rand.NewPCG(seed, 1))
		events := [][]string{nil, {"noise", "noise && a"}, {"hit && hit.amount == 2"}, {"order", "noise"}}[r.IntN(4)]
		text, dts, exact := smallDeclarations+"tree T { "+smallNode(r, 2+r.IntN(2), events)+" }\n", []time.Duration{0, 2 * time.Second}, seed%3 > 0
		if exact { // Otherwise, the search has more dts than the enumeration.
			text, dts = text+"assume { tick(1s) }", []time.Duration{time.Second}
		}
		tree := treeOf(t, text)
		if len(tree.Nodes) > 12 {
			continue
		}
		labelAll(tree)
		pairs, entered := randomPairs(r, tree, 16), map[rt.NodeID]bool{}
		response, firstLate := pair{first: randomFact(r, tree), second: randomFact(r, tree)}, 0
		enumerate(tree, depth, dts, func(h *plainHost, tick int) {
			if h.facts[response.second] || !exact {
				h.waited = 0
			} else if h.waited > 0 || h.facts[response.first] {
				h.waited++
			}
			if h.waited == 3 && firstLate == 0 {
				firstLate = tick
			}
			noteBroken(pairs, h, tick)
			for f := range h.facts {
				entered[f.node] = true
			}
		})
		w := newWorld(tree)
		for p, want := range pairs {
			got := p.verify(w, Options{})
			counts[got.Verdict]++
			if got.Verdict == Open || want > 0 && (got.Verdict != False || got.Ticks > want) || exact && got.Ticks <= depth && got.Ticks != want {
				t.Fatalf("seed %d: never %v: %v after %d ticks (%s), but enumeration says %d\n%s\n%s", seed, p, got.Verdict, got.Ticks, got.Reason, want, text, got.Steps)
			}
		}
		if exact {
			checkResponse(t, w, response, firstLate, depth, text)
		}
		nodes := w.nodes(newBudget(context.Background(), "", Options{}))
		if nodes.Open != nil || slices.ContainsFunc(nodes.Never, func(n *ir.Node) bool { return entered[n.ID] }) {
			t.Fatalf("seed %d: %+v, but enumeration enters %v\n%s", seed, nodes, slices.Sorted(maps.Keys(entered)), text)
		}
	}
	if t.Log(counts); counts[Proved] < 200 || counts[False] < 200 {
		t.Errorf("too few of a verdict: %v", counts)
	}
}

// checkResponse checks the claims that the second fact of a pair follows the first.
// With so few states, it does at last if and only if it does within half a minute.
func checkResponse(t *testing.T, w *world, p pair, firstLate, depth int, text string) {
	within := func(d time.Duration) Result {
		claim := &ir.Claim{Kind: ir.Eventually, Test: p.second.expr(), After: p.first.expr(), Within: d}
		return w.decide(claim, newBudget(context.Background(), "", Options{}))
	}
	if got := within(2 * time.Second); got.Verdict == Open || got.Ticks != firstLate && (got.Ticks <= depth || firstLate > 0) {
		t.Fatalf("%v within 2s: %+v, but enumeration says %d\n%s", p, got, firstLate, text)
	}
	if got, want := within(-1), within(30*time.Second); got.Verdict != want.Verdict || got.Verdict == Open {
		t.Fatalf("%v at last: %+v, but within 30s: %+v\n%s", p, got, want, text)
	}
}

// randomValue returns a value that is often small, and at times extreme.
func randomValue(r *rand.Rand, typ ir.Type, depth int) interp.Value {
	var parts []interp.Value
	switch {
	case typ.Kind == ir.Bool:
		return interp.Int(r.IntN(2))
	case typ.Kind == ir.EnumType:
		return interp.Int(r.IntN(len(typ.Enum.Members)))
	case typ.Kind == ir.Int:
		return interp.Int([]int{r.IntN(4), r.IntN(4), r.IntN(600) - 300, math.MaxInt}[r.IntN(4)])
	case typ.Kind == ir.Float:
		return interp.Float([]float64{0, float64(r.IntN(9)-4) / 2, r.NormFloat64(), math.NaN(), math.Inf(1)}[r.IntN(5)])
	case typ.Kind == ir.Duration:
		return interp.Duration(time.Duration(r.IntN(12)-1) * 125 * time.Millisecond)
	case typ.Kind == ir.String:
		return interp.String([]string{"", "a", "b", "zz"}[r.IntN(4)])
	case depth > 2 || r.IntN(4) == 0:
		return interp.Value{}
	case typ.Struct != nil:
		for _, field := range typ.Struct.Fields {
			parts = append(parts, randomValue(r, field.Result, depth+1))
		}
	case typ.Elem != nil && typ.Go.Form == ir.SliceOf:
		for range r.IntN(5) {
			parts = append(parts, randomValue(r, *typ.Elem, depth+1))
		}
	default:
		return interp.Value{}
	}
	return interp.Compound(typ, parts...)
}

// The whole language is too wide to enumerate, but whatever a random host does must not be proved impossible.
func TestAgainstRandomHosts(t *testing.T) {
	counts := map[Verdict]int{}
	for seed := range graphs(100) {
		text := txtar.Format(&txtar.Archive{Files: randgraph.Graph(seed)})
		archive, _ := scenario.Read("case.txtar", append(text, "-- scenario --\nreset\n"...))
		tree, _ := archive.Tree(archive.Scenarios[0], load.Options{})
		if len(tree.Nodes) > 24 {
			continue
		}
		labelAll(tree)
		r, w := rand.New(rand.NewPCG(seed, 2)), newWorld(tree)
		pairs := randomPairs(r, tree, 6)
		for range 10 {
			h := newPlainHost(tree)
			h.choose, h.value = r.IntN, func(typ ir.Type) interp.Value { return randomValue(r, typ, 0) }
			for tick := 1; tick <= 20; tick++ {
				h.tick(h.value(ir.Type{Kind: ir.Duration}).Duration())
				noteBroken(pairs, h, tick)
			}
		}
		for p, want := range pairs {
			got := p.verify(w, Options{Memory: 1 << 19, Timeout: 20 * time.Millisecond})
			if counts[got.Verdict]++; want > 0 && got.Verdict == Proved {
				t.Fatalf("seed %d: never %v is proved, but a host breaks it in tick %d\n%s", seed, p, want, text)
			}
		}
	}
	if t.Log(counts); counts[Proved] < 50 || counts[False] < 50 {
		t.Errorf("too few of a verdict: %v", counts)
	}
}
