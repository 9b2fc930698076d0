package view

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/btgen/btgen/internal/front/source"
	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/internal/show/page"
	"github.com/btgen/btgen/internal/testing/difftest/randgraph"
	"github.com/btgen/btgen/parse"
)

const declarations = "// Not  formatted, on purpose.\nvar  n int // count\nvar d duration = 1s\naction go_to(x int, y int)\naction select()\n"

func move(node, target int, side where) plan { return on(change{Op: opMove}, node).to(target, side) }

func insert(text string, target int, side where) plan {
	return on(change{Op: opInsert, Value: text}).to(target, side)
}

func TestEditChangesOnlyItsOwnText(t *testing.T) {
	for _, test := range []struct {
		name          string
		edit          plan
		before, after string
	}{
		{"a value", argument(0, "duration", " 0.5 "), "time_limit( 2 /* s */ ) {running}", "time_limit( 0.5 /* s */ ) {running}"},
		{"an expression", argument(0, "x", "min(n,2)+1"), "go_to(max(1, n),  2)", "go_to(min(n, 2) + 1,  2)"},
		{"a named argument", argument(0, "y", "3"), "go_to(1, y: 2)", "go_to(1, y: 3)"},
		{"a first argument", argument(0, "duration", "2"), `time_limit "a" {running}`, `time_limit(2) "a" {running}`},
		{"before an option", argument(0, "count", "2"), "repeat(until: failure) {wait(1)}", "repeat(2, until: failure) {wait(1)}"},
		{"a new option", argument(0, "up_to", "d"), "wait(0)", "wait(0, up_to: d)"},
		{"a cleared option", argument(0, "up_to", ""), "wait(0, up_to: d)", "wait(0)"},
		{"the only argument cleared", argument(0, "count", ""), "repeat(3) {wait(1)}", "repeat {wait(1)}"},
		{"a new label", on(change{Op: opLabel, Value: "a \"b\"\n"}, 0), "wait(1) // c\n", `wait(1) "a \"b\"\n" // c` + "\n"},
		{"a cleared label", on(change{Op: opLabel}, 0), "wait(1) `raw`", "wait(1)"},
		{"a goto", argument(1, "when", "n > 2").ofGoto(1, 0),
			"machine { state(a) { goto(b, when: n>1) }; state(b) { run {success} } }",
			"machine { state(a) { goto(b, when: n > 2) }; state(b) { run {success} } }"},
		{"a move on one line", move(1, 3, after), "race { wait(1); wait(2);wait(3) }", "race { wait(2); wait(3);wait(1) }"},
		{"a move with comments", move(2, 1, before),
			"race { // head\n  wait(1) // one\n\n  // Two\n  // lines.\n  race {\n    wait(2) // two\n  }\n  // tail\n}",
			"race { // head\n  // Two\n  // lines.\n  race {\n    wait(2) // two\n  }\n\n  wait(1) // one\n  // tail\n}"},
		{"a leaf named as a keyword of Go", move(1, 2, after), "race {\nselect\nwait(1)\n}", "race {\nwait(1)\nselect\n}"},
		{"a move past a goto", move(1, 4, after),
			"machine {\nstate(a) { run {success} }\ngoto(a, when: n > 1)\nstate(b) { run {running} }\n}",
			"machine {\nstate(b) { run {running} }\ngoto(a, when: n > 1)\nstate(a) { run {success} }\n}"},

		{"a node in a composite", insert("select", 0, ""), "race {\n  wait(1) // one\n}", "race {\n  wait(1) // one\n  select\n}"},
		{"a node behind a card", insert("select", 2, ""), "race { retry { wait(1) }; wait(2) }", "race { retry { wait(1) }; select; wait(2) }"},
		{"a node beside the root", insert("select", 0, before), "wait(1)", "sequence { select; wait(1) }"},
		{"a node in a state", insert("select", 1, ""), "machine {\n\tstate(a) {\n\t\tgoto(a)\n\t}\n}", "machine {\n\tstate(a) {\n\t\trun {\n\t\t\tselect\n\t\t}\n\t\tgoto(a)\n\t}\n}"},
		{"a state from inside another", insert("state(b)", 3, ""), "machine { state(a) { run { select } } }", "machine { state(a) { run { select } }; state(b) }"},
		{"a goto from inside its state", insert("goto(a)", 3, ""), "machine { state(a) { run { select } } }", "machine { state(a) { run { select }; goto(a) } }"},
		{"pasted lines", insert("  // Both.\r\n  race {\r\n    select\r\n  }\r\n  wait(2) // two\r\n", 1, after),
			"race {\n\twait(1)\n}", "race {\n\twait(1)\n\t// Both.\n\trace {\n\t  select\n\t}\n\twait(2) // two\n}"},
		{"several deleted", on(change{Op: opDelete}, 3, 2), "race { select; wait(1); wait(2) }", "race { select }"},
		{"a duplicate", on(change{Op: opDuplicate}, 1), "race {\n\t// One.\n\twait(1)\n}", "race {\n\t// One.\n\twait(1)\n\t// One.\n\twait(1)\n}"},
		{"several moved", on(change{Op: opMove}, 1, 4).to(2, ""), "race { wait(1); race { select }; wait(2) }", "race { race { select; wait(1); wait(2) } }"},
		{"a wrap", on(change{Op: opWrap, Name: "sequence"}, 1, 2), "race { wait(1); wait(2); select }", "race { sequence { wait(1); wait(2) }; select }"},
		{"an unwrap", on(change{Op: opUnwrap}, 1), "race {\n\t// Above.\n\trace { // Beside.\n\t\twait(1) // one\n\n\t\tselect\n\t}\n}", "race {\n\t// Above.\n\t// Beside.\n\twait(1) // one\n\n\tselect\n}"},
		{"another kind", on(change{Op: opKind, Name: "retry"}, 0), `repeat(3, until: failure, next: tick) "a" { select }`, `retry(3, next: tick) "a" { select }`},
		{"switched off", on(change{Op: opSwitch}, 1), "switch { case(n > 1) { select } }", "switch { case(n > 1) { guard(false, else: skipped) { select } } }"},
		{"switched on", on(change{Op: opSwitch}, 0), "retry { guard(false, else: skipped) { select } }", "retry { select }"},
		{"a renamed state", on(change{Op: opRename, Name: "name", Value: "b"}, 1), "machine { state(a) { goto(a, when: n > 1) } }", "machine { state(b) { goto(b, when: n > 1) } }"},
	} {
		t.Run(test.name, func(t *testing.T) {
			before, after := declarations+"tree T {\n"+test.before+"\n}", declarations+"tree T {\n"+test.after+"\n}"
			s := openText(t, before)
			out := s.do(test.edit)
			s.holds(after)
			s.do(revert(out))
			s.holds(before)
		})
	}
}

