package kernel

import "encoding/binary"

// Halve writes the mean of every two pixels of two rows. The last may be alone.
func Halve(dst, above, below []uint8) {
	done := 0
	if useSIMD && len(above) >= 64 {
		done = len(above) &^ 63
		halveSIMD(dst[:done/2], &above[0], &below[:done][0])
	}
	column := func(i int) uint64 {
		return meanDown(uint64(binary.LittleEndian.Uint32(above[i:])), uint64(binary.LittleEndian.Uint32(below[i:])))
	}
	for i := done; i < len(above); i += 8 {
		binary.LittleEndian.PutUint32(dst[i/2:], uint32(meanUp(column(i), column(min(i+4, len(above)-4)))))
	}
}

//go:noescape
func halveSIMD(dst []uint8, above, below *uint8)

// Double writes a row of a picture at twice its size, smoothly, from the two rows that it
// lies between. Those have one more pixel at each end. Dst is some whole blocks wide.
func Double(dst, near, far []uint8) {
	near, far = near[:len(dst)/2+8], far[:len(dst)/2+8]
	if useSIMD {
		doubleSIMD(dst, &near[0], &far[0])
		return
	}
	pair := func(i int) uint64 {
		return quarterWay(binary.LittleEndian.Uint64(near[i:]), binary.LittleEndian.Uint64(far[i:]))
	}
	for i := 0; i < len(dst)/2; i += 8 {
		middle := pair(i + 4)
		even, odd := quarterWay(middle, pair(i)), quarterWay(middle, pair(i+8))
		binary.LittleEndian.PutUint64(dst[2*i:], uint64(uint32(even))|odd<<32)
		binary.LittleEndian.PutUint64(dst[2*i+8:], even>>32|odd>>32<<32)
	}
}

//go:noescape
func doubleSIMD(dst []uint8, near, far *uint8)

// These work on each of eight bytes. Rounding one way and then the other leaves no bias.
func meanDown(a, b uint64) uint64   { return a&b + (a^b)>>1&0x7f7f7f7f7f7f7f7f }
func meanUp(a, b uint64) uint64     { return (a | b) - (a^b)>>1&0x7f7f7f7f7f7f7f7f }
func quarterWay(a, b uint64) uint64 { return meanUp(a, meanDown(a, b)) }
