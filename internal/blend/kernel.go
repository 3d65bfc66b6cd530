package blend

import "encoding/binary"

// Each kernel lets its vector twin do as many whole vectors as it can, and
// finishes in plain Go. With the purego tag, plain Go does everything.

const lanes = 0x00ff00ff00ff00ff

// Lanes spreads a pixel's four bytes over 16-bit lanes, in the order 0, 2, 1, 3,
// where they share each multiplication by a weight out of 256.
func Lanes(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & lanes }

// mix sets each byte of dst to to + ((from-to)*alpha + 255) >> 8, as SDL 1.2
// did, with one alpha for every four bytes. An alpha of 255, which the classic
// fade never shows, counts as 256, so that it gives exactly from.
func mix(dst, from, to, alphas []uint8) {
	for i := mixVector(dst, from, to, alphas); i < len(alphas); i++ {
		weight := uint64(alphas[i])
		weight += (weight + 1) >> 8
		a, b := Lanes(binary.LittleEndian.Uint32(from[4*i:4*i+4])), Lanes(binary.LittleEndian.Uint32(to[4*i:4*i+4]))
		mixed := ((a-b)*weight + b<<8 + lanes) >> 8 & lanes
		binary.LittleEndian.PutUint32(dst[4*i:4*i+4], uint32(mixed|mixed>>24))
	}
}

func lookUp(alphas, levels []uint8, table *[1 << 8]uint8) {
	done := lookUpVector(alphas, levels, table)
	alphas = alphas[done:len(levels)]
	for i, level := range levels[done:] {
		alphas[i] = table[level]
	}
}

// lookUpWide has no vector twin: its table is too big for registers.
func lookUpWide(alphas []uint8, levels []uint16, table *[1 << 16]uint8) {
	i := 0
	for ; i+8 <= len(levels); i += 8 {
		a, l := (*[8]uint8)(alphas[i:i+8]), (*[8]uint16)(levels[i:i+8])
		a[0], a[1], a[2], a[3] = table[l[0]], table[l[1]], table[l[2]], table[l[3]]
		a[4], a[5], a[6], a[7] = table[l[4]], table[l[5]], table[l[6]], table[l[7]]
	}
	for ; i < len(levels); i++ {
		alphas[i] = table[levels[i]]
	}
}

// SwapRedBlue copies the R, G, B, A pixels of src to dst as B, G, R, A.
func SwapRedBlue(dst, src []uint8) {
	dst = dst[:len(src)]
	for i := swapVector(dst, src); i+4 <= len(src); i += 4 {
		pixel := binary.LittleEndian.Uint32(src[i : i+4])
		redBlue := pixel & 0x00ff00ff
		binary.LittleEndian.PutUint32(dst[i:i+4], pixel^redBlue|redBlue<<16|redBlue>>16)
	}
}
