package flow

import "slices"

// A localSet has a bit for each of a routine's first 64 locals. An assignment to
// any other is only dropped if nothing at all reads that local.
type localSet uint64

// dropDeadAssignments removes the assignments to locals that no path reads.
func dropDeadAssignments(blocks []*Block) {
	for _, b := range blocks {
		b.live = 0
	}
	for work := slices.Clone(blocks); len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if live := liveBefore(b.ops, 0); live != b.live {
			b.live = live
			work = append(work, b.sources...)
		}
	}
	for _, b := range blocks {
		b.ops = remove(b.ops, func(o *op) bool { return o.dead && o.discard() })
	}
}

// liveBefore returns the locals that are live before ops, given those that are
// live after them. It marks the dead assignments.
func liveBefore(ops []op, live localSet) localSet {
	for i := len(ops) - 1; i >= 0; i-- {
		o := &ops[i]
		switch o.kind {
		case opGoto:
			live = o.target.live
		case opReturn:
			live = 0
		case opSet:
			bit := o.local.refs[0].bit
			if o.dead = bit != 0 && live&bit == 0; o.dead && !o.impure {
				continue
			}
			live &^= bit
		}
		after := live
		for _, a := range o.arms {
			live |= liveBefore(a.ops, after)
		}
		for c := range o.codes {
			for _, ref := range c.refs {
				live |= ref.bit
			}
		}
	}
	return live
}

// discard makes an opSet ignore its value, and reports whether that leaves it
// nothing to do.
func (o *op) discard() bool {
	o.kind, o.dead = opDo, false
	return !o.impure
}

// dropUnreadLocals removes the assignments to locals that nothing else reads,
// and reports whether there were any.
func dropUnreadLocals(blocks []*Block) (dropped bool) {
	read := map[*Symbol]bool{}
	for _, b := range blocks {
		walk(b.ops, func(o *op) {
			for c := range o.codes {
				for _, ref := range c.refs {
					read[ref] = read[ref] || o.kind != opSet || ref != o.local.refs[0]
				}
			}
		})
	}
	for _, b := range blocks {
		b.ops = remove(b.ops, func(o *op) bool {
			if o.kind != opSet || read[o.local.refs[0]] {
				return false
			}
			dropped = true
			return o.discard()
		})
	}
	return dropped
}
