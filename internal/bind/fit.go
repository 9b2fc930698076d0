package bind

import (
	"fmt"
	"go/types"
	"math"

	"github.com/btgen/btgen/ir"
)

// fit returns how to call or read obj for m, or else why that cannot be done.
func (b *binder) fit(m Method, obj types.Object) (binding ir.Binding, problem string) {
	binding.Name = obj.Name()
	if isInvalid(obj.Type()) {
		return binding, "its declaration does not compile"
	}
	want := m.shape()
	sig, callable := obj.Type().Underlying().(*types.Signature)
	if _, isField := obj.(*types.Var); isField && m.Func.Kind == ir.MemberFunc {
		binding.Field = true
		if binding.Convert, problem = b.fitResult(obj.Type(), want.result); problem == "" {
			return binding, ""
		}
		if !callable {
			return binding, "it is " + problem
		}
		binding.Field = false
	}
	if !callable {
		return binding, "it is a field, which only a member can read"
	}
	if binding.Params, problem = b.fitParams(sig, want); problem != "" {
		return binding, problem
	}

	results := sig.Results()
	switch void := want.rtResult == "" && want.result.Kind == ir.Invalid; {
	case results.Len() == 0 && (void || want.mayBeVoid):
		binding.NoResult = !void
	case results.Len() == 0:
		problem = "it returns nothing"
	case results.Len() > 1:
		problem = fmt.Sprintf("it returns %d values", results.Len())
	case void || want.rtResult != "":
		if !isNamed(results.At(0).Type(), rtPath, want.rtResult) {
			problem = "it returns " + b.spell(results.At(0).Type())
		}
	default:
		if binding.Convert, problem = b.fitResult(results.At(0).Type(), want.result); problem != "" {
			problem = "it returns " + problem
		}
	}
	return binding, problem
}

func (b *binder) fitParams(sig *types.Signature, want shape) (conversions []*ir.GoType, problem string) {
	params, skip := sig.Params(), 0
	if want.first != "" {
		if params.Len() == 0 || !isNamed(params.At(0).Type(), rtPath, want.first) {
			return nil, "its first parameter is not an rt." + want.first
		}
		skip = 1
	}
	switch n := skip + len(want.params); {
	case sig.Variadic():
		return nil, "it is variadic"
	case params.Len() == 1 && n != 1:
		return nil, fmt.Sprintf("it has 1 parameter, not %d", n)
	case params.Len() != n:
		return nil, fmt.Sprintf("it has %d parameters, not %d", params.Len(), n)
	}
	for i, param := range want.params {
		conversion, problem := b.fitParam(params.At(skip+i).Type(), param)
		if problem != "" {
			return nil, fmt.Sprintf("it takes %s as %s", param.Name, problem)
		}
		conversions = append(conversions, conversion)
	}
	return conversions, ""
}

// fitParam returns the type to convert an argument to, if any. A problem starts
// with the host's type.
func (b *binder) fitParam(have types.Type, param ir.Param) (conversion *ir.GoType, problem string) {
	declared := b.resolve(goForm(param.Type))
	switch {
	case declared == nil:
		return nil, "" // That is reported already.
	case param.Out && types.Identical(have, types.NewPointer(declared)):
		return nil, ""
	case param.Out:
		return nil, b.spell(have) + ", and an out parameter is a pointer to exactly the var's type"
	case types.Identical(have, declared):
		return nil, ""
	case types.AssignableTo(declared, have):
		if param.Type.Kind == ir.Go || param.Type.Kind == ir.EnumType {
			return nil, ""
		}
		return goForm(param.Type), "" // In an interface, an untyped constant would take the wrong type.
	}
	if ok, why := b.convertible(declared, have); !ok {
		return nil, b.spell(have) + why
	}
	if conversion = b.nameOf(have); conversion == nil {
		return nil, b.spell(have) + ", which the generated code cannot name"
	}
	return conversion, ""
}

// fitResult reports whether a value from the host needs a conversion. A problem
// starts with the host's type.
func (b *binder) fitResult(have types.Type, want ir.Type) (convert bool, problem string) {
	declared := b.resolve(goForm(want))
	if declared == nil || types.Identical(have, declared) {
		return false, ""
	}
	if types.AssignableTo(have, declared) {
		return true, ""
	}
	if ok, why := b.convertible(have, declared); !ok || want.Kind == ir.EnumType {
		return false, b.spell(have) + why
	}
	return true, ""
}

// A class is a set of types whose values mean the same thing.
type class uint8

const (
	otherClass class = iota
	boolClass
	stringClass
	intClass
	floatClass
	durationClass
)

