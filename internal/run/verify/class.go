package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
)

// class is the inputs, vars and constants that are compared with or copied to each
// other. While that is all that happens to them, two values between the same two
// constants act alike, so one can stand for the other.
type class struct {
	parent   *class
	consts   []ir.Value
	reads    map[string]bool // the distinct reads of inputs
	open     bool            // the host can give it a value that is in no list
	stored   bool            // such a value can outlive its tick
	compared bool            // two of its values that are not constant meet
}

func (c *class) root() *class {
	for c.parent != nil {
		c = c.parent
	}
	return c
}

// flaw is a use of values that their class may not cover.
type flaw struct {
	slot  *slot
	expr  *ir.Expr // nil for the whole slot
	why   string   // empty if it is covered, but at a great cost
	holds func() bool
}

// analysis sorts the values of a model into classes.
type analysis struct {
	*model
	classes map[any]*class // by var, func or type
	hosts   []*ir.Var      // the vars that both the host and the graph write
	flaws   []flaw
	slot    *slot
}

// maxPeers is how many inputs may be compared with each other before guessing is cheaper.
const maxPeers = 4

func analyse(m *model) *analysis {
	a := &analysis{model: m, classes: map[any]*class{}, hosts: slices.Clone(m.writes)}
	for _, a.slot = range m.slots {
		a.whole(*a.slot.expr)
	}
	for _, n := range m.tree.Nodes {
		for i, arg := range n.Args {
			if n.Func.Params[i].Out && !n.Func.Predeclared {
				a.hosts = append(a.hosts, arg.Var)
			}
		}
	}
	for _, e := range m.queued {
		a.hosts = append(a.hosts, e.Data...)
	}
	for _, v := range a.hosts {
		c := a.ofVar(v)
		c.open, c.stored = !isFinite(v.Type), true
	}
	a.flaws = slices.DeleteFunc(a.flaws, func(f flaw) bool { return !f.holds() })
	return a
}

func isFinite(t ir.Type) bool { return t.Kind == ir.Bool || t.Kind == ir.EnumType }

func (a *analysis) class(key any) *class {
	if a.classes[key] == nil {
		a.classes[key] = new(class)
	}
	return a.classes[key].root()
}

func (a *analysis) ofVar(v *ir.Var) *class {
	if a.classes[v] == nil {
		a.classes[v] = &class{consts: []ir.Value{v.Init}}
	}
	return a.class(v)
}

func union(x, y *class) *class {
	if x, y = x.root(), y.root(); x == y {
		return x
	}
	if len(x.consts)+len(x.reads) < len(y.consts)+len(y.reads) {
		x, y = y, x
	}
	y.parent, x.consts = x, append(x.consts, y.consts...)
	for read := range y.reads {
		x.addRead(read)
	}
	x.open, x.stored, x.compared = x.open || y.open, x.stored || y.stored, x.compared || y.compared
	return x
}

func (c *class) addRead(text string) {
	if c.reads == nil {
		c.reads = map[string]bool{}
	}
	c.reads[text] = true
}

func (a *analysis) flaw(e *ir.Expr, why string, holds func() bool) {
	a.flaws = append(a.flaws, flaw{a.slot, e, why, holds})
}

func anyOpen(classes ...*class) func() bool {
	return func() bool { return slices.ContainsFunc(classes, func(c *class) bool { return c.root().open }) }
}

func always() bool { return true }

// whole analyses the expression of the current slot.
func (a *analysis) whole(e *ir.Expr) {
	switch c, n := a.of(e), a.slot.node; a.slot.role {
	case asTime:
		a.flaw(nil, "a duration that the host gives", anyOpen(c))
	case asCount:
		a.flaw(nil, "a count that the host gives", anyOpen(c))
	case asList:
		if !a.uncounted[n] {
			a.flaw(nil, "a list", always)
		}
	case asScore:
		c = union(c, a.class(n.Parent))
		a.compare(nil, c, 0)
	case asSetting:
		a.flaw(nil, "the time or the arguments of "+n.Name, func() bool { return c.root().open || e.Type.Kind == ir.Duration })
	case asValue:
		c = union(c, a.ofVar(n.Var))
		c.stored = c.stored || e.Op != ir.OpConst
		counts := func(e *ir.Expr) bool {
			return isArithmetic(e) && contains(e, func(e *ir.Expr) bool { return e.Var != nil })
		}
		if !isFinite(e.Type) && contains(e, counts) {
			a.flaw(e, "", always)
		}
	}
}