func TestDeclarations(t *testing.T) {
	s := openText(t, "var  n int // count\nvar d duration = 1s\nenum e {\n\ta // first\n}\nevent hit\naction go_to(x, y int)\n\ntree T { go_to(n, y: n) }\n")
	for _, p := range []plan{
		onDecl("n", change{Op: opValue, Value: "4"}),
		onDecl("n", change{Op: opValue, Value: "5"}),
		onDecl("n", change{Op: opRename, Value: "far"}),
		onDecl("d", change{Op: opValue}),
		onDecl("d", change{Op: opType, Value: "[]float"}),
		onDecl("e", change{Op: opAddPart, Name: "b"}),
		onDecl("hit", change{Op: opAddPart, Name: "amount", Value: "int"}),
		onDecl("go_to", change{Op: opRename, Name: "y", Value: "z"}),
		onDecl("go_to", change{Op: opAddPart, Name: "w", Value: "bool"}),
		onDecl("go_to", change{Op: opType, Name: "x", Value: "out int"}),
		onDecl("go_to", change{Op: opDropPart, Name: "w"}),
		on(change{Op: opDeclare, Keyword: "enum", Name: "far", Value: "p, q r"}),
		on(change{Op: opDeclare, Keyword: "param", Name: "speed", Value: "float"}),
	} {
		s.do(p)
	}
	s.holds("var  far int = 5 // count\nvar d []float\nenum e {\n\ta // first\n\tb\n}\nenum far { p, q, r }\nevent hit(amount int) queue 8\n" +
		"action go_to(out x int, z int)\nparam speed float\n\ntree T { go_to(far, z: far) }\n")
}

func TestEveryDeclarationIsValid(t *testing.T) {
	for _, k := range declarables {
		s := openText(t, "tree T { running }")
		out := s.do(on(change{Op: opDeclare, Keyword: k.Keyword, Name: "X", Value: "int"}))
		if len(out.Added) != 1 || s.doc.checked == nil && !hasBody(s.doc.byKey[out.Added[0]].decl) {
			t.Errorf("a new %s adds %v, with %v", k.Keyword, out.Added, s.doc.diagnostics)
		}
	}
}

