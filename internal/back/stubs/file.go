package stubs

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/imports"

	"github.com/btgen/btgen/internal/atomicfile"
	"github.com/btgen/btgen/internal/back/bind"
	"github.com/btgen/btgen/internal/back/gofiles"
	"github.com/btgen/btgen/internal/front/load"
)

// Text returns what the host lacks, for the user to paste.
func (h *Host) Text() string {
	g := h.graph
	f := &hostFile{graph: g, imports: map[string]string{}, added: map[string]string{}}
	return declarations(bind.Writer{Graph: g, Qualify: f.qualify}, g.Gap)
}

// Add writes what the host lacks into its Go file, and says what it has done.
func (h *Host) Add(ctx context.Context) (done string, err error) {
	path, content, err := h.completed()
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return "", err
	}
	return load.Rel(path) + ": added " + h.summary(), atomicfile.Rewrite(path, content)
}

// completed returns the file that is to receive what the host lacks, and its new content.
func (h *Host) completed() (path string, content []byte, err error) {
	pkg, g := h.pkg, h.graph
	f, err := chooseFile(pkg, g)
	if err != nil {
		return "", nil, err
	}
	text := declarations(bind.Writer{Graph: g, Qualify: f.qualify}, g.Gap)
	if _, ok := f.added[pkg.Path]; ok {
		return "", nil, fmt.Errorf("the methods of %s would need types from package %s, which imports theirs", g.Gap.Type, pkg.Name)
	}
	at := len(f.src)
	if g.Gap.Interface {
		if at = f.endOfInterface(); at < 0 {
			return "", nil, fmt.Errorf("cannot add methods to %s: it is not declared as interface{...} in %s", g.Gap.Type, f.path)
		}
	}
	content, err = f.withImports(slices.Concat(f.src[:at], []byte("\n"+text), f.src[at:]))
	if bytes.Contains(f.src, []byte("\r\n")) {
		content = bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n"))
	}
	return f.path, content, err
}

// A hostFile is the Go file that receives stubs.
type hostFile struct {
	graph   *bind.Graph
	path    string
	src     []byte
	syntax  *ast.File
	imports map[string]string // the name of each import, by path
	added   map[string]string // those of imports that the file does not have yet
}

// chooseFile returns the file that declares the host. If there is none, or if a
// generator would write over it, it returns one that is named after the host.
func chooseFile(pkg *bind.Package, g *bind.Graph) (*hostFile, error) {
	gap := g.Gap
	dir := filepath.Dir(gap.File)
	if gap.File == "" {
		home := g.Homes[g.File.Host.Type.File]
		if home == nil || g.File.Host.Type.Path != "" {
			return nil, fmt.Errorf("package %s has no type %s", gap.Package, gap.Type)
		}
		dir = home.Dir
	}
	if !pkg.Module.Edits(dir) {
		return nil, fmt.Errorf("%s belongs to another module; embed it in a type of your own, and make that the host", gap.Type)
	}

	if gap.File != "" {
		f, err := readHostFile(g, gap.File)
		if err != nil || !ast.IsGenerated(f.syntax) {
			return f, err
		}
		if gap.Interface {
			return nil, fmt.Errorf("cannot add methods to %s: %s is generated", gap.Type, gap.File)
		}
	}
	name := strings.ToLower(strings.ReplaceAll(gap.Type, "_", ""))
	if g.Test {
		name += "_test"
	}
	f, err := readHostFile(g, filepath.Join(dir, name+".go"))
	if err == nil && (ast.IsGenerated(f.syntax) || f.syntax.Name.Name != gap.PackageName(gap.Package)) {
		return readHostFile(g, filepath.Join(dir, "host_"+name+".go"))
	}
	return f, err
}

// readHostFile reads a Go file, which need not exist yet.
func readHostFile(g *bind.Graph, path string) (*hostFile, error) {
	src, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && path != g.Gap.File {
		src, err = fmt.Appendf(nil, "package %s\n", g.Gap.PackageName(g.Gap.Package)), nil
	}
	if err != nil {
		return nil, err
	}
	syntax, err := parser.ParseFile(token.NewFileSet(), path, src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, fmt.Errorf("cannot add to a file with a syntax error: %w", err)
	}
	f := &hostFile{graph: g, path: path, src: src, syntax: syntax, imports: map[string]string{}, added: map[string]string{}}
	for path, name := range gofiles.Imports(syntax) {
		if name != "_" {
			f.imports[path] = strings.TrimPrefix(cmp.Or(name, g.Gap.PackageName(path)), ".")
		}
	}
	return f, nil
}

// qualify returns the file's name for a package, and imports it if need be.
func (f *hostFile) qualify(path string) string {
	if name, ok := f.imports[path]; ok || path == f.graph.Gap.Package {
		return name
	}
	base := f.graph.Gap.PackageName(path)
	name := base
	for i := 2; f.graph.Bindings.Taken[name] || name == f.graph.Gap.Receiver || slices.Contains(slices.Collect(maps.Values(f.imports)), name); i++ {
		name = base + strconv.Itoa(i)
	}
	f.imports[path], f.added[path] = name, name
	return name
}

// endOfInterface returns the offset of the host's closing brace, or -1.
func (f *hostFile) endOfInterface() int {
	for _, spec := range gofiles.Types(f.syntax) {
		if iface, ok := spec.Type.(*ast.InterfaceType); ok && spec.Name.Name == f.graph.Gap.Type {
			return int(iface.Methods.Closing - f.syntax.FileStart)
		}
	}
	return -1
}

func (f *hostFile) withImports(src []byte) ([]byte, error) {
	fset := token.NewFileSet()
	syntax, err := parser.ParseFile(fset, f.path, src, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, path := range slices.Sorted(maps.Keys(f.added)) {
		name := f.added[path]
		if name == f.graph.Gap.PackageName(path) {
			name = ""
		}
		astutil.AddNamedImport(fset, syntax, name, path)
	}
	var out bytes.Buffer
	if err := format.Node(&out, fset, syntax); err != nil {
		return nil, err
	}
	// This sorts the new imports into their groups, and removes none.
	return imports.Process(f.path, out.Bytes(), &imports.Options{FormatOnly: true, Comments: true, TabIndent: true, TabWidth: 8})
}
