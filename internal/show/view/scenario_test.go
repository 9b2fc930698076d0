package view

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/run/trace"
	"github.com/btgen/btgen/rt"
)

func TestAScenarioOpensAsARecording(t *testing.T) {
	const graph = "-- graph.bt --\nmember hp int\ntree T { random_selector { success; await(hp == 42) } }\n-- scenario --\n"
	s := openFiles(t, file("case.txtar", graph+"draw 1\ntick 1s\nset hp 42\ntick 2s\n"))
	if s.API()["GET recording"] == nil {
		t.Fatal("it is not served as a recording")
	}
	rec, err := readRecording(s.path, load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if ticks := rec.Ticks; len(ticks) != 2 || rt.Status(ticks[0].Result) != rt.Running || ticks[1].Time != 3 || ticks[1].Values["hp"] != "42" {
		t.Errorf("got the ticks %+v", ticks)
	}
	if !slices.ContainsFunc(rec.Ticks[1].Marks, func(m trace.Mark) bool { return m.Because == "hp = 42" }) {
		t.Errorf("no mark tells why the await ended: %+v", rec.Ticks[1].Marks)
	}
	for steps, want := range map[string]string{"set hq 1\n": `"hq"`, "reset\n": "no tick", "": "no steps"} {
		path := filepath.Join(t.TempDir(), "wrong.txtar")
		if err := os.WriteFile(path, []byte(graph+steps), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, _, err := Open(path, load.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", steps, err, want)
		}
	}
}
