package internal

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/btgen/btgen/"

// TestImportsFlowOneWay keeps each group of packages from depending on a later stage,
// and the interpreter from sharing logic with the emitter.
func TestImportsFlowOneWay(t *testing.T) {
	for group, forbidden := range map[string]string{
		"parse ir internal/front/...": `^(emit|internal/(back|run|show|lsp|testing))\b`,
		"emit/... internal/back/...":  `^internal/(run|show|lsp|testing)\b`,
		"internal/run/...":            `^(emit|internal/(back|show|lsp|testing))\b`,
		"internal/show/...":           `^(emit|internal/(back|lsp|testing))\b`,
		"internal/front/check":        `^[^/]+\.`, // Games link it, so it needs no other module.
	} {
		args := []string{"list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}"}
		for pattern := range strings.FieldsSeq(group) {
			args = append(args, module+pattern)
		}
		out, err := exec.Command("go", args...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		for path := range strings.FieldsSeq(string(out)) {
			if regexp.MustCompile(forbidden).MatchString(strings.TrimPrefix(path, module)) {
				t.Errorf("%s depends on %s", group, path)
			}
		}
	}
}
