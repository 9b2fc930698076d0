package btcpp

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/importer/draft"
	"github.com/btgen/btgen/internal/front/importer/xmltree"
	"github.com/btgen/btgen/ir"
)

// A question is a query that gives a predeclared node what only the robot knows.
// It is named after the parameter, and takes those of its ports that the use has.
type question struct {
	doc   string
	ports []string
}

var questions = map[string]question{
	"paused":      {"Whether the robot is asked to pause.", []string{"pause_service_name", "resume_service_name"}},
	"robot_speed": {"The robot's speed over the ground.", nil},
	"robot_x":     {"The x of the robot's pose, or NaN if that is not known.", []string{"global_frame", "robot_base_frame"}},
	"robot_y":     {"The y of the robot's pose, or NaN if that is not known.", []string{"global_frame", "robot_base_frame"}},
	"goal_id":     {"A number that changes whenever the goal or the goals do.", []string{"goal", "goals"}},
	"path_length": {"The length of the path.", []string{"path"}},
	"path_poses":  {"How many poses the path has.", []string{"path"}},
	"path_end_id": {"A number that two paths share if they end in the same pose.", []string{"path"}},
}

// quickLeaves matches the leaves of Nav2 that always finish at once.
var quickLeaves = regexp.MustCompile(`^((Controller|GoalChecker|PathHandler|Planner|ProgressChecker|Smoother)Selector|` +
	`WouldA(Controller|Planner|Route|Smoother)RecoveryHelp|Are(ErrorCodesPresent|PosesNear)|Goal(Reached|Updated)|GlobalUpdatedGoal|` +
	`Is(BatteryCharging|BatteryLow|GoalNearby|Stuck|WithinPathTrackingBounds)|DistanceTraveled|InitialPoseReceived|` +
	`PathExpiringTimer|TimeExpired|TransformAvailable|AppendGoalPoseToGoals|ConcatenatePaths|ExtractRouteNodesAsGoals|` +
	`Get(CurrentPose|NextFewGoals|PoseFromPath)|TruncatePath(Local)?)$`)

// nav2Models holds the models of Nav2's control nodes and decorators, by ID.
var nav2Models, nav2Nodes = describeNav2()

func describeNav2() (models, map[string]*ir.Predeclared) {
	all, nodes := models{}, map[string]*ir.Predeclared{}
	all["GoalUpdater"] = newModel("Decorator", &port{name: "input_goal", direction: input}, &port{name: "input_goals", direction: input},
		&port{name: "output_goal", direction: output}, &port{name: "output_goals", direction: output})
	for _, d := range ir.PredeclaredNodes {
		var ports []*port
		for _, param := range d.Params[:d.Args] {
			if q, asked := questions[param.Name]; asked {
				for _, name := range q.ports {
					ports = append(ports, &port{name: name, direction: input})
				}
				continue
			}
			p := &port{name: param.Name, direction: inout}
			if p.typ, p.variety = nativeType(strings.Replace(param.Type.String(), "float", "double", 1)); !param.Out {
				p.direction, p.preset.Value = input, param.Default.Value.Text(param.Type)
			}
			ports = append(ports, p)
		}
		id, kind := ir.GoName(d.Name), map[ir.FuncKind]string{ir.CompositeFunc: "Control", ir.DecoratorFunc: "Decorator"}[d.Kind]
		nodes[id], all[id] = d, newModel(kind, ports...)
	}
	return all, nodes
}

