package btcpp

import (
	"math"
	"strings"

	"github.com/btgen/btgen/internal/importer/draft"
	"github.com/btgen/btgen/internal/importer/source"
)

func repeat(n *node) *draft.Node {
	return n.paced(n.attempts("repeat", "num_cycles").Option("until", "failure"))
}

func retry(n *node) *draft.Node { return n.paced(n.attempts("retry", "num_attempts")) }

// attempts returns a loop with the count in port, where -1 is forever.
func (n *node) attempts(word, port string) *draft.Node {
	out, count := plain(word)(n), n.number(port)
	times, constant := count.Count()
	switch {
	case !constant:
		forever := draft.Apply("==", count, draft.Number(-1))
		return out.With(draft.Apply(draft.OpIf, forever, draft.Number(math.MaxInt32), count), draft.Int)
	case times != -1:
		times = max(times, 0)
		out.With(draft.Number(times), draft.Int)
	}
	n.tree.file.WarnLongLoop(n.Pos, n.id, times)
	return out
}

// paced makes quick attempts follow each other within one tick. Version 4 walks
// from the root between them.
func (n *node) paced(loop *draft.Node) *draft.Node {
	if !n.tree.doc.v4 {
		return loop.Option("next", "now")
	}
	n.tree.yields = append(n.tree.yields, yield{loop, n.outer(), "now"})
	return loop
}

// untilFailure makes one attempt in a tick, and goes on after a skip.
func untilFailure(child *draft.Node) *draft.Node {
	if child.CanSkip() {
		child = draft.New("map", child).Option("skipped", "success")
	}
	return draft.New("repeat", child).Option("until", "failure").Option("next", "tick")
}

func wait(time *draft.Expr) *draft.Node { return draft.New("wait").With(time, draft.Duration) }

func timeout(n *node) *draft.Node {
	return n.timed("msec", func(time *draft.Expr) *draft.Node {
		return plain("time_limit")(n).With(time, draft.Duration).Option("result", "failure")
	})
}

func delay(n *node) *draft.Node { return after(n.timed("delay_msec", wait), n.children[0]) }

func runOnce(n *node) *draft.Node {
	if !n.isKey("then_skip") && n.flag("then_skip", true) {
		return plain("limit")(n).Option("", "1").Option("else", "skipped")
	}
	done, succeeded := n.private("ran once"), n.private("succeeded once")
	first := draft.New("try", n.children[0],
		draft.On("success", draft.Set(done, draft.Truth(true)), draft.Set(succeeded, draft.Truth(true))),
		draft.On("failure", draft.Set(done, draft.Truth(true))))
	later := draft.Condition(draft.Read(succeeded))
	if n.isKey("then_skip") {
		later = draft.Guard(draft.Not(n.value("then_skip")), "skipped", later)
	}
	return draft.New("if_else", draft.Condition(draft.Read(done)), later, first)
}

func precondition(n *node) *draft.Node {
	if n.isKey("if") || n.isKey("else") {
		return n.handOver("its script or its result comes from the blackboard")
	}
	if n.outer().halted || n.children[0].CanSkip() {
		n.differs("use _failureIf or _skipIf, which the library always reads",
			"once its child has been halted or skipped, the library lets the next entry pass without reading the condition; the import reads it on every entry")
	}
	return gate(n.test("if"), n.status("else", "failure"), n.children[0])
}

func blackboardCheck(t draft.Type) func(*node) *draft.Node {
	return func(n *node) *draft.Node {
		if n.isKey("return_on_mismatch") {
			return n.handOver("return_on_mismatch comes from the blackboard")
		}
		a, okA := n.typed("value_A", t)
		b, okB := n.typed("value_B", t)
		same := draft.Apply("==", a, b)
		if !okA || !okB { // A port that cannot be read is a mismatch.
			same = draft.Truth(false)
		}
		mismatch := n.status("return_on_mismatch", "failure")
		if mismatch == "running" {
			return draft.New("switch", plain("case")(n).With(same, draft.Bool), draft.New("running"))
		}
		return plain("guard")(n).With(same, draft.Bool).Option("abort", "self").Option("else", mismatch)
	}
}

