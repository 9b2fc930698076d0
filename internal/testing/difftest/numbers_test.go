package difftest

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/btgen/btgen/emit"
	"github.com/btgen/btgen/internal/front/check"
	"github.com/btgen/btgen/ir"
)

// intTypes holds the types of the host's fields and parameters, whose names are the keys.
var intTypes = map[string]ir.Number{
	"a": {Bits: 8}, "b": {Bits: 8, Unsigned: true}, "c": {Bits: 32}, "d": {Bits: 32, Unsigned: true},
	"e": ir.GoInt64, "f": ir.GoUint64, "g": ir.GoUint64, "i": ir.GoInt, "u": ir.GoUint,
}

// TestNumbers holds conversions against oracles that the interpreter cannot be:
// exact arithmetic for ints of every size, and Go itself for float32s.
func TestNumbers(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	r := rand.New(rand.NewPCG(1, 2))
	names := slices.Sorted(maps.Keys(intTypes))
	var graph, host, fields, floats strings.Builder
	graph.WriteString("host Host\nmember x float\nmember y float\ncommand test(is bool)\n")
	for _, name := range names {
		fmt.Fprintf(&graph, "member %s int\ncommand take_%[1]s(n int)\n", name)
		fmt.Fprintf(&fields, "%s %s; ", ir.GoName(name), intTypes[name])
		fmt.Fprintf(&host, "//go:noinline\nfunc (*Host) Take%s(n %s) { fmt.Println(n) }\n", ir.GoName(name), intTypes[name])
	}
	relation := func() string { return oneOf(r, " == ", " != ", " < ", " <= ", " > ", " >= ") }
	graph.WriteString("tree Ints { sequence {\n")
	for range 120 {
		fmt.Fprintf(&graph, "take_%s(%s)\n", oneOf(r, names...), intExpr(r, names, r.IntN(3)))
		fmt.Fprintf(&graph, "test(%s)\n", intExpr(r, names, r.IntN(3))+relation()+intExpr(r, names, r.IntN(2)))
	}
	graph.WriteString("} }\ntree Floats { sequence {\n")
	for range 120 {
		sides := []string{floatExpr(r, r.IntN(3)), floatLiteral(r)}
		r.Shuffle(2, func(i, j int) { sides[i], sides[j] = sides[j], sides[i] })
		test := strings.Join(sides, relation())
		fmt.Fprintf(&graph, "test(%s)\n", test)
		fmt.Fprintf(&floats, "%s,\n", test)
	}
	graph.WriteString("} }\n")

	file, list := check.Source("numbers.bt", []byte(graph.String()))
	if file == nil {
		t.Fatal(list)
	}
	code, err := emit.File(file, numberBindings(file))
	if err != nil {
		t.Fatal(err)
	}
	targets := map[string]int{runtime.GOARCH: 64}
	if full && runtime.GOARCH == "amd64" && runtime.GOOS == "linux" {
		targets["386"] = 32
	}
	for arch, intBits := range targets {
		var rows strings.Builder
		var want []string
		for range 60 {
			o := oracle{fields: map[string]*big.Int{}, intBits: intBits}
			rows.WriteString("{")
			for _, name := range names {
				low, high := limits(intTypes[name].On(intBits))
				o.fields[name] = oneOf(r, low, high, new(big.Int).Rsh(high, 1), new(big.Int).Sub(high, big.NewInt(5)), big.NewInt(2), big.NewInt(7), new(big.Int).Rsh(low, 6))
				fmt.Fprint(&rows, o.fields[name], ", ")
			}
			fmt.Fprintf(&rows, "%s, %s},\n", floatLiteral(r), floatLiteral(r))
			for _, n := range file.Trees[0].Root.Children {
				want = append(want, o.line(n))
			}
		}
		m := newModule(t.TempDir())
		m.finish(t)
		m.write(t, "numbers_bt.go", code)
		m.write(t, "main.go", fmt.Appendf(nil, numbersProgram, &fields, &host, &rows, &floats))
		program := filepath.Join(m.dir, "numbers.exe")
		m.goCommand(t, []string{"GOARCH=" + arch}, "build", gcflags(), "-ldflags=-w", "-o", program)
		out, err := exec.CommandContext(t.Context(), program).CombinedOutput()
		if errors.Is(err, syscall.ENOEXEC) {
			t.Logf("this system builds for %s, but cannot run that", arch)
			continue
		}
		got := strings.Split(strings.TrimSpace(string(out)), "\n")
		if err != nil || len(got) != len(want) {
			t.Fatalf("%s: %v after %d of %d lines; the last is %s", arch, err, len(got), len(want), got[len(got)-1])
		}
		nodes, judged := file.Trees[0].Root.Children, 0
		for i := range want {
			if n := nodes[i%len(nodes)]; want[i] != "" {
				if judged++; got[i] != want[i] {
					t.Fatalf("%s: %s(%s) gives %s, want %s, for %s", arch, n.Name, n.Text, got[i], want[i], strings.Split(rows.String(), "\n")[i/len(nodes)])
				}
			}
		}
		if judged < len(want)*3/4 {
			t.Errorf("%s: only %d of %d lines are judged", arch, judged, len(want))
		}
	}
}

