package difftest

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/btgen/btgen/internal/testing/difftest/bridge"
	"github.com/btgen/btgen/internal/testing/difftest/randgraph"
	"github.com/btgen/btgen/internal/testing/difftest/trial"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// glue writes what a user would write by hand beside generated code: a host for
// each tree, and the Go types that the graphs name.
type glue struct {
	code, table bytes.Buffer
	goTypes     map[string]bool
}

const glueHeader = `package %s

import (
	"time"

	"%[2]s/internal/testing/difftest/bridge"
	"%[2]s/internal/run/interp"
	"%[2]s/rt"
)

var _ interp.Value

// Trees lists the package's trees.
var Trees = []bridge.Generated{
%s}
%s`

func (g *glue) source(pkg string) []byte {
	return fmt.Appendf(nil, glueHeader, pkg, modulePath, &g.table, &g.code)
}

// hostName returns the name of the type that serves a tree.
func hostName(tree *ir.Tree) string {
	if host := tree.File.Host; host != nil {
		return host.Type.Name
	}
	return "hostOf" + tree.TypeName()
}

// add writes the host of a case.
func (g *glue) add(c *trial.Case, b *ir.Bindings) {
	tree, host := c.Tree, hostName(c.Tree)
	if b.HostIsInterface {
		host = "hostOf" + tree.TypeName()
	}
	fmt.Fprintf(&g.code, "\ntype %s bridge.Port\n", host)
	for _, v := range append(tree.Vars(), tree.PrivateVars()...) {
		g.goType(v.Type)
	}
	for _, f := range tree.File.Closure() {
		for _, s := range f.Records {
			g.record(s, b)
		}
	}
	var signatures []string
	var sends, answers strings.Builder
	params := "nil"
	if binding, ok := b.Params[tree]; ok {
		signatures, params = []string{binding.Name + "() *" + tree.ParamsName()}, "func() any { return New"+tree.ParamsName()+"() }"
		fmt.Fprintf(&g.code, "\nfunc (h *%s) %s { p, _ := h.Params.(*%s); return p }\n", host, signatures[0], tree.ParamsName())
	}
	for i, fn := range tree.Funcs() {
		signatures = append(signatures, g.methods(host, i, fn, b.Func(fn))...)
		if outs := fn.Outs(); fn.Kind == ir.RequestFunc && len(outs) > 0 {
			fmt.Fprintf(&answers, "case %q: return t.(*%s).Complete%s(ticket, result, %s)\n", fn.Name, tree.TypeName(), ir.GoName(fn.Name), g.data(outs))
		}
	}
	if b.HostIsInterface {
		fmt.Fprintf(&g.code, "\ntype %s interface {\n%s\n}\n", hostName(tree), strings.Join(signatures, "\n"))
	}

	for _, e := range tree.Events() {
		fmt.Fprintf(&sends, "case %q: %s t.(*%s).Send%s(%s)\n", e.Name, impl.If(e.Queue > 0, "return", ""), tree.TypeName(), ir.GoName(e.Name), g.data(e.Params))
	}
	fmt.Fprintf(&g.table, `{
	Archive: %q,
	New: func(seed uint64) interp.Common { t := New%s(seed); return &t },
	Tick: func(t interp.Common, p *bridge.Port, dt time.Duration) rt.Status { return t.(*%[2]s).Tick((*%s)(p), dt) },
	Stop: func(t interp.Common, p *bridge.Port, reason rt.Status) { t.(*%[2]s).Stop((*%s)(p), reason) },
	Send: func(t interp.Common, event string, data []interp.Value) bool { switch event { %s }; return true },
	Answer: func(t interp.Common, request string, ticket rt.Ticket, result rt.Status, data []interp.Value) bool { switch request { %s }; panic(request) },
	Params: %s,
},
`, c.Path, tree.TypeName(), host, &sends, &answers, params)
}

// data returns the arguments that pass on the elements of a list named data.
func (g *glue) data(params []ir.Param) (list string) {
	for i, p := range params {
		list += fromValue(p.Type, g.goType(p.Type), fmt.Sprintf("data[%d]", i)) + ", "
	}
	return list
}

// record declares a struct, with a method for each field that is bound to one.
func (g *glue) record(s *ir.Struct, bindings *ir.Bindings) {
	var fields, methods string
	for _, fn := range s.Fields {
		b, name, typ := bindings.Func(fn), ir.GoName(fn.Name), g.goType(fn.Result)
		if b.Result != nil {
			typ = b.Result.From.String()
		}
		if fields += name + " " + typ + "\n"; !b.Field {
			methods += fmt.Sprintf("func (s %s) %s() %s { return s.%s }\n", s.Type, b.Name, typ, name)
		}
	}
	fmt.Fprintf(&g.code, "\ntype %s struct {\n%s}\n%s", s.Type, fields, methods)
}

var declared = map[ir.TypeKind]ir.Number{ir.Int: ir.GoInt, ir.Float: ir.GoFloat64}

