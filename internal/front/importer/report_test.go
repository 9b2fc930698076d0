package importer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/importer"
	"github.com/btgen/btgen/internal/front/importer/draft"
	"github.com/btgen/btgen/parse"
)

// v4 and v3 return a file whose tree has these nodes, from line 2 on.
func v4(nodes string) string {
	return "<root BTCPP_format='4'><BehaviorTree ID='Main'>\n" + nodes + "\n</BehaviorTree></root>"
}

func v3(nodes string) string { return strings.Replace(v4(nodes), "'4'", "'3'", 1) }

// modeled returns a file of version 4 with these node models.
func modeled(nodes, models string) string {
	return strings.Replace(v4(nodes), "</root>", "<TreeNodesModel>"+models+"</TreeNodesModel></root>", 1)
}

// part follows the main tree's nodes with those of the tree Part.
func part(nodes, below string) string {
	return nodes + "</BehaviorTree><BehaviorTree ID='Part'>" + below
}

const portModels = `<Action ID='Find'><output_port name='pose' type='Pose'/><output_port name='height' type='double'/>
<output_port name='word' type='std::string'/></Action>
<Action ID='Ride'><input_port name='floor' type='int'/><input_port name='path' type='nav::Path'/><input_port name='at' type='geo::Pose'/></Action>`

// b3 returns a tree whose nodes have the ids 1, 2 and so on, one on each line
// from line 2 on.
func b3(nodes ...string) string {
	var lines []string
	for i, node := range nodes {
		lines = append(lines, fmt.Sprintf(`"%d": {%s}`, i+1, node))
	}
	return `{"id": "main", "title": "Main", "root": "1", "nodes": {` + "\n" + strings.Join(lines, ",\n") + "}}"
}

// A report is a diagnostic that a file must get.
type report struct {
	src     string
	line    int
	code    diag.Code
	message string // a part of it
}

func (r report) matches(d diag.Diagnostic) bool {
	return d.Pos.Line == r.line && d.Code == r.code && strings.Contains(d.Message, r.message) && d.Fix != ""
}

func (r report) requireError(t *testing.T, list diag.List) {
	t.Helper()
	if len(list) != 1 || list[0].Severity != diag.Error || !r.matches(list[0]) {
		t.Errorf("%.200s\nwant one error on line %d with %q [%s], got:\n%.1000s", r.src, r.line, r.message, r.code, list)
	}
}

func requireErrors(t *testing.T, reports []report) {
	t.Helper()
	for _, r := range reports {
		file, list := importText([]byte(r.src))
		if r.requireError(t, list); file != nil {
			t.Errorf("%.200s\nwas imported in spite of its error", r.src)
		}
	}
}

