package kernel

import (
	"math"
)

// A Light is the brightness of the four channels of both pictures, at one place. A
// lens adds light, not bytes, which is why highlights swell into discs. Bright
// bytes count for more than on a screen, since the camera has clipped them.
type Light [8]uint32

const (
	lightBytes = 32
	lightLift  = 1 << 12
	lightShift = 13
)

// lightOf holds (byte² + lift)², which two square roots undo.
var lightOf = func() (table [256]uint32) {
	for value := range uint64(256) {
		table[value] = uint32((value*value + lightLift) * (value*value + lightLift) >> lightShift)
	}
	return table
}()

// DiscMargin is how many places beyond its centre a Disc reads.
const DiscMargin = 7

// A Disc is a round aperture with a soft edge. It reads running sums of light along
// rows, so it costs only as much as its outline is long.
type Disc struct {
	chords  []chord
	scale   float32 // from the weighted sum to (byte² + lift)²
	opacity int32   // out of 256, over what is there already
}

// A chord is two stretches of rows, as far above the centre as below. Its offsets
// are to the two ends of the lower one, and their negatives to those of the upper.
type chord struct {
	left, right int32 // in bytes
	weight      uint32
}

// NewDisc returns a disc whose radius is under 6, for rows of sums a stride apart.
// Its weighted sum of white then fits 31 bits. The zero Disc paints nothing.
func NewDisc(radius float64, stride, opacity int) Disc {
	covered := func(x, y int) int {
		return int(math.Round(16 * max(0, min(1, radius+0.5-math.Sqrt(float64(x*x+y*y))))))
	}
	offset := func(x, y int) int32 { return int32((y*stride + x) * lightBytes) }
	d, total := Disc{opacity: int32(opacity)}, 0
	for y := range DiscMargin {
		for x := range DiscMargin {
			// The middle row is its own mirror image, so the others count double.
			weight := (covered(x, y) - covered(x+1, y)) * min(2, y+1)
			if weight > 0 {
				d.chords = append(d.chords, chord{offset(-x, y), offset(x, y), uint32(weight)})
				total += 2 * weight * (2*x + 1)
			}
		}
	}
	d.scale = 1 << lightShift / float32(total)
	return d
}

// Defocus paints a row of both pictures, each pixel through its alpha's disc. The
// light of the first pixel lies between sums[at] and the next.
func Defocus(from, to []uint8, sums []Light, at int, alphas []uint8, discs *[256]Disc) {
	if useSIMD {
		defocusSIMD(&from[:4*len(alphas)][0], &to[:4*len(alphas)][0], &sums[at], alphas, discs)
		return
	}
	for x, alpha := range alphas {
		d := &discs[alpha]
		if d.opacity == 0 {
			continue
		}
		var total Light
		for _, c := range d.chords {
			left, right := int(c.left)/lightBytes, int(c.right)/lightBytes
			start, end := &sums[at+x+left], &sums[at+x+1+right]
			upperStart, upperEnd := &sums[at+x-right], &sums[at+x+1-left]
			for i := range total {
				total[i] += (end[i] - start[i] + upperEnd[i] - upperStart[i]) * c.weight
			}
		}
		for i := range 4 {
			d.expose(&from[4*x+i], total[i])
			d.expose(&to[4*x+i], total[4+i])
		}
	}
}

//go:noescape
func defocusSIMD(from, to *uint8, sums *Light, alphas []uint8, discs *[256]Disc)

// expose turns a weighted sum of light back into a byte, and lays it over dst.
func (d *Disc) expose(dst *uint8, total uint32) {
	root := func(x float32) float32 { return float32(math.Sqrt(float64(x))) }
	value := int32(root(max(0, root(float32(total)*d.scale)-lightLift)) + 0.5)
	*dst += uint8(((value-int32(*dst))*d.opacity + 128) >> 8)
}

// SumLight writes the mean light of every two pixels of two rows, of both
// pictures, as running sums from 0. Each row has two pixels for every sum.
func SumLight(sums []Light, from, to Lines) {
	if useSIMD {
		sumLightSIMD(sums, &from, &to)
		return
	}
	var sum Light
	mean := func(rows Lines, i int) uint32 {
		above, below := rows.Pix[i:], rows.Pix[i+rows.Stride:]
		return (lightOf[above[0]] + lightOf[above[4]] + lightOf[below[0]] + lightOf[below[4]] + 2) >> 2
	}
	for x := range sums {
		for i := range 4 {
			sum[i] += mean(from, 8*x+i)
			sum[4+i] += mean(to, 8*x+i)
		}
		sums[x] = sum
	}
}

//go:noescape
func sumLightSIMD(sums []Light, from, to *Lines)
