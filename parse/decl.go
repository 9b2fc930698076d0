package parse

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/btgen/btgen/internal/front/diag"
	"github.com/btgen/btgen/internal/typo"
)

// examples shows each kind of declaration, as the fix for a mistake in one.
var examples = map[string]string{
	"host":      "host Sentry",
	"import":    `import "example.com/game/geom"`,
	"use":       `use "common.bt"`,
	"enum":      "enum mood { calm, alert }",
	"var":       "var patience duration = 2s",
	"type":      "type Spot { x, y float }",
	"const":     "const leash float = 40",
	"param":     "param damage int = 50",
	"message":   "message order(to Spot) queue 2",
	"renamed":   "renamed old_name to new_name",
	"keep":      "keep visits int = 0",
	"member":    "member health int",
	"condition": "condition can_reach(target Vec2)",
	"query":     "query distance_to(target Vec2) float",
	"command":   "command report_status()",
	"action":    "action scan_path()",
	"request":   "request move_to(target Vec2)",
	"event":     "event noise, or event hit(amount int) queue 8",
	"timer":     "timer skills",
	"composite": "composite round_robin() { var next int }",
	"decorator": "decorator rate_limit(hz float) { var since duration }",
	"tree":      "tree Guard { ... }",
	"subtree":   "subtree try_for(budget duration) { ... }",
	"property":  "property can_win { reachable(active(victory)) }",
	"assume":    "assume { always(health >= 0) }",
}

func (p *parser) file(f *File) {
	for p.skipSemicolons(); p.tok.kind != token.EOF; p.skipSemicolons() {
		p.suspect, p.unclosed = Pos{}, false
		if p.tok.text == "keep" && p.atDeclaration() {
			p.report(replace(mistake(p.tok.pos, codeMisplaced, "keep belongs at the top of a subtree", "write var: a var of the file always keeps its value"), "var", true))
		}
		if d := p.decl(); d != nil {
			f.Decls = append(f.Decls, d)
		}
	}
	f.End = p.above()
}

// atDeclaration reports whether a keyword and a name or path come next. No
// node starts with two names, which is why no word needs to be reserved.
func (p *parser) atDeclaration() bool {
	if p.tok.kind != token.IDENT || examples[p.tok.text] == "" {
		return false
	}
	t := p.peek(1)
	return t.kind == token.IDENT && !t.first
}

// decl reads a declaration. It returns nil for one with a mistake before its block.
func (p *parser) decl() *Decl {
	p.countNode()
	d := &Decl{Trivia: p.leading(), Pos: p.tok.pos, Layout: OneLine}
	ok := p.statement(func() { p.declHeader(d) })
	if p.tok.kind == token.LBRACE && (!ok || hasBlock(d.Keyword)) {
		d.Layout = p.block(&d.Trivia, func() { p.declItem(d) })
	}
	d.Pos = p.since(d.Pos)
	p.endStatement(&d.Trivia, d.Layout, "start the next declaration on a new line")
	if !ok {
		return nil
	}
	return d
}

func hasBlock(keyword string) bool {
	return keyword == "enum" || keyword == "type" || isControl(keyword) || isTree(keyword) || isProof(keyword)
}

// isProof reports whether a declaration is only for btgen verify.
func isProof(keyword string) bool { return keyword == "property" || keyword == "assume" }

func isVar(keyword string) bool { return keyword == "var" || keyword == "keep" }

func isEvent(keyword string) bool { return keyword == "event" || keyword == "message" }

func isControl(keyword string) bool { return keyword == "composite" || keyword == "decorator" }

func isTree(keyword string) bool { return keyword == "tree" || keyword == "subtree" }

func hasParams(keyword string) bool {
	switch keyword {
	case "condition", "query", "command", "action", "request", "subtree":
		return true
	}
	return isControl(keyword)
}

func (p *parser) declHeader(d *Decl) {
	d.Keyword = p.keyword()
	fix := "write it like this: " + examples[d.Keyword]
	switch d.Keyword {
	case "assume":
		if p.at(token.IDENT) {
			d.Name = p.ident()
		}
	case "host", "type":
		d.Type = p.typ(fix)
	case "import", "use":
		if d.Keyword == "import" && p.at(token.IDENT) {
			d.Name = p.ident()
		}
		if !p.at(token.STRING) {
			if p.got(token.LPAREN) {
				p.parens++
				p.fail(p.prev.pos, codeSyntax, "each path needs its own "+d.Keyword, fix)
			}
			p.expected("a path in quotes", fix)
		}
		d.Path = p.literal()
	default:
		d.Name = p.wantIdent("a name", fix)
	}
	if (hasParams(d.Keyword) || isEvent(d.Keyword)) && p.at(token.LPAREN) {
		d.Params = p.params()
	}
	p.declTail(d, fix)
	switch {
	case hasBlock(d.Keyword) && p.tok.kind == token.LBRACE:
	case d.Keyword == "tree" && p.at(token.LPAREN):
		p.expected("'{'", "a tree has no parameters; declare vars, or make it a subtree")
	case hasBlock(d.Keyword) && !isControl(d.Keyword):
		p.expected("'{'", fix)
	case !p.atEnd():
		p.expected("the end of the declaration", fix)
	}
}

