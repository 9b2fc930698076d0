package main

import "github.com/btgen/btgen/rt"

const width, height = 8, 4

var arena = [height]string{
	"...#....",
	"...#....",
	"...#....",
	"........",
}

// Cell is a square of the arena.
type Cell struct{ X, Y int }

func (c Cell) isOpen() bool {
	return c.X >= 0 && c.X < width && c.Y >= 0 && c.Y < height && arena[c.Y][c.X] == '.'
}

func (c Cell) neighbors() [4]Cell {
	return [4]Cell{{c.X + 1, c.Y}, {c.X - 1, c.Y}, {c.X, c.Y + 1}, {c.X, c.Y - 1}}
}

// Path holds an array and not a slice, so that it is plain data: a tree that
// has one on its blackboard can be copied and saved.
type Path struct {
	Steps [width * height]Cell
	Len   int
}

// A question carries its ticket to the pathfinder, and the answer brings it back.
type (
	question struct {
		ticket     rt.Ticket
		from, goal Cell
	}
	answer struct {
		ticket rt.Ticket
		path   Path
		result rt.Status
	}
)

// pathfinder searches on a goroutine of its own. That goroutine never touches
// a tree, since a tree belongs to the goroutine that ticks it.
type pathfinder struct {
	questions chan question
	answers   chan answer
	open      int // the questions whose answers have not been collected
}

// startPathfinder starts the goroutine, which runs until close is called.
func startPathfinder() *pathfinder {
	const room = 8 // more than the game ever has open
	p := &pathfinder{questions: make(chan question, room), answers: make(chan answer, room)}
	go func() {
		for q := range p.questions {
			path, result := shortestPath(q.from, q.goal)
			p.answers <- answer{q.ticket, path, result}
		}
	}()
	return p
}

func (p *pathfinder) close() { close(p.questions) }

func (p *pathfinder) ask(q question) {
	p.open++
	p.questions <- q
}

// collect returns the next answer to an earlier frame's questions. It waits
// for it, so that every run tells the same story. A game that must not wait
// would use a select with a default case; the tree does not mind either way.
func (p *pathfinder) collect() (answer, bool) {
	if p.open == 0 {
		return answer{}, false
	}
	p.open--
	return <-p.answers, true
}

// shortestPath finds a way to a cell beside the goal, breadth first from the goal.
func shortestPath(from, goal Cell) (Path, rt.Status) {
	var (
		seen   [height][width]bool
		toward [height][width]Cell
		queue  [width * height]Cell
	)
	queue[0], seen[goal.Y][goal.X] = goal, true
	for head, tail := 0, 1; head < tail; head++ {
		for _, c := range queue[head].neighbors() {
			if c.isOpen() && !seen[c.Y][c.X] {
				seen[c.Y][c.X], toward[c.Y][c.X] = true, queue[head]
				queue[tail] = c
				tail++
			}
		}
	}
	var path Path
	if from == goal || !seen[from.Y][from.X] {
		return path, rt.Failure
	}
	for c := toward[from.Y][from.X]; c != goal; c = toward[c.Y][c.X] {
		path.Steps[path.Len] = c
		path.Len++
	}
	return path, rt.Success
}