func TestXMLErrors(t *testing.T) {
	requireErrors(t, []report{
		{"tree T { success }", 1, draft.BadImport, "neither BehaviorTree.CPP XML nor Behavior3 JSON"},
		{"\n", 1, draft.BadImport, "is empty"},
		{"<?xml version='1.0'?>", 1, draft.Syntax, "no element"},
		{"<?xml version='1.0' encoding='EBCDIC'?><root/>", 1, "bad-encoding", "EBCDIC"},
		{"\n<svg/>", 2, draft.BadImport, "<svg>"},
		{"<root/>\n<root/>", 2, draft.Syntax, "second top-level"},
		{"<root>\n<!-- open", 2, draft.Syntax, "comment is never closed"},
		{"<root>\n<BehaviorTree>", 2, draft.Syntax, "<BehaviorTree> is never closed"},
		{"<root\nBTCPP_format='5'/>", 2, draft.BadImport, `"5"`},
		{"<root/>", 1, draft.NoTree, "holds no tree"},
		{"<root><TreeNodesModel><Action ID='Go'/></TreeNodesModel></root>", 1, draft.NoTree, "node models only"},
		{"<root>\n<include/></root>", 2, draft.BadInclude, "no path"},
		{v4("<Sequence>\n</Fallback>"), 3, draft.Syntax, "<Sequence> from line 2"},
		{v4("<Go to=hall/>"), 2, draft.Syntax, "quoted value"},
		{v4("<Go to='a'\nto='b'/>"), 3, draft.Syntax, "given twice"},
		{v4("<Go/>\n<Stop/>"), 3, draft.BadImport, "more than one root"},
		{v4("<Sequence/>"), 2, draft.BadImport, "needs at least 1"},
		{v3("<Inverter/>"), 2, draft.BadImport, "needs at least 1"},
		{v4("<Switch2 variable='{a}'><Go/><Go/></Switch2>"), 2, draft.BadImport, "needs at least 3"},
		{v4("<SubTree ID=''/>"), 2, draft.BadImport, "no ID"},
		{v4("<Parallel success_count='2'><Go/></Parallel>"), 2, draft.BadPort, "only 1 children"},
		{v4("<Action/>"), 2, draft.BadImport, "no ID"},
		{v4("<PersistentSequence current_child_idx='{at}'><SetBlackboard output_key='at' value='the hall'/></PersistentSequence>"), 2, draft.BadPort, "also used as a string"},
		{v3("<RateController hz='fast'><Go/></RateController>"), 2, draft.BadPort, "value of type float"},
		{v4("<Inverter><Go/>\n<Stop/></Inverter>"), 3, draft.BadImport, "takes at most 1"},
		{v4("<AlwaysSuccess>\n<Go/></AlwaysSuccess>"), 3, draft.BadImport, "takes at most 0"},
		{v4("<SubTree ID='Other'>\n<Go/></SubTree>"), 3, draft.BadImport, "cannot have a child"},
		{v4("<Action ID='Own'><Go/></Action>"), 2, draft.BadImport, "too many for the kind Action"},
		{v3("<Decorator ID='Own'><Go/><Go/></Decorator>"), 2, draft.BadImport, "too many for the kind Decorator"},
		{v4("<SubTree ID='Main'/>"), 2, draft.BadImport, "Main -> Main"},
		{v4("<Repeat\nnum_cycles='often'><Go/></Repeat>"), 3, draft.BadPort, `"often"`},
		{v4("<Sleep msec='-5'/>"), 2, draft.BadPort, "msec"},
		{v4("<Sleep msec='99999999999999999'/>"), 2, draft.BadPort, "duration"},
		{v4("<RunOnce then_skip='maybe'><Go/></RunOnce>"), 2, draft.BadPort, "then_skip"},
		{v4("<Precondition if='a' else='LATER'><Go/></Precondition>"), 2, draft.BadPort, "LATER"},
		{v4("<LoopInt queue='1;two'><Go/></LoopInt>"), 2, draft.BadPort, "queue"},
		{v4("<Go\n_skipIf='a =='/>"), 3, draft.BadScript, "_skipIf: expected a value"},
		{v4(`<Script code="a := 'open"/>`), 2, draft.BadScript, "never closed"},
		{v4("<Script code='a := 2x'/>"), 2, draft.BadScript, "cannot read"},
		{v4("<Script code='a := (1'/>"), 2, draft.BadScript, "expected )"},
		{v4("<Script code='a := 99999999999999999999'/>"), 2, draft.BadScript, "too large"},
		{v4("<Script code='a := 1 + (b := 2)'/>"), 2, draft.BadScript, "inside an expression"},
		{v4("<ScriptCondition code='a ? (b := 1) : (b := 2)'/>"), 2, draft.BadScript, "must give a value"},

		{v4("<Repeat num_cycle='3'><Go/></Repeat>"), 2, draft.BadPort, "no port num_cycle"},
		{v4("<LoopInt queue='1' value='n'><Go/></LoopInt>"), 2, draft.BadPort, "no {key}"},
		{modeled("<Find height='level'/>", portModels), 2, draft.BadPort, "output port height"},
		{modeled("<Go n='-3'/>", "<Action ID='Go'><input_port name='n' type='unsigned int'/></Action>"), 2, draft.BadPort, "no value for n"},
		{modeled("<Find pose='place'/>", portModels), 2, draft.BadPort, "output port pose"},
		{modeled("<Ride floor='top floor'/>", portModels), 2, draft.BadPort, "no value for floor"},
		{modeled("<Sequence><Find pose='{a}'/>\n<Ride floor='{a}'/></Sequence>", portModels), 3, draft.BadPort, "key a is Pose"},
		{modeled("<Sequence><Find height='{a}'/>\n<Sleep msec='{a}'/></Sequence>", portModels), 3, draft.BadPort, "key a is double"},
		{modeled(part("<Sequence><Find height='{a}'/><SubTree ID='Part' b='{a}'/></Sequence>", "\n<Ride floor='{b}'/>"), portModels),
			3, draft.BadPort, "key a is double"},
		{modeled("<Sequence><Script code='a := 2.5'/><Ride floor='{a}'/></Sequence>", portModels), 2, draft.BadPort, "whole number"},
		{modeled(part("<SubTree ID='Part'/>", "<Go/>"), "<SubTree ID='Part'><input_port name='speed'/></SubTree>"), 2, draft.BadPort, "leaves out speed"},
		{v4(part("<Sequence><SubTree ID='Part' speed='3'/>\n<SubTree ID='Part'/></Sequence>", "<Go _skipIf='speed == 0'/>")),
			3, draft.BadPort, "reads speed"},
	})
}

