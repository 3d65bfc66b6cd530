package session

import "time"

// A clock is the show's time. It is handed the real time, and never reads it.
type clock struct {
	position time.Duration
	read     time.Time
	paused   bool
	stopsAt  time.Duration // a pause lets it run on to here
	doubling int           // the speed is 2 to this power
}

func (c *clock) running() bool { return !c.paused || c.position < c.stopsAt }

// advance moves the clock on to now. Go's monotonic time ignores a change of
// date, and stands still while the machine is suspended.
func (c *clock) advance(now time.Time) {
	if c.running() && !c.read.IsZero() {
		c.position += scaled(now.Sub(c.read), c.doubling)
		if c.paused {
			c.position = min(c.position, c.stopsAt)
		}
	}
	c.read = now
}

// realTime returns how long the clock will take to move on by d, up to limit.
func (c *clock) realTime(d, limit time.Duration) time.Duration {
	if !c.running() || d > scaled(limit, c.doubling) {
		return limit
	}
	return scaled(d, -c.doubling)
}

func scaled(d time.Duration, doubling int) time.Duration {
	return d << max(0, doubling) >> max(0, -doubling)
}
