package behavior3

import (
	"math"
	"strconv"

	"github.com/btgen/btgen/internal/front/importer/draft"
)

// A builtin is a node that the library registers.
type builtin struct {
	most     int    // children
	property string // the one that it reads
	title    string // the editor's default
	convert  func(*node) *draft.Node
}

var builtins = map[string]builtin{
	"Sequence":    {most: math.MaxInt, convert: composite("reactive_sequence", "success", true)},
	"Priority":    {most: math.MaxInt, convert: composite("reactive_selector", "failure", true)},
	"MemSequence": {most: math.MaxInt, convert: composite("sequence", "success", false)},
	"MemPriority": {most: math.MaxInt, convert: composite("selector", "failure", false)},

	"Inverter":           {most: 1, convert: plain("invert")},
	"Limiter":            {1, "maxLoop", "Limit <maxLoop> Activations", limit},
	"MaxTime":            {1, "maxTime", "Max <maxTime>ms", maxTime},
	"Repeater":           {1, "maxLoop", "Repeat <maxLoop>x", loop("repeat", "result", "last")},
	"RepeatUntilFailure": {1, "maxLoop", "Repeat Until Failure", loop("repeat", "until", "failure")},
	"RepeatUntilSuccess": {1, "maxLoop", "Repeat Until Success", loop("retry", "", "")},

	"Succeeder": {convert: plain("success")},
	"Failer":    {convert: plain("failure")},
	"Runner":    {convert: plain("running")},
	"Error":     {convert: func(*node) *draft.Node { return errorNode() }},
	"Wait":      {0, "milliseconds", "Wait <milliseconds>ms", wait},
}

// builtin returns the built-in that n is. A project may define a node of its
// own under such a name, which shows in a property or a child that the built-in
// does not take.
func (n *node) builtin() (builtin, bool) {
	b, ok := builtins[n.name]
	if !ok || n.category() == "tree" {
		return b, false
	}
	if text := n.properties[b.property].String(); b.property != "" && text != "" && !draft.IsDecimal(text) {
		n.tree.Warnf(n.properties[b.property].pos, draft.Differs, "write a number, or write that method",
			"%s is declared for the host to implement, because its %s is %q, which is no number", n.name, b.property, text)
		return b, false
	}
	if n.tree.definitions[n.name] == nil {
		return b, true
	}
	own := len(n.properties)
	if n.properties[b.property] != nil {
		own--
	}
	if own > 0 || len(n.children) > b.most || b.property != "" && len(n.properties) == 0 {
		return b, false
	}
	n.tree.Warnf(n.tree.definitions[n.name].pos, draft.Assumed, "rename the node if it is your own",
		"%s is listed as a custom node, but is taken for the built-in", n.name)
	return b, true
}

func (n *node) convertBuiltin(b builtin) *draft.Node {
	switch {
	case len(n.children) > b.most:
		n.tree.Errorf(n.pos, draft.BadImport, "put the nodes under a composite", "%s has %d children, but takes at most %d", n.name, len(n.children), b.most)
		return errorNode()
	case b.most == 1 && len(n.children) == 0:
		n.tree.Warnf(n.pos, draft.Unfinished, "give it a child", "%s has no child, so it reports the library's ERROR, which is interrupted", n.name)
		return errorNode()
	}
	out := b.convert(n)
	out.Comments = []string{n.describe(b.property)}
	return out
}

// errorNode gives ERROR, which passes up through composites as a stop does.
func errorNode() *draft.Node {
	out := draft.New("map", draft.New("failure")).Option("failure", "interrupted")
	out.Label = "error"
	return out
}

func plain(word string) func(*node) *draft.Node {
	return func(n *node) *draft.Node { return draft.New(word, n.children...) }
}

func composite(word, empty string, reactive bool) func(*node) *draft.Node {
	return func(n *node) *draft.Node {
		if len(n.children) == 0 {
			n.tree.Warnf(n.pos, draft.Unfinished, "give it a child", "%s has no child, so it gives %s", n.name, empty)
			return draft.New(empty)
		}
		out := plain(word)(n)
		if reactive && len(n.children) > 1 {
			out.Option("cancel", "after")
		}
		return out
	}
}

// number returns a property without its fraction, as behavior3go reads it.
// Where it is missing, preset stands in.
func (n *node) number(name string, preset int) int {
	v := n.properties[name]
	if v.String() == "" {
		n.tree.Warnf(n.pos, draft.Unfinished, "give it a value", "%s has no %s; %d stands in", n.name, name, preset)
		return preset
	}
	const limit = math.MaxInt64 / 1e6 // so that it fits as milliseconds
	f, ok := draft.ParseFloat(v.String())
	if !ok || math.Abs(f) > limit {
		n.tree.Errorf(v.pos, draft.BadPort, "write a number of at most 12 digits", "%q is no value for %s of %s", v, name, n.name)
		return preset
	}
	return int(f)
}

// positive is number for a property that behavior3go refuses below 1.
func (n *node) positive(name string, preset int, otherwise string) int {
	count := n.number(name, preset)
	if count < 1 {
		n.tree.Warnf(n.pos, draft.Assumed, "give it a value of 1 or more",
			"behavior3go refuses %s %d on %s; %s", name, count, n.name, otherwise)
	}
	return count
}

// past returns the first moment after a time, since the library compares with >.
func past(ms int) *draft.Expr { return draft.Apply(draft.OpPast, draft.Number(ms)) }

func wait(n *node) *draft.Node {
	time := draft.Number(0)
	if ms := n.number("milliseconds", 0); ms >= 0 {
		time = past(ms)
	}
	return draft.New("wait").With(time, draft.Duration)
}

func maxTime(n *node) *draft.Node {
	ms := n.positive("maxTime", 0, "it expires as soon as any time has passed")
	return plain("time_limit")(n).With(past(max(ms, 0)), draft.Duration).Option("result", "failure").Option("check", "after")
}

func loop(word, option, value string) func(*node) *draft.Node {
	return func(n *node) *draft.Node {
		count := n.positive("maxLoop", -1, "as in behavior3js, a negative count is forever, and 0 is never")
		if count == 0 && n.name != "Repeater" {
			return draft.New("map", plain("limit")(n).Option("", "0")).Option("blocked", "interrupted")
		}
		n.tree.WarnLongLoop(n.pos, n.name, count)
		out := plain(word)(n)
		if count >= 0 {
			out.Option("", strconv.Itoa(count))
		}
		if option == "until" || option == "result" && count > 0 {
			out.Option(option, value)
		}
		return out.Option("next", "now")
	}
}

// A limiter is a converted Limiter, with its count.
type limiter struct {
	node  *draft.Node
	count int
}

func limit(n *node) *draft.Node {
	count := max(0, n.positive("maxLoop", 1, "the child never runs"))
	out := plain("limit")(n).Option("", strconv.Itoa(count)).Option("else", "failure")
	n.tree.limiters = append(n.tree.limiters, limiter{out, count})
	return out
}

// shareLimiters moves the counts of t's limiters to the blackboard, because
// behavior3go keeps one count for all the calls of a subtree.
func (t *tree) shareLimiters() {
	for _, l := range t.limiters {
		runs := &draft.Var{Pos: l.node.Pos, Key: t.decl.ID + " runs", Type: draft.Int}
		counted := draft.New("try", l.node.Children[0], draft.On("success", draft.Increment(runs)), draft.On("failure", draft.Increment(runs)))
		l.node.Become(draft.Guard(draft.Apply("<", draft.Read(runs), draft.Number(l.count)), "failure", counted).Option("abort", "self"))
	}
}
