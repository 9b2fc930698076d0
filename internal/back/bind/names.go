package bind

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// treeMembers are the exported fields and methods of every generated tree.
var treeMembers = []string{
	"Vars", "Tick", "Stop", "Complete", "Reset", "LastResult", "NextWake", "Waker", "Skip",
	"AppendBinary", "MarshalBinary", "UnmarshalBinary", "MarshalJSON", "UnmarshalJSON", "Migrate", "Graph", "AppendActive", "Observe", "Senders",
}

// A generatedName is a name that a graph adds to its package. That of a field or
// method has the form Type.Name.
type generatedName struct {
	name string
	pos  ir.Pos
	by   string // the declaration, in words
}

func generatedNames(file *ir.File) []generatedName {
	var names []generatedName
	add := func(pos ir.Pos, by string, list ...string) {
		for _, name := range list {
			names = append(names, generatedName{name, pos, by})
		}
	}
	addFields := func(typeName string, vars []*ir.Var) {
		for _, v := range vars {
			add(v.Pos, impl.If(v.IsParam, "param ", "var ")+v.Name, typeName+"."+ir.GoName(v.Name))
		}
	}
	for _, enum := range file.Enums {
		by, name := "enum "+enum.Name, ir.GoName(enum.Name)
		add(enum.Pos, by, name, name+".String")
		for i := range enum.Members {
			add(enum.Pos, by, enum.ConstName(i))
		}
	}
	if hasOwnVarsType(file) {
		add(file.Vars[0].Pos, "the struct of this file's vars", file.VarsName())
		addFields(file.VarsName(), file.Vars)
	}
	for _, tree := range file.Trees {
		by, name := "tree "+tree.Name, tree.TypeName()
		add(tree.Pos, by, name, "New"+name, tree.VarsName())
		if file.Host == nil {
			add(tree.Pos, by, tree.HostName())
		}
		for _, member := range treeMembers {
			add(tree.Pos, by, name+"."+member)
		}
		for _, event := range tree.Events() {
			add(event.Pos, "event "+event.Name, name+".Send"+ir.GoName(event.Name))
		}
		for _, m := range methodsOf(tree.Funcs()...) {
			if fn := m.Func; !m.Cancel && slices.ContainsFunc(fn.Params, m.isAnswer) {
				add(fn.Pos, "request "+fn.Name, name+".Complete"+m.Name)
			}
			if file.Host == nil && m.Name == tree.ParamsName() {
				add(m.Func.Pos, string(m.Func.Kind)+" "+m.Func.Name, tree.HostName()+"."+m.Name)
			}
		}
		if params, name := tree.Params(), tree.ParamsName(); params != nil {
			add(tree.Pos, by, name, "New"+name, "Default"+name, name+".MarshalJSON", name+".UnmarshalJSON", tree.HostName()+"."+name)
			addFields(name, params)
		}
		if !hasOwnVarsType(file) {
			addFields(tree.VarsName(), file.Vars)
		}
	}
	return names
}

// A nameHolder is what has a name first.
type nameHolder struct {
	pos  diag.Span
	what string
	fix  string
}

// checkNames reports, for each declaration of a target, the first of its Go names that
// something else in the package has. It needs no types.
func checkNames(fset *token.FileSet, pkg *Package) (list diag.List) {
	holders := map[string]nameHolder{}
	for _, file := range pkg.Files {
		base := filepath.Base(file.Path)
		o := nameHolder{what: base + " declares too", fix: "rename one of them"}
		if file.Source != "" {
			o.fix = fmt.Sprintf("rename one of them; or if %s is gone or has changed, delete or regenerate %s", file.Source, base)
		}
		for name, pos := range file.Names {
			o.pos = diag.At(fset.Position(pos))
			holders[name] = o
		}
	}
	for _, g := range pkg.graphs(Neighbour, Target) {
		own, lost, reported := map[string]string{}, map[string]bool{}, map[ir.Pos]bool{}
		for _, n := range generatedNames(g.File) {
			o, taken := holders[n.name]
			if !taken {
				what := n.by + " in " + filepath.Base(g.File.Path) + " generates too"
				holders[n.name], own[n.name] = nameHolder{n.pos, what, "rename one of them, or move what they share to a file that both use"}, n.by
				continue
			}
			if by := own[n.name]; by != "" {
				o.what, o.fix = by+" generates too", "rename one of them"
			}
			typeName, _, isMember := strings.Cut(n.name, ".")
			if lost[n.name] = true; g.Role != Target || reported[n.pos] || isMember && lost[typeName] {
				continue // A member of a type whose own name is taken would be an echo.
			}
			reported[n.pos] = true
			list = append(list, diag.Diagnostic{
				Pos: n.pos, Code: codeNameTaken, Fix: o.fix,
				Message: fmt.Sprintf("%s generates the Go name %s, which %s", n.by, n.name, o.what),
				Notes:   []diag.Note{{Pos: o.pos, Message: "the other " + n.name}},
			})
		}
	}
	return list
}

// handWrittenNames returns the package-level names that generated code must
// avoid. It leaves out other generated files, so that no output depends on
// which others exist.
func handWrittenNames(pkg *Package) map[string]bool {
	names := map[string]bool{}
	for _, file := range pkg.Files {
		if file.Source == "" {
			for name := range file.Names {
				names[name] = true
			}
		}
	}
	return names
}
