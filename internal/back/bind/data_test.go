package bind

import (
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/btgen/btgen/internal/back/gofiles"
	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/ir"
)

func TestData(t *testing.T) {
	const (
		rt      = "import \"github.com/btgen/btgen/rt\"\n"
		pointer = "type S { x int }\nmember s *S\ntree T { condition(s.x > 0) }"
		value   = "type S { x int }\nmember s S\ntree T { condition(s.x > 0) }"
		element = "type S { x int }\nmember s [2]S\ntree T { condition(s[0].x > 0) }"
		isNil   = "member s S\ntree T { condition(s == nil) }"
		plan    = "var v int\nrequest plan(out cost int, to int) no_cancel\ntree T { plan(v, 300) }"
		method  = "; type S struct{}; func (*S) X() int"
		tuned   = "param p int\ntree T { condition(p > 0) }"
	)
	for _, test := range []struct {
		graph, host string
		want        diag.Code
	}{
		{pointer, "type H struct{ S *S }; type S struct{ x uint8 }", ""},
		{pointer, "type H struct{ S *S }; type S struct{ In }; type In struct{ X int }", ""},
		{pointer, "type H struct{ S *S }; type S struct{ *In }; type In struct{ X int }", codeSignature},
		{pointer, "type H struct{ S *S }; type S struct{ In }; type In interface{ X() int }", codeSignature},
		{pointer, "type H struct{ S *S }; type S struct{ X float64 }", codeSignature},
		{pointer, "type H struct{ S *S }; type S struct{ Y int }", CodeMissingMethod},
		{pointer, "type H interface{ S() *S }" + method, ""},
		{value, "type H struct{ S S }" + method, ""},
		{value, "type H interface{ S() S }" + method, codeSignature},
		{element, "type H struct{ S [2]S }" + method, ""},
		{element, "type H interface{ S() [2]S }" + method, codeSignature},
		{value, "type H struct{ S S }; type S interface{ X() int }", codeGoType},
		{value, "type H struct{ S S }; type S *struct{ X int }", codeGoType},
		{"type S { unread int }\ntree T { success }", "type H struct{}; type S struct{}", CodeMissingMethod},
		{"member s []int\ntree T { condition(s[0] > 0) }", "type H struct{ S IDs }; type IDs []int", ""},
		{"member s []int\ntree T { condition(s[0] > 0) }", "type H struct{ S []int32 }", codeSignature},
		{isNil, "type H struct{ S S }; type S func()", ""},
		{isNil, "type H struct{ S S }; type S struct{}", codeNotComparable},
		{isNil, "type H struct{ S *int }; type S interface{}", codeNotComparable},
		{"var s S\ntree T { set(s, nil) }", "type H struct{}; type S int", codeNotComparable},
		{"event e(s S) queue 1\ntree T { success }", "type H struct{}", codeGoType},
		{plan, rt + "type H interface{ Plan(rt.Request, int16) rt.Status }", ""},
		{plan, rt + "type H interface{ Plan(rt.Request, int8) rt.Status }", codeConstantRange},
		{plan, rt + "type H interface{ Plan(rt.Request, *int, int) rt.Status }", codeSignature},
		{plan, rt + "type H interface{ Plan(rt.Request, int) rt.Status }; func (TTree) CompletePlan()", codeNameTaken},
		{tuned, "type H struct{}; var DefaultTParams int", codeNameTaken},
		{tuned, "type H struct{ a, b *TParams }", codeSignature},
		{tuned, "type H struct{ byValue TParams }", codeSignature},
	} {
		_, got := bindSource(t, "host H\n"+test.graph, test.host)
		if len(got) > 1 || append(got, "")[0] != test.want {
			t.Errorf("%s\n%s\ngot %v, want %q", test.graph, test.host, got, test.want)
		}
	}
}

func TestParamsAreFoundByType(t *testing.T) {
	for host, want := range map[string]ir.Binding{
		"type H struct{}": {},
		"type H struct{ *Kind }; type Kind struct{ set *TParams }":    {Name: "set", Field: true},
		"type H interface{ Tuning() *TParams }":                       {Name: "Tuning"},
		"type H struct{ A, z *TParams }; func (H) TParams() *TParams": {Name: "TParams"},
	} {
		g, codes := bindSource(t, "host H\nparam p int\ntree T { condition(p > 0) }", host)
		if diff := cmp.Diff(want, g.Bindings.Params[g.File.Trees[0]]); diff != "" || codes != nil {
			t.Errorf("%s: %v (-want +got):\n%s", host, codes, diff)
		}
	}
}

