package trial

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/btgen/btgen/internal/run/interp"
	"github.com/btgen/btgen/internal/run/scenario"
	"github.com/btgen/btgen/rt"
)

// Property is something that must hold for every graph.
type Property struct {
	Name   string
	rounds int // how many seeds it is tried with
	check  func(s *subject, seed uint64) error
}

// Properties lists all that is tried on each graph.
var Properties = []Property{
	{"Scenarios", 1, scenariosPass},
	{"CounterExamples", 1, counterExamplesReplay},
	{"SameDescription", 1, sameDescription},
	{"SameAsInterpreter", comparisons, sameAsInterpreter},
	{"StopAfterPanic", 3, stopAfterPanic},
	{"CopyGoesOn", 2, copyGoesOn},
	{"SnapshotGoesOn", 3, snapshotGoesOn},
	{"MigratedSnapshots", 4, migratedSnapshots},
	{"DamagedSnapshots", 3, damagedSnapshots},
	{"SleeperMissesNothing", 4, sleeperMissesNothing},
	{"NoAllocations", 1, noAllocations},
}

const (
	steps       = 50 // how long a world is played
	comparisons = 12 // in how many worlds the engines are compared
)

func scenariosPass(s *subject, _ uint64) error {
	for _, sc := range s.scenarios {
		if err := s.passes(sc); err != nil {
			return err
		}
	}
	return nil
}

func (s *subject) passes(sc *scenario.Scenario) error {
	result, list := sc.Play(s.tree, s.generated)
	if result == nil {
		return fmt.Errorf("%s", list)
	}
	return result.Err()
}

func sameDescription(s *subject, _ uint64) error {
	lines := func(e interp.Engine) []string {
		g := e(nil, 0).Graph()
		list := []string{fmt.Sprintf("%s %x", g.Name, g.Fingerprint)}
		for _, n := range g.Nodes {
			list = append(list, fmt.Sprintf("%s(%s) %q under %d", n, n.Args, n.Gotos, n.Parent))
		}
		return list
	}
	return compare("interpreter", lines(s.interpreted), "generated", lines(s.generated))
}

// sameAsInterpreter plays both engines in the wildest worlds. Each world's
// ledger checks meanwhile that work is cancelled exactly once, and that no
// ticket from before a rollback or respawn completes a later request.
func sameAsInterpreter(s *subject, seed uint64) error {
	run := func(e interp.Engine) *world {
		w := newWorld(s, e, seed)
		w.travels, w.panics = w.oneIn(2), w.oneIn(2)
		return w.play(steps)
	}
	return agree("interpreter", run(s.interpreted), "generated", run(s.generated))
}

// stopAfterPanic lets members, conditions and queries panic too. The engines read
// those at different times, so each is held to its ledger alone.
func stopAfterPanic(s *subject, seed uint64) error {
	for _, e := range []interp.Engine{s.interpreted, s.generated} {
		w := newWorld(s, e, seed)
		w.panics, w.fragile = true, pick(&w.dice, 5, 20, 80)
		if err := w.play(steps).err(); err != nil {
			return err
		}
	}
	return nil
}

func copyGoesOn(s *subject, seed uint64) error {
	w := newWorld(s, s.generated, seed)
	duplicate := w.play(w.below(steps)).fork()
	duplicate.log = slices.Clone(w.log)
	return agree("original", w.play(steps), "copy", duplicate.play(steps))
}

func snapshotGoesOn(s *subject, seed uint64) error {
	w := newWorld(s, s.generated, seed)
	for w.play(w.below(steps)); w.ledger.hasRequests() && !w.failed; {
		w.play(1) // Sooner or later, a Stop or Reset ends even the last of them.
	}
	loaded := w.fork()
	loaded.log = slices.Clone(w.log)
	if err := loaded.reload(); err != nil {
		return err
	}
	return agree("original", w.play(steps), "loaded", loaded.play(steps))
}

// damagedSnapshots changes bytes of a snapshot and repairs its checksum, so
// that nothing but the loader's own checks stands in the way.
func damagedSnapshots(s *subject, seed uint64) error {
	w := newWorld(s, s.generated, seed)
	if w.play(1 + w.below(steps)).failed {
		return nil // Other properties report that.
	}
	for range 40 {
		data := damage(&w.dice, w.snapshot)
		victim := w.fork()
		victim.ledger.lenient = true
		err := victim.agent.UnmarshalBinary(data)
		saved, _ := victim.agent.AppendBinary(nil)
		switch {
		case err != nil && !bytes.Equal(saved, w.snapshot):
			return fmt.Errorf("refusing %x (%v) changes the tree from\n%x to\n%x", data, err, w.snapshot, saved)
		case err != nil:
		case !savesAgain(w, saved):
			return fmt.Errorf("after loading\n%x the tree saves\n%x, which does not come back as it is", data, saved)
		default:
			if err := goesOnFrom(victim, data, saved); err != nil {
				return fmt.Errorf("the tree loads\n%x, made from\n%x\n%w", data, w.snapshot, err)
			}
		}
	}
	return nil
}

