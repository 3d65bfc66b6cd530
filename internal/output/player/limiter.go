package player

import "time"

// A limiter spaces frames by the display's refresh, for when vsync does not.
type limiter struct {
	due  time.Time // when the next frame may start
	late int
}

// drew notes a frame that was ready at one time and on screen at another.
func (l *limiter) drew(ready, shown time.Time, refresh time.Duration) {
	l.due = l.due.Add(refresh)
	if ready.After(l.due) {
		l.late++
	}
	l.rest(shown) // frames that were missed are not made up for
}

// rest notes that no frame is owed before now.
func (l *limiter) rest(now time.Time) {
	if now.After(l.due) {
		l.due = now
	}
}
