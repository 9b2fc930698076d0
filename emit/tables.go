package emit

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// row is a row of a table, which leaves out the fields that are zero.
type row []string

func (r *row) add(name, value string) { *r = append(*r, name+": "+value) }

func braces(items []string) string { return "{" + strings.Join(items, ", ") + "}" }

func (r *row) text(name, value string) {
	if value != "" {
		r.add(name, strconv.Quote(value))
	}
}

func (r *row) flag(name string, value bool) {
	if value {
		r.add(name, "true")
	}
}

func (r *row) number(name string, value int) {
	if value != 0 {
		r.add(name, strconv.Itoa(value))
	}
}

// declareTable declares a variable with a field that lists the rows, which must be
// spelled as gofmt would. They are put in afterwards, because go/printer prints a
// row once for each literal around it, and holds the whole table while it does.
func (g *file) declareTable(rows []string, declaration func(rows ...jen.Code) jen.Code) {
	if len(rows) < 2 {
		g.declare(declaration(each(rows, func(r string) jen.Code { return jen.Id(r) })...))
		return
	}
	g.declare(declaration(jen.Id("rows"), jen.Id("_")))
	const next = ",\n\t"
	text := &g.decls[len(g.decls)-1]
	*text = bytes.Replace(*text, []byte("rows"+next+"_"), []byte(strings.Join(rows, next)), 1)
}

// qualifier returns what the file writes before the names of a package.
func (g *file) qualifier(path string) string {
	var text strings.Builder
	g.err = cmp.Or(g.err, jen.Qual(path, "X").RenderWithFile(&text, g.out))
	return strings.TrimSuffix(text.String(), "X")
}

// graph declares the description of the nodes.
func (t *tree) graph() {
	g := t.Describe()
	var rows []string
	width := len(strconv.Itoa(len(g.Nodes)-1) + ":")
	for id, n := range g.Nodes {
		var r row
		r.text("Kind", n.Kind)
		r.text("Name", n.Name)
		r.text("Args", n.Args)
		r.text("Label", n.Label)
		r.text("Pin", n.Pin)
		if len(n.Gotos) > 0 {
			r.add("Gotos", "[]string"+braces(each(n.Gotos, strconv.Quote)))
		}
		r.text("File", n.File)
		r.number("Line", n.Line)
		r.number("Parent", int(n.Parent))
		rows = append(rows, fmt.Sprintf("%-*s %s", width, strconv.Itoa(id)+":", braces(r)))
	}
	t.declare(t.method("Graph", "describes the tree's nodes, for logs and viewers.").Params().Op("*").Qual(rtPath, "Graph").Add(returns(probe.Dot("Graph").Call(address(flow.ID(t.graphName))))))
	t.declareTable(rows, func(rows ...jen.Code) jen.Code {
		return jen.Var().Id(t.graphName).Op("=").Qual(rtPath, "Graph").Values(
			pair("Name", jen.Lit(g.Name)), pair("Fingerprint", jen.Id(fmt.Sprintf("%#016x", g.Fingerprint))),
			pair("Nodes", literal(jen.Index().Qual(rtPath, "Node"), rows...)),
		)
	})
}

var roleNames = [...]string{
	impl.Clock: "Clock", impl.Left: "Left", impl.Answer: "Answer", impl.Attempts: "Attempts", impl.Noted: "Noted", impl.Tried: "Tried",
	impl.Succeeded: "Succeeded", impl.Declined: "Declined", impl.Ended: "Ended", impl.Next: "Next", impl.AllSkipped: "AllSkipped",
	impl.Latched: "Latched", impl.Latch: "Latch",
}

