package schema

import "math"

// This file is the vocabulary that the built-ins are written in.

// A point is a pixel's centre.
type point struct {
	x, y float64 // from the stage's middle, y down; the shorter side is 1 long
	u, v float64 // from 0 to 1, across and down the stage
}

// A field is a schema being computed, one row at a time.
type field struct {
	width, height float64 // of the stage, in the unit of x and y
	columns       []point // which give the row's points, when added to row
	row           point
	turns         []float32
	values        []float64 // what bearings or clouds gave the points
	xs, ys        []float64

	salt  int32
	seeds neighbourhood
}

func newField(columns []point, width, height float64, seed int64) *field {
	f := &field{
		width: width, height: height, columns: columns, salt: int32(hash(int32(seed), int32(seed>>32)) - hash(0, 0)),
	}
	f.values, f.xs, f.ys = make([]float64, len(columns)), make([]float64, len(columns)), make([]float64, len(columns))
	f.seeds.scatter(f, 0, 0)
	return f
}

// bearings gives each point its angle clockwise from straight up, from -pi to pi,
// as seen from a pivot that lies some way below the middle.
func (f *field) bearings(pivot float64) {
	xs, ys, row := f.xs[:len(f.columns)], f.ys[:len(f.columns)], f.row
	for i, column := range f.columns {
		xs[i], ys[i] = column.x+row.x, -(column.y + row.y - pivot)
	}
	arctangents(f.values, xs, ys)
}

// clouds gives each point [Clouds] at the place that place gave it.
func (f *field) clouds(layers int) {
	clear(f.values)
	addClouds(f.values, f.xs, f.ys, layers, f.salt)
}

// place and each are small enough to be compiled as one loop with their formulas.
func (f *field) place(formula func(p point, value float64) (x, y float64)) {
	for i, column := range f.columns {
		f.xs[i], f.ys[i] = formula(column.plus(f.row), f.values[i])
	}
}

// each gives each point its turn.
func (f *field) each(turn func(p point, value float64) float64) {
	for i, column := range f.columns {
		f.turns[i] = float32(turn(column.plus(f.row), f.values[i]))
	}
}

func (p point) plus(q point) point { return point{p.x + q.x, p.y + q.y, p.u + q.u, p.v + q.v} }

func (p point) radius() float64 { return math.Sqrt(p.x*p.x + p.y*p.y) }

// hour turns a bearing into a share of the clock's face, from 0 to 1.
func hour(bearing float64) float64 { return fraction(bearing * (0.5 / math.Pi)) }

// floor is math.Floor for a stage's small numbers. That one tests the processor at
// each call, and on Intel's waits for the call before.
func floor(v float64) float64 {
	whole := float64(int64(v))
	if whole > v {
		whole--
	}
	return whole
}

func fraction(v float64) float64 { return float64(v) - floor(v) }

// zigzag is 0 at whole numbers and 1 half way between them.
func zigzag(v float64) float64 { return 1 - math.Abs(2*fraction(v)-1) }

func cell(v float64) int32 { return int32(floor(v)) }

func hash(x, y int32) uint32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 + 0x2545f491
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return h ^ h>>16
}

// Random returns a cell's own number from 0 to 1.
func Random(x, y int32) float64 { return float64(hash(x, y)) / (1 << 32) }

func (f *field) random(x, y int32) float64 { return Random(x+f.salt, y) }

// Clouds adds ever finer and fainter layers of noise. Noise is smooth, about -0.5
// to 0.5, with one bump to a unit square.
func Clouds(x, y float64, layers int) float64 {
	var sum [1]float64
	addClouds(sum[:], []float64{x}, []float64{y}, layers, 0)
	return sum[0]
}

// addClouds adds Clouds at some points to their sums. The points are lost.
func addClouds(sums, xs, ys []float64, layers int, salt int32) {
	for strength := 1.0 / (1 << 15); layers > 0; layers, strength = layers-1, strength/2 {
		left, top := math.Inf(1), 0.0 // of the last point's square
		var slopes [4]struct{ x, y float64 }
		for i := layerVector(sums, xs, ys, strength, salt); i < len(sums); i++ {
			x, y := xs[i], ys[i]
			if column, row := floor(x), floor(y); column != left || row != top {
				left, top = column, row
				for corner := range int32(4) {
					h := hash(int32(left)+corner&1+salt, int32(top)+corner>>1)
					slopes[corner].x, slopes[corner].y = float64(int16(h)), float64(int16(h>>16))
				}
			}
			u, v := x-left, y-top
			a, b := slopes[0].x*u+slopes[0].y*v, slopes[1].x*(u-1)+slopes[1].y*v
			c, d := slopes[2].x*u+slopes[2].y*(v-1), slopes[3].x*(u-1)+slopes[3].y*(v-1)
			u, v = u*u*(3-2*u), v*v*(3-2*v)
			sums[i] += strength * (a + (b-a)*u + (c-a)*v + (a-b-c+d)*u*v)
			xs[i], ys[i] = 1.6*x-1.2*y+3.7, 1.2*x+1.6*y+1.3 // turned, to hide the grid
		}
	}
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