func TestJSONErrors(t *testing.T) {
	requireErrors(t, []report{
		{"{\n\"root\": }", 2, draft.Syntax, "malformed JSON"},
		{"{}\n{}", 2, draft.Syntax, "malformed JSON"},
		{"{\"root\": 1,\n\"root\": 2}", 2, draft.Syntax, "given twice"},
		{`{"name": "left-pad"}`, 1, draft.BadImport, "not a Behavior3 export"},
		{`{"trees": []}`, 1, draft.NoTree, "holds no tree"},
		{"{\"trees\": [\n7]}", 2, draft.BadImport, "no Behavior3 tree"},
		{`[{"name": "Go", "category": "action"}]`, 1, draft.NoTree, "node models only"},
		{b3(`"name": "Inverter", "child": "9"`), 2, draft.BadImport, `no node with the id "9"`},
		{b3(`"title": "Go"`), 2, draft.BadImport, "no name"},
		{b3(`"name": "Inverter", "child": "2"`, `"name": "Inverter", "child": "1"`), 3, draft.BadImport, "cycle"},
		{b3(`"name": "Sequence", "children": "2"`, `"name": "Go"`), 2, draft.BadImport, "list of ids"},
		{b3(`"name": "Inverter", "children": ["2", "3"]`, `"name": "Go"`, `"name": "Go"`), 2, draft.BadImport, "takes at most 1"},
		{b3(`"name": "main", "category": "tree"`), 2, draft.BadImport, "Main -> Main"},
		{b3(`"name": "Wait", "properties": {"milliseconds": 1e400}`), 2, draft.BadPort, "milliseconds"},
	})
}

