package view

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/btgen/btgen/internal/front/source"
	"github.com/btgen/btgen/internal/run/trace"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/txtar"

	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/show/page"
)

// A session is a server on the first of some temporary files.
type session struct {
	*Server
	t    testing.TB
	path string
}

func openFiles(t testing.TB, files ...txtar.File) *session {
	t.Helper()
	dir := t.TempDir()
	s := &session{t: t, path: filepath.Join(dir, files[0].Name)}
	for _, f := range files {
		s.write(f.Name, string(f.Data))
	}
	server, list, err := Open(s.path, load.Options{})
	if server == nil {
		t.Fatal(list, err)
	}
	s.Server = server
	return s
}

func file(name, text string) txtar.File { return txtar.File{Name: name, Data: []byte(text)} }

func openText(t testing.TB, text string) *session {
	t.Helper()
	return openFiles(t, file("graph.bt", text))
}

func (s *session) write(name, text string) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(filepath.Dir(s.path), name), []byte(text), 0o666); err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) text() string {
	s.t.Helper()
	data, err := os.ReadFile(s.path)
	if err != nil {
		s.t.Fatal(err)
	}
	return string(data)
}

func (s *session) look() *fileView {
	view, _ := s.file(nil)
	return view
}

// A plan makes a change for the file as the page is shown it.
type plan func(*fileView) change

// on plans a change to nodes of the first tree, which it gives by number.
func on(e change, nodes ...int) plan {
	return func(view *fileView) change {
		e.Keys = nil
		for _, id := range nodes {
			e.Keys = append(e.Keys, keyOf(view, id))
		}
		return e
	}
}

func keyOf(view *fileView, node int) key {
	if len(view.Trees) == 0 || node >= len(view.Trees[0].Details) {
		return -1
	}
	return view.Trees[0].Details[node].Key
}

func (p plan) to(node int, side where) plan {
	return func(view *fileView) change {
		e := p(view)
		e.Target, e.Where = keyOf(view, node), side
		return e
	}
}

// ofGoto turns a change to a node into one to a goto of it.
func (p plan) ofGoto(node, index int) plan {
	return func(view *fileView) change {
		e := p(view)
		e.Keys = []key{view.Trees[0].Details[node].Gotos[index].Key}
		return e
	}
}

// onDecl plans a change to the last declaration of a name.
func onDecl(name string, e change) plan {
	return func(view *fileView) change {
		for _, decl := range view.Decls {
			if decl.Name == name {
				e.Keys = []key{decl.Key}
			}
		}
		return e
	}
}

func argument(node int, name, value string) plan {
	return on(change{Op: opArgument, Name: name, Value: value}, node)
}

func revert(out *outcome) plan { return on(change{Op: opRevert, Step: out.Step}) }

func (s *session) send(p plan) (*outcome, error) { return s.edit(p(s.look())) }

func (s *session) do(p plan) *outcome {
	s.t.Helper()
	out, err := s.send(p)
	if err != nil {
		s.t.Fatalf("%+v gives %v in\n%s", p(s.look()), err, s.text())
	}
	return out
}

func (s *session) holds(want string) {
	s.t.Helper()
	if got := s.text(); got != want {
		s.t.Errorf("the file is\n%s\nwant\n%s", got, want)
	}
}

// refuses requires that an edit is refused for the reason, and writes nothing.
func (s *session) refuses(p plan, reason string) {
	s.t.Helper()
	before := s.text()
	if _, err := s.send(p); err == nil || !strings.Contains(err.Error(), reason) || s.text() != before {
		s.t.Errorf("%+v gives %v, want %q, and leaves\n%s", p(s.look()), err, reason, s.text())
	}
}

func TestEditFollowsItsNodeThroughChangesOnDisk(t *testing.T) {
	for theirs, want := range map[string]string{
		"race { wait(0); wait(1); retry(2) { wait(1) } }":                  "race { wait(0); wait(1); retry(9) { wait(1) } }",
		"race { retry(7) { running }; retry(2) { wait(1) }; wait(1) }":     "race { retry(7) { running }; retry(9) { wait(1) }; wait(1) }",
		"race { wait(1); retry(3) { wait(1) } }":                           "race { wait(1); retry(9) { wait(1) } }",
		"race { sequence { retry(2) { wait(1) } }; retry(5) { running } }": "race { sequence { retry(9) { wait(1) } }; retry(5) { running } }",
		"race { wait(1); repeat(2) { wait(1) } }":                          "",
		"race { retry(4) { success }; retry(5) { running } }":              "",
	} {
		s := openText(t, "tree T { race { wait(1); retry(2) { wait(1) } } }")
		seen := s.look()
		if view, _ := s.file(map[string][]string{"known": {seen.Revision}}); view != nil {
			t.Errorf("an unchanged file is sent again")
		}
		s.write("graph.bt", "tree T { "+theirs+" }")
		stale := func(*fileView) change { return argument(2, "count", "9")(seen) }
		if want == "" {
			s.refuses(stale, "no longer in the file")
			continue
		}
		s.do(stale)
		s.holds("tree T { " + want + " }")
	}
}

