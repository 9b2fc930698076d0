package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/btgen/btgen/emit/internal/flow"
	"github.com/btgen/btgen/ir"
)

// tree is the output for one tree.
type tree struct {
	*file
	*ir.Tree
	prefix  string // starts its unexported package-level names
	members flow.Names
	lower   *ir.Lowering

	shapes     []ir.Shape
	places     []place // by node id
	simple     bool    // see impl.Phase
	lanes      []*lane
	cursorKind slotKind
	slots      [slotKinds][]*slot
	fields     []*slot // the slots that are fields, by word

	positionNames         map[*ir.Node]string
	timerNames            map[*ir.Timer]string
	atOrigin              *ir.Timer // the one that needs no room, if any
	flags                 []*flag
	readEvents            []*ir.Event
	acts                  acts
	event                 func(*ir.Event) flow.Code // how the expression at hand reads an event
	rereading             bool                      // it is read for abort: self, which sees no offered data
	opener                *ir.Event                 // the event without which the rest of it is not read
	eventNames            map[*ir.Event]string
	eventFields           []*eventField
	heardFlags, sentFlags map[*ir.Event]*flag
	queues                queues
	privateFields         map[*ir.Var]string    // the names for the vars of nodes
	private               map[*ir.Var]flow.Code // where each private var is
	embeddedAs            map[*ir.File]string   // the fields of Vars that are not named after their struct

	actedType, queuesField, graphName, layoutName string

	// The methods that are only declared if something calls them.
	tests        map[testKey]flow.Code
	groupMethods map[*ir.Node]flow.Code
	dropMethods  map[*ir.Node]flow.Code
	dropHeld     flow.Code
	due          []func()
}

func newTree(g *file, source *ir.Tree) *tree {
	t := &tree{
		file: g, Tree: source, prefix: ir.UnexportedGoName(source.Name), lower: ir.NewLowering(source, g.bindings.Funcs),
		positionNames: map[*ir.Node]string{}, timerNames: map[*ir.Timer]string{},
		eventNames: map[*ir.Event]string{}, heardFlags: map[*ir.Event]*flag{}, sentFlags: map[*ir.Event]*flag{},
		privateFields: map[*ir.Var]string{}, private: map[*ir.Var]flow.Code{},
		tests: map[testKey]flow.Code{}, groupMethods: map[*ir.Node]flow.Code{}, dropMethods: map[*ir.Node]flow.Code{},
	}
	t.shapes, t.readEvents, t.event = t.Shapes(), t.ReadEvents(), t.sentEvent
	t.members.Reserve(fixedMembers...)
	t.findPositions()
	t.allocate(t.Root, usage{})
	t.nameSlots()
	t.packFlags()
	t.packEvents()
	t.nameTheRest()
	t.planQueues()
	t.planActs()
	t.dropHeld = t.dropHeldMethod()
	return t
}

// maxMovedTimers is how many timers a tree may have for one to be at the origin, since starting that moves all the others.
const maxMovedTimers = 8

func (t *tree) nameTheRest() {
	highest := 0
	for _, l := range t.lanes {
		highest = max(highest, len(l.nodes)-1)
	}
	t.cursorKind = unsigned(2*highest + 1)

	for _, n := range t.Nodes {
		p := t.place(n)
		if p.own != 0 {
			t.positionNames[n] = t.global("At" + p.name)
		}
		if n.Timer != nil && t.timerNames[n.Timer] == "" {
			name := p.name
			if n.Timer.Name != "" {
				name = ir.GoName(n.Timer.Name)
			}
			t.timerNames[n.Timer] = t.global("Timer" + name)
		}
		for _, v := range n.Vars {
			t.privateFields[v] = t.members.New(lower(p.name) + ir.GoName(v.Name))
			t.private[v] = self.Dot(t.privateFields[v])
		}
	}
	if timers := t.Timers(); len(timers) > 0 && len(timers) <= maxMovedTimers {
		t.atOrigin = timers[len(timers)-1]
	}
	var names flow.Names
	for _, e := range t.readEvents {
		t.eventNames[e] = names.New(ir.UnexportedGoName(e.Name))
	}
	t.actedType = t.global("Acted")
	t.graphName, t.layoutName = t.global("Graph"), t.global("Layout")
}

// global returns a new unexported name at the level of the package. It starts
// with the name of the type, which keeps it apart from those of other files.
func (t *tree) global(name string) string { return t.globals.New(t.prefix + "Tree" + name) }

// declareAll declares everything for the tree, what its users call first.
func (t *tree) declareAll() {
	t.varsType()
	t.paramsType()
	t.paramsJSON()
	t.hostInterface()
	t.treeType()
	t.constructor()
	t.constants()
	t.tick()
	t.stop()
	t.complete()
	t.reset()
	t.smallMethods()
	t.sleep()
	for ; len(t.due) > 0; t.due = t.due[1:] {
		t.due[0]()
	}
	t.snapshots()
	t.graph()
	t.senders()
	t.layoutTable()
	t.observe()
}

// method starts the declaration of a method, whose doc comment goes on with what.
func (t *tree) method(name, what string) *jen.Statement {
	return flow.Doc(doc(name+" "+what, "")...).Func().Params(jen.Id("t").Op("*").Id(t.TypeName())).Id(name)
}

func (t *tree) hostParam() flow.Param { return flow.Param{Name: "h", Type: t.hostType()} }

// routine declares a method whose body a walker writes. Unless it has a doc
// comment, that goes on with what.
func (t *tree) routine(sig flow.Signature, what string, body func(*walker)) {
	w := &walker{tree: t, Routine: flow.NewRoutine(statusType)}
	body(w)
	if sig.Doc == nil {
		sig.Doc = doc(sig.Name+" "+what, "")
	}
	sig.Receiver = flow.Param{Name: "t", Type: jen.Op("*").Id(t.TypeName())}
	sig.Prefix = t.prefix + "Tree" + ir.GoName(sig.Name)
	w.Declare(sig, &t.members, &t.globals, t.declare)
}

// helper returns a method that is declared if printed code calls it.
func (t *tree) helper(name, what string, params []flow.Param, result *jen.Statement, body func(*walker)) flow.Code {
	return self.Select(flow.Lazy(name, func() {
		t.due = append(t.due, func() { t.routine(flow.Signature{Name: name, Params: params, Result: result}, what, body) })
	}))
}

// returning returns a block that returns value from the routine.
func (w *walker) returning(value flow.Code) *flow.Block {
	return w.Fill(w.Place(flow.End, "done"), func() { w.Return(value) })
}
