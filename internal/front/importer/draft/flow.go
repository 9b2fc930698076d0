package draft

import (
	"slices"
	"strings"
)

// Flows says where the values of a file's vars come from, and how they are read.
type Flows struct {
	file     *File
	vars     map[*Var]*usage
	sure     map[*Var]int     // during the walk, how many of the steps that lead here set each var
	onEntry  map[*Decl][]*Var // those that are set before every call of a subtree
	doubtful map[*Expr]bool   // the reads that no such step comes before
	texts    map[string]bool  // the constants that vars are given
	clears   bool             // some node unsets a var
	unsure   bool             // during the walk, such a node may run between any two steps
	tests    []*Expr          // the matches, and the uses of OpIsSet
	pairs    [][2]*Var        // the vars that are compared for equality
}

// A usage is what a file does with one var.
type usage struct {
	values  []*Expr // what it is set to
	passed  []*Expr // what it is in the other trees of a call
	writers []*Var  // the host's out parameters that it is passed for
	copies  []*Var  // the vars that are set to it
	param   bool
	plain   bool // it is read as more than a symbol, which is only copied and compared for equality
	flag    bool // it is read other than by a match with false
	visited bool // by markUnset
}

// given reports whether the file gives the var a value.
func (u *usage) given() bool { return len(u.values)+len(u.passed)+len(u.writers) > 0 }

// Trace follows the values through the file, whose calls must be complete. A
// read in a subtree can be sure only if its callers are declared before it.
func (f *File) Trace() *Flows {
	fl := &Flows{file: f, vars: map[*Var]*usage{}, onEntry: map[*Decl][]*Var{}, doubtful: map[*Expr]bool{}, texts: map[string]bool{}}
	clears, calls := map[*Decl]bool{}, map[*Decl]bool{}
	for _, d := range f.Decls {
		d.Body.Walk(func(n *Node) {
			clears[d] = clears[d] || n.Word == "set" && n.Args[1].Value.Op == opZero
			calls[d] = calls[d] || n.Decl != nil && n.Decl.Body != nil
		})
		fl.clears = fl.clears || clears[d]
	}
	for _, keyword := range []string{"tree", "subtree"} {
		for _, d := range f.Decls {
			if d.Keyword == keyword && d.Body != nil {
				fl.unsure, fl.sure = clears[d] || fl.clears && calls[d], map[*Var]int{}
				for _, v := range fl.onEntry[d] {
					fl.sure[v]++
				}
				fl.node(d.Body)
			}
		}
	}
	return fl
}

// enter notes a call of d, of whose vars only some are set by then.
func (fl *Flows) enter(d *Decl) {
	vars, called := fl.onEntry[d]
	if !called {
		vars = d.vars()
	}
	fl.onEntry[d] = slices.DeleteFunc(vars, func(v *Var) bool { return fl.unsure || fl.sure[v] == 0 })
}

func (fl *Flows) of(v *Var) *usage {
	if v = v.resolve(); fl.vars[v] == nil {
		fl.vars[v] = &usage{}
		if v.Init != nil {
			fl.vars[v].values, fl.texts[v.Init.Text] = []*Expr{v.Init}, true
		}
	}
	return fl.vars[v]
}

// node returns the vars that are surely set once n has succeeded.
func (fl *Flows) node(n *Node) (sets []*Var) {
	if n.Word == "set" {
		return fl.set(n.Args[1].Into, n.Args[1].Value)
	}
	if n.Decl != nil && n.Decl.Body != nil {
		fl.enter(n.Decl)
	}
	for _, arg := range n.Args {
		fl.argument(n, arg)
	}
	for _, child := range n.Children {
		got := fl.node(child)
		if n.Word == "sequence" || n.tests(OpIsSet) {
			sets = append(sets, got...)
			for _, v := range got {
				fl.sure[v]++
			}
		}
	}
	for _, v := range sets {
		fl.sure[v]--
	}
	return sets
}

