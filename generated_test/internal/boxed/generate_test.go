//go:build !boxed

package boxed

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/btgen/btgen/internal/back/gen"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/rt"
)

// TestFreshCode runs the tests that have the tag boxed. It hands the code to the
// go command as an overlay, so that the source tree stays as it is.
func TestFreshCode(t *testing.T) {
	dir := t.TempDir()
	write := func(name string, data []byte) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		return path
	}
	files := map[string]string{}
	for pkg, graphs := range map[string][]string{
		".":    {"../../guard.bt", "../../boss.bt", "../../chain.bt", "../../testdata/wide.bt"},
		"wide": {"../../testdata/wide.bt"},
	} {
		plan := gen.Prepare(t.Context(), load.Inputs{Graphs: graphs}, gen.Options{OutDir: pkg, Tags: []string{"boxed"}})
		if !plan.Diagnostics.HasErrors() {
			plan.Emit()
		}
		if mistakes := plan.Diagnostics.Without(diag.Hint); len(mistakes) > 0 {
			t.Fatal(mistakes)
		}
		for _, out := range plan.Outputs {
			files[load.Abs(out.Path)] = write(strconv.Itoa(len(files))+".go", out.Code)
		}
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{files})
	if err != nil {
		t.Fatal(err)
	}
	tags := "-tags=boxed"
	if rt.Tracing {
		tags += ",bttrace"
	}
	out, err := exec.Command("go", "test", "-v", "-vet=off", "-gcflags=./wide=-m=2", tags, "-overlay", write("overlay.json", overlay)).CombinedOutput()
	if err != nil || !bytes.Contains(out, []byte("--- PASS")) {
		t.Fatalf("%v\n%s", err, out[max(len(out)-4000, 0):])
	}
	if regexp.MustCompile(`WideTree.*considered 'big'`).Match(out) || !regexp.MustCompile(`inlining call to .*Agent\)\.Perform`).Match(out) {
		t.Error("the wide tree's action is not inlined everywhere")
	}
}
