package shader

import (
	"image"
	"math"
)

// A field has a number for each pixel, row by row.
type field struct {
	size   image.Point
	values []float32
}

func (f *field) index(x, y int) int {
	return min(max(y, 0), f.size.Y-1)*f.size.X + min(max(x, 0), f.size.X-1)
}

func (f *field) at(x, y int) float32 { return f.values[f.index(x, y)] }

// smooth blurs by about so many pixels.
func (f *field) smooth(reach int) {
	for _, step := range []image.Point{{X: reach}, {Y: reach}} {
		smoothed := make([]float32, 0, len(f.values))
		for y := range f.size.Y {
			for x := range f.size.X {
				smoothed = append(smoothed, (f.at(x-step.X, y-step.Y)+f.at(x+step.X, y+step.Y)+f.at(x, y)+f.at(x, y))/4)
			}
		}
		f.values = smoothed
	}
}

// A crossing is a point where a field is 0, and how far some pixel is from it.
type crossing struct{ x, y, distance float32 }

// measure replaces each value by the distance to the nearest crossing, and keeps its sign. The
// pixels beside crossings find them, and hand them on in a sweep down and a sweep up.
func (f *field) measure() {
	nearest := make([]crossing, len(f.values))
	for i := range nearest {
		nearest[i] = f.crossing(i%f.size.X, i/f.size.X)
	}
	learn := func(x, y, fromX, fromY int) {
		own, c := &nearest[y*f.size.X+x], nearest[f.index(fromX, fromY)]
		if c.distance = length(c.x-float32(x), c.y-float32(y)); c.distance < own.distance && own.distance > 1 {
			*own = c
		}
	}
	sweep := func(y, before int) {
		for x := range f.size.X {
			learn(x, y, x, before)
			learn(x, y, x-1, y)
		}
		for x := f.size.X - 1; x >= 0; x-- {
			learn(x, y, x+1, y)
		}
	}
	for y := range f.size.Y {
		sweep(y, y-1)
	}
	for y := f.size.Y - 1; y >= 0; y-- {
		sweep(y, y+1)
	}
	for i, value := range f.values {
		if f.values[i] = nearest[i].distance; value <= 0 {
			f.values[i] = -nearest[i].distance
		}
	}
}

// crossing follows the slope from a pixel that has a neighbour of the other sign. For any other
// pixel it returns a point far away.
func (f *field) crossing(x, y int) crossing {
	value, left, right, above, below := f.at(x, y), f.at(x-1, y), f.at(x+1, y), f.at(x, y-1), f.at(x, y+1)
	if min(value, left, right, above, below) > 0 || max(value, left, right, above, below) <= 0 {
		return crossing{1e6, 1e6, 1e6}
	}
	dx, dy := (right-left)/2, (below-above)/2
	slope := max(length(dx, dy), value, -value, 1e-6) // it is no more than a pixel away
	way := value / slope / slope
	return crossing{float32(x) - float32(way*dx), float32(y) - float32(way*dy), max(value, -value) / slope}
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(float32(x*x) + float32(y*y)))) }
