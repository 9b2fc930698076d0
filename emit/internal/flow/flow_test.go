package flow

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/dave/jennifer/jen"
	"github.com/google/go-cmp/cmp"
)

func TestCodeIsSpelledWithTheParenthesesThatItNeeds(t *testing.T) {
	a, b, c := ID("a"), ID("b"), ID("c")
	is := func(op string, n int) Code { return a.Op(op, Int(n).Constant()) }
	for _, test := range []struct {
		code Code
		want string
	}{
		{a.Op("-", b.Op("-", c)), "a - (b - c)"},
		{a.Op("+", b).Op("*", c), "(a + b) * c"},
		{a.Op("-", Int(-1)), "a - -1"},
		{Unary("-", Unary("-", a)), "-(-a)"},
		{a.Op("<", b).Op("==", c), "(a < b) == c"},
		{a.Op("<", b).Not(), "a >= b"},
		{a.Op("<", b).Opaque().Not(), "!(a < b)"},
		{Or(a, b).Not().Not(), "a || b"},
		{And(Or(a, b), c), "(a || b) && c"},
		{And(a, Bool(true), And(b, a)), "a && b"},
		{And(a, Bool(false)), "false"},
		{Or(), "false"},
		{And(is("==", 1), b, is("==", 2)), "false"},
		{Or(is("!=", 1), is("!=", 2)), "true"},
		{Or(is("==", 1), is("==", 2)), "a == 1 || a == 2"},
		{Qual("time", "Duration").Call(a.Dot("x")), "time.Duration(a.x)"},
	} {
		if got := fmt.Sprintf("%#v", test.code.Jen()); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

// declare returns the source of a method, after type-checking it.
func declare(t *testing.T, r *Routine) string {
	t.Helper()
	sig := Signature{Receiver: Param{"t", jen.Id("T")}, Name: "Run", Params: []Param{{"n", jen.Int()}}, Result: jen.Int(), Prefix: "run"}
	f := jen.NewFile("p")
	r.Declare(sig, new(Names), new(Names), func(decls ...jen.Code) {
		for _, decl := range decls {
			f.Add(decl)
		}
	})
	source := f.GoString()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source+"type T int\nfunc work(int) int", 0)
	if err == nil {
		file.Decls[len(file.Decls)-1].(*ast.FuncDecl).Body = &ast.BlockStmt{List: []ast.Stmt{&ast.ForStmt{Body: &ast.BlockStmt{}}}}
		_, err = new(types.Config).Check("p", fset, []*ast.File{file}, nil)
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	return strings.TrimPrefix(source, "package p\n\n")
}

func TestWhatCannotMatterIsDropped(t *testing.T) {
	r, n, work := NewRoutine(ID("int")), ID("n"), ID("work")
	done, detour, never := r.Place(End, "done"), r.Label("detour"), r.Label("never")
	r.Set(r.Status, Int(1))
	r.SetCall(r.Local("unread", ID("int")), work.Call(n))
	r.Set(r.Status, Int(2))
	r.IfGoto(n.Op(">", Int(0)), detour)
	r.IfGoto(Bool(false), never)
	r.Goto(done)
	r.At(never)
	r.Do(work.Call(Int(9)))
	r.At(detour)
	r.Goto(done)
	r.Fill(done, func() { r.Return(r.Status.Op("+", n)) })

	want := "func (t T) Run(n int) int {\n\tvar s int\n\twork(n)\n\ts = 2\n\treturn s + n\n}\n"
	if diff := cmp.Diff(want, declare(t, r)); diff != "" {
		t.Error(diff)
	}
}

func TestABigRoutineIsSplitAndKeepsEveryStatement(t *testing.T) {
	const calls = 2000
	r, work := NewRoutine(ID("int")), ID("work")
	sum, done, top := r.Local("sum", ID("int")), r.Place(End, "done"), r.Label("top")
	r.At(top)
	for i := range calls {
		r.SetCall(r.Status, work.Call(Int(i)))
		r.IfGoto(r.Status.Op("==", Int(0)), top)
		r.Do(sum.Step("+", r.Status.Code))
	}
	r.Goto(done)
	r.Fill(done, func() { r.Return(sum.Code) })

	source := declare(t, r)
	if parts := strings.Count(source, "func (t T) runPart"); parts < 5 {
		t.Errorf("%d parts", parts)
	}
	if got := strings.Count(source, "work("); got != calls {
		t.Errorf("%d calls, want %d", got, calls)
	}
}
