package emit

import (
	"fmt"
	"math"
	"path/filepath"

	"github.com/dave/jennifer/jen"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// row is a row of a table, which leaves out the fields that are zero.
type row []jen.Code

func (r *row) add(name string, value jen.Code) { *r = append(*r, pair(name, value)) }

func (r *row) text(name, value string) {
	if value != "" {
		r.add(name, jen.Lit(value))
	}
}

func (r *row) number(name string, value int) {
	if value != 0 {
		r.add(name, jen.Lit(value))
	}
}

func table(rowType string, rows []jen.Code) *jen.Statement {
	return jen.Index().Qual(rtPath, rowType).Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: len(rows) > 0}, rows...)
}

// graph declares the description of the nodes, and the methods for viewers.
func (t *tree) graph() {
	var rows []jen.Code
	for _, n := range t.Nodes {
		var r row
		r.text("Kind", n.Kind.String())
		r.text("Name", n.Name)
		r.text("Args", n.Text)
		r.text("Label", n.Label)
		if len(n.Gotos) > 0 {
			r.add("Gotos", jen.Index().String().ValuesFunc(func(g *jen.Group) {
				for _, transition := range n.Gotos {
					g.Lit(transition.Text)
				}
			}))
		}
		r.text("File", filepath.Base(n.Pos.Filename))
		r.number("Line", n.Pos.Line)
		if n.Parent == nil {
			r.number("Parent", -1)
		} else {
			r.number("Parent", int(n.Parent.ID))
		}
		rows = append(rows, jen.Lit(int(n.ID)).Op(":").Values(r...))
	}
	t.declare(
		t.method("Graph", "describes the tree's nodes, for logs and viewers.").Params().Op("*").Qual(rtPath, "Graph").Block(
			jen.Return(jen.Op("&").Id(t.graphName)),
		),
		t.method("Observe", "reports the tree's ticks to o. It does nothing without the build tag bttrace.").
			Params(jen.Id("o").Qual(rtPath, "Observer")).Block(probe.Dot("Attach").Call(flow.ID("o")).Jen()),
		jen.Var().Id(t.graphName).Op("=").Add(literal(rtName("Graph").Jen(),
			pair("Name", jen.Lit(t.Name)),
			pair("Fingerprint", jen.Id(fmt.Sprintf("%#016x", t.Fingerprint()))),
			pair("Nodes", table("Node", rows)),
		)),
	)
}

// layoutTable declares the table that tells rt where each node keeps its state.
func (t *tree) layoutTable() {
	var rows []jen.Code
	var visit func(n *ir.Node, index int)
	visit = func(n *ir.Node, index int) {
		if !t.place(n).rests {
			return
		}
		at := len(rows)
		rows = append(rows, nil)
		for i, c := range n.Children {
			visit(c, i)
		}
		rows[at] = t.spot(n, index, len(rows)-at-1)
	}
	visit(t.Root, 0)
	t.declare(jen.Var().Id(t.layoutName).Op("=").Add(literal(rtName("Layout").Jen(),
		pair("Type", jen.Lit(t.TypeName())),
		pair("Graph", jen.Op("&").Id(t.graphName)),
		pair("Spots", table("Spot", rows)),
	)))
}

func (t *tree) spot(n *ir.Node, index, below int) jen.Code {
	p := t.place(n)
	r := row{pair("Node", nodeID(n).Jen())}
	r.number("Child", index)
	r.number("Below", below)
	r.number("Cursor", p.lane.cursor.word)
	r.number("First", p.first)
	r.number("Last", p.last)
	if t.restsAlone(n) {
		r.add("Rests", jen.True())
	}
	rule, slots := t.record(n)
	if rule != "" {
		r.add("Rule", jen.Qual(rtPath, rule))
		r.number("Children", len(n.Children))
	}
	if len(slots) > 0 {
		r.add("Slots", jen.Index().Qual(rtPath, "Slot").Values(slots...))
	}
	return jen.Values(r...)
}

// record returns the rule and the slots of a node's record in a snapshot.
func (t *tree) record(n *ir.Node) (rule string, slots []jen.Code) {
	p := t.place(n)
	add := func(s *slot, bit, limit int) {
		var r row
		if s != nil && limit > 0 {
			r.number("Word", s.word)
			r.number("Bit", bit)
			if limit == math.MaxInt {
				r.add("Max", rtName("MaxClock").Jen())
			} else {
				r.number("Max", limit)
			}
		}
		slots = append(slots, jen.Values(r...))
	}
	addFlags := func() {
		for _, c := range n.Children {
			if p.flags.has(c) {
				s, bit := p.flags.find(c)
				add(s, bit, 1)
			} else {
				add(nil, 0, 0)
			}
		}
	}

	if p.clock != nil {
		add(p.clock, 0, math.MaxInt)
	}
	switch {
	case n.Kind == ir.Request:
		rule = "RuleAnswer"
		add(p.pending, 0, int(rt.AuthorityMismatch))
	case n.UpTo != nil:
		rule = "RuleLeft"
	case n.Kind == ir.Repeat || n.Kind == ir.Retry:
		add(p.count, 0, maxAttempts(n)-1)
	case n.AbortLower:
		rule = "RuleNotes"
		addFlags()
	case n.Kind == ir.RandomSelector || n.Kind == ir.UtilitySelector:
		rule = "RuleTried"
		addFlags()
	case n.Kind == ir.Together || n.Kind == ir.Race:
		rule = "RuleTogether"
		need, failAt := thresholds(n)
		if n.UntilAll {
			failAt = need
		}
		add(p.count, 0, need-1)
		add(p.declined, 0, failAt-1)
		for _, c := range n.Children {
			if p.skips != nil {
				add(t.place(c).lane.cursor, 0, 1)
			}
		}
	case p.forks:
		rule = "RuleOverlap"
	case p.next != nil:
		rule = "RuleBetween"
		add(p.next, 0, len(n.Children))
	}
	if p.allSkipped != nil {
		add(p.allSkipped, 0, 1)
	}
	return rule, slots
}
