package scene

// A Spot is a point of a picture, from 0,0 at its top left to 1,1 at its bottom right.
type Spot struct{ X, Y float64 }

// ClosestZoom bounds a Framing, since a photo is kept at the size of its closest view.
const ClosestZoom = 2

// A Framing says which part of a picture the stage shows, at the start of a scene and at its end.
type Framing struct {
	Zoom    [2]float64 // 1 is the picture as it is fitted
	Wanders bool       // chance may swap the two
	Focus   [2]Spot    // is kept as near the middle as the picture allows
	Aimed   bool       // there is a Focus
}

// Wandering returns the framing that zooms between 1 and closest, and leaves the rest to chance.
func Wandering(closest float64) Framing { return Framing{Zoom: [2]float64{1, closest}, Wanders: true} }

// Unframed shows a picture as it is fitted.
var Unframed = Wandering(1)

// Closest returns the larger zoom.
func (f Framing) Closest() float64 { return max(f.Zoom[0], f.Zoom[1]) }

// Moves reports whether the end differs from the start.
func (f Framing) Moves() bool { return f.Zoom[0] != f.Zoom[1] || f.Focus[0] != f.Focus[1] }

// Arrives reports whether it moves to an end that someone has chosen.
func (f Framing) Arrives() bool { return f.Moves() && (!f.Wanders || f.Focus[0] != f.Focus[1]) }
