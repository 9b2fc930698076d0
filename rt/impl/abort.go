package impl

// Opens reports whether an entry test has turned true since it was noted in a bit. It
// clears the note of a test that is false.
func Opens[T word](notes *T, bit T, test bool) bool {
	if *notes&bit == 0 {
		return test
	}
	if !test {
		*notes &^= bit
	}
	return false
}

// SetBit sets or clears a bit, which takes no jump.
func SetBit[T word](flags *T, bit T, on bool) { *flags = *flags&^bit | bit&-T(Word(on)) }

// Swapper returns a func that sets or clears a bit, and reports whether it was set.
func Swapper[T word](flags *T, bit T) func(on bool) bool {
	return func(on bool) bool {
		was := *flags&bit != 0
		SetBit(flags, bit, on)
		return was
	}
}

// Actors says which nodes of a branch have acted on an event in this tick: none,
// only those in the present run of one together or race, which has a number
// above Anyone, or others too.
type Actors uint16

// Anyone stands for nodes that hide the event from the whole branch.
const Anyone Actors = 1

// Add notes that some nodes have acted.
func (a *Actors) Add(some Actors) {
	if *a != 0 && *a != some {
		some = Anyone
	}
	*a = some
}

// Beside reports whether a node has acted that is not one of some.
func (a Actors) Beside(some Actors) bool { return a != 0 && a != some }

// Restart notes that a together or race is entered again.
func (a *Actors) Restart(some Actors) {
	if *a == some {
		*a = Anyone
	}
}
