package sound

import (
	"cmp"
	"sync"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
)

// usualLoudness stands for a track's until that is known, since a speaker does not wait.
const usualLoudness = -14

// A level is a track's loudness, which is measured in the background once it is wanted.
type level struct {
	once  sync.Once
	known chan struct{}
	measurement
	err        error
	lufs, gain float64 // as last asked for
}

// Measure starts to find the track's loudness, so that Level need not. The track may be nil.
func (t *Track) Measure() {
	if t == nil {
		return
	}
	t.level.once.Do(func() {
		whole := part{path: t.part.path} // as an album has measured it
		if t.part.clip {
			whole = t.part
		}
		t.level.known = make(chan struct{})
		go func() {
			defer close(t.level.known)
			t.level.measurement, t.level.err = whole.measure(t.ctx, beatOptions{})
		}()
	})
}

// Level sets the gain of each cue of a track, which brings it to a loudness in LUFS unless that is 0.
func Level(cues []mix.Cue, lufs float64) (failure error) {
	for i, cue := range cues {
		t, isTrack := cue.Source.(*Track)
		if !isTrack {
			continue
		}
		if cues[i].Gain = t.Gain; lufs != 0 {
			gain, err := t.gainTo(lufs)
			cues[i].Gain, failure = t.Gain+gain, cmp.Or(failure, err)
		}
	}
	return failure
}

func (t *Track) gainTo(lufs float64) (decibels float64, _ error) {
	if t.Measure(); t.wait {
		<-t.level.known
	}
	select {
	case <-t.level.known:
	default:
		return lufs - usualLoudness, nil
	}
	if l := &t.level; l.lufs != lufs && l.err == nil {
		l.lufs, l.gain = lufs, l.loudness.GainTo(lufs)
	}
	return t.level.gain, t.level.err
}
