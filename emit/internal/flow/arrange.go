package flow

import "slices"

// The limits on writing a block in place of the one jump to it.
const (
	maxNesting = 3
	smallBlock = 24
)

// arrange makes one function read as a person would write it: a block that is
// only jumped to from one place stands there, and a jump to the next block is
// left out. It returns the blocks that remain.
func arrange(blocks []*Block) []*Block {
	a := arranger{blocks: blocks, moved: map[*Block]bool{}}
	var kept []*Block
	for _, b := range blocks {
		if !a.moved[b] {
			b.ops = a.absorb(b, b.ops, 0)
			kept = append(kept, b)
		}
	}
	kept = slices.DeleteFunc(kept, func(b *Block) bool { return b.jumps == 0 && isReturn(b) && b.order > 0 })
	for i := range len(kept) - 1 {
		fallInto(kept[i], kept[i+1])
	}
	return kept
}

type arranger struct {
	blocks []*Block
	moved  map[*Block]bool
}

func isReturn(b *Block) bool {
	return len(b.ops) == 1 && b.ops[0].kind == opReturn && b.ops[0].code.Cost() <= 1
}

// absorb returns ops, which belong to b, with blocks written in place of jumps.
func (a *arranger) absorb(b *Block, ops []op, depth int) []op {
	for i := 0; i < len(ops); i++ {
		o := ops[i]
		for j := range o.arms {
			o.arms[j].ops = a.absorb(b, o.arms[j].ops, depth+1)
		}
		if to := o.target; o.kind == opGoto && to.part == b.part && (isReturn(to) || a.movable(b, to, depth)) {
			to.jumps--
			a.moved[to] = !isReturn(to)
			ops = append(ops[:i:i], to.ops...)
			i--
		}
	}
	return ops
}

func (a *arranger) movable(from, to *Block, depth int) bool {
	switch {
	case to.jumps > 1 || to.entry != 0 || to.order <= from.order || depth > maxNesting:
		return false
	case to.section == Hot:
		return true
	}
	return to.section == Main && to.ops[0].kind != opComment && cost(to.ops) <= smallBlock
}

// fallInto removes b's jump to the block that follows it.
func fallInto(b, next *Block) {
	last := len(b.ops) - 1
	if b.ops[last].target == next {
		b.ops = b.ops[:last]
		next.jumps--
		return
	}
	// "if c { goto next }; rest" is "if !c { rest }".
	for i := last - 1; i >= 0; i-- {
		o := b.ops[i]
		if o.kind != opBranch {
			continue
		}
		test, simple := o.test()
		if simple && len(o.arms[0].ops) == 1 && o.arms[0].ops[0].target == next && cost(b.ops[i+1:]) <= smallBlock {
			b.ops = append(b.ops[:i:i], op{kind: opBranch, ladder: true, arms: []arm{{[]Code{test.Not()}, b.ops[i+1:]}}})
			next.jumps--
		}
		return
	}
}

// test returns the condition of a branch that can be written as a lone if.
func (o *op) test() (Code, bool) {
	if len(o.arms) != 1 || len(o.arms[0].values) == 0 {
		return Code{}, false
	}
	test, more := o.arms[0].values[0], o.arms[0].values[1:]
	if !o.code.none() {
		return o.code.Op("==", test), len(more) == 0
	}
	for _, value := range more {
		test = test.Op("||", value)
	}
	return test, true
}
