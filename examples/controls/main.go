// Controls shows a composite and a decorator of the host's own. A robot plans
// its path once a second, and tries its recoveries in turn when it is stuck.
package main

import (
	"fmt"
	"os"

	"github.com/btgen/btgen/rt"
)

func main() {
	tree := NewPorterTree(0)
	fmt.Println(deliver(&tree, &Robot{log: os.Stdout}))
}

// deliver ticks in simulated time until the tree is done.
func deliver(tree *PorterTree, r *Robot) rt.Status {
	for step(tree, r) == rt.Running {
	}
	return tree.LastResult()
}

func step(tree *PorterTree, r *Robot) rt.Status {
	dt := rt.Step(4)
	result := tree.Tick(r, dt)
	r.now += dt
	return result
}
