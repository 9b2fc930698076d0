package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

const (
	rtPath   = "github.com/btgen/btgen/rt"
	implPath = rtPath + "/impl"
)

// The words that generated code is made of.
var (
	self   = flow.ID("t")
	host   = flow.ID("h")
	dt     = flow.ID("dt")
	reason = flow.ID("reason")
	ticket = flow.ID("ticket")
	result = flow.ID("result")

	cursor  = self.Dot("cursor")
	resetAt = self.Dot("resetAt")
	phase   = self.Dot("phase")
	last    = self.Dot("last")
	probe   = self.Dot("trace")
	random  = self.Dot("random")
	now     = self.Dot("now")
	timers  = self.Dot("timers")
	acted   = self.Dot("acted")
	holder  = self.Dot("holder")
	held    = self.Dot("held")

	// halted is true once a leaf has called Stop or Reset.
	halted   = phase.Op("!=", implName("Ticking"))
	wasReset = phase.Op("==", implName("Ready"))
	tracing  = rtName("Tracing")

	zero, one, two   = flow.Int(0), flow.Int(1), flow.Int(2)
	yes, no          = flow.Bool(true), flow.Bool(false)
	null, builtinLen = flow.ID("nil"), flow.ID("len")

	boolType     = flow.ID("bool")
	intType      = flow.ID("int")
	uintType     = flow.ID("uint")
	uint64Type   = flow.ID("uint64")
	float64Type  = flow.ID("float64")
	durationType = flow.Qual("time", "Duration")
	statusType   = rtName("Status")
)

// fixedMembers are the fields and methods whose names do not come from the graph.
var fixedMembers = []string{
	"cursor", "phase", "last", "trace", "random", "now", "timers", "acted", "holder", "held",
	"unwind", "restart", "resetAt", "state", "setState", "code", "load", "dropHeld", "alarm",
}

func rtName(name string) flow.Code { return flow.Qual(rtPath, name) }

func implName(name string) flow.Code { return flow.Qual(implPath, name) }

func status(s rt.Status) flow.Code { return rtName(ir.GoName(s.String())) }

func nodeID(n *ir.Node) flow.Code { return flow.Int(n.ID) }

func address(x flow.Code) flow.Code { return flow.Unary("&", x) }

func mask(bit int) flow.Code { return one.Op("<<", flow.Int(bit)) }

func keyed(name string, value flow.Code) flow.Field { return flow.Field{Name: name, Value: value} }
