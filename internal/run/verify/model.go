package verify

import (
	"slices"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// model is a copy of a tree that is made ready for the search of one claim. What
// cannot change the verdict is cut out of it, and each input has a short list of values.
type model struct {
	*world
	tree   *ir.Tree
	asked  *ir.Claim  // as it is written
	claim  *ir.Claim  // nil in a search for the nodes that can run
	tests  []*ir.Expr // the assumed ones
	slots  []*slot    // every expression of all those
	inputs []*input   // in order of first use
	byFunc map[*ir.Func]*input
	byKey  map[any]*input // by var, by event, or by the text of a guess

	matters   map[*ir.Var]bool           // the vars that the graph writes, and whose values count
	writable  map[*ir.Var][]interp.Value // what the host may put in each of them
	vague     map[*ir.Node]span          // the nodes whose duration is only known to be in a span
	uncounted map[*ir.Node]bool          // the loops and limits that may end at any count

	// loosened is why the model allows more than the tree can do, and sampled why it
	// allows less. Only a model that is not sampled gives a proof.
	loosened bool
	timed    bool // a predeclared control node reads the time, which stands still in a search
	sampled  string
}

// input is something that the host decides, and that the search chooses when it is read.
type input struct {
	fn     *ir.Func
	index  int
	event  *ir.Event    // the event that it stands for, if any
	start  interp.Value // what it is until a scenario sets it
	guess  bool         // it stands for an expression, so no scenario can set it
	fickle bool         // it can change within a tick
	bounds
	values []interp.Value
	listed bool // values has all that it can be
}

// slot is the place of one expression.
type slot struct {
	expr **ir.Expr
	was  *ir.Expr
	node *ir.Node // nil in a claim or assumption
	role role
}

type role uint8

const (
	asTest role = iota
	asTime
	asCount
	asScore
	asList
	asValue   // of a set
	asArg     // of a leaf, which may ignore it
	asSetting // of a predeclared control node
)

// span is the shortest and the longest that a duration can be.
type span struct{ low, high time.Duration }

// newSlots returns a copy of the tree, the assumed tests and a claim, which may be nil,
// with a slot for each expression.
func newSlots(w *world, claim *ir.Claim, loose bool) *model {
	m := &model{
		world: w, tree: copyTree(w.source), asked: claim, tests: slices.Clone(w.assumed),
		byFunc: map[*ir.Func]*input{}, byKey: map[any]*input{}, vague: map[*ir.Node]span{}, uncounted: map[*ir.Node]bool{},
	}
	if claim != nil {
		m.claim = new(*claim)
		m.addSlots(nil, asTest, &m.claim.Test, &m.claim.After, &m.claim.Before)
	}
	for i := range m.tests {
		m.addSlots(nil, asTest, &m.tests[i])
	}
	for _, n := range m.tree.Nodes {
		if loose && n.Kind == ir.Control && n.Func.Predeclared && slices.ContainsFunc(n.Args, isUnsettled) {
			n.Func = new(*n.Func) // It may then give any order, as a declared one may.
			n.Func.Predeclared, m.loosened = false, true
		}
		m.addNode(n)
	}
	return m
}

// newModel returns the model for a claim, which may be nil. Where values cannot
// be covered one by one, a loose model guesses, and the other takes samples.
func newModel(w *world, claim *ir.Claim, loose bool) *model {
	m := newSlots(w, claim, loose)
	for _, s := range m.slots {
		*s.expr = m.withInputs(s)
	}
	m.slice()
	a := analyse(m)
	for loose && m.loosen(a) || !loose && m.list(a) {
		m.slice()
		a = analyse(m)
	}
	a.giveValues()
	m.keepEvents()
	return m
}

func copyTree(source *ir.Tree) *ir.Tree {
	t, nodes := *source, make([]ir.Node, len(source.Nodes))
	t.Nodes, t.Root = nil, &nodes[0]
	for id, old := range source.Nodes {
		n := &nodes[id]
		*n = *old
		n.Children, n.Args, n.Gotos = nil, slices.Clone(n.Args), slices.Clone(n.Gotos)
		for i, g := range n.Gotos {
			n.Gotos[i].Target = &nodes[g.Target.ID]
		}
		if n.Parent != nil {
			n.Parent = &nodes[n.Parent.ID]
			n.Parent.Children = append(n.Parent.Children, n)
		}
		t.Nodes = append(t.Nodes, n)
	}
	return &t
}

func (m *model) addSlots(n *ir.Node, role role, exprs ...**ir.Expr) {
	for _, e := range exprs {
		if *e != nil {
			m.slots = append(m.slots, &slot{e, *e, n, role})
		}
	}
}

var roles = map[ir.Kind]role{
	ir.Wait: asTime, ir.TimeLimit: asTime, ir.Cooldown: asTime, ir.Repeat: asCount, ir.Retry: asCount, ir.Limit: asCount,
	ir.Score: asScore, ir.ForEach: asList, ir.Set: asValue,
}

func (m *model) addNode(n *ir.Node) {
	m.addSlots(n, roles[n.Kind], &n.Expr)
	m.addSlots(n, asTime, &n.UpTo, &n.Recheck)
	for i := range n.Gotos {
		m.addSlots(n, asTest, &n.Gotos[i].When)
	}
	for i := range n.Args {
		if n.Func.Predeclared {
			m.timed = m.timed || n.Args[i].Type.Kind == ir.Duration
			m.addSlots(n, asSetting, &n.Args[i])
		} else if !n.Func.Params[i].Out {
			m.addSlots(n, asArg, &n.Args[i])
		}
	}
}

// rewrite returns e with what replace gives in the place of each outermost part
// for which that is not nil.
func rewrite(e *ir.Expr, replace func(*ir.Expr) *ir.Expr) *ir.Expr {
	if x := replace(e); x != nil {
		return x
	}
	x := e
	for i, arg := range e.Args {
		if changed := rewrite(arg, replace); changed != arg {
			if x == e {
				x = new(*e)
				x.Args = slices.Clone(e.Args)
			}
			x.Args[i] = changed
		}
	}
	return x
}

func contains(e *ir.Expr, is func(*ir.Expr) bool) bool {
	return is(e) || slices.ContainsFunc(e.Args, func(arg *ir.Expr) bool { return contains(arg, is) })
}

// withInputs returns the expression of a slot with a call for each input, so that
// the search hears of every read.
func (m *model) withInputs(s *slot) *ir.Expr {
	// A test that can act on an event asks the oracle for it.
	asks := s.node != nil && (len(m.queued) > 0 || s.role == asTest && s.node.Kind != ir.Authority && s.node.Kind != ir.Case)
	return rewrite(s.was, func(e *ir.Expr) *ir.Expr {
		switch {
		case e.Op == ir.OpCall && e.Func.Kind != ir.WatchFunc && m.byFunc[e.Func] == nil:
			m.addInput(e.Func).bounds = m.bounds(e.Func)
		case e.Op == ir.OpEvent && !slices.Contains(m.queued, e.Event):
			if in := m.eventInput(e.Event); !asks {
				return in.read()
			}
		case e.Op == ir.OpVar && e.Var.Event != nil && !slices.Contains(m.queued, e.Var.Event):
			return &ir.Expr{Type: e.Type} // The tree drops each send.
		case e.Op == ir.OpVar && m.isHosts(e.Var):
			return m.input(e.Var, e.Var.Name, e.Type, func(in *input) {
				in.start, in.bounds = interp.Const(e.Type, e.Var.Init), m.bounds(e.Var)
			}).read()
		}
		return nil
	})
}

func (m *model) eventInput(e *ir.Event) *input {
	return m.input(e, e.Name, boolType, func(in *input) { in.event = e })
}

// input returns the input that has a key, and makes it if there is none.
func (m *model) input(key any, name string, typ ir.Type, setUp func(*input)) *input {
	if m.byKey[key] == nil {
		m.byKey[key] = m.addInput(&ir.Func{Kind: ir.MemberFunc, Name: name, Result: typ})
		setUp(m.byKey[key])
	}
	return m.byKey[key]
}

func (m *model) addInput(fn *ir.Func) *input {
	in := &input{fn: fn, index: len(m.inputs)}
	m.inputs, m.byFunc[fn] = append(m.inputs, in), in
	return in
}

func (in *input) read() *ir.Expr { return &ir.Expr{Op: ir.OpCall, Type: in.fn.Result, Func: in.fn} }

// slice finds the vars that matter, and puts zero in the place of each value that
// only a leaf or another var would get. A value that can be missing always matters.
func (m *model) slice() {
	m.matters = map[*ir.Var]bool{}
	sets := map[*ir.Var][]*ir.Expr{}
	var need func(*ir.Var)
	needAll := func(e *ir.Expr) { e.Walk(func(e *ir.Expr) { need(e.Var) }) }
	need = func(v *ir.Var) {
		if v != nil && !m.matters[v] {
			m.matters[v] = true
			for _, e := range sets[v] {
				needAll(e)
			}
		}
	}
	for _, s := range m.slots {
		if s.role == asValue {
			sets[s.node.Var] = append(sets[s.node.Var], *s.expr)
		}
	}
	for _, n := range m.tree.Nodes {
		if n.Kind == ir.Machine || n.Kind == ir.Set && n.Expr.CanMiss() {
			need(n.Var)
		}
	}
	isIdle := func(s *slot) bool {
		return s.role == asValue && !m.matters[s.node.Var] || s.role == asArg && !(*s.expr).CanMiss()
	}
	for _, s := range m.slots {
		if !isIdle(s) {
			needAll(*s.expr)
		}
	}
	for _, s := range m.slots {
		if isIdle(s) {
			*s.expr = &ir.Expr{Type: s.was.Type}
		}
	}
}

// keepEvents puts each expression that names an event back, in a branch that is
// never taken. Which events a test acts on, and which have rounds, goes by their names.
func (m *model) keepEvents() {
	namesEvent := func(e *ir.Expr) bool { return e.Event != nil || e.Var != nil && e.Var.Event != nil }
	for _, s := range m.slots {
		if s.node != nil && *s.expr != s.was && contains(s.was, namesEvent) {
			*s.expr = ifElse(&ir.Expr{Type: boolType, Value: ir.Value{Bool: true}}, *s.expr, s.was)
		}
	}
}

var boolType = ir.Type{Kind: ir.Bool}

func ifElse(test, yes, no *ir.Expr) *ir.Expr {
	return &ir.Expr{Op: ir.OpIf, Type: yes.Type, Args: []*ir.Expr{test, yes, no}}
}

// remembered returns the vars that make a difference between two states.
func (m *model) remembered() []*ir.Var {
	return slices.DeleteFunc(slices.Concat(m.tree.Vars(), m.tree.PrivateVars()), func(v *ir.Var) bool {
		if v.Owner != nil && v.Owner.Kind != ir.Subtree {
			return m.uncounted[m.node(v.Owner.ID)]
		}
		return !m.matters[v] && v.Event == nil && !v.IsOrder
	})
}

func (m *model) node(id rt.NodeID) *ir.Node { return m.tree.Nodes[id] }