func TestKeysOfAnotherServerHitNothing(t *testing.T) {
	const text = "tree T { wait(1) }"
	seen := openText(t, text).look()
	openText(t, text).refuses(func(*fileView) change { return argument(0, "duration", "2")(seen) }, "no longer")
}

func TestRevertKeepsTheChangesOfOthers(t *testing.T) {
	s := openText(t, "tree T { race { wait(1); wait(2) } }\n")
	mine, theirs := s.do(argument(1, "duration", "10")), s.do(argument(2, "duration", "20"))
	s.write("graph.bt", "// New.\n"+s.text())
	undone := s.do(revert(mine))
	s.holds("// New.\ntree T { race { wait(1); wait(20) } }\n")
	s.do(revert(undone))
	s.holds("// New.\ntree T { race { wait(10); wait(20) } }\n")
	s.write("graph.bt", strings.Replace(s.text(), "20", "30", 1))
	s.refuses(revert(theirs), "changed again")
	s.refuses(revert(&outcome{Step: 1}), "too old")
}

func TestFirstEditMakesTheFile(t *testing.T) {
	s := &session{t: t, path: filepath.Join(t.TempDir(), "new.bt")}
	if s.Server, _, _ = Open(s.path, load.Options{}); s.Server == nil || s.look().Locked != "" || !isMissing(s.path) {
		t.Fatal("a missing file is not served as an empty one")
	}
	s.do(on(change{Op: opDeclare, Keyword: "tree", Name: "T"}))
	s.do(on(change{Op: opDeclare, Keyword: "action", Name: "walk"}).to(0, ""))
	s.holds("action walk()\n\ntree T {\n\twalk\n}\n")
}

func TestDeletedFileIsNotRecreated(t *testing.T) {
	s := openText(t, "tree T { wait(1) }")
	os.Remove(s.path)
	if _, err := s.send(on(change{Op: opDeclare, Keyword: "tree", Name: "U"})); err == nil || !strings.Contains(err.Error(), "cannot be read") {
		t.Errorf("the edit gives %v", err)
	}
	s.write("graph.bt", "tree T { wait(3) }")
	if view := s.look(); view.Locked != "" || len(view.Trees) != 1 {
		t.Errorf("the file is back, and the page is shown %+v", view)
	}
}

func TestOnlyUsedFilesAreWritten(t *testing.T) {
	const main, common = "use \"common.bt\"\ntree T { pause }", "enum mood { calm }\nvar mood mood\nsubtree pause() { wait(1) }"
	s := openFiles(t, file("graph.bt", main), file("common.bt", common), file("other.bt", "var n int"))
	used := &session{t: t, path: filepath.Join(filepath.Dir(s.path), "common.bt")}
	s.do(onDecl("mood", change{Op: opValue, Value: "calm"}))
	s.do(func(view *fileView) change {
		return change{Op: opLabel, Keys: []key{view.Trees[1].Details[0].Key}, Value: "x"}
	})
	renamed := s.do(onDecl("pause", change{Op: opRename, Value: "rest"}))
	s.holds(strings.Replace(main, "pause", "rest", 1))
	used.holds("enum mood { calm }\nvar mood mood = calm\nsubtree rest() { wait(1) \"x\" }")

	s.refuses(on(change{Op: opDeclare, Keyword: "use", Name: `"other.bt"`}), "cannot be declared")
	s.refuses(on(change{Op: opDeclare, Keyword: "var", Name: "n", Value: `int; use "other.bt"`}), "not a type")
	s.refuses(on(change{Op: opDeclare, Keyword: "event", Name: `e; use "other.bt"`}), "not a name")
	s.refuses(on(change{Op: opInsert, Value: `wait(1) }; use "other.bt"; tree U { wait(1)`}).to(0, ""), "not the text of nodes")

	os.Chmod(used.path, 0o444)
	s.refuses(revert(renamed), "read-only")
	s.write("graph.bt", "tree T { wait(1) }")
	s.refuses(revert(renamed), "")
}

