package bind

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/btgen/btgen/ir"
)

// fit returns how to call or read obj for m, or else why that cannot be done.
func (b *binder) fit(m Method, obj types.Object) (binding ir.Binding, problem string) {
	binding.Name = obj.Name()
	if b.relyOn(obj.Type()); isInvalid(obj.Type()) {
		return binding, "its declaration does not compile"
	}
	want := m.shape()
	sig, callable := obj.Type().Underlying().(*types.Signature)
	if _, isField := obj.(*types.Var); isField && m.isMember() {
		binding.Field = true
		if binding.Result, problem = b.fitResult(m.Func, obj.Type(), want.result); problem == "" {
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
	for i, param := range m.Func.Params {
		if !m.Cancel && m.isAnswer(param) {
			binding.Params = slices.Insert(binding.Params, i, nil)
		}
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
		if binding.Result, problem = b.fitResult(m.Func, results.At(0).Type(), want.result); problem != "" {
			problem = "it returns " + problem
		}
	}
	return binding, problem
}

func (b *binder) fitParams(sig *types.Signature, want shape) (conversions []*ir.Conversion, problem string) {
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
	if problem := b.misorder(slices.Collect(params.Variables())[skip:], want.params); problem != "" {
		return nil, problem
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

// misorder describes parameters of which one has a name that the graph gives
// to another, if it could be that one.
func (b *binder) misorder(have []*types.Var, want []ir.Param) (problem string) {
	plain := func(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }
	byName := map[string]ir.Param{}
	var declared, found []string
	for i, param := range want {
		byName[plain(param.Name)] = param
		declared, found = append(declared, param.Name), append(found, have[i].Name())
	}
	for i, name := range found {
		if other, ok := byName[plain(name)]; ok && plain(name) != "" && plain(name) != plain(declared[i]) {
			if _, problem := b.fitParam(have[i].Type(), other); problem == "" {
				return fmt.Sprintf("its parameters are in the order (%s), and the graph's are (%s)", strings.Join(found, ", "), strings.Join(declared, ", "))
			}
		}
	}
	return ""
}

// fitParam returns how to convert an argument, if that is needed. A problem
// starts with the host's type.
func (b *binder) fitParam(have types.Type, param ir.Param) (conversion *ir.Conversion, problem string) {
	declared := b.resolve(param.Type.AsGo())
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
		// In an interface, an untyped constant would take the wrong type.
		return newConversion(param.Type.AsGo(), declared, declared), ""
	}
	if ok, why := b.convertible(declared, have); !ok {
		return nil, b.spell(have) + why
	}
	name := b.nameOf(have)
	if name == nil {
		return nil, b.spell(have) + ", which the generated code cannot name"
	}
	return newConversion(name, declared, have), ""
}

// fitResult returns how to convert a value from the host, if that is needed. A
// problem starts with the host's type.
func (b *binder) fitResult(fn *ir.Func, have types.Type, want ir.Type) (conversion *ir.Conversion, problem string) {
	declared := b.resolve(want.AsGo())
	if declared == nil || types.Identical(have, declared) {
		return nil, ""
	}
	if types.AssignableTo(have, declared) {
		b.boxed[fn] = types.IsInterface(declared) && !types.IsInterface(have)
		return &ir.Conversion{Type: want.AsGo()}, ""
	}
	if ok, why := b.convertible(have, declared); !ok || want.Kind == ir.EnumType {
		return nil, b.spell(have) + why
	}
	return newConversion(want.AsGo(), have, declared), ""
}

func newConversion(name *ir.GoType, from, to types.Type) *ir.Conversion {
	return &ir.Conversion{Type: name, From: numberOf(from), To: numberOf(to)}
}

// classOf returns which of a bool, a string, an integer and a float t is, or 0.
func (pl *packageLoader) classOf(t types.Type) types.BasicInfo {
	basic, ok := t.Underlying().(*types.Basic)
	if !ok || pl.isGenerated(t) && !pl.isDuration(t) {
		return 0 // An enum's numbers are not the host's business.
	}
	return basic.Info() & (types.IsBoolean | types.IsString | types.IsInteger | types.IsFloat)
}

// convertible reports whether a conversion keeps the meaning of a value. Where
// Go allows one that would mislead, it also returns a clause that says how.
func (pl *packageLoader) convertible(from, to types.Type) (ok bool, why string) {
	switch a, b := pl.classOf(from), pl.classOf(to); {
	case describe(from) == "a slice" && describe(to) == "a slice":
		return false, ", and a list is never copied, so its elements cannot be converted"
	case pl.isDuration(from) && pl.isDuration(to):
		return true, ""
	case (pl.isDuration(from) || pl.isDuration(to)) && a&types.IsNumeric != 0 && b&types.IsNumeric != 0:
		return false, ", and a bare number does not say which unit of time it counts"
	case a == b:
		// Two named types, such as Meters and Feet, were kept apart on purpose.
		return a != 0 && !(isDefined(from) && isDefined(to)), ""
	case a == types.IsFloat && b == types.IsInteger:
		return false, ", and the conversion would drop the fraction"
	default:
		return a == types.IsInteger && b == types.IsFloat, ""
	}
}

// isGenerated reports whether an outline or a stand-in declares t.
func (pl *packageLoader) isGenerated(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && pl.fset.Position(named.Obj().Pos()).Filename == outlineName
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