func TestExtractPassesOnWhatIsLocal(t *testing.T) {
	const head = "member list []int\nsubtree s(work node, d duration) {\n\tvar n int\n\tfor_each(p, in: list) {\n\t\tsequence {\n"
	s := openText(t, head+"\t\t\tset(n, p) // Sets.\n\t\t\ttime_limit(d) { work }\n\t\t}\n\t}\n}\n")
	s.do(on(change{Op: opExtract, Name: "step"}, 2, 3))
	s.holds(head + "\t\t\tstep(n, p, d) { work }\n\t\t}\n\t}\n}\n\n" +
		"subtree step(out n int, p int, d duration, work node) {\n\tsequence {\n\t\tset(n, p) // Sets.\n\t\ttime_limit(d) { work }\n\t}\n}\n")
	if s.doc.checked == nil {
		t.Error(s.doc.diagnostics)
	}
}

func TestBadEditsAreRefused(t *testing.T) {
	s := openText(t, declarations+"tree T { sequence { time_limit(2) { go_to(1, 2) }; wait(1) } }")
	for reason, e := range map[string]plan{
		"negative":           argument(1, "duration", "-1"),
		"soon":               argument(1, "duration", "soon"),
		"running":            argument(1, "result", "running"),
		"expected":           argument(1, "duration", "1) { running }; time_limit(1"),
		"hold a comment":     argument(1, "duration", "1 // x"),
		"cannot be left out": argument(2, "x", ""),
		"has no value":       argument(2, "z", "1"),
		"no longer":          argument(9, "x", "1"),
		"into itself":        move(1, 2, after),
		"next to each other": on(change{Op: opWrap, Name: "race"}, 2, 3),
		"belongs in a":       insert("state(a)", 1, ""),
		"already the var":    on(change{Op: opExtract, Name: "n"}, 1),
		"built in":           on(change{Op: opDeclare, Keyword: "action", Name: "wait"}),
		"unknown edit":       on(change{Op: "burn"}, 0),
		"int":                onDecl("n", change{Op: opValue, Value: `"a"`}),
	} {
		s.refuses(e, reason)
	}
}

func TestCommentInsideAValueIsKept(t *testing.T) {
	s := openText(t, "tree T { wait(1s /* why */ + 1s) }")
	if _, err := s.send(argument(0, "duration", "3")); err != nil || !strings.Contains(s.text(), "wait(3) /* why */") {
		t.Errorf("the edit gives %v, and leaves\n%s", err, s.text())
	}
}

func TestEditKeepsTheEncoding(t *testing.T) {
	const before = "// Café\ntree T {\n\trace {\n\t\twait(1) // é\n\t\twait(2)\n\t}\n}\n"
	const after = "// Café\ntree T {\n\trace {\n\t\twait(2)\n\t\twait(1) // é\n\t}\n}\n"
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	for name, form := range map[string]func(string) string{
		"CRLF":            crlf,
		"byte order mark": func(s string) string { return "\ufeff" + s },
		"UTF-16":          func(s string) string { return string(source.Encode([]byte("\xff\xfe"), crlf(s))) },
		"UTF-16 BE":       func(s string) string { return string(source.Encode([]byte("\xfe\xff"), s)) },
		"spaces":          strings.NewReplacer("\t", "  ").Replace,
		"no-break spaces": strings.NewReplacer("\t", "\u00a0").Replace,
	} {
		s := openText(t, form(before))
		if _, err := s.send(move(1, 2, "after")); err != nil || s.text() != form(after) {
			t.Errorf("%s: the edit gives %v, and leaves %q", name, err, s.text())
		}
	}
}

// TestEveryChoiceIsValid keeps the lists that the page offers in step with the checker.
func TestEveryChoiceIsValid(t *testing.T) {
	const text = `var b bool
tree T { sequence {
	selector { guard(b) { wait(1) }; limit(1) { wait(1) } }
	reactive_selector { time_limit(1) { repeat(2) { retry(2) { cooldown(1) { wait(1) } } } } }
	together { map(timeout: failure, failure: success) { wait(1) }; wait(1) }
	machine { state(a) { run { wait(1) }; goto(a, after: success) } }
} }`
	s := openText(t, text)
	tried := 0
	for _, node := range s.look().Trees[0].Details {
		for _, owner := range append([]details{node}, node.Gotos...) {
			for _, v := range owner.Values {
				for _, choice := range v.Choices {
					changed, err := s.doc.change(change{Op: v.Op, Keys: []key{owner.Key}, Name: v.Name, Value: choice})
					if err == nil {
						err = s.doc.refuseNewErrors(readDocument(s.path, s.doc.options, map[string][]byte{s.path: []byte(changed[s.doc.main])}))
					}
					if tried++; err != nil {
						t.Errorf("%s: %s is refused for %s: %v", v.Name, choice, node.Source, err)
					}
				}
			}
		}
	}
	if tried < 100 {
		t.Errorf("only %d choices were tried", tried)
	}
}

