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
	IfElse
	ReactiveIfElse
	Switch
	Try     // its first child is the work, and the rest are On groups
	Control // a declared composite or decorator

	TimeLimit
	Guard
	Authority
	Repeat
	Retry
	Cooldown
	Limit
	Map
	Invert
	Optional
	Weight
	Score
	Case
	Subtree // a call; its one child is the expanded body

	Condition
	Wait
	Await
	Set
	Success
	Failure
	Running
	Skipped
	Command
	Action
	Request

	Machine // its children are states
	State   // its children are groups, in file order
	Enter
	Run
	Exit
	On
)

// Class says how many children a kind takes.
type Class uint8

// The classes.
const (
	Leaf      Class = iota // none
	Decorator              // exactly one
	Composite              // at least one
	Part                   // a state or group, which only a machine or try may hold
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
	Sequence:         {Name: "sequence", Class: Composite, Options: []string{"memory", "next"}, Summary: "Runs its children in order until one does not succeed."},
	Parallel:         {Name: "parallel", Class: Composite, Summary: "Walks a required set of children, one at a time."},
	Selector:         {Name: "selector", Class: Composite, Options: []string{"abort", "recheck", "next"}, Summary: "Tries its children in order until one does not decline."},
	RandomSelector:   {Name: "random_selector", Class: Composite, Summary: "Tries its children in a drawn order."},
	UtilitySelector:  {Name: "utility_selector", Class: Composite, Summary: "Tries its children from the highest score down."},
	ReactiveSequence: {Name: "reactive_sequence", Class: Composite, Options: []string{"cancel"}, Summary: "A sequence that starts at its first child on every tick."},
	ReactiveSelector: {Name: "reactive_selector", Class: Composite, Options: []string{"cancel"}, Summary: "A selector that starts at its first child on every tick."},
	Together:         {Name: "together", Class: Composite, Options: []string{"need", "fail_at", "until", "skipped"}, Summary: "Overlaps its children until enough have succeeded."},
	Race:             {Name: "race", Class: Composite, Summary: "Overlaps its children until one finishes."},
	IfElse:           {Name: "if_else", Class: Composite, Summary: "Runs its second or third child, as its first succeeds or declines."},
	ReactiveIfElse:   {Name: "reactive_if_else", Class: Composite, Summary: "An if_else that runs its first child on every tick."},
	Switch:           {Name: "switch", Class: Composite, Summary: "Runs the first child whose case is true, chosen on every tick."},
	Try:              {Name: "try", Class: Composite, Summary: "Runs its first child, and then the group for the way that it ended."},
	Control:          {Name: "control", Class: Composite, Declared: true, Summary: "Runs its children as a host method orders."},

	TimeLimit: {Name: "time_limit", Class: Decorator, Args: []string{"duration"}, Options: []string{"result", "check"}, Summary: "Cancels its child when the time is up."},
	Guard:     {Name: "guard", Class: Decorator, Args: []string{"test"}, Required: 1, Options: []string{"abort", "else"}, Summary: "Is blocked unless its test is true."},
	Authority: {Name: "authority", Class: Decorator, Args: []string{"test"}, Required: 1, Summary: "Stops its child once its test is false."},
	Repeat:    {Name: "repeat", Class: Decorator, Args: []string{"count"}, Options: []string{"until", "next", "result"}, Summary: "Runs its child again and again."},
	Retry:     {Name: "retry", Class: Decorator, Args: []string{"count"}, Options: []string{"next"}, Summary: "Runs its child until it succeeds."},
	Cooldown:  {Name: "cooldown", Class: Decorator, Args: []string{"duration"}, Required: 1, Options: []string{"from", "timer"}, Summary: "Is blocked until its timer is ready."},
	Limit:     {Name: "limit", Class: Decorator, Args: []string{"count"}, Required: 1, Options: []string{"else"}, Summary: "Is blocked once its child has finished so many times."},
	Map:       {Name: "map", Class: Decorator, Options: []string{"success", "failure", "blocked", "interrupted", "timeout", "authority_mismatch", "skipped"}, Summary: "Rewrites its child's results."},
	Invert:    {Name: "invert", Class: Decorator, Summary: "Swaps success and decline."},
	Optional:  {Name: "optional", Class: Decorator, Summary: "Turns a decline into success."},
	Weight:    {Name: "weight", Class: Decorator, Args: []string{"weight"}, Required: 1, Summary: "Gives a child of a random_selector its share of the draw."},
	Score:     {Name: "score", Class: Decorator, Args: []string{"score"}, Required: 1, Summary: "Ranks a child of a utility_selector."},
	Case:      {Name: "case", Class: Decorator, Args: []string{"test"}, Required: 1, Summary: "Says when a switch picks its child."},
	Subtree:   {Name: "subtree", Class: Decorator, Declared: true, Summary: "Runs a reusable branch."},

	Condition: {Name: "condition", Args: []string{"test"}, Required: 1, Summary: "Succeeds if its test is true."},
	Wait:      {Name: "wait", Args: []string{"duration"}, Required: 1, Options: []string{"up_to"}, Summary: "Runs until the time has passed."},
	Await:     {Name: "await", Args: []string{"test"}, Required: 1, Summary: "Runs until its test is true."},
	Set:       {Name: "set", Args: []string{"var", "value"}, Required: 2, Summary: "Assigns to a var."},
	Success:   {Name: "success", Summary: "Succeeds."},
	Failure:   {Name: "failure", Summary: "Fails."},
	Running:   {Name: "running", Summary: "Never finishes."},
	Skipped:   {Name: "skipped", Summary: "Does not apply."},
	Command:   {Name: "command", Declared: true, Summary: "Calls the host, and finishes at once."},
	Action:    {Name: "action", Declared: true, Summary: "Calls the host on each tick until it finishes."},
	Request:   {Name: "request", Declared: true, Summary: "Starts work that the host completes later."},

	Machine: {Name: "machine", Class: Composite, Options: []string{"in"}, Summary: "Runs one state at a time."},
	State:   {Name: "state", Class: Part, Args: []string{"name"}, Required: 1, Summary: "One state of a machine."},
	Enter:   {Name: "enter", Class: Part, Summary: "Runs first when its state is entered."},
	Run:     {Name: "run", Class: Part, Summary: "The work of a state."},
	Exit:    {Name: "exit", Class: Part, Summary: "Runs whenever its state is left."},
	On:      {Name: "on", Class: Part, Args: []string{"result"}, Required: 1, Summary: "Runs when the work of a try ends this way."},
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
