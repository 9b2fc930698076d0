package view

import (
	"path/filepath"
	"slices"

	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// A value is one field of the inspector. It is empty if the graph leaves it out.
type value struct {
	Op       operation `json:"op,omitempty"` // the edit that changes it
	Name     string    `json:"name"`
	Value    string    `json:"value"`
	Hint     string    `json:"hint,omitempty"`
	Summary  string    `json:"summary,omitempty"`
	Required bool      `json:"required,omitempty"`

	// These say what the page offers; the checker decides what is valid.
	Choices []string `json:"choices,omitempty"`
	Form    string   `json:"form,omitempty"` // one of forms, or empty for any expression of Type
	Type    string   `json:"type,omitempty"`

	position int // of an argument, or -1 if it is only given by name
}

var forms = map[ir.ArgForm]string{
	ir.NumberArg: "number", ir.AssignedArg: "assigned", ir.StateArg: "state", ir.VarArg: "var", ir.TimerArg: "timer", ir.ListArg: "list",
}

// arguments lists what n takes, and then any other option that it has, so that
// it can be cleared.
func (d *document) arguments(n *parse.Node) []value {
	var values []value
	add := func(v value) {
		if i := n.FindArg(v.Name, v.position); i >= 0 {
			v.Value = parse.FormatExpr(n.Args[i].Value)
			if d.info.Defs[n.Args[i].Value.Span()] != nil {
				v.Op, v.Form = opRename, ""
			}
		}
		values = append(values, v)
	}
	sig := d.signature(n)
	for i, arg := range sig.Args {
		v := value{Op: opArgument, Name: arg.Name, Summary: arg.Summary, Choices: arg.Words, Form: forms[arg.Form], position: i}
		v.Required = i < sig.Required && arg.Default == ""
		if i >= sig.Positional {
			v.position = -1
		}
		if arg.Type.Kind != ir.Invalid {
			v.Type, v.Hint = arg.Type.String(), arg.Type.String()
		}
		if arg.Type.Kind == ir.Duration {
			v.Hint = "seconds, or 250ms"
		}
		add(v)
	}
	for _, arg := range n.Args {
		if name := arg.Name.Name; name != "" && !slices.ContainsFunc(values, func(v value) bool { return v.Name == name }) {
			add(value{Op: opArgument, Name: name, position: -1})
		}
	}
	return values
}

// signature also knows that of a built-in which a mistake has kept from the checker.
func (d *document) signature(n *parse.Node) check.Signature {
	sig, known := d.info.Calls[n.Name.Pos]
	if kind, ok := d.kindOf(n); !known && ok && d.info.Uses[n.Name.Pos] == nil {
		info := kind.Info()
		return check.Signature{Args: info.AllArgs(), Positional: len(info.Args), Required: info.Required}
	}
	return sig
}

// A declView is a declaration, as the page lists, offers and edits it.
type declView struct {
	Key      key    `json:"key"`
	Within   key    `json:"within,omitempty"` // the subtree whose own var it is
	Keyword  string `json:"keyword"`
	Name     string `json:"name"`
	Doc      string `json:"doc,omitempty"`
	File     string `json:"file"`
	Locked   string `json:"locked,omitempty"`
	Type     string `json:"type,omitempty"`
	Value    *value `json:"value,omitempty"`
	Parts    []part `json:"parts,omitempty"`
	Part     string `json:"part,omitempty"`     // what can be added: "parameter" or "member"
	Capacity int    `json:"capacity,omitempty"` // how many children its node takes
	Uses     int    `json:"uses"`
}

// A part is a parameter, or the member of an enum.
type part struct {
	Name string `json:"name"`
	Type string `json:"type,omitempty"`
	Out  bool   `json:"out,omitempty"`
}

// declarations lists those of every file that have a name.
func (d *document) declarations() []declView {
	uses := map[parse.Pos]int{}
	for _, def := range d.info.Uses {
		uses[def.Pos]++
	}
	views := []declView{}
	for _, it := range d.items {
		decl := it.decl
		if decl == nil || it.node != nil || declarableOf(it.word).Keyword == "" && it.word != "keep" {
			continue
		}
		v := declView{
			Key: it.key, Keyword: decl.Keyword, Name: decl.Name.Name, File: filepath.Base(it.source.path),
			Locked: it.source.locked(), Capacity: d.capacity(decl), Uses: uses[decl.Name.Pos],
		}
		if it.parent.decl != nil {
			v.Within = it.parent.key
		}
		if decl.Type != nil {
			v.Type = decl.Type.String()
		}
		for _, p := range decl.Params {
			v.Parts = append(v.Parts, part{p.Name.Name, p.Type.String(), p.Out})
		}
		for _, m := range decl.Members {
			v.Parts, v.Part = append(v.Parts, part{Name: m.Name.Name}), "member"
		}
		if takesParams(decl) {
			v.Part = "parameter"
		}
		if def := d.info.Defs[decl.Name.Pos]; def != nil {
			if v.Doc = def.Doc(); hasValue(decl) {
				v.Value = initialValue(decl, def.Type)
			}
		}
		views = append(views, v)
	}
	return views
}

// initialValue returns nil for a var of a Go type, which has no constants.
func initialValue(decl *parse.Decl, typ ir.Type) *value {
	v := &value{Op: opValue, Name: decl.Name.Name, Hint: typ.String(), Type: typ.String(), Form: "constant"}
	switch {
	case decl.Value != nil:
		v.Value = parse.FormatExpr(decl.Value)
	case typ.Kind == ir.Go:
		return nil
	}
	switch typ.Kind {
	case ir.Bool:
		v.Choices = []string{"false", "true"}
	case ir.EnumType:
		v.Choices = typ.Enum.Members
	}
	return v
}

// A builtinView is a built-in node, as the palette offers it.
type builtinView struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Inside  string `json:"inside,omitempty"`
	Leaf    bool   `json:"leaf,omitempty"`
	Single  bool   `json:"single,omitempty"` // it takes exactly one child
}

func builtins() (views []builtinView) {
	for _, kind := range ir.Kinds() {
		if info := kind.Info(); !info.Declared {
			views = append(views, builtinView{info.Name, info.Summary, info.Inside, info.Class == ir.Leaf, info.Class == ir.Decorator})
		}
	}
	return views
}
