package schema

import "math"

// This file is the vocabulary that the built-ins are written in.

// A point is a pixel's centre.
type point struct {
	x, y   float64 // from the stage's middle, y down; the shorter side is 1 long
	u, v   float64 // from 0 to 1, across and down the stage
	height float64 // of the stage, in the unit of y
}

func (p point) radius() float64 { return math.Sqrt(p.x*p.x + p.y*p.y) }

// hour returns the angle clockwise from twelve o'clock, from 0 to 1.
func (p point) hour() float64 { return fraction(math.Atan2(p.x, -p.y) / (2 * math.Pi)) }

func fraction(v float64) float64 { return v - math.Floor(v) }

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

// noise is smooth, about -0.5 to 0.5, with one bump to a unit square.
func noise(x, y float64) float64 {
	column, row := cell(x), cell(y)
	x, y = x-float64(column), y-float64(row)
	slope := func(h uint32, dx, dy float64) float64 {
		return (float64(int16(h))*dx + float64(int16(h>>16))*dy) / (1 << 15)
	}
	a, b := slope(hash(column, row), x, y), slope(hash(column+1, row), x-1, y)
	c, d := slope(hash(column, row+1), x, y-1), slope(hash(column+1, row+1), x-1, y-1)
	x, y = x*x*(3-2*x), y*y*(3-2*y)
	return a + (b-a)*x + (c-a)*y + (a-b-c+d)*x*y
}

// Clouds adds ever finer and fainter noise, each layer turned to hide the grid.
func Clouds(x, y float64, layers int) float64 {
	sum, strength := 0.0, 1.0
	for range layers {
		sum += strength * noise(x, y)
		x, y, strength = 1.6*x-1.2*y+3.7, 1.2*x+1.6*y+1.3, strength/2
	}
	return sum
}

// nearestSeed scatters one seed in each unit square, and returns the distance
// to the nearest one and that seed's own number from 0 to 1.
func nearestSeed(x, y float64) (distance, luck float64) {
	distance = math.Inf(1)
	for row := cell(y) - 1; row <= cell(y)+1; row++ {
		for column := cell(x) - 1; column <= cell(x)+1; column++ {
			h := hash(column, row)
			dx, dy := float64(column)+float64(h&1023)/1024-x, float64(row)+float64(h>>10&1023)/1024-y
			if squared := dx*dx + dy*dy; squared < distance {
				distance, luck = squared, float64(h>>20)/4096
			}
		}
	}
	return math.Sqrt(distance), luck
}
