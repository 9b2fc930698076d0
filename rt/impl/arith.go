package impl

import (
	"math"
	"time"
)

// Add advances a clock by dt, and saturates. Neither
// may be negative.
func Add(clock, dt time.Duration) time.Duration {
	return time.Duration(min(uint64(clock+dt), MaxClock))
}

// Div returns a / b, or zero if b is zero.
func Div[T integer](a, b T) T {
	if b == 0 {
		return 0
	}
	return a / b
}

// Rem returns a % b, or zero if b is zero.
func Rem[T integer](a, b T) T {
	if b == 0 {
		return 0
	}
	return a % b
}

// Abs returns the magnitude of x; the lowest value
// wraps around to itself.
func Abs[T ~int | ~int64](x T) T {
	if x < 0 {
		return -x
	}
	return x
}

// Min stands in for the built-in min, which a package may hide.
func Min[T ~int | ~int64 | ~float32 | ~float64](a, b T) T { return min(a, b) }

// Max stands in for the built-in max, which a package may hide.
func Max[T ~int | ~int64 | ~float32 | ~float64](a, b T) T { return max(a, b) }

// If returns a if test is true, and otherwise b.
func If[T any](test bool, a, b T) T {
	if test {
		return a
	}
	return b
}

// Zero stands in for the built-in new, which a package may hide.
func Zero[T any]() (zero T) { return zero }

// Int truncates f, saturates, and takes NaN to zero.
func Int(f float64) int { return Clamp[int](Int64(f)) }

// Nanos rounds f to the nearest nanosecond,
// saturates, and takes NaN to zero.
func Nanos(f float64) time.Duration { return time.Duration(Int64(math.Round(f))) }

// Int64 is Int with the same limits on every target.
func Int64(f float64) int64 {
	switch {
	case f >= 1<<63:
		return math.MaxInt64
	case f <= -1<<63:
		return math.MinInt64
	case math.IsNaN(f):
		return 0
	}
	return int64(f)
}

// Beats reports whether a score ranks strictly above
// the best so far, where NaN ranks lowest.
func Beats(score, best float64) bool {
	return score > best || math.IsNaN(best) && !math.IsNaN(score)
}

// Outranks is Beats for a score that may also win a tie.
func Outranks[T int | float64](score, best T, winsTie bool) bool {
	if score == best || best != best { // NaN
		return winsTie || score == score && best != best
	}
	return score > best
}

// Expired reports whether a clock has reached a time
// limit. A limit that is not positive never expires.
func Expired(clock, limit time.Duration) bool { return limit > 0 && clock >= limit }

// SameBits reports whether two floats are the same, as even NaNs are and 0 and -0 are not.
func SameBits(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}
