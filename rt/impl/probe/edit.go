//go:build bttrace || btreload

package probe

import (
	"reflect"
	"slices"
	"sync"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt/impl"
)

// edit is what a program has besides, if it is not the one that was built.
type edit struct {
	program *program
	shared  []sharedVar
	events  map[string]*ir.Event // by the name that each has in the build
	blank   *held                // of a tree in which nothing runs

	// A session holds the vars in two structs: those of the Vars, for when it works for
	// no tree, and the others. These have their initial values.
	standIns, others reflect.Value

	moves sync.Map // from an older *program to its *interp.Move
}

// sharedVar is a var that lives in the generated Vars, where the host can reach it.
type sharedVar struct{ slot, built int }

func (e *edit) moveFrom(old *program) *interp.Move {
	m, ok := e.moves.Load(old)
	if !ok {
		m, _ = e.moves.LoadOrStore(old, interp.NewMove(old.Program, e.program.Program))
	}
	return m.(*interp.Move)
}

func isPlain(t ir.Type) bool { return t.Kind != ir.Go }

func (e *edit) isShared(slot int) bool {
	return slices.ContainsFunc(e.shared, func(v sharedVar) bool { return v.slot == slot })
}

// ownVars is a session's room for the vars of an edited graph.
type ownVars struct {
	edit             *edit
	standIns, others reflect.Value   // as in edit
	refs             []reflect.Value // their fields, by slot
}

func (e *edit) newVars() ownVars {
	v := ownVars{edit: e, standIns: reflect.New(e.standIns.Type()).Elem(), others: reflect.New(e.others.Type()).Elem()}
	v.refs = e.fieldsOf(v.standIns, v.others)
	return v
}

// fieldsOf returns the fields of the two structs, by slot.
func (e *edit) fieldsOf(standIns, others reflect.Value) (refs []reflect.Value) {
	var used [2]int
	for slot := range e.program.vars {
		i := impl.Word(e.isShared(slot))
		refs = append(refs, [...]reflect.Value{others, standIns}[i].Field(used[i]))
		used[i]++
	}
	return refs
}

// reset gives the vars their initial values.
func (v *ownVars) reset() {
	v.standIns.Set(v.edit.standIns)
	v.others.Set(v.edit.others)
}

// copy returns a copy of the vars that a tree does not have in its Vars.
func (v *ownVars) copy() reflect.Value {
	c := reflect.New(v.others.Type()).Elem()
	c.Set(v.others)
	return c
}

// set undoes copy. Without a copy, it changes nothing.
func (v *ownVars) set(copied reflect.Value) {
	if copied.IsValid() {
		v.others.Set(copied)
	}
}
