package generated

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/btgen/btgen/rt"
	"github.com/btgen/btgen/rt/impl"
)

func panicOf(f func()) (message string) {
	defer func() { message = fmt.Sprint(recover()) }()
	f()
	return ""
}

func TestTickOnAZeroValueNamesTheConstructor(t *testing.T) {
	var tree GuardTree
	if got := panicOf(func() { tree.Tick(new(Agent), step) }); !strings.Contains(got, "NewGuardTree") {
		t.Errorf("panic: %s", got)
	}
}

func TestTickFromALeafPanicsAndResetRecovers(t *testing.T) {
	tree, p := NewEverythingTree(1), new(puppet)
	p.inLeaf = func() { tree.Tick(p, step) }
	if got := panicOf(func() { p.play(&tree, 500) }); !strings.Contains(got, "from inside a leaf") {
		t.Fatalf("panic: %s", got)
	}
	if _, err := tree.MarshalBinary(); err == nil {
		t.Error("a tree was saved in the middle of a tick")
	}

	p.inLeaf, tree.Vars.Ammo = nil, 77
	tree.Reset()
	if tree.Vars.Ammo != 77 || tree.LastResult() != rt.None || len(tree.AppendActive(nil)) > 0 {
		t.Errorf("after Reset: ammo %d, last result %v, active %v", tree.Vars.Ammo, tree.LastResult(), tree.AppendActive(nil))
	}
	if p.play(&tree, 1); tree.LastResult() == rt.None {
		t.Error("the tree does not tick again")
	}
}

func ExampleGuardTree_AppendActive() {
	tree, agent := NewGuardTree(0), &Agent{clock: 20}
	tree.Tick(agent, step)
	for _, id := range tree.AppendActive(nil) {
		fmt.Println(tree.Graph().Node(id))
	}
	// Output:
	// selector "choose the next job" (guard.bt:5)
	// sequence "return to the post" (guard.bt:12)
	// time_limit "reach in time" (guard.bt:14)
	// action walk_to_post (guard.bt:14)
}

func TestACrowdCanBeSplitOverGoroutines(t *testing.T) {
	const size = 64
	play := func(parts int) uint64 {
		agents, trees, puppets := NewAgents(size), make([]BossTree, size), make([]puppet, size)
		var crowd sync.WaitGroup
		for part := range parts {
			crowd.Go(func() {
				for i := part * size / parts; i < (part+1)*size/parts; i++ {
					trees[i], puppets[i].dice = NewBossTree(uint64(i)), impl.Random(i)
					for range 300 {
						agents[i].Advance()
						trees[i].Tick(&agents[i], step)
					}
					puppets[i].play(new(NewEverythingTree(uint64(i))), 300) // Its requests draw tickets.
					agents[i].note(int(puppets[i].sum))
				}
			})
		}
		crowd.Wait()
		return Checksum(agents)
	}
	if one, two := play(1), play(2); one != two {
		t.Errorf("checksum %x on one goroutine, and %x on two", one, two)
	}
}

// The compiler stops inlining into a function that it finds big, which the
// emitter must foresee.
func TestLeavesAreInlined(t *testing.T) {
	report, err := exec.Command("go", "build", "-gcflags=-m=2", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, report)
	}
	for _, line := range regexp.MustCompile(`(?m)^.*_bt\.go:.*considered 'big'.*$`).FindAll(report, -1) {
		t.Errorf("%s", line)
	}
	for _, file := range []string{"guard", "boss", "chain"} {
		if !regexp.MustCompile(file + `_bt\.go:.*inlining call to \(\*Agent\)\.(Perform|Flee)`).Match(report) {
			t.Errorf("%s: no action is inlined", file)
		}
	}
}
