package view

import (
	"errors"
	"fmt"
	"slices"

	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// A where says how nodes are to stand to a target. Without one, they go inside it
// if they can, and else behind its card.
type where string

const (
	before where = "before"
	after  where = "after"
)

// A gap is a place among the children of a node or tree.
type gap struct {
	parent parse.Syntax
	index  int
}

// kindOf also knows a built-in that a mistake has kept from the checker.
func (d *document) kindOf(n *parse.Node) (ir.Kind, bool) {
	if kind, ok := d.info.Kinds[n]; ok || n == nil || d.info.Uses[n.Name.Pos] != nil {
		return kind, ok
	}
	return ir.Builtin(n.Name.Name)
}

func (d *document) is(it *item, kinds ...ir.Kind) bool {
	kind, ok := d.kindOf(it.node)
	return ok && slices.Contains(kinds, kind)
}

// homes returns the kinds that a node of this name must stand directly inside, if any.
func (d *document) homes(name string) []ir.Kind {
	if name == ir.GotoInfo.Name {
		return []ir.Kind{ir.State, ir.Machine}
	}
	if kind, ok := ir.Builtin(name); ok && kind.Info().Inside != "" && d.declaredNode(name) == nil {
		home, _ := ir.Builtin(kind.Info().Inside)
		return []ir.Kind{home}
	}
	return nil
}

// hasRoom reports whether it takes another ordinary node.
func (d *document) hasRoom(it *item) bool {
	count := len(it.block())
	kind, known := d.kindOf(it.node)
	switch info := kind.Info(); {
	case it.node == nil:
		return count == 0 && hasBody(it.decl)
	case !known:
		return count > 0
	case info.Declared:
		def := d.info.Uses[it.node.Name.Pos]
		return def != nil && count < d.capacity(def.Decl)
	case kind == ir.Machine || kind == ir.State:
		return false
	case kind == ir.Try || kind == ir.Listen:
		return !slices.ContainsFunc(it.children, func(child *item) bool { return !d.is(child, ir.On, ir.When) })
	case info.Roles != nil:
		return count < len(info.Roles)
	default:
		return info.Class != ir.Leaf && (info.Class != ir.Decorator || count == 0)
	}
}

// capacity returns how many children a declared node takes.
func (d *document) capacity(decl *parse.Decl) int {
	count := map[string]int{"decorator": 1, "composite": rt.MaxChildren}[decl.Keyword]
	for _, p := range decl.Params {
		if def := d.info.Defs[p.Name.Pos]; def != nil && def.Keyword == "node parameter" {
			count++
		}
	}
	return count
}

// isChip reports whether the page shows it on the card of its child.
func (d *document) isChip(it *item) bool {
	kind, ok := d.kindOf(it.node)
	return ok && len(it.children) == 1 && (kind.Info().Family == "decorator" || kind == ir.Control)
}

// open returns the gap for a node of some name at target, and makes what that
// needs: a state's run group, or a sequence around an only child. The nodes that
// are on their way there, if they exist already, are moving.
func (w *writer) open(target *item, side where, name string, moving []*item) (gap, error) {
	index := func(it *item) int { return slices.Index(it.parent.block(), it.node) }
	end := func(it *item) gap { return gap{w.now(it), len(it.block())} }
	if homes := w.homes(name); homes != nil {
		for it := target; it.node != nil; it, side = it.parent, "" {
			switch {
			case side == "" && w.is(it, homes...):
				return end(it), nil
			case w.is(it.parent, homes...) && side == before:
				return gap{w.now(it.parent), index(it)}, nil
			case w.is(it.parent, homes...) && (name != ir.GotoInfo.Name || side == after):
				return gap{w.now(it.parent), index(it) + 1}, nil
			}
		}
		return gap{}, fmt.Errorf("%s belongs in a %s", name, homes[0])
	}
	if side == "" {
		if w.is(target, ir.State) {
			if i := slices.IndexFunc(target.children, func(group *item) bool { return w.is(group, ir.Run) }); i >= 0 {
				return end(target.children[i]), nil
			}
			at := slices.IndexFunc(target.children, func(it *item) bool { return !w.is(it, ir.Enter) })
			if at < 0 {
				at = len(target.children)
			}
			w.Do(w.Insert(w.now(target), at, "run {\n}"))
			return w.inside(target, at, 0)
		}
		if w.hasRoom(target) && w.is(target, ir.Try) {
			return gap{w.now(target), 0}, nil
		} else if w.hasRoom(target) {
			return end(target), nil
		}
		for target.node != nil && w.isChip(target.parent) {
			target = target.parent
		}
	}
	if target.node == nil {
		return gap{}, errors.New("select the node beside which it is to stand")
	}
	offset := impl.If(side == before, 0, 1)
	switch {
	case w.hasRoom(target.parent) || len(moving) > 0 && moving[0].parent == target.parent:
		return gap{w.now(target.parent), index(target) + offset}, nil
	case w.homes(target.word) != nil || slices.ContainsFunc(moving, target.holds):
		return gap{}, fmt.Errorf("%s cannot stand beside %s", name, target.word)
	}
	w.Do(w.Wrap([]*parse.Node{edit.Now(w.Draft, target.node)}, ir.Sequence.String()))
	return w.inside(target.parent, index(target), offset)
}

// inside returns a gap in the child of parent that a step has just made.
func (w *writer) inside(parent *item, child, index int) (gap, error) {
	if w.Err != nil {
		return gap{}, w.Err
	}
	return gap{blockOf(w.now(parent))[child], index}, nil
}

// now returns an item as it is in the draft.
func (w *writer) now(it *item) parse.Syntax {
	if it.node != nil {
		return edit.Now(w.Draft, it.node)
	}
	return edit.Now(w.Draft, it.decl)
}
