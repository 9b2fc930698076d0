package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

const modulePath = "github.com/btgen/btgen"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"btgen": main})
}

// TestScripts runs every script in testdata. Beside the standard commands,
// scripts have those below. $CHECKOUT is the root of this module, and
// $BTGEN_DIR is a folder that holds only btgen. [full] is true if BTGEN_FULL is set.
// UPDATE_SCRIPTS=1 rewrites the files that a failing cmp compares against.
func TestScripts(t *testing.T) {
	checkout, goEnv := checkoutDir(t), offlineGoEnv(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		UpdateScripts:       os.Getenv("UPDATE_SCRIPTS") != "",
		Condition: func(name string) (bool, error) {
			if name != "full" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return os.Getenv("BTGEN_FULL") != "", nil
		},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, goEnv...)
			env.Setenv("CHECKOUT", checkout)
			env.Setenv("BTGEN_DIR", filepath.SplitList(os.Getenv("PATH"))[0])
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"await":    cmdAwait,
			"checkout": cmdCheckout,
			"copies":   cmdCopies,
			"encode":   cmdEncode,
			"exits":    cmdExits,
			"module":   cmdModule,
			"prepend":  cmdPrepend,
		},
	})
}

func checkoutDir(t testing.TB) string {
	dir, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// offlineGoEnv returns the environment in which a script's go command shares
// this one's caches and never reaches for the network.
func offlineGoEnv(t testing.TB) []string {
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPATH").Output()
	if err != nil {
		t.Fatalf("go env: %v", err)
	}
	var inherited map[string]string
	if err := json.Unmarshal(out, &inherited); err != nil {
		t.Fatal(err)
	}
	env := []string{"GOPROXY=off", "GOSUMDB=off", "GOTOOLCHAIN=local", "GOFLAGS=-buildvcs=false", "GOENV=off"}
	for name, value := range inherited {
		env = append(env, name+"="+value)
	}
	return env
}

// cmdExits is "exits CODE PROGRAM ARG...": exec, with an exact exit code.
func cmdExits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	err = ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}

// cmdAwait is "await FILE PATTERN": it waits for a background command to write
// a file that matches.
func cmdAwait(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: await FILE PATTERN")
	}
	pattern, err := regexp.Compile(args[1])
	ts.Check(err)
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if data, err := os.ReadFile(ts.MkAbs(args[0])); err == nil && pattern.Match(data) {
			return
		}
	}
	ts.Fatalf("%s never matched %s", args[0], pattern)
}

// cmdEncode is "encode FORM FILE": it rewrites a file as some editor would.
func cmdEncode(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: encode FORM FILE")
	}
	text := ts.ReadFile(args[1])
	var err error
	switch args[0] {
	case "crlf":
		text = strings.ReplaceAll(text, "\n", "\r\n")
	case "bom":
		text = "\ufeff" + text
	case "spaces":
		text = strings.ReplaceAll(text, "\t", "    ")
	case "nbsp":
		text = strings.ReplaceAll(text, "\t", "\u00a0\u00a0")
	case "ragged":
		text = strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", " \t\n")
	case "utf16le":
		text, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	case "utf16be":
		text, err = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	default:
		ts.Fatalf("unknown form %q", args[0])
	}
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(text), 0o666))
}

// cmdCopies is "copies N FILE": it writes N numbered copies of a file, with the
// number in place of NN in the name and in the text.
func cmdCopies(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: copies N FILE")
	}
	n, err := strconv.Atoi(args[0])
	ts.Check(err)
	text := ts.ReadFile(args[1])
	for i := range n {
		number := strings.NewReplacer("NN", strconv.Itoa(i))
		ts.Check(os.WriteFile(ts.MkAbs(number.Replace(args[1])), []byte(number.Replace(text)), 0o666))
	}
	ts.Check(os.Remove(ts.MkAbs(args[1])))
}

// cmdPrepend is "prepend HEAD FILE": it puts the text of HEAD at the start of FILE.
func cmdPrepend(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: prepend HEAD FILE")
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(ts.ReadFile(args[0])+ts.ReadFile(args[1])), 0o666))
}

// cmdCheckout is "checkout DIR": it copies this module, without its hidden files.
func cmdCheckout(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 1 {
		ts.Fatalf("usage: checkout DIR")
	}
	source := os.DirFS(ts.Getenv("CHECKOUT"))
	ts.Check(fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
		target := filepath.Join(ts.MkAbs(args[0]), path)
		switch hidden := path != "." && filepath.Base(path)[0] == '.'; {
		case err != nil:
			return err
		case entry.IsDir() && hidden:
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(target, 0o777)
		case hidden || !entry.Type().IsRegular():
			return nil
		}
		data, err := fs.ReadFile(source, path)
		if err != nil {
			return err
		}
		return os.WriteFile(target, data, 0o666)
	}))
}

// cmdModule is "module": it makes the current folder the module
// example.com/game, which can import rt from the checkout.
func cmdModule(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) > 0 {
		ts.Fatalf("usage: module")
	}
	ts.Check(writeModule(ts.MkAbs("."), ts.Getenv("CHECKOUT")))
}

func writeModule(dir, checkout string) error {
	ours, err := os.ReadFile(filepath.Join(checkout, "go.mod"))
	if err != nil {
		return err
	}
	_, rest, _ := strings.Cut(string(ours), "\ngo ")
	goVersion, _, _ := strings.Cut(rest, "\n")
	text := fmt.Sprintf("module example.com/game\n\ngo %s\n\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n", goVersion, modulePath, checkout)
	return os.WriteFile(filepath.Join(dir, "go.mod"), []byte(text), 0o666)
}
