package blend

import "encoding/binary"

// A kernel works on some blocks of one row, listed in order by their first
// pixels. Its vector twin does all but a short last block, and returns what is
// left for plain Go: everything, with the purego tag.
const blockWidth = 64

// whole splits off a last block that a row of so many pixels cuts short.
func whole(starts []int32, pixels int) (full, short []int32) {
	n := len(starts)
	if n > 0 && int(starts[n-1])+blockWidth > pixels {
		n--
	}
	return starts[:n], starts[n:]
}

// block returns the part of a row, of size elements a pixel, in one block.
func block[T any](row []T, start int32, size int) []T {
	return row[size*int(start) : min(size*(int(start)+blockWidth), len(row))]
}

const lanes = 0x00ff00ff00ff00ff

// Lanes spreads a pixel's four bytes over 16-bit lanes, in the order 0, 2, 1, 3,
// where they share each multiplication by a weight out of 256.
func Lanes(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & lanes }

// mix sets each byte of dst to to + ((from-to)*alpha + 255) >> 8, as SDL 1.2
// did, with one alpha for every four bytes. An alpha of 255, which the classic
// fade never shows, counts as 256, so that it gives exactly from.
func mix(dst, from, to, alphas []uint8, starts []int32) {
	for _, start := range mixVector(dst, from, to, alphas, starts) {
		dst, from, to := block(dst, start, 4), block(from, start, 4), block(to, start, 4)
		from, to = from[:len(dst):len(dst)], to[:len(dst):len(dst)]
		for i, alpha := range block(alphas, start, 1) {
			weight := uint64(alpha) + (uint64(alpha)+1)>>8
			a, b := Lanes(binary.LittleEndian.Uint32(from[4*i:4*i+4])), Lanes(binary.LittleEndian.Uint32(to[4*i:4*i+4]))
			mixed := ((a-b)*weight + b<<8 + lanes) >> 8 & lanes
			binary.LittleEndian.PutUint32(dst[4*i:4*i+4], uint32(mixed|mixed>>24))
		}
	}
}

func copyBlocks(dst, src []uint8, starts []int32) {
	for _, start := range copyVector(dst, src, starts) {
		copy(block(dst, start, 4), block(src, start, 4))
	}
}

func lookUp(alphas, levels []uint8, table *[1 << 8]uint8, starts []int32) {
	for _, start := range lookUpVector(alphas, levels, table, starts) {
		levels := block(levels, start, 1)
		alphas := alphas[start:][:len(levels)]
		for i, level := range levels {
			alphas[i] = table[level]
		}
	}
}

func lookUpWide(alphas []uint8, levels []uint16, table *[1 << 16]uint8, starts []int32) {
	for _, start := range lookUpWideVector(alphas, levels, table, starts) {
		levels := block(levels, start, 1)
		alphas := alphas[start:][:len(levels)]
		for i, level := range levels {
			alphas[i] = table[level]
		}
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
