package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// watched returns the branches of a selector that can take over from a lower one.
func (t *tree) watched(n *ir.Node) []*ir.Node {
	var branches []*ir.Node
	for _, c := range n.Children[:t.place(n).lastResting] {
		if t.place(c).HasEntryTest {
			branches = append(branches, c)
		}
	}
	return branches
}

// branch is a child of a selector with aborts.
type branch struct {
	*ir.Node
	enter  *flow.Block
	passed *flow.Block // the walk moves past it
	routes []route
}

func (w *walker) selector(n *ir.Node, out exits) {
	if !n.AbortLower && !n.AbortSelf {
		w.inOrder(n, out)
		return
	}
	p := w.place(n)
	resume := w.resumeBlock(n)
	enter := append(w.entries(n.Children), w.label(n, "Ended"))
	branches := make([]branch, len(n.Children))
	for i, c := range n.Children {
		b := branch{Node: c, enter: enter[i], passed: w.label(c, "Declined")}
		shut := w.label(c, "Closed")
		w.At(b.enter)
		if p.clock != nil && w.place(c).rests {
			w.Assign(p.clock.Code, zero)
		}
		b.routes = w.child(c, out.with(b.passed, declined, skipped).with(shut, closed))
		branches[i] = b

		note := func(b *flow.Block, value func() flow.Code) {
			w.At(b)
			if p.flags.has(c) {
				w.setFlag(p.flags, c, value())
			}
			w.Goto(enter[i+1])
		}
		note(b.passed, func() flow.Code { return w.entryTest(c, false) })
		note(shut, func() flow.Code { return no })
	}
	w.At(enter[len(n.Children)])
	w.finish(rt.Failure, out)
	w.onResume(n, resume, func() { w.resumeSelector(n, branches[:p.lastResting+1]) })
}

// resumeSelector goes down the branches, testing each, until it reaches the one
// that is running.
func (w *walker) resumeSelector(n *ir.Node, branches []branch) {
	p := w.place(n)
	current := w.noteRunningChild(n)
	if p.clock != nil {
		w.advance(p.clock)
		w.If(p.clock.Op(">=", w.expr(n.Recheck)), func() {
			w.Assign(p.clock.Code, zero)
			w.clearFlags(p.flags)
		})
	}
	var routes []route // to the branches since the last test
	for _, b := range branches {
		routes = append(routes, w.checkSelf(n, b)...)
		if !p.flags.has(b.Node) {
			continue
		}
		if len(routes) > 0 {
			above := w.Fill(w.Place(flow.Hot, "find"), func() { w.resume(n, routes) })
			w.IfGoto(p.lane.cursor.Op("<=", w.position(p.lane, routes[len(routes)-1].last)), above)
			routes = nil
		}
		w.comment("Does " + describe(b.Node) + " take over?")
		noted := p.flags.get(b.Node)
		w.IfElse(w.entryTest(b.Node, false), func() {
			w.If(noted.Not(), func() {
				w.cancelRunningChild(n, current)
				w.Goto(b.enter)
			})
		}, func() {
			// Unlike a bool, a bit is cheaper to test than to clear.
			w.If(flow.Or(flow.Bool(p.flags.width == 1), noted), func() { w.Do(p.flags.set(b.Node, false)) })
		})
	}
	w.resume(n, routes)
}

// checkSelf returns the routes into a branch, by way of its own test if the
// selector has abort: self.
func (w *walker) checkSelf(n *ir.Node, b branch) []route {
	p := w.place(b.Node)
	if !n.AbortSelf || !p.HasEntryTest || !p.rests {
		return b.routes
	}
	return []route{{p.first, p.last, w.Fill(w.Place(flow.Hot, "check"+p.name), func() {
		w.If(w.entryTest(b.Node, true).Not(), func() {
			w.cancelChild(n, b.Node, rt.Interrupted)
			w.Goto(b.passed)
		})
		w.resume(n, b.routes)
	})}}
}
