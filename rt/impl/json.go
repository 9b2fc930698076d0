package impl

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
)

// asJSON is a tree as encoding/json writes it. With only Vars, it is what that
// package makes of a struct's exported fields.
type asJSON struct {
	Snapshot []byte
	Vars     json.RawMessage `json:",omitempty"`
}

// SaveJSON returns the JSON of a tree, given its method that lists the state.
func (l *Layout) SaveJSON(phase Phase, code func(*Codec)) ([]byte, error) {
	if phase == 0 {
		return []byte("null"), nil
	}
	c := l.Save(nil, phase)
	c.forJSON = true
	code(c)
	snapshot, err := c.Saved()
	if err != nil {
		return nil, err
	}
	return json.Marshal(asJSON{Snapshot: snapshot})
}

// LoadJSON undoes SaveJSON. Given only vars, it keeps the rest of the tree, or
// makes that if the tree is a zero value.
func LoadJSON[T, V any, P interface {
	*T
	encoding.BinaryUnmarshaler
}](data []byte, tree P, phase Phase, vars *V, fresh func(seed uint64) T) error {
	var saved *asJSON
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&saved); {
	case err != nil:
		return fmt.Errorf("this is not the JSON of a tree alone (a struct that embeds one must make it a named field): %w", err)
	case saved == nil:
		return nil
	case saved.Snapshot != nil:
		return tree.UnmarshalBinary(saved.Snapshot)
	case saved.Vars == nil:
		return errors.New("the JSON of a tree has neither Snapshot nor Vars")
	case phase == 0:
		*tree = fresh(0)
	}
	return json.Unmarshal(saved.Vars, vars)
}
