package lsp

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// fields adds what can follow a dot: the data of an event, or the fields of a type.
func (m *menu) fields() {
	var places []ir.Pos
	if d, record := m.info.Uses[m.subject.Span()], m.info.Types[m.subject].Struct; record != nil {
		for _, field := range record.Fields {
			places = append(places, field.Pos)
		}
	} else if d != nil && hasData(d) {
		for _, p := range d.Decl.Params {
			places = append(places, p.Name.Pos)
		}
	}
	for _, pos := range places {
		if d := m.info.Defs[pos]; d != nil {
			m.addDef(best, d)
		}
	}
}

func hasData(d *check.Def) bool {
	return (d.Keyword == "event" || d.Keyword == "message") && len(d.Decl.Params) > 0
}

// argument adds the values for the argument at the cursor, and the names of those not yet given.
func (m *menu) argument(beforeColon bool) {
	call, last := m.call(), m.last().Kind
	want, isExpr := m.info.Wanted[m.hole]
	if call == nil || last != token.LPAREN && last != token.COMMA && last != token.COLON {
		if m.hole != nil && last != token.PERIOD {
			m.values(want, false)
		}
		return
	}
	callee, known := m.callee(call)
	if !known || callee.isFunction {
		m.values(want, false)
		return
	}
	slot := call.slot(callee.Signature)
	for i, arg := range callee.Args {
		isTaken := i < call.index-len(call.given) || slices.Contains(call.given, arg.Name) || slices.Contains(m.later, arg.Name)
		if last == token.COLON || isTaken || i < callee.Positional && !callee.Declared.IsValid() && arg.Form != ir.ListArg {
			continue
		}
		if beforeColon {
			m.add(best, optionItem, arg.Name, callee.spell(i), arg.Summary)
		} else {
			m.add(good, optionItem, arg.Name+": ", callee.spell(i), arg.Summary)
		}
	}
	switch {
	case slot < 0 || beforeColon:
	case check.Lines(m.decl.Keyword) != nil && !isExpr:
		m.subjects(callee.Args[slot].Name)
	default:
		m.valuesOf(callee.Args[slot], want)
	}
}

// subjects adds what a line of a property or an assume can name as its var, leaf or node.
func (m *menu) subjects(role string) {
	for _, d := range m.info.Defs {
		if d.Within == nil && (role == "var" && d.IsVar() || role != "var" && d.IsNode()) || role == "node" && d.Keyword == "state" {
			m.addDef(best, d)
		}
	}
}

func (m *menu) valuesOf(arg ir.Arg, want ir.Type) {
	switch arg.Form {
	case ir.ValueArg, ir.AssignedArg:
		m.values(cmp.Or(want, arg.Type), false)
	case ir.PositiveArg, ir.ChildCountArg:
		m.values(want, true)
	case ir.NumberArg:
		m.values(ir.Type{Kind: ir.Int}, false)
		m.values(ir.Type{Kind: ir.Float}, false)
	case ir.WordArg:
		m.addWords(best, memberItem, arg.Words...)
	case ir.VarArg:
		m.addDefs(best, func(d *check.Def) bool { return d.IsVar() && (arg.Type.Kind == ir.Invalid || d.Has(arg.Type)) })
	case ir.TimerArg:
		m.addDefs(best, func(d *check.Def) bool { return d.Keyword == "timer" })
	case ir.ListArg:
		m.addDefs(best, func(d *check.Def) bool { return d.IsValue() && d.Type.Elem != nil })
		m.addDefs(possible, func(d *check.Def) bool { return d.IsValue() && (d.Type.Struct != nil || hasData(d)) })
	case ir.StateArg:
		m.states()
	}
}

// states adds those of the nearest machine, or for a new state the members of its enum that have none.
func (m *menu) states() {
	for _, machine := range slices.Backward(m.nodes) {
		if m.info.Kinds[machine] != ir.Machine {
			continue
		}
		var states []string
		for _, n := range machine.Children {
			if m.info.Kinds[n] == ir.State && len(n.Args) > 0 {
				states = append(states, parse.FormatExpr(n.Args[0].Value))
			}
		}
		if !slices.Contains(states, hole) {
			m.addWords(best, memberItem, states...)
		} else if i := machine.FindArg("in", -1); i >= 0 {
			enum := m.info.Types[machine.Args[i].Value]
			m.addDefs(best, func(d *check.Def) bool {
				return d.Keyword == "enum member" && d.Has(enum) && !slices.Contains(states, d.Name)
			})
		}
		return
	}
}

// values adds first what has the wanted type, and then what may start an expression that has it.
func (m *menu) values(want ir.Type, isConstant bool) {
	anything := want.Kind == ir.Invalid
	readable := func(d *check.Def) bool {
		isMember := d.Keyword == "enum member"
		return d.IsValue() && (!isConstant || isMember || d.Keyword == "const" || d.Keyword == "parameter") && (!isMember || anything || d.Has(want))
	}
	m.addDefs(best, func(d *check.Def) bool { return readable(d) && (anything || d.Fits(want)) })
	m.addDefs(possible, func(d *check.Def) bool {
		return readable(d) && (want.Kind == ir.Bool || d.Type.Struct != nil || d.Type.Elem != nil || hasData(d))
	})
	if anything || want.Kind == ir.Bool {
		m.addWords(good, constantItem, "true", "false")
	} else if want.Kind == ir.Go && (want.Go.Form == ir.PointerTo || want.Go.Form == ir.SliceOf || want.Go.Form == ir.MapOf) {
		m.addWords(good, constantItem, "nil")
	}
	if want.Kind == ir.Bool && m.decl.Keyword == "property" {
		m.addWords(good, functionItem, check.Watches()...)
	}
	if want.Kind != ir.EnumType && want.Kind != ir.Go {
		for name := range functions {
			m.add(possible, functionItem, name, function(name).signature().Label, "")
		}
	}
}
