package view

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/edit"
	"github.com/btgen/btgen/internal/front/load"
	"github.com/btgen/btgen/internal/front/source"
	"github.com/btgen/btgen/internal/show/page"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/parse"
)

// An operation is a kind of edit.
type operation string

// These operations save a field of the item Keys[0], where an empty Value removes the value.
const (
	opArgument operation = "argument" // the argument Name
	opLabel    operation = "label"
	opValue    operation = "value"  // that of a var, param or const
	opType     operation = "type"   // that of a declaration, or of its parameter Name
	opRename   operation = "rename" // a declaration, its parameter or member Name, or what a node's argument Name declares
)

// These operations change the shape of a graph.
const (
	opInsert    operation = "insert"    // adds the nodes that Value spells at Target
	opMove      operation = "move"      // takes Keys to Target
	opDuplicate operation = "duplicate" // copies Keys behind the last of them
	opDelete    operation = "delete"
	opWrap      operation = "wrap" // puts Keys inside a new node Name
	opUnwrap    operation = "unwrap"
	opKind      operation = "kind"    // makes Keys[0] a Name
	opSwitch    operation = "switch"  // switches Keys off, or on again
	opExtract   operation = "extract" // makes Keys the subtree Name
	opDeclare   operation = "declare" // declares the Keyword Name in the file of Keys[0], and with a Target adds it there
	opAddPart   operation = "add"     // gives Keys[0] the parameter or member Name
	opDropPart  operation = "drop"    // takes the parameter Name from it
	opFix       operation = "fix"     // applies the fix of the diagnostic whose place is Name and message is Value
	opRevert    operation = "revert"  // takes back Step, which undoes an edit and redoes an undo
)

// A change is an edit that the page asks for.
type change struct {
	Op                   operation
	Keys                 []key
	Target               key
	Where                where
	Keyword, Name, Value string
	Step                 key
	Insist               bool // the field is saved even if that adds errors, or leaves an old name in other files
}

func (e change) isField() bool {
	return slices.Contains([]operation{opArgument, opLabel, opValue, opType, opRename}, e.Op)
}

// An outcome is the answer to a change.
type outcome struct {
	File  *fileView `json:"file"`
	Step  key       `json:"step,omitempty"`  // by which it can be reverted, unless it changed nothing
	Added []key     `json:"added,omitempty"` // the outermost of the items that are new
}

// texts holds the new text of each file that a change touches.
type texts map[*sourceFile]string

var errGone = errors.New("this is no longer in the file")

// edit makes a change to the files as they are now on disk.
func (s *Server) edit(e change) (*outcome, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refresh()
	d := s.doc
	var changed texts
	var err error
	switch e.Op {
	case opRevert:
		changed, err = s.history.revert(d, e.Step)
	case opFix:
		changed, err = d.fix(e.Name, e.Value)
	default:
		changed, err = d.change(e)
	}
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(changed, func(f *sourceFile, text string) bool { return text == f.syntax.Text })
	if len(changed) == 0 {
		return &outcome{File: d.view()}, nil
	}
	contents := map[string][]byte{}
	for f, text := range changed {
		if reason := f.unwritable(); reason != "" {
			return nil, errors.New(reason)
		}
		if e.Op != opRevert {
			text = keepFormat(f.syntax, text)
			changed[f] = text
		}
		contents[f.path] = append([]byte{}, source.Encode(f.bytes, text)...)
	}
	next := readDocument(d.path, d.options, contents)
	if err := d.refuseNewErrors(next); err != nil && e.isField() && !e.Insist {
		return nil, err
	}
	if err := d.write(contents); err != nil {
		return nil, err
	}
	next.inherit(d, e.isField())
	s.doc = next
	s.history.add(next.lastKey, changed)
	return &outcome{File: next.view(), Step: next.lastKey, Added: next.added(d.lastKey, e)}, nil
}

// keepFormat formats the new text of a file that was formatted, so that a block
// which has outgrown its line is broken as btgen fmt would.
func keepFormat(old *parse.File, text string) string {
	if old.Broken || string(parse.Format(old)) != old.Text {
		return text
	}
	if file, list := parse.Parse(old.Name, text, nil); list == nil {
		return string(parse.Format(file))
	}
	return text
}