// outline lists each child of a node with everything below it.
func outline(g trace.Graph, parent int) []string {
	var children []string
	for id, n := range g.Nodes {
		if int(n.Parent) == parent {
			children = append(children, fmt.Sprint(n.Kind, n.Name, n.Args, n.Label, n.Gotos, outline(g, id)))
		}
	}
	return children
}

func TestMovesInRandomGraphs(t *testing.T) {
	moves := 0
	for seed := range uint64(randgraph.Usual / 2) {
		files := randgraph.Graph(seed)
		lines := strings.Split(string(files[0].Data), "\n")
		for i, line := range lines {
			if line != "" {
				lines[i] += fmt.Sprint(" // ", i)
			}
		}
		files[0].Data = []byte(strings.Join(lines, "\n"))
		slices.Sort(lines)

		s, dice := openFiles(t, files...), rand.New(rand.NewPCG(seed, 0))
		tree := s.look().Trees[0]
		ids := dice.Perm(len(tree.Details))
		childrenOf := func(parent int) (children []int) {
			for id, n := range tree.Graph.Nodes {
				if int(n.Parent) == parent {
					children = append(children, id)
				}
			}
			return children
		}
		i := slices.IndexFunc(ids, func(id int) bool { return len(childrenOf(id)) > 1 })
		if i < 0 {
			continue
		}
		want := outline(tree.Graph, ids[i])
		places := dice.Perm(len(want))
		child, side := want[places[0]], after
		want = slices.Insert(slices.Delete(want, places[0], places[0]+1), places[1], child)
		if places[1] < places[0] {
			side = before
		}
		s.do(move(childrenOf(ids[i])[places[0]], childrenOf(ids[i])[places[1]], side))
		moves++
		if got := outline(s.look().Trees[0].Graph, ids[i]); !slices.Equal(got, want) {
			t.Errorf("seed %d: the children are\n%q\nwant\n%q", seed, got, want)
		}
		if got := slices.Sorted(strings.SplitSeq(s.text(), "\n")); !slices.Equal(got, lines) {
			t.Errorf("seed %d: lines were changed, not only moved:\n%s", seed, s.text())
		}
	}
	if moves < randgraph.Usual/5 {
		t.Errorf("only %d moves were made", moves)
	}
}

// anyEdit returns one of the changes that the page can ask for at a node.
func anyEdit(view *fileView, dice *rand.Rand, typed string) plan {
	nodes := view.Trees[0].Details
	id, other := dice.IntN(len(nodes)), dice.IntN(len(nodes))
	side := []where{"", before, after}[dice.IntN(3)]
	name := view.Builtins[dice.IntN(len(view.Builtins))].Name
	plans := []plan{insert(name, id, side), insert(typed, id, side), on(change{Op: opDeclare, Keyword: "action", Name: "made"}).to(id, side)}
	for _, op := range []operation{opMove, opDuplicate, opDelete, opWrap, opUnwrap, opKind, opSwitch} {
		plans = append(plans, on(change{Op: op, Name: name}, id).to(other, side), on(change{Op: op, Name: name}, id, dice.IntN(len(nodes))).to(other, side))
	}
	plans = append(plans, on(change{Op: opExtract, Name: "extracted"}, id))
	for _, v := range nodes[id].Values {
		plans = append(plans, on(change{Op: v.Op, Name: v.Name, Value: typed}, id))
	}
	for _, decl := range view.Decls[:min(len(view.Decls), 2)] {
		op := []operation{opValue, opType, opRename, opAddPart, opDropPart, opDelete}[dice.IntN(6)]
		plans = append(plans, onDecl(decl.Name, change{Op: op, Value: typed}), onDecl(decl.Name, change{Op: op, Name: "x", Value: typed}))
	}
	return plans[dice.IntN(len(plans))]
}

