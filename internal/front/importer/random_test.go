package importer_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var randomFiles = flag.Int("files", 500, "how many random files to import")

// grammar has few keys and many types, so that they meet in every way. A word
// after $ stands for one of its alternatives, the first of which does not recur.
var grammar = map[string][]string{
	"file": {`<root BTCPP_format="$version" $main><BehaviorTree ID="Main">$top</BehaviorTree>` +
		`<BehaviorTree ID="$name">$node</BehaviorTree><BehaviorTree ID="Part">$node</BehaviorTree>` +
		`<TreeNodesModel>$model$model<SubTree ID="Part">$declared</SubTree></TreeNodesModel></root>`},
	"version":  {"4", "4", "3"},
	"main":     {"", `main_tree_to_execute="Main"`, `main_tree_to_execute="Part"`},
	"top":      {"$node", `<Sequence>$call$node$call</Sequence>`},
	"call":     {`<SubTree ID="Part" $ports/>`, `<SubTree ID="Part" _autoremap="true" $ports/>`, `<SubTreePlus ID="$name" $ports/>`},
	"model":    {`<Action ID="$name">$declared$declared</Action>`, `<Condition ID="$name">$declared</Condition>`},
	"declared": {`<$direction name="$key" type="$type"/>`, `<$direction name="$key" type="$type" default="$value"/>`},

	"direction": {"input_port", "input_port", "output_port", "inout_port"},
	"type":      {"", "bool", "int", "double", "std::string", "Pose", "std::chrono::milliseconds"},
	"name":      {"Go", "Go", "Wait", "set", "a", "CancelGo", "min", "state", "Tick", "Main_Vars"},
	"key":       {"a", "a", "b", "b", "go", "state", "MAX", "if"},
	"value":     {"{$key}", "{$key}", "{$key}", "{@$key}", "{=}", "", "1", "-2", "0.5", "true", "hall", "1;2", "0", "inf", "false"},
	"count":     {"2", "{$key}", "-1", "0", ""},
	"ports":     {"", `a="$value"`, `a="$value" b="$value"`, `state="$value" if="$value"`},
	"condition": {"", "", "", `_skipIf="$expr"`, `_while="$expr"`, `_post="$script"`, `_successIf="$script" _onHalted="$script"`},

	"script":   {"$key := $expr", "$key += $expr", "$script; $script", "$key := $key"},
	"expr":     {"$key", "$key", "$constant", "$constant", "$expr $operator $expr", "$key $operator $constant", "!$key", "-($expr)", "($expr ? $expr : $expr)"},
	"constant": {"0", "1", "2.5", "true", "'hall'", "'1'", "''", "9223372036854775807", "1e308"},
	"operator": {"+", "-", "*", "/", "==", "!=", "<", ">=", "&&", "||", "&", ".."},

	"node": {
		`<$name $ports $condition/>`, `<$name $ports/>`, `<$name $ports/>`, `<$name $ports>$node</$name>`,
		`<Script code="$script"/>`, `<ScriptCondition code="$expr"/>`, `<SetBlackboard output_key="$key" value="$value"/>`,
		`<UnsetBlackboard key="$key"/>`, `<Sleep msec="{$key}"/>`, `<WasEntryUpdated entry="$key"/>`,
		`<Sequence $condition>$node$node$node</Sequence>`, `<ReactiveFallback>$node$node</ReactiveFallback>`,
		`<Parallel success_count="$count" $condition>$node$node</Parallel>`, `<Repeat num_cycles="$count">$node</Repeat>`,
		`<Switch2 variable="$value" case_1="$value" case_2="$value">$node$node$node</Switch2>`,
		`<RunOnce then_skip="{$key}">$node</RunOnce>`, `<LoopInt queue="$queue" value="{$key}">$node</LoopInt>`,
		`<BlackboardCheckBool value_A="$value" value_B="$value">$node</BlackboardCheckBool>`,
		`<Precondition if="$script" else="$result" $condition>$node</Precondition>`, `<Timeout msec="$time" $condition>$node</Timeout>`,
		`<Delay delay_msec="$time">$node</Delay>`, `<WhileDoElse>$node$node</WhileDoElse>`, `<IfThenElse>$node$node$node</IfThenElse>`,
		`<TryCatch>$node$node</TryCatch>`, `<ParallelAll max_failures="$count">$node$node</ParallelAll>`,
		`<KeepRunningUntilFailure>$node</KeepRunningUntilFailure>`, `<WaitValueUpdate entry="$key">$node</WaitValueUpdate>`,
		`<SequenceWithMemory>$node$node</SequenceWithMemory>`, `<Inverter $condition>$node</Inverter>`,
		`<RateController hz="$time">$node</RateController>`, `<PersistentSequence current_child_idx="$time">$node$node</PersistentSequence>`,
		`<SpeedController goal="$value">$node</SpeedController>`, `<GoalUpdater input_goal="{$key}" output_goal="{$key}">$node</GoalUpdater>`,
	},
	"queue":  {"1;2", "{$key}", ""},
	"time":   {"5", "0", "{$key}", ""},
	"result": {"FAILURE", "RUNNING", "SKIPPED", "{$key}"},
}

var symbol = regexp.MustCompile(`\$[a-z]+`)

func expand(r *rand.Rand, text string, depth int) string {
	tag := ""
	return symbol.ReplaceAllStringFunc(text, func(word string) string {
		if word == "$name" && tag != "" && strings.HasSuffix(text, "</$name>") {
			return tag
		}
		choices := grammar[word[1:]]
		if depth > 7 {
			choices = choices[:1]
		}
		out := expand(r, choices[r.IntN(len(choices))], depth+1)
		if word == "$name" {
			tag = out
		}
		return out
	})
}

func TestRandomFiles(t *testing.T) {
	imported := 0
	for seed := range *randomFiles {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			if requireSound(t, []byte(expand(rand.New(rand.NewPCG(uint64(seed), 0)), "$file", 0))) {
				imported++
			}
		})
	}
	if imported < *randomFiles/2 {
		t.Errorf("only %d of %d files were imported", imported, *randomFiles)
	}
}
