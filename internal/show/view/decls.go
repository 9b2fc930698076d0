package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// A declarable is a kind of declaration that the page can make. There is none for
// use, so the page cannot add to the files that the server writes.
type declarable struct {
	Keyword string `json:"keyword"`
	Summary string `json:"summary"`
	Typed   bool   `json:"typed,omitempty"`
	Icon    string `json:"icon"`
	Kind    string `json:"kind,omitempty"` // that of the nodes that call it
	rest    string // what follows the name
}

var declarables = []declarable{
	{Keyword: "action", Kind: "action", rest: "()", Icon: "play", Summary: "Work of the game's that can take many ticks."},
	{Keyword: "command", Kind: "command", rest: "()", Icon: "bolt", Summary: "Work of the game's that is done at once."},
	{Keyword: "condition", Kind: "condition", rest: "()", Icon: "diamond", Summary: "A question to the game, answered yes or no."},
	{Keyword: "request", Kind: "request", rest: "()", Icon: "send", Summary: "Work that the game starts, and answers later."},
	{Keyword: "var", Typed: true, Icon: "equals", Summary: "A value on the blackboard."},
	{Keyword: "param", Typed: true, Icon: "sliders", Summary: "A value for tuning, which the tree only reads."},
	{Keyword: "event", Icon: "bolt", Summary: "True in the tick after the game sends it."},
	{Keyword: "message", rest: "() queue 8", Icon: "send", Summary: "An event that waits until a node acts on it."},
	{Keyword: "member", Typed: true, Icon: "eye", Summary: "A value that the game holds."},
	{Keyword: "query", Typed: true, rest: "()", Icon: "eye", Summary: "A question to the game, answered with a value."},
	{Keyword: "const", rest: " = 0", Icon: "equals", Summary: "A name for a constant."},
	{Keyword: "enum", Icon: "list", Summary: "A type with named values."},
	{Keyword: "timer", Icon: "hourglass", Summary: "A timer that several cooldowns share."},
	{Keyword: "tree", rest: " {\n}", Icon: "fork", Summary: "The behavior of one kind of agent."},
	{Keyword: "subtree", Kind: "subtree", rest: "() {\n}", Icon: "layers", Summary: "A branch that can be used in many places."},
	{Keyword: "composite", Kind: "control", rest: "()", Icon: "sliders", Summary: "A node whose rule for its children is Go code."},
	{Keyword: "decorator", Kind: "control", rest: "()", Icon: "sliders", Summary: "A node whose rule for its one child is Go code."},
}

// declarableOf returns zero for a keyword that the page cannot declare.
func declarableOf(keyword string) (k declarable) {
	if i := slices.IndexFunc(declarables, func(k declarable) bool { return k.Keyword == keyword }); i >= 0 {
		k = declarables[i]
	}
	return k
}

// declaredNode returns the declaration of the leaf, subtree or control node of that name, or nil.
func (d *document) declaredNode(name string) *parse.Decl {
	for _, file := range d.items[0].children {
		for _, it := range file.children {
			if it.decl.Name.Name == name && declarableOf(it.word).Kind != "" {
				return it.decl
			}
		}
	}
	return nil
}

func hasBody(decl *parse.Decl) bool { return decl.Keyword == "tree" || decl.Keyword == "subtree" }

func hasValue(decl *parse.Decl) bool {
	return slices.Contains([]string{"var", "keep", "param", "const"}, decl.Keyword)
}

func takesParams(decl *parse.Decl) bool {
	return strings.HasPrefix(declarableOf(decl.Keyword).rest, "(") || decl.Keyword == "event"
}

// declare takes Value for the type, or for the members of an enum.
func (w *writer) declare(e change, target *item) error {
	k := declarableOf(e.Keyword)
	if k.Keyword == "" {
		return fmt.Errorf("%.40q cannot be declared here", e.Keyword)
	}
	text, err := k.Keyword+" "+e.Name+k.rest, w.checkNewName(k.Keyword, e.Name)
	if k.Typed {
		text, err = text+" "+e.Value, cmp.Or(err, edit.CheckType(e.Value))
	} else if k.Keyword == "enum" {
		members := strings.Fields(strings.ReplaceAll(e.Value, ",", " "))
		for _, member := range members {
			err = cmp.Or(err, edit.CheckName(member))
		}
		text += " { " + strings.Join(members, ", ") + " }"
	}
	if err == nil && target != nil {
		err = w.insert(target, e.Where, e.Name)
	}
	if strings.HasSuffix(k.rest, "}") {
		w.Do(w.Append(text), err)
	} else {
		w.Do(w.Declare(text), err)
	}
	return nil
}

