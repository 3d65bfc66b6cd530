package kernel

import "encoding/binary"

// WholeShare is the greatest of the shares that Dissolve takes.
const WholeShare = 128

// Dissolve lays the pixels of src over those of dst, and leaves them opaque. Each
// has its share of a weight that is out of 256. Levels are rounded down.
func Dissolve(dst, src, shares []uint8, weight int) {
	src, shares = src[:len(dst)], shares[:len(dst)/4]
	for i := dissolveVector(dst, src, shares, weight); i < len(shares); i++ {
		over := uint64(int(shares[i]) * weight / WholeShare)
		a, b := binary.LittleEndian.Uint32(dst[4*i:4*i+4]), binary.LittleEndian.Uint32(src[4*i:4*i+4])
		sum := (Lanes(a)*(256-over) + Lanes(b)*over) >> 8 & lanes
		binary.LittleEndian.PutUint32(dst[4*i:4*i+4], uint32(sum|sum>>24)|0xff<<24)
	}
}
