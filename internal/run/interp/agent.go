package interp

import (
	"encoding"
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// Host answers the calls of any tree. The args are good for that call only, and
// what the host leaves in an out argument is written to its var when it returns.
// A request's out arguments only keep their places: see [Tree.Answer].
type Host interface {
	Read(fn *ir.Func, args []Value) Value
	Command(fn *ir.Func, args []Value) bool
	Action(fn *ir.Func, c rt.Call, args []Value) rt.Status
	Request(fn *ir.Func, r rt.Request, args []Value) rt.Status
	Control(fn *ir.Func, c rt.Control, args []Value) rt.Order
	Cancel(fn *ir.Func, c rt.Cancel)
}

// Common is the part of a tree's API that does not depend on its graph or host.
type Common interface {
	rt.Sleeper
	rt.Traceable
	encoding.BinaryAppender
	encoding.BinaryUnmarshaler
	Complete(ticket rt.Ticket, result rt.Status) bool
	Migrate(data []byte) (rt.Report, error)
	Reset()
	LastResult() rt.Status
}

// Agent is one tree together with its host.
type Agent interface {
	Common
	Tick(dt time.Duration) rt.Status
	Stop(reason rt.Status)
	Send(e *ir.Event, data ...Value) bool
	Answer(request *ir.Func, ticket rt.Ticket, result rt.Status, data ...Value) bool
	// Get and Set reach the vars of the blackboard, and the params.
	Get(v *ir.Var) Value
	Set(v *ir.Var, value Value)
	// Copy returns a copy of the tree that calls another host.
	Copy(h Host) Agent
}

// Engine makes the agents of one tree, whether the interpreter runs them or
// generated code does.
type Engine func(h Host, seed uint64) Agent

// Interpret returns the engine that interprets the tree.
func Interpret(tree *ir.Tree) Engine {
	program := Compile(tree)
	return func(h Host, seed uint64) Agent { return &interpreted{program.New(seed), h} }
}

type interpreted struct {
	*Tree
	host Host
}

func (a *interpreted) Tick(dt time.Duration) rt.Status { return a.Tree.Tick(a.host, dt) }
func (a *interpreted) Stop(reason rt.Status)           { a.Tree.Stop(a.host, reason) }
func (a *interpreted) Get(v *ir.Var) Value             { return a.Tree.Get(a.program.Slot(v)) }
func (a *interpreted) Set(v *ir.Var, value Value)      { a.Tree.Set(a.program.Slot(v), value) }
func (a *interpreted) Copy(h Host) Agent               { return &interpreted{a.Clone(), h} }
