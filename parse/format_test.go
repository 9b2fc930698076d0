package parse_test

import (
	"go/token"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/btgen/btgen/parse"
)

var long = strings.Repeat("x", 60)

var formatTests = []struct{ name, src, want string }{
	{"empty", " \n;\n", ""},
	{"only a comment", "\n\n// hello  ", "// hello\n"},
	{"spacing", "var  a   int=-1+2*( 3-4 );action go", "var a int = -1 + 2 * (3 - 4)\naction go()\n"},
	{"trees are set apart", "event e\ntree A{a()}\ntree B{b};timer t", "event e\n\ntree A {\n\ta\n}\n\ntree B {\n\tb\n}\n\ntimer t\n"},
	{"empty lines", "tree T {\n\n\ta {\n\n b\n\n\n c\n\n}\n\n}\n\n", "tree T {\n\ta {\n\t\tb\n\n\t\tc\n\t}\n}\n"},
	{"brace on the next line", "tree T\n{\n a(1) \"l\"\n {\n b; c\n }\n}", "tree T {\n\ta(1) \"l\" {\n\t\tb\n\t\tc\n\t}\n}\n"},
	{"trailing commas", "enum e {a,b,}\naction a(x int,)\ntree T { a(1,) }", "enum e { a, b }\naction a(x int)\n\ntree T {\n\ta(1)\n}\n"},
	{"enum in lines", "enum e {\n a // one\n b, c\n}", "enum e {\n\ta, // one\n\tb,\n\tc,\n}\n"},
	{"shared type", "action a(x, y float, out z int)", "action a(x float, y float, out z int)\n"},
	{"one broken argument breaks all", "tree T { a(1,\n b: 2) }", "tree T {\n\ta(\n\t\t1,\n\t\tb: 2,\n\t)\n}\n"},
	{"operator moves up", "tree T { a(b // why\n && c) }", "tree T {\n\ta(b && // why\n\t\tc)\n}\n"},
	{"long line", "tree T { " + long + " { " + long + " } // note\n}", "tree T {\n\t" + long + " { // note\n\t\t" + long + "\n\t}\n}\n"},
	{"comment inside a line", "tree T { a(/* x */ 1) { b /* y */ } }", "tree T {\n\ta(1) { /* x */\n\t\tb /* y */\n\t}\n}\n"},
	{"comment after a semicolon", "event a; // one\nevent b", "event a // one\nevent b\n"},
	{"empty blocks", "composite c {\n}\ntree T { a {\n} }", "composite c()\n\ntree T {\n\ta {}\n}\n"},
	{"signs", "var a int = --1 - -+b", "var a int = - -1 - -+b\n"},
	{"strings", "use `a\\b`\nuse `a\nb`\nuse \"\\u00e9\\xff\\u202e\"", "use `a\\b`\nuse \"a\\nb\"\nuse \"é\\xff\\u202e\"\n"},
	{"accents are composed", "tree T { cafe\u0301(\"e\u0301\") \"e\u0301\" }", "tree T {\n\tcaf\u00e9(\"e\u0301\") \"\u00e9\"\n}\n"},
}

func TestFormat(t *testing.T) {
	for _, tt := range formatTests {
		t.Run(tt.name, func(t *testing.T) {
			if diff := cmp.Diff(tt.want, string(parse.Format(mustParse(t, tt.src)))); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			checkFormat(t, tt.src)
		})
	}
}

func TestCommentsMoveWithTheirNodes(t *testing.T) {
	f := mustParse(t, `tree T {
	selector { // the root
		// about a
		a // also about a

		b { c; d } // about b
		e {
			f
		} // about e
		// the end
	}
}
`)
	slices.Reverse(f.Decls[0].Body[0].Children)
	want := `tree T {
	selector { // the root
		e {
			f
		} // about e

		b { c; d } // about b
		// about a
		a // also about a
		// the end
	}
}
`
	if diff := cmp.Diff(want, string(parse.Format(f))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func name(s string) parse.Ident { return parse.Ident{Name: s} }

func node(s string, children ...*parse.Node) *parse.Node {
	return &parse.Node{Name: name(s), Children: children}
}

func TestFormatBuiltTree(t *testing.T) {
	wide := node("wide")
	wide.Args = []*parse.Arg{{Value: new(name(long))}, {Name: name("k"), Value: new(name(long))}}
	noted := node("noted")
	noted.Label = &parse.Literal{Kind: parse.String, Text: "a \"b\"\n}"}
	noted.Above = []parse.Comment{{Text: "// one\r\ntwo"}, {Text: "/* a */ b /* c */"}}
	noted.Inline = []parse.Comment{{Text: "// three"}, {Text: "four"}}
	f := &parse.File{Decls: []*parse.Decl{
		{Keyword: "enum", Name: name("e"), Members: []parse.Member{{Name: name("a")}, {Name: name("b")}}},
		{Keyword: "tree", Name: name("T"), Body: []*parse.Node{
			node("sequence", node("repeat", node("invert", node("look"))), wide, node("optional", noted)),
		}},
	}}
	want := `enum e { a, b }

tree T {
	sequence {
		repeat { invert { look } }
		wide(
			` + long + `,
			k: ` + long + `,
		)
		optional {
			// one
			// two
			// /* a */ b /* c */
			noted "a \"b\"\n}" // three
			// four
		}
	}
}
`
	for _, f := range []*parse.File{f, mustParse(t, want)} {
		if diff := cmp.Diff(want, string(parse.Format(f))); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestBuiltExpressionsKeepTheirShape(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	binary := []token.Token{token.LOR, token.LAND, token.EQL, token.LSS, token.ADD, token.SUB, token.MUL, token.QUO}
	unary := []token.Token{token.ADD, token.SUB, token.NOT}
	var build func(depth int) parse.Expr
	build = func(depth int) parse.Expr {
		switch {
		case depth == 0:
			return new(name("x"))
		case random.IntN(4) == 0:
			return &parse.Unary{Op: unary[random.IntN(len(unary))], X: build(depth - 1)}
		}
		return &parse.Binary{Op: binary[random.IntN(len(binary))], X: build(random.IntN(depth)), Y: build(depth - 1)}
	}
	for range 300 {
		x := build(4)
		text := parse.FormatExpr(x)
		again, err := parse.ParseExpr("test", text)
		if err != nil || shape(again) != shape(x) {
			t.Fatalf("%s was printed as %s (%v)", shape(x), text, err)
		}
	}
}

func TestFormatArgsIsOneLine(t *testing.T) {
	args := mustParse(t, "tree T { a(\n1 + // one\n2,\nk: f(\n3,\n),\n) }").Decls[0].Body[0].Args
	if got, want := parse.FormatArgs(args), "1 + 2, k: f(3)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := parse.FormatArgs(nil); got != "" {
		t.Errorf("got %q for no arguments", got)
	}
}