func TestWarnings(t *testing.T) {
	const skips = "<Go _skipIf='away'/>"
	for _, r := range []report{
		{v4(""), 1, draft.Unfinished, "is empty"},
		{v4("<Decorator ID='Own'/>"), 2, draft.Unfinished, "lacks a child"},
		{modeled("<Own><Go/></Own>", "<Condition ID='Own'/>"), 2, draft.Assumed, "too many for the kind Condition"},
		{v4("<Sleep msec=''/>"), 2, draft.Unfinished, "no msec"},
		{v4("<ScriptCondition code=''/>"), 2, draft.Unfinished, "counts as false"},
		{v4("<SetBlackboard value='1'/>"), 2, draft.Unfinished, "no output_key"},
		{v4("<Go/></BehaviorTree>\n<Lost/><BehaviorTree ID='B'><Go/>"), 3, draft.Orphan, "<Lost>"},
		{v4("<Go/></BehaviorTree>\n<BehaviorTree ID='Main'><Stop/>"), 3, draft.Assumed, "this later one counts"},
		{v4("<SubTree ID='Dock'/>"), 2, draft.MissingSubtree, "defined nowhere"},
		{v4("<inverter><Go/></inverter>"), 2, draft.Assumed, "built-in Inverter"},
		{v4("<Go _skipif='away'/>"), 2, draft.Assumed, "_skipif is ignored"},
		{v4("<Go _skipIf='a || b && c'/>"), 2, draft.Assumed, "since release 4.9"},
		{v4(`<Script code="s := 'a' .. 'b' + 'c'"/>`), 2, draft.Assumed, "since release 4.9"},
		{v4("<Sleep msec='1' unit='s'/>"), 2, draft.Assumed, "no port unit"},
		{v4("<SetBlackboard output_key='{a}' value='1'/>"), 2, draft.Assumed, "entry a itself"},
		{v4("<Sequence><Go to='a'/>\n<Go/></Sequence>"), 3, draft.UnsetPort, "no value for to"},
		{v4("<Go _skipIf='mode == IDLE'/>"), 2, draft.HostValue, "of IDLE;"},
		{v4("<Go _skipIf='mode == idle'/>"), 2, draft.HostValue, "of idle;"},
		{v4("<Sleep msec='1e3'/>"), 2, draft.Assumed, "is read as 1,"},
		{modeled("<Ride flor='1'/>", portModels), 2, draft.Assumed, "no port flor"},
		{modeled("<Sequence><Find height='{a}'/><Go to='{a}'/></Sequence>", portModels+"<Action ID='Go'><input_port name='to' type='float'/></Action>"),
			2, draft.Assumed, "model is inexact"},
		{modeled(part("<SubTree ID='Part' sped='3'/>", "<Go/>"), "<SubTree ID='Part'><input_port name='speed' default='1'/></SubTree>"),
			2, draft.Assumed, "no port sped"},
		{modeled(part("<SubTree ID='Part' n='total'/>", "<Go/>"), "<SubTree ID='Part'><output_port name='n'/></SubTree>"), 2, draft.Assumed, "is lost"},
		{modeled("<Find word='said'/>", portModels), 2, draft.Assumed, "is lost"},
		{modeled("<Sequence><Find pose='{a}'/>\n<Ride path='{a}'/></Sequence>", portModels), 3, draft.Assumed, "model is inexact"},
		{modeled("<Sequence><SetBlackboard output_key='a' value='1;2'/><Ride floor='{a}'/></Sequence>", portModels), 2, draft.Assumed, "is no int"},
		{modeled("<Go/>", "<Action ID='Go'><input_port name='far' type='double' default='max()'/></Action>"), 2, draft.UnsetPort, `default "max()"`},
		{modeled(part("<SubTree ID='Part'/>", "<Ride floor='{a}'/>"), portModels), 2, draft.UnsetPort, "reads a"},
		{v4(part("<SubTree ID='Part'/>", "<Script code='a += 1'/>")), 2, draft.UnsetPort, "reads a"},
		{v4(part("<Sequence><SubTree ID='Part' a='3'/>\n<SubTree ID='Part'/></Sequence>", "<Go to='{a}'/>")), 3, draft.UnsetPort, "reads a"},
		{v4(part("<Sequence><SubTree ID='Part' a='3'/>\n<SubTree ID='Part'/></Sequence>", "<Fallback><Look/><Go _skipIf='a'/></Fallback>")),
			3, draft.UnsetPort, "reads a"},
		{v3("<BlackboardCheckBool value_A='{a}' value_B='false'><Go on='{a}'/></BlackboardCheckBool>"), 2, draft.Differs, "until it is set"},

		{v4("<Repeat num_cycles='-1'><Go/></Repeat>"), 2, draft.Differs, "at most 4096"},
		{v4("<Repeat num_cycles='{n}'><Go/></Repeat>"), 2, draft.Differs, "is lowered"},
		{v4("<Parallel success_count='{n}'><Go/></Parallel>"), 2, draft.Differs, "for the host to implement"},
		{v4("<Script code='{code}'/>"), 2, draft.Differs, "for the host to implement"},
		{v4("<TryCatch catch_on_halt='true'><Go/><Stop/></TryCatch>"), 2, draft.Differs, "catch_on_halt"},
		{v4("<UnsetBlackboard key='a'/>"), 2, draft.Differs, "zero value"},
		{v4("<WasEntryUpdated entry='a'/>"), 2, draft.Differs, "only if it changes"},
		{v4("<LoopInt queue='{q}'><Go/></LoopInt>"), 2, draft.Differs, "pop_int takes the items of LoopInt from the shared queue"},
		{modeled("<Sequence><Find word='{q}'/><LoopInt queue='{q}'><Go/></LoopInt></Sequence>", portModels), 2, draft.Differs, "from a copy of q"},
		{v4(`<Script code="n := 1; s := 'no. ' .. n"/>`), 2, draft.Differs, "format_int"},
		{v4("<Delay delay_msec='5'>" + skips + "</Delay>"), 2, draft.Differs, "enters it afresh"},
		{v4("<Sequence _successIf='a'>" + skips + "</Sequence>"), 2, draft.Differs, "enters it afresh"},
		{v4("<Sequence _onHalted='a := 1'>" + skips + "</Sequence>"), 2, draft.Differs, "also runs _onHalted"},
		{v4("<WhileDoElse>\n<Look _failureIf='a'/><Go/></WhileDoElse>"), 3, draft.Differs, "without a reset"},
		{v4("<WhileDoElse><Look/><Sleep msec='5'/></WhileDoElse>"), 2, draft.Differs, "clocks stand still"},
		{v3("<Parallel success_threshold='2'><Go/><Go/><Go/></Parallel>"), 2, draft.Differs, "one more child"},
		{v3("<ReactiveSequence><Look/>\n<Timeout msec='5'><Go/></Timeout></ReactiveSequence>"), 3, draft.Differs, "restart the clock"},
		{v3("<SubTreePlus ID='B' __autoremap='1' a='1'/></BehaviorTree><BehaviorTree ID='B'><Go/>"), 2, draft.Differs, "caller's entry"},

		{`{"title": "Main", "root": null, "nodes": {}}`, 1, draft.Unfinished, "no root node"},
		{b3(`"name": "Priority", "children": []`), 2, draft.Unfinished, "gives failure"},
		{b3(`"name": "Inverter"`), 2, draft.Unfinished, "ERROR"},
		{b3(`"name": "Wait"`), 2, draft.Unfinished, "no milliseconds"},
		{b3(`"name": "Go"`, `"name": "Go"`, `"name": "Go"`), 3, draft.Orphan, "2 nodes"},
		{b3(`"name": "dock", "category": "tree"`), 2, draft.MissingSubtree, "defined nowhere"},
		{b3(`"name": "Limiter", "properties": {"maxLoop": 0}, "child": "2"`, `"name": "Go"`), 2, draft.Assumed, "refuses maxLoop 0"},
		{b3(`"name": "Wait", "properties": {"milliseconds": "$pause"}`), 2, draft.Differs, "for the host to implement"},
		{b3(`"name": "MemSequence", "children": ["2", "2"]`, `"name": "Go"`), 2, draft.Differs, "two parents"},
		{b3(`"name": "MaxTime", "properties": {"maxTime": 5}, "child": "2"`, `"name": "Go"`), 2, draft.Differs, "MaxTime expires"},
		{b3(`"name": "Priority", "children": ["2", "3"]`, `"name": "Sequence", "children": ["4", "5"]`,
			`"name": "Rest"`, `"name": "Look"`, `"name": "Go"`), 3, draft.Differs, "end of the tick"},
	} {
		file, list := importText([]byte(r.src))
		if file == nil || len(list) != 1 || !r.matches(list[0]) {
			t.Errorf("%s\nwant one warning on line %d with %q [%s], got:\n%s", r.src, r.line, r.message, r.code, list)
		} else if list := reread(t, file); list.HasErrors() {
			t.Errorf("%s\nthe checker reports:\n%s", r.src, list)
		}
	}
}

