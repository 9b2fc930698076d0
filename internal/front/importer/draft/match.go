package draft

import (
	"maps"
	"math"
	"slices"
	"strconv"
)

// isCase reports whether op is the test of a Switch.
func (op Op) isCase() bool { return op == OpCase || op == OpSpelled }

// unsetValue returns what a var of type t holds where it matters that nothing has
// set it, or nil if there is no such value. A flag beside the var would miss the
// host's writes.
func unsetValue(t Type) *Expr {
	switch t {
	case Bool:
		return Truth(true)
	case Int:
		return Number(math.MinInt32)
	case Float:
		return Const(Float, floatText(math.MinInt32))
	case String:
		return Const(String, "(unset)")
	}
	return nil
}

// findUnset marks the vars for which a test would take the zero value for one
// that has been set.
func (c *converter) findUnset() {
	flags := map[*class]bool{} // the bools that cannot spare the value true
	for v, u := range c.flows.vars {
		flags[v.root()] = flags[v.root()] || u.flag
	}
	for _, test := range c.flows.tests {
		for i, e := range test.Args {
			other, t := test.Args[len(test.Args)-1-i], typeOf(e)
			switch {
			case e.Op != opVar || unsetValue(t) == nil || t == Bool && test.Op == OpIsSet:
			case other.isConst() && !mayBeZero(t, other.Text) || neverMatches(test.Op, e, other):
			case t != Bool || !flags[e.Var.root()]:
				c.flows.markUnset(e)
			case c.flows.markUnset(e):
				c.file.WarnOnce(e.Var.Pos, "set it before the first tick", strconv.Quote(e.Var.Key)+
					" matches nothing in the library until it is set, but as a bool it starts as false")
			}
		}
	}
	for v := range c.flows.vars {
		v.unset = v.unset && (v.root().typ != Bool || !flags[v.root()])
	}
}

func mayBeZero(t Type, text string) bool {
	return text == "" || t != String && (number(text) == 0 && (Bool.fits(text) || Float.fits(text)) || IsEnumName(t, text))
}

// markUnset reports whether nothing may have set what e reads, and marks the
// vars through which it reads that.
func (fl *Flows) markUnset(e *Expr) bool {
	if e.Op != opVar || !fl.doubtful[e] {
		return e.Op == opZero
	}
	v, u := e.Var.resolve(), fl.of(e.Var)
	if !u.visited {
		u.visited, v.unset = true, fl.clears || !u.param && v.Init == nil
		for _, arg := range u.passed {
			v.unset = fl.markUnset(arg) || v.unset
		}
	}
	return v.unset
}

// isSet returns the test of whether e has been set, or nil if that is certain
// or cannot be told.
func isSet(e *Expr) *Expr {
	if e.Op != opVar || !e.Var.resolve().unset || typeOf(e) == Bool {
		return nil
	}
	return Apply("!=", e, unsetValue(typeOf(e)))
}

// neverMatches reports whether no value of x is spelled like a Switch's case.
// The library prints a bool as a digit, and a float with six decimals.
func neverMatches(op Op, x, y *Expr) bool {
	t := typeOf(x)
	if !op.isCase() || x.Op != opVar || y.Op != opText || t == String {
		return false
	}
	f, numeric := parseReal(y.Text)
	switch {
	case op == OpCase:
		return !numeric && !IsEnumName(Int, y.Text)
	case t == Float && x.Var.root().declared != Float:
		return !numeric // It stands for text that the host gives.
	case t == Float:
		return y.Text != strconv.FormatFloat(f, 'f', 6, 64)
	}
	n, _ := parseInt(y.Text)
	return y.Text != strconv.FormatInt(n, 10)
}

func (c *converter) match(e *Expr) *Expr {
	x, y := e.Args[0], e.Args[1]
	switch t := typeOf(x); {
	case neverMatches(e.Op, x, y):
		return Truth(false)
	case x.isConst() && y.isConst() && e.Op != OpSame:
		return Truth(x.Text == y.Text || e.Op == OpCase && sameNumber(x.Text, y.Text))
	case y.Op == opText && t == Float && isNonFinite(y.Text):
		return Apply("==", c.all(e.Args, t)...)
	case y.Op == opText && t == Float && IsEnumName(Int, y.Text):
		y = Read(c.enum(y.Text))
	case y.Op == opText && t == String && e.Op == OpCase:
		return c.anySpelling(c.as(x, t), y.Text)
	}
	test := c.comparison(Apply("==", x, y))
	if set := isSet(x); set != nil && e.Args[1].Op == opVar {
		return Apply("&&", set, test)
	}
	return test
}

func sameNumber(a, b string) bool {
	x, okX := parseReal(a)
	y, okY := parseReal(b)
	return okX && okY && math.Abs(x-y) <= number(tolerance)
}

// anySpelling compares a string with a case, and with each other way in which
// the file spells that number.
func (c *converter) anySpelling(x *Expr, text string) *Expr {
	if c.spellings == nil {
		c.spellings = map[float64][]string{}
		for _, other := range slices.Sorted(maps.Keys(c.flows.texts)) {
			if f, ok := ParseFloat(other); ok {
				c.spellings[f] = append(c.spellings[f], other)
			}
		}
	}
	test := Apply("==", x, Const(String, text))
	if f, ok := ParseFloat(text); ok && c.file.Spend(len(c.spellings[f]), c.pos) {
		for _, other := range c.spellings[f] {
			if other != text {
				test = Apply("||", test, Apply("==", x, Const(String, other)))
			}
		}
	}
	return test
}
