package draft

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/btgen/btgen/ir"
)

// words splits a name from the source, such as "ComputePathToPose" or
// "Move Boxes (JTC)", into its words. The noun stands in front of a name that is
// empty or starts with a digit.
func words(id, noun string) []string {
	var list []string
	for field := range strings.FieldsFuncSeq(norm.NFC.String(id), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		runes, start := []rune(field), 0
		for i := 1; i < len(runes); i++ {
			endsAcronym := i+1 < len(runes) && unicode.IsLower(runes[i+1])
			if unicode.IsUpper(runes[i]) && (unicode.IsLower(runes[i-1]) || endsAcronym) {
				list, start = append(list, string(runes[start:i])), i
			}
		}
		list = append(list, string(runes[start:]))
	}
	if len(list) == 0 || unicode.IsDigit([]rune(list[0])[0]) {
		return append([]string{noun}, list...)
	}
	return list
}

// snake returns id as the language writes names.
func snake(id, noun string) string {
	return norm.NFC.String(strings.ToLower(strings.Join(words(id, noun), "_")))
}

var separators = strings.NewReplacer(" ", "", "_", "", "-", "", ".", "")

// sameWords reports whether name has lost nothing of id but its case and spacing.
func sameWords(id, name string) bool {
	return strings.EqualFold(separators.Replace(id), separators.Replace(name))
}

// inExpressions reports whether the language gives name a meaning that a var
// would hide.
func inExpressions(name string) bool {
	return slices.Contains([]string{"true", "false", "min", "max", "abs", "int", "float", "if", "concat", "bit_and", "bit_or", "bit_xor", "out"}, name)
}

// reserved reports whether the language gives name a meaning that a node
// would hide.
func reserved(name string) bool {
	_, builtin := ir.Builtin(name)
	return builtin || inExpressions(name) || name == "goto" || name == "var" || name == "keep"
}

// A namespace hands out names that differ in the graph and in Go.
type namespace struct {
	taken map[string]bool
	next  map[string]int // the suffix to try first, so that many namesakes are not slow
}

func newNamespace() *namespace {
	return &namespace{map[string]bool{}, map[string]int{}}
}

// claim returns a name like base for which the graph's name and all of goNames
// are free. Where only the graph's name is not, it takes the Go spelling, which
// leaves the generated name as it was: a node called Wait stays Wait.
func (ns *namespace) claim(base string, reserved func(string) bool, goNames func(goName string) []string) string {
	for name := base; ; name = ns.numbered(base) {
		keys := goNames(ir.GoName(name))
		if reserved(name) || ns.taken[name] {
			name = ir.GoName(name)
		}
		keys = append(keys, name)
		if !slices.ContainsFunc(keys, func(key string) bool { return ns.taken[key] }) {
			for _, key := range keys {
				ns.taken[key] = true
			}
			return name
		}
	}
}

// numbered returns base_2, then base_3, and so on.
func (ns *namespace) numbered(base string) string {
	ns.next[base]++
	return base + "_" + strconv.Itoa(ns.next[base]+1)
}

func field(goName string) []string { return []string{"field " + goName} }

func noGoName(string) []string { return nil }

// goNames returns the names that d takes in Go, given its own.
func (d *Decl) goNames(goName string) []string {
	switch d.Keyword {
	case "tree":
		return []string{"type " + goName, "type New" + goName}
	case "subtree":
		return nil
	case "action":
		return []string{"method " + goName, "method Cancel" + goName}
	}
	return []string{"method " + goName}
}

// chooseNames names every declaration, var and parameter.
func (f *File) chooseNames(blackboard []*Var) {
	ns := newNamespace()
	for _, d := range f.Decls {
		if d.Predeclared {
			d.name, ns.taken[d.ID] = d.ID, true
		}
	}
	for _, d := range f.Decls {
		if d.Body == nil && !d.Predeclared {
			d.name = ns.claim(snake(d.ID, "node"), reserved, d.goNames)
		}
	}
	for _, v := range blackboard {
		v.name = ns.claim(snake(v.Key, "value"), inExpressions, field)
	}
	for _, d := range f.Decls {
		switch d.Keyword {
		case "tree":
			d.name = ns.claim(treeName(d.ID), reserved, d.goNames)
		case "subtree":
			d.name = ns.claim(snake(d.ID, "subtree"), reserved, d.goNames)
		}
	}
	for _, d := range f.Decls {
		if d.Keyword != "tree" {
			d.nameVars()
		}
	}
}

func treeName(id string) string {
	name := strings.Join(words(id, "main"), "_")
	if name == strings.ToUpper(name) {
		name = strings.ToLower(name)
	}
	return ir.GoName(name)
}

// nameVars names d's parameters and vars. They may hide whatever d's body does
// not mention.
func (d *Decl) nameVars() {
	ns := newNamespace()
	d.Body.Walk(func(n *Node) {
		if n.Decl != nil {
			ns.taken[n.Decl.name] = true
		}
	})
	d.exprs(func(e *Expr) {
		if e.query != nil {
			ns.taken[e.query.name] = true
		} else if e.Op == opVar {
			ns.taken[e.Var.resolve().name] = true
		}
	})
	for _, v := range slices.Concat(d.Params, d.Kept) {
		if d.Body == nil {
			v.name = ns.claimParam(snake(v.Key, "value"))
		} else {
			v.name = ns.claim(snake(v.Key, "value"), inExpressions, noGoName)
		}
	}
}

// claimParam names a parameter of a host method. No expression reads it, so it
// can hide nothing.
func (ns *namespace) claimParam(base string) string {
	name := base
	for name == "out" || ns.taken[ir.GoName(name)] {
		name = ns.numbered(base)
	}
	ns.taken[ir.GoName(name)] = true
	return name
}
