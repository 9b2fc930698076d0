package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// action carries out one step.
type action func(*player)

// binder resolves the names and values of steps against a tree. Where it finds a
// mistake it goes on with a zero value, since no step is played after one.
type binder struct {
	tree  *ir.Tree
	funcs []*ir.Func // all that are declared, also those that the tree does not use
	vars  []*ir.Var  // and params
	errs  mistakes

	looksInto map[string]bool // the types of the lists whose length or elements the tree reads
}

func newBinder(tree *ir.Tree) *binder {
	b := &binder{tree: tree, vars: append(tree.Vars(), tree.Params()...), looksInto: map[string]bool{}}
	for _, n := range tree.Nodes {
		if n.Kind == ir.ForEach {
			b.looksInto[n.Expr.Type.String()] = true
		}
		for _, e := range n.Exprs() {
			e.Walk(func(e *ir.Expr) {
				if e.Op == ir.OpLen || e.Op == ir.OpIndex {
					b.looksInto[e.Args[0].Type.String()] = true
				}
			})
		}
	}
	for _, f := range tree.File.Closure() {
		b.funcs = append(b.funcs, f.Funcs...)
	}
	return b
}

var (
	readKinds = []ir.FuncKind{ir.MemberFunc, ir.ConditionFunc, ir.QueryFunc}
	leafKinds = []ir.FuncKind{ir.CommandFunc, ir.ActionFunc, ir.RequestFunc, ir.CompositeFunc, ir.DecoratorFunc}

	stops       = []rt.Status{rt.Interrupted, rt.Timeout, rt.AuthorityMismatch}
	leafResults = append([]rt.Status{rt.Running, rt.Success, rt.Failure, rt.Blocked}, stops...)
)

func (b *binder) script(st *step) action {
	name, args, isCall := st.args[0].cutCall()
	fn := b.fn(name, "leaf", leafKinds)
	if fn == nil {
		return nil
	}
	var replies []reply
	for _, w := range st.args[1:] {
		replies = append(replies, b.reply(fn, w))
	}
	key := b.callKey(fn, name, args, isCall)
	return func(p *player) { p.scripts.put(key, &script{replies}) }
}

func (b *binder) reply(fn *ir.Func, w word) reply {
	switch fn.Kind {
	case ir.CommandFunc:
		return reply{result: b.status(w, "a result of a command", []rt.Status{rt.Success, rt.Failure})}
	case ir.ActionFunc, ir.RequestFunc:
		return reply{result: b.status(w, "a result of a leaf", leafResults)}
	}
	name, args, isCall := w.cutCall()
	if !isCall && w.text == "forward" {
		return reply{forward: true}
	}
	if isCall && len(args) == 1 {
		if i, err := strconv.Atoi(args[0].text); err == nil && i >= 0 && i < rt.MaxChildren {
			switch name.text {
			case "run":
				return reply{order: rt.RunChild(i)}
			case "cancel":
				return reply{order: rt.CancelChild(i)}
			}
		}
	}
	i := slices.IndexFunc(leafResults, func(s rt.Status) bool { return s.String() == w.text })
	if i < 0 {
		b.errs.add(w.pos, "write run(0), cancel(0), forward or a result", "%q is not an order", w.text)
		return reply{}
	}
	return reply{order: rt.Finish(leafResults[i])}
}

// setOut binds "set LEAF.PARAM VALUE".
func (b *binder) setOut(leaf, param, text word) action {
	fn := b.fn(leaf, "leaf", leafKinds)
	if fn == nil {
		return nil
	}
	out := pick(b, param, fn.Outs(), func(p ir.Param) string { return p.Name }, fn.Name+" has no out parameter %q")
	if !out.Out {
		return nil
	}
	value := b.value(out.Type, text)
	return func(p *player) { p.outs[outKey{fn, out.Name}] = value }
}

func (b *binder) send(st *step) action {
	name, args, _ := st.rest.cutCall()
	if len(st.args) > 1 && name.text == st.rest.text {
		b.errs.add(st.args[1].pos, "write: send EVENT(DATA)", "unexpected %q", st.args[1].text)
		return nil
	}
	e := pick(b, name, b.tree.Events(), func(e *ir.Event) string { return e.Name }, "the graph has no event %q")
	if e == nil {
		return nil
	}
	data := b.data(name, e.Params, args, "send "+e.Name+"(%s)", ", ")
	return func(p *player) {
		if !p.agent.Send(e, data...) {
			p.print("send", "refused")
		}
	}
}

// data returns a value for each of the params. The usage has a verb for their
// names, which sep joins.
func (b *binder) data(name word, params []ir.Param, args []word, usage, sep string) (data []interp.Value) {
	var names []string
	for i, p := range params {
		if names = append(names, strings.ToUpper(p.Name)); len(args) == len(params) {
			data = append(data, b.value(p.Type, args[i]))
		}
	}
	if len(args) != len(params) {
		fix := strings.TrimSuffix(strings.TrimSpace(fmt.Sprintf(usage, strings.Join(names, sep))), "()")
		b.errs.add(name.pos, "write: "+fix, "wrong number of values for %s: want %d, got %d", name.text, len(params), len(args))
	}
	return data
}