// isNav2 reports whether n is a node of Nav2's, and not a namesake of the user's:
// its kind, its ports and the number of its children must all agree.
func (n *node) isNav2() bool {
	m, own, fewest, most := nav2Models[n.id], n.tree.models[n.id], 1, 1
	if d := nav2Nodes[n.id]; d != nil {
		fewest, most = d.Fewest, d.Most
	}
	if m == nil || len(n.Children) < fewest || len(n.Children) > most || own != nil && own.kind != m.kind {
		return false
	}
	if cmp.Or(genericTag(n.Element), m.kind) != m.kind || slices.ContainsFunc(n.ports(), func(a xmltree.Attr) bool { return !m.lists(a.Name) }) {
		return false
	}
	return !slices.ContainsFunc(own.listed(), func(p *port) bool {
		want := m.port(p.name)
		preset, isNumber := draft.ParseFloat(p.preset.Value)
		wanted, hasNumber := draft.ParseFloat(want.preset.Value)
		return !m.lists(p.name) || want.typ != draft.Unknown && p.typ != draft.Unknown && p.typ != want.typ ||
			isNumber && hasNumber && preset != wanted
	})
}

func (n *node) nav2() *draft.Node {
	p, m, d := n.tree.project, nav2Models[n.id], nav2Nodes[n.id]
	if p.usesNav2 = true; d == nil {
		return n.goalUpdater(m)
	}
	n.given = n.bindings(m)
	n.assumeWrapAround()
	n.checkPorts(m)
	out := &draft.Node{Children: n.children, Decl: p.helper(d.Name, func() *draft.Decl {
		decl := &draft.Decl{Pos: n.Pos, Keyword: string(d.Kind), ID: d.Name, Predeclared: true}
		for _, param := range d.Params[:d.Args] {
			typ, _ := nativeType(param.Type.String())
			decl.Params = append(decl.Params, &draft.Var{Key: param.Name, Type: typ, Out: param.Out})
		}
		return decl
	})}
	for _, param := range out.Decl.Params {
		if q, asked := questions[param.Key]; asked {
			out.Args = append(out.Args, draft.Arg{Value: n.ask(q, param), Into: param})
		} else {
			out.Args = append(out.Args, n.pass(m.port(param.Key), param))
		}
	}
	return out
}

// assumeWrapAround is for the releases whose RoundRobin has no such port, and
// always wraps around.
func (n *node) assumeWrapAround() {
	a, has := n.given["wrap_around"]
	switch own := n.tree.models[n.id]; {
	case !has || n.has(a.Name) || own.lists(a.Name):
	case own != nil || !n.tree.doc.v4:
		a.Value = "true"
		n.given[a.Name] = a
	default:
		n.tree.Warnf(n.Pos, draft.Assumed, `write wrap_around="true" or "false", or pass your release's nav2_tree_nodes.xml with -models`,
			"RoundRobin is taken to fail after its last child, as it does since Nav2's Lyrical release; earlier ones go on with the first")
	}
}

// ask returns the call of the query that answers q for a parameter.
func (n *node) ask(q question, answer *draft.Var) *draft.Expr {
	ports := slices.DeleteFunc(slices.Clone(q.ports), func(name string) bool { return n.given[name].Value == "" })
	query := n.tree.helper(answer.Key+" of "+strings.Join(ports, " "), func() *draft.Decl {
		decl := &draft.Decl{Pos: n.Pos, Keyword: "query", ID: answer.Key, Doc: []string{q.doc}, Result: answer.Type}
		for _, name := range ports {
			decl.Params = append(decl.Params, &draft.Var{Key: name})
		}
		return decl
	})
	var args []*draft.Expr
	for _, param := range query.Params {
		args = append(args, n.pass(nav2Models[n.id].port(param.Key), param).Value)
	}
	return draft.Ask(query, args...)
}

// goalUpdater has the host, which hears of newer goals, write the outputs on
// each tick, before the child runs.
func (n *node) goalUpdater(m *model) *draft.Node {
	e := *n.Element
	e.Name, e.Children = "Action", nil
	update := &node{Element: &e, tree: n.tree, id: "NewestGoal"}
	update.bare = update.customOf(&model{kind: "Command", ports: m.ports, byName: m.byName,
		doc: []string{"Copies each input to its output, or an update that was received if that is no older."}})
	update.bare.Pos = n.Pos
	return draft.New("reactive_if_else", update.bare, n.children[0])
}
