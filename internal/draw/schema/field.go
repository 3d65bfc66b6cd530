package schema

import "math"

// This file is the vocabulary that the built-ins are written in.

// A point is a pixel's centre.
type point struct {
	x, y float64 // from the stage's middle, y down; the shorter side is 1 long
	u, v float64 // from 0 to 1, across and down the stage
}

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y, p.u + q.u, p.v + q.v} }

func (p point) radius() float64 { return math.Sqrt(p.x*p.x + p.y*p.y) }

// bearing returns the angle clockwise from straight up, from -pi to pi.
func (p point) bearing() float64 { return math.Atan2(p.x, -p.y) }

// hour returns the bearing as a share of the clock's face, from 0 to 1.
func (p point) hour() float64 { return fraction(p.bearing() * (0.5 / math.Pi)) }

// A field is what a formula knows besides its point. Each core has its own.
type field struct {
	width, height float64 // of the stage, in the unit of x and y
	salt          int32   // from the seed
	clouds, swirl noise
	seeds         neighbourhood
}

func newField(width, height float64, seed int64) *field {
	f := &field{width: width, height: height, salt: int32(hash(int32(seed), int32(seed>>32)) - hash(0, 0))}
	f.clouds.salt, f.swirl.salt = f.salt, f.salt
	f.seeds.scatter(f, 0, 0)
	return f
}

func fraction(v float64) float64 { return float64(v) - math.Floor(v) }

// zigzag is 0 at whole numbers and 1 half way between them.
func zigzag(v float64) float64 { return 1 - math.Abs(2*fraction(v)-1) }

func cell(v float64) int32 { return int32(math.Floor(v)) }

func hash(x, y int32) uint32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 + 0x2545f491
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return h ^ h>>16
}

// Random returns a cell's own number from 0 to 1.
func Random(x, y int32) float64 { return float64(hash(x, y)) / (1 << 32) }

func (f *field) random(x, y float64) float64 { return Random(cell(x)+f.salt, cell(y)) }

// Clouds adds ever finer and fainter layers of gradient noise. A layer is smooth,
// about -0.5 to 0.5, with one bump to a unit square.
func Clouds(x, y float64, layers int) float64 { return new(noise).at(x, y, layers) }

// A noise keeps the gradients at the corners of each layer's last unit square, since
// the next point is likely to be in the same one.
type noise struct {
	salt    int32
	squares [8]struct {
		known     bool
		left, top float64
		corners   [4]struct{ x, y float64 }
	}
}

func (n *noise) at(x, y float64, layers int) (sum float64) {
	strength := 1.0 / (1 << 15)
	for layer := range layers {
		s := &n.squares[layer%len(n.squares)]
		if left, top := math.Floor(x), math.Floor(y); !s.known || left != s.left || top != s.top {
			s.known, s.left, s.top = true, left, top
			for i := range int32(4) {
				h := hash(int32(left)+i&1+n.salt, int32(top)+i>>1)
				s.corners[i].x, s.corners[i].y = float64(int16(h)), float64(int16(h>>16))
			}
		}
		u, v, g := x-s.left, y-s.top, &s.corners
		a, b := g[0].x*u+g[0].y*v, g[1].x*(u-1)+g[1].y*v
		c, d := g[2].x*u+g[2].y*(v-1), g[3].x*(u-1)+g[3].y*(v-1)
		u, v = u*u*(3-2*u), v*v*(3-2*v)
		sum += strength * (a + (b-a)*u + (c-a)*v + (a-b-c+d)*u*v)
		x, y, strength = 1.6*x-1.2*y+3.7, 1.2*x+1.6*y+1.3, strength/2 // turned, to hide the grid
	}
	return sum
}

// A neighbourhood is the seeds of a unit square and of the eight around it,
// kept since the next point is likely to be in the same one.
type neighbourhood struct {
	column, row int32
	seeds       [9]struct{ x, y, luck float64 }
}

func (n *neighbourhood) scatter(f *field, column, row int32) {
	n.column, n.row = column, row
	for i := range int32(9) {
		x, y, seed := column+i%3-1, row+i/3-1, &n.seeds[i]
		h := hash(x+f.salt, y)
		seed.x, seed.y, seed.luck = float64(x)+float64(h&1023)/1024, float64(y)+float64(h>>10&1023)/1024, float64(h>>20)/4096
	}
}

// nearestSeed scatters one seed in each unit square, and returns the distance
// to the nearest one and that seed's own number from 0 to 1.
func (f *field) nearestSeed(x, y float64) (distance, luck float64) {
	if cell(x) != f.seeds.column || cell(y) != f.seeds.row {
		f.seeds.scatter(f, cell(x), cell(y))
	}
	distance = math.Inf(1)
	for i := range f.seeds.seeds {
		seed := &f.seeds.seeds[i]
		if squared := (seed.x-x)*(seed.x-x) + (seed.y-y)*(seed.y-y); squared < distance {
			distance, luck = squared, seed.luck
		}
	}
	return math.Sqrt(distance), luck
}