func (u *universe) classOf(t types.Type) class {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		if isNamed(t, "time", "Duration") || u.durations[named.Obj()] {
			return durationClass
		}
		if u.fset.Position(named.Obj().Pos()).Filename == outlineName {
			return otherClass // An enum's numbers are not the host's business.
		}
	}
	basic, ok := t.Underlying().(*types.Basic)
	switch {
	case !ok:
		return otherClass
	case basic.Info()&types.IsBoolean != 0:
		return boolClass
	case basic.Info()&types.IsString != 0:
		return stringClass
	case basic.Info()&types.IsInteger != 0:
		return intClass
	case basic.Info()&types.IsFloat != 0:
		return floatClass
	}
	return otherClass
}

// convertible reports whether a conversion keeps the meaning of a value. Where
// Go allows one that would mislead, it also returns a clause that says how.
func (u *universe) convertible(from, to types.Type) (ok bool, why string) {
	a, b := u.classOf(from), u.classOf(to)
	isNumber := func(c class) bool { return c == intClass || c == floatClass }
	switch {
	case a == b && a != durationClass && isDefined(from) && isDefined(to):
		return false, "" // Two named types, such as Meters and Feet, were kept apart on purpose.
	case a == b && a != otherClass, a == intClass && b == floatClass:
		return true, ""
	case a == floatClass && b == intClass:
		return false, ", and the conversion would drop the fraction"
	case a == durationClass && isNumber(b), b == durationClass && isNumber(a):
		return false, ", and a bare number does not say which unit of time it counts"
	}
	return false, ""
}

func isDefined(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.Named)
	return ok
}

// isNamed compares by name, since rt and time may be stand-ins.
func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path
}

// nameOf returns how the graph's output names a basic or named type, or nil if
// it cannot.
func (b *binder) nameOf(t types.Type) *ir.GoType {
	var obj *types.TypeName
	switch t := t.(type) {
	case *types.Basic:
		return &ir.GoType{Name: t.Name()}
	case *types.Alias:
		if real := b.nameOf(t.Rhs()); real != nil || t.TypeArgs().Len() > 0 {
			return real
		}
		obj = t.Obj()
	case *types.Named:
		if t.TypeArgs().Len() > 0 {
			return nil
		}
		obj = t.Obj()
	}
	path := obj.Pkg().Path()
	if path == b.pkg.id() {
		return &ir.GoType{Name: obj.Name(), File: b.graph.File}
	}
	if !obj.Exported() || !isVisible(path, b.pkg.Path) {
		return nil
	}
	b.graph.Bindings.PackageNames[path] = obj.Pkg().Name()
	return &ir.GoType{Name: obj.Name(), Path: path}
}

// checkConstants reports each constant argument that the host's type for it
// cannot hold. Go would refuse to compile its conversion.
func (b *binder) checkConstants() {
	check := func(fn *ir.Func, args []*ir.Expr) {
		binding := b.graph.Bindings.Funcs[fn]
		for i, to := range binding.Params {
			if to == nil || args[i].Op != ir.OpConst {
				continue
			}
			basic, ok := b.resolve(to).Underlying().(*types.Basic)
			if !ok {
				continue
			}
			if value, limits := outOfRange(args[i], basic); limits != "" {
				b.errorf(args[i].Pos, codeConstantRange, "%s does not fit %s, which %s takes as %s", value, to, binding.Name, fn.Params[i].Name).
					Fix = "use a value " + limits + ", or widen the Go parameter"
			}
		}
	}
	for _, tree := range b.graph.File.Trees {
		for _, n := range tree.Nodes {
			check(n.Func, n.Args)
		}
		walkExprs(tree, func(e *ir.Expr) { check(e.Func, e.Args) })
	}
}

// outOfRange returns a constant and a type's limits if the one is beyond the other.
func outOfRange(constant *ir.Expr, to *types.Basic) (value, limits string) {
	switch n, f := constant.Value.Int, constant.Value.Float; {
	case constant.Type.Kind == ir.Float && to.Kind() == types.Float32:
		if !math.IsInf(f, 0) && math.IsInf(float64(float32(f)), 0) {
			return fmt.Sprint(f), fmt.Sprintf("from %g to %g", float32(-math.MaxFloat32), float32(math.MaxFloat32))
		}
	case constant.Type.Kind == ir.Int && to.Info()&types.IsInteger != 0:
		unused := 64 - 8*types.SizesFor("gc", "amd64").Sizeof(to)
		low, high := int64(math.MinInt64)>>unused, uint64(math.MaxInt64)>>unused
		if to.Info()&types.IsUnsigned != 0 {
			low, high = 0, uint64(math.MaxUint64)>>unused
		}
		if n < low || n > 0 && uint64(n) > high {
			return fmt.Sprint(n), fmt.Sprintf("from %d to %d", low, high)
		}
	}
	return "", ""
}
