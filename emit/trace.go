package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// Each routine that walks nodes has a twin that also reports to the tree's
// observer. Only a build with the tag bttrace compiles the twins, so the plain
// routines stay free of reports, both to read and to run.

// trace calls a method of the probe, in a traced routine.
func (w *walker) trace(method string, args ...flow.Code) {
	if w.traced {
		w.Do(probe.Dot(method).Call(args...))
	}
}

func (w *walker) traceFinish(n *ir.Node) { w.trace("Finish", nodeID(n), w.Status.Code) }

// noteRunningChild returns the id of the child of n that the cursor is in, for
// reporting its cancellation.
func (w *walker) noteRunningChild(n *ir.Node) flow.Code {
	if !w.traced {
		return zero
	}
	child := w.Local("child", rtName("NodeID"))
	for _, c := range n.Children {
		w.If(w.isRunning(c), func() { w.Set(child, nodeID(c)) })
	}
	return child.Code
}

// endTrace declares the method that ends an observed tick.
func (t *tree) endTrace() {
	var body []jen.Code
	for _, n := range t.Nodes {
		if n.Timer != nil {
			body = append(body, probe.Dot("Clock").Call(nodeID(n), now.Dot("Until").Call(t.timer(n)), zero).Jen())
		}
	}
	body = append(body, probe.Dot("End").Call(flow.ID("s")).Jen())
	t.declare(t.method("endTrace", "ends an observed tick with the result s.").Params(jen.Id("s").Add(statusType.Jen())).Add(statusType.Jen()).Block(
		jen.If(tracing.Jen()).Block(body...),
		jen.Return(jen.Id("s")),
	))
}