// checkNewName refuses a name that would clash with another, or change what one means.
func (d *document) checkNewName(keyword, name string) error {
	space := func(keyword string) string {
		if slices.Contains([]string{"enum", "timer", "tree", "import", "type"}, keyword) {
			return keyword
		}
		return ""
	}
	for _, file := range d.items[0].children {
		for _, it := range file.children {
			if it.decl.Name.Name == name && space(it.word) == space(keyword) {
				return fmt.Errorf("there is already the %s %s", it.word, name)
			}
		}
	}
	if _, ok := ir.Builtin(name); (ok || name == ir.GotoInfo.Name) && declarableOf(keyword).Kind != "" {
		return fmt.Errorf("%s is built in", name)
	}
	return edit.CheckName(name)
}

func (w *writer) changeDecl(e change, decl *parse.Decl) error {
	i := slices.IndexFunc(decl.Params, func(p *parse.Param) bool { return p.Name.Name == e.Name })
	var params []string
	for _, p := range decl.Params {
		params = append(params, p.String())
	}
	typ := strings.TrimSpace(e.Value)
	plain, out := strings.CutPrefix(typ, "out ")
	switch {
	case e.Op == opValue && hasValue(decl):
		x, err := edit.Value(e.Value)
		w.Do(w.SetValue(decl, x), err)
	case e.Op == opType && e.Name == "":
		w.Do(w.SetType(decl, typ))
	case e.Op == opType && i >= 0:
		p := *decl.Params[i]
		p.Out, p.Type = out, &parse.Type{Name: plain}
		params[i] = p.String()
		w.Do(w.SetParams(decl, params), edit.CheckType(plain))
	case e.Op == opDropPart && i >= 0:
		w.Do(w.SetParams(decl, slices.Delete(params, i, i+1)), nil)
	case e.Op == opAddPart && len(decl.Members) > 0:
		w.Do(w.AddMember(decl, e.Name))
	case e.Op == opAddPart && takesParams(decl):
		edits := w.AddParam(decl, strings.TrimSuffix(typ, plain)+e.Name+" "+plain)
		if decl.Keyword == "event" && decl.Queue == nil { // Data needs a queue.
			edits = append(edits, parse.Pos{Filename: decl.Pos.Filename, Offset: decl.Pos.End()}.Replace(" queue 8"))
		}
		w.Do(edits, cmp.Or(edit.CheckName(e.Name), edit.CheckType(plain)))
	default:
		return fmt.Errorf("that cannot be done to the %s %s", decl.Keyword, decl.Name.Name)
	}
	return nil
}

// extract makes a subtree of nodes. What they read of the subtree or loop around
// them becomes its parameters.
func (w *writer) extract(items []*item, name string) error {
	if err := cmp.Or(adjacent(items), w.checkNewName("subtree", name)); err != nil {
		return err
	}
	if w.homes(items[0].word) != nil {
		return fmt.Errorf("a %s cannot be a subtree, but the nodes in it can", items[0].word)
	}
	nodes := nodesOf(items)
	var outer []*check.Def
	for _, n := range nodes {
		parse.Walk(n, func(x parse.Syntax) {
			at := x.Span()
			if n, ok := x.(*parse.Node); ok {
				at = n.Name.Pos
			}
			def := w.info.Uses[at]
			if def != nil && def.Within == items[0].decl && !slices.Contains(outer, def) &&
				(def.Pos.Offset < nodes[0].Span().Offset || def.Pos.Offset >= nodes[len(nodes)-1].End) {
				outer = append(outer, def)
			}
		})
	}
	var params, args, children []string
	for _, def := range outer {
		if def.Keyword == "node parameter" {
			params, children = append(params, def.Name+" node"), append(children, def.Name)
			continue
		}
		param := def.Name + " " + def.Type.String()
		isOut := func(p *parse.Param) bool { return p.Out && p.Name.Pos == def.Pos }
		if def.Keyword == "var" || def.Keyword == "keep" || slices.ContainsFunc(def.Decl.Params, isOut) {
			param = "out " + param
		}
		params, args = append(params, param), append(args, def.Name)
	}
	call, body := name, w.Copy(nodes)
	if args != nil {
		call += "(" + strings.Join(args, ", ") + ")"
	}
	if children != nil {
		call += " { " + strings.Join(children, "; ") + " }"
	}
	w.Do(w.Append(fmt.Sprintf("subtree %s(%s) {\n}", name, strings.Join(params, ", "))), nil)
	last := func() *parse.Decl { return w.Decls[len(w.Decls)-1] }
	w.Do(w.Paste(last(), 0, body))
	if len(nodes) > 1 {
		kind, ok := w.kindOf(items[0].parent.node)
		if kind.Info().Class == ir.Part || kind == ir.Parallel {
			kind = ir.Sequence
		}
		if flow := kind.Info().Flow; !ok || flow != ir.Steps && flow != ir.Choices {
			return errors.New("several nodes can be a subtree only if they are in a sequence or a selector")
		}
		w.Do(w.Wrap(last().Body, kind.String()))
	}
	w.delete(items[1:])
	w.Do(w.Replace(edit.Now(w.Draft, nodes[0]), call))
	return nil
}
