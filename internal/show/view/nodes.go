package view

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// offArgs are those of the guard that switches a branch off. The branch is still
// checked and renamed, and its parent goes on as if it were not there.
const offArgs = "false, else: skipped"

func isOff(it *item) bool {
	return it.node != nil && it.word == ir.Guard.String() && parse.FormatArgs(it.node.Args) == offArgs
}

func nodesOf(items []*item) []*parse.Node {
	nodes := make([]*parse.Node, len(items))
	for i, it := range items {
		nodes[i] = it.node
	}
	return nodes
}

// copy answers with the text of the nodes whose keys the query lists.
func (s *Server) copy(query url.Values) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var keys []key
	for text := range strings.SplitSeq(query.Get("keys"), ",") {
		k, _ := strconv.ParseInt(text, 10, 64) // No node has the key 0.
		keys = append(keys, key(k))
	}
	items, err := s.doc.resolve(keys)
	if err != nil || items[0].node == nil {
		return "", errGone
	}
	return edit.File{File: items[0].source.syntax}.Copy(nodesOf(items)) + "\n", nil
}

func (w *writer) changeNodes(e change, items []*item, target *item) error {
	n := items[0].node
	switch e.Op {
	case opArgument:
		x, err := edit.Value(e.Value)
		for _, v := range w.arguments(n) {
			if v.Name == e.Name {
				w.Do(w.SetArg(n, v.Name, v.position, x))
				return err
			}
		}
		return fmt.Errorf("%s has no value %.40q", n.Name.Name, e.Name)
	case opLabel:
		w.Do(w.SetLabel(n, e.Value), nil)
	case opMove:
		return w.move(items, target, e.Where)
	case opDuplicate:
		return w.insert(items[len(items)-1], after, w.Copy(nodesOf(items)))
	case opWrap:
		if err := cmp.Or(edit.CheckName(e.Name), adjacent(items)); err != nil {
			return err
		}
		w.Do(w.Wrap(nodesOf(items), e.Name))
	case opUnwrap:
		for _, it := range slices.Backward(items) {
			w.Do(w.Unwrap(edit.Now(w.Draft, it.node)))
		}
	case opKind:
		w.changeKind(n, e.Name)
	case opSwitch:
		return w.switchOff(items)
	case opExtract:
		return w.extract(items, e.Name)
	default:
		return fmt.Errorf("unknown edit %.40q", e.Op)
	}
	return nil
}

func adjacent(items []*item) error {
	siblings := items[0].parent.children
	if rest := siblings[slices.Index(siblings, items[0]):]; len(rest) < len(items) || !slices.Equal(rest[:len(items)], items) {
		return errors.New("select nodes that stand next to each other under one parent")
	}
	return nil
}

func (w *writer) insert(target *item, side where, text string) error {
	name, err := edit.FirstName(text)
	if err != nil {
		return err
	}
	at, err := w.open(target, side, name, nil)
	if err == nil {
		w.Do(w.Paste(at.parent, at.index, text))
	}
	return err
}

func (w *writer) delete(items []*item) {
	for _, it := range slices.Backward(items) {
		w.Do(w.Delete(w.now(it)), nil)
	}
}

func (w *writer) move(items []*item, target *item, side where) error {
	if slices.ContainsFunc(items, func(it *item) bool { return it.holds(target) }) {
		return errors.New("a node cannot be moved into itself")
	}
	at, err := w.open(target, side, items[0].word, items)
	if err != nil {
		return err
	}
	first := edit.Now(w.Draft, items[0].node)
	if len(items) == 1 && slices.Contains(blockOf(at.parent), first) {
		// Siblings of one sort change places, so that gotos and empty lines stay.
		others := func(n *parse.Node) bool {
			return (n.Name.Name == ir.GotoInfo.Name) != (first.Name.Name == ir.GotoInfo.Name)
		}
		sort := slices.DeleteFunc(slices.Clone(blockOf(at.parent)), others)
		from, to := slices.Index(sort, first), len(slices.DeleteFunc(slices.Clone(blockOf(at.parent)[:at.index]), others))
		if to > from {
			to--
		}
		w.Do(w.Reorder(sort, from, to), nil)
		return nil
	}
	nodes := nodesOf(items)
	for i, n := range nodes {
		nodes[i] = edit.Now(w.Draft, n)
	}
	w.Do(w.Paste(at.parent, at.index, w.Copy(nodes)))
	w.delete(items)
	return nil
}

// changeKind keeps the arguments that the new kind takes under the same name.
func (w *writer) changeKind(n *parse.Node, name string) {
	var takes []string
	positional := 0
	if decl := w.declaredNode(name); decl != nil {
		for _, p := range decl.Params {
			takes = append(takes, p.Name.Name)
		}
		positional = len(takes)
	} else if kind, ok := ir.Builtin(name); ok {
		for _, arg := range kind.Info().AllArgs() {
			takes = append(takes, arg.Name)
		}
		positional = len(kind.Info().Args)
	}
	w.Do(w.SetKind(n, name))
	for i, name := range takes {
		if i >= positional {
			i = -1
		}
		for _, v := range w.arguments(n) {
			if x, _ := edit.Value(v.Value); v.Name == name {
				w.Do(w.SetArg(edit.Now(w.Draft, n), name, i, x))
			}
		}
	}
}

// switchOff switches each card on if the first is off, and else off.
func (w *writer) switchOff(items []*item) error {
	guardOf := func(it *item) *item {
		for ; !isOff(it); it = it.children[0] {
			if !w.isChip(it) {
				return nil
			}
		}
		return it
	}
	on := guardOf(items[0]) != nil
	for _, it := range slices.Backward(items) {
		switch guard := guardOf(it); {
		case on && guard != nil:
			w.Do(w.Unwrap(edit.Now(w.Draft, guard.node)))
		case !on && guard == nil:
			if w.homes(it.word) != nil && w.isChip(it) {
				it = it.children[0]
			}
			if w.homes(it.word) != nil {
				return fmt.Errorf("a %s cannot be switched off, but the nodes in it can", it.word)
			}
			w.Do(w.Wrap([]*parse.Node{edit.Now(w.Draft, it.node)}, "guard("+offArgs+")"))
		}
	}
	return nil
}