const numbersProgram = `package main

import ("fmt"; "slices")

type Host struct { %s X, Y float32 }

%s
func (*Host) Test(is bool) { report(is) }

var report func(bool)

func abs(x float32) float32 { return max(x, -x) }

func main() {
	for _, h := range []Host{%s} {
		ints, floats := NewIntsTree(0), NewFloatsTree(0)
		report = func(is bool) { fmt.Println(is) }
		ints.Tick(&h, 0)
		var tests []bool
		report = func(is bool) { tests = append(tests, is) }
		floats.Tick(&h, 0)
		x, y := h.X, h.Y
		if want := []bool{%s}; !slices.Equal(tests, want) {
			fmt.Println("x and y are", x, y, "and give", tests, "but Go gives", want)
			return
		}
	}
}
`

func numberBindings(file *ir.File) *ir.Bindings {
	b := &ir.Bindings{Package: "main", Funcs: map[*ir.Func]ir.Binding{}}
	for _, fn := range file.Funcs {
		binding := ir.Binding{Name: ir.GoName(fn.Name), Field: fn.Kind == ir.MemberFunc, NoResult: fn.Kind == ir.CommandFunc}
		switch n := intTypes[strings.TrimPrefix(fn.Name, "take_")]; {
		case fn.Result.Kind == ir.Float:
			binding.Result = &ir.Conversion{From: ir.GoFloat32, To: ir.GoFloat64}
		case n == ir.GoInt:
		case binding.Field:
			binding.Result = &ir.Conversion{From: n}
		default:
			binding.Params = []*ir.Conversion{{Type: &ir.GoType{Name: n.String()}, To: n}}
		}
		b.Funcs[fn] = binding
	}
	return b
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// intExpr returns an expression in which every operation reads a field, so that nothing is folded.
func intExpr(r *rand.Rand, names []string, depth int) string {
	if depth == 0 {
		return oneOf(r, names...)
	}
	x, y := intExpr(r, names, depth-1), intExpr(r, names, depth-1)
	if r.IntN(3) == 0 {
		y = oneOf(r, "1", "-2", "300", "5000000000", "-5000000000", "9223372036854775807")
	}
	return fmt.Sprintf(oneOf(r, "(%s + %s)", "(%s - %s)", "(%s * %s)", "(%s / %s)", "(%s %% %s)", "min(%s, %s)", "max(%s, %s)",
		"bit_and(%s, %s)", "bit_or(%s, %s)", "bit_xor(%s, %s)", "if(a < 0, %s, %s)", "(-%[1]s)", "abs(%[1]s)"), x, y)
}

func floatLiteral(r *rand.Rand) string {
	return oneOf(r, "0.1", "0.2", "0.3", "0.7", "-0.7", "0.8", "1.4", "2")
}

// floatExpr returns an expression that is also Go.
func floatExpr(r *rand.Rand, depth int) string {
	if depth == 0 {
		return oneOf(r, "x", "y")
	}
	return fmt.Sprintf(oneOf(r, "(%s + %s)", "(%s - %s)", "min(%s * 2, %s)", "max(%s / 2, %s)", "(-%[1]s)", "abs(%[1]s)"),
		floatExpr(r, depth-1), oneOf(r, floatExpr(r, depth-1), floatLiteral(r)))
}

func limits(n ir.Number) (low, high *big.Int) {
	a, b := n.Limits()
	return big.NewInt(a), new(big.Int).SetUint64(b)
}

// An oracle computes exactly.
type oracle struct {
	fields    map[string]*big.Int
	intBits   int
	low, high *big.Int // the range in which the node at hand must be exact
	overflows bool
}

// line returns what a command prints, or "" if its arithmetic overflows.
func (o *oracle) line(n *ir.Node) (text string) {
	room := ir.GoInt.On(o.intBits)
	n.Args[0].Walk(func(e *ir.Expr) {
		if e.Op == ir.OpCall && !room.Holds(intTypes[e.Func.Name].On(o.intBits)) || !room.Has(e.Value.Int) {
			room = ir.GoInt64
		}
	})
	o.low, o.high = limits(room)
	n.Args[0].Walk(func(e *ir.Expr) {
		if e.Op == ir.OpCall && !ir.GoInt64.Holds(intTypes[e.Func.Name]) {
			o.high = new(big.Int).SetUint64(math.MaxUint64)
			o.low = new(big.Int).Neg(o.high)
		}
	})
	o.overflows = false
	if e := n.Args[0]; n.Name == "test" {
		order := o.eval(e.Args[0]).Cmp(o.eval(e.Args[1]))
		text = fmt.Sprint(map[ir.Op]bool{
			ir.OpEq: order == 0, ir.OpNe: order != 0, ir.OpLt: order < 0, ir.OpLe: order <= 0, ir.OpGt: order > 0, ir.OpGe: order >= 0,
		}[e.Op])
	} else {
		low, high := limits(intTypes[strings.TrimPrefix(n.Name, "take_")].On(o.intBits))
		text = slices.SortedFunc(slices.Values([]*big.Int{low, o.eval(e), high}), (*big.Int).Cmp)[1].String()
	}
	if o.overflows {
		return ""
	}
	return text
}

func (o *oracle) eval(e *ir.Expr) *big.Int {
	switch {
	case e.Op == ir.OpConst:
		return big.NewInt(e.Value.Int)
	case e.Op == ir.OpCall:
		return o.fields[e.Func.Name]
	case e.Op == ir.OpIf && o.fields["a"].Sign() < 0:
		return o.eval(e.Args[1])
	case e.Op == ir.OpIf:
		return o.eval(e.Args[2])
	}
	x, y, z := o.eval(e.Args[0]), o.eval(e.Args[len(e.Args)-1]), new(big.Int)
	switch {
	case e.Op == ir.OpNeg:
		z.Neg(x)
	case e.Op == ir.OpAbs:
		z.Abs(x)
	case e.Op == ir.OpMin:
		z = slices.MinFunc([]*big.Int{x, y}, (*big.Int).Cmp)
	case e.Op == ir.OpMax:
		z = slices.MaxFunc([]*big.Int{x, y}, (*big.Int).Cmp)
	case y.Sign() != 0 || e.Op != ir.OpDiv && e.Op != ir.OpRem:
		map[ir.Op]func(x, y *big.Int) *big.Int{
			ir.OpAdd: z.Add, ir.OpSub: z.Sub, ir.OpMul: z.Mul, ir.OpDiv: z.Quo, ir.OpRem: z.Rem,
			ir.OpBitAnd: z.And, ir.OpBitOr: z.Or, ir.OpBitXor: z.Xor,
		}[e.Op](x, y)
	}
	o.overflows = o.overflows || z.Cmp(o.low) < 0 || z.Cmp(o.high) > 0
	return z
}
