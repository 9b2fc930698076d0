//go:build btreload

package probe

import (
	"reflect"
	"slices"
	"time"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// hostFuncs returns the Go behind all that an edited tree calls. Generated code has
// what the built tree calls, and reflection finds the rest.
func (f *fitter) hostFuncs(tree *ir.Tree) map[string]hostFunc {
	built, funcs := map[string]*ir.Func{}, map[string]hostFunc{}
	for _, fn := range append(f.program.source.Funcs(), f.program.source.Fields()...) {
		if built[fn.Key()] = fn; fn.Result.Kind == ir.Go && f.types[fn.Result.String()] != nil {
			noteType(f.types, fn.Result.Go, f.types[fn.Result.String()]) // A graph can reach the elements of a list.
		}
	}
	for _, fn := range append(tree.Funcs(), tree.Fields()...) {
		was := built[fn.Key()]
		switch {
		case fn.Predeclared:
		case was != nil && was.Kind == fn.Kind && f.sameParams(was.Params, fn.Params) && f.sameType(was.Result, fn.Result) && (was.Cancels() || !fn.Cancels()):
			funcs[fn.Key()] = f.funcs[fn.Key()]
		case was != nil && fn.Kind == ir.RequestFunc && !f.sameParams(was.Params, fn.Params) && slices.ContainsFunc(slices.Concat(was.Params, fn.Params), isOut):
			f.lack(fn.Pos, "Go code has the request %s with other parameters", fn.Name)
		default:
			funcs[fn.Key()] = f.reflected(fn)
		}
	}
	return funcs
}

func isOut(p ir.Param) bool { return p.Out }

// reflected returns the exported method, or the field, that stands for fn.
func (f *fitter) reflected(fn *ir.Func) hostFunc {
	owner, name := f.host, ir.GoName(fn.Name)
	receiver := func(s *session) reflect.Value { return reflect.ValueOf(s.host) }
	if fn.Of != nil {
		if owner = f.fieldOwner(fn.Of.Type.String()); owner == nil {
			f.lack(fn.Pos, "the program's tree has no value of the Go type %s", fn.Of.Type)
			return hostFunc{}
		}
		receiver = func(s *session) reflect.Value {
			if of := s.call.of; of.Type() != owner {
				return of.Addr()
			}
			return s.call.of
		}
	}
	h, ok := f.method(fn, owner, name, receiver)
	if !ok && (fn.Kind == ir.MemberFunc || fn.Kind == ir.FieldFunc) {
		h, ok = f.field(fn, owner, receiver)
	}
	if !ok {
		f.lack(fn.Pos, "%v has no exported method %s that fits %s %s", owner, name, fn.Kind, fn.Name)
	} else if cancel := "Cancel" + name; fn.Cancels() {
		if in, out, _ := signature(owner, cancel); len(out) > 0 || !slices.Equal(in, []reflect.Type{reflect.TypeFor[rt.Cancel]()}) {
			f.lack(fn.Pos, "%v has no method %s(rt.Cancel) for %s %s", owner, cancel, fn.Kind, fn.Name)
		}
		h.cancel = func(s *session) {
			receiver(s).MethodByName(cancel).Call([]reflect.Value{reflect.ValueOf(s.call.Cancel)})
		}
	}
	return h
}

// fieldOwner returns the type that has the methods of a named type, or nil.
func (f *fitter) fieldOwner(name string) reflect.Type {
	switch t := f.types[name]; {
	case t == nil:
		return f.types["*"+name]
	case t.Kind() == reflect.Interface:
		return t
	default:
		return reflect.PointerTo(t)
	}
}

// signature returns the parameters and the results of a method that is not variadic.
func signature(owner reflect.Type, name string) (in, out []reflect.Type, ok bool) {
	m, ok := owner.MethodByName(name)
	if !ok || m.Type.IsVariadic() {
		return nil, nil, false
	}
	return slices.Collect(m.Type.Ins())[impl.Word(owner.Kind() != reflect.Interface):], slices.Collect(m.Type.Outs()), true
}

// callFields returns the fields of a Call that a kind of func is given first, and answers in.
func callFields(kind ir.FuncKind, c *Call) (first, result any) {
	switch kind {
	case ir.ActionFunc:
		return &c.Action, &c.Status
	case ir.RequestFunc:
		return &c.Request, &c.Status
	case ir.CompositeFunc, ir.DecoratorFunc:
		return &c.Control, &c.Order
	case ir.CommandFunc:
		return nil, &c.OK
	}
	return nil, nil
}

func (f *fitter) method(fn *ir.Func, owner reflect.Type, name string, receiver func(*session) reflect.Value) (h hostFunc, ok bool) {
	in, out, ok := signature(owner, name)
	first, result := callFields(fn.Kind, new(Call))
	if first != nil && ok {
		if ok = len(in) > 0 && in[0] == reflect.TypeOf(first).Elem(); ok {
			in = in[1:]
		}
	}
	h.numbers = make([]string, 1+len(fn.Params))
	var passed []int // the parameters that the method takes
	for i, p := range fn.Params {
		if !p.Out || fn.Kind != ir.RequestFunc {
			ok = ok && len(passed) < len(in) && f.fitsParam(p, in[len(passed)], &h.numbers[1+i])
			passed = append(passed, i)
		}
	}
	switch {
	case !ok || len(passed) != len(in) || len(out) > 1:
		return h, false
	case len(out) == 0:
		ok = fn.Kind == ir.CommandFunc
	case result != nil:
		ok = out[0] == reflect.TypeOf(result).Elem() || fn.Kind == ir.CommandFunc && out[0].Kind() == reflect.Bool
	default:
		ok = f.fits(fn.Result, out[0], &h.numbers[0], true)
	}
	h.call = func(s *session) {
		var args []reflect.Value
		first, result := callFields(fn.Kind, &s.call)
		if first != nil {
			args = append(args, reflect.ValueOf(first).Elem())
		}
		for j, i := range passed {
			args = append(args, s.call.arg(i, in[j]))
		}
		switch results := receiver(s).MethodByName(name).Call(args); {
		case result == nil:
			s.call.give(fn.Result, results[0])
		case len(results) > 0:
			interp.Load(results[0]).Store(reflect.ValueOf(result).Elem())
		}
	}
	return h, ok
}

func (f *fitter) field(fn *ir.Func, owner reflect.Type, receiver func(*session) reflect.Value) (h hostFunc, ok bool) {
	if owner.Kind() != reflect.Pointer || owner.Elem().Kind() != reflect.Struct {
		return h, false
	}
	h.numbers = make([]string, 1)
	for _, name := range []string{ir.GoName(fn.Name), ir.UnexportedGoName(fn.Name), fn.Name} {
		if field, ok := owner.Elem().FieldByName(name); ok && f.fits(fn.Result, field.Type, &h.numbers[0], true) {
			h.call = func(s *session) { // Generated code could read it, even if it is not exported.
				s.call.give(fn.Result, reflect.NewAt(field.Type, receiver(s).Elem().FieldByIndex(field.Index).Addr().UnsafePointer()).Elem())
			}
			return h, true
		}
	}
	return h, false
}

func (f *fitter) fitsParam(p ir.Param, have reflect.Type, number *string) bool {
	if !p.Out {
		return f.fits(p.Type, have, number, false) || p.Type.Kind == ir.Go && f.goType(p.Type) != nil && f.goType(p.Type).AssignableTo(have)
	}
	return have.Kind() == reflect.Pointer && f.fits(p.Type, have.Elem(), new(string), false) && reflect.PointerTo(f.goType(p.Type)).ConvertibleTo(have)
}

// fits reports whether the host's type can stand for a declared one. It notes the name
// of a number type, and learns the Go types that it meets.
func (f *fitter) fits(declared ir.Type, have reflect.Type, number *string, isResult bool) bool {
	zero, isDuration := reflect.Zero(have), have == reflect.TypeFor[time.Duration]()
	isInt := (zero.CanInt() || zero.CanUint()) && !isDuration && have.Kind() != reflect.Uintptr
	switch declared.Kind {
	case ir.Int, ir.Float:
		if have.Kind() != f.goType(declared).Kind() {
			*number = have.Kind().String()
		}
		from, to := declared.Kind == ir.Int, isInt // An int can become a float, but not the other way round.
		return (isInt || zero.CanFloat()) && (from == to || from != isResult)
	case ir.Duration:
		return isDuration
	case ir.EnumType:
		return have.Name() == ir.GoName(declared.Enum.Name) && have.Kind() == enumType(declared.Enum).Kind()
	case ir.Go:
		return f.learn(declared.Go, have)
	}
	return have.Kind() == f.goType(declared).Kind()
}

// learn reports whether a type is the one that the graph names, and then remembers it.
func (f *fitter) learn(t *ir.GoType, have reflect.Type) (ok bool) {
	if known := f.types[t.String()]; known != nil {
		ok = known == have
	} else if t.Form == ir.Named {
		ok = have.Name() == t.Name && (t.Path == "" || t.Path == have.PkgPath())
	} else if have.Kind() == [...]reflect.Kind{ir.PointerTo: reflect.Pointer, ir.SliceOf: reflect.Slice, ir.ArrayOf: reflect.Array, ir.MapOf: reflect.Map}[t.Form] {
		ok = have.Name() == "" && f.learn(t.Elem, have.Elem()) && (t.Form != ir.ArrayOf || t.Len == have.Len()) && (t.Form != ir.MapOf || f.learn(t.Key, have.Key()))
	}
	if ok {
		noteType(f.types, t, have)
	}
	return ok
}

// arg is Arg or Out for a type that is only known now.
func (c *Call) arg(i int, typ reflect.Type) reflect.Value {
	if c.fn.Params[i].Out {
		return c.refs[c.args[i].Int()-1].Addr().Convert(typ)
	}
	arg := reflect.New(typ).Elem()
	c.store(i, arg)
	return arg
}

// give is Return for a type that is only known now.
func (c *Call) give(typ ir.Type, result reflect.Value) {
	copied := reflect.New(result.Type()).Elem()
	copied.Set(result)
	c.result = c.value(typ, copied)
}
