package behavior3

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/btgen/btgen/internal/front/importer/draft"
	"github.com/btgen/btgen/parse"
)

type kind uint8

const (
	null kind = iota
	scalar
	array
	object
)

// A value is a JSON value with its place. The editor writes numbers and
// booleans as strings at will, so a scalar is only text. A nil *value is null.
type value struct {
	pos    parse.Pos
	kind   kind
	text   string // of an array or object, as it is written
	plain  string // the same without its layout, once String has needed that
	quoted bool
	items  []*value
	fields map[string]*value
}

func (v *value) is(k kind) bool { return v != nil && v.kind == k }

// get returns a field of an object, or nil if it is missing or null.
func (v *value) get(name string) *value {
	if !v.is(object) || v.fields[name].is(null) {
		return nil
	}
	return v.fields[name]
}

// names returns the names of an object's fields that are not null, sorted.
func (v *value) names() []string {
	if !v.is(object) {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(v.fields)), func(name string) bool { return v.get(name) == nil })
}

// String returns a scalar's text, and anything else as JSON.
func (v *value) String() string {
	switch {
	case v == nil || v.kind == null:
		return ""
	case v.kind == scalar:
		return v.text
	case v.plain == "":
		var decoded any
		newDecoder(v.text).Decode(&decoded) // The text has been checked.
		encoded, _ := json.Marshal(decoded) // What was decoded can be encoded.
		v.plain = string(encoded)
	}
	return v.plain
}

// shown returns a property's value as the editor shows it, where 2.0 is 2.
func (v *value) shown() string {
	text := v.String()
	if whole, fraction, ok := strings.Cut(text, "."); ok && strings.Trim(fraction, "0") == "" && fraction != "" {
		if _, err := strconv.Atoi(whole); err == nil {
			return whole
		}
	}
	return text
}

// literal returns a property's value. A quoted one has the type that it would
// have without quotes, but keeps its spelling in case it is a string after all.
func (v *value) literal() *draft.Expr {
	e := draft.Text(v.shown(), v.pos)
	if v.quoted {
		e.Spelled = v.text
	}
	return e
}

// maxValues allows for the dozen or so values that the editor saves for a node.
const maxValues = 20 * draft.MaxItems

type decoder struct {
	*json.Decoder
	file   *draft.File
	text   *draft.Source
	values int
}

func newDecoder(text string) *json.Decoder {
	d := json.NewDecoder(strings.NewReader(text))
	d.UseNumber()
	return d
}

// decode returns nil after reporting a mistake.
func decode(f *draft.File, text *draft.Source) *value {
	// Checking first gives exact offsets, and leaves the tokens no way to fail.
	var raw json.RawMessage
	if err := json.Unmarshal([]byte(text.Content), &raw); err != nil {
		offset := 0
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = max(0, int(syntax.Offset)-1)
		}
		f.Errorf(text.Pos(offset), draft.Syntax, "repair the JSON, or export it again from the editor", "malformed JSON: %v", err)
		return nil
	}
	d := &decoder{Decoder: newDecoder(text.Content), file: f, text: text}
	return d.value(0)
}

// next returns the next token and its place.
func (d *decoder) next() (json.Token, parse.Pos) {
	rest := strings.TrimLeft(d.text.Content[d.InputOffset():], " \t\r\n,:")
	token, _ := d.Token()
	return token, d.text.Pos(len(d.text.Content) - len(rest))
}

func (d *decoder) value(depth int) *value {
	token, pos := d.next()
	v := &value{pos: pos, kind: scalar}
	if d.values++; d.values > maxValues {
		d.file.Errorf(pos, draft.TooLarge, "split the project", "the file has more than %d values", maxValues)
		return nil
	}
	if depth > draft.MaxDepth {
		d.file.Errorf(pos, draft.TooDeep, "export it again from the editor", "values are nested more than %d deep", draft.MaxDepth)
		return nil
	}
	switch t := token.(type) {
	case string:
		v.text, v.quoted = t, true
	case json.Number:
		v.text = t.String()
	case bool:
		v.text = strconv.FormatBool(t)
	case json.Delim:
		if v.kind = array; t == '{' {
			v.kind, v.fields = object, map[string]*value{}
		}
		for d.More() {
			if !d.entry(v, depth+1) {
				return nil
			}
		}
		d.next()
		v.text = d.text.Content[pos.Offset:d.InputOffset()]
	default:
		v.kind = null
	}
	return v
}

// entry adds the next item or field to v, and reports whether it could.
func (d *decoder) entry(v *value, depth int) bool {
	if v.kind == array {
		item := d.value(depth)
		v.items = append(v.items, item)
		return item != nil
	}
	token, pos := d.next()
	name, _ := token.(string)
	if v.fields[name] != nil {
		d.file.Errorf(pos, draft.Syntax, "delete one of them", "malformed JSON: the key %q is given twice", name)
		return false
	}
	v.fields[name] = d.value(depth)
	return v.fields[name] != nil
}
