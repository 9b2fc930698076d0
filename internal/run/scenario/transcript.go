package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// A Transcript writes what a host does as the steps of a scenario. Add, Out, Send, Result,
// Order and Complete do nothing on nil, which serves a search that writes nothing.
type Transcript struct {
	// Values holds what each name is known to be after the steps so far.
	Values map[string]string
	// Size is the bytes of the steps. A repeated tick counts once.
	Size int

	rows    []row
	leaves  []*ir.Func // those that the tick under way has called, in order
	replies map[*ir.Func][]string
	repeats map[*ir.Func]string // the reply that each script has ended with
	issued  map[*ir.Func]int    // how many tickets each request has had
	tickets map[*ir.Node]int    // the number of each leaf's latest
}

// A row is a step, or several equal ticks.
type row struct {
	text  string
	times int
}

// NewTranscript returns one that has no steps yet.
func NewTranscript() *Transcript {
	return &Transcript{
		Values: map[string]string{}, replies: map[*ir.Func][]string{}, repeats: map[*ir.Func]string{},
		issued: map[*ir.Func]int{}, tickets: map[*ir.Node]int{},
	}
}

// Add adds a step.
func (t *Transcript) Add(words ...string) {
	if t == nil {
		return
	}
	text := strings.Join(words, " ")
	if last := len(t.rows) - 1; last >= 0 && words[0] == "tick" && t.rows[last].text == text {
		t.rows[last].times++
	} else if text != "" {
		t.rows, t.Size = append(t.rows, row{text, 1}), t.Size+len(text)
	}
}

// Set adds a set step, unless the name has that value already.
func (t *Transcript) Set(name, value string) {
	if t.Values[name] != value {
		t.Values[name] = value
		t.Add("set", name, value)
	}
}

// Out sets what a leaf writes to an out parameter.
func (t *Transcript) Out(fn *ir.Func, p ir.Param, v interp.Value) {
	if t != nil {
		t.Set(fn.Name+"."+p.Name, v.Format(p.Type))
	}
}

// Call returns a read or a send as a step names it.
func Call(name string, params []ir.Param, args []interp.Value) string {
	return name + inParentheses(inputs(params, args))
}

// Send adds a send step.
func (t *Transcript) Send(e *ir.Event, data []interp.Value) {
	if t != nil {
		t.Add("send", Call(e.Name, e.Params, data))
	}
}

// Result notes what a leaf has returned.
func (t *Transcript) Result(leaf *ir.Node, result rt.Status) {
	if t == nil {
		return
	}
	if t.reply(leaf.Func, result.String()); leaf.Kind == ir.Request {
		t.issued[leaf.Func]++
		t.tickets[leaf] = t.issued[leaf.Func]
	}
}

// Order notes what a declared control node has ordered.
func (t *Transcript) Order(fn *ir.Func, o rt.Order) {
	if t != nil {
		t.reply(fn, formatOrder(o))
	}
}

func (t *Transcript) reply(fn *ir.Func, text string) {
	if t.replies[fn] == nil {
		t.leaves = append(t.leaves, fn)
	}
	t.replies[fn] = append(t.replies[fn], text)
}

// Complete adds the answer to a leaf's latest ticket, with a datum for each out parameter or none.
func (t *Transcript) Complete(leaf *ir.Node, result rt.Status, data []interp.Value) {
	if t == nil {
		return
	}
	words := []string{"complete", leaf.Func.Name, result.String()}
	if t.tickets[leaf] != t.issued[leaf.Func] {
		words[1] += "#" + strconv.Itoa(t.tickets[leaf])
	}
	for i, p := range leaf.Func.Outs()[:len(data)] {
		words = append(words, data[i].Format(p.Type))
	}
	t.Add(words...)
}

// Scripts adds the scripts for the replies that were noted. The tick that asked for them is to follow.
func (t *Transcript) Scripts() {
	for _, fn := range t.leaves {
		replies := t.replies[fn]
		for len(replies) > 1 && replies[len(replies)-1] == replies[len(replies)-2] {
			replies = replies[:len(replies)-1]
		}
		if len(replies) > 1 || replies[0] != cmp.Or(t.repeats[fn], unscripted[fn.Kind].String()) {
			t.Add("script", fn.Name, strings.Join(replies, " "))
		}
		t.repeats[fn] = replies[len(replies)-1]
	}
	t.leaves = nil
	clear(t.replies)
}

// Take returns the steps, and goes on without them.
func (t *Transcript) Take() string {
	text := t.String()
	t.rows = nil
	return strings.TrimSuffix(text, "\n")
}

func (t *Transcript) String() string {
	var b strings.Builder
	for _, r := range t.rows {
		if r.times > 2 {
			fmt.Fprintf(&b, "%s x%d\n", r.text, r.times)
		} else {
			b.WriteString(strings.Repeat(r.text+"\n", r.times))
		}
	}
	return b.String()
}

// Play plays the steps as Scenario.Observe does, and returns them with the lines that they cause.
func (t *Transcript) Play(tree *ir.Tree, newAgent interp.Engine) (string, error) {
	const marker = "-- scenario --\n"
	var result *Result
	archive, list := Read("", []byte(marker+t.String()))
	if archive != nil {
		result, list = archive.Scenarios[0].Observe(tree, newAgent)
	}
	if result == nil {
		return "", errors.New(list[0].Message)
	}
	text, err := archive.Update([]*Result{result})
	return strings.TrimPrefix(string(text), marker), err
}
