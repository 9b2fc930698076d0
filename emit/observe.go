package emit

import (
	"path/filepath"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// An observed or reloaded tree runs in the interpreter. This file writes what the
// probe needs for that: the graph's text, the tree's fields and the host's methods.
// Only a build with the tag bttrace or btreload reaches any of it.

const probePath = implPath + "/probe"

// reloading guards all that only a build with the tag btreload needs.
var reloading = flow.Qual(probePath, "Reloading")

// whenObserved runs body if the probe's method, which is only called under the
// build tag, returns true.
func (w *walker) whenObserved(call flow.Code, body func()) { w.If(flow.And(tracing, call), body) }

func (t *tree) observe() {
	hostName := t.global("Calls")
	fields := []jen.Code{
		jen.List(pair("Files", jen.Id(t.sourceName())), pair("Calls", jen.Id(hostName)), pair("Layout", jen.Op("&").Id(t.layoutName)),
			pair("Phase", address(phase).Jen()), pair("Last", address(last).Jen())),
		jen.List(pair("Words", jen.Lit(len(t.fields))), pair("GetState", jen.Func().Params(jen.Id("state").Index().Uint64()).Values(
			self.Dot("state").Call(flow.Type(jen.Parens(jen.Op("*").Index(jen.Lit(len(t.fields))).Uint64()), "").Call(flow.ID("state"))).Jen())), pair("SetState", self.Dot("setState").Jen())),
	}
	if dir := t.bindings.GraphDir; dir != "" {
		fields = append(fields, pair("Dir", jen.Lit(dir)))
	}
	table := func(name string, rows []jen.Code) {
		if typ := jen.Qual(probePath, name); len(rows) > 0 {
			fields = append(fields, pair(name, jen.Func().Params().Add(typ).Block(jen.Return(literal(typ, rows...)))))
		}
	}
	table("Numbers", t.hostNumbers())
	table("Types", t.hostTypes())
	if len(t.Params()) > 0 {
		get := jen.Func().Params(jen.Id("h").Add(t.hostType())).Qual(probePath, "Pointer").Values(jen.Return(t.paramsInForce().Jen()))
		fields = append(fields, pair("Params", get))
	}
	if t.Draws() {
		fields = append(fields, pair("Random", address(random).Jen()))
	}
	if len(t.timerNames) > 0 {
		fields = append(fields, jen.List(pair("Now", t.times()[0].Jen()), pair("Timers", t.times()[1].Jen())))
	}
	if events := t.plainEvents(); len(events) > 0 {
		fields = append(fields, pair("Sent", jen.Index().Func().Params(jen.Bool()).Bool().Values(each(events, func(e *ir.Event) jen.Code {
			return implName("Swapper").Call(address(t.sentFlags[e].Code), t.sentFlags[e].mask()).Jen()
		})...)))
	}
	if vars := append(t.Vars(), t.PrivateVars()...); len(vars) > 0 {
		fields = append(fields, pair("Vars", jen.Index().Qual(probePath, "Pointer").Values(each(vars, func(v *ir.Var) jen.Code { return address(t.variable(v)).Jen() })...)))
	}
	t.declare(t.method("Observe", "reports the tree's ticks to o. It does nothing without the build tag bttrace.").
		Params(jen.Id("o").Qual(rtPath, "Observer")).Block(jen.If(tracing.Jen()).Block(
		jen.Qual(probePath, "Attach").Call(address(probe).Jen(), jen.Id("o"), literal(jen.Qual(probePath, "Tree").Types(t.hostType()), fields...)),
	)))

	var rows []jen.Code
	call := func(statement flow.Code) jen.Code {
		return jen.Func().Params(jen.Id("h").Add(t.hostType()), jen.Id("c").Op("*").Qual(probePath, "Call")).Op("{").Add(statement.Jen()).Op("}")
	}
	for _, fn := range append(t.Funcs(), t.Fields()...) {
		funcs := []jen.Code{call(t.observedCall(fn))}
		if fn.Cancels() {
			funcs = append(funcs, call(host.Dot(t.bindings.Func(fn).Cancel).Call(flow.ID("c").Dot("Cancel"))))
		}
		rows = append(rows, jen.Lit(fn.Key()).Op(":").Values(funcs...))
	}
	calls := jen.Qual(probePath, "Calls").Types(t.hostType())
	t.declare(flow.Doc(hostName + " lets the interpreter call the host of an observed tree.").
		Func().Id(hostName).Params().Add(calls).Block(jen.Return(literal(calls, rows...))))
}

// hostNumbers returns the rows of a probe.Numbers.
func (t *tree) hostNumbers() (rows []jen.Code) {
	for _, fn := range append(t.Funcs(), t.Fields()...) {
		var names []jen.Code
		add := func(i int, declared ir.Type, host ir.Number) {
			if declared.Kind == ir.Int && host != ir.GoInt || declared.Kind == ir.Float && host != ir.GoFloat64 {
				names = append(names, jen.Lit(i).Op(":").Lit(host.String()))
			}
		}
		binding := t.bindings.Func(fn)
		if binding.Result != nil {
			add(0, fn.Result, binding.Result.From)
		}
		for i, p := range fn.Params {
			if conversion := binding.Param(i); conversion != nil {
				add(i+1, p.Type, conversion.To)
			}
		}
		if names != nil {
			rows = append(rows, jen.Lit(fn.Key()).Op(":").Values(names...))
		}
	}
	return rows
}

// hostTypes returns the rows of a probe.Types.
func (t *tree) hostTypes() (rows []jen.Code) {
	seen := map[string]bool{}
	add := func(typ ir.Type) {
		if name := typ.String(); typ.Kind == ir.Go && !seen[name] {
			seen[name], rows = true, append(rows, jen.Lit(name).Op(":").Parens(jen.Op("*").Add(t.typeOf(typ).Jen())).Call(jen.Nil()))
		}
	}
	for _, fn := range append(t.Funcs(), t.Fields()...) {
		add(fn.Result)
		for _, p := range fn.Params {
			add(p.Type)
		}
	}
	for _, e := range t.Events() {
		for _, p := range e.Params {
			add(p.Type)
		}
	}
	return rows
}

// observedCall returns the statement that makes the call that c describes.
func (t *tree) observedCall(fn *ir.Func) flow.Code {
	c, binding := flow.ID("c"), t.bindings.Func(fn)
	var args []flow.Code
	result := "OK"
	switch fn.Kind {
	case ir.ActionFunc:
		args, result = append(args, c.Dot("Action")), "Status"
	case ir.RequestFunc:
		args, result = append(args, c.Dot("Request")), "Status"
	case ir.CompositeFunc, ir.DecoratorFunc:
		args, result = append(args, c.Dot("Control")), "Order"
	}
	for i, p := range fn.Params {
		get := func(getter string, typ flow.Code) flow.Code {
			return flow.Qual(probePath, getter).Index(typ).Call(c, flow.Int(i))
		}
		switch conversion := binding.Param(i); {
		case isAnswered(fn, p):
		case p.Out:
			args = append(args, get("Out", t.typeOf(p.Type)))
		case conversion == nil:
			args = append(args, get("Arg", t.typeOf(p.Type)))
		case p.Type.Kind == ir.Go:
			args = append(args, convert(t.goType(conversion.Type), get("Arg", t.typeOf(p.Type)), conversion.From, conversion.To))
		default:
			args = append(args, get("Arg", t.goType(conversion.Type)))
		}
	}
	call := t.invoke(fn, args)
	if fn.Of != nil {
		call = selectBound(flow.Qual(probePath, "Of").Index(t.goType(fn.Of.Type)).Call(c), binding)
	}
	switch {
	case binding.NoResult:
		return call
	case fn.Result.Kind == ir.Invalid:
		return c.Dot(result).Assign("=", call)
	case binding.Result == nil:
		return flow.Qual(probePath, "Return").Index(t.typeOf(fn.Result)).Call(c, call)
	case fn.Result.Kind == ir.Go:
		call = convert(t.typeOf(fn.Result), call, binding.Result.From, binding.Result.To)
	}
	return flow.Qual(probePath, "Return").Call(c, call)
}

// sourceName returns the name of the list of the graph's files, which the trees
// of a file share.
func (t *tree) sourceName() string {
	if t.file.sourceVar == "" {
		t.file.sourceVar = t.global("Files")
	}
	return t.file.sourceVar
}

func (g *file) declareSource() {
	var files []jen.Code
	for _, f := range g.source.Closure() {
		path, err := filepath.Rel(filepath.Dir(g.source.Path), f.Path)
		if err != nil {
			path = f.Path
		}
		files = append(files, jen.Values(pair("Path", jen.Lit(filepath.ToSlash(path))), pair("Text", wrapped(f.Text()))))
	}
	g.declare(flow.Doc(g.sourceVar + " is the graph, for the interpreter that runs an observed tree.").
		Var().Id(g.sourceVar).Op("=").Add(literal(jen.Index().Qual(probePath, "File"), files...)))
}

// wrapped returns a list of short strings that make up text.
func wrapped(text string) jen.Code {
	const width = 160
	var lines []jen.Code
	for len(text) > 0 {
		end := len(text)
		if end > width {
			if space := strings.IndexByte(text[width:], ' '); space >= 0 {
				end = width + space + 1
			}
		}
		lines, text = append(lines, jen.Line().Lit(text[:end])), text[end:]
	}
	return jen.Index().String().Values(lines...)
}
