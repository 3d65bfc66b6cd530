package tunnel

import (
	"fmt"
	"image"
)

// Params are the listing's eight constants, and the variants that its article
// suggests. Start from [Defaults].
type Params struct {
	Precision              int // angle steps from one dot of a ring to the next: 1 to 3600
	MoveX, MoveY           int // steps of the sway per frame, 256 to a swing: -255 to 255
	Density                int // the higher, the more slowly the rings spread out: 1 to 1000
	AmplitudeX, AmplitudeY int // the sway's reach in pixels: -10000 to 10000
	Depth                  int // rings go on to this radius plus 20: 1 to 5000
	AngleMax               int // angle steps in a full circle: 1 to 3600

	Count int // tunnels at once, each in its own pane: 1 to 9
	// Sprite, if not nil, is drawn in place of each dot: 12 pixels a side at most,
	// and smaller far away. Its black and transparent parts are left out.
	Sprite image.Image
	// Palette is one of [Palettes], or a ramp of 2 to 16 colours from the far end to
	// the near, as in "black:#06f:white". The empty name means "grey", the BIOS's own.
	Palette string
	// SquarePixels makes Draw show 16:10, not a monitor's 4:3.
	SquarePixels bool
	// Native makes Draw leave the VGA screen out. The rings fill a stage of any
	// size and shape, with round dots that glide between retraces, and a Sprite
	// keeps its own colours and detail. Frame stays as it is.
	Native bool
	// BGRA makes Draw swap red and blue, as most windows' memory has them.
	BGRA bool
	// Fly makes the rings come toward the viewer.
	Fly bool
}

const widestSway = 10000

// Defaults returns the constants as the listing has them.
func Defaults() Params {
	return Params{
		Precision: 6, MoveX: 3, MoveY: 4, Density: 10, AmplitudeX: 60, AmplitudeY: 30, Depth: 200, AngleMax: 360,
		Count: 1, Palette: "grey",
	}
}

func (p Params) check() error {
	for _, c := range []struct {
		name               string
		value, least, most int
	}{
		{"precision", p.Precision, 1, 3600},
		{"move-x", p.MoveX, -255, 255},
		{"move-y", p.MoveY, -255, 255},
		{"density", p.Density, 1, 1000},
		{"amplitude-x", p.AmplitudeX, -widestSway, widestSway},
		{"amplitude-y", p.AmplitudeY, -widestSway, widestSway},
		{"depth", p.Depth, 1, 5000},
		{"angle-max", p.AngleMax, 1, 3600},
		{"count", p.Count, 1, 9},
	} {
		if c.value < c.least || c.value > c.most {
			return fmt.Errorf("tunnel: %s must be from %d to %d, not %d", c.name, c.least, c.most, c.value)
		}
	}
	return nil
}
