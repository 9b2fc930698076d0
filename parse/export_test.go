package parse

import (
	"go/token"
	"unicode/utf8"
)

// Comments lists the comments of a text in order. It asks the scanner, so it
// would show one that the parser forgot to put in the tree.
func Comments(text string) []string {
	var texts []string
	s := scanner{src: text}
	for t := (lexeme{}); t.kind != token.EOF; {
		if s.scan(&t); t.kind == token.COMMENT {
			texts = append(texts, t.text)
		}
	}
	return texts
}

// IsName reports whether the parser reads s as one name. No word is reserved.
func IsName(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return startsName(r) && nameLen(s) == len(s)
}
