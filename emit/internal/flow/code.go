// Package flow builds Go functions out of labelled blocks. It drops what cannot
// run or is never read, splits a function that would be too big for the
// compiler to inline into, and prints the rest. It knows nothing of trees.
package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"
)

// Code is a Go expression or simple statement, together with what the passes
// need to know about it. A Code is never changed, so it can be used many times.
type Code struct {
	jen     *jen.Statement
	key     string // equal for equal code
	prec    int    // the precedence of its outermost operator
	cost    int    // about how many nodes the compiler makes of it
	refs    []*Symbol
	inverse func() Code // its negation, where that is simpler than !x

	binary   *binary
	constant bool
}

// Symbol is something that is only declared if code that is printed uses it.
type Symbol struct {
	used   bool
	onUsed func()
}

const (
	precUnary   = 6
	precOperand = 7
)

var precedences = map[string]int{
	"||": 1, "&&": 2,
	"==": 3, "!=": 3, "<": 3, "<=": 3, ">": 3, ">=": 3,
	"+": 4, "-": 4, "|": 4, "^": 4,
	"*": 5, "/": 5, "%": 5, "&": 5, "<<": 5,
}

var opposites = map[string]string{"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

// ID returns a name, or a literal that is already spelled as Go.
func ID(name string) Code { return Code{jen: jen.Id(name), key: name, prec: precOperand, cost: 1} }

// Qual returns a name from another package.
func Qual(path, name string) Code {
	return Code{jen: jen.Qual(path, name), key: path + "." + name, prec: precOperand, cost: 1}
}

// Lazy returns a name, and calls declare once if printed code uses it.
func Lazy(name string, declare func()) Code {
	c := ID(name)
	c.refs = []*Symbol{{onUsed: declare}}
	return c
}

// Int returns an integer literal.
func Int[T ~int | ~int32 | ~int64](n T) Code {
	c := ID(strconv.FormatInt(int64(n), 10))
	if n < 0 {
		c.prec = precUnary
	}
	return c
}

// String returns a string literal.
func String(s string) Code { return ID(strconv.Quote(s)) }

// Bool returns true or false.
func Bool(b bool) Code {
	c := ID(strconv.FormatBool(b))
	c.inverse = func() Code { return Bool(!b) }
	return c
}

// Type returns a type, for a conversion or a literal.
func Type(t *jen.Statement, spelling string) Code {
	return Code{jen: t, key: spelling, prec: precOperand}
}

// Jen returns c for use in a declaration, and counts that as a use.
func (c Code) Jen() *jen.Statement {
	c.markUsed()
	return jen.Add(c.jen)
}

func (c Code) markUsed() {
	for _, s := range c.refs {
		if !s.used {
			s.used = true
			if s.onUsed != nil {
				s.onUsed()
			}
		}
	}
}

// Cost returns about how many nodes the compiler makes of c.
func (c Code) Cost() int { return c.cost }

// Is reports whether c and d are the same code.
func (c Code) Is(d Code) bool { return c.key == d.key }

// compose returns the operand that is printed as stmt and is made of parts.
func compose(stmt *jen.Statement, head string, parts ...Code) Code {
	c := Code{jen: stmt, prec: precOperand, cost: 1}
	keys := make([]string, len(parts))
	for i, p := range parts {
		keys[i] = p.key
		c.cost += p.cost
		for _, ref := range p.refs {
			if !slices.Contains(c.refs, ref) {
				c.refs = append(c.refs, ref)
			}
		}
	}
	c.key = head + "(" + strings.Join(keys, ",") + ")"
	return c
}

// operand returns c's code, in parentheses if it binds less tightly than prec.
func (c Code) operand(prec int) *jen.Statement {
	if c.prec < prec {
		return jen.Parens(c.jen)
	}
	return jen.Add(c.jen)
}

func jens(list []Code) []jen.Code {
	all := make([]jen.Code, len(list))
	for i, c := range list {
		all[i] = c.jen
	}
	return all
}

// Dot returns c.name.
func (c Code) Dot(name string) Code { return c.Select(ID(name)) }

// Select returns c.name for a name that may be Lazy.
func (c Code) Select(name Code) Code {
	d := compose(c.operand(precOperand).Op(".").Add(name.jen), ".", c, name)
	d.cost = c.cost + 1
	return d
}

// Call returns c(args).
func (c Code) Call(args ...Code) Code {
	return compose(c.operand(precOperand).Call(jens(args)...), "call", append([]Code{c}, args...)...)
}

// Index returns c[i].
func (c Code) Index(i Code) Code { return compose(c.operand(precOperand).Index(i.jen), "index", c, i) }

// Slice returns c[:].
func (c Code) Slice() Code { return c.Index(ID(":")) }

// Field is one key: value pair of a literal.
type Field struct {
	Name  string
	Value Code
}

// Literal returns c{fields}.
func (c Code) Literal(fields ...Field) Code {
	pairs := make([]Code, len(fields))
	for i, f := range fields {
		pairs[i] = compose(jen.Id(f.Name).Op(":").Add(f.Value.jen), f.Name, f.Value)
	}
	return compose(jen.Add(c.jen).Values(jens(pairs)...), "literal", append(pairs, c)...)
}

// Unary returns op c.
func Unary(op string, c Code) Code {
	d := compose(jen.Op(op).Add(c.operand(precOperand)), op, c)
	d.prec = precUnary
	return d
}

// Op returns c op d. The negation of a comparison is the opposite comparison,
// so floats, which can be NaN, need Opaque.
func (c Code) Op(op string, d Code) Code {
	prec := precedences[op]
	left, right := prec, prec+1
	if _, compares := opposites[op]; compares {
		left = right
	} else if op == "&&" || op == "||" {
		right = left
	}
	e := compose(c.operand(left).Op(op).Add(d.operand(right)), op, c, d)
	e.prec, e.binary = prec, &binary{op, c, d}
	if opposite, ok := opposites[op]; ok {
		e.inverse = func() Code { return c.Op(opposite, d) }
	}
	return e
}

// Opaque returns c with no negation but !c.
func (c Code) Opaque() Code {
	c.inverse = nil
	return c
}

// Not returns the negation of c.
func (c Code) Not() Code {
	if c.inverse != nil {
		return c.inverse()
	}
	d := Unary("!", c)
	d.inverse = func() Code { return c }
	return d
}

// Assign returns the statement c op value, where op is = or the like.
func (c Code) Assign(op string, value Code) Code {
	return compose(jen.Add(c.jen).Op(op).Add(value.jen), op, c, value)
}

// Step returns the statement c += by or c -= by, where op is + or -.
func (c Code) Step(op string, by Code) Code {
	if by.Is(Int(1)) {
		return compose(jen.Add(c.jen).Op(op+op), op+op, c, by)
	}
	return c.Assign(op+"=", by)
}

// After returns the test c with a statement before it, for the head of an if.
func (c Code) After(statement Code) Code {
	d := compose(jen.Add(statement.jen).Op(";").Add(c.jen), ";", statement, c)
	d.inverse = func() Code { return c.Not().After(statement) }
	return d
}

// Increment returns the statement c++.
func (c Code) Increment() Code { return c.Step("+", Int(1)) }
