package draft

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/btgen/btgen/parse"
)

// tolerance is how near two floats must be for a script to find them equal. It
// is the epsilon of a float32.
const tolerance = "1.1920928955078125e-07"

// A converter rewrites loose expressions as ones that the language takes: each
// operation gets operands of one type, and each constant that type's spelling.
type converter struct {
	file    *File
	flows   *Flows
	pos     parse.Pos
	symbols int // how many have been given a value
	queries map[string]*Decl
	unset   map[*class]*Var
	enums   map[string]*Var
	extra   []*Var // the vars in unset and enums, in order

	spellings map[float64][]string // of the numbers in the file; made on first use
}

func call(name string, args ...*Expr) *Expr { return &Expr{Op: opCall, Text: name, Args: args} }

func (c *converter) node(n *Node) {
	if n.Pos.IsValid() {
		c.pos = n.Pos
	}
	if n.tests(OpIsSet) {
		if read := n.Args[0].Value.Args[0]; isSet(read) == nil || !c.flows.doubtful[read] {
			n.Become(n.Children[0])
		}
	}
	for i, arg := range n.Args {
		switch {
		case n.Decl != nil && n.Decl.Predeclared && arg.Into.Out && typeOf(arg.Value) != arg.Into.Type:
			c.file.Errorf(c.pos, BadPort, "give the port a key of its own", "the port %s holds an %s, but its key %s is also used as a %s",
				arg.Into.Key, arg.Into.Type, arg.Value.Var.Key, typeOf(arg.Value))
		case arg.Into != nil:
			n.Args[i].Value = c.into(arg.Value, arg.Into)
		case arg.Want != Unknown:
			n.Args[i].Value = c.as(arg.Value, arg.Want)
		}
	}
}

// into returns e as a value for v.
func (c *converter) into(e *Expr, v *Var) *Expr {
	class := v.root()
	switch {
	case e.query != nil:
		for i, arg := range e.Args {
			e.Args[i] = c.into(arg, e.query.Params[i])
		}
		return e
	case e.Op == opZero && v.resolve().unset:
		return unsetValue(class.typ)
	case class.typ.known():
		return c.as(e, class.typ)
	case e.Op == opVar:
		return e
	case e.Op == OpIf:
		return call("if", c.as(e.Args[0], Bool), c.into(e.Args[1], v), c.into(e.Args[2], v))
	}
	// A Go type has no literal, so a var that is never set stands for its zero.
	if c.unset[class] == nil {
		c.unset[class] = &Var{Pos: c.pos, Key: "no " + v.Key, class: class, Doc: "Stands for a value that is not given."}
		c.extra = append(c.extra, c.unset[class])
	}
	return Read(c.unset[class])
}

// as returns e as a value of type want.
func (c *converter) as(e *Expr, want Type) *Expr {
	switch e.Op {
	case opZero:
		return c.constant(Text("", c.pos), want)
	case opConst, opText:
		return c.constant(e, want)
	case OpIf:
		return call("if", c.as(e.Args[0], Bool), c.as(e.Args[1], want), c.as(e.Args[2], want))
	}
	have := typeOf(e)
	if !have.known() {
		have = Float
		if e.Op == opVar {
			have, e.Var.root().typ = want, want
		}
	}
	return c.convert(c.operation(e, have), have, want)
}

func (c *converter) all(args []*Expr, want Type) []*Expr {
	list := make([]*Expr, len(args))
	for i, arg := range args {
		list[i] = c.as(arg, want)
	}
	return list
}

// operation converts the operands of e, whose result has type t.
func (c *converter) operation(e *Expr, t Type) *Expr {
	switch e.Op {
	case opVar:
		return e
	case OpNot:
		return opposite(c.as(e.Args[0], Bool))
	case "&&", "||":
		return Apply(e.Op, c.all(e.Args, Bool)...)
	case OpIsSet:
		return isSet(e.Args[0])
	case OpSame, OpCase, OpSpelled:
		return c.match(e)
	case "&", "|", "^":
		return call(map[Op]string{"&": "bit_and", "|": "bit_or", "^": "bit_xor"}[e.Op], c.all(e.Args, Int)...)
	case OpPast:
		return Apply("+", c.as(e.Args[0], Duration), Const(Duration, "1ns"))
	case OpChanged:
		if t = operandType(e); !t.known() {
			return Truth(false)
		}
		return Apply("!=", c.all(e.Args, t)...)
	case "==", "!=", "<", "<=", ">", ">=":
		return c.comparison(e)
	}
	args := c.all(e.Args, t)
	if t != String {
		return Apply(e.Op, args...)
	}
	if first := args[0]; first.Op == opCall && first.Text == "concat" {
		args = slices.Concat(first.Args, args[1:])
	}
	return call("concat", args...)
}