// typed returns a port that the library reads as type t, and whether it can.
func (n *node) typed(port string, t draft.Type) (*draft.Expr, bool) {
	a, given := n.Attr(port)
	if key, ok := keyOf(a); ok {
		v := n.tree.entry(key, a.Pos).v
		v.Type = max(v.Type, t)
		return draft.Read(v), true
	}
	return draft.Const(t, a.Value), given && t.Fits(a.Value)
}

// loop takes one item of a queue in each tick. Its guard, or its pop, reports
// blocked when there is none left, which nothing else in an import does.
func loop(t draft.Type) func(*node) *draft.Node {
	return func(n *node) *draft.Node {
		if n.isKey("if_empty") || n.status("if_empty", "") == "running" {
			return n.handOver("if_empty is RUNNING or comes from the blackboard")
		}
		item := n.private("item")
		if key := n.keyName("value"); key != "" {
			item = n.tree.written(key, n.Pos)
		}
		item.Type = max(item.Type, t)
		drain := func(step *draft.Node) *draft.Node {
			return draft.New("map", untilFailure(step)).Option("blocked", n.status("if_empty", "success"))
		}
		if n.isKey("queue") {
			pop := n.pop(t, n.tree.written(n.keyName("queue"), n.Pos), item)
			return drain(draft.New("sequence", draft.New("map", pop).Option("failure", "blocked"), n.children[0]))
		}
		index, take := n.private("item index"), draft.New("switch")
		for i, text := range n.items(t) {
			at := draft.Apply("==", draft.Read(index), draft.Number(i))
			take.Children = append(take.Children, draft.New("case", draft.Set(item, draft.Const(t, text))).With(at, draft.Bool))
		}
		more := draft.Apply("<", draft.Read(index), draft.Number(len(take.Children)))
		step := draft.New("sequence", take, draft.Set(index, draft.Apply("+", draft.Read(index), draft.Number(1))), n.children[0])
		if len(take.Children) == 0 {
			step = n.children[0]
		}
		return after(draft.Set(index, draft.Number(0)), drain(draft.New("guard", step).With(more, draft.Bool)))
	}
}

// items returns the values in a queue that is written as "1;2;3".
func (n *node) items(t draft.Type) []string {
	a, _ := n.Attr("queue")
	if a.Value == "" || !n.tree.file.Spend(2*strings.Count(a.Value, ";"), a.Pos) {
		return nil
	}
	items := strings.Split(strings.TrimSuffix(a.Value, ";"), ";")
	for _, text := range items {
		if !t.Fits(text) {
			n.badPort(a, "values of type "+t.String()+" with ; between them")
			return nil
		}
	}
	return items
}

// pop calls the host for the next item of a queue on the blackboard.
func (n *node) pop(t draft.Type, queue, item *draft.Var) *draft.Node {
	id := "pop_" + t.String()
	decl := n.tree.helpers[id]
	if decl == nil {
		decl = &draft.Decl{
			Pos: n.Pos, Keyword: "command", ID: id,
			Doc:    []string{"Moves the queue's first item to value, and fails if there is none."},
			Params: []*draft.Var{{Key: "queue", Out: true}, {Key: "value", Out: true, Type: t}},
		}
		n.tree.helpers[id] = decl
		n.tree.file.Decls = append(n.tree.file.Decls, decl)
		n.tree.report.Warnf(n.Pos, source.Differs, "write that method", "a graph has no queues, so %s takes its items from the host's command %s", n.id, id)
	}
	return &draft.Node{Pos: n.Pos, Decl: decl, Args: []draft.Arg{
		{Value: draft.Read(queue), Into: decl.Params[0]}, {Value: draft.Read(item), Into: decl.Params[1]},
	}}
}
