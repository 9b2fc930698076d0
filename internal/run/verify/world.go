package verify

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// world is a tree with what is assumed of its host.
type world struct {
	source  *ir.Tree
	shapes  []ir.Shape
	engine  interp.Engine // for replays, once there is one
	queued  []*ir.Event   // the events and messages with queues that the tree reads
	plain   []*ir.Event   // the other events that it reads
	written map[*ir.Var]bool
	paused  []bool      // by node: a tick can pass it over while it runs, which stops its clock
	results []rt.Status // one of each kind that the tree tells apart

	numbers map[*ir.Func]ir.Binding // of the reads for which the Go host has other number types
	narrow  bool                    // only the values of those types are tried

	lines    []string   // the assumptions as they are written
	assumed  []*ir.Expr // the parts of their tests
	writes   []*ir.Var
	returns  map[*ir.Func][]rt.Status
	finishes map[*ir.Func]bool
	dt       span
}

// forever stands for a duration that never passes.
const forever = math.MaxInt64

func newWorld(tree *ir.Tree) *world {
	w := &world{
		source: tree, shapes: tree.Shapes(), queued: tree.Queues(), written: map[*ir.Var]bool{}, paused: make([]bool, len(tree.Nodes)),
		plain:   slices.DeleteFunc(tree.ReadEvents(), func(e *ir.Event) bool { return e.Queue > 0 }),
		results: []rt.Status{rt.Success, rt.Running, rt.Failure, rt.Interrupted},
		returns: map[*ir.Func][]rt.Status{}, finishes: map[*ir.Func]bool{}, dt: span{0, forever},
	}
	for _, n := range tree.Nodes {
		w.written[n.Var] = true
		for i, arg := range n.Args {
			if n.Func.Params[i].Out {
				w.written[arg.Var] = true
			}
		}
		if p := n.Parent; p != nil {
			w.paused[n.ID] = w.paused[p.ID] || p.Kind == ir.Control ||
				p.Kind == ir.ReactiveIfElse && n != p.Children[0] && w.shapes[p.Children[0].ID].CanRun
		}
		tellsApart := func(g ir.Goto) bool { return g.After == rt.Blocked || g.After.IsStop() }
		if n.Kind == ir.Map || n.Kind == ir.Control && n.Func.Predeclared || slices.ContainsFunc(n.Gotos, tellsApart) {
			w.results = append(w.results[:4], rt.Blocked, rt.Timeout, rt.AuthorityMismatch)
		}
	}
	for _, f := range speakingOf(tree) {
		for _, a := range f.Assumptions {
			w.assume(a)
		}
	}
	return w
}

// speakingOf returns the files whose properties and assumptions are about a tree:
// its own, and the used ones that have no trees.
func speakingOf(tree *ir.Tree) []*ir.File {
	return slices.DeleteFunc(tree.File.Closure(), func(f *ir.File) bool { return f != tree.File && len(f.Trees) > 0 })
}

func (w *world) assume(a *ir.Assumption) {
	switch {
	case a.Test != nil && !hasNodes(w.source, a.Test):
		return
	case a.Test != nil:
		w.assumed = a.Test.Chain(ir.OpAnd, w.assumed)
	case a.Writes != nil:
		if w.written[a.Writes] && !slices.Contains(w.writes, a.Writes) {
			w.writes = append(w.writes, a.Writes)
		}
	case a.Results != nil:
		old, narrowed := w.returns[a.Leaf]
		w.returns[a.Leaf] = slices.DeleteFunc(slices.Clone(a.Results), func(s rt.Status) bool { return narrowed && !slices.Contains(old, s) })
	case a.Leaf != nil:
		w.finishes[a.Leaf] = true
	default:
		w.dt = span{max(w.dt.low, a.DT[0]), min(w.dt.high, a.DT[1])}
	}
	w.lines = append(w.lines, a.Text)
}

