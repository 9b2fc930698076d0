package ir

// Kind is a kind of node. Its number is not part of any stored format.
type Kind uint8

// The kinds of node. Each has a row in the table below, a case in the emitter
// and a case in the interpreter.
const (
	Sequence Kind = iota
	Parallel
	Selector
	RandomSelector
	UtilitySelector
	ReactiveSequence
	ReactiveSelector
	Together
	Race
	Control // a declared composite or decorator

	TimeLimit
	Guard
	Authority
	Repeat
	Retry
	Cooldown
	Map
	Invert
	Optional
	Weight
	Score
	Subtree // a call; its one child is the expanded body

	Condition
	Wait
	Await
	Set
	Success
	Failure
	Running
	Command
	Action
	Request

	Machine // its children are states
	State   // its children are groups, in file order
	Enter
	Run
	Exit
)

// Class says how many children a kind takes.
type Class uint8

// The classes.
const (
	Leaf      Class = iota // none
	Decorator              // exactly one
	Composite              // at least one
	Part                   // a state or group, which only a machine may hold
)

// KindInfo is a row of the table of kinds.
type KindInfo struct {
	Name     string
	Class    Class
	Declared bool     // graphs write a declared name, not Name
	Args     []string // the positional arguments, by name
	Required int      // how many of Args must be given
	Options  []string // the arguments that are only given as name: value
	Summary  string
}

var kinds = [...]KindInfo{
	Sequence:         {Name: "sequence", Class: Composite, Summary: "Runs its children in order until one does not succeed."},
	Parallel:         {Name: "parallel", Class: Composite, Summary: "Walks a required set of children, one at a time."},
	Selector:         {Name: "selector", Class: Composite, Options: []string{"abort", "recheck"}, Summary: "Tries its children in order until one does not decline."},
	RandomSelector:   {Name: "random_selector", Class: Composite, Summary: "Tries its children in a drawn order."},
	UtilitySelector:  {Name: "utility_selector", Class: Composite, Summary: "Tries its children from the highest score down."},
	ReactiveSequence: {Name: "reactive_sequence", Class: Composite, Options: []string{"cancel"}, Summary: "A sequence that starts at its first child on every tick."},
	ReactiveSelector: {Name: "reactive_selector", Class: Composite, Options: []string{"cancel"}, Summary: "A selector that starts at its first child on every tick."},
	Together:         {Name: "together", Class: Composite, Options: []string{"need"}, Summary: "Overlaps its children until enough have succeeded."},
	Race:             {Name: "race", Class: Composite, Summary: "Overlaps its children until one finishes."},
	Control:          {Name: "control", Class: Composite, Declared: true, Summary: "Runs its children as a host method orders."},

	TimeLimit: {Name: "time_limit", Class: Decorator, Args: []string{"duration"}, Options: []string{"result"}, Summary: "Cancels its child when the time is up."},
	Guard:     {Name: "guard", Class: Decorator, Args: []string{"test"}, Required: 1, Options: []string{"abort"}, Summary: "Is blocked unless its test is true."},
	Authority: {Name: "authority", Class: Decorator, Args: []string{"test"}, Required: 1, Summary: "Stops its child once its test is false."},
	Repeat:    {Name: "repeat", Class: Decorator, Args: []string{"count"}, Options: []string{"until"}, Summary: "Runs its child again and again."},
	Retry:     {Name: "retry", Class: Decorator, Args: []string{"count"}, Summary: "Runs its child until it succeeds."},
	Cooldown:  {Name: "cooldown", Class: Decorator, Args: []string{"duration"}, Required: 1, Options: []string{"from", "timer"}, Summary: "Is blocked until its timer is ready."},
	Map:       {Name: "map", Class: Decorator, Options: []string{"success", "failure", "blocked", "interrupted", "timeout", "authority_mismatch"}, Summary: "Rewrites its child's results."},
	Invert:    {Name: "invert", Class: Decorator, Summary: "Swaps success and decline."},
	Optional:  {Name: "optional", Class: Decorator, Summary: "Turns a decline into success."},
	Weight:    {Name: "weight", Class: Decorator, Args: []string{"weight"}, Required: 1, Summary: "Gives a child of a random_selector its share of the draw."},
	Score:     {Name: "score", Class: Decorator, Args: []string{"score"}, Required: 1, Summary: "Ranks a child of a utility_selector."},
	Subtree:   {Name: "subtree", Class: Decorator, Declared: true, Summary: "Runs a reusable branch."},

	Condition: {Name: "condition", Args: []string{"test"}, Required: 1, Summary: "Succeeds if its test is true."},
	Wait:      {Name: "wait", Args: []string{"duration"}, Required: 1, Options: []string{"up_to"}, Summary: "Runs until the time has passed."},
	Await:     {Name: "await", Args: []string{"test"}, Required: 1, Summary: "Runs until its test is true."},
	Set:       {Name: "set", Args: []string{"var", "value"}, Required: 2, Summary: "Assigns to a var."},
	Success:   {Name: "success", Summary: "Succeeds."},
	Failure:   {Name: "failure", Summary: "Fails."},
	Running:   {Name: "running", Summary: "Never finishes."},
	Command:   {Name: "command", Declared: true, Summary: "Calls the host, and finishes at once."},
	Action:    {Name: "action", Declared: true, Summary: "Calls the host on each tick until it finishes."},
	Request:   {Name: "request", Declared: true, Summary: "Starts work that the host completes later."},

	Machine: {Name: "machine", Class: Composite, Options: []string{"in"}, Summary: "Runs one state at a time."},
	State:   {Name: "state", Class: Part, Args: []string{"name"}, Required: 1, Summary: "One state of a machine."},
	Enter:   {Name: "enter", Class: Part, Summary: "Runs first when its state is entered."},
	Run:     {Name: "run", Class: Part, Summary: "The work of a state."},
	Exit:    {Name: "exit", Class: Part, Summary: "Runs whenever its state is left."},
}

// Kinds returns every kind.
func Kinds() []Kind {
	all := make([]Kind, len(kinds))
	for i := range all {
		all[i] = Kind(i)
	}
	return all
}

// Builtin returns the kind that a graph writes as name.
func Builtin(name string) (Kind, bool) {
	for i := range kinds {
		if kinds[i].Name == name && !kinds[i].Declared {
			return Kind(i), true
		}
	}
	return 0, false
}

// Info returns k's row of the table.
func (k Kind) Info() KindInfo { return kinds[k] }

// String returns the name of the kind.
func (k Kind) String() string { return kinds[k].Name }
