package verify

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
)

// giveValues gives each input, and each var that the host writes, the values to try.
func (a *analysis) giveValues() {
	for _, f := range a.flaws {
		if f.why != "" {
			a.sampled = cmp.Or(a.sampled, fmt.Sprintf("%s (line %d)", f.why, f.slot.was.Pos.Line))
			a.addSamples(f.clause(*f.slot.expr))
		}
	}
	for _, in := range a.inputs {
		if typ := in.fn.Result; !in.listed {
			in.values = slices.DeleteFunc(a.values(typ, a.class(in.fn), 0), func(v interp.Value) bool { return !in.allow(typ, v) })
		}
		in.values = a.narrowed(in.fn, in.values)
	}
	a.writable = map[*ir.Var][]interp.Value{}
	for _, v := range a.hosts {
		if a.matters[v] {
			a.writable[v] = a.values(v.Type, a.ofVar(v), 0)
		}
	}
}

// clause returns the smallest operand of a !, && or || in e that holds the flaw, or else e.
// The other operands need no samples, which would multiply the search.
func (f flaw) clause(e *ir.Expr) *ir.Expr {
	for _, arg := range e.Args {
		if e.Op >= ir.OpNot && e.Op <= ir.OpOr && contains(arg, func(x *ir.Expr) bool { return x == f.expr }) {
			return f.clause(arg)
		}
	}
	return e
}

// addSamples gives the numbers that a clause reads some values at which its result
// is likely to change: its constants, and what one step of arithmetic makes of two.
func (a *analysis) addSamples(clause *ir.Expr) {
	consts := []float64{1}
	clause.Walk(func(e *ir.Expr) {
		if c := e.Value.Float + float64(e.Value.Int); e.Op == ir.OpConst && c != 0 && len(consts) < 4 {
			consts = append(consts, c/unit(e.Type))
		}
	})
	samples := append([]float64{0}, consts...)
	for i, x := range consts[1:] {
		for _, y := range consts[i+2:] {
			samples = append(samples, x+y, x-y, y-x, x*y, x/y, y/x)
		}
	}
	clause.Walk(func(e *ir.Expr) {
		var key any = e.Func
		switch {
		case e.Type.Kind != ir.Int && e.Type.Kind != ir.Float && e.Type.Kind != ir.Duration:
			return
		case e.Var != nil:
			key = e.Var
		case e.Op == ir.OpIndex, e.Op == ir.OpLen:
			key = partKey(e.Op, nil, e.Args[0].Type)
		case e.Func == nil:
			return
		}
		for c, i := a.class(key), 0; i < len(samples); i++ {
			if x := samples[i] * unit(e.Type); math.Abs(x) < 1<<62 {
				c.consts = append(c.consts, ir.Value{Int: int64(x), Float: x})
			}
		}
	})
}

func unit(t ir.Type) float64 {
	if t.Kind == ir.Duration {
		return float64(time.Second)
	}
	return 1
}

// values returns the constants of a class, and between each two of them as many
// values as can be compared at once.
func (a *analysis) values(typ ir.Type, c *class, depth int) (list []interp.Value) {
	each := 1
	if c.compared {
		each = max(len(c.reads), 1)
		if a.sampled != "" {
			each = min(each+1, 3)
		}
	}
	switch typ.Kind {
	case ir.Bool:
		return []interp.Value{interp.Bool(false), interp.Bool(true)}
	case ir.EnumType:
		for i := range typ.Enum.Members {
			list = append(list, interp.Int(i))
		}
	case ir.Int, ir.Duration:
		for _, x := range around(c, each, func(v ir.Value) int64 { return v.Int }, math.MinInt64, math.MaxInt64, intsBetween) {
			list = append(list, interp.Duration(time.Duration(x)))
		}
	case ir.Float:
		for _, x := range around(c, each, func(v ir.Value) float64 { return v.Float }, math.Inf(-1), math.Inf(1), floatsBetween) {
			list = append(list, interp.Float(x))
		}
		if len(c.consts) > 0 || c.compared {
			list = append(list, interp.Float(math.NaN()))
		}
	case ir.String:
		for _, v := range c.consts {
			list = appendNew(list, interp.String(v.String))
		}
		for other, want := "", len(list)+each; len(list) < want; other += "x" {
			list = appendNew(list, interp.String(other))
		}
	default:
		return a.goValues(typ, depth)
	}
	return list
}

