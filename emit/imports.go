package emit

import (
	"bytes"
	"slices"
	"strings"
)

// localNames are the parameters and variables of generated functions, which
// would hide a type or an imported package of the same name.
var localNames = []string{
	"again", "alarm", "applied", "at", "b", "best", "c", "child", "cursor", "data", "dst", "dt", "err", "extras", "f", "flag",
	"floatBest", "floatScore", "h", "i", "o", "ok", "old", "order", "picked", "position", "reason", "result", "rounds", "s", "score",
	"seed", "skips", "started", "state", "t", "ticket", "turn", "v", "weight",
}

// importAs gives a package its own name in the file, unless that name is taken.
func (g *file) importAs(path, name string) {
	if g.imported[path] || path == g.bindings.Path || name == "" {
		return
	}
	g.imported[path] = true
	if free := g.globals.New(name); free == name {
		g.out.ImportName(path, name)
	} else {
		g.out.ImportAlias(path, free)
	}
}

// groupImports puts the standard library's imports above the others, as
// goimports would.
func groupImports(source []byte) []byte {
	const open = "\nimport (\n"
	head, rest, found := bytes.Cut(source, []byte(open))
	if !found {
		return source
	}
	end := bytes.Index(rest, []byte("\n)\n")) + 1
	var standard, others []byte
	for line := range bytes.Lines(rest[:end]) {
		_, path, _ := strings.Cut(string(line), `"`)
		if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ".") {
			others = append(others, line...)
		} else {
			standard = append(standard, line...)
		}
	}
	if standard != nil && others != nil {
		standard = append(standard, '\n')
	}
	return slices.Concat(head, []byte(open), standard, others, rest[end:])
}
