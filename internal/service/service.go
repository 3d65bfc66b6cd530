// Package service is what the program says to systemd and hears from signals.
package service

import "time"

// A Watchdog tells systemd that the program is ready, and then that it is alive.
// The zero value is ready for use, and does nothing outside a service.
type Watchdog struct {
	interval time.Duration
	fed      time.Time
}

// Feed is to be called often, by the loop whose hanging should cause a restart.
func (w *Watchdog) Feed(now time.Time) {
	switch {
	case w.fed.IsZero():
		w.interval = watchdogInterval()
		notify("READY=1")
	case w.interval > 0 && now.Sub(w.fed) >= w.interval/3:
		notify("WATCHDOG=1")
	default:
		return
	}
	w.fed = now
}

// Stop tells systemd that the program is leaving on purpose.
func (*Watchdog) Stop() { notify("STOPPING=1") }
