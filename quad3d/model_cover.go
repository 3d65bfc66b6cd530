package quad3d

import (
	"image/color"
	"math"
)

// A triangle's sides. The last two meet at its middle corner.
const (
	longSide = iota
	upperSide
	lowerSide
)

// A cover is the samples that a triangle has, and its keys there. It fills one cache line.
type cover struct {
	x, lean             [3]float32 // of each side: at its first row, and from each to the next
	top, middle, bottom int32      // the stage's rows of samples
	next                int32      // the number of another that starts in the same row of pixels
	number, nearness    int32      // the first is times shaderWords, and the second a ramp
	perEighth, perRow   int32
}

func (t *cover) setSide(side int, a, b *vertex) {
	// A level side's lean is not finite, but no row is ever its own.
	lean := (b.x - a.x) / (b.y - a.y)
	t.x[side], t.lean[side] = float32((float32(a.row)-a.y)*lean)+a.x, lean
}

// A basis makes a triangle's ramps. A ramp is a number that is linear over it: a
// value at the stage's corner, and a change with each eighth of a pixel and each
// row. It may overflow, which cancels within the triangle.
type basis struct {
	corners       [3]corner
	second, third [3]float64 // those corners' shares beside the first, and their change as a ramp's
	eighths, row  int32      // where that place is
}

type corner struct {
	colour color.RGBA
	shine
	nearness int32
}

func (s *basis) place(a, b, c *vertex) (turn float64) {
	x, y := float64(a.x), float64(a.y)
	bx, by, cx, cy := float64(b.x)-x, float64(b.y)-y, float64(c.x)-x, float64(c.y)-y
	turn = cross(bx, by, cx, cy)
	over := clamp(1/turn, -1e6, 1e6)
	s.eighths, s.row = int32(x*8), a.row
	x, y = mad(float64(s.eighths), 0.125, -x), float64(a.row)-y
	share := func(to *[3]float64, perX, perY float64) {
		to[0], to[1], to[2] = mad(x, perX, float64(y*perY)), perX*0.125, perY
	}
	share(&s.second, cy*over, -cx*over)
	share(&s.third, -by*over, bx*over)
	return turn
}

// rounder leaves a float that is added to it in its low bits, as a whole number.
const rounder = 3 << 51

// ramp returns the parts of the ramp that has these values at the corners.
func (s *basis) ramp(a, b, c int32) (at, perEighth, perRow int32) {
	part := func(i int) int32 {
		return int32(math.Float64bits(mad(float64(b-a), s.second[i], float64(float64(c-a)*s.third[i])) + rounder))
	}
	perEighth, perRow = part(1), part(2)
	return a + part(0) - s.eighths*perEighth - s.row*perRow, perEighth, perRow
}

// ramps sets a triangle's colours in its shader, and its nearness in its cover.
func ramps(to *shader, t *cover, s *basis) {
	if useVectors {
		rampsVector(to, t, s)
		return
	}
	a, b, c := &s.corners[0], &s.corners[1], &s.corners[2]
	t.nearness, t.perEighth, t.perRow = s.ramp(a.nearness, b.nearness, c.nearness)
	set := func(channel int, first, second, third uint8) {
		at, perEighth, perRow := s.ramp(a.on(first), b.on(second), c.on(third))
		to.set(channel, at+halfLevel, perEighth, perRow)
	}
	set(0, a.colour.R, b.colour.R, c.colour.R)
	set(1, a.colour.G, b.colour.G, c.colour.G)
	set(2, a.colour.B, b.colour.B, c.colour.B)
	to.set(3, brightest, 0, 0)
}

// setTriangle gives a triangle its shader and its cover.
func (r *modelRaster) setTriangle(index, number int32) {
	p := &r.mesh.triangles[index].points
	a, b, c := &r.vertices[p[0]], &r.vertices[p[1]], &r.vertices[p[2]]
	s, t, shader := &r.basis, &r.covers[number-1], &r.shaders[number]
	shader.picture = r.dress(s, index, s.place(a, b, c))

	nearness := func(v *vertex) int32 { return int32((v.lift-r.lowest)*r.toDepth) + depthRange/2 }
	first, second, third := nearness(a), nearness(b), nearness(c)
	switch r.hidden {
	case None: // the numbers decide
		first, second, third = depthRange, depthRange, depthRange
	case Sort:
		mean := first/3 + second/3 + third/3
		first, second, third = mean, mean, mean
	}
	s.corners[0].nearness, s.corners[1].nearness, s.corners[2].nearness = first, second, third

	if b.y < a.y {
		a, b = b, a
	}
	if c.y < b.y {
		b, c = c, b
	}
	if b.y < a.y {
		a, b = b, a
	}
	t.number, t.top, t.middle, t.bottom = number*shaderWords, a.row, b.row, c.row
	t.setSide(longSide, a, c)
	t.setSide(upperSide, a, b)
	t.setSide(lowerSide, b, c)
	ramps(shader, t, s)
}
