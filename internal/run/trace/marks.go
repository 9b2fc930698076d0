package trace

import (
	"bytes"
	"strings"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// marks folds a tree's events into one Mark for each node. Once its buffers have
// grown it allocates nothing, so that it can run for agents that nobody follows.
type marks struct {
	graph     []rt.Node
	nodes     []nodeState
	changed   []rt.NodeID // the nodes that are dirty, in order of first change
	cancelled []rt.NodeID
	running   int
	tick      int64
	facts     facts
	fresh     rt.NodeID // the node that has just been entered and is reading, or -1
}

type nodeState struct {
	Mark           // without Given and Because
	given, because []byte
	firstFact      int       // of its latest visit
	decider        rt.NodeID // the child that last finished since the node was entered, or 0
	kept           rt.NodeID // the child that stays Picked after it ended, or 0
	dirty          bool
}

func newMarks(g *rt.Graph) *marks {
	m := &marks{graph: g.Nodes, nodes: make([]nodeState, len(g.Nodes)), changed: make([]rt.NodeID, 0, len(g.Nodes))}
	for i := range m.nodes {
		m.nodes[i].Node, m.nodes[i].By = rt.NodeID(i), rt.NodeID(i)
	}
	return m
}

// change returns a node's state for writing.
func (m *marks) change(id rt.NodeID) *nodeState {
	n := &m.nodes[id]
	if !n.dirty {
		n.dirty = true
		m.changed = append(m.changed, id)
	}
	return n
}

func (m *marks) setRunning(id rt.NodeID, running bool) *nodeState {
	n := m.change(id)
	switch {
	case running && !n.Running:
		m.running++
		parent := m.graph[id].Parent
		n.Picked = parent >= 0 && strings.HasSuffix(m.graph[parent].Kind, "selector")
	case !running && n.Running:
		m.running--
	}
	n.Running = running
	return n
}

// inOrder holds the kinds that enter a child because its turn has come, whatever was
// read before that.
var inOrder = map[string]bool{
	"sequence": true, "parallel": true, "together": true, "race": true, "repeat": true, "retry": true, "for_each": true,
	"state": true, "enter": true, "run": true, "exit": true, "on": true, "when": true,
}

// visit starts the facts of a node's visit.
func (m *marks) visit(id rt.NodeID, resumed bool) {
	if m.nodes[id].firstFact, m.fresh = m.facts.count(), -1; !resumed {
		m.fresh = id
	}
}

func (m *marks) fact(text []byte) {
	if m.facts.add(text); m.fresh >= 0 {
		n := &m.nodes[m.fresh]
		n.given = appendLine(n.given, text)
	}
}

func (m *marks) enter(id rt.NodeID) {
	n := m.setRunning(id, true)
	if n.kept != 0 {
		m.change(n.kept).Picked = false
	}
	n.Entered, n.decider, n.kept = m.tick, 0, 0
	n.Runs++
	n.given = n.given[:0]
	if parent := m.graph[id].Parent; parent >= 0 && !inOrder[m.graph[parent].Kind] {
		n.given = m.facts.since(m.nodes[parent].firstFact, n.given)
	}
	if m.graph[id].Kind != "cooldown" {
		n.Clock, n.Limit = 0, 0
	}
}

// end gives a node its result. The edge to it stays Picked unless its selector
// has moved on.
func (m *marks) end(id rt.NodeID, result rt.Status, by rt.NodeID, aborted, movedOn bool) {
	n := m.setRunning(id, false)
	n.Result, n.By, n.Aborted, n.Ended = Result(result), by, aborted, m.tick
	n.Forced, n.because, m.fresh = false, n.because[:0], -1
	if aborted && by >= 0 || by == id {
		n.because = m.facts.since(m.nodes[by].firstFact, n.because)
	}
	if n.Picked = n.Picked && !movedOn; n.Picked {
		m.nodes[m.graph[id].Parent].kept = id
	}
}

func (m *marks) finish(id rt.NodeID, result rt.Status, forced bool) {
	m.end(id, result, impl.If(forced, id, m.origin(id, result)), false, result.IsDecline() || result == rt.Skipped)
	m.nodes[id].Forced = forced
	if node := &m.graph[id]; node.Parent >= 0 && node.Kind != "exit" && node.Kind != "on" && node.Kind != "when" {
		m.nodes[node.Parent].decider = id
	}
}

// origin returns the node that a result comes from: the node itself, the
// descendant whose result travelled up, or the child whose result was rewritten.
func (m *marks) origin(id rt.NodeID, result rt.Status) rt.NodeID {
	decider := m.nodes[id].decider
	child := &m.nodes[decider]
	switch {
	case decider == 0 || child.Ended != m.tick || child.Aborted:
		return id
	case result.IsDecline() && strings.HasSuffix(m.graph[id].Kind, "selector"):
		return id
	case child.Result == Result(result):
		return child.By
	}
	return decider
}

// cancel marks and returns what runs at or below top. In preorder, that is top and the
// nodes after it up to the first whose parent comes before it.
func (m *marks) cancel(top rt.NodeID, reason rt.Status, by rt.NodeID) []rt.NodeID {
	m.cancelled = m.cancelled[:0]
	for id := top; id == top || int(id) < len(m.graph) && m.graph[id].Parent >= top; id++ {
		if m.nodes[id].Running {
			m.end(id, reason, by, true, m.graph[id].Parent == by)
			m.cancelled = append(m.cancelled, id)
		}
	}
	return m.cancelled
}

func (m *marks) clock(e rt.Event) {
	old := &m.nodes[e.Node]
	clock, limit := e.Clock.Seconds(), e.Limit.Seconds()
	// A clock that counts down comes without a limit, so its start serves as one.
	switch kind := m.graph[e.Node].Kind; {
	case kind == "cooldown" && limit == 0:
		if limit = old.Limit; clock > old.Clock {
			limit = clock
		}
	case kind == "wait" && limit == 0:
		limit = max(old.Limit, clock)
		clock = limit - clock
	}
	if clock != old.Clock || limit != old.Limit {
		n := m.change(e.Node)
		n.Clock, n.Limit = clock, limit
	}
}

// restore goes on from the marks that another tree of the graph has left.
func (m *marks) restore(list []Mark) {
	for _, mark := range list {
		n := &m.nodes[mark.Node]
		n.given, n.because, mark.Given, mark.Because = []byte(mark.Given), []byte(mark.Because), "", ""
		n.Mark = mark
		m.running += int(flag(mark.Running))
		if mark.Picked && !mark.Running {
			m.nodes[m.graph[mark.Node].Parent].kept = mark.Node
		}
	}
}

// sync makes exactly the active nodes run. Events alone cannot, because no
// event tells of a Reset, a loaded snapshot or a copy assigned to the tree.
func (m *marks) sync(active []rt.NodeID) {
	same := len(active) == m.running
	for _, id := range active {
		same = same && m.nodes[id].Running
	}
	if same {
		return
	}
	for i := range m.nodes {
		id := rt.NodeID(i)
		if len(active) > 0 && active[0] == id {
			active = active[1:]
			m.setRunning(id, true)
		} else if m.nodes[i].Running {
			m.setRunning(id, false).Picked = false
		}
	}
}

// known reports whether m says anything about its node.
func (m Mark) known() bool { return m != Mark{Node: m.Node, By: m.By} }

// settle forgets which marks changed.
func (m *marks) settle() {
	for _, id := range m.changed {
		m.nodes[id].dirty = false
	}
	m.changed = m.changed[:0]
	m.facts.reset()
}

// maxFacts is the most values that explain one entry or result.
const maxFacts = 24

// facts holds the values that the tick under way has read, in order.
type facts struct {
	text []byte
	ends []int
}

func (f *facts) count() int { return len(f.ends) }

func (f *facts) add(fact []byte) {
	f.text = append(f.text, fact...)
	f.ends = append(f.ends, len(f.text))
}

func (f *facts) reset() { f.text, f.ends = f.text[:0], f.ends[:0] }

// since appends the latest facts from an index on, since those have decided.
func (f *facts) since(first int, lines []byte) []byte {
	for i := max(first, len(f.ends)-maxFacts); i < len(f.ends); i++ {
		start := 0
		if i > 0 {
			start = f.ends[i-1]
		}
		lines = appendLine(lines, f.text[start:f.ends[i]])
	}
	return lines
}

// appendLine adds a line, unless it is there already or there are enough.
func appendLine(lines, line []byte) []byte {
	count := 0
	for old := range bytes.SplitSeq(lines, []byte("\n")) {
		if count++; bytes.Equal(old, line) || count == 2*maxFacts {
			return lines
		}
	}
	if len(lines) > 0 {
		lines = append(lines, '\n')
	}
	return append(lines, line...)
}