// Each of these is close to a file that gets a warning, but means just what it
// does in its library.
func TestNoWarnings(t *testing.T) {
	for _, src := range []string{
		v4("<Sequence><Delay delay_msec='5'><Go _skipIf='away'/></Delay></Sequence>"),
		v4("<ReactiveSequence><Condition ID='Look'/><Timeout msec='5'><Go/></Timeout></ReactiveSequence>"),
		v4("<WhileDoElse><Condition ID='Look'/><Sleep msec='5'/></WhileDoElse>"),
		v4(part("<SubTree ID='Part'/>", "<LoopInt queue='1;2' value='{n}'><Say n='{n}'/></LoopInt>")),
		v4(part("<Sequence><SetBlackboard output_key='q' value='1;2'/><SubTree ID='Part' _autoremap='1'/></Sequence>", "<LoopInt queue='{q}'><Go/></LoopInt>")),
		v4(part("<SubTree ID='Part' q='a;b'/>", "<LoopString queue='{q}'><Go/></LoopString>")),
		v4("<Sequence><Script code='goal := target'/><Go _skipIf='goal > 2'/></Sequence>"),
		v4("<Precondition if='a'><Go/></Precondition>"),
		v4("<Go _skipIf='a && b && c || d || (a && d)'/>"),
		v4("<Go _skipIf='a == +1 \\\n && b'/>"),
		b3(`"name": "Sequence", "children": ["2", "3"]`, `"name": "Look", "category": "condition"`, `"name": "Go"`),
	} {
		file, list := importText([]byte(src))
		if file == nil || len(list)+len(checkSyntax(file)) > 0 {
			t.Errorf("%s\ngot:\n%s", src, list)
		}
	}
}

