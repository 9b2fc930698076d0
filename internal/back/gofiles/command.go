package gofiles

import (
	"go/build"
	"os/exec"
	"slices"
	"strings"
)

// BuildFlags returns the flags that give the go command the reader's tags.
func (r *Reader) BuildFlags() []string {
	if r.Tags == nil {
		return nil
	}
	return []string{"-tags=" + strings.Join(r.Tags, ",")}
}

// Context returns the build that the go command would make. Only that command
// knows what go env -w has set and whether there is a C compiler, so it is asked,
// once. Where it is not installed, this program's defaults have to do.
func (r *Reader) Context() build.Context {
	if r.context != nil {
		return *r.context
	}
	ctxt := build.Default
	ctxt.BuildTags = r.Tags
	const format = `{{with context}}{{println .GOOS}}{{println .GOARCH}}{{println .CgoEnabled}}` +
		`{{join .BuildTags " "}} {{join .ToolTags " "}} {{join .ReleaseTags " "}}{{end}}`
	cmd := exec.Command("go", slices.Concat([]string{"list", "-modfile=", "-f", format}, r.BuildFlags(), []string{"unsafe"})...)
	cmd.Env = append(cmd.Environ(), "GO111MODULE=off") // The answer may not depend on a go.mod that is untidy.
	out, err := cmd.Output()
	if lines := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n"); err == nil && len(lines) == 4 {
		ctxt = build.Context{GOOS: lines[0], GOARCH: lines[1], CgoEnabled: lines[2] == "true", Compiler: "gc", BuildTags: strings.Fields(lines[3])}
	}
	r.context = &ctxt
	return ctxt
}
