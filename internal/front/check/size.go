package check

import "github.com/btgen/btgen/ir"

// The limits, which docs/diagnostics.md states. They keep a few lines that
// multiply from taking minutes or gigabytes.
const (
	maxNodes      = 250_000   // in the trees of a file and those that it uses, subtrees expanded
	maxDecls      = 250_000   // in a file and those that it uses, with parameters and enum members
	maxDepth      = 2_000     // of a tree, subtrees expanded
	maxExprTerms  = 25_000    // in one expression, arguments put in
	maxTerms      = 2_000_000 // in all expressions, labels and private vars
	maxParams     = 1_000     // of one declaration, and fields in one struct
	maxConstChain = 100       // of consts that wait for later ones
	maxUsedFiles  = 500       // that one file uses, directly or not
	maxUsedNames  = 1_000_000 // each counted once for every used file that sees it

	bytesPerTerm = 64 // of a string or label
)

// size is how large a branch is once its subtree calls are expanded.
type size struct {
	nodes, depth int
	terms        int   // as written; what arguments add is counted as they are put in
	slow         *node // the first node that may not finish at once
}

// add returns a + b, but stops growing far above every limit.
func add(a, b int) int { return min(a+b, 1<<29) }

func (s *size) include(other size) {
	s.nodes, s.terms = add(s.nodes, other.nodes), add(s.terms, other.terms)
	s.depth = max(s.depth, other.depth)
	if s.slow == nil {
		s.slow = other.slow
	}
}

// measure finds the size of each template, and any cycle of calls.
func (u *unit) measure() {
	var path []step
	var walk func(t *template)
	walk = func(t *template) {
		t.entered = len(path) + 1
		for _, call := range t.calls {
			path = append(path, step{t.name, call.Pos})
			if call.callee.entered == 0 {
				walk(call.callee)
			} else if !call.callee.measured {
				u.cycle(codeSubtreeCycle, "subtrees call each other in a cycle", "calls", path[call.callee.entered-1:]).
					fix("recursion is not possible; loop with repeat, retry or a machine")
			}
			path = path[:len(path)-1]
		}
		if t.root != nil {
			t.size = sizeOf(t.root)
		}
		for _, v := range t.vars {
			t.size.terms = add(t.size.terms, 1+textTerms(v.standIn.Name, v.standIn.Init.String)+termsOf(v.init))
		}
		t.measured = true
	}
	for _, t := range u.templates {
		if t.entered == 0 {
			walk(t)
		}
	}
	for _, t := range u.templates {
		u.current = t
		for _, exit := range t.exits {
			u.checkExit(exit, exit)
		}
	}
	u.current = nil
}

// sizeOf counts each child of a call once. Further copies are counted as they are made.
func sizeOf(n *node) size {
	if n.slot != nil {
		return size{}
	}
	s := size{nodes: 1, terms: textTerms(n.Name, n.Label, n.Text) + len(n.vars) + len(n.Gotos)}
	for _, c := range n.counts {
		s.terms += termsOf(c.Expr)
	}
	for _, e := range n.Exprs() {
		s.terms += termsOf(e)
	}
	if n.TakesTime() {
		s.slow = n
	}
	for _, child := range n.children {
		s.include(sizeOf(child))
	}
	if n.callee != nil {
		s.include(n.callee.size)
	}
	s.depth++
	n.terms = s.terms
	return s
}

// checkExit reports what may not finish at once at or below n, which is in an
// exit, on or when group.
func (u *unit) checkExit(group, n *node) {
	switch {
	case n.slot != nil: // Its child is checked as it is put in.
	case n.TakesTime():
		u.slowExit(group, n, n)
	case n.callee != nil && n.callee.size.slow != nil:
		slow := n.callee.size.slow
		u.slowExit(group, n, slow).note(slow.Pos, "because of this %s", slow.Word())
	default:
		for _, child := range n.children {
			u.checkExit(group, child)
		}
	}
}

// slowExit reports n, which can be running because cause can.
func (u *unit) slowExit(group, n, cause *node) *finding {
	name, fix := "exit", "use a command, or do the work in a state of its own"
	switch group.Kind {
	case ir.On:
		name, fix = "on("+group.Text+")", "use a command, or do the work after the try"
	case ir.When:
		name, fix = "when", "use a command; for a reaction that takes time, put a guard in a selector(abort: lower_priority)"
	}
	switch {
	case cause.SkipWaits:
		fix = "remove skipped: wait, which waits for a later tick"
	case cause.Next == ir.NextPass && cause.Kind.Info().Class == ir.Composite:
		fix = "remove next: pass, which waits for another pass"
	}
	return u.errorf(n.Pos, codeSlowExit, "%s may hold only nodes that finish at once, and %s can be running", name, n.Word()).fix("%s", fix)
}

func textTerms(texts ...string) int {
	bytes := 0
	for _, text := range texts {
		bytes += len(text)
	}
	return bytes / bytesPerTerm
}

// ownTerms returns the size of e without its operands.
func ownTerms(e *ir.Expr) int { return 1 + textTerms(e.Value.String) }

func termsOf(e *ir.Expr) int {
	terms := 0
	if e != nil {
		e.Walk(func(e *ir.Expr) { terms += ownTerms(e) })
	}
	return terms
}

// isRoot reports whether t is expanded on its own: a tree is, and so is a
// subtree that its file never calls, so that it too is checked in full.
func (t *template) isRoot() bool { return !t.subtree || !t.reached }

// fits reports whether u and the files that it uses may be expanded.
func (u *unit) fits() bool {
	var trees, subtrees size
	for _, used := range u.closure {
		for _, t := range used.templates {
			if !t.isRoot() {
				continue
			}
			total := &trees
			if t.subtree {
				total = &subtrees
			} else {
				// Each tree's generated code lists the whole blackboard.
				total.terms = add(total.terms, used.blackboardSize())
			}
			total.include(t.size)
			if !u.within(t, *total) {
				return false
			}
		}
	}
	return true
}

func (u *unit) blackboardSize() int {
	count := 0
	for _, used := range u.closure {
		count += len(used.file.Vars) + len(used.file.Params) + len(used.file.Events) + used.queueVars
	}
	return count
}

// within checks the total that t has just been added to.
func (u *unit) within(t *template, total size) bool {
	pos, what := t.decl.Name.Pos, t.decl.Keyword+" "+t.name
	switch {
	case total.nodes > maxNodes:
		if t.size.nodes <= maxNodes {
			what += ", with those before it,"
		}
		u.errorf(pos, codeTooLarge, "%s is too large: it expands past the limit of %d nodes", what, maxNodes).
			fix("each call of a subtree copies it; call large subtrees from fewer places, or loop with repeat")
	case total.depth > maxDepth:
		u.errorf(pos, codeTooLarge, "%s is too deep: it expands past the limit of %d levels", what, maxDepth).
			fix("shorten the chain of subtrees that call each other")
	case total.terms > maxTerms:
		u.tooManyTerms(pos)
	default:
		return true
	}
	return false
}

func (r *reporter) tooManyTerms(pos ir.Pos) *finding {
	return r.errorf(pos, codeTooLarge, "the graph is too large: its expressions and labels expand past the limit of %d terms", maxTerms).
		fix("compute long expressions in a query, or keep their values in vars")
}

func (r *reporter) exprTooLarge(pos ir.Pos) *finding {
	return r.errorf(pos, codeTooLarge, "the expression is too large: it expands past the limit of %d terms", maxExprTerms).
		fix("each use of a parameter copies its argument; keep the value in a var, or compute it in a query")
}
