package interp

import (
	"time"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl/nav2"
)

// cell holds an argument as each type that it might have, for a function of
// package nav2 to read or point to.
type cell struct {
	b bool
	i int
	f float64
	d time.Duration
}

// predeclared calls the function behind a predeclared control node. The calls
// are direct, which keeps the cells off the heap.
func predeclared(fn *ir.Func, c rt.Control, args []Value) (order rt.Order) {
	var a [9]cell
	for i, v := range args {
		a[i] = cell{v.Bool(), v.Int(), v.Float(), v.Duration()}
	}
	switch fn.Name {
	case "pipeline_sequence":
		order = nav2.PipelineSequence(c, &a[0].i, &a[1].i)
	case "nonblocking_sequence":
		order = nav2.NonblockingSequence(c)
	case "persistent_sequence":
		order = nav2.PersistentSequence(c, &a[0].i)
	case "recovery_node":
		order = nav2.RecoveryNode(c, a[0].i, &a[1].i, &a[2].i)
	case "round_robin":
		order = nav2.RoundRobin(c, a[0].b, &a[1].i, &a[2].i, &a[3].i)
	case "pause_resume_controller":
		order = nav2.PauseResumeController(c, a[0].b, &a[1].i)
	case "rate_controller":
		order = nav2.RateController(c, a[0].f, &a[1].f, &a[2].d)
	case "speed_controller":
		order = nav2.SpeedController(c, a[0].f, a[1].f, a[2].f, a[3].f, a[4].f, a[5].i, &a[6].i, &a[7].f, &a[8].d)
	case "distance_controller":
		order = nav2.DistanceController(c, a[0].f, a[1].f, a[2].f, &a[3].f, &a[4].f)
	case "goal_updated_controller":
		order = nav2.GoalUpdatedController(c, a[0].i, &a[1].i)
	case "single_trigger":
		order = nav2.SingleTrigger(c, &a[0].b)
	case "path_longer_on_approach":
		order = nav2.PathLongerOnApproach(c, a[0].f, a[1].f, a[2].f, a[3].i, a[4].i, &a[5].f, &a[6].i, &a[7].i)
	}
	for i, p := range fn.Params {
		args[i] = a[i].value(p.Type.Kind)
	}
	return order
}

func (c cell) value(kind ir.TypeKind) Value {
	switch kind {
	case ir.Bool:
		return Bool(c.b)
	case ir.Int:
		return Int(c.i)
	case ir.Float:
		return Float(c.f)
	}
	return Duration(c.d)
}
