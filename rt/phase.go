package rt

// Phase is for generated code. It says what a tree is doing just now.
type Phase uint8

// The phases. Zero is a tree that no constructor made, and a tree that is being
// stopped has its reason as its phase.
const (
	Ready   Phase = 1 // between ticks
	Ticking Phase = 2
)

// Reason is for generated code. It returns s if s is a stop, and otherwise
// Interrupted.
func Reason(s Status) Status {
	if s.IsStop() {
		return s
	}
	return Interrupted
}

// Stopping is for generated code. It returns the phase of a tree that is being
// stopped for the reason.
func Stopping(reason Status) Phase { return Phase(Reason(reason)) }

// Misuse is for generated code. It returns the message with which Tick panics
// on a tree that is not Ready.
//
//go:noinline
func (p Phase) Misuse(tree string) string {
	return tree + ".Tick " + p.obstacle(tree)
}

func (p Phase) obstacle(tree string) string {
	if p == 0 {
		return "was called on a zero value; make the tree with New" + tree
	}
	return "was called from inside a leaf of the same tree, or after a leaf panicked; after a panic, call Reset first"
}
