package kiosk

import (
	"cmp"
	"log"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/kiosk/deck"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/show"
)

// greeting is how long a kiosk that starts in its off hours says so.
const greeting = 6 * time.Second

// dues are which scenes were within their hours, as of a minute.
type dues struct {
	minute  time.Time
	entries []bool
}

// applyHours follows the scenes' schedules and the off hours.
func (k *Kiosk) applyHours() {
	minute := k.now.Truncate(time.Minute)
	newMinute := !minute.Equal(k.dues.minute)
	if newMinute {
		entries := k.library.plan.Dues(k.now)
		if !slices.Equal(entries, k.dues.entries) {
			k.replan()
		}
		k.dues = dues{minute, entries}
	}
	hours := k.library.top.Options.Show.Off
	if k.night.follow(hours, k.now) {
		until := cmp.Or(morning(hours, k.now), "further notice")
		log.Printf("off until %s", until)
		if k.stage.current == nil && k.stage.message.text == "" {
			text := "Off until " + until + "\nPress a key or tap to wake"
			k.stage.message = message{text: text, since: k.now, length: greeting, greeting: true}
		}
	}
	wasDark := k.dark
	k.dark = k.night.asleep(k.now)
	if k.dark && (newMinute || !wasDark) {
		k.night.ends = morning(hours, k.now)
	}
	if wasDark && !k.dark {
		k.onWake()
	}
}

// onWake gives someone who ends the night the scene that it interrupted.
func (k *Kiosk) onWake() {
	if k.stage.message.greeting {
		k.stage.message = message{}
	}
	switch {
	case !k.stage.shows(deck.Night):
	case k.night.overruled(k.now):
		k.cursor.hurry(same, ownFade)
	default:
		k.cursor.hurry(onward, ownFade)
	}
}

// darken needs no disk, and ends even while the clock stands still.
func (k *Kiosk) darken(m show.Moment) {
	on := &k.stage
	if !on.shows(deck.Night) || on.current.View != k.view {
		over := k.library.top.Options.Slide.Over
		if k.night.overruled(k.now) {
			over = min(over, skipFade)
		}
		k.deck.Drop()
		on.enter(deck.Night.Slide(k.request(cue{notice: deck.Night}), nil), timeline.Slot{Start: m.T, Over: over})
	}
	if m.Paused && on.fading(m.T) || m.T < on.slot.Start {
		on.slot.Start, on.fade.Start = m.T, m.T
		on.finishFade()
	}
}
