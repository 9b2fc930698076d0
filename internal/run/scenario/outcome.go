package scenario

import (
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
)

// outcome is one thing that a step caused, written "subject(args): result".
type outcome struct {
	subject string
	args    []valueText
	result  valueText
	text    string // all of it
}

// valueText is a value as an outcome writes it. Results and orders are plain words,
// and have no type.
type valueText struct {
	text string
	typ  ir.Type
}

func show(typ ir.Type, v interp.Value) valueText { return valueText{v.Format(typ), typ} }

// inputs returns the arguments of a call, without the out ones.
func inputs(params []ir.Param, args []interp.Value) []valueText {
	var list []valueText
	for i, p := range params {
		if !p.Out {
			list = append(list, show(p.Type, args[i]))
		}
	}
	return list
}

// inParentheses returns the arguments as they follow a name.
func inParentheses(args []valueText) string {
	if len(args) == 0 {
		return ""
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.text
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

func (o outcome) String() string { return o.text }

// expectation is a line that starts with ">".
type expectation struct {
	line int
	text string // without the ">" and the comment

	subject string
	args    []word
	isCall  bool // it gives arguments; otherwise it takes any
	result  word
}

func readExpectation(w word) expectation {
	e := expectation{line: w.pos.Line, text: w.text}
	eachUnquoted(w.text, func(i int, r rune, depth int) bool {
		if r != ':' || depth > 0 {
			return true
		}
		var subject word
		subject, e.args, e.isCall = w.slice(0, i).cutCall()
		e.subject, e.result = strings.Join(strings.Fields(subject.name()), " "), w.slice(i+1, len(w.text))
		return false
	})
	return e
}

// meets reports whether o is what the line expects. A line that an update wrote
// always is, even if the brackets in its Go values keep it from being taken apart.
func (o outcome) meets(want expectation) bool {
	return want.text == o.text || want.subject == o.subject && o.result.is(want.result) &&
		(!want.isCall || slices.EqualFunc(o.args, want.args, valueText.is))
}

// is reports whether the word is a way to write the value, as 0.5s is for 500ms.
func (s valueText) is(w word) bool {
	same := withoutSpace(s.text) == withoutSpace(w.text)
	if s.typ.Kind == ir.Invalid || s.typ.Kind == ir.Go && same {
		return same
	}
	value, err := w.value(s.typ)
	return err == nil && value.Format(s.typ) == s.text
}