// declTail reads what follows the name and the parameters.
func (p *parser) declTail(d *Decl, fix string) {
	switch d.Keyword {
	case "member", "query":
		d.Type = p.typ(fix)
	case "var", "keep", "param", "const":
		if d.Keyword != "const" || !p.at(token.ASSIGN) {
			d.Type = p.typ(fix)
		}
		if d.Value = p.assigned(); d.Value == nil && d.Keyword == "const" {
			p.expected("'=' and a value", fix)
		}
	case "event", "message":
		if p.gotWord("queue") {
			if p.atEnd() {
				p.expected("the size of the queue", fix)
			}
			d.Queue = p.value()
		}
	case "action", "request":
		d.NoCancel = p.gotWord("no_cancel")
	case "composite", "decorator":
		d.Haltable = p.gotWord("haltable")
	case "renamed":
		if !p.gotWord("to") {
			p.expected("the word to", fix)
		}
		d.To = p.wantIdent("the new name", fix)
	}
	if p.at(token.IDENT) && p.tok.text == "no_cancel" {
		p.abandon(replace(mistake(p.tok.pos, codeSyntax, "only an action or request is ever cancelled", "remove no_cancel"), "", true))
	}
}

// assigned reads = value, if that comes next.
func (p *parser) assigned() Expr {
	if !p.got(token.ASSIGN) {
		return nil
	}
	x := p.value()
	p.rejectDecimalComma()
	return x
}

func (p *parser) gotWord(word string) bool { return p.tok.text == word && p.got(token.IDENT) }

func (p *parser) keyword() string {
	switch {
	case p.tok.kind == token.RBRACE:
		p.fail(p.tok.pos, codeSyntax, "this } closes nothing", "remove it, or add the missing { above")
	case p.tok.kind != token.IDENT:
		p.unexpected("a declaration", "start the line with a word such as var, action or tree")
	case examples[p.tok.text] == "":
		p.abandon(p.unknownKeyword())
	}
	return p.ident().Name
}

func (p *parser) unknownKeyword() *diag.Diagnostic {
	keywords := slices.Sorted(maps.Keys(examples))
	e := mistake(p.tok.pos, codeDeclaration, excerpt(p.tok.text)+" does not start a declaration", "start it with one of "+strings.Join(keywords, ", "))
	next := p.peek(1)
	named := (next.kind == token.IDENT || next.kind == token.STRING) && !next.first
	if near, sure := typo.Suggest(p.tok.text, keywords); near != "" {
		replace(e, near, sure && named).Fix = fmt.Sprintf("did you mean %s?", near)
	} else if next.kind != token.IDENT || next.first {
		e.Fix = "put nodes inside a tree: " + examples["tree"]
	}
	return e
}

// declItem reads one thing in a declaration's block.
func (p *parser) declItem(d *Decl) {
	switch {
	case d.Keyword == "enum":
		p.member(d)
	case d.Keyword == "type":
		p.fields(d)
	case isVar(p.tok.text) && d.Keyword != "tree" && !isProof(d.Keyword) && len(d.Body) == 0 && p.atDeclaration():
		if v := p.decl(); v != nil {
			d.Vars = append(d.Vars, v)
		}
	default:
		if isControl(d.Keyword) && p.tok.kind == token.IDENT {
			p.report(mistake(p.tok.pos, codeSyntax, "the block of a "+d.Keyword+" declaration holds only vars", "give it its children where it is used, in a tree"))
		}
		if n := p.node(); n != nil && !isControl(d.Keyword) {
			d.Body = append(d.Body, n)
		}
	}
}

// member reads a value of an enum, which a comma or a line end follows.
func (p *parser) member(d *Decl) {
	const fix = "list only names, as in enum mood { calm, alert }"
	p.countNode()
	m := Member{Trivia: p.leading()}
	ok := p.statement(func() {
		if p.tok.kind != token.IDENT {
			p.unexpected("a name", fix)
		}
		m.Name = p.ident()
		if p.tok.kind == token.COMMA {
			p.next()
		} else if !p.atEnd() {
			p.expected("',' or '}'", fix)
		}
	})
	if ok {
		p.got(token.SEMICOLON)
		m.Inline = p.trailing()
		d.Members = append(d.Members, m)
	} else if p.tok.kind == token.LBRACE {
		p.block(&m.Trivia, func() { p.node() })
	}
}

// fields reads the fields of d that share one type.
func (p *parser) fields(d *Decl) {
	const fix = "write names and then their type, with ; or a new line before the next, as in type Foe { x, y float; health int }"
	group := &Decl{Trivia: p.leading(), Pos: p.tok.pos, Keyword: "field", Layout: OneLine}
	ok := p.statement(func() {
		for more := true; more; more = p.got(token.COMMA) {
			if p.countNode(); p.tok.kind != token.IDENT {
				p.unexpected("the name of a field", fix)
			}
			group.Params = append(group.Params, &Param{Name: p.ident()})
		}
		group.Name, group.Type = group.Params[0].Name, p.typ(fix)
		if !p.atEnd() {
			p.expected("the end of the field", fix)
		}
	})
	if ok {
		group.Pos, d.Vars = p.since(group.Pos), append(d.Vars, group)
	} else if p.tok.kind == token.LBRACE {
		p.block(&group.Trivia, func() { p.fields(group) })
	}
	p.endStatement(&group.Trivia, OneLine, fix)
}