func TestRestartsAreReported(t *testing.T) {
	for _, src := range []string{
		v4("<ReactiveSequence><Scan/><Go/></ReactiveSequence>"),
		b3(`"name": "Priority", "children": ["2", "3"]`, `"name": "Scan"`, `"name": "Go"`),
	} {
		file, _ := importText([]byte(src))
		if list := checkSyntax(file); len(list) != 1 || list[0].Code != "reactive-restart" {
			t.Errorf("%s\ngot:\n%s", src, list)
		}
	}
}

func TestDefinitionGivesDefault(t *testing.T) {
	src := b3(`"name": "MemSequence", "children": ["2", "3"]`, `"name": "Go", "properties": {"far": 1}`, `"name": "Go"`)
	file, list := importText([]byte(`{"custom_nodes": [{"name": "Go", "category": "action", "properties": {"far": 7}}], ` + src[1:]))
	if len(list) > 0 || !strings.Contains(text(file), "go(far: 7)") {
		t.Errorf("%s\n%s", list, text(file))
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		return v4(strings.Repeat("<Inverter _skipIf='a' _post='b := 1'>", depth-1) + "<Go/>" + strings.Repeat("</Inverter>", depth-1))
	}
	if file, list := importText([]byte(nested(draft.MaxDepth))); file == nil || reread(t, file).HasErrors() {
		t.Errorf("the deepest tree is refused:\n%s", list)
	}

	var chain, doubling []string
	for i := range draft.MaxDepth + 1 {
		chain = append(chain, fmt.Sprintf(`"name": "Inverter", "child": "%d"`, i+2))
	}
	for i := range 40 {
		doubling = append(doubling, fmt.Sprintf(`"name": "Sequence", "children": ["%d", "%[1]d"]`, i+2))
	}
	var ports strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&ports, "<Go p%d='1'/>", i)
	}
	requireErrors(t, []report{
		{nested(draft.MaxDepth + 1), 2, draft.TooDeep, "256 deep"},
		{v4("<Go/>") + strings.Repeat(" ", draft.MaxSize), 1, draft.TooLarge, "16 MiB"},
		{v4("<Sequence>" + strings.Repeat("<Go/>", draft.MaxItems) + "</Sequence>"), 2, draft.TooLarge, "100000 elements"},
		{v4("<Sequence>" + ports.String() + "</Sequence>"), 2, draft.TooLarge, "nodes and arguments"},
		{v4("<Script code='" + strings.Repeat("(", 5000) + "'/>"), 2, draft.BadScript, "2000 tokens"},
		{strings.Repeat("[", 300) + strings.Repeat("]", 300), 1, draft.TooDeep, "256 deep"},
		{b3(append(chain, `"name": "Go"`)...), draft.MaxDepth + 2, draft.TooDeep, "256 deep"},
	})
	if file, list := importText([]byte(b3(append(doubling, `"name": "Go"`)...))); file != nil || list[0].Code != draft.TooLarge {
		t.Errorf("a tree of 2^40 shared nodes gives:\n%.1000s", list)
	}
}

