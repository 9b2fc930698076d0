package check_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/internal/testing/difftest/randgraph"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

const twoFiles = `use "lib.bt"
tree T {
	machine(in: mood) {
		state(calm) { run { outer }; goto(alert, when: mood == alert) }
		state(alert) { run { walk(speed: 1) } }
	}
}
-- lib.bt --
enum mood { calm, alert }
var mood mood
action walk(speed int)
subtree inner(speed int) { walk(speed + 1) }
subtree outer() { inner(2) }
`

func record(files []txtar.File) (*check.Info, *ir.File) {
	c := inMemory(files)
	info := c.Record()
	f, _ := c.File(files[0].Name)
	return info, f
}

// at returns the place in graph.bt at which a text starts.
func at(src, text string) ir.Pos {
	return ir.Pos{Filename: "graph.bt", Offset: strings.Index(src, text)}
}

func TestInfoIsFilledDespiteMistakes(t *testing.T) {
	for _, mistake := range []string{"", "jump(mood); ", "wait(1 +); ", "'"} {
		src := strings.Replace(twoFiles, "run { outer }", "run { outer\n"+mistake+"\n}", 1)
		info, f := record(graph(src))
		equal(t, "errors", mistake != "", f == nil)
		for text, want := range map[string]string{
			"mood ==": "var mood lib.bt:2:5", "alert, when": "state invalid graph.bt:7:9", "alert) }": "enum member mood lib.bt:1:19",
			"speed: 1": "parameter int lib.bt:3:13", "outer": "subtree invalid lib.bt:5:9",
		} {
			def := info.DefAt(at(src, text))
			equal(t, mistake+text, want, fmt.Sprint(def.Keyword, " ", def.Type, " ", def.Pos))
		}
		types := map[string]string{}
		for e, typ := range info.Types {
			types[parse.FormatExpr(e)] = typ.String()
		}
		equal(t, "types", "bool int", types["mood == alert"]+" "+types["speed + 1"])
		if strings.HasPrefix(mistake, "jump") && info.DefAt(at(src, "mood); ")) == nil {
			t.Error("the argument of an unknown node is not resolved")
		}
		_, err := edit.Rename(info, at(src, "outer"), "x")
		equal(t, "a syntax error stops a rename", strings.ContainsAny(mistake, "+'"), err != nil)
	}
}

func TestCallPath(t *testing.T) {
	info, f := record(graph(twoFiles))
	walk := f.Trees[0].Nodes[5]
	var got []string
	for _, n := range append(info.CallPath(walk), info.Origins[walk]) {
		got = append(got, n.Name.Pos.String())
	}
	equal(t, "path", []string{"graph.bt:4:23", "lib.bt:5:19", "lib.bt:4:28"}, got)
}

func TestRename(t *testing.T) {
	files := graph(twoFiles)
	info, _ := record(files)
	for text, replacements := range map[string][]string{
		"mood ==":     {"in: mood", "in: x", "mood ==", "x ==", "var mood", "var x"},
		"alert, when": {"alert", "x"}, // A state of machine(in:) takes its member along.
		"speed: 1":    {"speed: 1", "x: 1", "walk(speed int", "walk(x int"},
	} {
		edits, err := edit.Rename(info, at(twoFiles, text), "x")
		if err != nil {
			t.Fatal(err)
		}
		equal(t, text, graph(strings.NewReplacer(replacements...).Replace(twoFiles)), applied(files, edits))
	}
	for _, test := range [][2]string{{"outer", "walk"}, {"outer", "race"}, {"outer", "round_robin"}, {"outer", "active"}, {"mood ==", "speed"}, {"mood ==", "calm"}, {"machine", "x"}} {
		if _, err := edit.Rename(info, at(twoFiles, test[0]), test[1]); err == nil {
			t.Errorf("%s is renamed to %s", test[0], test[1])
		}
	}
}

func TestRenameAmongGoTypes(t *testing.T) {
	const src = "import \"example.com/geom\"\nenum mood { calm }\ntype geom.Vec2 { x int }\nvar at geom.Vec2\nvar way []Spot"
	info, _ := record(graph(src))
	if _, err := edit.Rename(info, at(src, "mood"), "Spot"); err == nil {
		t.Error("an enum takes the place of a Go type")
	}
	for range 20 { // The order of a map may not choose between the two names.
		equal(t, "at geom", "import", info.DefAt(at(src, "geom.Vec2\nvar")).Keyword)
		equal(t, "at Vec2", "type", info.DefAt(at(src, "Vec2\nvar")).Keyword)
	}
}

// TestRenameKeepsTheMeaning renames each name of a graph. If a use were missed,
// it would be unknown, or would mean something else.
func TestRenameKeepsTheMeaning(t *testing.T) {
	names := regexp.MustCompile(`[\pL_][\pL\pM\pN_]*`)
	shape := func(f *ir.File) string { return names.ReplaceAllString(f.String(), "") }
	graphs := [][]txtar.File{archives(t, "testdata/golden/*.txtar")["data"].Files[:1]}
	for seed := range uint64(12) {
		graphs = append(graphs, randgraph.Graph(seed))
	}
	for seed, files := range graphs {
		info, f := record(files)
		if len(f.Trees[0].Nodes) > 150 {
			continue
		}
		for pos, def := range info.Defs {
			edits, err := edit.Rename(info, pos, "renamed")
			if def.Keyword == "import" || def.Keyword == "type" { // These are Go's names.
				continue
			}
			if _, after := record(applied(files, edits)); err != nil || after == nil || shape(after) != shape(f) {
				t.Errorf("graph %d: renaming %s %s gives %v and\n%s", seed, def.Keyword, def.Name, err, after)
			}
		}
	}
}
