//go:build !purego

package kernel

// With AVX-512, 16 points are read at once. If they lie close together, a window
// of 32 pixels is loaded from each row that they touch, and permuted. That is
// twice as quick as loading them one by one.
const (
	widestStep   = 2 << 16 // for 16 points to fit in a window
	steepestStep = 1 << 13 // past which there are too many rows for it to pay
)

// A sweep is what the AVX-512 kernels need to know besides the path.
type sweep struct {
	left, top, bottom int // of the path's box
	drop              int // from the highest of 16 points to the lowest
	windows           bool
}

// plan reports whether the AVX-512 kernels, which count in 32 bits, can follow a path.
func (s *sweep) plan(pix []uint8, stride int, path *Path, points int) bool {
	if !useAVX512 || points == 0 {
		return false
	}
	b := path.within(pix, stride, points)
	across, down := max(path.StepX, -path.StepX), max(path.StepY, -path.StepY)
	s.left, s.top, s.bottom, s.drop = b.left, b.top, b.bottom, 15*down
	s.windows = across <= widestStep && down <= steepestStep && (b.bottom>>16+1)*stride+4*(b.right>>16+32) <= len(pix)
	return uint(b.left|b.top|b.right|b.bottom|len(pix)) < 1<<32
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

func projectVector(dst *uint8, from, groups int, pix *uint8, pitch int, ray *Ray) bool {
	if useVectors {
		projectAVX2(dst, from, groups, pix, pitch, ray)
	}
	return useVectors
}

//go:noescape
func projectAVX2(dst *uint8, from, groups int, pix *uint8, pitch int, ray *Ray)
