package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// tryPicked writes the children of a selector that picks its next child at pick.
func (w *walker) tryPicked(n *ir.Node, enter []*flow.Block, pick *flow.Block, out exits) {
	for i, c := range n.Children {
		w.At(enter[i])
		w.Do(w.place(n).tried[c].assign(yes))
		w.node(c, out.with(pick, declined, skipped).with(nil, closed))
	}
}

func weightOf(n *ir.Node) flow.Code { return flow.Int(max(n.Weight, 1)) }

func (w *walker) randomSelector(n *ir.Node, out exits) {
	tried, enter := w.place(n).tried, w.entries(n.Children)
	draw, again := w.label(n, "Draws"), w.label(n, "DrawsAgain")
	weight := w.Local("weight", uint64Type)

	var total int64
	for _, c := range n.Children {
		total += int64(max(c.Weight, 1))
	}
	w.clearFlags(n, tried)
	w.Set(weight, flow.Int(total))
	w.At(draw)
	w.SetCall(weight, random.Dot("Below").Call(weight.Code))
	final := len(n.Children) - 1
	for i, c := range n.Children[:final] {
		w.If(tried[c].get().Not(), func() {
			w.IfGoto(weight.Op("<", weightOf(c)), enter[i])
			w.Change(weight, weight.Step("-", weightOf(c)))
		})
	}
	w.Goto(enter[final])
	w.tryPicked(n, enter, again, out)

	w.At(again)
	w.Set(weight, zero)
	for _, c := range n.Children {
		w.If(tried[c].get().Not(), func() { w.Change(weight, weight.Step("+", weightOf(c))) })
	}
	w.IfGoto(weight.Op(">", zero), draw)
	w.finish(rt.Failure, out)
}

func (w *walker) utilitySelector(n *ir.Node, out exits) {
	tried, enter := w.place(n).tried, w.entries(n.Children)
	rank := w.label(n, "Ranks")
	picked := w.Local("picked", intType)
	score, best := w.Local("score", intType), w.Local("best", intType)
	beats := score.Op(">", best.Code)
	if n.Children[0].Expr.Type.Kind == ir.Float {
		score, best = w.Local("floatScore", float64Type), w.Local("floatBest", float64Type)
		beats = implName("Beats").Call(score.Code, best.Code)
	}

	// A child that is cooling down would only decline, so it is passed over. But it
	// counts as tried if it would have been picked first.
	cooling := func(c *ir.Node) flow.Code {
		if c.Children[0].Kind != ir.Cooldown {
			return no
		}
		return w.isReady(c.Children[0]).Not()
	}
	w.clearFlags(n, tried)
	w.At(rank)
	w.Set(picked, flow.Int(-1))
	for i, c := range n.Children {
		w.If(flow.And(tried[c].get().Not(), w.missing(c.Expr)), func() { w.Do(tried[c].assign(yes)) })
		w.If(flow.And(tried[c].get().Not(), cooling(c).Not()), func() {
			w.Set(score, w.expr(c.Expr))
			w.If(flow.Or(flow.Bool(i == 0), picked.Op("<", zero), beats), func() {
				w.Set(picked, flow.Int(i))
				w.Set(best, score.Code)
			})
		})
	}
	w.If(picked.Op("<", zero), func() { w.finish(rt.Failure, out) })
	for i, c := range n.Children {
		w.If(flow.And(tried[c].get().Not(), cooling(c)), func() {
			w.Do(tried[c].assign(implName("Outranks").Call(w.expr(c.Expr), best.Code, picked.Op(">", flow.Int(i)))))
		})
	}
	w.dispatch(picked.Code, flow.Int, numbered(0, enter))
	w.tryPicked(n, enter, rank, out)
}
