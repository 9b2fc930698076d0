// Package interp runs a checked tree without generating code for it.
//
// It is the reference for what the language means: the tests hold generated
// code against it, and so it shares no logic with the emitter. It also plays
// scenarios and the viewer's graphs, and is the baseline of the benchmarks.
//
// [Compile] binds a tree to its host once. The resulting [Program] is shared by
// any number of [Tree] values, whose ticks look up no names and allocate nothing.
package interp

import (
	"fmt"
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// Program is a tree that is bound to hosts of type H. It never changes, so
// goroutines may share it.
type Program[H any] struct {
	source      *ir.Tree
	lower       *ir.Lowering // nil if the host has the graph's own types
	bindings    map[*ir.Func]*Binding[H]
	nodes       []node[H]
	requests    []rt.NodeID
	cooldowns   []*node[H] // in file order
	timerOwners []*ir.Node
	plainEvents []*ir.Event
	draws       bool
	layout      *impl.Layout
	sleeps      []ir.Sleep
	watched     map[*ir.Expr]*expr[H] // the expressions of the alarms
	words       int                   // how many the layout has

	// A tree's values are its vars, the blackboard first, then its params, and then
	// room for the arguments of the calls that are under way.
	vars       []*ir.Var
	initial    []Value
	blackboard int
	values     int
	varSlots   map[*ir.Var]int

	events  map[*ir.Event]int // those that the tree reads, the plain ones first
	queues  []*queue
	order   int        // the slot of the first of ir.Tree.Order, or -1
	ears    [][]ear[H] // by event
	stamps  int
	latches int
	timers  map[*ir.Timer]int
}

// node is an ir.Node whose expressions and names are resolved. The fields that
// every tick reads are copied, which keeps them in one cache line.
type node[H any] struct {
	kind     ir.Kind
	id       rt.NodeID
	children []*node[H]
	expr     *expr[H]
	call     *call[H]
	src      *ir.Node

	test     test[H]           // of a condition, await, guard or when
	latches  map[*ir.Event]int // the events that it latches when it is entered
	stamp    int               // a together's or race's: how many acts came before it was entered
	second   *expr[H]          // recheck: or up_to:
	slot     int               // of the var or the timer, or the first private var
	index    int32             // among the parent's children
	gotos    []transition[H]
	byMember []int32 // a machine's state for each member of its in: enum
	member   Value   // what a state writes to its machine's in: var

	enter, run, exit *node[H] // a state's groups

	word            int // the first of its words
	record          []ir.Saved
	restartsAtEntry bool

	isTest, hasEntryTest, readsEvent bool
	canSkip                          bool
}

// transition is a goto.
type transition[H any] struct {
	target int32
	when   test[H]
	after  rt.Status
	text   string
}

// call is one place where a host func is called.
type call[H any] struct {
	*Binding[H]
	fn    *ir.Func
	args  []*expr[H] // nil for an out argument
	slots []int      // where the host finds each argument
}

// Compile binds a tree to its host. It calls bind once for each Func that the
// tree uses, and fails if a Binding lacks a func that its kind needs.
func Compile[H any](tree *ir.Tree, bind func(*ir.Func) Binding[H]) (*Program[H], error) {
	return CompileFor(tree, nil, bind)
}

// CompileFor is Compile for a host with number types of its own. Its bindings
// take and give values of those.
func CompileFor[H any](tree *ir.Tree, lower *ir.Lowering, bind func(*ir.Func) Binding[H]) (*Program[H], error) {
	c := compiler[H]{Program: newProgram[H](tree), shapes: tree.Shapes()}
	c.lower, c.bindings = lower, map[*ir.Func]*Binding[H]{}
	for _, fn := range tree.Funcs() {
		b := bind(fn)
		if fn.NoCancel {
			b.Cancel = func(H, rt.Cancel) {}
		}
		if !b.serves(fn.Kind) {
			return nil, fmt.Errorf("%s: %s %s is not bound", fn.Pos, fn.Kind, fn.Name)
		}
		c.bindings[fn] = &b
	}
	c.node(tree.Root)
	c.planSleep()
	c.placeWords(c.shapes)
	c.layout = tree.Layout(&wordStorage[H]{Program: c.Program})
	owners := tree.TimerOwners()
	for _, timer := range tree.Timers() {
		c.timerOwners = append(c.timerOwners, owners[timer])
	}
	for id := range c.nodes {
		if n := &c.nodes[id]; n.kind == ir.Cooldown {
			c.cooldowns = append(c.cooldowns, n)
		}
	}
	return c.Program, nil
}

func newProgram[H any](tree *ir.Tree) *Program[H] {
	plain := slices.DeleteFunc(tree.ReadEvents(), func(e *ir.Event) bool { return e.Queue > 0 })
	p := &Program[H]{
		source:      tree,
		nodes:       make([]node[H], len(tree.Nodes)),
		draws:       tree.Draws(),
		vars:        tree.Vars(),
		plainEvents: plain,
		events:      indexes(slices.Concat(plain, tree.Queues())),
		timers:      indexes(tree.Timers()),
	}
	p.ears = make([][]ear[H], len(p.events))
	p.blackboard = len(p.vars)
	p.vars = append(p.vars, tree.PrivateVars()...)
	all := slices.Concat(p.vars, tree.Params())
	p.values, p.varSlots = len(all), indexes(all)
	for _, v := range all {
		p.initial = append(p.initial, Const(v.Type, v.Init))
	}
	p.placeQueues()
	return p
}

func indexes[T comparable](list []T) map[T]int {
	m := make(map[T]int, len(list))
	for i, x := range list {
		m[x] = i
	}
	return m
}

// Slot is the place of a var in each Tree of one Program.
type Slot int

// Slot returns the place of one of the tree's vars, which may be private or a param.
// It panics for a var of another tree.
func (p *Program[H]) Slot(v *ir.Var) Slot {
	slot, ok := p.varSlots[v]
	if !ok {
		panic("interp: " + v.Name + " is not a var of tree " + p.source.Name)
	}
	return Slot(slot)
}
