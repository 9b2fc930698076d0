//go:build bttrace || btreload

package probe

import (
	"fmt"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
	"github.com/btgen/btgen/rt/impl"
)

// program is the interpreter's form of one version of a type of tree.
type program struct {
	*interp.Program
	source *ir.Tree
	vars   []*ir.Var
	params []param // those that the build has
	tuning func(host any) Pointer
	funcs  map[string]*ir.Func
	calls  map[*ir.Func]hostFunc
	edit   *edit // nil for the version that was built

	idle sync.Pool // of *session
}

// param is a field of the struct of the params.
type param struct {
	slot          interp.Slot
	field         int
	built, edited interp.Value // its value in the graph that was built, and in this version
}

// hostFunc is the Go behind a declaration.
type hostFunc struct {
	call, cancel func(*session)
	numbers      []string // as in Numbers
}

// build is what a binary has for one type of tree.
type build struct {
	program   *program
	layout    *impl.Layout
	files     []File
	generated string // the path of the generated file, as the compiler had it
	dir       string
	host      reflect.Type
	funcs     map[string]hostFunc     // by ir.Func.Key
	types     map[string]reflect.Type // by ir.Type.String

	latest atomic.Pointer[program] // nil until the graph is edited
	seeds  atomic.Uint64           // for trees that were built without a random state
}

var builds sync.Map // from *impl.Layout to *build

func buildOf[H any](t *Tree[H]) *build {
	if b, ok := builds.Load(t.Layout); ok {
		return b.(*build)
	}
	b := &build{layout: t.Layout, files: t.Files, dir: t.Dir, host: reflect.TypeFor[H](), funcs: map[string]hostFunc{}, types: map[string]reflect.Type{}}
	code := runtime.FuncForPC(reflect.ValueOf(t.Calls).Pointer())
	b.generated, _ = code.FileLine(code.Entry())
	var numbers Numbers
	if t.Numbers != nil {
		numbers = t.Numbers()
	}
	onHost := func(call func(H, *Call)) func(*session) {
		return func(s *session) { call(as[H](s.host), &s.call) }
	}
	for key, calls := range t.Calls() {
		b.funcs[key] = hostFunc{onHost(calls[0]), onHost(calls[1]), numbers[key]}
	}
	b.program = compile(checked(t.Files, t.Layout.Graph.Name), b.funcs)
	if tuning := t.Params; tuning != nil {
		b.program.tuning = func(host any) Pointer { return tuning(as[H](host)) }
	}
	for i, v := range b.program.source.Params() {
		b.program.params = append(b.program.params, param{slot: b.program.Slot(v), field: i})
	}
	if t.Types != nil {
		for name, pointer := range t.Types() {
			b.types[name] = reflect.TypeOf(pointer).Elem()
		}
	}
	for i, v := range b.program.vars {
		if v.Type.Kind == ir.Go {
			noteType(b.types, v.Type.Go, reflect.TypeOf(t.Vars[i]).Elem())
		}
	}
	stored, _ := builds.LoadOrStore(t.Layout, b)
	return stored.(*build)
}

// compile binds a tree to the funcs, which must hold all that it calls.
func compile(tree *ir.Tree, funcs map[string]hostFunc) *program {
	p := &program{
		Program: interp.CompileFor(tree, lowering(tree, funcs)), source: tree, vars: append(tree.Vars(), tree.PrivateVars()...),
		funcs: map[string]*ir.Func{}, calls: map[*ir.Func]hostFunc{},
	}
	for _, fn := range append(tree.Funcs(), tree.Fields()...) {
		p.funcs[fn.Key()], p.calls[fn] = fn, funcs[fn.Key()]
	}
	return p
}

// as returns a host, which may be a nil interface.
func as[H any](host any) H {
	h, _ := host.(H)
	return h
}

// checked returns the tree that btgen has generated the code from.
func checked(files []File, name string) *ir.Tree {
	f, mistakes := check.New(func(path string) (*parse.File, diag.List) {
		i := slices.IndexFunc(files, func(f File) bool { return f.Path == filepath.ToSlash(path) })
		if i < 0 {
			return nil, diag.List{{Message: "the generated code lacks " + path}}
		}
		return parse.Parse(path, strings.Join(files[i].Text, ""), nil)
	}).File(files[len(files)-1].Path)
	if f == nil {
		panic(fmt.Sprintf("the tree %s cannot be observed; run go generate: %v", name, mistakes))
	}
	return f.Trees[slices.IndexFunc(f.Trees, func(t *ir.Tree) bool { return t.Name == name })]
}

// lowering returns how the host's number types change the tree's expressions.
func lowering(tree *ir.Tree, funcs map[string]hostFunc) *ir.Lowering {
	bindings := map[*ir.Func]ir.Binding{}
	for _, fn := range append(tree.Funcs(), tree.Fields()...) {
		b := ir.Binding{Params: make([]*ir.Conversion, len(fn.Params))}
		for i, name := range funcs[fn.Key()].numbers {
			if name == "" {
				continue
			}
			if host := ir.NumberNamed(name); i == 0 {
				b.Result = &ir.Conversion{From: host, To: declared(fn.Result)}
			} else {
				b.Params[i-1] = &ir.Conversion{From: declared(fn.Params[i-1].Type), To: host}
			}
		}
		bindings[fn] = b
	}
	return ir.NewLowering(tree, bindings)
}

func declared(t ir.Type) ir.Number {
	if t.Kind == ir.Float {
		return ir.GoFloat64
	}
	return ir.GoInt
}

// noteType remembers a type, and those that it is made of.
func noteType(types map[string]reflect.Type, t *ir.GoType, is reflect.Type) {
	if types[t.String()] = is; t.Elem != nil {
		noteType(types, t.Elem, is.Elem())
	}
}