func isArithmetic(e *ir.Expr) bool {
	return e.Op >= ir.OpNeg && e.Op != ir.OpIf && !keepsKind(e) || e.Op == ir.OpLen
}

// keepsKind reports whether e only gives a number another Go type.
func keepsKind(e *ir.Expr) bool { return e.Op == ir.OpConvert && e.Args[0].Type.Kind == e.Type.Kind }

// compare notes that values of c, none of them constant, are compared with each other.
func (a *analysis) compare(e *ir.Expr, c *class, peers int) {
	c.compared = true
	a.flaw(e, "a comparison with a value that the host gave earlier", func() bool { return c.root().open && c.root().stored })
	a.flaw(e, "", func() bool { return c.root().open && len(c.root().reads) > peers })
}

// of analyses an expression, and returns the class of its value.
func (a *analysis) of(e *ir.Expr) *class {
	if e == nothing {
		return new(class)
	}
	var args []*class
	for _, arg := range e.Args {
		args = append(args, a.of(arg))
	}
	switch {
	case e.Op == ir.OpConst:
		return &class{consts: []ir.Value{e.Value}}
	case e.Op == ir.OpVar, e.Op == ir.OpOffered:
		return a.ofVar(e.Var)
	case e.Op == ir.OpCall && !isWatch(e):
		return a.ofInput(e, args)
	case keepsKind(e):
		return args[0]
	case e.Op == ir.OpIf:
		return union(args[1], args[2])
	case e.Op == ir.OpIndex && e.Args[0] == nothing:
	case len(args) > 0 && e.Args[0].Type.Kind == ir.Go:
		a.flaw(e, "a value of the Go type "+e.Args[0].Type.String(), always)
		if e.Type.Kind == ir.Bool && e.Op != ir.OpField && e.Op != ir.OpIndex {
			break
		}
		c := a.class(partKey(e.Op, e.Func, e.Args[0].Type))
		c.open = !isFinite(e.Type)
		c.addRead(text(e))
		return c
	case e.Op >= ir.OpEq && e.Op <= ir.OpGe:
		c := union(args[0], args[1])
		if e.Args[0].Type.Kind == ir.String && e.Op > ir.OpNe {
			a.flaw(e, "the order of strings", anyOpen(c))
		}
		if e.Args[0].Op != ir.OpConst && e.Args[1].Op != ir.OpConst {
			a.compare(e, c, maxPeers)
		}
	case isArithmetic(e):
		c := new(class)
		a.flaw(e, "arithmetic that meets a value of the host", anyOpen(append(args, c)...))
		return c
	}
	return new(class)
}

// partKey returns the key of the class of a field, or of the elements or lengths of a type.
func partKey(op ir.Op, field *ir.Func, of ir.Type) any {
	if op == ir.OpField {
		return field
	}
	return fmt.Sprint(op, of)
}

func (a *analysis) ofInput(e *ir.Expr, args []*class) *class {
	in, first := a.byFunc[e.Func], a.classes[e.Func] == nil
	c := a.class(e.Func)
	if isFinite(e.Type) && args == nil {
		return c
	}
	if c.addRead(text(e)); first {
		if in.low != nil && in.high != nil && *in.low == *in.high {
			in.values, in.listed = []interp.Value{interp.Const(e.Type, *in.low)}, true
		}
		c.open = !in.listed && !isFinite(e.Type)
		for _, v := range in.values {
			c.consts = append(c.consts, constOf(e.Type, v))
		}
		for _, bound := range []*ir.Value{in.low, in.high} {
			if bound != nil && in.guess {
				c.consts = append(c.consts, *bound)
			}
		}
	}
	for i, arg := range args {
		if e.Args[i].Op != ir.OpConst {
			c.stored = true // One read can give several values in a tick.
			arg.root().compared = true
		}
		union(arg, a.class(&e.Func.Params[i]))
	}
	a.flaw(e, "an argument of "+e.Func.Name+" that the host gives", anyOpen(args...))
	return c.root()
}

func constOf(typ ir.Type, v interp.Value) ir.Value {
	if typ.Kind == ir.Float {
		return ir.Value{Float: v.Float()}
	}
	return ir.Value{Int: int64(v.Duration())}
}

// text returns the same string for two expressions that are written alike.
func text(e *ir.Expr) string {
	var b strings.Builder
	e.Walk(func(e *ir.Expr) {
		fmt.Fprintf(&b, "%d %d %#v %p %p %p;", e.Op, e.Type.Kind, e.Value, e.Var, e.Func, e.Event)
	})
	return b.String()
}
