package interp

import (
	"fmt"
	"iter"
	"strings"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

// Foresee returns all that the saves of one version of a tree can lose in another.
// It migrates a sample of each kind of save, so it has no rules of its own.
func Foresee(old, now *ir.Tree) (losses []string, err error) {
	from, to := newSampler(old), newSampler(now)
	seen := map[string]bool{}
	var data []byte
	var words []uint64
	target := to.New(0)
	for t, running := range from.samples() {
		c := from.layout.Save(data[:0], impl.Ready)
		t.code(c, running)
		if data, err = c.Saved(); err != nil {
			return nil, err
		}
		if c = to.layout.Load(data, impl.Ready, true); c.Pairs() == nil {
			break
		}
		c.Foresee(from.layout.Graph)
		words = to.noWords(words)
		target.code(c, words)
		c.Loaded()
		report, err := c.Outcome()
		if err != nil {
			return nil, err
		}
		for _, line := range append(report.Dropped, to.changedTypes(target)...) {
			if !seen[line] {
				seen[line], losses = true, append(losses, line)
			}
		}
	}
	return losses, nil
}

// sampler is a program that keeps a string in the place of each value of a Go type,
// which it could not save. In a sample, every string holds the name of its var's type.
type sampler struct {
	*Program
	types []string // by slot
}

// typeMark starts such a string. No graph's initial value is likely to.
const typeMark = "\x00type "

func newSampler(tree *ir.Tree) sampler {
	p := sampler{Program: Compile(tree)}
	for i, v := range p.vars {
		if p.types = append(p.types, v.Type.String()); v.Type.Kind == ir.Go {
			p.vars[i] = new(*v)
			p.vars[i].Type = ir.Type{Kind: ir.String}
		}
	}
	return p
}

// changedTypes reports the vars of t that have loaded a value of another Go type.
func (p sampler) changedTypes(t *Tree) (losses []string) {
	for i, v := range p.vars {
		if old, ok := strings.CutPrefix(t.values[i].text, typeMark); ok && old != p.types[i] && p.layout.Renamed[old] != p.types[i] {
			losses = append(losses, fmt.Sprintf("var %s keeps only what a %s has in common with a %s", v.Name, old, p.types[i]))
		}
	}
	return losses
}

// samples yields trees and the words of their nodes. First come those in which every value
// has changed, in every way that matters, and then one for each place where a tick can end.
func (p sampler) samples() iter.Seq2[*Tree, []uint64] {
	return func(yield func(*Tree, []uint64) bool) {
		words := p.noWords(nil)
		for i, more := 0, true; more; i++ {
			var t *Tree
			if t, more = p.changed(i); !yield(t, words) {
				return
			}
		}
		t := p.New(0)
		t.last = rt.Running
		shapes := p.source.Shapes()
		for _, n := range p.source.Nodes {
			if !shapes[n.ID].RunsAlone {
				continue
			}
			clear(words)
			for child, above := (*ir.Node)(nil), n; above != nil; child, above = above, above.Parent {
				p.nodes[above.ID].sample(words, child, child != nil && child == above.Children[above.LastRunning(shapes)])
			}
			if !yield(t, words) {
				return
			}
		}
	}
}

// changed returns a tree whose timers run and whose queues are full. Its enums have
// member i, and its sequences remember child i. It reports whether any has a later one.
func (p sampler) changed(i int) (t *Tree, more bool) {
	t = p.New(0)
	choose := func(count int) Value {
		more = more || i+1 < count
		return Int(min(i, count-1))
	}
	for j := range t.timers {
		t.timers[j] = 1
	}
	for j, v := range p.vars {
		switch {
		case v.IsOrder || v.Event != nil && strings.ContainsAny(v.Name, "(["): // The sends below fill the queue.
		case v.Type.Kind == ir.EnumType:
			t.values[j] = choose(len(v.Type.Enum.Members))
		case v.Owner != nil && v.Owner.Memory != ir.NoMemory:
			t.values[j] = choose(len(v.Owner.Children))
		case v.Type.Kind == ir.String:
			t.values[j] = String(typeMark + p.types[j])
		default:
			t.values[j].bits = impl.Word(t.values[j].bits == 0)
		}
		if v.IsPassing() {
			t.states[v.Owner.ID].running = true
		}
	}
	for _, e := range p.source.ReadEvents() {
		for range max(e.Queue, 1) {
			t.Send(e, make([]Value, len(e.Params))...)
		}
	}
	return t, more
}

// sample makes n run, with a child or alone, and with all that it can count or note.
func (n *node) sample(words []uint64, child *ir.Node, isLast bool) {
	words[n.word] = runs
	ended := 0
	for i, value := range n.record {
		word := &words[n.word+1+i]
		switch value.Role {
		case impl.Clock, impl.Left, impl.Attempts:
			*word = impl.Word(n.kind != ir.TimeLimit || n.hasDeadline())
		case impl.Noted, impl.Tried:
			*word = impl.Word(isLast)
		case impl.Next:
			*word = impl.If(n.kind == ir.Machine, 0, value.Max) // Each state has a sample of its own.
		case impl.Succeeded, impl.Declined:
			*word = min(value.Max, uint64(len(n.children)-1-ended))
			ended += int(*word)
		case impl.Ended:
			if *word = impl.Word(value.Child == child || ended == 0); *word == 0 {
				ended--
			}
		}
	}
}
