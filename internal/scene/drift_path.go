package scene

import (
	"cmp"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/resample"
)

// A DriftPath says how the stage moves over a source, in whose pixels its places are.
type DriftPath struct {
	Framing
	Length time.Duration
	Seed   uint64 // picks what the Framing leaves to chance
	Faces  []image.Rectangle
	Place  image.Rectangle // of the picture, which may overhang; empty if it is the source
	Wide   image.Point     // what the stage shows at a zoom of 1; zero for all of the source
}

// A course is where the stage looks at each share of a drift's length.
type course struct {
	zoom     [2]float64
	backward bool
	x, y     sweep
}

// A sweep is a course along one axis.
type sweep struct {
	wide  float64    // how much the stage shows at a zoom of 1
	start [2]float64 // where it begins, at each end
	bow   float64    // four times how far it is off the straight line halfway, which adds a pan to a zoom
}

func newCourse(path DriftPath, size image.Point) course {
	random := rand.New(rand.NewPCG(path.Seed, 0x6472696674))
	source, wide := image.Rectangle{Max: size}, cmp.Or(path.Wide, size)
	c := course{zoom: path.Zoom, x: sweep{wide: float64(wide.X)}, y: sweep{wide: float64(wide.Y)}}
	outward := path.Wanders && random.IntN(2) == 0
	if path.Wanders && !path.Aimed {
		c.backward = outward
		c.wander(random, keptFaces(path, source))
		return c
	}
	if outward {
		c.zoom = [2]float64{c.zoom[1], c.zoom[0]}
	}
	place := cmp.Or(path.Place, source)
	seen := place.Intersect(source)
	for end, focus := range path.Focus {
		c.x.centre(end, c.zoom[end], float64(place.Min.X)+float64(focus.X*float64(place.Dx())), seen.Min.X, seen.Max.X)
		c.y.centre(end, c.zoom[end], float64(place.Min.Y)+float64(focus.Y*float64(place.Dy())), seen.Min.Y, seen.Max.Y)
	}
	return c
}

// centre has one end of the sweep as near to a point as it can be, and still show only what is from first up to
// last. If that is too little to fill the stage, it lies in the middle.
func (s *sweep) centre(end int, zoom, point float64, first, last int) {
	shown := s.wide / zoom
	spare := float64(last-first) - shown
	s.start[end] = float64(first) + min(max(spare, spare/2), max(min(0, spare/2), point-float64(first)-shown/2))
}

// wander goes from the whole source toward some faces, or else toward a point of its upper middle.
func (c *course) wander(random *rand.Rand, faces image.Rectangle) {
	// the share of what is hidden that lies before
	aims := [2]float64{0.15 + 0.7*random.Float64(), 0.1 + 0.35*random.Float64()}
	if !faces.Empty() && c.zoom[1] > 1 {
		aims = [2]float64{c.x.aim(faces.Min.X, faces.Max.X, c.zoom[1], 0.5),
			c.y.aim(faces.Min.Y, faces.Max.Y, c.zoom[1], 0.4)}
	}
	for i, s := range []*sweep{&c.x, &c.y} {
		hidden := s.wide - s.wide/c.zoom[1]
		// Within this bound no edge of the stage turns back, so what ends in view stays in view.
		s.start[1], s.bow = hidden*aims[i], hidden*(2*random.Float64()-1)*min(aims[i], 1-aims[i])
	}
}

// keptFaces returns the bounds of the largest face, and of as many more as fit
// the stage at its closest.
func keptFaces(path DriftPath, picture image.Rectangle) (kept image.Rectangle) {
	zoom := path.Closest()
	largestFirst := func(a, b image.Rectangle) int { return cmp.Compare(b.Dx()*b.Dy(), a.Dx()*a.Dy()) }
	for _, face := range slices.SortedStableFunc(slices.Values(path.Faces), largestFirst) {
		more := kept.Union(face.Intersect(picture))
		if kept.Empty() ||
			float64(more.Dx())*zoom <= float64(picture.Dx()) && float64(more.Dy())*zoom <= float64(picture.Dy()) {
			kept = more
		}
	}
	return kept
}

// aim frames the pixels from first to end, so that the rest of the stage lies before and after them in a given
// proportion.
func (s *sweep) aim(first, end int, zoom, before float64) float64 {
	start := float64(first) - float64(before*(s.wide/zoom-float64(end-first)))
	return min(1, max(0, start/(s.wide-s.wide/zoom)))
}

// at returns the share of the widest view that shows, and how far the stage has come from one end to the other.
// A zoom looks steady when that share changes by a steady factor.
func (c course) at(progress float64) (shown, way float64) {
	if c.backward {
		progress = 1 - progress
	}
	first, last := 1/c.zoom[0], 1/c.zoom[1]
	if math.Abs(last-first) < 1e-6 {
		return first, progress
	}
	shown = float64(first * math.Pow(last/first, progress))
	return shown, (shown - first) / (last - first)
}

// at returns where the stage begins.
func (s sweep) at(way float64) float64 {
	return s.start[0] + float64((s.start[1]-s.start[0]+float64(s.bow*(1-way)))*way)
}

// reach returns the source's pixels that a part of the stage, from first up to end, ever shows.
func (s sweep) reach(zoom [2]float64, first, end, stage int) (low, high int) {
	edge := func(pixel, end int) float64 { return s.start[end] + float64(pixel)/float64(stage)*s.wide/zoom[end] }
	margin := math.Abs(s.bow)/4 + 2*resample.WidestRadius
	return int(min(edge(first, 0), edge(first, 1)) - margin), int(max(edge(end, 0), edge(end, 1)) + margin)
}

// Seen returns the part of a source that a view's tile ever shows, and a margin.
func (path DriftPath) Seen(size image.Point, view pixels.View) image.Rectangle {
	c := newCourse(path, size)
	left, right := c.x.reach(c.zoom, view.Tile.Min.X, view.Tile.Max.X, view.Stage.X)
	top, bottom := c.y.reach(c.zoom, view.Tile.Min.Y, view.Tile.Max.Y, view.Stage.Y)
	return image.Rect(left, top, right, bottom).Intersect(image.Rectangle{Max: size})
}

// travel returns how many pixels the stage's fastest corner would cover in the
// whole drift, at its highest speed.
func (c course) travel(stage image.Point) (pixels float64) {
	const parts = 16
	for i := range parts {
		a, from := c.at(float64(i) / parts)
		b, to := c.at(float64(i+1) / parts)
		along := func(s sweep, side int) float64 {
			near := (s.at(to) - s.at(from)) / s.wide
			return max(math.Abs(near), math.Abs(near+b-a)) / min(a, b) * float64(side)
		}
		pixels = max(pixels, parts*math.Hypot(along(c.x, stage.X), along(c.y, stage.Y)))
	}
	return pixels
}
