package live

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/btgen/btgen/internal/trace"
	"github.com/btgen/btgen/rt"
)

type mood uint8

func (m mood) MarshalText() ([]byte, error) {
	if m > 1 {
		return nil, fmt.Errorf("no mood %d", m)
	}
	return []byte([]string{"calm", "alert"}[m]), nil
}

func (m *mood) UnmarshalText(text []byte) error {
	*m = map[string]mood{"alert": 1}[string(text)]
	return nil
}

// A touchy value must be shown without its help.
type touchy int8

func (touchy) String() string { panic("the viewer called a method of the game") }

type CommonVars struct {
	Mood mood `bt:"mood"`
}

// boardTree has the shape of a generated tree, with a var of every sort.
type boardTree struct {
	rt.Traceable
	Vars struct {
		Wait time.Duration `bt:"wait"`
		CommonVars
		Post struct {
			Y, X   float32
			hidden int
		} `bt:"post"`
		Ammo   [2]uint8       `bt:"ammo"`
		Name   string         `bt:"name"`
		Seen   bool           `bt:"seen"`
		Touchy touchy         `bt:"touchy"`
		Path   []int          `bt:"path"`
		Target *int           `bt:"target"`
		Notes  map[string]int `bt:"notes"`
		Order  error          `bt:"order"`
	}
	sent int
}

func (t *boardTree) SendLostIDCard() { t.sent++ }

func TestRows(t *testing.T) {
	tree := new(boardTree)
	tree.Vars.Post.hidden, tree.Vars.Path, tree.Vars.Name = 1, []int{1, 2}, strings.Repeat("é", maxText)
	var got []string
	for _, slot := range slotsOf(tree) {
		row := slot.Name + " " + slot.Type
		if slot.Get != nil {
			row += " = " + slot.Get()
		}
		if slot.ReadOnly {
			row += " (read-only)"
		}
		got = append(got, strings.Join(append([]string{row}, slot.Options...), "|"))
	}
	want := []string{
		"ammo[0] uint8 = 0", "ammo[1] uint8 = 0",
		"mood mood = calm|calm|alert",
		"name string = " + strings.Repeat("é", maxText/2) + "…",
		"notes map[string]int = nil (read-only)", "order error = nil (read-only)", "path []int = length 2 (read-only)",
		"post.Y float32 = 0", "post.X float32 = 0",
		"seen bool = false", "target *int = nil (read-only)", "touchy touchy = 0", "wait duration = 0s",
		"lost_id_card event",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEdits(t *testing.T) {
	tree := new(boardTree)
	slots := map[string]trace.Slot{}
	for _, slot := range slotsOf(tree) {
		slots[slot.Name] = slot
	}
	for _, test := range []struct{ name, text, want string }{
		{"seen", " true ", "true"},
		{"seen", "yes", `"yes" is not true or false`},
		{"wait", "1.5", "1.5s"},
		{"wait", "250ms", "250ms"},
		{"wait", "NaN", `"NaN" is not a duration, such as 1.5s or 250ms`},
		{"wait", "1e30", `"1e30" is not a duration, such as 1.5s or 250ms`},
		{"mood", "alert", "alert"},
		{"mood", "1", `"1" is not one of calm, alert`},
		{"post.X", "0.1", "0.1"},
		{"post.X", "1,5", `"1,5" is not a finite number`},
		{"post.X", "1e39", `"1e39" is not a finite number`},
		{"ammo[1]", "255", "255"},
		{"ammo[1]", "256", `"256" is not a whole number that fits uint8`},
		{"touchy", "-128", "-128"},
		{"name", " a b ", " a b "},
	} {
		slot := slots[test.name]
		before := slot.Get()
		assign, err := slot.Parse(test.text)
		if slot.Get() != before {
			t.Errorf("checking %q changed %s", test.text, test.name)
		}
		got := fmt.Sprint(err)
		if err == nil {
			assign()
			got = slot.Get()
		}
		if got != test.want {
			t.Errorf("%s = %q gives %q, want %q", test.name, test.text, got, test.want)
		}
	}
	send, _ := slots["lost_id_card"].Parse("")
	if send(); tree.sent != 1 {
		t.Errorf("the event was sent %d times", tree.sent)
	}
}