// savesAgain reports whether a snapshot loads, and is then saved as the same bytes.
func savesAgain(w *world, snapshot []byte) bool {
	agent := w.fork().agent
	err := agent.UnmarshalBinary(snapshot)
	again, _ := agent.AppendBinary(nil)
	return err == nil && bytes.Equal(again, snapshot)
}

// goesOnFrom plays a world whose tree has loaded the data, and then saved it.
func goesOnFrom(w *world, data, saved []byte) error {
	oracle := w
	if w.portable {
		oracle = w.fork()
		oracle.adopt(w.interpreted(oracle, 0))
		// A tree keeps its random state if the data has none, so the oracle is first given that.
		if err := cmp.Or(oracle.agent.UnmarshalBinary(saved), oracle.agent.UnmarshalBinary(data)); err != nil {
			return err
		}
		if want, _ := oracle.agent.AppendBinary(nil); !bytes.Equal(saved, want) {
			return fmt.Errorf("it saves\n%x, want\n%x", saved, want)
		}
		oracle.play(5)
	}
	return agree("interpreter", oracle, "generated", w.play(5))
}

func damage(d *dice, snapshot []byte) []byte {
	const header = 9 // The magic, version and digest. With another digest, a snapshot is migrated.
	data := slices.Clone(snapshot[:len(snapshot)-crc32.Size])
	for range pick(d, 1, 1, 1, 2, 3) {
		// The records come early and have the most rules, so they get the most damage.
		i := header + d.below(min(len(data)-header, pick(d, 60, 150, len(data)))+1)
		if d.oneIn(8) {
			i = d.below(header)
		}
		switch roll := d.below(8); {
		case i == len(data) || roll == 0:
			data = slices.Insert(data, i, pick(d, []byte{0}, []byte{1}, []byte{0x80}, bytes.Repeat([]byte{0xff}, 8))...)
		case roll == 1 && i >= header:
			data = slices.Delete(data, i, i+1)
		default:
			data[i] = pick(d, data[i]+1, data[i]-1, data[i]^1, 0, 1, 2, byte(d.below(10)), byte(d.below(256)))
		}
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// noAllocations covers Tick, Stop, Complete, Reset, NextWake, Waker, Skip, AppendActive and AppendBinary.
func noAllocations(s *subject, seed uint64) error {
	if s.concatenates || rt.Tracing {
		return nil
	}
	const runs = 3
	for name, e := range map[string]interp.Engine{"generated code": s.generated, "the interpreter": s.interpreted} {
		// A rehearsal sizes the world's own buffers.
		rehearsal := newWorld(s, e, seed)
		rehearsal.quiet = true
		if rehearsal.play(4 * steps).failed {
			return nil // Other properties report that.
		}
		var worlds []*world
		for range 1 + runs {
			w := newWorld(s, e, seed)
			w.quiet, w.saves = true, s.portable || name == "generated code"
			w.active = make([]rt.NodeID, 0, len(s.tree.Nodes))
			w.snapshot = make([]byte, 0, cap(rehearsal.snapshot))
			w.ledger.tickets = make([]rt.Ticket, 0, len(rehearsal.ledger.tickets))
			worlds = append(worlds, w)
		}
		allocations := testing.AllocsPerRun(runs, func() {
			worlds[0].play(4 * steps)
			worlds = worlds[1:]
		})
		if allocations != 0 {
			return fmt.Errorf("%s allocates %v times in %d steps", name, allocations, 4*steps)
		}
	}
	return nil
}

// agree returns an error if the logs of two worlds differ, or if both failed alike.
func agree(wantName string, want *world, gotName string, got *world) error {
	return cmp.Or(compare(wantName, want.log, gotName, got.log), got.err())
}

// err returns the end of the log, if a panic has ended the world.
func (w *world) err() error {
	if !w.failed {
		return nil
	}
	return errors.New(strings.Join(tail(w.log), "\n"))
}

// compare describes the first line at which two logs differ, after those that
// lead up to it.
func compare(wantName string, want []string, gotName string, got []string) error {
	if slices.Equal(want, got) {
		return nil
	}
	i := 0
	for i < len(want) && i < len(got) && want[i] == got[i] {
		i++
	}
	next := func(log []string) string {
		if i == len(log) {
			return "(nothing more)"
		}
		return strings.Join(log[i:min(i+3, len(log))], "\n")
	}
	return fmt.Errorf("%s\n--- line %d, %s:\n%s\n--- line %[2]d, %[5]s:\n%s",
		strings.Join(tail(want[:i]), "\n"), i+1, wantName, next(want), gotName, next(got))
}

func tail(log []string) []string { return log[max(len(log)-24, 0):] }