// tryAnyEdit requires that a refused edit writes nothing, and that any other
// leaves a file that parses, loses no comment but by deleting, and can be undone.
func (s *session) tryAnyEdit(dice *rand.Rand, typed string) (made bool) {
	view, text := s.look(), s.text()
	if len(view.Trees) == 0 {
		return false
	}
	e := anyEdit(view, dice, typed)(view)
	before, _ := source.Parse("graph.bt", []byte(text))
	out, err := s.edit(e)
	if err != nil || out.Step == 0 {
		s.holds(text)
		return false
	}
	if after, err := source.Parse("graph.bt", []byte(s.text())); err != nil || len(after.Comments) < len(before.Comments) && e.Op != opDelete {
		s.t.Errorf("%+v leaves %q: %v", e, s.text(), err)
	}
	if view.Trees[0].Played != nil && s.doc.checked == nil && e.isField() {
		s.t.Errorf("%+v leaves %q, with %v", e, s.text(), s.doc.diagnostics)
	}
	undone := s.do(revert(out))
	if now, _ := source.Parse("graph.bt", []byte(s.text())); now.Text != before.Text {
		s.t.Errorf("the undo of %+v leaves %q", e, s.text())
	}
	s.do(revert(undone))
	return true
}

func TestAnyEditsInARow(t *testing.T) {
	const text = declarations + `tree T { // head
	machine { state(a) { run { /* a */ select } // b
		goto(a, when: n > 1) }
		// c
		state(b) { enter { retry(2) { go_to(1, /* d */ 2) } }; run { race { wait(1); try { select; on(stop) { set(n, 1) } }
			// e
		} } } } // f
}`
	made := 0
	for seed := range uint64(16) {
		s, dice := openText(t, text), rand.New(rand.NewPCG(seed, 0))
		for range 10 {
			if s.tryAnyEdit(dice, []string{"int", "2", "select // g", "// h\nrace { select }; select"}[dice.IntN(4)]) {
				made++
			}
		}
	}
	if made < 60 {
		t.Errorf("only %d edits were made", made)
	}
}

func TestFormattedFileStaysSo(t *testing.T) {
	s := openText(t, "tree T {\n\trace { running }\n}\n")
	s.do(insert("machine", 0, ""))
	s.do(insert("state(a)", 2, ""))
	s.do(insert("wait(1)", 3, ""))
	if file, _ := source.Parse("graph.bt", []byte(s.text())); string(parse.Format(file)) != s.text() || strings.Contains(s.text(), ";") {
		t.Errorf("the file is\n%s", s.text())
	}
}

// BenchmarkEdit adds a node to a large tree and takes that back, with both answers.
func BenchmarkEdit(b *testing.B) {
	for _, nodes := range []int{2000, 20000} {
		b.Run(fmt.Sprint("nodes=", nodes), func(b *testing.B) {
			s := openText(b, declarations+"tree T { race {\n"+strings.Repeat("guard(n > 1) { sequence { go_to(n, 2); wait(d) } }\n", nodes/4)+"} }")
			e := insert("select", nodes/2, after)(s.look())
			b.ReportAllocs()
			for b.Loop() {
				out, err := s.edit(e)
				json.Marshal(out)
				if err == nil {
					out, err = s.edit(change{Op: opRevert, Step: out.Step})
				}
				if json.Marshal(out); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestARenameTellsOfTheFilesThatItLeavesBehind(t *testing.T) {
	const shared = "var hp int\nvar alone int\naction walk()\ntree T { guard(hp > alone) { walk } }\n"
	s := openFiles(t,
		file("shared.bt", shared),
		file("user.bt", "use \"shared.bt\"\ntree U { await(hp > 0) }\n"),
		file("other.bt", "var alone int\ntree O { await(alone > 0) }\n"),
		file("case.txtar", "-- scenario --\ngraph shared.bt\ntick 1s\n> start walk: success\n> tick: success\nshow hp\n"),
		file("other.txtar", "-- scenario --\ngraph other.bt\nset alone 1\n"))
	for name, want := range map[string]string{"hp": "in case.txtar, user.bt, which", "walk": "in case.txtar, which"} {
		_, err := s.edit(onDecl(name, change{Op: opRename, Value: "fresh"})(s.look()))
		if e, ok := errors.AsType[*page.Error](err); !ok || e.Status != http.StatusPreconditionFailed || !strings.Contains(e.Message, want) || s.text() != shared {
			t.Errorf("renaming %s gives %v and\n%s", name, err, s.text())
		}
	}
	for name, insist := range map[string]bool{"alone": false, "hp": true} {
		if _, err := s.edit(onDecl(name, change{Op: opRename, Value: name + "2", Insist: insist})(s.look())); err != nil || strings.Count(s.text(), name+"2") != 2 {
			t.Errorf("renaming %s gives %v and\n%s", name, err, s.text())
		}
	}
}
