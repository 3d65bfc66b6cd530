// Package service is how the program lives on a machine: its log, systemd, signals
// and the panel's power.
package service

import "time"

// A Watchdog tells systemd that the program is ready, and then that it is alive.
// The zero value is ready for use, and does nothing outside a service.
type Watchdog struct {
	interval time.Duration
	fed      time.Time
	outbox   *outbox
}

// Feed is to be called often, by the loop whose hanging should cause a restart.
func (w *Watchdog) Feed(now time.Time) {
	switch {
	case w.fed.IsZero():
		w.interval = watchdogInterval()
		w.outbox = newOutbox(4, notify)
		w.outbox.post("READY=1")
	case w.interval > 0 && now.Sub(w.fed) >= w.interval/3:
		w.outbox.post("WATCHDOG=1")
	default:
		return
	}
	w.fed = now
}

// Stop tells systemd that the program is leaving on purpose.
func (w *Watchdog) Stop() {
	if w.outbox != nil {
		w.outbox.post("STOPPING=1")
		w.outbox.flush()
	}
}