// layoutTable declares the table that says where each node keeps its state. A
// node shares its line with its first child, so there is a line for each leaf.
func (t *tree) layoutTable() {
	var lines, line []string
	layout, pkg := t.Layout(t), t.qualifier(implPath)
	for _, record := range layout.Records {
		if line = append(line, braces(recordRow(record, pkg))); record.Below == 0 {
			lines, line = append(lines, strings.Join(line, ", ")), nil
		}
	}
	var fields []jen.Code
	if layout.Draws {
		fields = append(fields, pair("Draws", jen.True()))
	}
	if len(layout.Timers) > 0 {
		fields = append(fields, pair("Timers", jen.Index().Qual(implPath, "Timer").Values(each(layout.Timers, func(timer impl.Timer) jen.Code {
			var r row
			r.text("Name", timer.Name)
			r.number("Node", int(timer.Node))
			return jen.Id(braces(r))
		})...)))
	}
	if len(layout.Owners) > 0 {
		ids := each(layout.Owners, func(id rt.NodeID) jen.Code { return jen.Lit(int(id)) })
		fields = append(fields, pair("Owners", jen.Index().Qual(rtPath, "NodeID").Values(ids...)))
	}
	if len(layout.Renamed) > 0 {
		pairs := each(slices.Sorted(maps.Keys(layout.Renamed)), func(old string) jen.Code { return jen.Lit(old).Op(":").Lit(layout.Renamed[old]) })
		fields = append(fields, pair("Renamed", jen.Map(jen.String()).String().Values(pairs...)))
	}
	t.declareTable(lines, func(lines ...jen.Code) jen.Code {
		return jen.Var().Id(t.layoutName).Op("=").Qual(implPath, "Layout").Values(append([]jen.Code{
			pair("Type", jen.Lit(layout.Type)), pair("Graph", jen.Op("&").Id(t.graphName)),
			pair("Records", literal(jen.Index().Qual(implPath, "Record"), lines...)),
		}, fields...)...)
	})
}

// recordRow spells a record in a file that writes pkg before the names of package impl.
func recordRow(record impl.Record, pkg string) row {
	var r row
	r.number("Node", int(record.Node))
	r.number("Child", record.Child)
	r.number("Below", record.Below)
	r.number("Cursor", record.Cursor)
	r.number("First", int(record.First))
	r.number("Last", int(record.Last))
	r.flag("Alone", record.Alone)
	r.flag("Through", record.Through)
	r.flag("Skips", record.Skips)
	r.number("Overlap", record.Overlap)
	r.number("Keeper", int(record.Keeper))
	var fields []string
	for _, field := range record.Fields {
		f := row{"Role: " + pkg + roleNames[field.Role]}
		f.number("Word", field.Word)
		f.number("Bit", int(field.Bit))
		if field.Max == impl.MaxClock {
			f.add("Max", pkg+"MaxClock")
		} else if field.Max > 0 {
			f.add("Max", strconv.FormatUint(field.Max, 10))
		}
		f.text("Name", field.Name)
		fields = append(fields, braces(f))
	}
	if len(fields) > 0 {
		r.add("Fields", "[]"+pkg+"Field"+braces(fields))
	}
	return r
}

// Cursor implements ir.Storage.
func (t *tree) Cursor(n *ir.Node) (word int, first, last uint64) {
	p := t.place(n)
	return p.lane.cursor.word, 2 * uint64(p.first), 2 * uint64(p.last)
}

// Find implements ir.Storage.
func (t *tree) Find(n *ir.Node, value ir.Saved) (word int, bit uint8) {
	var s *slot
	switch p := t.place(n); value.Role {
	case impl.Clock, impl.Left:
		s = p.clock
	case impl.Answer:
		s = p.pending
	case impl.Attempts, impl.Succeeded:
		s = p.count
	case impl.Declined:
		s = p.declined
	case impl.Next:
		s = p.next
	case impl.AllSkipped:
		s = p.allSkipped.slot
	case impl.Ended:
		s = t.place(value.Child).lane.cursor
	case impl.Noted:
		s = p.notes[value.Child].slot
	case impl.Tried:
		s = p.tried[value.Child].slot
	case impl.Latched, impl.Latch:
		s = p.latches[value].slot
	}
	return s.word, uint8(s.bit)
}
