package trace_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/rt"
)

func sample(t testing.TB) []byte {
	t.Helper()
	src, err := os.ReadFile("testdata/v1.btrec")
	if err != nil {
		t.Fatal(err)
	}
	return src
}

// TestVersion1 opens a file that the page saved. The file never changes.
func TestVersion1(t *testing.T) {
	src := sample(t)
	var members map[string]json.RawMessage
	json.Unmarshal(src, &members)
	sorted, _ := json.Marshal(members)
	var indented bytes.Buffer
	json.Indent(&indented, src, "", "\t")
	for form, src := range map[string][]byte{
		"as saved":            src,
		"from an editor":      bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte("\r\n")),
		"with sorted members": sorted,
		"with a new member":   bytes.Replace(src, []byte(`"agent"`), []byte(`"added":[1,null,"\"null[,"],"agent"`), 1),
	} {
		r, err := trace.Read("v1.btrec", src)
		if err != nil || !trace.Sniff(src) {
			t.Fatalf("%s: %v", form, err)
		}
		if len(r.Ticks) != 5 || r.Graph.Name != "Keeper" || r.Graph.Nodes[13].Name != "fetch_key" || r.Ticks[0].Values["temper"] != "calm" {
			t.Fatalf("%s: got %+v", form, r)
		}
		want := trace.Mark{Node: 13, Aborted: true, Result: trace.Result(rt.Timeout), By: 12, Entered: 3, Ended: 5}
		found := false
		for _, m := range r.Ticks[4].Marks {
			found = found || m == want
		}
		if !found {
			t.Errorf("%s: the last tick lacks %+v", form, want)
		}
	}
}

const small = `{"format": "btgen-recording", "version": 1, "agent": "a",
"graph": {"name": "T", "nodes": [{"kind": "sequence", "parent": -1}, {"kind": "wait", "parent": 0}]},
"fields": [{"name": "n", "type": "int"}],
"ticks": [{"tick": 1, "result": "running", "marks": [{"node": 1, "by": 1}], "values": {"n": "1"}}, {"tick": 2}]}`