// added returns the outermost items with keys above last, but looks through a
// group that was only made to hold what the user asked for.
func (d *document) added(last key, e change) (keys []key) {
	isNew := func(it *item) bool { return it.key > last }
	isHolder := func(it *item) bool {
		around := slices.ContainsFunc(it.children, func(child *item) bool { return !isNew(child) })
		return (e.Target != 0 || e.Op == opDuplicate) && (around || d.is(it, ir.Run) && !strings.HasPrefix(e.Value, it.word))
	}
	for _, it := range d.items[1:] {
		if isNew(it) && !isHolder(it) && (!isNew(it.parent) || isHolder(it.parent)) {
			keys = append(keys, it.key)
		}
	}
	return keys
}

// refuseNewErrors lets the errors stand that the files already have, so that they
// can be fixed one at a time. A call may lack an argument, which is another field's.
func (d *document) refuseNewErrors(next *document) error {
	known := map[string]int{}
	for _, problem := range d.diagnostics {
		known[problem.Message]++
	}
	lacking := slices.ContainsFunc(d.diagnostics, lacksArgument)
	for _, problem := range next.diagnostics {
		if known[problem.Message]--; problem.Severity == diag.Error && known[problem.Message] < 0 && !(lacking && lacksArgument(problem)) {
			return &page.Error{Status: http.StatusPreconditionFailed, Message: strings.TrimSpace(problem.Message + "\n" + problem.Fix)}
		}
	}
	return nil
}

func lacksArgument(problem diag.Diagnostic) bool {
	return strings.HasPrefix(problem.Message, "missing argument")
}

// change returns what an edit does to the text of the files.
func (d *document) change(e change) (texts, error) {
	items, err := d.resolve(e.Keys)
	if err != nil {
		return nil, err
	}
	file, target := d.main, d.byKey[e.Target]
	switch {
	case len(items) > 0:
		file = items[0].source
	case target != nil:
		file = target.source
	}
	if reason := file.locked(); reason != "" {
		return nil, errors.New(reason)
	}
	if (e.Target != 0 || e.Op == opInsert || e.Op == opMove) && (target == nil || target.source != file) {
		return nil, errGone
	}
	w := &writer{document: d, Draft: &edit.Draft{File: edit.File{File: file.syntax}}}
	switch {
	case e.Op == opDeclare:
		err = w.declare(e, target)
	case e.Op == opInsert:
		err = w.insert(target, e.Where, e.Value)
	case len(items) == 0:
		err = errors.New("nothing is selected")
	case e.Op == opRename:
		return d.rename(items[0], e)
	case e.Op == opDelete:
		w.delete(items)
	case items[0].node == nil:
		err = w.changeDecl(e, items[0].decl)
	default:
		err = w.changeNodes(e, items, target)
	}
	return texts{file: w.Text}, cmp.Or(err, w.Err)
}

// A writer makes one change to one file of a document.
type writer struct {
	*document
	*edit.Draft
}

// resolve returns the items that keys name, in the order of the text and without
// those that are inside others.
func (d *document) resolve(keys []key) ([]*item, error) {
	var items []*item
	for _, k := range keys {
		it := d.byKey[k]
		if it == nil {
			return nil, errGone
		}
		if items = append(items, it); it.source != items[0].source || (it.node == nil) != (items[0].node == nil) {
			return nil, errors.New("these cannot be edited together")
		}
	}
	slices.SortFunc(items, func(a, b *item) int { return a.syntax().Span().Offset - b.syntax().Span().Offset })
	var outer []*item
	for _, it := range items {
		if len(outer) == 0 || !outer[len(outer)-1].holds(it) {
			outer = append(outer, it)
		}
	}
	return outer, nil
}

// fix applies the edits of a diagnostic, which may be one of syntax.
func (d *document) fix(at, message string) (texts, error) {
	for _, problem := range d.diagnostics {
		if exactPlace(problem) == at && problem.Message == message && problem.Edits != nil {
			return d.apply(problem.Edits)
		}
	}
	return nil, errGone
}

// apply returns the texts after edits that may be in several files.
func (d *document) apply(edits []diag.Edit) (texts, error) {
	byFile := map[*sourceFile][]diag.Edit{}
	for _, e := range edits {
		f := d.sources[load.Abs(e.Filename)]
		if f == nil || f.syntax == nil {
			return nil, fmt.Errorf("%s cannot be edited here", e.Filename)
		}
		byFile[f] = append(byFile[f], e)
	}
	changed := texts{}
	for f, edits := range byFile {
		changed[f] = edit.Apply(f.syntax.Text, edits)
	}
	return changed, nil
}
