package btcpp

import (
	"github.com/btgen/btgen/internal/front/importer/draft"
	"github.com/btgen/btgen/internal/front/importer/xmltree"
	"github.com/btgen/btgen/parse"
)

// An entry is a key that a tree uses, itself or through its subtrees. Linking
// makes it a var on the blackboard, a parameter, or a var of the subtree's own.
type entry struct {
	key       string
	v         *draft.Var
	written   bool // so it is an out parameter
	supply    supply
	need      need
	typed     typedUse // the first
	scripted  bool     // a script reads it, so it may be a constant of the host's
	hostValue bool     // it is one
}

// supply says whether a tree gives an entry a value that does not depend on an older one.
type supply uint8

const (
	unsupplied supply = iota
	perhaps           // it stands in a port whose direction is not known
	supplied
)

// need says what happens in the library if nothing has set an entry.
type need uint8

const (
	unneeded need = iota
	wanted        // a port's read fails, or a script throws that may not be reached
	required      // a script throws
)

func (t *tree) entry(key string, pos parse.Pos) *entry {
	e := t.byKey[key]
	if e == nil {
		e = &entry{key: key, v: &draft.Var{Pos: pos, Key: key}}
		t.byKey[key], t.entries = e, append(t.entries, e)
	}
	return e
}

func (t *tree) written(key string, pos parse.Pos) *draft.Var {
	e := t.entry(key, pos)
	e.written, t.assigned[key] = true, true
	return e.v
}

// given is written for a node that needs no older value.
func (t *tree) given(key string, pos parse.Pos) *draft.Var {
	t.entry(key, pos).supply = supplied
	return t.written(key, pos)
}

// writes returns the var that counts the assignments to key.
func (t *tree) writes(key string, pos parse.Pos) *draft.Var {
	v := t.written(key+" writes", pos)
	v.Type = draft.Int
	return v
}

// store returns the steps that assign to key.
func (t *tree) store(key string, value *draft.Expr, pos parse.Pos) []*draft.Node {
	v := t.written(key, pos)
	if !value.Reads(v) {
		t.given(key, pos)
	}
	steps := []*draft.Node{draft.Set(v, value)}
	if t.counted[key] {
		steps = append(steps, draft.Increment(t.writes(key, pos)))
	}
	return steps
}

// usedIn notes a port of the host's that is given e.
func (e *entry) usedIn(d direction, out bool) {
	if d != output {
		e.need = max(e.need, wanted)
	}
	if out && d == unstated {
		e.supply = max(e.supply, perhaps)
	} else if out {
		e.supply = supplied
	}
}

// reportUnset is for an entry of t to which the caller, at pos, gives no value.
func (t *tree) reportUnset(e *entry, caller *tree, pos parse.Pos) {
	const fix = "pass it in the call, or give it a default in the subtree's model"
	switch {
	case e.supply == supplied || e.need == unneeded:
	case !e.written && e.need == required:
		caller.refuse(pos, draft.BadPort, fix, "a script in %q reads %s, which this call does not pass, so the library throws", t.id, e.key)
	default:
		t.Warnf(pos, draft.UnsetPort, fix,
			"%q reads %s, which this call does not pass; the library's read fails, and here it has the zero value", t.id, e.key)
	}
}

// A typedUse is a port of a node that is given a key.
type typedUse struct {
	pos  parse.Pos
	node string
	port *port
}

func (n *node) typedUse(a xmltree.Attr, t draft.Type) typedUse {
	return typedUse{a.Pos, n.id, &port{name: a.Name, typ: t}}
}

// claim requires the ports that e joins to have one type, as the library does.
// It exempts strings, which are parsed.
func (e *entry) claim(t *tree, use typedUse) {
	const fix, format = "give the ports one type, or use two keys", "the key %s is %s as %s of %s, but %s as %s of %s; %s"
	if use.port == nil || use.port.typ == draft.Unknown || use.port.typ == draft.String {
		return
	}
	if e.typed.port == nil {
		e.typed = use
	}
	a, b := e.typed.port, use.port
	args := []any{e.key, a.typeName(), a.name, e.typed.node, b.typeName(), b.name, use.node}
	if a.typ != b.typ {
		t.refuse(use.pos, draft.BadPort, fix, format, append(args, "the library refuses that")...)
	} else if a.variety != b.variety && a.variety != "" && b.variety != "" {
		t.Warnf(use.pos, draft.Assumed, fix, format, append(args, "the library refuses that, unless a model is inexact")...)
	}
}
