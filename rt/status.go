package rt

import "strconv"

// Status is the result of a node or a tree.
type Status uint8

// The results. Their numbers are stored in snapshots and never change.
const (
	None              Status = iota // no result yet
	Running                         // unfinished: resume on the next tick
	Success                         // done
	Failure                         // a decline: the branch was beaten
	Blocked                         // a decline: a guard or cooldown was closed
	Interrupted                     // a stop: something else took over
	Timeout                         // a stop: a time limit expired
	AuthorityMismatch               // a stop: the tree may no longer act
	Skipped                         // the branch did not apply; only graphs give it, never a leaf
)

var statusNames = [...]string{
	"none", "running", "success", "failure", "blocked", "interrupted", "timeout", "authority_mismatch", "skipped",
}

// String returns the spelling that graphs use.
func (s Status) String() string {
	if int(s) < len(statusNames) {
		return statusNames[s]
	}
	return "Status(" + strconv.Itoa(int(s)) + ")"
}

// IsFinal reports whether a leaf can end with s: Success, a decline or a stop.
func (s Status) IsFinal() bool { return s >= Success && s <= AuthorityMismatch }

// IsDecline reports whether s makes a selector try its next child.
func (s Status) IsDecline() bool { return s == Failure || s == Blocked }

// IsStop reports whether s travels up through composites unchanged.
func (s Status) IsStop() bool { return s >= Interrupted && s <= AuthorityMismatch }
