package docs_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// marker is a line of a program that stands for the block which starts with its text.
var marker = regexp.MustCompile(`(?m)^\t*//(go|text) block: (.*)\n`)

// TestGoBlocks compiles and runs the manual's Go against code that is generated
// from the manual's graphs. Each archive in testdata names a page in its first
// line, and holds a package that is made of that page's blocks.
func TestGoBlocks(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	checkout, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	module := t.TempDir()
	write(t, module, "go.mod", fmt.Sprintf("module example.com/manual\n\ngo 1.26.0\n\n"+
		"require github.com/btgen/btgen v0.0.0\n\nreplace github.com/btgen/btgen => %q\n", checkout))

	texts := pages(t)
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		page, _, _ := strings.Cut(string(archive.Comment), "\n")
		dir := filepath.Join(module, strings.TrimSuffix(filepath.Base(path), ".txtar"))
		writePackage(t, dir, archive, texts[strings.TrimSpace(page)])
	}

	run(t, checkout, "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", module, "./cmd/btgen")
	run(t, module, filepath.Join(module, "btgen"), "gen", "./...")
	run(t, module, "go", "test", "./...")
}

// writePackage writes a page's named graphs, and the archive's files with the
// page's blocks in place of the markers. Every Go block must be used.
func writePackage(t *testing.T, dir string, archive *txtar.Archive, page string) {
	blocks := map[string][]string{}
	for _, block := range fenced.FindAllStringSubmatch(page, -1) {
		language, text := block[1], block[2]
		if m := fileName.FindStringSubmatch(text); m != nil && language == "bt" {
			write(t, dir, m[1], text)
		}
		blocks[language] = append(blocks[language], text)
	}
	for _, f := range archive.Files {
		write(t, dir, f.Name, marker.ReplaceAllStringFunc(string(f.Data), func(line string) string {
			m := marker.FindStringSubmatch(line)
			language, start := m[1], strings.TrimSpace(m[2])
			i := slices.IndexFunc(blocks[language], func(b string) bool { return strings.HasPrefix(b, start) })
			if i < 0 {
				t.Fatalf("%s: no block starts with %q", filepath.Base(dir), start)
			}
			text := blocks[language][i]
			blocks[language] = slices.Delete(blocks[language], i, i+1)
			if language == "text" { // It is the output of an example.
				return "// " + strings.ReplaceAll(text, "\n", "\n// ") + "\n"
			}
			return text
		}))
	}
	for _, text := range blocks["go"] {
		t.Errorf("%s: no marker takes\n%s", filepath.Base(dir), text)
	}
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir, program string, args ...string) {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOPROXY=off")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, out)
	}
}