func (b *binder) complete(st *step) action {
	name, nth := st.args[0], latest
	if hash := strings.IndexByte(name.text, '#'); hash >= 0 {
		number := name.slice(hash+1, len(name.text))
		name = name.slice(0, hash)
		var err error
		if nth, err = strconv.Atoi(number.text); err != nil || nth < 1 {
			b.errs.add(number.pos, "the first ticket is "+name.text+"#1", "%q is not the number of a ticket", number.text)
		}
	}
	fn := b.fn(name, "request", []ir.FuncKind{ir.RequestFunc})
	result := b.status(st.args[1], "a result of a request", leafResults)
	var data []interp.Value
	if fn != nil && len(st.args) > 2 {
		data = b.data(name, fn.Outs(), st.args[2:], "complete "+fn.Name+" RESULT %s", " ")
	}
	return func(p *player) { p.complete(fn, nth, result, data) }
}

func (b *binder) stop(st *step) action {
	reason := rt.Interrupted
	if len(st.args) > 0 {
		// Stop takes any status, so a scenario may show what it makes of one.
		reason = b.status(st.rest, "a reason", slices.Concat(stops, leafResults[:len(leafResults)-len(stops)]))
	}
	return func(p *player) { p.agent.Stop(reason) }
}

func (b *binder) reset(*step) action { return func(p *player) { p.agent.Reset() } }

func (b *binder) tick(st *step) action {
	dt, times := b.value(ir.Type{Kind: ir.Duration}, st.args[0]).Duration(), 1
	if len(st.args) > 1 {
		digits, ok := strings.CutPrefix(st.args[1].text, "x")
		var err error
		if times, err = strconv.Atoi(digits); !ok || err != nil || times < 1 {
			b.errs.add(st.args[1].pos, "write: tick DT, or for 30 of them: tick DT x30", "unexpected %q", st.args[1].text)
		}
	}
	return func(p *player) { p.tick(dt, times) }
}

func (b *binder) draw(st *step) action {
	for _, w := range st.args {
		b.value(ir.Type{Kind: ir.Duration}, w) // The number of a child reads as one too.
	}
	if !b.tree.Draws() {
		b.errs.add(st.verb.pos, "delete the line", "the tree has no random_selector, and no wait with up_to")
	}
	return func(p *player) { p.draws = append(p.draws, st.args...) }
}

// pick returns the candidate that w names. If there is none, it reports that with
// the message, which has one verb for w.
func pick[T any](b *binder, w word, candidates []T, name func(T) string, message string) (none T) {
	var names []string
	for _, c := range candidates {
		if name(c) == w.name() {
			return c
		}
		names = append(names, name(c))
	}
	b.errs.add(w.pos, suggest(w.name(), names), message, w.text)
	return none
}

// fn returns the func of that name if it is of one of the kinds, which what
// describes. The other names that would have been right go in candidates.
func (b *binder) fn(name word, what string, kinds []ir.FuncKind, candidates ...string) *ir.Func {
	for _, fn := range b.funcs {
		switch fits := slices.Contains(kinds, fn.Kind); {
		case fn.Name == name.name() && fits:
			return fn
		case fn.Name == name.name():
			fix := "write: script " + fn.Name + " RESULT..."
			if slices.Contains(readKinds, fn.Kind) {
				fix = "write: set " + fn.Name + " VALUE"
			}
			b.errs.add(name.pos, fix, "this step is not for the %s %s", fn.Kind, fn.Name)
			return nil
		case fits:
			candidates = append(candidates, fn.Name)
		}
	}
	b.errs.add(name.pos, suggest(name.name(), candidates), "the graph has no %s %q", what, name.text)
	return nil
}

// callKey returns the key of the calls with these arguments, or of all calls.
func (b *binder) callKey(fn *ir.Func, name word, args []word, isCall bool) callKey {
	if !isCall {
		return callKey{fn: fn}
	}
	var params []int
	for i, p := range fn.Params {
		if !p.Out {
			params = append(params, i)
		}
	}
	if len(args) != len(params) {
		b.errs.add(name.pos, "give all but the out arguments, or leave the parentheses out",
			"wrong number of arguments for %s: want %d, got %d", fn.Name, len(params), len(args))
		return callKey{}
	}
	values := make([]interp.Value, len(fn.Params))
	for i, param := range params {
		values[param] = b.value(fn.Params[param].Type, args[i])
	}
	return keyOf(fn, values)
}

func (b *binder) value(typ ir.Type, w word) interp.Value {
	value, err := w.value(typ)
	switch {
	case typ.Elem == nil:
	case b.looksInto[typ.String()]:
		if err == nil && !value.IsNil() && w.text[0] != '[' {
			err = fmt.Errorf("the tree reads what a %s holds, so write one as [a, b, ...]", typ)
		}
	case err != nil && typ.Elem.Kind != ir.Go: // The tree only hands it on, so any text will do.
		typ.Elem = nil
		value, err = w.value(typ)
	}
	if err != nil {
		b.errs.add(w.pos, "", "%v", err)
	}
	return value
}

func (b *binder) status(w word, what string, allowed []rt.Status) rt.Status {
	return pick(b, w, allowed, rt.Status.String, "%q is not "+what)
}
