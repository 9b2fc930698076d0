package check

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// Info is what the checker has learnt about the text of graphs, for the tools
// that show and change it. It is filled as far as mistakes allow, even those of
// syntax; only Origins needs a graph without errors. In an imported file, several
// things may have one place, and the last of them stands for all.
type Info struct {
	Files   map[string]*parse.File  // by absolute path
	Defs    map[ir.Pos]*Def         // by the name in its declaration
	Uses    map[ir.Pos]*Def         // by each other name that refers to it
	Types   map[parse.Expr]ir.Type  // before any conversion, and invalid after a mistake
	Wanted  map[parse.Expr]ir.Type  // what was expected of an expression with a mistake, if anything
	Kinds   map[*parse.Node]ir.Kind // a goto and an unknown node have none
	Calls   map[ir.Pos]Signature    // by the name of a node, goto or host function that has or takes arguments
	Origins map[*ir.Node]*parse.Node

	unfinished int // how many of Files were not checked to their end
}

// Def is something that a graph declares.
type Def struct {
	Name    string
	Keyword string // that of its declaration, or "parameter", "node parameter", "element", "field", "enum member" or "state"
	Pos     ir.Pos
	Type    ir.Type     // of its value, if it has one
	Decl    *parse.Decl // its own declaration, or else the one that holds it
	Within  *parse.Decl // the declaration outside of which the name means nothing, if any

	space  space
	member *Def // the enum member that a state must be named after
}

// Record makes c fill an Info from now on, and returns it.
func (c *Checker) Record() *Info {
	c.info = &Info{
		Files: map[string]*parse.File{}, Defs: map[ir.Pos]*Def{}, Uses: map[ir.Pos]*Def{}, Types: map[parse.Expr]ir.Type{},
		Wanted: map[parse.Expr]ir.Type{}, Kinds: map[*parse.Node]ir.Kind{}, Calls: map[ir.Pos]Signature{}, Origins: map[*ir.Node]*parse.Node{},
	}
	return c.info
}

// CallPath returns the subtree calls that lead to n, the outermost first.
func (in *Info) CallPath(n *ir.Node) (calls []*parse.Node) {
	for _, call := range slices.Backward(callsAbove(n)) {
		calls = append(calls, in.Origins[call])
	}
	return calls
}

// Names yields each name in a file that declares something or refers to it.
func (in *Info) Names(filename string) iter.Seq2[ir.Pos, *Def] {
	return func(yield func(ir.Pos, *Def) bool) {
		for _, names := range []map[ir.Pos]*Def{in.Defs, in.Uses} {
			for pos, def := range names {
				if pos.Filename == filename && !yield(pos, def) {
					return
				}
			}
		}
	}
}

// NameAt returns the shortest name that holds all of a place, since geom.Vec2 holds
// geom, and what that declares or refers to, or nil.
func (in *Info) NameAt(at ir.Pos) (name ir.Pos, def *Def) {
	for pos, d := range in.Names(at.Filename) {
		if pos.Offset <= at.Offset && at.End() <= pos.End() && (def == nil || pos.Len < name.Len) {
			name, def = pos, d
		}
	}
	return name, def
}

// DefAt is NameAt without the name.
func (in *Info) DefAt(at ir.Pos) *Def {
	_, def := in.NameAt(at)
	return def
}

// Renaming returns the names that must change with the one at a place, in no
// order. It refuses a new name that could change what any name means.
func (in *Info) Renaming(at ir.Pos, name string) ([]ir.Pos, error) {
	if in.unfinished > 0 {
		return nil, errors.New("a file has errors of syntax or size, or too many others, which may hide a use")
	}
	target := in.DefAt(at)
	if target == nil || target.Decl.Name.Pos.Len == 0 { // An import may have no name, and an imported tree has no text.
		return nil, errors.New("there is no name here that a graph declares")
	}
	goesAlong := func(d *Def) bool {
		return d == target || d.member == target || target.member != nil && (d == target.member || d.member == target.member)
	}
	var places []ir.Pos
	for pos, def := range in.Defs {
		if !goesAlong(def) {
			continue
		}
		if err := in.conflict(def, name); err != nil && name != def.Name {
			return nil, err
		}
		places = append(places, pos)
	}
	for pos, def := range in.Uses {
		if goesAlong(def) {
			places = append(places, pos)
		}
	}
	return places, nil
}

func (in *Info) conflict(def *Def, name string) error {
	_, isNode := BuiltinSignature(name)
	isFunction := functions[name].params != nil || def.Keyword != "member" && slices.Contains(Watches(), name)
	_, isType := basicTypes[name]
	called := def.space == mainSpace && !slices.Contains([]string{"var", "keep", "const", "param", "parameter", "element", "event", "message"}, def.Keyword)
	if name == "true" || name == "false" || name == "nil" || called && (isNode || isFunction) || def.space == enumSpace && (isType || name == "node") {
		return fmt.Errorf("%s is built in", name)
	}
	isValue := func(d *Def) bool { return d.space == mainSpace || d.space == memberSpace }
	for _, other := range in.Defs {
		meet := def.Within == nil || other.Within == nil || def.Within == other.Within
		if other.Name == name && meet && (other.space == def.space || isValue(other) && isValue(def)) {
			return fmt.Errorf("%s %s is declared at %s", other.Keyword, name, other.Pos)
		}
		if def.space == enumSpace && slices.ContainsFunc(other.Type.Go.Named(), func(t *ir.GoType) bool { return t.Path == "" && t.Name == name }) {
			return fmt.Errorf("%s is a Go type at %s", name, other.Pos)
		}
	}
	return nil
}

// recordDef, like recordUse and recordType, does nothing unless an Info is being filled.
func (c *Checker) recordDef(def Def) {
	if c.info != nil {
		c.info.Defs[def.Pos] = new(def)
	}
}

func (c *Checker) recordUse(at, declared ir.Pos) {
	if c.info != nil && c.info.Defs[declared] != nil {
		c.info.Uses[at] = c.info.Defs[declared]
	}
}

// use notes that the name at a place refers to s.
func (u *unit) use(at ir.Pos, s *symbol) {
	s.used = true
	u.checker.recordUse(at, s.pos)
}

// glance resolves an expression that a mistake has left without a role. It
// reports nothing, since that would be an echo.
func (b *body) glance(e parse.Expr) ir.Type {
	defer func(muted bool) { b.muted = muted }(b.muted)
	b.muted = true
	return b.expr(e, anyType).Type
}
