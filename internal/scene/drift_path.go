package scene

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// A DriftPath says how a picture drifts.
type DriftPath struct {
	Zoom   float64 // at the closest, from 1 to 2
	Length time.Duration
	Seed   uint64            // picks the way, and whether it zooms in or out
	Faces  []image.Rectangle // in the picture's pixels
}

// A course is where the stage looks at each share of a drift's length.
type course struct {
	zoom    float64
	outward bool
	x, y    sweep
}

// A sweep is a course along one axis, in shares of the picture's side.
type sweep struct {
	aim float64 // the share of what is hidden that lies before the stage, at the closest
	bow float64 // how far that is off at the widest, which adds a pan to the zoom
}

func newCourse(path DriftPath, picture image.Rectangle) course {
	random := rand.New(rand.NewPCG(path.Seed, 0x6472696674))
	c := course{zoom: path.Zoom, outward: random.IntN(2) == 0}
	c.x.aim, c.y.aim = 0.15+0.7*random.Float64(), 0.1+0.35*random.Float64()
	if faces := keptFaces(path, picture).Sub(picture.Min); !faces.Empty() && c.zoom > 1 {
		c.x.frame(faces.Min.X, faces.Max.X, picture.Dx(), c.zoom, 0.5)
		c.y.frame(faces.Min.Y, faces.Max.Y, picture.Dy(), c.zoom, 0.4)
	}
	// Within this bound no edge of the stage turns back, so what ends in view stays in view.
	for _, s := range []*sweep{&c.x, &c.y} {
		s.bow = (2*random.Float64() - 1) * min(s.aim, 1-s.aim)
	}
	return c
}

// keptFaces returns the bounds of the largest face, and of as many more as fit
// the stage at its closest.
func keptFaces(path DriftPath, picture image.Rectangle) (kept image.Rectangle) {
	largestFirst := func(a, b image.Rectangle) int { return cmp.Compare(b.Dx()*b.Dy(), a.Dx()*a.Dy()) }
	for _, face := range slices.SortedStableFunc(slices.Values(path.Faces), largestFirst) {
		more := kept.Union(face.Intersect(picture))
		if kept.Empty() ||
			float64(more.Dx())*path.Zoom <= float64(picture.Dx()) && float64(more.Dy())*path.Zoom <= float64(picture.Dy()) {
			kept = more
		}
	}
	return kept
}

// frame aims at the pixels from first to end, so that the rest of the stage lies
// before and after them in a given proportion.
func (s *sweep) frame(first, end, side int, zoom, before float64) {
	start := float64(first)/float64(side) - before*(1/zoom-float64(end-first)/float64(side))
	s.aim = min(1, max(0, start/(1-1/zoom)))
}

// shown returns the share of the picture's side that is in view. A zoom looks
// steady when that changes by a steady factor.
func (c course) shown(progress float64) float64 {
	if c.outward {
		progress = 1 - progress
	}
	return math.Pow(c.zoom, -progress)
}

// start returns where the stage begins along an axis, when so much is in view.
func (c course) start(s sweep, shown float64) float64 {
	if shown >= 1 {
		return 0
	}
	return (1 - shown) * (s.aim + s.bow*(shown-1/c.zoom)/(1-1/c.zoom))
}

// travel returns how many pixels the stage's fastest corner would cover in the
// whole drift, at its highest speed.
func (c course) travel(stage image.Point) (pixels float64) {
	const parts = 16
	for i := range parts {
		a, b := c.shown(float64(i)/parts), c.shown(float64(i+1)/parts)
		along := func(s sweep, side int) float64 {
			near := c.start(s, b) - c.start(s, a)
			return max(math.Abs(near), math.Abs(near+b-a)) / min(a, b) * float64(side)
		}
		pixels = max(pixels, parts*math.Hypot(along(c.x, stage.X), along(c.y, stage.Y)))
	}
	return pixels
}
