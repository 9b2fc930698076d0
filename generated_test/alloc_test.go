package generated

import (
	"testing"
	"time"

	"github.com/btgen/btgen/rt"
)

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