// tests reports whether n is a guard whose test is that operation.
func (n *Node) tests(op Op) bool { return n.Word == "guard" && n.Args[0].Value.Op == op }

func (fl *Flows) set(v *Var, value *Expr) []*Var {
	fl.read(value, value.Op == opVar)
	if value.Op == opVar {
		fl.of(value.Var).copies = append(fl.of(value.Var).copies, v)
	}
	fl.of(v).values, fl.texts[value.Text] = append(fl.of(v).values, value), true
	return []*Var{v.resolve()}
}

func (fl *Flows) argument(n *Node, arg Arg) {
	value, param := arg.Value, arg.Into
	switch {
	case param != nil && n.Decl.Body != nil:
		u := fl.of(param)
		u.param, u.passed, fl.texts[value.Text] = true, append(u.passed, value), true
		if value.Op == opVar {
			fl.note(value)
		}
		if param.Out {
			back := Read(param)
			fl.of(value.Var).passed, fl.doubtful[back] = append(fl.of(value.Var).passed, back), fl.clears
		}
		return
	case param != nil && param.Out:
		fl.of(value.Var).writers = append(fl.of(value.Var).writers, param)
	}
	fl.read(value, false)
}

func (fl *Flows) note(read *Expr) { fl.doubtful[read] = fl.unsure || fl.sure[read.Var.resolve()] == 0 }

func (fl *Flows) read(e *Expr, symbol bool) {
	switch {
	case e.Op == opVar:
		u := fl.of(e.Var)
		u.plain, u.flag = u.plain || !symbol, true
		fl.note(e)
	case e.Op == OpIf:
		fl.read(e.Args[0], false)
		fl.read(e.Args[1], symbol)
		fl.read(e.Args[2], symbol)
	case e.Op == OpIsSet || e.Op == OpSame || e.Op.isCase():
		fl.tests = append(fl.tests, e)
		for i, arg := range e.Args {
			if value, constant := e.Args[len(e.Args)-1-i].Truth(); arg.Op == opVar && constant && !value {
				fl.note(arg)
			} else {
				fl.read(arg, false)
			}
		}
	default:
		pair := (e.Op == "==" || e.Op == "!=") && e.Args[0].Op == opVar && e.Args[1].Op == opVar
		if pair {
			fl.pairs = append(fl.pairs, [2]*Var{e.Args[0].Var.resolve(), e.Args[1].Var.resolve()})
		}
		for _, arg := range e.Args {
			fl.read(arg, pair)
		}
	}
}

// Origins is what can reach a read.
type Origins struct {
	Texts []*Expr // the constants
	Open  bool    // also values that the file does not spell out
	Lists bool    // among them are text or a vector
}

// Origins follows a read back to the values that it can have.
func (fl *Flows) Origins(read *Expr) Origins {
	var o Origins
	seen := map[*Var]bool{}
	declared := func(v *Var) { o.Lists = o.Lists || v.Type == String || strings.Contains(v.Native, "vector") }
	for todo := []*Expr{read}; len(todo) > 0 && fl.file.Spend(1, read.Var.Pos); todo = todo[1:] {
		switch e := todo[0]; {
		case e.Op == opZero:
		case e.Op == opText || e.Op == opConst && e.Type == String:
			o.Texts, o.Lists = append(o.Texts, e), true
		case e.Op == OpIf:
			todo = append(todo, e.Args[1:]...)
		case e.Op != opVar:
			o.Open, o.Lists = true, true
		default:
			v, u := e.Var.resolve(), fl.of(e.Var)
			o.Open = o.Open || len(u.writers) > 0 || fl.doubtful[e] && fl.file.globals[v.Key] == v
			if !seen[v] {
				seen[v], todo = true, append(append(todo, u.values...), u.passed...)
				declared(v)
				for _, param := range u.writers {
					declared(param)
				}
			}
		}
	}
	return o
}