func (c *converter) comparison(e *Expr) *Expr {
	x, y := e.Args[0], e.Args[1]
	t := comparedAs(x, y)
	equality := e.Op == "==" || e.Op == "!="
	if t == String && y.Op == opText && typeOf(x) != String {
		return Truth(e.Op == "!=") // No number is spelled like that.
	}
	if t == Bool && !equality {
		t = Int
	}
	args := c.all(e.Args, t)
	if t == Bool && y.isConst() {
		if value, _ := args[1].Truth(); value != (e.Op == "==") {
			return Apply(OpNot, args[0])
		}
		return args[0]
	}
	if y.Op == opText && IsEnumName(t, y.Text) {
		c.distinguish(args[1].Var)
	}
	switch {
	case t != Float:
		return Apply(e.Op, args...)
	case !equality: // The library tests the opposite, so each order holds for NaN.
		return Apply(OpNot, floatTest(opposites[e.Op], args...))
	}
	same := floatTest("<=", call("abs", Apply("-", args...)), Const(Float, tolerance))
	if e.Op == "!=" {
		return Apply(OpNot, same)
	}
	return same
}

func floatTest(op Op, args ...*Expr) *Expr { return &Expr{Op: op, Args: args, Type: Float} }

// opposite negates a converted test. Only an order of floats needs the !.
func opposite(e *Expr) *Expr {
	switch e.Op {
	case OpNot:
		return e.Args[0]
	case "<", "<=", ">", ">=":
		if e.Type != Float {
			return Apply(opposites[e.Op], e.Args...)
		}
	}
	return Apply(OpNot, e)
}

// comparedAs returns the type in which x and y are compared. A string counts as
// a number when it meets one.
func comparedAs(x, y *Expr) Type {
	a, b := typeOf(x), typeOf(y)
	switch {
	case y.Op == opText && a.known() && (a.fits(y.Text) || IsEnumName(a, y.Text)):
		return a
	case a == b && a.known():
		return a
	}
	t := Bool
	for _, e := range []*Expr{x, y} {
		own := typeOf(e)
		if e.isConst() && own == String {
			if own = guess(e.Text); !Float.fits(e.Text) && own != Bool {
				return String
			}
		}
		t = max(t, own)
	}
	return min(t, Float)
}

func (c *converter) convert(e *Expr, have, want Type) *Expr {
	millisecond := Const(Duration, "1ms")
	switch {
	case have == want:
		return e
	case have == String:
		return c.convert(c.query("parse_number", String, Float, e), Float, want)
	case want == String && have == Int:
		return c.query("format_int", Int, String, e)
	case want == String:
		return c.query("format_float", Float, String, c.convert(e, have, Float))
	case have == Bool:
		return call("if", e, c.constant(Number(1), want), c.constant(Number(0), want))
	case want == Bool:
		return Apply("!=", e, c.constant(Number(0), have))
	case have == Duration:
		return c.convert(Apply("/", e, millisecond), Float, want)
	case want == Duration:
		return Apply("*", e, millisecond)
	}
	return call(want.String(), e)
}

// query hands a conversion that the language lacks to the host.
func (c *converter) query(id string, from, to Type, arg *Expr) *Expr {
	if c.queries[id] == nil {
		c.queries[id] = &Decl{Pos: c.pos, Keyword: "query", ID: id, Result: to, Params: []*Var{{Key: "value", Type: from}}}
		c.file.Decls = append(c.file.Decls, c.queries[id])
		c.file.Warnf(c.pos, Differs, "write that method, or keep the value in one type",
			"a value of type %s is used as a %s, which a graph cannot convert; the host's query %s does it", from, to, id)
	}
	return Ask(c.queries[id], arg)
}

func (c *converter) constant(e *Expr, want Type) *Expr {
	text := e.Text
	if want == String {
		if e.Type == Bool || e.Type == Float { // A script holds both as doubles, and prints them so.
			text = strconv.FormatFloat(number(text), 'f', 6, 64)
		}
		return Const(String, cmp.Or(e.Spelled, text))
	}
	if IsEnumName(want, text) {
		return Read(c.enum(text))
	}
	if text != "" && !Bool.fits(text) && !Float.fits(text) || want == Duration && Float.fits(text) && !want.fits(text) {
		c.file.Errorf(c.pos, BadPort, "correct the value", "%q is used as a value of type %s", text, want)
		text = ""
	}
	value := number(text)
	switch n, whole := parseInt(text); {
	case want == Bool:
		return Truth(value != 0)
	case want == Int && whole:
		return Const(Int, strconv.FormatInt(n, 10))
	case want == Int && value != 0 && value != 1:
		c.file.Errorf(c.pos, BadPort, "correct the value", "%s is used as a whole number, so the library throws", text)
		return Number(0)
	case want == Int:
		return Number(int(value))
	case want == Duration:
		return Const(Duration, durationText(value))
	case math.IsNaN(value):
		return Apply("/", Const(Float, "0.0"), Const(Float, "0.0"))
	case math.IsInf(value, 0):
		return Apply("/", Const(Float, floatText(math.Copysign(1, value))), Const(Float, "0.0"))
	}
	return Const(Float, floatText(value))
}

// number reads a number or a bool. Anything else is zero.
func number(text string) float64 {
	if b, _ := ParseBool(text); b {
		return 1
	}
	if f, ok := parseReal(text); ok {
		return f
	}
	return 0
}
