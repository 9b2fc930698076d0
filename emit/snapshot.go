package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

var codec = flow.ID("c")

// stateWords returns the words that the layout table refers to.
func (t *tree) stateWords() flow.Code {
	return self.Dot("state").Call(address(arrayOf(len(t.fields), uint64Type).Literal()))
}

// snapshots declares the methods that read or write the whole state. The work is
// done by package impl, from the table that tables.go writes.
func (t *tree) snapshots() {
	layout, data, old := flow.ID(t.layoutName), flow.ID("data"), flow.ID("old")
	bytes, nodeIDs := jen.Index().Byte(), jen.Index().Add(rtName("NodeID").Jen())
	saved, reported := []jen.Code{bytes, jen.Error()}, []jen.Code{rtName("Report").Jen(), jen.Error()}
	byValue := func(name, what string) *jen.Statement { // Encoders find such a method in a value that has no address.
		return flow.Doc(doc(name+" "+what, "")...).Func().Params(jen.Id("t").Id(t.TypeName())).Id(name).Params().Params(saved...)
	}
	load, mayLose, whole, inUse := self.Dot("load"), flow.ID("mayLose"), flow.Unary("*", self), probe.Dot("Layout").Call(address(layout))
	constructor, seed := flow.ID("New"+t.TypeName()), zero
	if t.Draws() {
		seed = uint64Type.Call(random)
	}

	t.declare(
		t.method("AppendActive", "appends the nodes that are running, parents first, in file order.").
			Params(jen.Id("dst").Add(nodeIDs)).Add(nodeIDs).Block(
			jen.If(flow.And(tracing, probe.Dot("InCharge").Call()).Jen()).Block(jen.Return(probe.Dot("AppendActive").Call(flow.ID("dst")).Jen())),
			jen.Return(layout.Dot("AppendActive").Call(flow.ID("dst"), t.stateWords()).Jen()),
		),
		t.method("AppendBinary", "appends a snapshot of the whole tree to b. Equal trees give equal bytes.").
			Params(jen.Id("b").Add(bytes)).Params(saved...).Block(
			codec.Assign(":=", inUse.Dot("Save").Call(flow.ID("b"), phase)).Jen(),
			self.Dot("code").Call(codec).Jen(),
			jen.Return(codec.Dot("Saved").Call().Jen()),
		),
		byValue("MarshalBinary", "returns a snapshot of the whole tree.").Add(returns(self.Dot("AppendBinary").Call(flow.ID("nil")))),
		byValue("MarshalJSON", "returns JSON that holds a snapshot.").Add(returns(inUse.Dot("SaveJSON").Call(phase, self.Dot("code")))),
		t.method("UnmarshalJSON", "is UnmarshalBinary for that JSON. It also takes JSON with only Vars.").Params(jen.Id("data").Add(bytes)).Error().
			Add(returns(implName("LoadJSON").Call(data, self, phase, address(self.Dot("Vars")), constructor))),
		t.method("UnmarshalBinary", "is Migrate, but it refuses a snapshot of which anything would be lost.").
			Params(jen.Id("data").Add(bytes)).Error().Add(returns(implName("Whole").Call(load.Call(data, no)))),
		t.method("Migrate", "loads a snapshot of any version of the graph, and reports what is lost. An error changes nothing.").Params(jen.Id("data").Add(bytes)).Params(reported...).Add(returns(load.Call(data, yes))),
		jen.Func().Params(jen.Id("t").Op("*").Id(t.TypeName())).Id("load").Params(jen.Id("data").Add(bytes), mayLose.Jen().Bool()).Params(reported...).Block(
			jen.If(flow.And(reloading, flow.Qual(probePath, "Edited").Call(self)).Jen()).Block(jen.Return(probe.Dot("Load").Call(self, data, mayLose).Jen())),
			flow.List(codec, old).Assign(":=", flow.List(layout.Dot("Load").Call(data, phase, mayLose), whole)).Jen(),
			flow.List(whole, probe).Assign("=", flow.List(constructor.Call(seed), old.Dot("trace"))).Jen(),
			jen.If(codec.Dot("Loaded").Call().Not().After(self.Dot("code").Call(codec)).Jen()).Block(whole.Assign("=", old).Jen()),
			jen.Return(codec.Dot("Outcome").Call().Jen()),
		),
	)
	t.codeMethod()
	t.stateMethods()
}

// returns returns the body of a function that only returns a value, on one line if it is short.
func returns(value flow.Code) jen.Code { return jen.Op("{").Return(value.Jen()).Op("}") }

// maxInRow is how many fields are listed on one line.
const maxInRow = 6

