package ir

import (
	"fmt"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"
)

// initialisms are the words that Go writes in capitals. The list is frozen:
// one more entry would rename a method that some host already has.
var initialisms = map[string]bool{
	"ACL": true, "AI": true, "API": true, "ASCII": true, "CPU": true, "CSS": true, "DNS": true,
	"EOF": true, "GUID": true, "HTML": true, "HTTP": true, "HTTPS": true, "ID": true, "IP": true,
	"JSON": true, "NPC": true, "RAM": true, "RPC": true, "SQL": true, "SSH": true, "TCP": true,
	"TLS": true, "TTL": true, "UDP": true, "UI": true, "UID": true, "URI": true, "URL": true,
	"UUID": true, "XML": true,
}

// GoName returns the exported Go name for a name in a graph: move_to is MoveTo
// and target_id is TargetID. A name whose first character has no capital form
// gets an X in front. Go forbids combining marks in a name, but they tell words
// apart in many scripts, so each is written as its code point; other characters
// that Go forbids separate words.
func GoName(name string) string {
	var b strings.Builder
	for word := range strings.FieldsFuncSeq(spellMarks(name), isSeparator) {
		if upper := strings.ToUpper(word); initialisms[upper] {
			b.WriteString(upper)
			continue
		}
		first, size := utf8.DecodeRuneInString(word)
		b.WriteRune(unicode.ToUpper(first))
		b.WriteString(word[size:])
	}
	if !token.IsExported(b.String()) {
		return "X" + b.String()
	}
	return b.String()
}

func spellMarks(name string) string {
	var b strings.Builder
	for _, r := range name {
		if unicode.IsMark(r) {
			fmt.Fprintf(&b, "%04X", r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// UnexportedGoName returns GoName with its first word in lower case: moveTo,
// idCard. The result may be a Go keyword.
func UnexportedGoName(name string) string {
	exported := GoName(name)
	_, size := utf8.DecodeRuneInString(exported)
	for word := range strings.FieldsFuncSeq(spellMarks(name), isSeparator) {
		if upper := strings.ToUpper(word); initialisms[upper] {
			size = len(upper)
		}
		break
	}
	return strings.ToLower(exported[:size]) + exported[size:]
}

// TypeName returns the name of the generated tree type.
func (t *Tree) TypeName() string { return GoName(t.Name) + "Tree" }

// VarsName returns the name of the generated blackboard type.
func (t *Tree) VarsName() string { return GoName(t.Name) + "Vars" }

// HostName returns the name of the interface generated for a file without a host.
func (t *Tree) HostName() string { return GoName(t.Name) + "Host" }

// ConstName returns the name of the Go constant for the member at index i.
func (e *Enum) ConstName(i int) string { return GoName(e.Name + "_" + e.Members[i]) }
