package schema

import (
	"encoding/binary"
	"image"
	"slices"
)

// Spread returns the schema in which pixels fade in the order of their turns,
// and equal areas in equal times. Turn is given each pixel's centre.
func Spread(size image.Point, turn func(x, y float64) float64) *image.Gray16 {
	turns := make([]float32, size.X*size.Y)
	for i := range turns {
		turns[i] = float32(turn(float64(i%size.X)+0.5, float64(i/size.X)+0.5))
	}
	return equalise(size, turns)
}

// equalise gives each pixel the share of turns that come after its own. That is read
// from a histogram, piecewise linearly, which keeps a gradient smooth where exact
// ranks would step.
func equalise(size image.Point, turns []float32) *image.Gray16 {
	const bins = 128
	s, first, last := image.NewGray16(image.Rectangle{Max: size}), float64(slices.Min(turns)), float64(slices.Max(turns))
	if first == last {
		return s
	}
	scale := bins / (last - first)
	var counts [bins]int
	for _, turn := range turns {
		counts[min(bins-1, int((float64(turn)-first)*scale))]++
	}
	var below [bins + 2]float64 // the share of turns before each bin
	for bin, count := range counts {
		below[bin+1] = below[bin] + float64(count)/float64(len(turns))
	}
	below[bins+1] = below[bins]
	for i, turn := range turns {
		position := (float64(turn) - first) * scale
		bin := int(position)
		rank := below[bin] + (position-float64(bin))*(below[bin+1]-below[bin])
		binary.BigEndian.PutUint16(s.Pix[2*i:], uint16(int((1-rank)*white+0.5)))
	}
	return s
}

// FromBrightness returns the schema in which an opaque picture's bright parts
// go first, and equal areas in equal times.
func FromBrightness(img *image.RGBA) *image.Gray16 {
	const steps = 255<<6 + 1
	brightness := func(x, y int) int {
		pixel := img.Pix[y*img.Stride+4*x:][:3]
		return (54*int(pixel[0]) + 183*int(pixel[1]) + 19*int(pixel[2])) >> 2 // Rec. 709
	}
	size, counts := img.Rect.Size(), make([]int64, steps)
	for y := range size.Y {
		for x := range size.X {
			counts[brightness(x, y)]++
		}
	}
	levels, darker := make([]uint16, steps), int64(0)
	for step, count := range counts {
		levels[step] = uint16((2*darker + count) * white / int64(2*size.X*size.Y))
		darker += count
	}
	return generate(size, func(x, y int) uint16 { return levels[brightness(x, y)] })
}
