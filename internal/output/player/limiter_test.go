package player

import (
	"testing"
	"time"
)

var epoch = time.Unix(1000, 0)

func TestLimiterDoesNotCatchUp(t *testing.T) {
	const refresh = 10 * time.Millisecond
	l := limiter{due: epoch}
	if l.drew(epoch.Add(refresh/2), epoch.Add(refresh/2), refresh); l.late != 0 || !l.due.Equal(epoch.Add(refresh)) {
		t.Errorf("after a quick frame: %+v", l)
	}
	stalled := epoch.Add(time.Hour)
	l.drew(stalled, stalled, refresh)
	if l.drew(stalled, stalled, refresh); l.late != 1 || !l.due.Equal(stalled.Add(refresh)) {
		t.Errorf("after a stall: %+v", l)
	}
}