func appendNew[T comparable](list []T, x T) []T {
	if slices.Contains(list, x) {
		return list
	}
	return append(list, x)
}

// around returns the constants of c, and up to each numbers from every gap beside them.
func around[T int64 | float64](c *class, each int, number func(ir.Value) T, lowest, highest T, next func(from, to T, n int) T) (list []T) {
	var points []T
	for _, v := range c.consts {
		if x := number(v); !math.IsNaN(float64(x)) {
			points = append(points, x)
		}
	}
	if points == nil {
		for i := range each {
			list = append(list, T(i))
		}
		return list
	}
	slices.Sort(points)
	points = slices.Compact(points)
	fill := func(from, to T, inclusive bool) {
		for n := each; n > 0 && from != to; n-- {
			if from = next(from, to, n); from != to || inclusive {
				list = append(list, from)
			}
		}
	}
	for i, x := range points {
		if list = append(list, x); i+1 < len(points) {
			fill(x, points[i+1], false)
		}
	}
	fill(points[len(points)-1], highest, true)
	fill(points[0], lowest, true)
	return list
}

// intsBetween returns the first of n ints on the way from one to another.
func intsBetween(from, to int64, _ int) int64 { return from + int64(cmp.Compare(to, from)) }

// floatsBetween is intsBetween for floats. It takes steps that read well, where there is room.
func floatsBetween(from, to float64, n int) float64 {
	for _, step := range []float64{1, 0.5, 0.125, 1.0 / 1024} {
		step = math.Copysign(step, to-from)
		if x := from + step; x != from && math.Abs(to-from) > math.Abs(step)*float64(2*n) {
			return x
		}
	}
	return math.Nextafter(from, to)
}

// maxSamples bounds the values of a Go type that are tried.
const maxSamples = 64

// goValues returns samples of a Go type. In a model that is not sampled, nothing looks at them.
func (a *analysis) goValues(typ ir.Type, depth int) []interp.Value {
	list := []interp.Value{{}}
	partValues := func(typ ir.Type, key any) []interp.Value {
		if a.classes[key] == nil && typ.Kind != ir.Go {
			return list[:1]
		}
		return a.values(typ, a.class(key), depth+1)
	}
	grow := func(rows [][]interp.Value, parts []interp.Value) (longer [][]interp.Value) {
		for _, part := range parts {
			for _, row := range rows[:min(len(rows), max(maxSamples/len(parts), 1))] {
				longer = append(longer, append(slices.Clip(row), part))
			}
		}
		return longer
	}
	rows := [][]interp.Value{nil}
	add := func() {
		for _, row := range rows {
			list = appendNew(list, interp.Compound(typ, row...))
		}
	}
	switch {
	case a.sampled == "" || depth > 2:
	case typ.Struct != nil:
		for _, field := range typ.Struct.Fields {
			rows = grow(rows, a.narrowed(field, partValues(field.Result, field)))
		}
		add()
	case typ.Elem != nil:
		elements, longest := partValues(*typ.Elem, partKey(ir.OpIndex, nil, typ)), 3
		for _, c := range a.class(partKey(ir.OpLen, nil, typ)).consts {
			longest = max(longest, int(min(c.Int, 15))+1)
		}
		for n := 1; n <= longest && (typ.Go.Form != ir.ArrayOf || n <= typ.Go.Len); n++ {
			if rows = grow(rows, elements); n > 2 {
				rows = rows[:min(len(rows), len(elements))]
			}
			add()
		}
	default:
		for n := range 2 {
			v, _ := interp.ParseValue(typ, "{a"+strings.Repeat(", b", n)+"}") // Any text in braces is one.
			list = append(list, v)
		}
	}
	return list
}
