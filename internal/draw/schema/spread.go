package schema

import (
	"encoding/binary"
	"image"
	"math"
)

// Spread returns the schema in which pixels fade in the order of their turns,
// and equal areas in equal times. Turn is given each pixel's centre.
func Spread(size image.Point, turn func(x, y float64) float64) *image.Gray16 {
	return spreadRows(size, size.X, func(row []float32, y int) {
		for x := range row {
			row[x] = float32(turn(float64(x)+0.5, float64(y)+0.5))
		}
	})
}

// spreadRows is given the turns of all of each row's columns, or of the left half
// of them, which the right half then mirrors.
func spreadRows(size image.Point, columns int, fill func(row []float32, y int)) *image.Gray16 {
	turns, s := make([]float32, columns*size.Y), image.NewGray16(image.Rectangle{Max: size})
	first, last := float32(math.Inf(1)), float32(math.Inf(-1))
	for y := range size.Y {
		row := turns[y*columns:][:columns]
		fill(row, y)
		first, last = extend(first, last, row)
	}
	if first < last {
		r := ranking{first: float64(first), scale: bins / (float64(last) - float64(first))}
		r.count(turns)
		for y := range size.Y {
			row := s.Pix[y*s.Stride:][:s.Stride]
			r.write(row, turns[y*columns:][:columns])
			for left, right := 0, len(row); right > 2*columns; left, right = left+2, right-2 {
				*(*[2]uint8)(row[right-2 : right]) = [2]uint8(row[left : left+2])
			}
		}
	}
	return s
}

// extend widens a range to hold some turns.
func extend(first, last float32, turns []float32) (float32, float32) {
	done := extendVector(&first, &last, turns)
	for _, turn := range turns[done:] {
		if turn < first { // quicker than min, which has NaN to think of
			first = turn
		}
		if turn > last {
			last = turn
		}
	}
	return first, last
}

const bins = 128

// A ranking gives the share of turns below a turn. It is piecewise linear, which
// keeps a gradient smooth where exact ranks would step.
type ranking struct {
	first, scale float64
	below        [1<<8 + 1]float64 // by a byte, which needs no bounds check
}

// There are four sets of counters, since neighbours share a bin and would wait for one.
type counters [4][1 << 8]uint32

func (r *ranking) count(turns []float32) {
	var counts counters
	first, scale := r.first, r.scale
	for i, turn := range turns[countVector(r, &counts, turns):] {
		counts[i&3][uint8(int((float64(turn)-first)*scale))]++
	}
	for _, part := range counts {
		for bin, count := range part[:bins+1] { // the last turn itself is at the end of the last bin
			r.below[min(bin+1, bins)] += float64(count)
		}
	}
	for bin := range bins {
		r.below[bin+1] = r.below[bin] + r.below[bin+1]/float64(len(turns))
	}
	r.below[bins+1] = r.below[bins]
}

func (r *ranking) write(pix []uint8, turns []float32) {
	first, scale := r.first, r.scale
	for i := writeVector(r, pix, turns); i < len(turns); i++ {
		position := (float64(turns[i]) - first) * scale
		bin := int(uint8(int(position)))
		rank := r.below[bin] + (position-float64(bin))*(r.below[bin+1]-r.below[bin])
		binary.BigEndian.PutUint16(pix[2*i:2*i+2], uint16(int((1-rank)*white+0.5)))
	}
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
