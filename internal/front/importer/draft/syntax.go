package draft

import (
	"cmp"
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/btgen/btgen/parse"
)

// Syntax finishes the file. It may be called only once.
func (f *File) Syntax() *parse.File {
	flows := f.Trace()
	f.infer(flows)
	c := &converter{file: f, flows: flows, queries: map[string]*Decl{}, unset: map[*class]*Var{}, enums: map[string]*Var{}}
	c.findSymbols()
	c.findUnset()
	vars := f.blackboard()
	for _, d := range f.Decls {
		c.pos = d.Pos
		d.Body.Walk(c.node)
		if d.Keyword == "subtree" {
			used := map[*Var]bool{}
			for _, v := range d.vars() {
				used[v] = true
			}
			d.Kept = slices.DeleteFunc(d.Kept, func(v *Var) bool { return !used[v] })
			c.initials(d.Kept)
		}
		if d.isControl() {
			// The source keeps a control node's state in its object, out of sight.
			d.Private("state", d.Pos).Type = Int
		}
	}
	c.initials(vars)
	vars = append(vars, c.extra...)
	f.chooseNames(vars)

	out := &parse.File{Name: f.Path}
	for _, v := range vars {
		out.Decls = append(out.Decls, v.syntax("var"))
	}
	order := []string{"condition", "query", "command", "action", "decorator", "composite", "tree", "subtree"}
	slices.SortStableFunc(f.Decls, func(a, b *Decl) int {
		return slices.Index(order, a.Keyword) - slices.Index(order, b.Keyword)
	})
	for _, d := range f.Decls {
		if !d.Predeclared {
			out.Decls = append(out.Decls, d.syntax())
		}
	}
	arrange(out, comments(f.Comments))
	return out
}

func (c *converter) initials(vars []*Var) {
	for _, v := range vars {
		switch t := v.root().typ; {
		case v.Init == nil && v.unset:
			v.Init, v.Doc = unsetValue(t), v.Doc+"\nThe first value stands for a key that nothing has set."
		case v.Init == nil:
		case !t.known() || v.Init.Text == "":
			v.Init = nil
		case IsEnumName(t, v.Init.Text):
			c.file.Warnf(v.Init.Pos, HostValue, "write the number",
				"only the host knows the value of %s, so %s starts as zero", v.Init.Text, v.Key)
			v.Init = nil
		default:
			c.pos = v.Pos
			v.Init = c.constant(v.Init, t)
		}
	}
}

// blackboard returns the vars that no subtree owns, in order of first use.
func (f *File) blackboard() []*Var {
	seen := map[*Var]bool{}
	for _, d := range f.Decls {
		if d.Keyword == "subtree" {
			for _, v := range slices.Concat(d.Params, d.Kept) {
				seen[v] = true
			}
		}
	}
	var vars []*Var
	for _, d := range f.Decls {
		for _, v := range d.vars() {
			if !seen[v] {
				seen[v] = true
				vars = append(vars, v)
			}
		}
	}
	return vars
}

// arrange puts the header on top, and empty lines between groups and around
// declarations that have comments.
func arrange(f *parse.File, header []parse.Comment) {
	if len(f.Decls) == 0 {
		f.End = header
		return
	}
	for i, d := range f.Decls {
		apart := i == 0 || d.Keyword != f.Decls[i-1].Keyword || len(d.Above)+len(f.Decls[i-1].Above) > 0
		if len(d.Above) > 0 {
			d.Above[0].BlankBefore = apart
		} else {
			d.BlankBefore = apart
		}
	}
	f.Decls[0].Above = append(header, f.Decls[0].Above...)
}

// commentWidth is where a long description is broken.
const commentWidth = 88

// comments turns texts from the source into line comments.
func comments(texts []string) []parse.Comment {
	var list []parse.Comment
	for _, text := range texts {
		for line := range strings.Lines(text) {
			current := "//"
			for word := range strings.FieldsFuncSeq(line, func(r rune) bool {
				return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\uFEFF'
			}) {
				if len(current) > 2 && len(current)+len(word) >= commentWidth {
					list, current = append(list, parse.Comment{Text: current}), "//"
				}
				current += " " + word
			}
			if len(current) > 2 {
				list = append(list, parse.Comment{Text: current})
			}
		}
	}
	return list
}

func (v *Var) typeSyntax(pos parse.Pos) *parse.Type {
	return &parse.Type{Pos: pos, Name: v.root().typ.String()}
}

// native returns the source's name for v's type, if the graph has none for it.
func (v *Var) native() string {
	if c := v.root(); c.declared == Opaque {
		return c.native
	}
	return ""
}

// remark returns what the source says about v that its declaration does not.
func (v *Var) remark() string {
	if v.native() == "" {
		return v.Doc
	}
	return v.Doc + " (" + v.native() + ")"
}

func (v *Var) syntax(keyword string) *parse.Decl {
	d := &parse.Decl{Pos: v.Pos, Keyword: keyword, Name: parse.Ident{Pos: v.Pos, Name: v.name}, Type: v.typeSyntax(v.Pos)}
	if v.Doc != "" {
		d.Above = comments([]string{v.remark()})
	} else {
		d.Inline = comments([]string{strings.Join(strings.Fields(v.native()), "")})
	}
	if v.Init != nil {
		d.Value = v.Init.syntax(v.Pos)
	}
	return d
}

