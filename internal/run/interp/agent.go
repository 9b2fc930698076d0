package interp

import (
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// Interpret returns the engine that interprets the tree.
func Interpret(tree *ir.Tree) Engine {
	program := programOf(tree)
	return func(h Host, seed uint64) Agent {
		return &interpreted{Tree: program.New(seed), program: program, host: h, args: make([]Value, 0, usualArgs)}
	}
}

func programOf(tree *ir.Tree) *Program[*interpreted] {
	program, err := Compile(tree, bindHost)
	if err != nil {
		panic(err) // bindHost leaves nothing unbound.
	}
	return program
}

// usualArgs is how many arguments an agent has room for from the start.
const usualArgs = 16

type interpreted struct {
	*Tree[*interpreted]
	program *Program[*interpreted]
	host    Host
	args    []Value
}

func (a *interpreted) Tick(dt time.Duration) rt.Status { return a.Tree.Tick(a, dt) }
func (a *interpreted) Stop(reason rt.Status)           { a.Tree.Stop(a, reason) }
func (a *interpreted) Get(v *ir.Var) Value             { return a.Tree.Get(a.program.Slot(v)) }

func (a *interpreted) Set(v *ir.Var, value Value) { a.Tree.Set(a.program.Slot(v), value) }

func (a *interpreted) Copy(h Host) Agent {
	return &interpreted{Tree: a.Clone(), program: a.program, host: h}
}

func bindHost(fn *ir.Func) Binding[*interpreted] {
	return Binding[*interpreted]{
		Read: func(a *interpreted, args Args) Value {
			return a.host.Read(fn, a.copyIn(args))
		},
		Command: func(a *interpreted, args Args) bool {
			result := a.host.Command(fn, a.copyIn(args))
			a.copyOut(fn, args)
			return result
		},
		Action: func(a *interpreted, c rt.Call, args Args) rt.Status {
			result := a.host.Action(fn, c, a.copyIn(args))
			a.copyOut(fn, args)
			return result
		},
		Request: func(a *interpreted, r rt.Request, args Args) rt.Status {
			return a.host.Request(fn, r, a.copyIn(args))
		},
		Control: func(a *interpreted, c rt.Control, args Args) rt.Order {
			result := a.host.Control(fn, c, a.copyIn(args))
			a.copyOut(fn, args)
			return result
		},
		Cancel: func(a *interpreted, c rt.Cancel) { a.host.Cancel(fn, c) },
	}
}

func (a *interpreted) copyIn(args Args) []Value {
	a.args = args.AppendTo(a.args[:0])
	return a.args
}

func (a *interpreted) copyOut(fn *ir.Func, args Args) {
	for i, p := range fn.Params {
		if p.Out {
			args.Set(i, a.args[i])
		}
	}
}
