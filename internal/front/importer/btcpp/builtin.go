package btcpp

import (
	"math"
	"strconv"
	"strings"

	"github.com/btgen/btgen/internal/front/importer/draft"
)

// A builtin is a node that the library registers.
type builtin struct {
	id           string
	fewest, most int // children
	traits       trait
	convert      func(*node) *draft.Node
	ports        []string
}

// A trait is a fact about a built-in.
type trait uint16

const (
	since4    trait = 1 << iota // Version 3 does not have it.
	chooses                     // A child may never run.
	halts                       // It may cancel a child.
	polls                       // It does something on each walk from the root.
	overlaps                    // It may give a child up in the very walk in which that ran.
	relays                      // It resets a skipped child only when it is reset itself.
	reticks                     // It ticks a skipped child again without a reset.
	remembers                   // It keeps its count or clock when its child is skipped.
	counts                      // Its first port is a number of attempts.
	drains                      // It takes the items of a queue.

	watches = polls | halts
)

// is reports whether b is a built-in, and has one of the traits.
func (b *builtin) is(traits trait) bool { return b != nil && b.traits&traits != 0 }

// constantPorts are those that a graph cannot read from the blackboard.
var constantPorts = []string{"code", "if", "else", "if_empty", "max_failures", "return_on_mismatch"}

// builtinsByName holds the built-ins under their names in lower case.
var builtinsByName = map[string]*builtin{}

// The table is filled here because its functions lead back to it.
func init() {
	taking := func(fewest, most int) func(string, trait, func(*node) *draft.Node, ...string) {
		return func(id string, traits trait, convert func(*node) *draft.Node, ports ...string) {
			builtinsByName[strings.ToLower(id)] = &builtin{id, fewest, most, traits, convert, ports}
		}
	}
	control, decorator, leaf := taking(1, math.MaxInt), taking(1, 1), taking(0, 0)

	control("Sequence", 0, plain("sequence"))
	control("Fallback", chooses, plain("selector"))
	control("AsyncSequence", since4, yielding("sequence"))
	control("AsyncFallback", since4|chooses, yielding("selector"))
	control("SequenceWithMemory", 0, sequenceWithMemory)
	control("SequenceStar", 0, sequenceWithMemory)
	control("ReactiveSequence", watches, reactive("reactive_sequence"))
	control("ReactiveFallback", watches|chooses, reactive("reactive_selector"))
	control("Parallel", watches|overlaps|reticks, parallel, "success_count", "failure_count", "success_threshold", "failure_threshold", "threshold")
	control("ParallelAll", since4|watches|reticks, parallelAll, "max_failures")
	taking(2, 3)("IfThenElse", chooses, plain("if_else"))
	taking(2, 3)("WhileDoElse", watches|chooses, plain("reactive_if_else"))
	taking(2, math.MaxInt)("TryCatch", since4|chooses, tryCatch, "catch_on_halt")
	ports := []string{"variable", "case_1"}
	for cases := 2; cases <= 6; cases++ {
		ports = append(ports, "case_"+strconv.Itoa(cases))
		taking(cases+1, cases+1)("Switch"+strconv.Itoa(cases), watches|chooses|relays, switchCases, ports...)
	}

	decorator("Inverter", relays, plain("invert"))
	decorator("ForceSuccess", relays, plain("optional"))
	decorator("ForceFailure", relays, func(n *node) *draft.Node { return plain("map")(n).Option("success", "failure") })
	decorator("Repeat", counts|remembers, repeat, "num_cycles")
	decorator("RetryUntilSuccessful", counts|remembers, retry, "num_attempts")
	decorator("RetryUntilSuccesful", counts|remembers, retry, "num_attempts") // as the library spelled it until 3.6
	decorator("KeepRunningUntilFailure", reticks, func(n *node) *draft.Node { return untilFailure(n.children[0]) })
	decorator("Timeout", halts|relays|remembers, timeout, "msec")
	decorator("Delay", relays|remembers, delay, "delay_msec")
	decorator("RunOnce", since4|relays, runOnce, "then_skip")
	decorator("Precondition", since4|chooses|relays, precondition, "if", "else")
	decorator("SkipUnlessUpdated", since4|chooses|relays, skipUnlessUpdated, "entry")
	decorator("WaitValueUpdate", since4|chooses|relays, waitValueUpdate, "entry")
	for name, t := range map[string]draft.Type{"Bool": draft.Bool, "Int": draft.Int, "Double": draft.Float, "String": draft.String} {
		decorator("BlackboardCheck"+name, watches|chooses|relays, blackboardCheck(t), "value_A", "value_B", "return_on_mismatch")
		decorator("Loop"+name, since4|chooses|reticks|remembers|drains, loopOver(t), "queue", "value", "if_empty")
	}

	leaf("AlwaysSuccess", 0, plain("success"))
	leaf("AlwaysFailure", 0, plain("failure"))
	leaf("SetBlackboard", 0, setBlackboard, "value", "output_key")
	leaf("UnsetBlackboard", since4, unsetBlackboard, "key")
	leaf("Script", since4, func(n *node) *draft.Node { return draft.Steps(n.script("code").steps...) }, "code")
	leaf("ScriptCondition", since4, func(n *node) *draft.Node { return asNode(n.test("code")) }, "code")
	leaf("Sleep", since4, func(n *node) *draft.Node { return n.timed("msec", wait) }, "msec")
	leaf("WasEntryUpdated", since4, wasEntryUpdated, "entry")
}

// plain converts a node that has the same meaning under another name.
func plain(word string) func(*node) *draft.Node {
	return func(n *node) *draft.Node { return draft.New(word, n.children...) }
}