func TestLockedFiles(t *testing.T) {
	const xml = `<root BTCPP_format="4" main_tree_to_execute="A"><include path="b.xml"/><BehaviorTree ID="A"><SubTree ID="B"/></BehaviorTree></root>`
	included := func(leaf string) string {
		return `<root BTCPP_format="4"><BehaviorTree ID="B"><` + leaf + `/></BehaviorTree></root>`
	}
	const json = `{"title": "T", "root": "a", "nodes": {"a": {"id": "a", "name": "Wait", "properties": {"milliseconds": 5}}}}`
	label := on(change{Op: opDeclare, Keyword: "event", Name: "e"})

	s := openFiles(t, file("a.xml", xml), file("b.xml", included("Walk")))
	s.refuses(label, "another editor")
	s.write("b.xml", included("Fly"))
	if nodes := s.look().Trees[0].Graph.Nodes; nodes[len(nodes)-1].Name != "fly" {
		t.Errorf("after an included file changed, the nodes are %+v", nodes)
	}

	s = openFiles(t, file("t.json", json))
	if s.refuses(label, "another editor"); s.look().Trees[0].Played == nil {
		t.Error("the JSON tree cannot be played")
	}

	openText(t, "tree T { sequence { wait(1); wait(( } }").refuses(label, "syntax errors")

	s = openText(t, "tree T { wait(1) }")
	os.Chmod(s.path, 0o444)
	s.refuses(label, "read-only file")
}

func TestDetails(t *testing.T) {
	s := openText(t, "action go_to(place int)\ntree T {\n\tsequence {\n\t\ttime_limit(2) \"soon\" { go_to(true) }\n\t\twiat(1)\n\t}\n}\n")
	view := s.look()
	tree := view.Trees[0]
	var flagged []int
	for id, node := range tree.Details {
		if slices.ContainsFunc(view.Diagnostics, func(d diagnosticView) bool { return d.Owner == node.Key && d.Severity == "error" }) {
			flagged = append(flagged, id)
		}
	}
	if !slices.Equal(flagged, []int{2, 3}) || tree.Played != nil {
		t.Errorf("the errors %+v are on the nodes %v", view.Diagnostics, flagged)
	}
	want := details{
		Key:     tree.Details[1].Key,
		Summary: "Cancels its child when the time is up.",
		Source:  `time_limit(2) "soon" { go_to(true) }`,
		Values: []value{
			{Op: opArgument, Name: "duration", Value: "2", Hint: "seconds, or 250ms", Type: "duration"},
			{Op: opArgument, Name: "result", Choices: []string{"success", "failure", "blocked", "interrupted", "timeout", "authority_mismatch"}},
			{Op: opArgument, Name: "check", Choices: []string{"before", "after"}},
			{Op: opLabel, Name: "label", Value: "soon"},
		},
	}
	if diff := cmp.Diff(want, tree.Details[1], cmpopts.IgnoreFields(value{}, "position", "Summary")); diff != "" {
		t.Error(diff)
	}

	// Errors can be fixed one at a time, and a field adds one only if the user insists.
	s.refuses(argument(1, "duration", "true"), "duration")
	s.do(on(change{Op: opArgument, Name: "duration", Value: "soon", Insist: true}, 1))
	s.do(argument(2, "place", "1"))
	s.do(func(view *fileView) change {
		last := view.Diagnostics[len(view.Diagnostics)-1]
		return change{Op: opFix, Name: last.FixAt, Value: last.Message}
	})
	s.holds("action go_to(place int)\ntree T {\n\tsequence {\n\t\ttime_limit(soon) \"soon\" { go_to(1) }\n\t\twait(1)\n\t}\n}\n")
}

func TestRecordingIsKnownByItsContent(t *testing.T) {
	sample, err := os.ReadFile("../../run/trace/testdata/v1.btrec")
	if err != nil {
		t.Fatal(err)
	}
	want, _ := trace.Read("", sample)
	for _, name := range []string{"a.btrec", "a.json", "a.btrec.txt"} {
		for _, mark := range []string{"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"} {
			s := openFiles(t, file(name, string(source.Encode([]byte(mark), string(sample)))))
			if got, err := readRecording(s.path, load.Options{}); s.API()["GET recording"] == nil || s.API()["POST edit"] != nil || !cmp.Equal(got, want) {
				t.Errorf("%s with the mark %q is served with %v: %v", name, mark, s.API(), err)
			}
		}
	}
}

func TestEveryRouteRefusesOtherSites(t *testing.T) {
	api := openText(t, "tree T { wait(1) }").API()
	for route := range api {
		method, name, _ := strings.Cut(route, " ")
		for _, from := range []struct {
			host, site string
			refused    bool
		}{{"localhost", "same-origin", false}, {"localhost", "cross-site", true}, {"other.example", "same-origin", true}} {
			r, w := httptest.NewRequest(method, "http://"+from.host+"/bt-api/"+name, nil), httptest.NewRecorder()
			r.Header.Set("Sec-Fetch-Site", from.site)
			if page.Serve(w, r, api, nil); (w.Code == http.StatusForbidden) != from.refused {
				t.Errorf("%s from %v is answered with %d", route, from, w.Code)
			}
		}
	}
}
