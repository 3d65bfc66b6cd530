package kernel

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
	Ahead                int // bytes from each point to one that a later call will read
}

// Project reads a picture bilinearly along a ray, and paints some groups of dst
// with it. The picture has so many pixels from one row to the next, and a point
// needs a pixel to its right and a row below it.
func Project(dst []uint8, from, to int, pix []uint8, pitch int, ray *Ray) {
	for ; from < to; from += mostGroups {
		// With these checks, the assembly needs none.
		_, _ = dst[4*Group*to-1], pix[4*((int(uint32(ray.Bottom))>>6+1)*pitch+int(uint32(ray.Right))>>6)+7]
		if groups := min(to-from, mostGroups); useSIMD {
			projectSIMD(&dst[4*Group*from], from, groups, &pix[0], pitch, ray)
		} else {
			project(dst, from, from+groups, pix, pitch, ray)
		}
	}
}

//go:noescape
func projectSIMD(dst *uint8, from, groups int, pix *uint8, pitch int, ray *Ray)

func project(dst []uint8, from, to int, pix []uint8, pitch int, r *Ray) {
	const words, both = 0x0000ffff0000ffff, 1<<32 + 1
	for group := from; group < to; group++ {
		opacity := uint64(max(0, min(r.Opacity+group*r.StepOpacity, Opaque)))
		for i := Group * group; i < Group*(group+1); i++ {
			// Each product is rounded before it is added, as on every processor.
			n := float32(i)
			over := 1 / (float32(n*r.StepW) + r.W)
			x, y := hold((float32(n*r.StepX)+r.X)*over, r.Right), hold((float32(n*r.StepY)+r.Y)*over, r.Bottom)
			at, right, down := 4*(y>>6*pitch+x>>6), uint64(x&63), uint64(y&63)
			across := func(at int) uint64 {
				return uint64(Load(pix[at:]))*(64-right) + uint64(Load(pix[at+4:]))*right
			}
			above, below, pixel := across(at), across(at+4*pitch), dst[4*i:4*i+4]
			// From here on, channels need 32 bits: red goes with green, and blue with alpha.
			lit := func(above, below uint64) uint64 {
				mixed := (above&words*(64-down) + below&words*down + 32*both) >> 6 & words
				return (mixed*uint64(r.Light) + both<<13) >> 14 & words
			}
			redGreen, blue := lit(above, below), lit(above>>16, below>>16)
			if opacity < Opaque {
				old := uint64(Load(pixel))
				redGreen = (redGreen*opacity + old&words*(Opaque-opacity) + both<<14) >> 15 & words
				blue = (blue*opacity + old>>16&words*(Opaque-opacity) + both<<14) >> 15 & words
			}
			binary.LittleEndian.PutUint32(pixel, uint32(redGreen|redGreen>>24|blue<<16)|0xff<<24)
		}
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
