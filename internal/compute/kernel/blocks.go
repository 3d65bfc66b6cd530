package kernel

// A block is 16 pixels by 4: a cache line in each row, and a shape that a wipe's edge
// seldom crosses. Its levels and alphas lie together, row after row.
//
// These kernels work on some blocks of one Strip, listed in order by their starts. A
// start is both the block's byte in a row and its place among the levels.
const (
	BlockWidth  = 16
	BlockHeight = 4
	BlockSize   = BlockWidth * BlockHeight
)

// A Strip is the rows of a picture that one row of blocks covers.
type Strip struct {
	Pix                 []uint8
	Stride, Bytes, Rows int // Bytes are those of a row's pixels
}

// line returns one row of a block.
func (s *Strip) line(start int32, row int) []uint8 {
	return s.Pix[row*s.Stride:][start:min(int(start)+4*BlockWidth, s.Bytes)]
}

// whole returns how many of the blocks the picture does not cut short.
func (s *Strip) whole(starts []int32) int {
	switch n := len(starts); {
	case n == 0 || s.Rows < BlockHeight:
		return 0
	case int(starts[n-1])+4*BlockWidth > s.Bytes:
		return n - 1
	default:
		return n
	}
}

// MixBlocks is Mix on blocks. With stream, dst will not be read soon, and may be
// written past the cache: call Fence before another core reads it.
func MixBlocks(dst, from, to *Strip, alphas []uint8, starts []int32, stream bool) {
	if n := dst.whole(starts); useSIMD && n > 0 {
		mixBlocksSIMD(dst, from, starts[:n], stream, to, &alphas[0])
		starts = starts[n:]
	}
	for _, start := range starts {
		for row := range dst.Rows {
			Mix(dst.line(start, row), from.line(start, row), to.line(start, row), alphas[int(start)+row*BlockWidth:])
		}
	}
}

//go:noescape
func mixBlocksSIMD(dst, from *Strip, starts []int32, stream bool, to *Strip, alphas *uint8)

// CopyBlocks copies blocks. Stream is as for MixBlocks.
func CopyBlocks(dst, from *Strip, starts []int32, stream bool) {
	if n := dst.whole(starts); useSIMD && n > 0 {
		copyBlocksSIMD(dst, from, starts[:n], stream)
		starts = starts[n:]
	}
	for _, start := range starts {
		for row := range dst.Rows {
			copy(dst.line(start, row), from.line(start, row))
		}
	}
}

//go:noescape
func copyBlocksSIMD(dst, from *Strip, starts []int32, stream bool)

// Fence makes what this core has written past the cache visible to the others.
func Fence() {
	if useSIMD {
		fenceSIMD()
	}
}

func fenceSIMD()

// LookUp sets the alphas of blocks to their levels' entries in a table.
func LookUp(alphas, levels []uint8, table *[1 << 8]uint8, starts []int32) {
	if useSIMD && len(starts) > 0 {
		lookUpSIMD(alphas, &levels[0], table, starts)
		return
	}
	lookUp(alphas, levels, table[:], starts)
}

//go:noescape
func lookUpSIMD(alphas []uint8, levels *uint8, table *[1 << 8]uint8, starts []int32)

// LookUp16 is LookUp for levels of 16 bits.
func LookUp16(alphas []uint8, levels []uint16, table *[1 << 16]uint8, starts []int32) {
	if useSIMD && len(starts) > 0 {
		lookUp16SIMD(alphas, &levels[0], table, starts)
		return
	}
	lookUp(alphas, levels, table[:], starts)
}

//go:noescape
func lookUp16SIMD(alphas []uint8, levels *uint16, table *[1 << 16]uint8, starts []int32)

func lookUp[T uint8 | uint16](alphas []uint8, levels []T, table []uint8, starts []int32) {
	for _, start := range starts {
		alphas := (*[BlockSize]uint8)(alphas[start:])
		for i, level := range (*[BlockSize]T)(levels[start:]) {
			alphas[i] = table[level]
		}
	}
}
