package main

import (
	bt "github.com/joeycumines/go-behaviortree"

	"github.com/btgen/btgen/rt"
)

func (b *builder) sequence(children ...task) task {
	t := b.inOrder(bt.Sequence, bt.Success, children)
	// No workload has an entry test of more than two parts.
	if t.test = children[0].test; children[0].isTest && children[1].test != nil {
		t.test = func() bool { return children[0].test() && children[1].test() }
	}
	return t
}

func (b *builder) selector(children ...task) task {
	return b.inOrder(bt.Selector, bt.Failure, children)
}

// inOrder returns a composite that resumes its running child. The library's own
// start at the first child on every tick, unless bt.Memorize wraps them.
func (b *builder) inOrder(plain bt.Tick, onward bt.Status, children []task) task {
	if !b.bare {
		tick, running := bt.Memorize(plain), false
		return task{
			Node: b.node(func(nodes []bt.Node) (bt.Status, error) {
				s, err := tick(nodes)
				running = s == bt.Running
				return s, err
			}, children...),
			cancel: func(reason rt.Status) {
				if running {
					tick, running = bt.Memorize(plain), false
					cancelAll(children, reason)
				}
			},
		}
	}
	at := 0
	return task{
		Node: b.node(func(nodes []bt.Node) (s bt.Status, err error) {
			for ; at < len(nodes); at++ {
				if s, err = nodes[at].Tick(); s == bt.Running {
					return s, err
				} else if s != onward {
					break
				}
			}
			at = 0
			return s, err
		}, children...),
		cancel: func(reason rt.Status) {
			children[at].cancel(reason)
			at = 0
		},
	}
}

func cancelAll(children []task, reason rt.Status) {
	for _, c := range children {
		c.cancel(reason)
	}
}

// watching is selector(abort: lower_priority), or with self selector(abort: both).
func (b *builder) watching(self bool, children ...task) task {
	at, running, notes := 0, false, make([]bool, len(children))
	holds := func(i int) bool { return children[i].test != nil && children[i].test() }
	watch := func() {
		for i := range at {
			was := notes[i]
			if notes[i] = holds(i); notes[i] && !was {
				children[at].cancel(rt.Interrupted)
				at = i
				return
			}
		}
		if self && children[at].test != nil && !holds(at) {
			children[at].cancel(rt.Interrupted)
			notes[at] = false
			at++
		}
	}
	return task{
		Node: b.node(func(nodes []bt.Node) (s bt.Status, err error) {
			if running {
				watch()
			}
			for s = bt.Failure; at < len(nodes); at++ {
				if s, err = nodes[at].Tick(); s != bt.Failure {
					break
				}
				notes[at] = holds(at)
			}
			if running = s == bt.Running; !running {
				at = 0
			}
			return s, err
		}, children...),
		cancel: func(reason rt.Status) {
			children[at].cancel(reason)
			at, running = 0, false
		},
	}
}

func (b *builder) randomSelector(weights []uint64, children ...task) task {
	at, tried := -1, make([]bool, len(children))
	draw := func() int {
		var total uint64
		for i, w := range weights {
			if !tried[i] {
				total += w
			}
		}
		if total == 0 {
			return -1
		}
		for i, left := 0, b.random.Below(total); ; i++ {
			if !tried[i] && left < weights[i] {
				tried[i] = true
				return i
			} else if !tried[i] {
				left -= weights[i]
			}
		}
	}
	return task{
		Node: b.node(func(nodes []bt.Node) (s bt.Status, err error) {
			if at < 0 {
				clear(tried)
				at = draw()
			}
			for ; at >= 0; at = draw() {
				if s, err = nodes[at].Tick(); s != bt.Failure {
					break
				}
			}
			if s != bt.Running {
				at = -1
			}
			return s, err
		}, children...),
		cancel: func(reason rt.Status) {
			at = -1
			cancelAll(children, reason)
		},
	}
}

// together overlaps children that never fail.
func (b *builder) together(children ...task) task {
	done := make([]bool, len(children))
	return task{
		Node: b.node(func(nodes []bt.Node) (bt.Status, error) {
			result := bt.Success
			for i, n := range nodes {
				if done[i] {
					continue
				}
				s, err := n.Tick()
				if err != nil {
					return s, err
				}
				if done[i] = s == bt.Success; !done[i] {
					result = bt.Running
				}
			}
			if result == bt.Success {
				clear(done)
			}
			return result, nil
		}, children...),
		cancel: func(reason rt.Status) {
			clear(done)
			cancelAll(children, reason)
		},
	}
}
