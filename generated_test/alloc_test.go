package generated

import (
	"reflect"
	"testing"
	"time"

	"github.com/btgen/btgen/generated_test/internal/boxed"
	"github.com/btgen/btgen/rt"
)

type savingTree[H any] interface {
	rt.Tree[H]
	rt.Traceable
	AppendBinary([]byte) ([]byte, error)
}

// checkNoAllocations counts over one long run, since an average would round a
// rare allocation away.
func checkNoAllocations[H any](t *testing.T, tree savingTree[H], agent *Agent, host H) {
	snapshot, active := make([]byte, 0, 1024), make([]rt.NodeID, 0, 128)
	allocations := testing.AllocsPerRun(1, func() {
		for i := range 3000 {
			agent.Advance()
			tree.Tick(host, step)
			tree.Complete(rt.Ticket{}, rt.Success)
			tree.AppendActive(active)
			if _, err := tree.AppendBinary(snapshot); err != nil {
				t.Fatal(err)
			}
			if i%97 == 0 {
				tree.Stop(host, rt.Timeout)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%T: %v allocations", tree, allocations)
	}
}

func TestWorkloadsAllocateNothing(t *testing.T) {
	agent := new(Agent)
	for _, tree := range []savingTree[*Agent]{
		new(NewGuardTree(1)), new(NewBossTree(1)), new(NewChainTree(1)), new(NewWideTree(1)),
		new(NewShallowTree(1)), new(NewDeepTree(1)),
	} {
		checkNoAllocations(t, tree, agent, agent)
	}
	for _, tree := range []savingTree[boxed.Agent]{
		new(boxed.NewGuardTree(1)), new(boxed.NewBossTree(1)), new(boxed.NewChainTree(1)), new(boxed.NewWideTree(1)),
	} {
		checkNoAllocations(t, tree, agent, boxed.Agent(agent))
	}
}

func TestEveryKindAllocatesNothing(t *testing.T) {
	tree, p := NewEverythingTree(1), new(puppet)
	tree.Vars.Since = time.Unix(1e9, 0).UTC()
	snapshot, active := make([]byte, 0, 1024), make([]rt.NodeID, 0, 128)
	allocations := testing.AllocsPerRun(1, func() {
		for range 20_000 {
			p.play(&tree, 1)
			tree.AppendActive(active)
			if _, err := tree.AppendBinary(snapshot); err != nil {
				t.Fatal(err)
			}
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
	for _, reason := range []rt.Status{rt.Interrupted, rt.Timeout, rt.AuthorityMismatch} {
		if p.cancelled[reason] == 0 {
			t.Errorf("nothing was cancelled as %v", reason)
		}
	}
	if p.answered == 0 {
		t.Error("no request was answered")
	}
}

func TestStateIsSmallAndHasNoPointers(t *testing.T) {
	if rt.Tracing {
		t.Skip("a traced tree points to its observer")
	}
	for typ, limit := range map[reflect.Type]uintptr{
		reflect.TypeFor[GuardTree](): 48, reflect.TypeFor[BossTree](): 256,
		reflect.TypeFor[ChainTree](): 16, reflect.TypeFor[WideTree](): 16,
	} {
		if typ.Size() > limit {
			t.Errorf("%v takes %d bytes, want at most %d", typ, typ.Size(), limit)
		}
		if hasPointers(typ) {
			t.Errorf("%v holds a pointer", typ)
		}
	}
}

func hasPointers(typ reflect.Type) bool {
	switch typ.Kind() {
	case reflect.Array:
		return hasPointers(typ.Elem())
	case reflect.Struct:
		for field := range typ.Fields() {
			if hasPointers(field.Type) {
				return true
			}
		}
		return false
	}
	return typ.Kind() > reflect.Complex128
}