func (t *tree) stateMethods() {
	var words, assignments []jen.Code
	for row := range slices.Chunk(t.fields, maxInRow) {
		list := func(item func(s *slot, word flow.Code) flow.Code) *jen.Statement {
			return jen.List(each(row, func(s *slot) jen.Code { return item(s, flow.ID("state").Index(flow.Int(s.word))).Jen() })...)
		}
		words = append(words, list(func(_ *slot, word flow.Code) flow.Code { return word }).Op("=").
			Add(list(func(s *slot, _ flow.Code) flow.Code { return uint64Type.Call(s.Code) })))
		assignments = append(assignments, list(func(s *slot, _ flow.Code) flow.Code { return s.Code }).Op("=").
			Add(list(func(s *slot, word flow.Code) flow.Code { return t.storedAs(s).goType().Call(word) })))
	}
	about := "undoes state."
	for _, n := range t.Nodes {
		vars := passingVars(n)
		if n.Kind == ir.Request {
			vars = n.Vars
		}
		restores := each(vars, func(v *ir.Var) jen.Code { return t.variable(v).Assign("=", t.constant(v.Type, v.Init)).Jen() })
		if len(restores) > 0 {
			about = "undoes state. The vars that last only while a node runs get their initial values if it does not."
		}
		if len(restores) > 0 && t.place(n).CanRun {
			restores = []jen.Code{jen.If(t.isUnderWay(n).Not().Jen()).Block(restores...)}
		}
		assignments = append(assignments, restores...)
	}
	array := jen.Index(jen.Lit(len(t.fields))).Uint64()
	t.declare(
		t.method("state", "returns the fields of the nodes, as the words that the layout table refers to.").
			Params(jen.Id("state").Op("*").Add(array)).Index().Uint64().Block(append(words, jen.Return(flow.ID("state").Slice().Jen()))...),
		t.method("setState", about).Params(jen.Id("state").Index().Uint64()).Block(assignments...),
	)
}

func (t *tree) codeMethod() {
	sig := flow.Signature{Name: "code", Params: []flow.Param{{Name: "c", Type: jen.Op("*").Add(implName("Codec").Jen())}}}
	t.routine(sig, "saves or loads the whole tree.", func(w *walker) {
		w.If(flow.And(reloading, probe.Dot("Save").Call(self, codec)), func() { w.Return(flow.Code{}) })
		state := w.Define("state", flow.Type(jen.Index().Uint64(), ""), t.stateWords())
		w.Do(codec.Dot("Nodes").Call(address(last), state))
		if t.Draws() {
			w.Do(codec.Dot("Random").Call(address(random)))
		}
		if len(t.timerNames) > 0 {
			w.Do(codec.Dot("Timers").Call(t.times()...))
		}
		for _, e := range t.plainEvents() {
			sent := t.sentFlags[e]
			w.Do(implName("CodeFlag").Call(codec.Dot("Event").Call(flow.String(e.Name), sent.get()), address(sent.Code), sent.mask()))
		}
		for _, v := range append(t.Vars(), t.PrivateVars()...) {
			if !v.IsOrder {
				w.Do(t.codeVar(v))
			}
		}
		if len(t.Order) > 0 {
			w.Do(t.codeOrder())
		}
		w.If(codec.Dot("Loading"), func() { w.Do(self.Dot("setState").Call(state)) })
		w.Goto(w.returning(flow.Code{}))
	})
}

// codeVar returns the statement that saves or loads a var.
func (t *tree) codeVar(v *ir.Var) flow.Code {
	name, pointer := flow.String(v.Name), address(t.variable(v))
	named := codec.Dot("Var").Call(name)
	switch {
	case v.Event != nil:
		named = codec.Dot("Event").Call(name, t.hasChanged(v))
	case v.IsPassing() && t.place(v.Owner).CanRun: // Its node goes on with it, whatever a later graph starts it with.
		named = codec.Dot("Own").Call(nodeID(v.Owner), name, t.isUnderWay(v.Owner))
	case v.Owner != nil:
		named = codec.Dot("Own").Call(nodeID(v.Owner), name, t.hasChanged(v))
	}
	switch {
	case v.Event != nil && v == v.Event.Waiting:
		return implName("CodeCount").Call(named, pointer, flow.Int(v.Event.Queue))
	case v.Owner != nil && v.Owner.Memory != ir.NoMemory:
		return named.Dot("Child").Call(pointer)
	case v.Type.Kind == ir.EnumType:
		return implName("CodeEnum").Call(named, pointer, flow.Int(len(v.Type.Enum.Members)), t.typeOf(v.Type).Dot("String"))
	case v.Type.Kind == ir.Go:
		return implName("CodeValue").Call(named, pointer)
	case v.Type.Kind == ir.String:
		return named.Dot("Text").Call(pointer)
	}
	return named.Dot(ir.GoName(v.Type.String())).Call(pointer)
}

// hasChanged returns whether a var holds something else than its initial value.
func (t *tree) hasChanged(v *ir.Var) flow.Code {
	x := t.variable(v)
	switch v.Type.Kind {
	case ir.Go:
		return implName("IsZero").Call(address(x)).Not()
	case ir.Float:
		return implName("SameBits").Call(x, t.constant(v.Type, v.Init)).Not()
	case ir.Bool:
		return impl.If(v.Init.Bool, x.Not(), x)
	}
	return x.Op("!=", t.constant(v.Type, v.Init))
}

func (t *tree) codeOrder() flow.Code {
	list := func(typ *jen.Statement, item func(*queue) flow.Code) flow.Code {
		return flow.Type(jen.Index().Add(typ), "").Elements(each(t.queues.events, item)...)
	}
	return implName("CodeOrder").Call(codec, t.queues.order.Slice(),
		list(jen.String(), func(q *queue) flow.Code { return flow.String(q.Name) }),
		list(jen.Int(), func(q *queue) flow.Code { return intType.Call(q.waiting) }))
}
