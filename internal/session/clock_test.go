package session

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
