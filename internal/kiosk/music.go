package kiosk

import (
	"log"
	"time"
)

// replan follows any change to what plays, or for how long.
func (k *Kiosk) replan() {
	k.fitMusic()
	k.cursor.replan(&k.stage)
}

// applyBeats takes them as they become known. Until then, scenes keep their holds.
func (k *Kiosk) applyBeats(t time.Duration) {
	l := k.library
	if !l.needsBeats {
		return
	}
	if grid := k.metronome.Grid(k.ctx, l.top.Options.Show.Songs(), t); grid != l.grid {
		l.setGrid(grid)
		k.replan()
	}
}

// fitMusic gives a window the holds that a video of the show would have, so that
// the one is a preview of the other. Where they cannot be had, the usual ones stay.
func (k *Kiosk) fitMusic() {
	l := k.library
	if k.now.IsZero() || !l.plan.Musical() { // an export has no time of day here, and fits itself
		return
	}
	if !l.top.Options.Show.Synced {
		l.useEnds()
	}
	plan, misfit := l.plan.Due(k.now), ""
	if err := plan.FitMusic(l.snapshot.Music); err != nil && plan.Length() > 0 {
		misfit = err.Error()
	}
	if misfit != "" && misfit != k.misfit {
		log.Printf("%s; the show keeps its own time", misfit)
	}
	k.misfit = misfit
}
