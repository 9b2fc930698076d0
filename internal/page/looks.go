package page

import (
	"encoding/json"
	"sync"
)

// Look is how the page shows a kind of node, for pictures that should match it.
type Look struct {
	Family string // decides the color; "decorator" makes a chip
	Icon   string // an SVG path to stroke, in a box of 16 by 16
}

// LookOf returns the look of a kind, or false if the page knows no such kind.
func LookOf(kind string) (Look, bool) {
	look, ok := looks()[kind]
	return look, ok
}

var looks = sync.OnceValue(func() map[string]Look {
	var table struct {
		Icons map[string]string
		Kinds map[string]Look
	}
	data, err := assets.ReadFile("assets/kinds.json")
	if err == nil {
		err = json.Unmarshal(data, &table)
	}
	if err != nil {
		panic(err) // The file is embedded, so no input can cause this.
	}
	for kind, look := range table.Kinds {
		table.Kinds[kind] = Look{look.Family, table.Icons[look.Icon]}
	}
	return table.Kinds
})
