package kernel

import "encoding/binary"

// mix returns to + ((from-to)*alpha + 255) >> 8 for each byte, as SDL 1.2 did. An alpha
// of 255, which the classic fade never shows, counts as 256, so that it gives exactly from.
func mix(from, to Color, alpha uint8) Color {
	return ((from - to).Times(int(alpha)+(int(alpha)+1)>>8) + to<<8 + lowBytes) >> 8 & lowBytes
}

// Mix mixes two rows of pixels into dst, which may be either. Each pixel has an alpha:
// 255 gives from, and 0 gives to.
func Mix(dst, from, to, alphas []uint8) {
	from, to, alphas = from[:len(dst)], to[:len(dst)], alphas[:len(dst)/4]
	done := 0
	if useSIMD && len(alphas) >= 16 {
		done = len(alphas) &^ 15
		mixSIMD(&dst[0], &from[0], &to[0], alphas[:done])
	}
	for i := done; i < len(alphas); i++ {
		mix(Load(from[4*i:4*i+4]), Load(to[4*i:4*i+4]), alphas[i]).Store(dst[4*i : 4*i+4])
	}
}

//go:noescape
func mixSIMD(dst, from, to *uint8, alphas []uint8)

// MixEvenly is Mix with one alpha for all.
func MixEvenly(dst, from, to []uint8, alpha uint8) {
	var alphas [128]uint8
	for i := 0; i < len(alphas); i += 8 {
		binary.LittleEndian.PutUint64(alphas[i:], uint64(alpha)*0x0101010101010101)
	}
	for i := 0; i < len(dst); i += 4 * len(alphas) {
		Mix(dst[i:min(len(dst), i+4*len(alphas))], from[i:], to[i:], alphas[:])
	}
}

// SwapRedBlue copies the R, G, B, A pixels of src to dst as B, G, R, A.
func SwapRedBlue(dst, src []uint8) {
	dst = dst[:len(src)]
	done := 0
	if useSIMD && len(src) >= 64 {
		done = len(src) &^ 63
		swapSIMD(&dst[0], &src[0], done)
	}
	for i := done; i+4 <= len(src); i += 4 {
		pixel := binary.LittleEndian.Uint32(src[i : i+4])
		redBlue := pixel & 0x00ff00ff
		binary.LittleEndian.PutUint32(dst[i:i+4], pixel^redBlue|redBlue<<16|redBlue>>16)
	}
}

//go:noescape
func swapSIMD(dst, src *uint8, bytes int)

// Lighten raises each byte in some rows of dst to that of src. It is quickest on
// multiples of 16 bytes.
func Lighten(dst, src Lines, bytes, rows int) {
	_, _ = dst.Pix[(rows-1)*dst.Stride+bytes-1], src.Pix[(rows-1)*src.Stride+bytes-1]
	if useSIMD && bytes%16 == 0 {
		lightenSIMD(&dst, &src, bytes, rows)
		return
	}
	const topBits = 0x8080808080808080
	for y := range rows {
		to, from := dst.Pix[y*dst.Stride:][:bytes], src.Pix[y*src.Stride:][:bytes]
		i := 0
		for ; i < len(to)-7; i += 8 {
			a, b := binary.LittleEndian.Uint64(to[i:i+8]), binary.LittleEndian.Uint64(from[i:i+8])
			atLeast := (a&^b | ((a|topBits)-b&^topBits)&^(a^b)) & topBits
			binary.LittleEndian.PutUint64(to[i:i+8], b^(a^b)&(atLeast>>7*0xff))
		}
		for ; i < len(to); i++ {
			to[i] = max(to[i], from[i])
		}
	}
}

//go:noescape
func lightenSIMD(dst, src *Lines, bytes, rows int)

// AddRow adds each byte of a row to its sum.
func AddRow(sums []uint16, row []uint8) {
	done := 0
	if useSIMD && len(sums) >= 16 {
		done = len(sums) &^ 15
		addRowSIMD(sums[:done], &row[:done][0])
	}
	for i, value := range row[done:len(sums)] {
		sums[done+i] += uint16(value)
	}
}

//go:noescape
func addRowSIMD(sums []uint16, row *uint8)
