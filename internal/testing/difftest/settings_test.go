package difftest

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/btgen/btgen/internal/testing/difftest/randgraph"
)

// full is set for the run that also builds for other systems.
var full = os.Getenv("BTGEN_FULL") != ""

// settings is what the environment asks of a run. See the package's comment.
type settings struct {
	dir           string
	cases         []string
	first, graphs uint64
	effort        uint64
	shrink        bool
	usual         bool // the cases and the graphs are the default ones
}

func readSettings(t *testing.T) settings {
	pattern := os.Getenv("BTGEN_DIFF_CASES")
	seeded := os.Getenv("BTGEN_DIFF_SEED") != ""
	graphs := uint64(randgraph.Usual)
	if pattern != "" && !seeded {
		graphs = 0
	}
	s := settings{
		dir:    buildDir(t),
		first:  number(t, "BTGEN_DIFF_SEED", 0),
		graphs: number(t, "BTGEN_DIFF_GRAPHS", graphs),
		effort: number(t, "BTGEN_DIFF_EFFORT", 1),
		shrink: number(t, "BTGEN_DIFF_SHRINK", 0) != 0,
	}
	s.usual = pattern == "" && !seeded && s.graphs == randgraph.Usual
	if pattern == "" && seeded {
		return s
	}

	pattern = cmp.Or(pattern, filepath.Join(checkout, "testdata", "cases", "*.txtar"))
	paths, err := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no cases match %s: %v", pattern, err)
	}
	for _, path := range paths {
		s.cases = append(s.cases, abs(t, path))
	}
	return s
}

// buildDir returns an empty folder. Unless another run is using it, that is the same
// each time, so that the build cache has each package whose code has not changed.
func buildDir(t *testing.T) string {
	if dir := os.Getenv("BTGEN_DIFF_DIR"); dir != "" {
		return abs(t, dir)
	}
	for i := range 100 {
		if dir := filepath.Join(os.TempDir(), "btgen-difftest-"+strconv.Itoa(i)); os.Mkdir(dir, 0o700) == nil {
			t.Cleanup(func() { os.RemoveAll(dir) })
			return dir
		}
	}
	return t.TempDir()
}

func number(t *testing.T, name string, usual uint64) uint64 {
	text := os.Getenv(name)
	if text == "" {
		return usual
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return n
}

func abs(t *testing.T, path string) string {
	full, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return full
}
