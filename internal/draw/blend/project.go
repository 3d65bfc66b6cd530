package blend

import "encoding/binary"

const (
	// Group is how many pixels Project paints at once, and with one opacity.
	Group = 8
	// Opaque is the opacity that leaves nothing of what was there.
	Opaque = 1 << 15

	mostGroups = 32 // that the assembly has room for
)

// A Ray is a row of points of a picture, in perspective. The nth is at
// (X + n*StepX, Y + n*StepY) / (W + n*StepW), in 64ths of a pixel, but no
// further out than 0, Right and Bottom.
type Ray struct {
	X, Y, W             float32
	StepX, StepY, StepW float32
	Right, Bottom       float32

	Light                int // out of 256
	Opacity, StepOpacity int // of the first group, and from each to the next
	Ahead                int // as a Path's
}

// Project reads a picture bilinearly along a ray, and paints some groups of dst
// with it. The picture has so many pixels from one row to the next, and a point
// needs a pixel to its right and a row below it.
func Project(dst []uint8, from, to int, pix []uint8, pitch int, ray *Ray) {
	for ; from < to; from += mostGroups {
		// With these checks, the assembly needs none.
		_, _ = dst[4*Group*to-1], pix[4*((int(uint32(ray.Bottom))>>6+1)*pitch+int(uint32(ray.Right))>>6)+7]
		if groups := min(to-from, mostGroups); !projectVector(&dst[4*Group*from], from, groups, &pix[0], pitch, ray) {
			project(dst, from, from+groups, pix, pitch, ray)
		}
	}
}

func project(dst []uint8, from, to int, pix []uint8, pitch int, r *Ray) {
	for i := Group * from; i < Group*to; i++ {
		// Each product is rounded before it is added, as on every processor.
		n := float32(i)
		over := 1 / (float32(n*r.StepW) + r.W)
		x, y := hold((float32(n*r.StepX)+r.X)*over, r.Right), hold((float32(n*r.StepY)+r.Y)*over, r.Bottom)
		across := func(row int) uint64 {
			pair := binary.LittleEndian.Uint64(pix[4*(row*pitch+x>>6):])
			return Lanes(uint32(pair))*uint64(64-x&63) + Lanes(uint32(pair>>32))*uint64(x&63)
		}
		above, below, pixel := across(y>>6), across(y>>6+1), dst[4*i:4*i+4]
		opacity := max(0, min(r.Opacity+i/Group*r.StepOpacity, Opaque))
		for c, lane := range [3]int{0, 32, 16} {
			a, b, old := int(uint16(above>>lane)), int(uint16(below>>lane)), int(pixel[c])
			colour := scale(a+scale(b-a, y&63<<9), 2*r.Light)
			pixel[c] = uint8(old + scale(colour-old, opacity))
		}
		pixel[3] = 255
	}
}

// hold keeps a coordinate between 0 and a limit. NaN gives 0.
func hold(v, limit float32) int {
	switch {
	case v > limit:
		return int(limit)
	case v > 0:
		return int(v)
	}
	return 0
}

// scale multiplies by a fraction out of 1<<15, and rounds.
func scale(v, by int) int { return (v*by + 1<<14) >> 15 }
