package check

import (
	"cmp"
	"strings"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// declare enters the file's declarations. They may come in any order, so those
// that others depend on go first.
func (u *unit) declare(syntax *parse.File) {
	each := func(passes ...func(*parse.Decl)) {
		for _, pass := range passes {
			for _, d := range syntax.Decls {
				if !u.full() {
					pass(d)
				}
			}
		}
	}
	each(u.declareImport, u.declareType, u.declareRecord)
	u.declareFields()
	each(u.declareName)
	u.declared = true
	for _, job := range u.waiting {
		job()
	}
	each(u.computeConstants, u.checkRename)
	u.claimParams()
	if len(u.file.Vars) > 0 && !u.hasTrees() {
		u.claim(u.varsOwner(), goPackageSpace, u.file.VarsName())
	}
}

// whenDeclared does a job that needs every name of the file, as soon as it can.
func (u *unit) whenDeclared(job func()) {
	if u.declared {
		job()
	} else {
		u.waiting = append(u.waiting, job)
	}
}

func newSymbol(space space, d *parse.Decl) *symbol {
	return &symbol{key: key{space: space, name: d.Name.Name}, keyword: d.Keyword, pos: d.Name.Pos, decl: d}
}

func (u *unit) declareType(d *parse.Decl) {
	switch d.Keyword {
	case "enum":
		u.declareEnum(d)
	case "host":
		u.declareHost(d)
	}
}

func (u *unit) declareHost(d *parse.Decl) {
	written := d.Type
	if written.Form == parse.PointerType {
		written = written.Elem
	}
	if t := u.namedGoType(written, "the host", "host Sentry"); t != nil {
		u.setHost(&ir.Host{Pos: d.Pos, Type: t}, d.Pos)
	}
}

// namedGoType returns the type that a host or type declaration names, or nil.
func (u *unit) namedGoType(written *parse.Type, what, example string) *ir.GoType {
	resolve := u.resolveType
	if written.Form == parse.NamedType {
		resolve = u.namedType
	}
	switch t := resolve(written); {
	case t.Kind == ir.Invalid:
	case t.Kind != ir.Go || t.Go.Form != ir.Named || t.Go.Path == "" && t.Go.File == nil:
		u.errorf(written.Pos, codeBadType, "%s must be a named Go type, not %s", what, t).fix("name a struct or interface, as in %s", example)
	default:
		return t.Go
	}
	return nil
}

func (u *unit) declareEnum(d *parse.Decl) {
	s := newSymbol(enumSpace, d)
	if _, ok := basicTypes[s.name]; ok {
		u.errorf(s.pos, codeReservedName, "%s is a built-in type", s.name).fix("give the enum another name")
		return
	}
	s.enum = &ir.Enum{Pos: s.pos, File: u.file, Name: s.name, Doc: doc(d.Trivia)}
	if !u.define(s) {
		return
	}
	u.file.Enums = append(u.file.Enums, s.enum)
	free := u.claim(s, goPackageSpace, ir.GoName(s.name))
	if len(d.Members) == 0 {
		u.errorf(s.pos, codeEmptyEnum, "enum %s has no members", s.name).fix("list them, as in enum %s { a, b }", s.name)
	}
	for _, m := range d.Members {
		member := &symbol{
			key:     key{memberSpace, s.name, m.Name.Name},
			keyword: "enum member", pos: m.Name.Pos, decl: d, enum: s.enum, index: len(s.enum.Members),
		}
		if !u.define(member) {
			continue
		}
		s.enum.Members = append(s.enum.Members, member.name)
		if free {
			u.claim(member, goPackageSpace, s.enum.ConstName(member.index))
		}
	}
}

func (u *unit) declareName(d *parse.Decl) {
	s := newSymbol(mainSpace, d)
	switch d.Keyword {
	case "host", "import", "use", "enum", "type", "property", "assume":
	case "renamed":
		u.declareRename(d)
	case "const":
		s.constant, s.unsettled = new(invalid(s.pos)), true
		u.defineValue(s)
	case "param":
		u.declareParam(s, d)
	case "var":
		s.variable = u.newVar(d, nil)
		if u.defineValue(s) {
			u.file.Vars = append(u.file.Vars, s.variable)
			u.claim(s, goFieldSpace, ir.GoName(s.name))
		}
	case "event", "message":
		u.declareEvent(s, d)
	case "timer":
		s.space, s.timer = timerSpace, &ir.Timer{Pos: s.pos, Name: s.name}
		u.define(s)
	case "tree":
		s.space = treeSpace
		u.templates = append(u.templates, &template{name: s.name, decl: d})
		if u.define(s) {
			u.claimTree(s)
		}
	case "subtree":
		children := u.childParams(d)
		s.params = u.params(d, children...)
		s.template = &template{name: s.name, decl: d, subtree: true, params: s.params}
		for _, p := range children {
			s.template.slots = append(s.template.slots, &ir.Var{Pos: p.Name.Pos, Name: p.Name.Name})
		}
		u.templates = append(u.templates, s.template)
		u.define(s)
	default:
		u.declareFunc(s, d)
	}
}

func (u *unit) declareFunc(s *symbol, d *parse.Decl) {
	s.params = u.params(d)
	fn := &ir.Func{Pos: s.pos, Kind: ir.FuncKind(d.Keyword), Name: s.name, Doc: doc(d.Trivia), Params: s.params, NoCancel: d.NoCancel, Haltable: d.Haltable}
	switch fn.Kind {
	case ir.ConditionFunc:
		fn.Result = boolType
	case ir.MemberFunc, ir.QueryFunc:
		fn.Result = u.resolveType(d.Type)
	}
	for _, v := range d.Vars {
		private := u.newVar(v, d)
		s.fnVars = append(s.fnVars, private)
		fn.Params = append(fn.Params, ir.Param{Pos: private.Pos, Name: private.Name, Type: private.Type, Out: true})
	}
	if len(fn.Params) > maxParams {
		u.tooManyParams(d)
	}
	s.fn = fn
	if u.defineValue(s) {
		u.file.Funcs = append(u.file.Funcs, fn)
		u.claimFunc(s)
	}
}

func (u *unit) defineValue(s *symbol) bool {
	return !(s.isValue() && u.reserved(s.name, s.pos)) && u.define(s)
}

// reserved reports, and complains, if a value may not have this name.
func (u *unit) reserved(name string, pos ir.Pos) bool {
	if name != "true" && name != "false" {
		return false
	}
	u.errorf(pos, codeReservedName, "%s is a built-in constant", name).fix("choose another name")
	return true
}

// newVar returns the var that d declares, which is private if it is within another declaration.
func (u *unit) newVar(d, within *parse.Decl) *ir.Var {
	v := &ir.Var{Pos: d.Name.Pos, Name: d.Name.Name, Doc: doc(d.Trivia), Type: u.resolveType(d.Type), Kept: d.Keyword == "keep"}
	u.checker.recordDef(Def{Name: v.Name, Keyword: d.Keyword, Pos: v.Pos, Type: v.Type, Decl: d, Within: within})
	return v
}

// params returns the parameters of d but those for children, and checks that
// neither they nor its private vars repeat a name.
func (u *unit) params(d *parse.Decl, children ...*parse.Param) []ir.Param {
	if len(d.Params) > maxParams {
		u.tooManyParams(d)
	}
	seen := map[string]ir.Pos{}
	distinct := func(id parse.Ident) {
		if old, ok := seen[id.Name]; ok {
			u.errorf(id.Pos, codeDuplicate, "%s is declared twice in %s", id.Name, d.Name.Name).
				fix("rename or remove one of them").note(old, "the first is here")
		}
		seen[id.Name] = id.Pos
	}
	var params []ir.Param
	for _, p := range d.Params {
		if distinct(p.Name); len(children) > 0 && p == children[0] {
			children = children[1:]
			u.checker.recordDef(Def{Name: p.Name.Name, Keyword: "node parameter", Pos: p.Name.Pos, Decl: d, Within: d})
			continue
		}
		t := u.resolveType(p.Type)
		params = append(params, ir.Param{Pos: p.Name.Pos, Name: p.Name.Name, Type: t, Out: p.Out})
		u.checker.recordDef(Def{Name: p.Name.Name, Keyword: "parameter", Pos: p.Name.Pos, Type: t, Decl: d, Within: d})
		switch at := p.Pos.To(p.Name.Pos.Offset); {
		case !p.Out:
		case d.Keyword == "event" || d.Keyword == "message":
			u.errorf(p.Name.Pos, codeBadOut, "%s cannot have an out parameter, since its data only goes to the tree", article(d.Keyword)).
				fix("remove out, and read it as %s.%s", d.Name.Name, p.Name.Name).replace(safe, at, "")
		case d.Keyword == "condition" || d.Keyword == "query":
			u.errorf(p.Name.Pos, codeBadOut, "a %s cannot have an out parameter, since it has no side effects", d.Keyword).
				fix("remove out, or declare a command").replace(unsafe, at, "")
		}
	}
	for _, v := range d.Vars {
		distinct(v.Name)
	}
	return params
}

func (u *unit) tooManyParams(d *parse.Decl) {
	u.errorf(d.Name.Pos, codeTooLarge, "%s has too many parameters: the limit is %d", d.Name.Name, maxParams).
		fix("gather them in a Go struct")
}

// computeConstants computes the constants in d, now that every name is known.
func (u *unit) computeConstants(d *parse.Decl) {
	b := &body{unit: u}
	s := b.find(d.Name.Name)
	if s == nil || s.pos != d.Name.Pos || s.keyword != d.Keyword {
		return
	}
	if b.defaults(s); s.variable != nil {
		b.initial(s.variable, d.Value)
	} else if s.event != nil {
		b.queue(s.event, d)
	}
	for i := range min(len(s.fnVars), len(d.Vars)) {
		b.initial(s.fnVars[i], d.Vars[i].Value)
	}
}

// doc returns the text of the comments that stand directly above a declaration,
// or else of those on its first line.
func doc(t parse.Trivia) string {
	return cmp.Or(prose(t.Attached()), prose(t.Inline))
}

// prose returns the text of comments without their directives.
func prose(comments []parse.Comment) string {
	var lines []string
	for _, c := range comments {
		for _, line := range commentLines(c) {
			if !strings.HasPrefix(line, directivePrefix) {
				lines = append(lines, line)
			}
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// commentLines returns the lines of c without its markers and outer blanks.
func commentLines(c parse.Comment) []string {
	text, ok := strings.CutPrefix(c.Text, "//")
	if !ok {
		text = strings.TrimSuffix(strings.TrimPrefix(text, "/*"), "*/")
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}
