package timing

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestAStepStartsAtItsFirstMoment(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		rate := Rate{rapid.Int64Range(1, 100_000).Draw(t, "steps"), time.Duration(rapid.Int64Range(1e6, 1e12).Draw(t, "per"))}
		step := rapid.Int64Range(1, 1e6).Draw(t, "step")
		if start := rate.Start(step); rate.Step(start) != step || rate.Step(start-1) != step-1 {
			t.Fatalf("step %d starts at %v, where %d shows", step, start, rate.Step(start))
		}
	})
}

func TestRetracesAfterTenYears(t *testing.T) {
	if got := Retrace.Step(315_360_000 * time.Second); got != 22_102_320_960 {
		t.Errorf("got %d", got)
	}
}

func TestStats(t *testing.T) {
	var stats Stats
	for i := range 100 {
		stats.Add(time.Duration(i+1)*time.Millisecond - time.Microsecond)
	}
	if got, want := stats.String(), "frames=100 mean_ms=50.499 p99_ms=99.000"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