func TestAnEmbeddedTreeDoesNotHideOtherFields(t *testing.T) {
	const json, gob = "import _ \"encoding/json\"\n", "import _ \"encoding/gob\"\n"
	for source, refused := range map[string]bool{
		json + "type Mob struct{ TTree; HP int }":                                   true,
		gob + "type Mob struct{ *TTree; Body }; type Body struct{}":                 true,
		json + "type Mob struct{ Tree TTree; HP int }":                              false,
		json + "type Mob struct{ TTree; hp int }":                                   false,
		json + "type Mob struct{ TTree; HP int }; func (Mob) MarshalJSON()":         false,
		json + "type Mind struct{ TTree }; type Mob struct{ Mind; HP int }":         true,
		json + "type Mind = TTree; type Mob struct{ *Mind; HP int }":                true,
		json + "type Mind struct{ *Mind; TTree }; func (Mind) MarshalJSON()":        false,
		json + "type Mob[T any] struct{ TTree; HP T }; func (Mob[T]) MarshalJSON()": false,
		"type Mob struct{ TTree; HP int }":                                          false,
	} {
		if _, got := bindSource(t, "tree T { success }", source); (got != nil) != refused || refused && got[0] != codeEmbeddedTree {
			t.Errorf("%s: got %v", source, got)
		}
	}
}

func TestEveryMethodOfATreeIsReserved(t *testing.T) {
	example := &gofiles.File{Path: "../../../examples/sentry/guard_bt.go"}
	(&gofiles.Reader{Fset: token.NewFileSet()}).Parse(example)
	methods := 0
	for name := range example.Names {
		if method, ok := strings.CutPrefix(name, "GuardTree."); ok && token.IsExported(method) && !strings.HasPrefix(method, "Send") {
			methods++
			if _, got := bindSource(t, "tree T { success }", "func (TTree) "+method+"() {}"); !slices.Equal(got, []diag.Code{codeNameTaken}) {
				t.Errorf("%s: got %v", method, got)
			}
		}
	}
	if methods == 0 {
		t.Error("the example has no methods")
	}
}

func TestOtherPackagesAreListedOnlyIfTheyMatter(t *testing.T) {
	const graph = "host H\nvar at Spot\nmember health int\ncommand rest(d duration)\ntree T { guard(health > 0) { rest(1s) } }"
	const common = "import (\"time\"; \"example.com/far\")\nfunc (*H) Rest(time.Duration) { far.Call() }\n"
	const host, spot = "type H struct{ health int }\n", "type Spot struct{ x int }\n"
	for source, alone := range map[string]bool{
		host + spot: true,
		spot + "type H struct{ health int; world *far.World }; func (H) Draw(far.Image)": true,
		spot + "type H struct{ health int; far.Body }":                                   false,
		spot + "type H struct{ health int; Body }; type Body struct{ *far.Body }":        false,
		spot + "type H struct{ health int; Body }; type Body interface{ far.Body }":      false,
		spot + "type H struct{ health int; Health far.Points }":                          false,
		host + "type Spot struct{ in [2]struct{ p far.Path } }":                          false,
		host + "type Spot struct{ in [far.N]int }":                                       false,
		host + "type Spot struct{ since time.Time }":                                     false,
	} {
		if g, _ := bindSource(t, graph, common+source); g.hosts[nil].alone != alone {
			t.Errorf("%s: bound without other packages: %v", source, !alone)
		}
	}
}

func TestAnEmbeddedTreeIsFoundInOtherPackages(t *testing.T) {
	const imports = "package save\nimport (_ \"encoding/json\"; ai \"example.com/game/npc\"; \"example.com/other/npc\")\n"
	for source, refused := range map[string]bool{
		"type Dog struct{ ai.TTree; Age int }":      true,
		"type Dog struct{ *ai.Mind; Age int }":      true,
		"type Dog struct{ Tree ai.TTree; Age int }": false,
		"type Dog struct{ npc.TTree; Age int }":     false,
	} {
		root := t.TempDir()
		if err := os.CopyFS(root, fstest.MapFS{
			"go.mod":       {Data: []byte("module example.com/game")},
			"npc/npc.go":   {Data: []byte("package npc\ntype Mind struct{ TTree }")},
			"save/save.go": {Data: []byte(imports + source)},
		}); err != nil {
			t.Fatal(err)
		}
		file, _ := check.Source("graph.bt", []byte("tree T { success }"))
		reader, dir := &gofiles.Reader{Fset: token.NewFileSet()}, filepath.Join(root, "npc")
		pkg := &Package{Name: "npc", Path: "example.com/game/npc", Dir: dir, Module: load.FindModule(dir), Files: reader.Read(dir).Files, Graphs: []*Graph{{File: file}}}
		if got := checkEmbedding(reader, []*Package{pkg}); got.HasErrors() != refused {
			t.Errorf("%s: got %v", source, got)
		}
	}
}
