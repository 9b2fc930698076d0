package bind

import (
	"fmt"
	"go/types"
	"math"
	"slices"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/ir"
)

const codeLostID diag.Code = "lost-id"

// numberOf returns the values of a number type, and the zero Number for any other.
func numberOf(t types.Type) ir.Number {
	basic, ok := t.Underlying().(*types.Basic)
	if !ok {
		return ir.Number{}
	}
	bits := map[types.BasicKind]int{
		types.Int8: 8, types.Int16: 16, types.Int32: 32, types.Int64: 64, types.Float32: 32,
		types.Uint8: 8, types.Uint16: 16, types.Uint32: 32, types.Uint64: 64, types.Float64: 64,
	}
	return ir.Number{Bits: bits[basic.Kind()], Unsigned: basic.Info()&types.IsUnsigned != 0, Float: basic.Info()&types.IsFloat != 0}
}

// checkIDs reports the vars that cannot hold the ids that the tree gives them.
func (b *binder) checkIDs(tree *ir.Tree) {
	funcs, intBits := b.graph.Bindings.Funcs, 64
	lost := ir.LostIDs(tree, funcs, intBits)
	if narrow := ir.LostIDs(tree, funcs, 32); lost == nil && narrow != nil && b.intBits() == 32 { // To ask for the target is slow.
		lost, intBits = narrow, 32
	}
	for _, id := range lost {
		fn := id.Source.Func
		d := b.errorf(id.Use.Pos, codeLostID, "var %s cannot hold every %s that %s gives", id.Use.Var.Name, funcs[fn].Result.From, fn.Name)
		d.Fix = fmt.Sprintf("declare the var, %s and the parameters that take it as %s", fn.Name, funcs[fn].Result.From)
		d.Notes = append(d.Notes, diag.Note{Pos: id.Source.Pos, Message: "it is stored here"})
		if intBits < 64 {
			d.Message += fmt.Sprintf(", since an int has %d bits on this target", intBits)
			continue
		}
		d.Message += ", since it can also be negative"
		d.Fix = "keep ids in a var of their own, with 0 for none; or " + d.Fix
		d.Notes = append(d.Notes, diag.Note{Pos: id.Signed, Message: "this shows that it can be negative"})
	}
}

// intBits returns the size of an int on the target that the go command builds for.
func (pl *packageLoader) intBits() int {
	if sizes := types.SizesFor("gc", pl.reader.Context().GOARCH); sizes != nil {
		return 8 * int(sizes.Sizeof(types.Typ[types.Int]))
	}
	return 64
}

// checkConstants reports each constant that the Go type which receives it cannot hold.
func (b *binder) checkConstants(tree *ir.Tree) {
	tree.WalkArgs(func(fn *ir.Func, i int, arg *ir.Expr) {
		binding := b.graph.Bindings.Func(fn)
		to := binding.Param(i)
		if to == nil {
			to = &ir.Conversion{Type: &ir.GoType{Name: "int"}}
		}
		if value, limits := b.outOfRange(arg, to.To); limits != "" {
			b.errorf(arg.Pos, codeConstantRange, "%s does not fit %s, which %s takes as %s", value, to.Type, binding.Name, fn.Params[i].Name).
				Fix = "use a value " + limits + ", or widen the Go parameter"
		}
	})
	check := func(e *ir.Expr) {
		if value, limits := b.outOfRange(e, ir.GoInt); limits != "" {
			b.errorf(e.Pos, codeConstantRange, "%s does not fit an int, which has %d bits on this target", value, b.intBits()).
				Fix = "use a value " + limits
		}
	}
	for _, v := range slices.Concat(tree.Vars(), tree.PrivateVars(), tree.Params()) {
		check(&ir.Expr{Pos: v.Pos, Type: v.Type, Value: v.Init})
	}
	for _, n := range tree.Nodes {
		if n.Expr != nil {
			check(n.Expr)
		}
	}
}

// outOfRange returns a constant and a type's limits if the one is beyond the other.
func (b *binder) outOfRange(e *ir.Expr, to ir.Number) (value, limits string) {
	switch f := e.Value.Float; {
	case e.Op != ir.OpConst:
	case e.Type.Kind == ir.Float && to == ir.GoFloat32 && !math.IsInf(f, 0) && math.IsInf(float64(float32(f)), 0):
		return fmt.Sprint(f), fmt.Sprintf("from %g to %g", float32(-math.MaxFloat32), float32(math.MaxFloat32))
	case e.Type.Kind == ir.Int && !to.Has(e.Value.Int) && !to.On(b.intBits()).Has(e.Value.Int): // To ask for the target is slow.
		low, high := to.On(b.intBits()).Limits()
		return fmt.Sprint(e.Value.Int), fmt.Sprintf("from %d to %d", low, high)
	}
	return "", ""
}
