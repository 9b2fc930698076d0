package emit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// embedded returns the files whose structs the blackboard embeds, and the vars
// that it holds directly.
func (t *tree) embedded() (files []*ir.File, direct []*ir.Var) {
	for _, f := range t.source.Closure() {
		if t.hasVarsStruct(f) && (f != t.source || f.VarsName() != t.VarsName()) {
			files = append(files, f)
		} else {
			direct = append(direct, f.Vars...)
		}
	}
	return files, direct
}

func (t *tree) varsType() {
	files, direct := t.embedded()
	t.embeddedAs = map[*ir.File]string{}
	namesakes := map[string]int{}
	for _, f := range files {
		namesakes[f.VarsName()]++
	}
	var fields []jen.Code
	for _, f := range files {
		field := t.declaredIn(f, f.VarsName()).Jen()
		if path := t.bindings.Foreign[f]; path != "" && namesakes[f.VarsName()] > 1 {
			alias := t.globals.New(ir.GoName(t.Name) + ir.GoName(t.bindings.PackageNames[path]) + f.VarsName())
			t.declare(flow.Doc(doc(alias+" lets "+t.VarsName()+" embed more than one "+f.VarsName()+".", "")...).Type().Id(alias).Op("=").Add(field))
			field, t.embeddedAs[f] = jen.Id(alias), alias
		}
		fields = append(fields, field)
	}
	t.declare(flow.Doc(t.VarsName() + " is the blackboard of " + t.TypeName() + ".").
		Type().Id(t.VarsName()).Struct(append(fields, t.varFields(direct)...)...))
}

// member is an unexported field of the tree.
type member struct {
	name    string
	typ     flow.Code
	align   int
	comment string
}

func (t *tree) treeMembers() []member {
	var list []member
	if t.Draws() {
		list = append(list, member{"random", implName("Random"), 8, ""})
	}
	if count := len(t.timerNames); count > 0 {
		about := "the sum of every dt"
		if t.atOrigin != nil {
			about, count = "the time since "+t.timerNames[t.atOrigin]+" was ready", count-1
		}
		list = append(list, member{"now", durationType, 8, about})
		if count > 0 {
			list = append(list, member{"timers", arrayOf(count, durationType), 8, "what now is when each " + impl.If(t.atOrigin != nil, "other ", "") + "timer is ready"})
		}
	}
	for _, v := range t.PrivateVars() {
		if v.Owner != nil {
			list = append(list, member{t.privateFields[v], t.typeOf(v.Type), alignment(v.Type), printable(v.Name) + " of " + mention(v.Owner)})
		}
	}
	list = append(list, t.queueMembers()...)
	for _, s := range t.fields {
		kind := t.storedAs(s)
		list = append(list, member{s.name, kind.goType(), kind.size(), describeUsers(s)})
	}
	if slices.ContainsFunc(t.places, func(p place) bool { return p.holds }) {
		id := unsigned(len(t.Nodes))
		list = append(list,
			member{"holder", id.goType(), id.size(), "the running child of a reactive composite, while its earlier ones are walked"},
			member{"held", t.cursorKind.goType(), t.cursorKind.size(), "that child's cursor"})
	}
	for _, f := range t.eventFields {
		list = append(list, member{f.name, f.kind.goType(), f.kind.size(), "those of this tick in the low bits, and of the next in the high ones"})
	}
	if len(t.acts.fields) > 0 {
		list = append(list, member{"acted", flow.ID(t.actedType), 2, "which nodes have acted on them"})
	}
	if t.keepsCursor() {
		list = append(list, member{"resetAt", t.cursorKind.goType(), t.cursorKind.size(), "the cursor when a leaf last called Reset"})
	}
	return append(list, member{"phase", implName("Phase"), 1, ""}, member{"last", statusType, 1, ""})
}

func memberFields(list []member) []jen.Code {
	return each(slices.SortedStableFunc(slices.Values(list), byAlignment), func(m member) jen.Code {
		field := jen.Id(m.name).Add(m.typ.Jen())
		if m.comment != "" {
			field.Comment("// " + m.comment)
		}
		return field
	})
}

// declareStruct declares an unexported struct, unless it would be empty.
func (t *tree) declareStruct(name string, list []member) {
	if len(list) > 0 {
		t.declare(jen.Type().Id(name).Struct(memberFields(list)...))
	}
}

// byAlignment orders fields so that they need no padding.
func byAlignment(a, b member) int { return b.align - a.align }

func describeUsers(s *slot) string {
	const most = 3
	if s.about != "" {
		return s.about
	}
	var names []string
	for _, u := range s.users {
		if name := mention(u.node); !slices.Contains(names, name) {
			if len(names) == most {
				names = append(names, "and others")
				break
			}
			names = append(names, name)
		}
	}
	return "for " + strings.Join(names, ", ")
}

