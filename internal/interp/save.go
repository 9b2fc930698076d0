package interp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/btgen/btgen/ir"
	"github.com/btgen/btgen/rt"
)

// The constants of the format that docs/snapshots.md describes.
const (
	magic        = "btgn"
	version      = 1
	canonicalNaN = 0x7ff8000000000001
)

var errBusy = errors.New("interp: a tree cannot be saved or loaded during a tick")

// MarshalBinary returns a snapshot of the tree.
func (t *Tree[H]) MarshalBinary() ([]byte, error) { return t.AppendBinary(nil) }

// AppendBinary appends a snapshot of the tree, in the format of generated
// trees. It fails if a var has a Go type, whose encoding only Go code knows.
func (t *Tree[H]) AppendBinary(dst []byte) ([]byte, error) {
	if t.busy {
		return dst, errBusy
	}
	p := t.program
	b := append(dst, magic...)
	b = binary.AppendUvarint(b, version)
	b = binary.LittleEndian.AppendUint64(b, p.fingerprint)
	b = appendNumber(b, t.last)

	running := 0
	for _, s := range t.states {
		if s.running {
			running++
		}
	}
	b = appendNumber(b, running)
	for id, s := range t.states {
		if s.running {
			b = t.appendRecord(appendNumber(b, id), &p.nodes[id], s)
		}
	}

	if p.draws {
		b = binary.LittleEndian.AppendUint64(b, uint64(t.random))
	}
	for _, left := range t.timers {
		b = appendNumber(b, left)
	}
	for _, e := range t.events {
		b = appendFlag(b, e.sent)
	}
	for i, v := range p.vars {
		var err error
		if b, err = appendVar(b, v, t.values[i]); err != nil {
			return dst, err
		}
	}
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b[len(dst):])), nil
}

func (t *Tree[H]) appendRecord(b []byte, n *node[H], s state) []byte {
	switch n.kind {
	case ir.Action, ir.TimeLimit, ir.Control, ir.Wait, ir.Repeat, ir.Retry:
		return appendNumber(b, s.word)
	case ir.Request:
		return appendNumber(b, rt.Pending(s.word).Answer())
	case ir.Sequence, ir.Parallel, ir.Selector:
		if n.src.Next == ir.NextPass {
			b = t.appendNext(b, n, s)
		}
		if n.canSkip {
			b = appendFlag(b, !s.applied)
		}
		if !n.src.AbortLower {
			return b
		}
		if n.second != nil {
			b = appendNumber(b, s.word)
		}
		for _, child := range n.children {
			b = appendFlag(b, child.index < s.cursor && t.states[child.id].mark)
		}
	case ir.RandomSelector, ir.UtilitySelector:
		return t.appendMarks(b, n)
	case ir.Together, ir.Race:
		if b = appendNumber(appendNumber(b, s.word), s.cursor); n.childCanSkip {
			return t.appendMarks(b, n)
		}
	case ir.Machine:
		return t.appendNext(b, n, s)
	}
	return b
}

// appendNext appends 1 plus the index of the next child, or 0 while one runs.
func (t *Tree[H]) appendNext(b []byte, n *node[H], s state) []byte {
	if t.states[n.children[s.cursor].id].running {
		return appendNumber(b, 0)
	}
	return appendNumber(b, 1+s.cursor)
}

func (t *Tree[H]) appendMarks(b []byte, n *node[H]) []byte {
	for _, child := range n.children {
		b = appendFlag(b, t.states[child.id].mark)
	}
	return b
}

func appendVar(b []byte, v *ir.Var, value Value) ([]byte, error) {
	switch v.Type.Kind {
	case ir.Bool:
		return appendFlag(b, value.Bool()), nil
	case ir.Int, ir.Duration:
		return binary.AppendVarint(b, int64(value.bits)), nil
	case ir.Float:
		if math.IsNaN(value.Float()) {
			value.bits = canonicalNaN
		}
		return binary.LittleEndian.AppendUint64(b, value.bits), nil
	case ir.String:
		return append(appendNumber(b, len(value.text)), value.text...), nil
	case ir.EnumType:
		if value.bits >= uint64(len(v.Type.Enum.Members)) {
			return nil, fmt.Errorf("interp: var %s holds %d, which is not a member of %s", v.Name, value.Int(), v.Type)
		}
		return binary.AppendUvarint(b, value.bits), nil
	}
	return nil, errGoType(v)
}

func errGoType(v *ir.Var) error {
	return fmt.Errorf("interp: var %s has the Go type %s, which only generated code can save and load", v.Name, v.Type)
}

func appendNumber[T ~uint8 | ~int32 | ~int64 | ~int](b []byte, n T) []byte {
	return binary.AppendUvarint(b, uint64(n))
}

func appendFlag(b []byte, flag bool) []byte { return binary.AppendUvarint(b, Bool(flag).bits) }
