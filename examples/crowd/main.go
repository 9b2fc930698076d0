// Crowd ticks 100,000 sheep sixty times a second on one goroutine, and prints
// the share of each frame that they take.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"time"
	"unsafe"

	"github.com/btgen/btgen/rt"
)

const framesPerSecond = 60

func main() {
	size := flag.Uint("agents", 100_000, "how many sheep there are")
	length := flag.Uint("seconds", 5, "how long to run")
	flag.Parse()

	p, frame := newPasture(*size), rt.Step(framesPerSecond)
	fmt.Printf("%d sheep of %d bytes each, of which the tree takes %d\n", *size, unsafe.Sizeof(Sheep{}), unsafe.Sizeof(SheepTree{}))
	frames := time.Tick(frame)
	for second := range *length {
		var busy time.Duration
		for range framesPerSecond {
			<-frames
			start := time.Now()
			p.update(frame)
			busy += time.Since(start)
		}
		doing := p.census()
		fmt.Printf("%2ds  %4.1f%% of the frame (%.2f ms)   grazing %d, resting %d, seeking water %d, fleeing %d\n",
			second+1, 100*busy.Seconds(), busy.Seconds()*1000/framesPerSecond,
			doing["graze"], doing["rest"], doing["seek_water"], doing["flee"])
	}
}

type pasture struct {
	flock []Sheep
	wolf  float32
}

func newPasture(size uint) *pasture {
	p, random := &pasture{flock: make([]Sheep, size)}, rand.New(rand.NewPCG(1, 2))
	for i := range p.flock {
		p.flock[i] = Sheep{tree: NewSheepTree(random.Uint64()), place: pastureLength * random.Float32(), Thirst: 25 * random.Float32()}
	}
	return p
}

func (p *pasture) update(dt time.Duration) {
	if p.wolf += wolfSpeed * seconds(dt); p.wolf > pastureLength {
		p.wolf = 0
	}
	for i := range p.flock {
		p.flock[i].Update(p.wolf, dt)
	}
}

// census counts the sheep by the label or name of the leaf that is running.
func (p *pasture) census() map[string]int {
	doing := map[string]int{}
	var path []rt.NodeID
	for i := range p.flock {
		tree := &p.flock[i].tree
		if path = tree.AppendActive(path[:0]); len(path) > 0 {
			leaf := tree.Graph().Node(path[len(path)-1])
			doing[cmp.Or(leaf.Label, leaf.Name)]++
		}
	}
	return doing
}
