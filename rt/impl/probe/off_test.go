//go:build !bttrace && !btreload

package probe_test

import (
	"os/exec"
	"strings"
	"testing"
)

// TestWithTheTag runs the other tests of this package, which need it.
func TestWithTheTag(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	if out, err := exec.Command("go", "test", "-vet=off", "-tags=btreload", ".").CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestWhatATagLinks(t *testing.T) {
	for tags, unwanted := range map[string][]string{
		"":         {"btgen/internal/front", "btgen/internal/run", "btgen/ir", "btgen/parse", "golang.org/"},
		"bttrace":  {"run/watcher", "importer", "golang.org/"},
		"btreload": {"importer", "front/load", "encoding/xml", "net/http", "golang.org/"},
	} {
		out, err := exec.Command("go", "list", "-deps", "-tags="+tags, "./internal/subject").Output()
		if err != nil || strings.Contains(string(out), "run/watcher") != (tags == "btreload") {
			t.Errorf("with the tags %q, a game links:\n%s%v", tags, out, err)
		}
		for _, name := range unwanted {
			if strings.Contains(string(out), name) {
				t.Errorf("with the tags %q, a game links %s", tags, name)
			}
		}
	}
}
