package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

const (
	maxErrors   = 100  // for one file
	maxWarnings = 1000 // for one file, and as many hints
	maxNotes    = 8    // of one chain of calls or uses
)

// reporter collects the findings of one file.
type reporter struct {
	files    map[string]*parse.File // the checker's
	muted    bool                   // nothing is reported
	findings []*finding
	reported map[findingKey]bool
	errors   int
	others   map[diag.Severity]int
	compared int
	current  *template // the body that is being checked
}

// findingKey is what makes two findings the same, so that a subtree's mistake is
// reported once however often the subtree is called.
type findingKey struct {
	pos  ir.Pos
	code diag.Code
}

func keyOf(pos ir.Pos, code diag.Code) findingKey { return findingKey{pos.To(0), code} }

// finding is a diagnostic that is being put together. Its methods do nothing
// on nil, which stands for one that is not reported.
type finding struct {
	diag.Diagnostic
	file *parse.File
	in   *template // its call sites are added last, since they may be in files yet to come
}

func (r *reporter) errorf(pos ir.Pos, code diag.Code, format string, args ...any) *finding {
	return r.report(diag.Error, pos, code, format, args...)
}

func (r *reporter) warnf(pos ir.Pos, code diag.Code, format string, args ...any) *finding {
	return r.report(diag.Warning, pos, code, format, args...)
}

func (r *reporter) report(severity diag.Severity, pos ir.Pos, code diag.Code, format string, args ...any) *finding {
	if r.muted || r.full() || r.others[severity] >= maxWarnings || r.reported[keyOf(pos, code)] {
		return nil
	}
	if r.reported == nil {
		r.reported, r.others = map[findingKey]bool{}, map[diag.Severity]int{}
	}
	r.reported[keyOf(pos, code)] = true
	f := &finding{diag.Diagnostic{Pos: pos, Severity: severity, Code: code, Message: fmt.Sprintf(format, args...)}, r.files[pos.Filename], r.current}
	r.findings = append(r.findings, f)
	if severity != diag.Error {
		r.others[severity]++
	} else if r.errors++; r.full() {
		f.Code, f.Message, f.Fix, f.in = codeTooManyErrors, "too many errors", "mend those that are shown, and check again", nil
		return nil
	}
	return f
}

// full reports whether there are so many errors that checking may stop.
func (r *reporter) full() bool { return r.errors > maxErrors }

func (f *finding) fix(format string, args ...any) *finding {
	if f != nil {
		f.Fix = fmt.Sprintf(format, args...)
	}
	return f
}

func (f *finding) note(pos ir.Pos, format string, args ...any) *finding {
	if f != nil {
		f.Notes = append(f.Notes, diag.Note{Pos: pos, Message: fmt.Sprintf(format, args...)})
	}
	return f
}

// calledFrom adds the subtree calls that led to n, which is an expanded node.
func (f *finding) calledFrom(n *ir.Node) *finding {
	if f == nil {
		return nil
	}
	calls := callsAbove(n)
	if len(calls) > maxNotes { // The two ends of a long chain say most.
		calls = slices.Delete(calls, maxNotes/2, len(calls)-maxNotes/2)
	}
	for _, call := range calls {
		f.Notes = append(f.Notes, callNote(call.Name, call.Pos))
	}
	return f
}

// callsAbove returns the subtree calls that lead to n, the innermost first.
func callsAbove(n *ir.Node) (calls []*ir.Node) {
	for n = n.Parent; n != nil; n = n.Parent {
		if n.Kind == ir.Subtree {
			calls = append(calls, n)
		}
	}
	return calls
}

func callNote(subtree string, at ir.Pos) diag.Note {
	return diag.Note{Pos: at, Message: "in subtree " + subtree + ", called here"}
}

// step is one link of a cycle: a name, and the place where it names the next.
type step struct {
	name string
	pos  ir.Pos
}

// cycle reports a cycle at the step that closes it.
func (r *reporter) cycle(code diag.Code, message, verb string, steps []step) *finding {
	var names []string
	var notes []diag.Note
	for i := 0; i < len(steps); i++ {
		if i == maxNotes/2 && len(steps) > maxNotes {
			names = append(names, fmt.Sprintf("(%d more)", len(steps)-maxNotes))
			i = len(steps) - maxNotes/2
		}
		s, next := steps[i], steps[(i+1)%len(steps)]
		names = append(names, s.name)
		notes = append(notes, diag.Note{Pos: s.pos, Message: s.name + " " + verb + " " + next.name})
	}
	f := r.errorf(steps[len(steps)-1].pos, code, "%s: %s -> %s", message, strings.Join(names, " -> "), steps[0].name)
	if f != nil {
		f.Notes, f.in = notes, nil
	}
	return f
}

// diagnostics returns the findings, each with one chain of calls that reaches it.
func (r *reporter) diagnostics() diag.List {
	list := make(diag.List, len(r.findings))
	for i, f := range r.findings {
		var calls []diag.Note
		var seen []*template
		for t := f.in; t != nil && t.caller != nil && len(seen) < maxNotes && !slices.Contains(seen, t); t = t.caller {
			seen = append(seen, t)
			calls = append(calls, callNote(t.name, t.calledAt))
		}
		list[i] = f.Diagnostic
		list[i].Notes = slices.Concat(f.Notes, calls)
	}
	return list
}

// orList returns words as "a, b or c".
func orList(words []string) string {
	if len(words) > 2*maxNotes {
		return strings.Join(words[:maxNotes], ", ") + " and so on"
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

// article returns a noun with "a" or "an" before it.
func article(noun string) string {
	if noun != "" && strings.ContainsRune("aeiouAEIOU", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}
