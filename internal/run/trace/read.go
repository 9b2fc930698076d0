package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/btgen/btgen/rt"
)

// Ext is the extension of a recording.
const Ext = ".btrec"

// Sniff reports whether src says that it is a recording.
func Sniff(src []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(src, " \t\r\n"), []byte("{")) && findMember(src, "format", Format) >= 0
}

// findMember returns the offset of the first member with that name and text, or -1.
func findMember(src []byte, name, text string) int {
	key, value := []byte(`"`+name+`"`), []byte(`"`+text+`"`)
	for rest, found := src, true; found; {
		if _, rest, found = bytes.Cut(rest, key); bytes.HasPrefix(bytes.TrimLeft(rest, ": \t\r\n"), value) {
			return len(src) - len(rest) - len(key)
		}
	}
	return -1
}

// Read validates and returns the recording in a text that is UTF-8. Errors begin with name.
func Read(name string, src []byte) (*Recording, error) {
	if len(src) > MaxBytes {
		return nil, fmt.Errorf("%s: a recording may have at most %d MB", name, MaxBytes>>20)
	}

	// The header is read alone, because another version's body may not fit.
	var header struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	if err := json.Unmarshal(src, &header); err != nil {
		return nil, jsonError(name, src, err)
	}
	if header.Format != Format {
		return nil, fmt.Errorf("%s: not a recording: its format is %.40q, not %q", name, header.Format, Format)
	}
	if header.Version != Version {
		return nil, fmt.Errorf("%s: the recording has version %d, and this btgen reads version %d", name, header.Version, Version)
	}

	longest := map[string]int{}
	screened, offset, err := screen(src, longest)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", place(name, src, offset), err)
	}
	// Lists that grew entry by entry would take five times the memory.
	rec := &Recording{Fields: make([]Field, 0, longest["fields"]), Ticks: make([]Tick, 0, longest["ticks"])}
	rec.Graph.Nodes = make([]Node, 0, longest["nodes"])
	if err := json.Unmarshal(screened, rec); err != nil {
		return nil, jsonError(name, src, err)
	}
	if err := rec.validate(); err != nil {
		return nil, fmt.Errorf("%s: damaged recording: %w", name, err)
	}
	return rec, nil
}

// place returns name:line:column for the byte at offset.
func place(name string, src []byte, offset int) string {
	before := src[:min(max(offset, 0), len(src))]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return fmt.Sprintf("%s:%d:%d", name, bytes.Count(before, []byte("\n"))+1, utf8.RuneCount(line)+1)
}

func jsonError(name string, src []byte, err error) error {
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		name = place(name, src, int(e.Offset)-1)
	}
	if text, ok := errors.AsType[unknownResult](err); ok {
		if offset := findMember(src, "result", string(text)); offset >= 0 {
			name = place(name, src, offset)
		}
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if e.Field == "" {
			return fmt.Errorf("%s: not a recording: it holds a JSON %s, not an object", name, e.Value)
		}
		offset := max(int(e.Offset)-1, 0)
		if bytes.HasPrefix(src[offset:], []byte("null")) {
			e.Value = "null"
		}
		name, err = place(name, src, offset), fmt.Errorf("%s cannot be a JSON %s", e.Field, e.Value)
	}
	return fmt.Errorf("%s: damaged recording: %w", name, err)
}

func (r *Recording) validate() error {
	if err := r.Graph.validate(); err != nil {
		return err
	}
	fields := map[string]bool{}
	for _, f := range r.Fields {
		if fields[f.Name] {
			return fmt.Errorf("two fields are named %.40q", f.Name)
		}
		fields[f.Name] = true
	}
	if len(r.Ticks) == 0 {
		return errors.New("it has no ticks")
	}
	count := rt.NodeID(len(r.Graph.Nodes))
	for i, tick := range r.Ticks {
		if i > 0 && tick.Number != r.Ticks[i-1].Number+1 {
			return fmt.Errorf("tick %d comes after tick %d", tick.Number, r.Ticks[i-1].Number)
		}
		if len(tick.Marks) > int(count) {
			return fmt.Errorf("tick %d has %d marks, and the graph has %d nodes", tick.Number, len(tick.Marks), count)
		}
		for _, m := range tick.Marks {
			if m.Node < 0 || m.Node >= count || m.By < -1 || m.By >= count {
				return fmt.Errorf("tick %d marks node %d by node %d, and the graph has %d nodes", tick.Number, m.Node, m.By, count)
			}
		}
		for name := range tick.Values {
			if !fields[name] {
				return fmt.Errorf("tick %d has a value for %.40q, which is not a field", tick.Number, name)
			}
		}
	}
	return nil
}

// validate checks that the nodes form one tree in preorder, which the page
// relies on.
func (g *Graph) validate() error {
	if len(g.Nodes) == 0 {
		return errors.New("its graph has no nodes")
	}
	if g.Name == "" {
		return errors.New("its graph has no name")
	}
	path := []rt.NodeID{-1}
	for i, n := range g.Nodes {
		for len(path) > 0 && path[len(path)-1] != n.Parent {
			path = path[:len(path)-1]
		}
		if len(path) == 0 || i > 0 && n.Parent < 0 {
			return fmt.Errorf("node %d cannot have the parent %d: the nodes must list one tree, parents first", i, n.Parent)
		}
		path = append(path, rt.NodeID(i))
	}
	return nil
}
