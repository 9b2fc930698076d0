package bind

import (
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/btgen/btgen/ir"
)

// A typeUse is a named type that a graph's code depends on.
type typeUse struct {
	*ir.GoType
	spelled bool // the code writes its name for certain, and not only to convert a value
}

// typeUses returns the types that g's code depends on. Without a tree, that code
// is only the file's enums and vars, whatever else the file declares.
func (g *Graph) typeUses() []typeUse {
	var uses []typeUse
	add := func(spelled bool, named []*ir.GoType) {
		for _, t := range named {
			uses = append(uses, typeUse{t, spelled})
		}
	}
	file := g.File
	add(true, varTypes(file.Vars))
	if len(file.Trees) == 0 {
		return uses
	}
	if file.Host != nil {
		add(true, namedIn(file.Host.Type))
	}
	for _, used := range file.Closure() {
		if used != file && len(used.Vars) > 0 {
			add(true, namedIn(&ir.GoType{Pos: used.Vars[0].Pos, Name: used.VarsName(), File: used}))
			add(false, varTypes(used.Vars))
		}
	}
	for _, tree := range file.Trees {
		add(true, varTypes(append(tree.PrivateVars(), tree.Params()...)))
		for _, event := range tree.Events() {
			add(true, varTypes(event.Data))
		}
		for _, field := range tree.Fields() {
			add(true, append(namedIn(field.Of.Type), namedIn(field.Result.AsGo())...))
		}
	}
	add(file.Host == nil, funcTypes(usedFuncs(file)))
	return uses
}

func varTypes(vars []*ir.Var) (named []*ir.GoType) {
	for _, v := range vars {
		named = append(named, namedIn(v.Type.AsGo())...)
	}
	return named
}

func funcTypes(funcs []*ir.Func) (named []*ir.GoType) {
	for _, fn := range funcs {
		named = append(named, namedIn(fn.Result.AsGo())...)
		for _, param := range fn.Params {
			named = append(named, namedIn(param.Type.AsGo())...)
		}
	}
	return named
}

// namedIn returns the named types that t is made of, but for predeclared ones.
func namedIn(t *ir.GoType) []*ir.GoType {
	return slices.DeleteFunc(t.Named(), func(t *ir.GoType) bool { return t.Path == "" && t.File == nil })
}

// checkImports notes which used files are generated into other packages, and
// reports whether the graph's code can refer to all that it needs there.
func (b *binder) checkImports() bool {
	link := func(used *ir.File) {
		if home := b.graph.Homes[used]; home != nil && home != b.pkg {
			b.graph.Bindings.Foreign[used] = home.Path
			b.graph.Bindings.PackageNames[home.Path] = home.Name
		}
	}
	if len(b.graph.File.Trees) > 0 {
		for _, used := range b.graph.File.Closure() {
			link(used)
		}
	}
	before, base := len(b.diags), filepath.Base(b.graph.File.Path)
	for _, use := range b.graph.typeUses() {
		id := b.graph.owner(use.GoType)
		if id == b.pkg.id() || id == "time" {
			continue
		}
		problem, fix := b.importProblem(id)
		link(use.File)
		b.graph.Bindings.PackageNames[id] = b.packageName(id)
		if problem != "" {
			b.errorf(use.Pos, codeGoImport, "the code for %s cannot import package %s: %s", base, b.packageName(id), problem).Fix = fix
		} else if use.spelled && use.Path == "" && !token.IsExported(use.Name) {
			b.errorf(use.Pos, codeGoType, "%s is not exported, so the code for %s in package %s cannot name it", use.Name, base, b.pkg.Name).
				Fix = "export the type"
		}
	}
	return len(b.diags) == before
}

// importProblem returns why the graph's package cannot import another, or "".
func (b *binder) importProblem(id string) (problem, fix string) {
	cycle := b.makesCycle(id) // This also lists the package, which gives its name.
	switch target := b.targets[id]; {
	case target != nil && target.Path == "":
		return "it is in no module, so it has no import path", "run go mod init in a folder that holds both"
	case b.packageName(id) == "main":
		return "it is a program", "move what is shared to a package of its own"
	case !isVisible(id, b.pkg.Path):
		return "it is internal to another part of the tree", "move the graph, or what it needs"
	case cycle:
		return "it imports " + b.pkg.Name + ", which would make a cycle", "move the graph into that package, or leave out host to get an interface"
	}
	return "", ""
}

// makesCycle reports whether some build would have a cycle if the graph's code
// imported a package. Code that is no test is also in the tests of other packages.
func (b *binder) makesCycle(id string) bool {
	leadsHere := func(path string) bool { return path == b.pkg.id() || b.targetsReached(path)[b.pkg.id()] }
	testsLeadHere := func(path string) bool {
		return b.targets[path] != nil && slices.ContainsFunc(b.imports(b.targets[path].underTest()), leadsHere)
	}
	return leadsHere(id) || !b.graph.Test && slices.ContainsFunc(slices.AppendSeq([]string{id}, maps.Keys(b.targetsReached(id))), testsLeadHere)
}

// isVisible applies Go's rule for internal packages.
func isVisible(imported, importer string) bool {
	i := strings.LastIndex("/"+imported+"/", "/internal/")
	return i < 0 || i > 0 && strings.HasPrefix(strings.TrimSuffix(importer, "_test")+"/", imported[:i])
}
