package btcpp

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/importer/draft"
	"github.com/btgen/btgen/internal/front/importer/xmltree"
	"github.com/btgen/btgen/internal/typo"
)

// A model is what a <TreeNodesModel> says about one kind of node.
type model struct {
	kind   string // Action, Condition, Control, Decorator or SubTree
	doc    []string
	ports  []*port
	preset []*port // those with a default
	byName map[string]*port
}

type direction uint8

const (
	unstated direction = iota
	input
	output
	inout
)

type port struct {
	name      string
	direction direction
	doc       string
	typ       draft.Type
	native    string
	variety   string       // tells apart the C++ types that have one typ
	preset    xmltree.Attr // the default, if its Value is not empty
	optional  bool         // it has a default, of whatever use
}

// models holds the first model of each ID.
type models map[string]*model

var directions = map[string]direction{
	"input_port": input, "Parameter": input, "output_port": output, "inout_port": inout, "bidirectional_port": inout,
}

func isModelSection(e *xmltree.Element) bool { return e.Name == "TreeNodesModel" }

func (all models) add(root *xmltree.Element) {
	for _, section := range root.Children {
		for _, e := range section.Children {
			if id := e.Value("ID"); isModelSection(section) && id != "" && all[id] == nil {
				all[id] = readModel(e)
			}
		}
	}
}

func newModel(kind string, ports ...*port) *model {
	m := &model{kind: kind, byName: map[string]*port{}}
	for _, p := range ports {
		m.add(p)
	}
	return m
}

func (m *model) add(p *port) {
	if m.byName[p.name], m.ports = p, append(m.ports, p); p.preset.Value != "" {
		m.preset = append(m.preset, p)
	}
}

func readModel(e *xmltree.Element) *model {
	m := newModel(genericTag(e))
	m.doc = []string{e.Value("description"), e.Value("_description")}
	for _, c := range e.Children {
		name := cmp.Or(c.Value("name"), c.Value("label"))
		switch {
		case c.Name == "description":
			m.doc = append(m.doc, c.Text)
		case c.Name == "MetadataFields":
			for _, field := range c.Children {
				m.doc = append(m.doc, field.Value("description"))
			}
		case directions[c.Name] != unstated && name != "" && m.byName[name] == nil:
			m.add(newPort(c, name))
		}
	}
	return m
}

func newPort(e *xmltree.Element, name string) *port {
	p := &port{name: name, direction: directions[e.Name], doc: strings.TrimSpace(cmp.Or(e.Value("description"), e.Text))}
	if p.typ, p.variety = nativeType(e.Value("type")); p.typ == draft.Opaque {
		p.native = e.Value("type")
	}
	// Models are often written by hand, with defaults in the spelling of C++.
	p.preset = e.Attr("default")
	p.optional = p.preset.Value != ""
	if text := p.preset.Value; len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		p.preset.Value = text[1 : len(text)-1]
	}
	if isLiteral(p.preset) && p.direction == output {
		p.preset.Value = ""
	}
	return p
}

func (p *port) typeName() string { return cmp.Or(p.native, p.variety, p.typ.String()) }

// port returns the port with that name, or one of which nothing is known.
func (m *model) port(name string) *port {
	if m.lists(name) {
		return m.byName[name]
	}
	return &port{name: name}
}

func (m *model) lists(name string) bool { return m != nil && m.byName[name] != nil }

// mostSuggested is how many ports are searched for a suggestion, which each use can need.
const mostSuggested = 100

// portFix says what to do about a port that m does not list.
func (m *model) portFix(name string) string {
	if len(m.ports) <= mostSuggested {
		if meant := typo.Closest(name, slices.Collect(maps.Keys(m.byName))); meant != "" {
			return "write " + meant + ", or add the port to the model"
		}
	}
	return "delete it, or add the port to the model"
}

// listed returns the ports that m lists, if there is a model.
func (m *model) listed() []*port {
	if m == nil {
		return nil
	}
	return m.ports
}

var nativeTypes = []struct {
	pattern *regexp.Regexp
	typ     draft.Type
	variety string
}{
	{regexp.MustCompile(`^(|(bt::)?any(typeallowed)?|void|undefined|\{.*\})$`), draft.Unknown, ""},
	{regexp.MustCompile(`^bool(ean)?$`), draft.Bool, ""},
	{regexp.MustCompile(`^(uint(eger|8|16|32|64)?(_t)?|size_t|unsigned( (char|short|long|int))*)$`), draft.Int, "unsigned"},
	{regexp.MustCompile(`^(int(eger|8|16|32|64)?(_t)?|ssize_t|(signed|short|long)( (char|short|long|int))*)$`), draft.Int, "int"},
	{regexp.MustCompile(`^float(32)?$`), draft.Float, "float"},
	{regexp.MustCompile(`^(float64|(long )?double)$`), draft.Float, "double"},
	{regexp.MustCompile(`^(string(_view)?|text|(__cxx11::|__1::)?basic_string(_view)?<char\b.*>)$`), draft.String, ""},
	{regexp.MustCompile(`^chrono::(milliseconds|duration<long, ?ratio<1l?, ?1000l?> ?>)$`), draft.Duration, ""},
}

var qualifiers = regexp.MustCompile(`\w*::|\bconst\b|[\s&]`)

// nativeType maps the name of a C++ type.
func nativeType(name string) (typ draft.Type, variety string) {
	name = strings.ReplaceAll(strings.ToLower(strings.Join(strings.Fields(name), " ")), "std::", "")
	for _, t := range nativeTypes {
		if t.pattern.MatchString(name) {
			return t.typ, t.variety
		}
	}
	return draft.Opaque, qualifiers.ReplaceAllString(name, "")
}