func TestManyErrorsAreCut(t *testing.T) {
	_, list := importText([]byte(v4("<Sequence>" + strings.Repeat("\n<Script code='a :='/>", parse.MaxErrors+7) + "</Sequence>")))
	if len(list) != parse.MaxErrors+1 {
		t.Fatalf("got %d errors", len(list))
	}
	report{line: parse.MaxErrors + 3, code: draft.TooManyErrors, message: "7 more"}.requireError(t, list[parse.MaxErrors:])
}

func TestIncludeErrors(t *testing.T) {
	includes := func(path string) []byte { return []byte("<root>\n<include path='" + path + "'/></root>") }
	for _, c := range []struct {
		name, in string
		files    []txtar.File
		want     report
	}{
		{"itself", "a.xml", []txtar.File{{Name: "a.xml", Data: includes("./a.xml")}},
			report{line: 2, code: draft.IncludeCycle, message: "a.xml -> a.xml"}},
		{"cycle", "c.xml", []txtar.File{
			{Name: "a.xml", Data: includes("sub/b.xml")}, {Name: "sub/b.xml", Data: includes("../c.xml")}, {Name: "c.xml", Data: includes("sub/b.xml")},
		}, report{line: 2, code: draft.IncludeCycle, message: "b.xml -> c.xml -> b.xml"}},
		{"missing", "a.xml", []txtar.File{{Name: "a.xml", Data: includes("b.xml")}},
			report{line: 2, code: draft.BadInclude, message: "b.xml"}},
		{"folder", "a.xml", []txtar.File{{Name: "a.xml", Data: includes(".")}},
			report{line: 2, code: draft.BadInclude, message: "not a regular file"}},
		{"malformed", "b.xml", []txtar.File{{Name: "a.xml", Data: includes("b.xml")}, {Name: "b.xml", Data: []byte("<root>\n\n</rot>")}},
			report{line: 3, code: draft.Syntax, message: "</rot>"}},
		{"models", "models.xml", []txtar.File{{Name: "a.xml", Data: []byte(v4("<Go/>"))}, {Name: "models.xml", Data: []byte("<root>\n<")}},
			report{line: 2, code: draft.Syntax, message: "expected a name"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, list := importIn(t, c.files...)
			if c.want.requireError(t, list); len(list) == 1 && list[0].Pos.Filename != c.in {
				t.Errorf("the error is in %s, want %s", list[0].Pos.Filename, c.in)
			}
		})
	}
}

func TestEndlessIncludes(t *testing.T) {
	reads := 0
	next := func(string) ([]byte, bool) {
		reads++
		return fmt.Appendf(nil, "<root><include path='%d.xml'/></root>", reads), true
	}
	first, _ := next("")
	_, list := importer.Import("main.xml", first, importer.Options{Overlay: next})
	report{line: 1, code: draft.TooLarge, message: "1000 files"}.requireError(t, list)
}

func TestEntitiesAreNeverResolved(t *testing.T) {
	var read []string
	opts := importer.Options{Overlay: func(path string) ([]byte, bool) {
		read = append(read, path)
		return nil, true
	}}
	tree := v4("<Go to='&place;'/>")
	for _, entity := range []string{`place SYSTEM "place.txt"`, `% part SYSTEM "part.dtd"`, `place "hall"`} {
		_, list := importer.Import("main.xml", []byte("<!DOCTYPE root [\n<!ENTITY "+entity+">]>"+tree), opts)
		report{line: 2, code: draft.BadImport, message: "never resolved"}.requireError(t, list)
	}
	file, list := importer.Import("main.xml", []byte(`<!DOCTYPE root SYSTEM "root.dtd">`+tree), opts)
	if file == nil {
		t.Fatal(list)
	}
	if !slices.Contains(strings.Fields(text(file)), `"&place;")`) || len(read) > 0 {
		t.Errorf("read %q, and got:\n%s", read, text(file))
	}
}
