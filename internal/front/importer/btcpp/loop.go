package btcpp

import (
	"strings"

	"github.com/btgen/btgen/internal/front/importer/draft"
)

// A loop takes one item of a queue in each tick. Its guard, or its pop, reports
// blocked when there is none left, which nothing else in an import does.
type loop struct {
	*node
	typ     draft.Type
	item    *draft.Var
	ifEmpty string

	// These are for a queue on the blackboard.
	queue *draft.Expr
	rest  *draft.Var // the copy that one entry of the loop works on
	out   *draft.Node
}

func loopOver(t draft.Type) func(*node) *draft.Node {
	return func(n *node) *draft.Node {
		l := &loop{node: n, typ: t, ifEmpty: n.status("if_empty", "success")}
		if l.ifEmpty == "running" {
			return n.handOver("if_empty is RUNNING")
		}
		a := n.Attr("value")
		if key := keyOf(a); key != "" {
			l.item = n.tree.given(key, n.Pos)
			n.tree.entry(key, n.Pos).claim(n.tree, n.typedUse(a, t))
		} else {
			l.item = n.private("item")
			n.checkOutput(a, t)
		}
		l.item.Type = max(l.item.Type, t)
		if !n.isKey("queue") {
			return l.listing([]*draft.Expr{n.value("queue")})
		}
		// What the key can hold is known only when the trees are linked.
		l.queue, l.rest = draft.Read(n.tree.written(n.keyName("queue"), n.Pos)), n.private("items left")
		l.out = l.onCopy(l.popping(l.newPop(), l.rest))
		n.tree.loops = append(n.tree.loops, l)
		return l.out
	}
}

// settle picks how the loop reads its key. The library works on a copy of text
// or of a vector, and drains only a shared queue.
func (l *loop) settle(flows *draft.Flows) {
	from := flows.Origins(l.queue)
	switch {
	case !from.Open:
		l.rest.Type = draft.String
		l.queue.Var.Declare(draft.String)
		l.out.Become(l.onCopy(l.listing(from.Texts)))
	case from.Lists:
		l.out.Become(l.onCopy(l.popping(l.pop("a copy of"), l.rest)))
	default:
		l.out.Become(l.popping(l.pop("the shared queue in"), l.queue.Var))
	}
}

func (l *loop) onCopy(work *draft.Node) *draft.Node { return after(draft.Set(l.rest, l.queue), work) }

func (l *loop) drain(step *draft.Node) *draft.Node {
	return draft.New("map", untilFailure(step)).Option("blocked", l.ifEmpty)
}

// listing spells out the items of the texts, such as "1;2;3", that the queue can be.
func (l *loop) listing(texts []*draft.Expr) *draft.Node {
	index, take, more := l.private("item index"), draft.New("switch"), draft.Truth(false)
	seen := map[string]bool{"": true}
	for _, text := range texts {
		if seen[text.Text] {
			continue
		}
		seen[text.Text] = true
		at := func(op draft.Op, i int) *draft.Expr {
			test := draft.Apply(op, draft.Read(index), draft.Number(i))
			if l.rest == nil {
				return test
			}
			return draft.Apply("&&", draft.Apply("==", draft.Read(l.rest), draft.Const(draft.String, text.Text)), test)
		}
		items := l.items(text)
		for i, item := range items {
			take.Children = append(take.Children, draft.New("case", draft.Set(l.item, draft.Const(l.typ, item))).With(at("==", i), draft.Bool))
		}
		more = draft.Or(more, at("<", len(items)))
	}
	step := draft.New("sequence", take, draft.Increment(index), l.children[0])
	if len(take.Children) == 0 {
		step = l.children[0]
	}
	return after(draft.Set(index, draft.Number(0)), l.drain(draft.New("guard", step).With(more, draft.Bool)))
}

func (l *loop) items(text *draft.Expr) []string {
	if !l.tree.Spend(2*strings.Count(text.Text, ";"), l.Pos) {
		return nil
	}
	items := strings.Split(strings.TrimSuffix(text.Text, ";"), ";")
	for i, item := range items {
		var ok bool
		if items[i], ok = l.tree.readAs(l.typ, item, l.Pos); !ok {
			l.tree.refuse(l.Pos, draft.BadPort, "write values of type "+l.typ.String()+" with ; between them",
				"%q is no value for queue of %s", text.Text, l.id)
			return nil
		}
	}
	return items
}

func (l *loop) popping(pop *draft.Decl, queue *draft.Var) *draft.Node {
	next := &draft.Node{Pos: l.Pos, Decl: pop, Args: []draft.Arg{
		{Value: draft.Read(queue), Into: pop.Params[0]}, {Value: draft.Read(l.item), Into: pop.Params[1]},
	}}
	return l.drain(draft.New("sequence", draft.New("map", next).Option("failure", "blocked"), l.children[0]))
}

func (l *loop) newPop() *draft.Decl {
	return &draft.Decl{
		Pos: l.Pos, Keyword: "command", ID: "pop_" + l.typ.String(),
		Doc:    []string{"Moves the queue's first item to value, and fails if there is none."},
		Params: []*draft.Var{{Key: "queue", Out: true}, {Key: "value", Out: true, Type: l.typ}},
	}
}

// pop returns the host's command for the next item of that kind of queue.
func (l *loop) pop(kind string) *draft.Decl {
	d := l.tree.helper(kind+l.typ.String(), l.newPop)
	l.differs("write that method", "a graph has no queues, so the host's command %s takes the items of %s from %s %s",
		d.ID, l.id, kind, l.queue.Var.Key)
	return d
}
