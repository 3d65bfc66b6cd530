package player

import (
	"testing"
	"time"
)

var epoch = time.Unix(1000, 0)

func TestClockIgnoresTheRefreshRate(t *testing.T) {
	for _, hertz := range []int{30, 144} {
		var c clock
		for tick := range 2*hertz + 1 {
			c.advance(epoch.Add(time.Second * time.Duration(tick) / time.Duration(hertz)))
		}
		if c.position != 2*time.Second {
			t.Errorf("after 2s at %d Hz it reads %v", hertz, c.position)
		}
	}
}

func TestClockPausesAndChangesPace(t *testing.T) {
	c := clock{read: epoch, paused: true}
	c.advance(epoch.Add(time.Hour))
	c.paused, c.doubling = false, -2
	if c.advance(epoch.Add(time.Hour + time.Second)); c.position != 250*time.Millisecond {
		t.Errorf("it reads %v, want 250ms", c.position)
	}
	if got := c.realTime(time.Second, time.Minute); got != 4*time.Second {
		t.Errorf("a second of it takes %v, want 4s", got)
	}
}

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
