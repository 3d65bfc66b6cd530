package kiosk

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// A night decides whether the screen is on.
type night struct {
	off      bool  // by the hours
	ordered  *bool // to sleep or not, until the hours next change
	woken    time.Time
	wokenFor time.Duration
	ends     string // as morning words it, while the screen is dark
}

// follow reports whether the off hours have just begun.
func (n *night) follow(hours []calendar.Hours, now time.Time) (begun bool) {
	if n.off == calendar.Within(hours, now) {
		return false
	}
	n.off, n.ordered = !n.off, nil
	return n.off
}

func (n *night) asleep(now time.Time) bool {
	switch since := now.Sub(n.woken); {
	case since >= 0 && since < n.wokenFor:
		return false
	case n.ordered != nil:
		return *n.ordered
	}
	return n.off
}

// overruled reports whether someone, and not the hours, decides.
func (n *night) overruled(now time.Time) bool { return n.ordered != nil || n.off != n.asleep(now) }

// wake with no length lasts until the hours next change.
func (n *night) wake(now time.Time, length time.Duration) {
	n.woken, n.wokenFor = now, length
	if length == 0 {
		n.ordered = new(false)
	}
}

func (n *night) sleep() { n.ordered, n.wokenFor = new(true), 0 }

// morning words the time at which the off hours next end, or returns nothing if they never do.
func morning(hours []calendar.Hours, now time.Time) string {
	end, ends := calendar.Next(now, func(t time.Time) bool {
		return !calendar.Within(hours, t) && calendar.Within(hours, t.Add(-time.Minute))
	})
	switch {
	case !ends:
		return ""
	case end.Sub(now) < 24*time.Hour:
		return end.Format("15:04")
	}
	return end.Format("Monday 15:04")
}
