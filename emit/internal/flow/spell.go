package flow

import (
	"strings"

	"github.com/dave/jennifer/jen"
)

// tokens calls visit for each token of c, in order.
func (c Code) tokens(visit func(*node)) {
	if c.parts == nil {
		visit(c.node)
	}
	for _, p := range c.parts {
		p.tokens(visit)
	}
}

// Jen returns c for use in a declaration, and counts that as a use.
func (c Code) Jen() *jen.Statement {
	if c.none() {
		return jen.Null()
	}
	for _, s := range c.refs {
		if !s.used {
			s.used = true
			if s.onUsed != nil {
				s.onUsed()
			}
		}
	}

	// Runs of plain tokens go to jennifer as one, which makes it much faster.
	statement := make(jen.Statement, 0, 4)
	var run []byte
	flush := func() {
		if len(run) > 0 {
			statement.Id(string(run))
			run = run[:0]
		}
	}
	c.tokens(func(n *node) {
		switch {
		case n.typ != nil:
			flush()
			statement.Add(n.typ)
		case n.path != "":
			flush()
			statement.Qual(n.path, n.text)
		default:
			run = append(run, n.text...)
		}
	})
	flush()
	return &statement
}

// key returns a text that is equal for equal code.
func (c Code) key() string {
	var b strings.Builder
	c.tokens(func(n *node) {
		b.WriteString(n.path)
		b.WriteString(n.text)
	})
	return b.String()
}

// Is reports whether c and d are the same code.
func (c Code) Is(d Code) bool {
	if c.none() || d.none() {
		return c == d
	}
	if c.text != d.text || c.path != d.path || len(c.parts) != len(d.parts) {
		return false
	}
	for i, p := range c.parts {
		if !p.Is(d.parts[i]) {
			return false
		}
	}
	return true
}