func TestBadRecordings(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{small, "", "r:1:1: damaged recording: unexpected end"},
		{small, "[]", "r: not a recording: it holds a JSON array"},
		{`{"tick": 2}]}`, `{"ti`, "r:4:103: damaged recording: unexpected end"},
		{"btgen-recording", "other", `r: not a recording: its format is "other"`},
		{`"version": 1, "agent": "a"`, `"version": 2, "agent": {}`, "r: the recording has version 2, and this btgen reads version 1"},
		{`"tick": 2`, `"tick": "2"`, "r:4:111: damaged recording: ticks.tick cannot be a JSON string"},
		{`"running"`, `"walking"`, `r:4:23: damaged recording: "walking" is not a result`},
		{`"tick": 2`, `"tick": 2, "time": null`, "r:4:120: damaged recording: ticks.time cannot be a JSON null"},
		{`"running"`, "null", "ticks.result cannot be a JSON null"},
		{`"parent": 0`, `"parent": null`, "graph.nodes.parent cannot be a JSON null"},
		{`{"node": 1, "by": 1}`, "null", "ticks.marks cannot be a JSON null"},
		{`{"n": "1"}`, `{"n": null}`, "ticks.values cannot be a JSON null"},
		{`{"node": 1, "by": 1}`, "{}, {}, {}", "tick 1 has 3 marks, and the graph has 2 nodes"},
		{`"name": "T", `, "", "its graph has no name"},
		{`"tick": 2`, `"tick": 3`, "tick 3 comes after tick 1"},
		{`"node": 1`, `"node": 2`, "tick 1 marks node 2"},
		{`"by": 1`, `"by": -2`, "by node -2"},
		{`"parent": 0`, `"parent": 1`, "node 1 cannot have the parent 1"},
		{`"parent": 0`, `"parent": -1`, "node 1 cannot have the parent -1"},
		{`"parent": -1`, `"parent": 0`, "node 0 cannot have the parent 0"},
		{`"nodes"`, `"other"`, "its graph has no nodes"},
		{`"ticks"`, `"other"`, "it has no ticks"},
		{`{"n": "1"}`, `{"m": "1"}`, `a value for "m", which is not a field`},
		{`"type": "int"}`, `"type": "int"}, {"name": "n"}`, `two fields are named "n"`},
	} {
		_, err := trace.Read("r", []byte(strings.Replace(small, test.old, test.new, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %.40q, the error is %v; want %s", test.new, err, test.want)
		}
	}
}

// allocated reads a recording, and returns how many bytes that took.
func allocated(text string) (uint64, error) {
	src := []byte(text)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := trace.Read("r", src)
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc, err
}

func TestTheShortestEntriesAreReadInProportion(t *testing.T) {
	const count = 50_000
	var fields, ticks strings.Builder
	for i := range count {
		fmt.Fprintf(&fields, `{"name":"%d","type":"T"},`, i)
		fmt.Fprintf(&ticks, `,{"tick":%d,"time":0,"dt":0,"result":"none","marks":[{"node":0,"by":0}]}`, i+3)
	}
	for old, new := range map[string]string{
		`"parent": -1}`: `"parent": -1}` + strings.Repeat(`,{"kind":"on","parent":0}`, count),
		`"fields": [`:   `"fields": [` + fields.String(),
		`{"tick": 2}`:   `{"tick": 2}` + ticks.String(),
	} {
		if used, err := allocated(strings.Replace(small, old, new, 1)); err != nil || used > 8*uint64(len(new)) {
			t.Errorf("at %s, the error is %v, after allocating %d bytes for %d", old, err, used, len(new))
		}
	}
}

func TestLongListsAreRefusedInLittleMemory(t *testing.T) {
	many := func(entry string, n int) string { return strings.Repeat(entry+",", n) }
	for old, new := range map[string]string{
		`"marks": [`:    `"marks": [` + many("{}", 1_000_000),
		`"nodes": [`:    `"NODES": [` + many(`{"parent":0}`, 1_000_000),
		`"fields": [`:   `"fields": [` + many("{}", 100_000),
		`"type": "int"`: `"options": [` + many(`""`, 1_000_000) + `""]`,
		`"values": {`:   `"values": {` + many(`"":""`, 1_000_000),
		`"ticks": [`:    `"ticks": [` + many(`{"marks":[`+many("0", 1000)+`0]}`, 4000),

		// Padding must not pay for entries, and neither must another spelling or type.
		`"agent": "a",`: `"agent": "` + strings.Repeat("a", 2<<20) + `", "ticks": [` + many("{}", 100_000) + `{}],`,
		`"name": "T",`:  `"nodes": [` + many("{"+strings.Repeat(" ", 40)+"}", 100_000) + `{}],`,
		`"version": 1,`: `"version": 1, "\u0046ields": [` + many("0", 900_000) + `""],`,
	} {
		if used, err := allocated(strings.Replace(small, old, new, 1)); err == nil || !strings.Contains(err.Error(), "may have at most") || used > 1<<20 {
			t.Errorf("at %s, the error is %v, after allocating %d bytes", old, err, used)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample(f))
	f.Add([]byte(small))
	f.Fuzz(func(t *testing.T, src []byte) {
		r, err := trace.Read("r", src)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "r:") {
				t.Errorf("the error does not name the file: %v", err)
			}
			return
		}
		for i, n := range r.Graph.Nodes {
			if int(n.Parent) >= i || (n.Parent < 0) != (i == 0) {
				t.Errorf("node %d has the parent %d", i, n.Parent)
			}
		}
		saved, err := json.Marshal(r)
		if err == nil {
			r, err = trace.Read("r", saved)
		}
		if again, _ := json.Marshal(r); err != nil || !bytes.Equal(saved, again) {
			t.Errorf("what was read does not read back: %v", err)
		}
	})
}
