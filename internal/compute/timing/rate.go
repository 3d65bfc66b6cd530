// Package timing converts between moments and counted steps, in integers, so
// that no step is lost or repeated however long a scene has run.
package timing

import (
	"math"
	"math/bits"
	"time"
)

// Never is earlier, and Forever later, than any moment.
const (
	Never   = time.Duration(math.MinInt64)
	Forever = time.Duration(math.MaxInt64)
)

// A Rate is Steps evenly spaced steps in every Per. Both are positive.
type Rate struct {
	Steps int64
	Per   time.Duration
}

// Retrace is the 70.086 Hz of VGA mode 13h.
var Retrace = Rate{70086, 1000 * time.Second}

// Hertz returns the rate of n steps a second.
func Hertz(n int) Rate { return Rate{int64(n), time.Second} }

// Step returns the step that is showing at t. Time before 0 counts as 0.
func (r Rate) Step(t time.Duration) int64 {
	step, _ := MulDiv(max(0, int64(t)), r.Steps, int64(r.Per))
	return step
}

// Start returns the first moment at which step shows.
func (r Rate) Start(step int64) time.Duration {
	t, remainder := MulDiv(max(0, step), int64(r.Per), r.Steps)
	if remainder != 0 {
		t++
	}
	return time.Duration(t)
}

// MulDiv returns a*b/c for a, b >= 0 and c > 0. The product cannot overflow,
// and a quotient that would is capped.
func MulDiv(a, b, c int64) (quotient, remainder int64) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	if high < uint64(c) {
		if q, r := bits.Div64(high, low, uint64(c)); q < math.MaxInt64 {
			return int64(q), int64(r)
		}
	}
	return math.MaxInt64, 0
}
