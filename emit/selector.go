package emit

import (
	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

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
		if p.clock != nil && w.place(c).CanRun {
			w.Assign(p.clock.Code, zero)
		}
		in := out.with(b.passed, declined, skipped).with(shut, closed)
		if w.place(c).testsEvents {
			in[closed] = nil // Acting on an event changes what the test reads.
		}
		b.routes = w.child(c, in)
		branches[i] = b

		note := func(b *flow.Block, value func() flow.Code) {
			w.At(b)
			if f := p.notes[c]; f != nil {
				w.Do(f.assign(value()))
			}
			w.Goto(enter[i+1])
		}
		note(b.passed, func() flow.Code { return w.entryTest(c, forNote) })
		note(shut, func() flow.Code { return no })
	}
	w.At(enter[len(n.Children)])
	w.finish(rt.Failure, out)
	w.onResume(n, resume, func() { w.resumeSelector(n, branches[:p.lastResting+1], out) })
}

// resumeSelector goes down the branches, testing each, until it reaches the one
// that is running.
func (w *walker) resumeSelector(n *ir.Node, branches []branch, out exits) {
	p := w.place(n)
	w.Comment(describe(n))
	if p.clock != nil {
		w.If(w.missing(n.Recheck), func() {
			w.cancelRunning(n, rt.Interrupted)
			w.finish(rt.Failure, out)
		})
		w.advance(p.clock)
		w.If(p.clock.Op(">=", w.expr(n.Recheck)), func() {
			w.Assign(p.clock.Code, zero)
			w.clearFlags(n, p.notes)
		})
	}
	var routes []route // to the branches since the last test
	for _, b := range branches {
		routes = append(routes, w.checkSelf(n, b)...)
		if p.notes[b.Node] == nil {
			continue
		}
		if len(routes) > 0 {
			above := w.Fill(w.Place(flow.Hot, "find"), func() { w.resume(n, routes) })
			end := routes[len(routes)-1].last
			w.along(p.lane, []route{{0, end, above}}, func() { w.IfGoto(p.lane.cursor.Op("<=", w.position(p.lane, end)), above) })
			routes = nil
		}
		w.If(w.takesOver(b.Node), func() {
			w.cancelRunning(n, rt.Interrupted)
			w.Goto(b.enter)
		})
		if w.place(b.Node).crowded {
			w.Mingle()
		}
	}
	w.resume(n, routes)
}

// takesOver returns whether the entry test of a higher branch has turned true, or
// is true by an event.
func (t *tree) takesOver(branch *ir.Node) flow.Code {
	is := t.entryTest(branch, asWritten)
	note := t.place(branch.Parent).notes[branch]
	opens := implName("Opens").Call(address(note.Code), note.mask(), is)
	if !t.place(branch).testsEvents {
		return opens
	}
	byEvent := flow.And(is, t.entryTest(branch, withoutEvents).Not())
	if byEvent.Is(no) {
		return opens
	}
	return opens.Op("||", byEvent) // Unlike flow.Or, this never drops opens, which also clears the note.
}

// checkSelf returns the routes into a branch, by way of its own test if the
// selector has abort: self.
func (w *walker) checkSelf(n *ir.Node, b branch) []route {
	p := w.place(b.Node)
	if !n.AbortSelf || !p.HasEntryTest || !p.CanRun {
		return b.routes
	}
	return []route{{p.first, p.last, w.Fill(w.Place(flow.Hot, "check"+p.name), func() {
		w.If(w.entryTest(b.Node, whileRunning).Not(), func() {
			w.cancelRunning(b.Node, rt.Interrupted)
			w.Goto(b.passed)
		})
		w.resume(n, b.routes)
	})}}
}