// hasNodes reports whether the tree has every node that the tests name.
func hasNodes(tree *ir.Tree, tests ...*ir.Expr) bool {
	lacks := func(e *ir.Expr) bool { return isWatch(e) && named(tree, e.Args[0].Value.String) == nil }
	return !slices.ContainsFunc(tests, func(e *ir.Expr) bool { return e != nil && contains(e, lacks) })
}

func isWatch(e *ir.Expr) bool { return e.Op == ir.OpCall && e.Func.Kind == ir.WatchFunc }

func named(tree *ir.Tree, name string) (nodes []*ir.Node) {
	for _, n := range tree.Nodes {
		if n.IsNamed(name) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// isHosts reports whether only the host writes v.
func (w *world) isHosts(v *ir.Var) bool {
	return v.Owner == nil && v.Event == nil && !w.written[v]
}

// resultsOf returns what a leaf may give. A request's list may lack running, and
// the request still waits for as long as the host likes.
func (w *world) resultsOf(fn *ir.Func) []rt.Status {
	if list, ok := w.returns[fn]; ok {
		return list
	}
	if fn.Kind == ir.CommandFunc {
		return commandResults
	}
	return w.results
}

var commandResults = []rt.Status{rt.Success, rt.Failure}

// bounds are the lowest and the highest value that is assumed of a number. Either may be nil.
type bounds struct{ low, high *ir.Value }

// bounds returns those of a var or func that takes no arguments, from the assumed
// tests that compare it with a constant.
func (w *world) bounds(of any) (b bounds) {
	for _, e := range w.assumed {
		if e.Op < ir.OpEq || e.Op > ir.OpGe || e.Op == ir.OpNe {
			continue
		}
		x, c, above := e.Args[0], e.Args[1], e.Op >= ir.OpGt
		if x.Op == ir.OpConst {
			x, c, above = c, x, !above
		}
		kind, at := x.Type.Kind, c.Value
		if c.Op != ir.OpConst || len(x.Args) > 0 || of != any(x.Var) && of != any(x.Func) || kind != ir.Int && kind != ir.Duration && kind != ir.Float {
			continue
		}
		switch {
		case e.Op != ir.OpLt && e.Op != ir.OpGt:
		case kind == ir.Float:
			at.Float = math.Nextafter(at.Float, impl.If(above, math.Inf(1), math.Inf(-1)))
		case at.Int > math.MinInt64 && at.Int < math.MaxInt64:
			at.Int += impl.If[int64](above, 1, -1)
		}
		if (above || e.Op == ir.OpEq) && (b.low == nil || at.Int > b.low.Int || at.Float > b.low.Float) {
			b.low = &at
		}
		if (!above || e.Op == ir.OpEq) && (b.high == nil || at.Int < b.high.Int || at.Float < b.high.Float) {
			b.high = &at
		}
	}
	return b
}

func (b bounds) allow(typ ir.Type, v interp.Value) bool {
	if typ.Kind == ir.Float {
		return (b.low == nil || v.Float() >= b.low.Float) && (b.high == nil || v.Float() <= b.high.Float)
	}
	return (b.low == nil || int64(v.Duration()) >= b.low.Int) && (b.high == nil || int64(v.Duration()) <= b.high.Int)
}

// describe says what every verdict on the tree rests on.
func (w *world) describe() []string {
	lines := slices.Clone(w.lines)
	var free, own []string
	for _, v := range slices.Concat(w.source.Vars(), w.source.Params()) {
		if w.isHosts(v) {
			free = append(free, v.Name)
		} else if !slices.Contains(w.writes, v) {
			own = append(own, v.Name)
		}
	}
	lines = append(lines, strings.Join(append([]string{"members", "conditions", "queries"}, free...), ", ")+": any values, held through a tick")
	if own != nil {
		lines = append(lines, strings.Join(own, ", ")+": written only by the graph and its out arguments")
	}
	time := "any dt"
	if w.dt.high < forever {
		time = fmt.Sprintf("any dt from %v to %v", w.dt.low, w.dt.high)
	}
	return append(lines, "otherwise any results, answers, events and draws, and "+time, "the host never stops, resets or loads the tree")
}
