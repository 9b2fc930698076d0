package view

import (
	"cmp"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/front/edit"

	"github.com/btgen/btgen/internal/show/page"
	"github.com/btgen/btgen/parse"
)

// maxHistoryBytes bounds the earlier versions of the files that are kept.
const maxHistoryBytes = 64 << 20

// A history holds what the latest edits did, the latest last. Each tab keeps the
// keys of its own, and so takes back no other's.
type history []version

// A version is what one edit did to one file.
type version struct {
	step                key
	path, before, after string
}

func (h *history) add(step key, changed texts) {
	for f, text := range changed {
		*h = append(*h, version{step, f.path, f.syntax.Text, text})
	}
	size := 0
	for _, v := range slices.Backward(*h) {
		if size += len(v.before) + len(v.after); size > maxHistoryBytes && v.step != step {
			*h = slices.DeleteFunc(*h, func(old version) bool { return old.step <= v.step })
			return
		}
	}
}

// revert returns the files without one step, and with all that has happened since.
func (h history) revert(d *document, step key) (texts, error) {
	changed := texts{}
	for _, v := range h {
		if v.step != step {
			continue
		}
		f := d.sources[v.path]
		if f == nil || f.syntax == nil {
			return nil, fmt.Errorf("%s is no longer part of the graph", filepath.Base(v.path))
		}
		text, ok := merge(v.after, v.before, f.syntax.Text)
		if _, list := parse.Parse(v.path, text, nil); !ok || list != nil && text != v.before {
			return nil, &page.Error{Status: http.StatusGone, Message: "That edit cannot be taken back, since its text was changed again elsewhere."}
		}
		changed[f] = text
	}
	if len(changed) == 0 {
		return nil, &page.Error{Status: http.StatusGone, Message: "That edit is too old to be taken back."}
	}
	return changed, nil
}

// merge returns base with what both a and b have changed in it. It reports
// false if they have changed the same words.
func merge(base, a, b string) (string, bool) {
	edits := slices.Concat(differences(base, a, 0, lines, words), differences(base, b, 0, lines, words))
	slices.SortStableFunc(edits, func(a, b diag.Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	for i := 1; i < len(edits); i++ {
		if edits[i].Start < edits[i-1].End {
			return "", false
		}
	}
	return edit.Apply(base, edits), true
}

var (
	lines = regexp.MustCompile(`.*\n|.+`)
	words = regexp.MustCompile(`(?s)[\pL\pM\pN_.]+|.`)
)

// differences returns the edits that turn old, which starts at an offset, into
// new. It compares them in the first of some units, and what differs in the next.
func differences(old, new string, offset int, units ...*regexp.Regexp) []diag.Edit {
	if old == new {
		return nil
	}
	if len(units) == 0 || old == "" || new == "" {
		return []diag.Edit{{Start: offset, End: offset + len(old), Text: new}}
	}
	// Each unit is one line for diff, of which only the counts are read back.
	split := func(text string) (starts []int, quoted []byte) {
		starts, quoted = []int{0}, []byte("start\n") // This line lets diff find what both begin with.
		for _, at := range units[0].FindAllStringIndex(text, -1) {
			starts, quoted = append(starts, at[1]), fmt.Appendf(quoted, "%q\n", text[at[0]:at[1]])
		}
		return append([]int{0}, starts...), quoted
	}
	oldAt, oldUnits := split(old)
	newAt, newUnits := split(new)
	var edits []diag.Edit
	var i, j, gone, added int
	for _, line := range strings.Split(string(diff.Diff("", oldUnits, "", newUnits)), "\n")[3:] {
		switch {
		case strings.HasPrefix(line, "-"):
			gone++
		case strings.HasPrefix(line, "+"):
			added++
		default:
			edits = append(edits, differences(old[oldAt[i]:oldAt[i+gone]], new[newAt[j]:newAt[j+added]], offset+oldAt[i], units[1:]...)...)
			i, j, gone, added = i+gone+1, j+added+1, 0, 0
			if n, _ := fmt.Sscanf(line, "@@ -%d,%d +%d", &i, &gone, &j); n == 3 {
				i, j, gone = i-1, j-1, 0
			}
		}
	}
	return edits
}
