package main

import (
	"errors"
	"flag"
	"strings"
)

// parseFlags parses flags wherever they stand, and returns the other
// arguments. Everything after "--" is an argument.
func parseFlags(flags *flag.FlagSet, args []string) ([]string, error) {
	var options, rest []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			rest = append(rest, args[i+1:]...)
			i = len(args)
		case len(arg) < 2 || arg[0] != '-':
			rest = append(rest, arg)
		case takesValue(flags, arg) && i+1 < len(args):
			options = append(options, arg, args[i+1])
			i++
		default:
			options = append(options, arg)
		}
	}
	err := flags.Parse(options)
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		return nil, usageError(err.Error())
	}
	return rest, err
}

// takesValue reports whether arg is a flag whose value is the next argument.
func takesValue(flags *flag.FlagSet, arg string) bool {
	f := flags.Lookup(strings.TrimLeft(arg, "-"))
	if f == nil {
		return false
	}
	b, ok := f.Value.(interface{ IsBoolFlag() bool })
	return !ok || !b.IsBoolFlag()
}

// oneFile returns the only argument of a command that takes exactly one file.
func oneFile(args []string) (string, error) {
	if len(args) != 1 {
		return "", usagef("want one file, got %d", len(args))
	}
	return args[0], nil
}
