package kiosk

import (
	"log"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/calendar"
	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
)

// greeting is how long a kiosk that starts in its off hours says so on screen.
const greeting = 6 * time.Second

// A night decides whether the screen is on.
type night struct {
	off, asleep bool  // by the hours, and in fact
	ordered     *bool // to sleep or not, until the hours next change
	woken       time.Time
	wokenFor    time.Duration

	minute time.Time
	dues   []bool
}

// keepHours follows the off hours and the scenes' schedules.
func (k *Kiosk) keepHours(now time.Time) {
	hours := k.top.Options.Off
	if off := calendar.Within(hours, now); off != k.off {
		if k.off, k.ordered = off, nil; off {
			until := "further notice"
			if end, ends := calendar.Next(now, func(t time.Time) bool { return !calendar.Within(hours, t) }); ends && end.Sub(now) < 24*time.Hour {
				until = end.Format("15:04")
			} else if ends {
				until = end.Format("Monday 15:04")
			}
			if log.Printf("off until %s", until); k.current == nil {
				k.say("Off until "+until+"\nPress a key or tap to wake", greeting)
			}
		}
	}
	asleep := k.off
	if k.ordered != nil {
		asleep = *k.ordered
	}
	if since := now.Sub(k.woken); since >= 0 && since < k.wokenFor {
		asleep = false
	}
	if asleep != k.asleep {
		k.asleep, k.next, k.hurry, k.replan = asleep, nil, timeline.Endless, true
	}
	if minute := now.Truncate(time.Minute); !minute.Equal(k.minute) {
		if dues := k.plan.Dues(now); !slices.Equal(dues, k.dues) {
			k.dues, k.next = dues, nil
		}
		k.minute = minute
	}
}

// wake with no length lasts until the hours next change.
func (k *Kiosk) wake(length time.Duration) {
	if k.woken, k.wokenFor = k.now, length; length == 0 {
		k.ordered = new(false)
	}
	if k.message.greets {
		k.say("", 0)
	}
}

func (k *Kiosk) sleep() { k.ordered, k.wokenFor = new(true), 0 }

// wakes reports whether someone, and not the morning, is ending the night. They
// get back the scene that it interrupted.
func (k *Kiosk) wakes() bool {
	return k.current != nil && k.current.Notice == deck.Night && (k.off || k.ordered != nil)
}
