package check

import (
	"slices"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

func (u *unit) declareEvent(s *symbol, d *parse.Decl) {
	s.event = &ir.Event{Pos: s.pos, Name: s.name, Doc: doc(d.Trivia), Message: d.Keyword == "message", Params: u.params(d)}
	if u.defineValue(s) {
		u.file.Events = append(u.file.Events, s.event)
		u.claim(s, goEventSpace, "Send"+ir.GoName(s.name))
	}
}

// queue gives an event the queue that d asks for.
func (b *body) queue(e *ir.Event, d *parse.Decl) {
	if d.Queue == nil {
		if e.Message || len(e.Params) > 0 {
			end := ir.Pos{Filename: d.Pos.Filename, Offset: d.Pos.End()}
			b.errorf(e.Pos, codeBadQueue, "%s %s needs a queue, since each of its sends counts", d.Keyword, e.Name).
				fix("say how many sends may wait, as in queue 8").replace(unsafe, end, " queue 8")
		}
		return
	}
	size := b.static(d.Queue, intType, "the size of a queue")
	switch n := size.Value.Int; {
	case !isConst(size):
	case n < 1 || n > ir.MaxQueue:
		b.errorf(size.Pos, codeBadQueue, "a queue holds from 1 to %d sends, not %d", ir.MaxQueue, n).
			fix("write the most that are sent between two ticks; keep a longer backlog in the host")
	default:
		vars := int(n) * (len(e.Params) + 1)
		b.queueVars, b.textSize.decls = add(b.queueVars, vars), add(b.textSize.decls, vars)
		if b.checker.total.decls = add(b.checker.total.decls, vars); !b.checker.total.tooLarge() {
			e.SetQueue(int(n))
		} else if !b.broken() {
			b.errorf(size.Pos, codeTooLarge, "the queues are too large: with the declarations, they pass the limit of %d values", maxDecls).
				fix("shorten them, or gather an event's data in a Go struct")
		}
	}
}

// datum checks hit.amount, where id names the event s.
func (b *body) datum(id parse.Ident, s *symbol, name parse.Ident) operand {
	b.use(id.Pos, s)
	var names []string
	for i, p := range s.event.Params {
		if names = append(names, p.Name); p.Name != name.Name {
			continue
		}
		if b.checker.recordUse(name.Pos, p.Pos); s.event.Queue == 0 {
			return operand{Expr: &ir.Expr{Op: ir.OpVar, Type: p.Type, Var: new(ir.Var)}, dynamic: true} // Its queue is wrong, or yet to come.
		}
		return operand{Expr: varExpr(name.Pos, s.event.Data[i]), dynamic: true}
	}
	b.errorf(name.Pos, codeUnknownName, "%s %s carries no %s", s.keyword, s.name, name.Name).
		fix("declare it as a parameter, as in %s %s(%s int) queue 8", s.keyword, s.name, name.Name).
		note(s.pos, "it is declared here").suggest(name.Pos, b.closest(name.Name, slices.Values(names)))
	return invalid(name.Pos)
}

// listen checks the groups of a listen and its work. In it, the word when keeps
// its meaning whatever is declared.
func (b *body) listen(n *node, p *parse.Node) *node {
	var work []*parse.Node
	for _, child := range p.Children {
		if child.Name.Name == "when" {
			n.children = append(n.children, b.group(ir.When, child))
		} else {
			work, n.children = append(work, child), b.appendNode(n.children, child, n)
		}
	}
	switch {
	case len(work) == 0:
		b.errorf(n.Pos, codeChildCount, "listen has no work to run after its when groups").
			fix("add one node, as in listen { when(hit) { ... }; patrol }; to do nothing else, write running")
	case len(work) > 1:
		b.errorf(work[1].Name.Pos, codeChildCount, "listen takes one node besides its when groups, and has %d", len(work)).fix("wrap them in a sequence or selector")
	case len(p.Children) == 1:
		b.errorf(n.Pos, codeChildCount, "listen needs a when group").fix("add one, as in when(hit) { ... }, or remove the listen")
	}
	return n
}

// isTest reports whether the main argument of n is a test, which is false where
// another value would be missing.
func isTest(n *ir.Node) bool {
	args := n.Kind.Info().Args
	return len(args) > 0 && args[0].Type == boolType
}

// offered returns a test in which the data of each message that it names are
// those on offer.
func (x *expander) offered(test *ir.Expr) *ir.Expr {
	if x.refused || test == nil {
		return test
	}
	named := map[*ir.Event]bool{}
	test.Walk(func(e *ir.Expr) {
		if e.Op == ir.OpEvent && e.Event.Message {
			named[e.Event] = true
		}
	})
	if len(named) == 0 {
		return test
	}
	var rewrite func(*ir.Expr) *ir.Expr
	rewrite = func(old *ir.Expr) *ir.Expr {
		e := *old
		if e.Op == ir.OpVar && named[e.Var.Event] {
			e.Op, e.Event = ir.OpOffered, e.Var.Event
		}
		e.Args = slices.Clone(e.Args)
		for i, arg := range e.Args {
			e.Args[i] = rewrite(arg)
		}
		return &e
	}
	return rewrite(test)
}

// untaken warns about each message that the tree reads, but no node acts on.
func (l *linter) untaken() {
	messages := slices.DeleteFunc(l.tree.Queues(), func(e *ir.Event) bool { return !e.Message })
	if len(messages) == 0 {
		return
	}
	taken, readers := map[*ir.Event]bool{}, map[*ir.Event]*ir.Node{}
	for _, n := range slices.Backward(l.tree.Nodes) {
		acts := slices.Contains([]ir.Kind{ir.Condition, ir.Await, ir.Guard, ir.When, ir.Machine, ir.State}, n.Kind)
		for _, e := range n.Exprs() {
			e.Walk(func(e *ir.Expr) {
				if e.Op == ir.OpEvent {
					readers[e.Event], taken[e.Event] = n, taken[e.Event] || acts
				} else if e.Var != nil {
					readers[e.Var.Event] = n
				}
			})
		}
	}
	for _, e := range messages {
		if !taken[e] {
			l.warn(diag.Warning, readers[e], codeNeverTaken, "no node of tree %s acts on the message %s, so its first send waits forever", l.tree.Name, e.Name).
				fix("take it with guard(%s), await(%[1]s), when(%[1]s) or a goto", e.Name)
		}
	}
}
