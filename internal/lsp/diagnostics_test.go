package lsp

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestDiagnosticsInAnyScript(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		e := start(t)
		e.set("a.bt", strings.ReplaceAll("\uFEFF/* 🐉 */ action 歩く(); var 𝒳 int\ntree T {\n\tsequence \"🐉é\" { 歩く; 走る }\n}\n", "\n", end))
		e.await("a.bt", "unknown-name 走る")
		e.replace("a.bt", "走る", "歩く")
		e.await("a.bt", "unused 𝒳")
		equal(t, *e.shown["a.bt"].Version, e.version)
	}
}

func TestDiagnosticsAcrossFiles(t *testing.T) {
	const common = "action rest()\ntree Own { success }\n"
	e := start(t, "lib/common.bt", common, "dog.bt", "use \"lib/common.bt\"\ntree Dog { rest }\n")
	e.set("lib/common.bt", common)
	e.await("lib/common.bt") // What another file uses is not unused.
	e.set("guard.bt", "use \"lib/common.bt\"\ntree Guard { rest }\n")
	e.replace("lib/common.bt", "rest", "sleep")
	e.await("guard.bt", "unknown-name rest")
	e.await("dog.bt", "unknown-name rest")

	e.notify("textDocument/didClose", object{"textDocument": object{"uri": e.uri("lib/common.bt")}})
	delete(e.texts, "lib/common.bt")
	e.await("guard.bt")
	e.await("dog.bt")
	e.write("lib/common.bt", "action rest(\n")
	e.await("lib/common.bt", "unclosed-bracket (")
}

func TestQuickFixes(t *testing.T) {
	for _, c := range [][3]string{
		{"tree T { sequ‸nce { success } }", "Replace sequnce with sequence", "tree T { sequence { success } }"},
		{"var a int\r\ntree T { set(‸blood, a) }\r\n", "Add var blood int", "var a int\r\nvar blood int\r\ntree T { set(blood, a) }\r\n"},
	} {
		e := start(t)
		actions := ask[[]codeAction](e, "textDocument/codeAction", e.set("a.bt", c[0]))
		if len(actions) != 1 {
			t.Fatalf("%s: got %+v", c[0], actions)
		}
		equal(t, actions[0].Title, c[1])
		equal(t, e.edited("a.bt", actions[0].Edit.Changes[e.uri("a.bt")]), c[2])
	}
}

// typist opens a graph of so many nodes, and returns a function that types or deletes a
// character on its last line, and waits for the diagnostics.
func typist(e *editor, nodes int, broken bool) (press func()) {
	var b strings.Builder
	b.WriteString("host Mob\nvar n int\nmember health int\naction walk(to int) no_cancel\ntree T {\n\tselector {\n")
	for i := range nodes / 5 {
		fmt.Fprintf(&b, "\t\tguard(health > %d) {\n\t\t\tsequence \"step\" {\n\t\t\t\tset(n, n + 1)\n\t\t\t\twalk(n * %[1]d)\n\t\t\t\twait(1s)\n\t\t\t}\n\t\t}\n", i)
	}
	at := e.set("a.bt", b.String()+"\t\twalk(1‸)\n\t}\n}\n")["position"].(position)
	e.await("a.bt", "missing-method walk")
	key := map[bool]string{false: "2", true: "+"}[broken]
	end := at
	return func() {
		if end == at {
			e.typeAt("a.bt", span{at, at}, key)
			end.Character++
		} else {
			e.typeAt("a.bt", span{at, end}, "")
			end = at
		}
		for *e.shown["a.bt"].Version != e.version {
			e.receive()
		}
	}
}

// startWithMob gives the host a part from another package, so that only the go command can bind it.
func startWithMob(t testing.TB) *editor {
	return start(t, "go.mod", "module game\ngo 1.26\n", "mob.go", "package game\n\nimport \"sync\"\n\ntype Mob struct{ sync.Mutex; Health int }\n")
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkKeystroke times the way from a change on the wire to its diagnostics. It also
// reports how much more memory is in use after all changes than before them.
func BenchmarkKeystroke(b *testing.B) {
	for name, broken := range map[string]bool{"valid": false, "mistake": true} {
		b.Run(name, func(b *testing.B) {
			press := typist(startWithMob(b), 2000, broken)
			press()
			press()
			before := liveBytes()
			for b.Loop() {
				press()
			}
			if b.N%2 == 1 {
				press()
			}
			b.ReportMetric((liveBytes()-before)/1024, "KiB-grown")
		})
	}
}