// vary makes use of the liberties that declared types and a named host have.
func vary(tree *ir.Tree, bindings *ir.Bindings) {
	for _, f := range tree.File.Closure() {
		for _, s := range f.Records {
			for _, fn := range s.Fields {
				b := ir.Binding{Name: ir.GoName(fn.Name), Field: fn.Pos.Line%3 > 0}
				if !b.Field {
					b.Name = "Get" + b.Name
				}
				if fn.Result.Kind == ir.Int && fn.Pos.Line%2 == 0 {
					b.Result = &ir.Conversion{From: ir.GoInt64, To: ir.GoInt}
				}
				bindings.Funcs[fn] = b
			}
		}
	}
	if tree.Params() != nil {
		bindings.Params = map[*ir.Tree]ir.Binding{tree: {Name: tree.ParamsName()}}
	}
	if tree.File.Host == nil {
		return
	}
	bindings.HostIsInterface = len(tree.Nodes)%5 == 0
	for _, fn := range tree.Funcs() {
		b := bindings.Func(fn)
		b.NoResult = fn.Name == randgraph.SureCommand
		if bridge.Varies(tree) {
			b.Name = "do" + b.Name
			if field := bridge.Field(fn); field != "" && !bindings.HostIsInterface {
				b.Name, b.Field = field, true
			}
			if n, ok := bridge.ResultType(fn); ok {
				b.Result = &ir.Conversion{From: n, To: declared[fn.Result.Kind]}
			}
			b.Params = make([]*ir.Conversion, len(fn.Params))
			for i, p := range fn.Params {
				if n, ok := bridge.ParamType(p); ok {
					b.Params[i] = &ir.Conversion{Type: &ir.GoType{Name: n.String()}, From: declared[p.Type.Kind], To: n}
				}
			}
		}
		bindings.Funcs[fn] = b
	}
}

// methods writes the host's methods for the func at this index, and returns
// their signatures.
func (g *glue) methods(host string, index int, fn *ir.Func, b ir.Binding) []string {
	if b.Field {
		return nil
	}
	port, first, result := "Read", "", ""
	switch fn.Kind {
	case ir.CommandFunc:
		port, result = "Command", "bool"
	case ir.ActionFunc:
		port, first, result = "Action", "rt.Call", "rt.Status"
	case ir.RequestFunc:
		port, first, result = "Request", "rt.Request", "rt.Status"
	case ir.CompositeFunc, ir.DecoratorFunc:
		port, first, result = "Control", "rt.Control", "rt.Order"
	}

	var params, outs []string
	args := []string{fmt.Sprint(index)}
	if first != "" {
		params, args = append(params, "c "+first), append(args, "c")
	}
	for i, p := range fn.Params {
		name, typ := fmt.Sprint("p", i), g.goType(p.Type)
		if c := b.Param(i); c != nil {
			typ = c.To.String()
		}
		if p.Out && fn.Kind == ir.RequestFunc {
			args = append(args, "interp.Value{}")
			continue
		}
		if p.Out {
			params = append(params, name+" *"+typ)
			name = "(*" + name + ")"
			outs = append(outs, name+" = "+fromValue(p.Type, typ, fmt.Sprintf("port.Out(%d)", i))+"\n")
		} else {
			params = append(params, name+" "+typ)
		}
		args = append(args, toValue(p.Type, name))
	}

	call, end := fmt.Sprintf("port.%s(%s)", port, strings.Join(args, ", ")), "return r"
	switch {
	case b.NoResult:
		result, end = "", "_ = r"
	case b.Result != nil:
		result = b.Result.From.String()
	case port == "Read":
		result = g.goType(fn.Result)
	}
	if port == "Read" {
		call = fromValue(fn.Result, result, call)
	}
	signatures := []string{fmt.Sprintf("%s(%s) %s", b.Name, strings.Join(params, ", "), result)}
	fmt.Fprintf(&g.code, "\n//go:noinline\nfunc (h *%s) %s {\nport := (*bridge.Port)(h)\nr := %s\n%s%s\n}\n",
		host, signatures[0], call, strings.Join(outs, ""), end)
	if fn.Cancels() {
		signatures = append(signatures, b.Cancel+"(c rt.Cancel)")
		fmt.Fprintf(&g.code, "\nfunc (h *%s) %s { (*bridge.Port)(h).Cancel(%d, c) }\n", host, signatures[1], index)
	}
	return signatures
}

// goType returns how Go writes the type, and declares it if the graph cannot.
func (g *glue) goType(t ir.Type) string {
	switch t.Kind {
	case ir.Float:
		return "float64"
	case ir.Duration:
		return "time.Duration"
	case ir.EnumType:
		return ir.GoName(t.Enum.Name)
	case ir.Go:
		switch name := strings.TrimLeft(t.String(), "*"); {
		case t.Elem != nil:
			return name[:strings.Index(name, "]")+1] + g.goType(*t.Elem)
		case t.Struct == nil && !g.goTypes[name]:
			g.goTypes[name] = true
			fmt.Fprintf(&g.code, "\ntype %s struct{ %s string }\n", name, bridge.Opaque)
		}
	}
	return t.String()
}

func toValue(t ir.Type, x string) string {
	switch t.Kind {
	case ir.Bool:
		return "interp.Bool(" + x + ")"
	case ir.Float:
		return "interp.Float(float64(" + x + "))"
	case ir.String:
		return "interp.String(" + x + ")"
	case ir.Go:
		return "bridge.From(" + x + ")"
	}
	return "interp.Int(int(" + x + "))"
}

func fromValue(t ir.Type, goType, value string) string {
	switch t.Kind {
	case ir.Bool:
		return value + ".Bool()"
	case ir.Float:
		return goType + "(" + value + ".Float())"
	case ir.String:
		return value + ".Text()"
	case ir.Go:
		return "bridge.To[" + goType + "](" + value + ")"
	}
	return goType + "(" + value + ".Int())"
}
