// Package interp runs a checked tree without generating code for it.
//
// It is the reference for what the language means: the tests hold generated
// code against it, and so it shares no logic with the emitter. It also plays
// scenarios and the viewer's graphs, and is the baseline of the benchmarks.
//
// [Compile] resolves a tree's names once. The resulting [Program] is shared by
// any number of [Tree] values, whose ticks look up no names and allocate nothing.
package interp

import (
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// Program is a tree that is ready to run. It never changes, so
// goroutines may share it.
type Program struct {
	source      *ir.Tree
	lower       *ir.Lowering // nil unless its trees have an Outside
	nodes       []node
	requests    []rt.NodeID
	cooldowns   []*node // in file order
	timerOwners []*ir.Node
	plainEvents []*ir.Event
	layout      *impl.Layout
	sleeps      []ir.Sleep
	watched     map[*ir.Expr]*expr // the expressions of the alarms
	words       int                // how many the layout has

	// A tree's values are its vars, the blackboard first, then its params, and then
	// room for the arguments of the calls that are under way.
	vars       []*ir.Var
	initial    []Value
	blackboard int
	values     int
	varSlots   map[*ir.Var]int

	events  map[*ir.Event]int // those that the tree reads, the plain ones first
	queues  []*queue
	order   int     // the slot of the first of ir.Tree.Order, or -1
	ears    [][]ear // by event
	stamps  int
	latches int
	timers  map[*ir.Timer]int
}

// node is an ir.Node whose expressions and names are resolved. The fields that
// every tick reads are copied, which keeps them in one cache line.
type node struct {
	kind     ir.Kind
	id       rt.NodeID
	children []*node
	expr     *expr
	call     *call
	src      *ir.Node

	test     test              // of a condition, await, guard or when
	latches  map[*ir.Event]int // the events that it latches when it is entered
	stamp    int               // a together's or race's: how many acts came before it was entered
	second   *expr             // recheck: or up_to:
	slot     int               // of the var or the timer, or the first private var
	index    int32             // among the parent's children
	gotos    []transition
	byMember []int32 // a machine's state for each member of its in: enum
	member   Value   // what a state writes to its machine's in: var

	enter, run, exit *node // a state's groups

	word            int // the first of its words
	record          []ir.Saved
	restartsAtEntry bool

	isTest, hasEntryTest, readsEvent bool
	canSkip                          bool
}

// transition is a goto.
type transition struct {
	target int32
	when   test
	after  rt.Status
	text   string
}

// call is one place where a host func is called.
type call struct {
	fn    *ir.Func
	args  []*expr
	first int   // the slot of the first argument, which the others follow
	outs  []int // the arguments that are written to their vars after the call
}

// Compile returns the Program of a tree.
func Compile(tree *ir.Tree) *Program { return CompileFor(tree, nil) }

// CompileFor is Compile for the vars and the host of a generated tree, which is an Outside.
// That host takes and gives its own number types, and an out argument is the handle of its var.
func CompileFor(tree *ir.Tree, lower *ir.Lowering) *Program {
	c := compiler{Program: newProgram(tree), shapes: tree.Shapes()}
	c.lower = lower
	c.node(tree.Root)
	c.planSleep()
	c.placeWords(c.shapes)
	c.layout = tree.Layout(&wordStorage{Program: c.Program})
	owners := tree.TimerOwners()
	for _, timer := range tree.Timers() {
		c.timerOwners = append(c.timerOwners, owners[timer])
	}
	for id := range c.nodes {
		if n := &c.nodes[id]; n.kind == ir.Cooldown {
			c.cooldowns = append(c.cooldowns, n)
		}
	}
	return c.Program
}

func newProgram(tree *ir.Tree) *Program {
	plain := slices.DeleteFunc(tree.ReadEvents(), func(e *ir.Event) bool { return e.Queue > 0 })
	p := &Program{
		source:      tree,
		nodes:       make([]node, len(tree.Nodes)),
		vars:        tree.Vars(),
		plainEvents: plain,
		events:      indexes(slices.Concat(plain, tree.Queues())),
		timers:      indexes(tree.Timers()),
	}
	p.ears = make([][]ear, len(p.events))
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
func (p *Program) Slot(v *ir.Var) Slot {
	slot, ok := p.varSlots[v]
	if !ok {
		panic("interp: " + v.Name + " is not a var of tree " + p.source.Name)
	}
	return Slot(slot)
}
