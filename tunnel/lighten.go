package tunnel

import "encoding/binary"

// lighten raises each byte in some rows of dst to that of src.
func lighten(dst []uint8, dstStride int, src []uint8, srcStride, width, rows int) {
	if lightenVector(dst, dstStride, src, srcStride, width, rows) {
		return
	}
	const topBits = 0x8080808080808080
	for y := range rows {
		to, from := dst[y*dstStride:][:width], src[y*srcStride:][:width]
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
