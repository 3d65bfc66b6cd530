package kernel

// Over lays a row of premultiplied pixels over dst, with an opacity.
func Over(dst, src []uint8, opacity uint8) {
	src, done := src[:len(dst)], 0
	if useSIMD && len(dst) >= 64 {
		done = len(dst) &^ 63
		overSIMD(dst[:done], &src[0], opacity)
	}
	for i := done; i+4 <= len(dst); i += 4 {
		if src[i+3] > 0 {
			c := Load(src[i : i+4]).scaled(opacity)
			(c + Load(dst[i:i+4]).scaled(255-uint8(c>>48))).Store(dst[i : i+4])
		}
	}
}

// scaled returns c times a share of 255, rounded.
func (c Color) scaled(share uint8) Color {
	product := c.Times(int(share)) + halfway
	return (product + product>>8&lowBytes) >> 8 & lowBytes
}

//go:noescape
func overSIMD(dst []uint8, src *uint8, opacity uint8)
