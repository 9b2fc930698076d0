package view

import (
	"fmt"
	"hash/maphash"
	"maps"
	"slices"

	"github.com/btgen/btgen/parse"
)

// A key names a node or declaration for as long as it can be recognized, through
// the page's edits and those of other programs. The page addresses everything by
// key, so an edit reaches what the user saw, wherever that has moved.
type key int64

// An item is a file, a declaration, a node or a goto.
type item struct {
	key      key
	source   *sourceFile
	decl     *parse.Decl // itself, or else the one that holds it
	node     *parse.Node // nil for a declaration
	parent   *item
	children []*item

	word, head string // its keyword or name, and all that it says but its children
	hash       uint64 // of head and the children
	twin       *item  // the same item in another document, while they are matched
}

func (it *item) syntax() parse.Syntax {
	if it.node != nil {
		return it.node
	}
	return it.decl
}

// block returns the nodes and gotos directly inside it.
func (it *item) block() []*parse.Node { return blockOf(it.syntax()) }

func blockOf(x parse.Syntax) []*parse.Node {
	if n, ok := x.(*parse.Node); ok {
		return n.Children
	}
	return x.(*parse.Decl).Body
}

// holds reports whether other is it, or is inside it.
func (it *item) holds(other *item) bool {
	for other != nil && other != it {
		other = other.parent
	}
	return other != nil
}

var seed = maphash.MakeSeed()

// collectItems lists the items of every .bt file, each before its children.
func (d *document) collectItems() {
	var add func(it *item, decls []*parse.Decl, nodes []*parse.Node)
	add = func(it *item, decls []*parse.Decl, nodes []*parse.Node) {
		d.items = append(d.items, it)
		if it.parent != nil {
			it.parent.children = append(it.parent.children, it)
		}
		if it.decl != nil {
			d.bySyntax[it.syntax()] = it
		}
		for _, decl := range decls {
			add(&item{source: it.source, decl: decl, parent: it, word: decl.Keyword, head: decl.Keyword + " " + decl.Name.Name}, decl.Vars, decl.Body)
		}
		for _, n := range nodes {
			head := fmt.Sprintf("%s(%s)%s", n.Name.Name, parse.FormatArgs(n.Args), label(n))
			add(&item{source: it.source, decl: it.decl, node: n, parent: it, word: n.Name.Name, head: head}, nil, n.Children)
		}
		it.hash = maphash.String(seed, it.head)
		for _, child := range it.children {
			it.hash = maphash.Comparable(seed, [2]uint64{it.hash, child.hash})
		}
	}
	d.bySyntax = map[parse.Syntax]*item{}
	root := &item{}
	d.items = []*item{root}
	for _, path := range slices.Sorted(maps.Keys(d.sources)) {
		if s := d.sources[path]; s.syntax != nil {
			add(&item{source: s, parent: root, word: path, head: path}, s.syntax.Decls, nil)
		}
	}
}

func label(n *parse.Node) string {
	if n.Label == nil {
		return ""
	}
	return n.Label.Text
}

// inherit gives the items of d the keys that they had in old, and new keys to the
// rest. With sameShape the caller knows that nothing was added, moved or removed.
func (d *document) inherit(old *document, sameShape bool) {
	if sameShape && len(old.items) == len(d.items) {
		for i, it := range d.items {
			pair(old.items[i], it)
		}
	}
	byHash := func(it *item) uint64 { return it.hash }
	pair(old.items[0], d.items[0])
	pairGroups(old.items, d.items, byHash, func(was, now int) bool { return was == 1 && now == 1 })
	for _, it := range d.items {
		if it.twin != nil {
			pairChildren(it.twin, it)
		}
	}
	pairGroups(old.items, d.items, byHash, func(was, now int) bool { return true })

	d.byKey, d.lastKey = map[key]*item{}, old.lastKey+1
	d.revision = fmt.Sprint(d.lastKey)
	for _, it := range d.items {
		if it.twin != nil {
			it.key = it.twin.key
		} else {
			d.lastKey++
			it.key = d.lastKey
		}
		if it.twin = nil; it.decl != nil {
			d.byKey[it.key] = it
		}
	}
}

// pair makes twins of two items that have none, and of all inside them if they are equal.
func pair(was, now *item) {
	if was.twin != nil || now.twin != nil {
		return
	}
	was.twin, now.twin = now, was
	if was.hash == now.hash && now.parent != nil {
		for i := range min(len(was.children), len(now.children)) {
			pair(was.children[i], now.children[i])
		}
	}
}

// pairChildren goes from the surest signs to the weakest, and leaves alone what
// it could only guess.
func pairChildren(was, now *item) {
	a, b := was.children, now.children
	for ; len(a) > 0 && len(b) > 0 && a[0].hash == b[0].hash; a, b = a[1:], b[1:] {
		pair(a[0], b[0])
	}
	for ; len(a) > 0 && len(b) > 0 && a[len(a)-1].hash == b[len(b)-1].hash; a, b = a[:len(a)-1], b[:len(b)-1] {
		pair(a[len(a)-1], b[len(b)-1])
	}
	if len(a) == 0 || len(b) == 0 {
		return
	}
	asMany := func(was, now int) bool { return was == now }
	pairGroups(a, b, func(it *item) uint64 { return it.hash }, asMany)
	pairGroups(a, b, func(it *item) string { return it.head }, func(was, now int) bool { return was == 1 && now == 1 })
	for _, it := range b {
		for _, child := range it.children {
			if child.twin != nil && child.twin.parent.parent == was && child.twin.parent.word == it.word {
				pair(child.twin.parent, it)
			}
		}
	}
	pairGroups(a, b, func(it *item) string { return it.head }, asMany)
	pairGroups(a, b, func(it *item) string { return it.word }, asMany)
}

// pairGroups pairs, in order, the single items that share a trait, if their numbers are right.
func pairGroups[T comparable](was, now []*item, trait func(*item) T, right func(was, now int) bool) {
	groups := map[T][2][]*item{}
	for side, items := range [][]*item{was, now} {
		for _, it := range items {
			if it.twin == nil {
				group := groups[trait(it)]
				group[side] = append(group[side], it)
				groups[trait(it)] = group
			}
		}
	}
	for _, it := range now {
		if group := groups[trait(it)]; right(len(group[0]), len(group[1])) {
			for i := range min(len(group[0]), len(group[1])) {
				pair(group[0][i], group[1][i])
			}
		}
		delete(groups, trait(it))
	}
}
