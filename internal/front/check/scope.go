package check

import (
	"iter"
	"slices"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// space is a set of names that must differ from each other. Graphs have
// several, so that `var mood mood` is fine, and so is a timer that is named
// after its skill.
type space uint8

const (
	mainSpace space = iota // vars, events, what the host provides, and subtrees
	enumSpace
	memberSpace    // one for each enum
	anyMemberSpace // the members of every enum, where a name may stand for several
	timerSpace
	treeSpace
	stateSpace // only in an Info, since each machine keeps its own
	importSpace
	typeSpace    // the Go types whose fields are declared
	anyTypeSpace // those of them that are declared by a bare name
	fieldSpace   // one for each of those
	renameSpace  // the names that saved games know
	propertySpace

	// The rest hold the Go names that declarations turn into.
	goMethodSpace
	goFieldSpace
	goEventSpace
	goParamSpace
	goPackageSpace // one for each folder
)

type key struct {
	space  space
	within string // the enum, package, type or folder
	name   string
}

// symbol is a declared name. Keyword says which of the fields after used is set.
type symbol struct {
	key
	keyword string // for a Go name, all that gives rise to it, such as "action move_to"
	pos     ir.Pos
	decl    *parse.Decl // its own, or that of a member's enum
	unit    *unit
	used    bool

	variable  *ir.Var // var, param, parameter, out parameter and element
	slot      *ir.Var // the stand-in of a node parameter
	constant  *operand
	unsettled bool // the const is yet to be computed
	record    *ir.Struct
	fn        *ir.Func
	fnVars    []*ir.Var  // of a composite or decorator
	params    []ir.Param // those that a call gives arguments for
	signature *Signature // of params, once it is called
	event     *ir.Event
	timer     *ir.Timer
	enum      *ir.Enum // an enum, or the one that holds a member
	index     int      // of a member
	template  *template
	path      string // of an import
}

// isValue reports whether an expression may read s.
func (s *symbol) isValue() bool { return s.valueType() != nil }

func (s *symbol) valueType() *ir.Type {
	switch {
	case s.variable != nil:
		return &s.variable.Type
	case s.constant != nil:
		return &s.constant.Type
	case s.event != nil:
		return &boolType
	case s.fn != nil && slices.Contains([]ir.FuncKind{ir.MemberFunc, ir.FieldFunc, ir.ConditionFunc, ir.QueryFunc}, s.fn.Kind):
		return &s.fn.Result
	}
	return nil
}

// isNode reports whether s may stand as a node.
func (s *symbol) isNode() bool {
	return s.template != nil || s.fn != nil && s.fn.Kind != ir.MemberFunc && s.fn.Kind != ir.QueryFunc
}

// enter puts s into the scope, unless its name is taken. It then returns the holder.
func (u *unit) enter(s *symbol) *symbol {
	// Each file's imports are its own affair, and hide those of used files.
	if old := u.scope.find(s.key); old != nil && (s.space != importSpace || old.unit == u && old.path != s.path) {
		return old
	}
	u.scope.add(s.key, s)
	if s.space == memberSpace {
		u.scope.add(key{space: anyMemberSpace, name: s.name}, s)
	} else if s.space == typeSpace && s.record.Type.File != nil {
		u.scope.add(key{space: anyTypeSpace, name: s.name}, s)
	}
	return nil
}

// define enters a name that u itself declares, and reports whether it was free.
func (u *unit) define(s *symbol) bool {
	s.unit = u
	if old := u.enter(s); old != nil {
		u.clash(s.pos, s, old)
		return false
	}
	if u.own = append(u.own, s); s.space < renameSpace {
		def := Def{Name: s.name, Keyword: s.keyword, Pos: s.pos, Decl: s.decl, space: s.space}
		if s.isValue() {
			def.Type = *s.valueType()
		} else if s.enum != nil {
			def.Type = ir.Type{Kind: ir.EnumType, Enum: s.enum}
		}
		u.checker.recordDef(def)
	}
	return true
}

// clash reports at pos that s and old have one name.
func (u *unit) clash(pos ir.Pos, s, old *symbol) {
	var f *finding
	switch {
	case s.space == memberSpace && s.unit != u:
		return // Their enums clash too.
	case s.space == renameSpace:
		f = u.errorf(pos, codeDuplicate, "%s is renamed twice", s.name).fix("keep the one that says what it became").note(old.pos, "it is also renamed here")
	case s.space < goMethodSpace:
		f = u.errorf(pos, codeDuplicate, "%s is declared twice", s.name).
			fix("rename or remove one of them").
			note(old.pos, "%s %s is declared here", old.keyword, old.name)
	case s.keyword == old.keyword && u.reported[keyOf(pos, codeDuplicate)]:
		return
	default:
		f = u.errorf(pos, codeNameCollision, "%s and %s collide: both are %s in Go", s.keyword, old.keyword, s.name).
			fix("rename one of them").
			note(old.pos, "%s is declared here", old.keyword)
	}
	if pos != s.pos {
		f.note(s.pos, "and the other here")
	}
}

// lookup returns the symbol for the name at a place, or nil, and notes the use.
func (u *unit) lookup(space space, at ir.Pos, name string) *symbol {
	s := u.scope.find(key{space: space, name: name})
	if s != nil {
		u.use(at, s)
	}
	return s
}

// member returns the member of t that has this name, or nil.
func (u *unit) member(t ir.Type, name string) *symbol {
	if t.Kind != ir.EnumType {
		return nil
	}
	return u.scope.find(key{memberSpace, t.Enum.Name, name})
}

// members returns the members of any enum that have this name, in order of declaration.
func (u *unit) members(name string) []*symbol {
	members := slices.Collect(u.scope.under(key{space: anyMemberSpace, name: name}))
	slices.Reverse(members)
	return members
}

// names returns the extra names, and those in a space whose symbols pass the test.
func (u *unit) names(space space, test func(*symbol) bool, extra ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, name := range extra {
			if !yield(name) {
				return
			}
		}
		u.compared += u.scope.size / 8
		for i := range u.scope.size {
			if e := u.scope.entries[i]; e.key.space == space && (test == nil || test(e.symbol)) && !yield(e.key.name) {
				return
			}
		}
	}
}

// unknown reports a name that is not declared, unless a file that could not be
// read may declare it.
func (u *unit) unknown(pos ir.Pos, what, name string) *finding {
	if u.incomplete {
		return nil
	}
	return u.errorf(pos, codeUnknownName, "unknown %s %s", what, name)
}

// unused returns a warning for each declaration that nothing refers to. A file
// without trees, or one that others use, is there for graphs that it cannot see.
func (u *unit) unused() diag.List {
	if len(u.file.Trees) == 0 || u.file.Shared {
		return nil
	}
	r := reporter{files: u.files}
	for _, s := range u.own {
		if !s.used && s.space != memberSpace && s.space != treeSpace && s.space < goMethodSpace {
			r.warnUnused(s)
		}
	}
	return r.diagnostics()
}

func (r *reporter) warnUnused(s *symbol) {
	r.warnf(s.pos, codeUnused, "%s %s is unused", s.keyword, s.name).
		fix("remove it, or keep it with the comment // btgen:ignore %s", codeUnused).
		mend(unsafe, func(file edit.File) ([]diag.Edit, error) { return file.Delete(s.decl), nil })
}