func (d *Decl) syntax() *parse.Decl {
	out := &parse.Decl{Pos: d.Pos, Keyword: d.Keyword, Name: parse.Ident{Pos: d.Pos, Name: d.name}, NoCancel: d.NoCancel}
	doc := slices.Clone(d.Doc)
	if !sameWords(d.ID, d.name) {
		doc = append(doc, "Imported from "+strconv.Quote(d.ID)+".")
	}
	for _, p := range d.Params {
		pos := cmp.Or(p.Pos, d.Pos)
		out.Params = append(out.Params, &parse.Param{Out: p.Out, Name: parse.Ident{Pos: pos, Name: p.name}, Type: p.typeSyntax(pos)})
		if p.Doc != "" || p.Native != "" {
			doc = append(doc, p.name+": "+strings.Join(strings.Fields(p.remark()), " "))
		}
	}
	out.Above = comments(doc)
	if d.Keyword == "query" {
		out.Type = &parse.Type{Pos: d.Pos, Name: d.Result.String()}
	}
	for _, v := range d.Kept {
		if d.Keyword == "subtree" {
			out.Vars = append(out.Vars, v.syntax("keep"))
		} else if d.isControl() {
			out.Vars = append(out.Vars, v.syntax("var"))
		}
	}
	if d.Body != nil {
		out.Body = []*parse.Node{d.Body.syntax(d.Pos)}
	}
	return out
}

func (n *Node) syntax(parent parse.Pos) *parse.Node {
	pos := cmp.Or(n.Pos, parent)
	out := &parse.Node{Name: parse.Ident{Pos: pos, Name: n.Word}, Braces: len(n.Children) > 0}
	out.Above = comments(n.Comments)
	if n.Decl != nil {
		out.Name.Name = n.Decl.name
	}
	named := n.Decl != nil && !n.positional()
	for _, arg := range n.Args {
		a := &parse.Arg{Name: parse.Ident{Pos: pos, Name: arg.Name}, Value: arg.Value.syntax(pos)}
		if named {
			a.Name.Name = arg.Into.name
		}
		out.Args = append(out.Args, a)
	}
	if n.Label != "" {
		out.Label = &parse.Literal{Pos: pos, Kind: parse.String, Text: n.Label}
	}
	for _, c := range n.Children {
		out.Children = append(out.Children, c.syntax(pos))
	}
	return out
}

// positional reports whether every argument is a var called like its parameter,
// whose name would only repeat it.
func (n *Node) positional() bool {
	return !slices.ContainsFunc(n.Args, func(a Arg) bool {
		return a.Value.Op != opVar || a.Value.Var.resolve().name != a.Into.name
	})
}

var tokens = map[Op]token.Token{
	"+": token.ADD, "-": token.SUB, "*": token.MUL, "/": token.QUO, "&&": token.LAND, "||": token.LOR,
	"==": token.EQL, "!=": token.NEQ, "<": token.LSS, "<=": token.LEQ, ">": token.GTR, ">=": token.GEQ,
	OpNot: token.NOT, OpNeg: token.SUB,
}

func (e *Expr) syntax(parent parse.Pos) parse.Expr {
	pos := cmp.Or(e.Pos, parent)
	switch e.Op {
	case opVar:
		return &parse.Ident{Pos: pos, Name: e.Var.resolve().name}
	case opWord:
		if _, err := strconv.Atoi(e.Text); err == nil {
			return &parse.Literal{Pos: pos, Kind: parse.Int, Text: e.Text}
		}
		return &parse.Ident{Pos: pos, Name: e.Text}
	case opConst:
		return e.literal(pos)
	case opCall:
		out := &parse.Call{Name: parse.Ident{Pos: pos, Name: e.Text}}
		if e.query != nil {
			out.Name.Name = e.query.name
		}
		for _, arg := range e.Args {
			out.Args = append(out.Args, &parse.Arg{Value: arg.syntax(pos)})
		}
		return out
	case OpNot, OpNeg:
		return &parse.Unary{Pos: pos, Op: tokens[e.Op], X: e.Args[0].syntax(pos)}
	}
	return &parse.Binary{OpPos: pos, Op: tokens[e.Op], X: e.Args[0].syntax(pos), Y: e.Args[1].syntax(pos)}
}

func (e *Expr) literal(pos parse.Pos) parse.Expr {
	switch e.Type {
	case Bool:
		return &parse.Ident{Pos: pos, Name: e.Text}
	case String:
		return &parse.Literal{Pos: pos, Kind: parse.String, Text: e.Text}
	}
	text, negative := strings.CutPrefix(e.Text, "-")
	kind := map[Type]parse.LiteralKind{Int: parse.Int, Float: parse.Float, Duration: parse.Duration}[e.Type]
	literal := &parse.Literal{Pos: pos, Kind: kind, Text: text}
	if negative {
		return &parse.Unary{Pos: pos, Op: token.SUB, X: literal}
	}
	return literal
}

// floatText always has a point or an exponent, so that 1 / 2 stays a half.
func floatText(f float64) string {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func durationText(ms float64) string {
	whole, fraction := math.Modf(ms)
	return (time.Duration(whole)*time.Millisecond + time.Duration(math.Round(fraction*1e6))).String()
}
