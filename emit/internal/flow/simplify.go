package flow

import "slices"

// simplify returns the blocks that can run, without the assignments that are
// never read and the jumps and tests that change nothing.
func simplify(blocks []*Block) []*Block {
	// Each pass can uncover work for the others. A fixed number of rounds keeps
	// the time linear; what they miss is only untidy.
	for range 3 {
		blocks = reachable(blocks)
		dropDeadAssignments(blocks)
		threadJumps(blocks)
		for _, b := range blocks {
			b.ops = prune(b.ops, nil)
		}
	}
	blocks = reachable(blocks)
	dropDeadAssignments(blocks)
	for dropUnreadLocals(blocks) { // Go refuses a local that is only written.
	}
	return blocks
}

// reachable returns the blocks that can run, and notes their sources.
func reachable(blocks []*Block) []*Block {
	for i, b := range blocks {
		b.seen, b.sources = i == 0, b.sources[:0]
	}
	for work := []*Block{blocks[0]}; len(work) > 0; {
		b := work[len(work)-1]
		work = work[:len(work)-1]
		if !ended(b.ops) {
			panic("flow: block " + b.name + " has no end")
		}
		walk(b.ops, func(o *op) {
			if to := o.target; o.kind == opGoto {
				if to.sources = append(to.sources, b); !to.seen {
					to.seen, work = true, append(work, to)
				}
			}
		})
	}
	return slices.DeleteFunc(blocks, func(b *Block) bool { return !b.seen })
}

func remove(ops []op, unwanted func(*op) bool) []op {
	kept := ops[:0]
	for i := range ops {
		if !unwanted(&ops[i]) {
			for j := range ops[i].arms {
				ops[i].arms[j].ops = remove(ops[i].arms[j].ops, unwanted)
			}
			kept = append(kept, ops[i])
		}
	}
	return kept
}

// onlyJump returns where ops jump if that is all they do, and otherwise nil.
func onlyJump(ops []op) *Block {
	for _, o := range ops {
		if o.kind != opComment {
			return o.target
		}
	}
	return nil
}

// introduces reports whether b is a comment on the block that it runs on into.
func introduces(b, next *Block) bool {
	return b.section == Main && b.ops[0].kind == opComment && next.order == b.order+1
}

// threadJumps makes each jump to a jump go straight to where it ends.
func threadJumps(blocks []*Block) {
	for i, b := range blocks {
		b.order, b.final = i, nil
	}
	var chain []*Block
	resolve := func(b *Block) *Block {
		chain = chain[:0]
		for b.final == nil {
			b.final = b // This also ends a cycle.
			chain = append(chain, b)
			if next := onlyJump(b.ops); next != nil && !introduces(b, next) {
				b = next
			}
		}
		end := b.final
		for _, link := range chain {
			link.final = end
		}
		return end
	}
	for _, b := range blocks {
		walk(b.ops, func(o *op) {
			if o.kind == opGoto {
				o.target = resolve(o.target)
			}
		})
	}
}

// prune removes the arms that do what would be done without them. If what
// follows ops is only a jump, next is its target.
func prune(ops []op, next *Block) []op {
	for i := len(ops) - 1; i >= 0; i-- {
		o := &ops[i]
		if o.kind == opBranch {
			for j := range o.arms {
				o.arms[j].ops = prune(o.arms[j].ops, next)
			}
			idle := func(a arm) bool { return len(a.ops) == 0 || next != nil && onlyJump(a.ops) == next }
			if !o.code.none() { // The cases of a tag exclude each other.
				o.arms = slices.DeleteFunc(o.arms, idle)
			}
			for len(o.arms) > 0 && idle(o.arms[len(o.arms)-1]) {
				o.arms = o.arms[:len(o.arms)-1]
			}
			if !o.ladder {
				o.arms = mergeArms(o.arms)
			}
		}
		if o.kind != opComment && (o.kind != opBranch || len(o.arms) > 0) {
			next = o.target
		}
	}
	return slices.DeleteFunc(ops, func(o op) bool { return o.kind == opBranch && len(o.arms) == 0 })
}

// mergeArms makes one case of neighbours that jump to the same place.
func mergeArms(arms []arm) []arm {
	merged := arms[:0]
	for _, a := range arms {
		if last := len(merged) - 1; last >= 0 && onlyJump(a.ops) != nil && onlyJump(a.ops) == onlyJump(merged[last].ops) {
			merged[last].values = slices.Concat(merged[last].values, a.values)
		} else {
			merged = append(merged, a)
		}
	}
	return merged
}