func (t *tree) treeType() {
	fields := []jen.Code{
		jen.Id("trace").Add(jen.Qual(probePath, "Probe")).Comment("empty without the build tags bttrace and btreload"),
		jen.Id("Vars").Id(t.VarsName()).Comment("the blackboard").Line(),
	}
	fields = append(fields, memberFields(t.treeMembers())...)
	name := t.TypeName()
	about := name + " is one agent's run of the tree " + printable(t.Name) + ". Make one with New" + name +
		". It is a plain value, so a copy is a snapshot. Use it from one goroutine at a time."
	t.declare(
		flow.Doc(doc(about, t.Doc)...).Type().Id(name).Struct(fields...),
		jen.Var().Id("_").Qual(rtPath, "Tree").Types(t.hostType()).Op("=").Parens(jen.Op("*").Id(name)).Call(jen.Nil()),
	)

	t.declareStruct(t.actedType, t.acts.fields)
	t.queueTypes()
}

// literal returns a composite literal with a line for each field.
func literal(typ jen.Code, fields ...jen.Code) *jen.Statement {
	return jen.Add(typ).Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: len(fields) > 1}, fields...)
}

func pair(name string, value jen.Code) jen.Code { return jen.Id(name).Op(":").Add(value) }

// initialValues returns the pairs that give vars their initial values.
func (t *tree) initialValues(vars []*ir.Var) []jen.Code {
	var pairs []jen.Code
	for _, v := range vars {
		name := ir.GoName(v.Name)
		if v.Owner != nil {
			name = t.privateFields[v]
		}
		if !isZero(v.Init) {
			pairs = append(pairs, pair(name, t.constant(v.Type, v.Init).Jen()))
		}
	}
	return pairs
}

// fresh returns the literal for a tree that has not run, with some more fields.
func (t *tree) fresh(randomState, phase flow.Code, fields ...jen.Code) *jen.Statement {
	if t.Draws() {
		fields = append(fields, pair("random", randomState.Jen()))
	}
	fields = append(fields, t.initialValues(t.PrivateVars())...)
	if fields = append(fields, pair("phase", phase.Jen())); len(fields) <= 4 && len(t.Vars()) == 0 {
		return jen.Id(t.TypeName()).Values(fields...)
	}
	return literal(jen.Id(t.TypeName()), fields...)
}

func (t *tree) constructor() {
	files, direct := t.embedded()
	var vars, fields []jen.Code
	for _, f := range files {
		if values := t.initialValues(f.Vars); len(values) > 0 {
			vars = append(vars, pair(cmp.Or(t.embeddedAs[f], f.VarsName()), literal(t.declaredIn(f, f.VarsName()).Jen(), values...)))
		}
	}
	if vars = append(vars, t.initialValues(direct)...); len(vars) > 0 {
		fields = append(fields, pair("Vars", literal(jen.Id(t.VarsName()), vars...)))
	}
	name, seed := "New"+t.TypeName(), "The seed decides its random draws."
	if !t.Draws() {
		seed = "It makes no random draws, so the seed does not matter."
	}
	head := flow.Doc(doc(name+" returns a tree that has not run yet. "+seed, "")...).Func().Id(name).Params(jen.Id("seed").Uint64())
	fresh := t.fresh(implName("Random").Call(flow.ID("seed")), implName("Ready"), fields...)
	if len(t.Vars()) == 0 && len(t.Events()) == 0 { // The host can give it nothing before its first tick reloads it.
		t.declare(head.Id(t.TypeName()).Op("{").Return(fresh).Op("}"))
		return
	}
	t.declare(head.Params(self.Jen().Id(t.TypeName())).Block(
		self.Jen().Op("=").Add(fresh),
		jen.If(reloading.Jen()).Block(probe.Dot("Renew").Call(address(self), flow.ID("seed")).Jen()),
		jen.Return(self.Jen()),
	))
}

// constants declares the positions, the indexes of the timers and the bits of the flags.
func (t *tree) constants() {
	var defs []jen.Code
	heading := jen.Null()
	section := func(title string) {
		if heading = jen.Comment("// " + title).Line(); len(defs) > 0 {
			heading = jen.Line().Add(heading)
		}
	}
	define := func(name string, value flow.Code) {
		defs, heading = append(defs, heading.Id(name).Op("=").Add(value.Jen())), jen.Null()
	}
	for _, l := range t.lanes {
		if l.fork == nil {
			section("The places where the cursor can stand. One past a leaf, it is being called or has ended.")
		} else {
			section("Those of " + l.cursor.name + ", under " + mention(l.fork) + ". It is 1 while its child waits to be entered.")
		}
		for at, n := range l.nodes {
			if n != nil {
				define(t.positionNames[n], flow.Int(2*at))
			}
		}
	}
	section("The timers.")
	for i, timer := range t.Timers() {
		define(t.timerNames[timer], flow.Int(i))
	}
	section("The flags. Nodes that never run together share bits.")
	for _, f := range t.flags {
		define(f.name, mask(f.bit))
	}
	if len(defs) > 0 {
		t.declare(jen.Const().Defs(defs...))
	}
}
