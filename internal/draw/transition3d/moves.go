package transition3d

import (
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
)

// These are shares of the stage's length along the direction.
const (
	eyeDistance = 1.4
	thickness   = 0.014 // of the card
)

// screen is the panel that fills the stage.
var screen = panel{planPoint{-0.5, 0}, planPoint{0.5, 0}}

// swell goes from 0 up to 1 and back, as progress goes from 0 to 1.
func swell(progress float64) float64 {
	sin, _ := euler.Sincos(180 * progress)
	return float64(sin)
}

// cube turns a box by a quarter, and steps back so that all of it is seen.
func cube(s *rig, from, to *image.RGBA, progress float64) {
	middle := planPoint{0, 0.5}
	first, second := screen.turned(middle, 90*progress), screen.turned(middle, float64(90*progress)-90)
	second.start = first.end // to the last bit, so that no crack opens
	back := float64(0.36*swell(progress)) - first.end.z
	s.add(first.pushed(back), from, 0)
	s.add(second.pushed(back), to, 0)
}

// card turns a thin board over.
func card(s *rig, from, to *image.RGBA, progress float64) {
	middle := planPoint{0, thickness / 2}
	first, second := screen.turned(middle, 180*progress), screen.turned(middle, float64(180*progress)-180)
	back := float64(0.7 * swell(progress))
	s.add(first.pushed(back), from, 0)
	s.add(panel{first.end, second.start}.pushed(back), nil, 0)
	s.add(second.pushed(back), to, 0)
}

// doors swings the halves of the first scene inward, one just after the other,
// and walks through them to the second.
func doors(s *rig, from, to *image.RGBA, progress float64) {
	const room = 0.62 // deep
	back := -float64(room * smootherstep((progress-0.2)/0.8))
	s.add(screen.pushed(room+back), to, 0.7*(1-smootherstep(progress/0.75)))

	cut := planPoint{s.halve(from), 0}
	first, second := -90*smootherstep(progress/0.74), 90*smootherstep((progress-0.05)/0.74)
	s.add(panel{screen.start, cut}.turned(screen.start, first).pushed(back), &s.halves[0], 0)
	s.add(panel{cut, screen.end}.turned(screen.end, second).pushed(back), &s.halves[1], 0)
}
