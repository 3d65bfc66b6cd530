package kernel

import (
	"encoding/binary"
	"image"
)

// A block is 16 pixels by 4: a cache line in each row, and a shape that an edge
// seldom crosses. Its levels and alphas lie together, row after row.
//
// A kernel works on some blocks of one strip, listed in order by their starts.
// A start is both the block's byte in a row and its place among the levels. The
// kernel's vector twin does all but those that the picture cuts short, and
// returns what is left for plain Go: everything, with the purego tag.
const (
	BlockWidth  = 16
	BlockHeight = 4
	BlockSize   = BlockWidth * BlockHeight
)

// A strip is the rows of a picture that one row of blocks covers.
type strip struct {
	pix                 []uint8
	stride, bytes, rows int // bytes are those of a row's pixels
}

func stripOf(img *image.RGBA, size image.Point, top int) strip {
	rows := min(BlockHeight, size.Y-top)
	return strip{img.Pix[top*img.Stride:][:(rows-1)*img.Stride+4*size.X], img.Stride, 4 * size.X, rows}
}

// line returns one row of a block.
func (s *strip) line(start int32, row int) []uint8 {
	return s.pix[row*s.stride:][start:min(int(start)+4*BlockWidth, s.bytes)]
}

// whole splits off the blocks that the picture cuts short.
func (s *strip) whole(starts []int32) (full, short []int32) {
	n := len(starts)
	if s.rows < BlockHeight {
		n = 0
	} else if n > 0 && int(starts[n-1])+4*BlockWidth > s.bytes {
		n--
	}
	return starts[:n], starts[n:]
}

const lanes = 0x00ff00ff00ff00ff

// Lanes spreads a pixel's four bytes over 16-bit lanes, in the order 0, 2, 1, 3,
// where they share each multiplication by a weight out of 256.
func Lanes(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & lanes }

// mix sets each byte of dst to to + ((from-to)*alpha + 255) >> 8, as SDL 1.2
// did, with one alpha for every four bytes. An alpha of 255, which the classic
// fade never shows, counts as 256, so that it gives exactly from.
//
// With stream, dst will not be read soon, and may be written past the cache.
func mix(dst, from, to *strip, alphas []uint8, starts []int32, stream bool) {
	for _, start := range mixVector(dst, from, to, alphas, starts, stream) {
		for row := range dst.rows {
			dst, from, to := dst.line(start, row), from.line(start, row), to.line(start, row)
			from, to = from[:len(dst):len(dst)], to[:len(dst):len(dst)]
			for i, alpha := range alphas[int(start)+row*BlockWidth:][:len(dst)/4] {
				weight := uint64(alpha) + (uint64(alpha)+1)>>8
				a := Lanes(binary.LittleEndian.Uint32(from[4*i : 4*i+4]))
				b := Lanes(binary.LittleEndian.Uint32(to[4*i : 4*i+4]))
				mixed := ((a-b)*weight + b<<8 + lanes) >> 8 & lanes
				binary.LittleEndian.PutUint32(dst[4*i:4*i+4], uint32(mixed|mixed>>24))
			}
		}
	}
}

func copyBlocks(dst, src *strip, starts []int32, stream bool) {
	for _, start := range copyVector(dst, src, starts, stream) {
		for row := range dst.rows {
			copy(dst.line(start, row), src.line(start, row))
		}
	}
}

func lookUp(alphas, levels []uint8, table *[1 << 8]uint8, starts []int32) {
	lookUpEach(alphas, levels, table[:], lookUpVector(alphas, levels, table, starts))
}

func lookUpWide(alphas []uint8, levels []uint16, t *table, starts []int32) {
	lookUpEach(alphas, levels, t.alphas, lookUpWideVector(alphas, levels, t, starts))
}

func lookUpEach[T uint8 | uint16](alphas []uint8, levels []T, table []uint8, starts []int32) {
	for _, start := range starts {
		alphas := (*[BlockSize]uint8)(alphas[start:])
		for i, level := range (*[BlockSize]T)(levels[start:]) {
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
