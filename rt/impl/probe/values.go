//go:build bttrace || btreload

package probe

import (
	"reflect"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// Values holds the arguments and the result of a Call. To the interpreter, a value
// of a Go type is a handle: 1 plus its index in refs, or 0 for the zero value.
type Values struct {
	fn     *ir.Func
	args   []interp.Value
	of     reflect.Value // the struct whose field is read
	result interp.Value
	refs   []reflect.Value // the vars, and then what the host has returned in this tick
}

// Arg returns argument i.
func Arg[T any](c *Call, i int) (arg T) {
	c.store(i, reflect.ValueOf(&arg).Elem())
	return arg
}

// store gives a target that is zero the value of argument i.
func (c *Call) store(i int, target reflect.Value) {
	switch v := c.args[i]; {
	case c.fn.Params[i].Type.Kind != ir.Go:
		v.Store(target)
	case v.Int() > 0:
		target.Set(c.refs[v.Int()-1])
	}
}

// Out returns the var that out parameter i points to. If an edit has added that and
// it is an enum, it has only the underlying type of T.
func Out[T any](c *Call, i int) *T {
	return c.refs[c.args[i].Int()-1].Addr().Convert(reflect.TypeFor[*T]()).Interface().(*T)
}

// Of returns the struct whose field is read.
func Of[T any](c *Call) *T {
	if p, ok := c.of.Interface().(*T); ok {
		return p
	}
	return c.of.Addr().Interface().(*T)
}

// Return gives the result of a member, field, condition or query.
func Return[T any](c *Call, result T) {
	if c.fn.Result.Kind != ir.Go {
		c.result = interp.Load(reflect.ValueOf(&result).Elem())
		return
	}
	c.result = c.value(c.fn.Result, reflect.ValueOf(new(result)).Elem())
}

// value returns x for the interpreter.
func (v *Values) value(typ ir.Type, x reflect.Value) interp.Value {
	switch {
	case !x.IsValid(): // It is a nil interface.
		return interp.Value{}
	case typ.Kind != ir.Go:
		return interp.Load(x)
	}
	v.refs = append(v.refs, x)
	return interp.Int(len(v.refs))
}

// readParams reads the params in force. One that still has the value which the build
// gave it takes the value which the graph gives now.
func (s *session) readParams() {
	if s.program.params == nil || s.program.tuning == nil {
		return
	}
	tuning := reflect.ValueOf(s.program.tuning(s.host)).Elem()
	for _, p := range s.program.params {
		value := interp.Load(tuning.Field(p.field))
		s.tree.Set(p.slot, impl.If(value == p.built, p.edited, value))
	}
}

func (s *session) readVars() {
	for i := range s.program.vars {
		s.readVar(interp.Slot(i))
	}
}

// forgetResults drops the values that the host has given since the vars were bound.
func (s *session) forgetResults() {
	clear(s.call.refs[len(s.program.vars):])
	s.call.refs = s.call.refs[:len(s.program.vars)]
}

// valuesOf returns the data of a send or an answer, which is for some of the parameters.
func (s *session) valuesOf(params []ir.Param, out bool, data []any) (values []interp.Value) {
	for _, param := range params {
		if param.Out == out {
			values = append(values, s.call.value(param.Type, reflect.ValueOf(data[len(values)])))
		}
	}
	return values
}

func (s *session) readVar(slot interp.Slot) {
	if s.program.vars[slot].Type.Kind == ir.Go {
		s.tree.Set(slot, interp.Int(int(slot)+1))
	} else {
		s.tree.Set(slot, interp.Load(s.call.refs[slot]))
	}
}

// Read implements interp.Host, as do the next five.
func (s *session) Read(fn *ir.Func, args []interp.Value) interp.Value {
	s.call.fn, s.call.args = fn, args
	s.program.calls[fn].call(s)
	return s.call.result
}

func (s *session) Command(fn *ir.Func, args []interp.Value) bool { return s.do(fn, args).OK }

func (s *session) Action(fn *ir.Func, c rt.Call, args []interp.Value) rt.Status {
	s.call.Action = c
	return s.do(fn, args).Status
}

func (s *session) Request(fn *ir.Func, r rt.Request, args []interp.Value) rt.Status {
	s.call.Request = r
	return s.do(fn, args).Status
}

func (s *session) Control(fn *ir.Func, c rt.Control, args []interp.Value) rt.Order {
	s.call.Control = c
	return s.do(fn, args).Order
}

func (s *session) Cancel(fn *ir.Func, c rt.Cancel) {
	s.call.Cancel = c
	s.program.calls[fn].cancel(s)
	s.readVars()
}

// do makes a call that may change any var.
func (s *session) do(fn *ir.Func, args []interp.Value) *Call {
	s.call.OK = true
	s.Read(fn, args)
	s.readVars()
	return &s.call
}

// Assign implements interp.Outside.
func (s *session) Assign(slot interp.Slot, v interp.Value) {
	switch target := s.call.refs[slot]; {
	case s.program.vars[slot].Type.Kind != ir.Go:
		v.Store(target)
	case v.Int() == 0:
		target.SetZero()
	default:
		target.Set(s.call.refs[v.Int()-1])
	}
	s.readVar(slot)
}

// Var implements interp.Outside.
func (s *session) Var(slot interp.Slot) reflect.Value { return s.call.refs[slot] }

// Ref implements interp.Outside.
func (s *session) Ref(handle interp.Value) reflect.Value { return s.call.refs[handle.Int()-1] }

// Field implements interp.Outside.
func (s *session) Field(of interp.Value, field *ir.Func) interp.Value {
	s.call.of = s.Ref(of)
	value := s.Read(field, nil)
	s.call.of = reflect.Value{}
	return value
}

// Index implements interp.Outside.
func (s *session) Index(list interp.Value, i int, elem ir.Type) interp.Value {
	return s.call.value(elem, s.Ref(list).Index(i))
}

func (s *session) board() interp.Board {
	tree := s.program.source
	board := interp.Board{Tree: tree, Vars: map[*ir.Var]reflect.Value{}, Send: s.send}
	board.Param = func(v *ir.Var) interp.Value { return s.tree.Get(s.program.Slot(v)) }
	for i, v := range s.program.vars {
		board.Vars[v] = s.call.refs[i]
	}
	return board
}

// send sends an event to a tree at rest, with data of the language's own types.
func (s *session) send(e *ir.Event, data ...interp.Value) bool {
	if s.readVars(); s.program.edit != nil {
		return s.tree.Send(e, data...)
	}
	return s.tree.SendOutside(&s.compiled, e, data...)
}
