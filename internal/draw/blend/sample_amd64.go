//go:build !purego

package blend

// With AVX-512, 16 points are read at once. If they lie close together, a window
// of 32 pixels is loaded from each row that they touch, and permuted. That is
// several times quicker than gathering them one by one.
const (
	widestStep     = 2 << 16 // for 16 points to fit in a window
	mostWindowRows = 8       // past which gathering wins
)

// A sweep is what the AVX-512 kernels need to know besides the path.
type sweep struct {
	left, top int // of the path's box
	rows      int // that 16 points can cross, or -1 to gather them
}

// plan reports whether the AVX-512 kernels, which count in 32 bits, can follow a path.
func (s *sweep) plan(pix []uint8, stride int, path *Path, points int) bool {
	across, down := max(path.StepX, -path.StepX), max(path.StepY, -path.StepY)
	if !useAVX512 || points == 0 || across|down|len(pix)>>5 >= 1<<26 {
		return false
	}
	b := path.within(pix, stride, points)
	s.left, s.top, s.rows = b.left, b.top, (min(15*down, b.bottom-b.top)+1<<16-1)>>16
	if across > widestStep || s.rows > mostWindowRows || (b.bottom>>16+s.rows+1)*stride+4*(b.right>>16+32) > len(pix) {
		s.rows = -1
	}
	return true
}

func sampleVector(sums []uint64, pix []uint8, stride int, path *Path, weight uint64) int {
	var s sweep
	if s.plan(pix, stride, path, len(sums)) {
		sampleAVX512(&sums[0], &pix[0], stride, path, weight, len(sums), &s)
		return len(sums)
	}
	pixels := len(sums) &^ 3
	if !useVectors || pixels == 0 {
		return 0
	}
	path.within(pix, stride, pixels)
	sampleAVX2(&sums[0], &pix[0], stride, path, weight, pixels)
	return pixels
}

func paintPathVector(dst, pix []uint8, stride int, path *Path, weight uint64) bool {
	var s sweep
	if !s.plan(pix, stride, path, len(dst)/4) {
		return false
	}
	paintPathAVX512(&dst[0], &pix[0], stride, path, weight, len(dst)/4, &s)
	return true
}

func resolveVector(dst []uint8, sums []uint64) int {
	if useAVX512 && len(sums) > 0 {
		resolveAVX512(&dst[:4*len(sums)][0], &sums[0], len(sums))
		return len(sums)
	}
	pixels := len(sums) &^ 3
	if !useVectors || pixels == 0 {
		return 0
	}
	resolveAVX2(&dst[:4*pixels][0], &sums[0], pixels)
	return pixels
}

//go:noescape
func sampleAVX2(sums *uint64, pix *uint8, stride int, path *Path, weight uint64, pixels int)

//go:noescape
func sampleAVX512(dst *uint64, pix *uint8, stride int, path *Path, weight uint64, pixels int, s *sweep)

//go:noescape
func paintPathAVX512(dst, pix *uint8, stride int, path *Path, weight uint64, pixels int, s *sweep)

//go:noescape
func resolveAVX2(dst *uint8, sums *uint64, pixels int)

//go:noescape
func resolveAVX512(dst *uint8, sums *uint64, pixels int)
