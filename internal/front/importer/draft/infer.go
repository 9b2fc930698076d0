package draft

import (
	"cmp"
	"slices"
)

// A class is a set of vars and parameters that have one type, because one is
// passed for another.
type class struct {
	parent   *class
	typ      Type
	declared Type
	native   string
	cased    Op // how a Switch reads it, if one does
}

func (v *Var) root() *class {
	v = v.resolve()
	if v.class == nil {
		v.class = &class{declared: v.Type, native: v.Native}
		if v.Type.known() {
			v.class.typ = v.Type
		}
	}
	c := v.class
	for c.parent != nil {
		if c.parent.parent != nil {
			c.parent = c.parent.parent
		}
		c = c.parent
	}
	return c
}

// inference finds the types. The evidence counts in this order: declarations,
// the values that a var receives, and the ways in which it is read.
type inference struct {
	file  *File
	flows []Arg // the values that vars and parameters receive
	reads []Arg
	hints map[*class]Type // what the reads of an untyped class ask for
	last  bool            // the reads have nothing more to say, so comparisons pick int
}

func (f *File) infer(flows *Flows) {
	in := &inference{file: f}
	for _, d := range f.Decls {
		d.Body.Walk(in.collect)
		in.initials(d.Kept)
	}
	in.initials(f.blackboard())
	in.switches(flows)
	// Each round settles at least one class. The bound keeps a long chain of
	// assignments from taking quadratic time; conversions cover what is left.
	for range maxRounds {
		in.settle()
		if in.followReads() {
			continue
		}
		if in.last {
			return
		}
		in.last = true
	}
}

const maxRounds = 32

// switches notes the keys that a Switch reads. One is a number if nothing else
// decides, and a script reads one of its cases as a constant of the host's.
func (in *inference) switches(flows *Flows) {
	cases := slices.DeleteFunc(slices.Clone(flows.tests), func(e *Expr) bool { return !e.Op.isCase() || e.Args[0].Op != opVar })
	for _, e := range cases {
		e.Args[0].Var.root().cased = e.Op
	}
	in.settle()
	for _, e := range cases {
		if c := e.Args[0].Var.root(); c.typ == Unknown && flows.hosts(in.file.globals[e.Args[1].Text]) {
			c.typ = Int
		}
	}
}

func (in *inference) initials(vars []*Var) {
	for _, v := range vars {
		if v.Init != nil {
			in.flows = append(in.flows, Arg{Value: v.Init, Into: v})
		}
	}
}

func (in *inference) collect(n *Node) {
	for _, arg := range n.Args {
		if query := arg.Value.query; query != nil {
			for i, value := range arg.Value.Args {
				in.collect(&Node{Pos: n.Pos, Decl: query, Args: []Arg{{Value: value, Into: query.Params[i]}}})
			}
			continue
		}
		in.reads = append(in.reads, arg)
		switch {
		case arg.Into == nil:
		case n.Decl != nil && arg.Value.Op == opVar:
			in.pass(n, arg.Value.Var, arg.Into)
		case n.Decl == nil || !n.Decl.Predeclared:
			in.flows = append(in.flows, arg)
		}
	}
}

// pass gives v and the parameter that receives it one type.
func (in *inference) pass(n *Node, v, param *Var) {
	a, b := v.root(), param.root()
	if n.Decl.Predeclared && !a.declared.known() {
		a.typ, a.declared = b.typ, b.declared
	}
	if a == b || n.Decl.Predeclared { // The language fixes the types of such a node, so its arguments are converted.
		return
	}
	if a.declared.known() && b.declared.known() && a.declared != b.declared {
		if !param.Out && a.declared.numeric() && b.declared.numeric() && b.declared != Int {
			return // The argument is converted.
		}
		in.file.Warnf(n.Pos, Differs, "give the ports one type in their models, or use two keys",
			"%q is both %s and, as the port %s of %s, %s; both are imported as %s",
			v.Key, a.declared, param.Key, n.Decl.ID, b.declared, max(a.declared, b.declared))
	}
	b.parent = a
	a.typ, a.declared = max(a.typ, b.typ), max(a.declared, b.declared)
	a.native = cmp.Or(a.native, b.native)
}

// settle widens each class until it holds all that it receives.
func (in *inference) settle() {
	for range maxRounds {
		changed := false
		for _, f := range in.flows {
			c := f.Into.root()
			if t := widen(c, f.Value); t != c.typ {
				if c.declared.known() {
					in.file.Warnf(f.Value.Pos, Assumed, "correct the value, or the type in the model",
						"%q is no %s, so %s is imported as a %s", f.Value.Text, c.typ, f.Into.Key, t)
				}
				c.typ, changed = t, true
			}
		}
		if !changed {
			return
		}
	}
}

