package load

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/parse"
)

// inFolder makes the current folder a new one that holds the given files.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWhatCannotBeRead(t *testing.T) {
	inFolder(t, map[string]string{"huge.bt": "", "folder.bt/x": "", "user.bt": `use "Unity.BQBehavior"`})
	if err := os.Truncate("huge.bt", parse.MaxFileSize+1); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]diag.Code{
		"huge.bt":    codeFileSize,
		"folder.bt":  codeCannotRead,
		"missing.bt": codeCannotRead,
		"user.bt":    codeUnityGraph,
	} {
		if file, list := New().File(path); file != nil || len(list) != 1 || list[0].Code != want {
			t.Errorf("%s: got %v, want only %s", path, list, want)
		}
	}
}

func TestOverlayHidesTheDisk(t *testing.T) {
	inFolder(t, map[string]string{"a.bt": "tree Saved { success }"})
	l := New()
	l.Overlay = map[string][]byte{Abs("a.bt"): []byte("tree Edited { success }")}
	if file, list := l.File("a.bt"); file == nil || file.Trees[0].Name != "Edited" {
		t.Errorf("got %v, %v; want the tree Edited", file, list)
	}
}

func TestHostOption(t *testing.T) {
	inFolder(t, map[string]string{"free.bt": "tree T { success }", "hosted.bt": "host Own\ntree T { success }"})
	for _, test := range []struct{ path, host, want string }{
		{"free.bt", "Robot", "Robot"},
		{"free.bt", "example.com/arm.Robot", "arm.Robot"},
		{"hosted.bt", "Robot", "Own"},
	} {
		l := New()
		l.Options.Host = test.host
		if file, _ := l.File(test.path); !IsHost(test.host) || file.Host.Type.String() != test.want {
			t.Errorf("%s with %s: the host is %s, want %s", test.path, test.host, file.Host.Type, test.want)
		}
	}
	for _, bad := range []string{"", "_", "*Robot", ".Robot", "arm.", "example.com/arm"} {
		if IsHost(bad) {
			t.Errorf("IsHost(%q) is true", bad)
		}
	}
}

func TestFind(t *testing.T) {
	inFolder(t, map[string]string{
		"a.bt": "", "B.BT": "", "_c.bt": "", ".d.bt": "", "e.xml": "", "sub/f.bt": "", "folder.bt/g.bt": "",
		"sub/testdata/h.bt": "", "vendor/i.bt": "", ".git/j.bt": "", "mod/go.mod": "", "mod/k.bt": "",
	})
	got, err := Find([]string{"./sub/f.bt", "./...", Abs("a.bt"), "sub/testdata/", "missing.bt"})
	if err != nil {
		t.Fatal(err)
	}
	want := Inputs{
		Graphs: []string{"sub/f.bt", "B.BT", "_c.bt", "a.bt", "folder.bt/g.bt", "sub/testdata/h.bt", "missing.bt"},
		Dirs:   []string{".", "folder.bt", "sub", "sub/testdata"},
	}
	if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b string) bool { return filepath.ToSlash(a) == filepath.ToSlash(b) })); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAModuleMayBeInAFolderOfAnyName(t *testing.T) {
	const graph = "import \"%s\"\nuse \"../common.bt\"\nmember post game.Vec2\ntree T { guard(post.x > 0) { set(home, post) } }"
	inFolder(t, map[string]string{
		"go.mod":           "module example.com/game",
		"common.bt":        "type Vec2 { x float }\nvar home Vec2",
		"npc/ours.bt":      fmt.Sprintf(graph, "example.com/game"),
		"lib-v2/go.mod":    "module example.com/lib",
		"lib-v2/common.bt": "type Vec2 { x float }\nvar home Vec2",
		"npc/beside.bt":    strings.NewReplacer("../", "../lib-v2/", "game.", "lib.").Replace(fmt.Sprintf(graph, "example.com/lib")),
		"npc/other.bt":     strings.Replace(fmt.Sprintf(graph, "example.com/maths"), "import", "import game", 1),
	})
	inGame := New()
	inGame.ImportPath = nil
	for _, l := range []*Loader{New(), inGame} {
		for _, path := range []string{"npc/ours.bt", "npc/beside.bt"} {
			if file, list := l.File(path); file == nil {
				t.Error(list)
			}
		}
	}
	if file, _ := New().File("npc/other.bt"); file != nil {
		t.Error("the Vec2 of another package passes for ours")
	}
}

func TestPathsAsPeopleTypeThem(t *testing.T) {
	inFolder(t, map[string]string{"lib/common.bt": "action walk()", "npc/a.bt": `use "..\\lib\\common.bt"; tree T { walk }`, "npc/.#b.bt": ""})
	if file, list := New().File("npc/a.bt"); file == nil {
		t.Errorf("with backslashes: %v", list)
	}
	if in, err := Find([]string{"./.../"}); len(in.Graphs) != 2 {
		t.Errorf("with a last slash: got %v, %v", in.Graphs, err)
	}
	if _, list := Read("npc/.b.bt"); list[0].Fix != "" {
		t.Errorf("an editor's lock file is suggested: %s", list[0].Fix)
	}
}
