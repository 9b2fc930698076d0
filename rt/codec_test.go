package rt

import (
	"errors"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"
)

var bare = Layout{Type: "TestTree", Graph: &Graph{}}

func saveValue[T any](b []byte, value *T) ([]byte, error) {
	c := bare.Save(b, Ready, None, nil)
	CodeValue(&c, "kept", value)
	return c.Saved()
}

func loadValue[T any](data []byte) (value T, err error) {
	c := bare.Load(data, Ready, new(Status), nil)
	CodeValue(&c, "kept", &value)
	return value, c.Loaded()
}

func roundTrip[T any](t *testing.T, want T) {
	t.Helper()
	data, err := saveValue(nil, &want)
	if err != nil {
		t.Fatalf("%T: %v", want, err)
	}
	if got, err := loadValue[T](data); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%T: loaded %v, %v; want %v", want, got, err, want)
	}
}

type plain struct {
	Flag   bool
	hidden int8
	Wide   uint64
	Ratio  float32
	Root   complex128
	Name   string
	Grid   [2][2]int16
}

// stamped gets encoding methods from time.Time, which would not save Count.
type stamped struct {
	time.Time
	Count int
}

func TestGoValuesComeBackWhole(t *testing.T) {
	noon := time.Date(2020, 1, 2, 12, 0, 0, 0, time.UTC)
	roundTrip(t, plain{true, math.MinInt8, math.MaxUint64, 0.1, 1 - 2i, "né\x00", [2][2]int16{{1, -2}, {3, 4}}})
	roundTrip(t, struct{}{})
	roundTrip(t, noon)
	roundTrip(t, stamped{noon, 7})
	roundTrip(t, netip.MustParseAddr("192.0.2.1"))
	roundTrip(t, big.NewInt(-1<<62)) // It has only the text methods.
	roundTrip(t, (*time.Time)(nil))
}

func refuses[T any](t *testing.T) {
	t.Helper()
	if _, err := saveValue(nil, new(T)); err == nil || !strings.Contains(err.Error(), "var kept cannot be saved") {
		t.Errorf("%v: %v", reflect.TypeFor[T](), err)
	}
}

func TestWhatCannotBeSavedIsNamed(t *testing.T) {
	type list struct{ Next *list }
	refuses[*plain](t)
	refuses[list](t)
	refuses[[]int](t)
	refuses[map[int]int](t)
	refuses[error](t)
	refuses[[1]struct{ f func() }](t)
}

func TestAChangedTypeIsNotMisread(t *testing.T) {
	data, err := saveValue(nil, &struct{ X, Y int }{1, 2})
	if err != nil {
		t.Fatal(err)
	}
	_, swapped := loadValue[struct{ Y, X int }](data)
	_, unsigned := loadValue[struct{ X, Y uint }](data)
	_, grown := loadValue[struct{ X, Y, Z int }](data)
	for _, err := range []error{swapped, unsigned, grown} {
		if !errors.Is(err, ErrOtherGraph) || !strings.Contains(err.Error(), "var kept") {
			t.Errorf("got %v", err)
		}
	}
}

func TestEveryNaNGivesTheSameBytes(t *testing.T) {
	a, errA := saveValue(nil, new(math.NaN()))
	b, errB := saveValue(nil, new(math.Float64frombits(0xfff8000000000123)))
	if errA != nil || errB != nil || string(a) != string(b) {
		t.Errorf("got %x, %v and %x, %v", a, errA, b, errB)
	}
}

func TestPlainDataIsSavedWithoutAllocating(t *testing.T) {
	room, value := make([]byte, 0, 256), &plain{Name: "rook"}
	if n := testing.AllocsPerRun(10, func() { room, _ = saveValue(room[:0], value) }); n != 0 || len(room) == 0 {
		t.Errorf("%v allocations for %d bytes", n, len(room))
	}
}
