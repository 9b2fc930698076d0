package verify

import (
	"math"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
)

// A loose model puts a guess, which can be anything, in the place of each flaw. It
// can do all that the tree can, so what it never does, the tree never does.

// nothing is an empty list. Its first element is how a guess goes missing.
var nothing = &ir.Expr{Type: ir.Type{Kind: ir.Go, Go: &ir.GoType{Form: ir.SliceOf, Elem: &ir.GoType{Name: "any"}}}}

// loosen replaces the flaws, and reports whether there were any.
func (m *model) loosen(a *analysis) bool {
	cut, done := map[*ir.Expr]bool{}, map[*slot]bool{}
	for _, f := range a.flaws {
		if cut[f.expr] = true; f.expr == nil && !done[f.slot] {
			done[f.slot] = true
			m.loosenSlot(f.slot)
		}
	}
	for _, f := range a.flaws {
		if !done[f.slot] {
			done[f.slot] = true
			*f.slot.expr = rewrite(*f.slot.expr, func(e *ir.Expr) *ir.Expr {
				if cut[e] {
					return m.orMissing(e, m.guess(text(e), e))
				}
				return nil
			})
		}
	}
	m.loosened = m.loosened || len(a.flaws) > 0
	return len(a.flaws) > 0
}

func (m *model) loosenSlot(s *slot) {
	e, n := *s.expr, s.node
	either := func(typ ir.Type, high interp.Value) *ir.Expr {
		return m.input(s, "", typ, func(in *input) {
			in.guess, in.fickle, in.listed, in.values = true, true, true, []interp.Value{{}, high}
		}).read()
	}
	var x *ir.Expr
	switch s.role {
	case asTime:
		if _, known := m.vague[n]; !known {
			m.vague[n] = m.spanOf(n, e)
		}
		x = &ir.Expr{Type: e.Type, Value: ir.Value{Int: 1}}
	case asCount:
		m.uncounted[n], x = true, either(e.Type, interp.Int(math.MaxInt))
	case asList: // Only its length is read, and that is in its bits.
		m.uncounted[n], x = true, either(nothing.Type, interp.Int(math.MaxInt))
	case asScore:
		if x = either(e.Type, interp.Int(1)); e.Type.Kind == ir.Float {
			m.byFunc[x.Func].values[1] = interp.Float(1)
		}
	}
	*s.expr = m.orMissing(e, x)
}

// spanOf returns how long a node can take, of which e is one duration.
func (m *model) spanOf(n *ir.Node, e *ir.Expr) span {
	of := func(e *ir.Expr) span {
		b, s := bounds{}, span{0, forever}
		if e.Op == ir.OpConst {
			b = bounds{&e.Value, &e.Value}
		} else if e.Op == ir.OpCall {
			b = m.byFunc[e.Func].bounds
		}
		if b.low != nil {
			s.low = time.Duration(max(b.low.Int, 0))
		}
		if b.high != nil {
			s.high = time.Duration(max(b.high.Int, 0))
		}
		return s
	}
	switch s := of(e); {
	case n.UpTo != nil:
		return span{of(n.Expr).low, max(of(n.Expr).high, of(n.UpTo).high)}
	case n.Kind == ir.TimeLimit && s.low == 0:
		return span{1, forever} // With zero it never expires.
	default:
		return s
	}
}

// guess returns a value of the type of e. Two with the same key are equal through
// a tick, if all that e reads holds through a tick.
func (m *model) guess(key string, e *ir.Expr) *ir.Expr {
	fickle := contains(e, func(e *ir.Expr) bool {
		return e.Var != nil || e.Event != nil || isWatch(e) || e.Op == ir.OpCall && m.byFunc[e.Func].fickle
	})
	var id any = key
	if fickle {
		id = new(int)
	}
	return m.input(id, "", e.Type, func(in *input) {
		if in.guess, in.fickle = true, fickle; e.Op == ir.OpLen {
			in.low = new(ir.Value)
		}
	}).read()
}

// orMissing returns an expression that is x, or else missing wherever e can be.
func (m *model) orMissing(e, x *ir.Expr) *ir.Expr {
	if !e.CanMiss() {
		return x
	}
	missing := &ir.Expr{Op: ir.OpIndex, Type: x.Type, Args: []*ir.Expr{nothing, {Type: ir.Type{Kind: ir.Int}}}}
	test := &ir.Expr{Op: ir.OpIsNil, Type: boolType, Args: []*ir.Expr{e}}
	if e.Op != ir.OpField {
		return ifElse(m.guess("missing "+text(e), test), missing, x)
	}
	if test.Args[0] = e.Args[0]; e.Args[0].Type.Go.Form == ir.PointerTo {
		x = ifElse(m.guess(text(test), test), missing, x)
	}
	return m.orMissing(e.Args[0], x)
}

// isUnsettled reports whether an argument of a predeclared control node is more than
// a constant or its own var, or measures time.
func isUnsettled(arg *ir.Expr) bool {
	return arg.Type.Kind == ir.Duration || arg.Op != ir.OpConst && (arg.Op != ir.OpVar || arg.Var.Owner == nil || arg.Var.Owner.Kind != ir.Control)
}

// maxListed is the most values that are tried one by one, where no few cover them.
const maxListed = 256

// list gives each int that is in a flaw, and is assumed to be in a small range, all
// of that range. It reports whether there was one.
func (m *model) list(a *analysis) (some bool) {
	for _, f := range a.flaws {
		(*f.slot.expr).Walk(func(e *ir.Expr) {
			in := m.byFunc[e.Func]
			if f.why == "" || in == nil || in.listed || e.Type.Kind != ir.Int || in.low == nil || in.high == nil || uint64(in.high.Int-in.low.Int) >= maxListed {
				return
			}
			for i := range in.high.Int - in.low.Int + 1 {
				in.values = append(in.values, interp.Int(int(in.low.Int+i)))
			}
			in.listed, some = true, true
		})
	}
	return some
}