func widen(c *class, value *Expr) Type {
	switch {
	case c.declared.known():
		if value.Op != opText || value.Text == "" || c.typ.fits(value.Text) || IsEnumName(c.typ, value.Text) {
			return c.typ
		} else if c.typ == Int && Float.fits(value.Text) {
			return Float
		}
		return String
	case value.Op != opText && c.cased != "" && typeOf(value) == Bool:
		return max(c.typ, Int) // A script's bool is a number to a Switch.
	case value.Op != opText:
		return max(c.typ, typeOf(value))
	case value.Text == "":
		return c.typ // It may stand for any zero value.
	case c.declared == Opaque:
		return String // The host parses it, as the port's type did.
	}
	t := guess(value.Text)
	switch {
	case c.cased != "" && t == Bool, c.cased == OpSpelled && t == Float:
		return String // The spelling counts.
	case isNonFinite(value.Text) && c.typ == Unknown:
		return Unknown // It is a number only among numbers.
	case isNonFinite(value.Text) && c.typ.numeric():
		return max(c.typ, Float)
	case c.typ == Bool && Bool.fits(value.Text):
		return Bool
	case t == Bool && c.typ > Bool:
		return String
	}
	return max(c.typ, t)
}

// typeOf returns e's own type, which is Unknown while it depends on a var's.
func typeOf(e *Expr) Type {
	switch e.Op {
	case opVar:
		return e.Var.root().typ
	case opConst:
		return e.Type
	case opText:
		return guess(e.Text)
	case opZero, opWord:
		return Unknown
	case OpIf:
		return max(typeOf(e.Args[1]), typeOf(e.Args[2]))
	case OpConcat:
		return String
	case OpPast:
		return Duration
	case "/":
		return Float
	case "&", "|", "^":
		return Int
	case "+", "-", "*", OpNeg:
		t := operandType(e)
		if t == String && e.Op == "+" || t == Unknown {
			return t
		}
		return min(max(t, Int), Float)
	}
	return Bool
}

func operandType(e *Expr) Type {
	t := Unknown
	for _, arg := range e.Args {
		t = max(t, typeOf(arg))
	}
	return t
}

// followReads gives untyped classes the type that their reads ask for, and
// reports whether there were any.
func (in *inference) followReads() bool {
	in.hints = map[*class]Type{}
	for _, arg := range in.reads {
		want := arg.Want
		if arg.Into != nil {
			want = arg.Into.root().typ
		}
		in.read(arg.Value, want)
		if in.last && arg.Into != nil && arg.Value.Op == opText && arg.Into.root().declared == Unknown {
			in.read(Read(arg.Into), String) // All that it is ever given is "" or "inf".
		}
	}
	for c, t := range in.hints {
		c.typ = t
	}
	return len(in.hints) > 0
}

func (in *inference) read(e *Expr, want Type) {
	switch e.Op {
	case opVar:
		if want == Duration {
			want = Int // The source's values count milliseconds.
		}
		if c := e.Var.root(); want.known() && c.typ == Unknown {
			in.hints[c] = max(in.hints[c], want)
		}
		return
	case OpIf:
		in.read(e.Args[0], Bool)
		want = max(want, typeOf(e))
		in.read(e.Args[1], want)
		in.read(e.Args[2], want)
		return
	case OpNot, "&&", "||":
		want = Bool
	case "&", "|", "^":
		want = Int
	case OpConcat:
		want = String
	case OpChanged:
		want = operandType(e)
	case "+", "-", "*", "/", OpNeg, "<", "<=", ">", ">=":
		// A script computes in floats, so the host may well supply one where
		// nothing but a constant says otherwise.
		want = operandType(e)
		if want == Unknown && in.last || want.known() && want < Float && slices.ContainsFunc(e.Args, (*Expr).isConst) {
			want = Float
		} else if want == Bool {
			want = Int // What is added to a test's value is a number, not another test.
		}
	case OpIsSet:
		return
	case "==", "!=", OpSame, OpCase, OpSpelled:
		if want = operandType(e); want == Unknown && in.last {
			want = Int
		} else if want == Bool && e.Op.isCase() && e.Args[1].Op == opText {
			want = Unknown // Only text is spelled true or false, unless another read says that it is a bool.
			if in.last {
				want = String
			}
		}
	}
	for _, arg := range e.Args {
		in.read(arg, want)
	}
}
