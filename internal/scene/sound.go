package scene

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
)

// Audible is a scene that has a sound, which keeps the scene's own time. It is
// heard wherever it is the From or the To of a show's Fade.
type Audible struct {
	Scene
	Sound mix.Source
}

// Cues returns what is heard of a fade: each scene's sound comes and goes with its
// picture. Their times are later than the fade's own by shift, as in the second
// lap of a loop. The fade may be nil.
func (f *Fade) Cues(shift time.Duration) (cues []mix.Cue) {
	if f == nil {
		return nil
	}
	start := f.Start + shift
	ramp := &mix.Ramp{Start: start, Length: f.Over}
	if from, ok := f.From.(*Audible); ok && f.From != f.To {
		cues = append(cues, mix.Cue{Source: from.Sound, Start: start - f.FromAge, Out: ramp})
	}
	if to, ok := f.To.(*Audible); ok {
		cues = append(cues, mix.Cue{Source: to.Sound, Start: start - f.ToAge, In: ramp})
	}
	return cues
}
