package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const modulePath = "github.com/btgen/btgen"

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"btgen": main})
}

// TestScripts runs every script in testdata. Beside the standard commands,
// scripts have "exits" and "module", and $CHECKOUT is the root of this module.
// UPDATE_SCRIPTS=1 rewrites the files that a failing cmp compares against.
func TestScripts(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	goEnv := offlineGoEnv(t)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		UpdateScripts:       os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, goEnv...)
			env.Setenv("CHECKOUT", checkout)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":  cmdExits,
			"module": cmdModule,
		},
	})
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
