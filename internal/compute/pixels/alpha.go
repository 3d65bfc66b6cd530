package pixels

// RecoverAlpha gives alpha to pixels that were drawn opaque twice, over black and over
// white: the difference is how much shows through. Those over black are then premultiplied.
func RecoverAlpha(overBlack, overWhite []uint8) {
	for i := 0; i+4 <= len(overBlack); i += 4 {
		through := 0
		for c := i; c < i+3; c++ {
			through += int(overWhite[c]) - int(overBlack[c])
		}
		overBlack[i+3] = uint8(255 - min(255, max(0, (through+1)/3)))
	}
}

// Unpremultiply gives pixels straight alpha. Where that is low, many colours give the same
// picture. If there is a hint, each takes the one nearest to its own there, so that
// scaling and 4:2:0 find no black to spread.
func Unpremultiply(row, hint []uint8) {
	for i := 0; i+4 <= len(row); i += 4 {
		alpha := int(row[i+3])
		for c := i; c < i+3 && alpha < 255; c++ {
			switch level := 255 * int(row[c]); {
			case alpha == 0 && hint != nil:
				row[c] = hint[c]
			case alpha == 0:
			case hint != nil:
				least, most := (level-255+alpha-1)/alpha, (level+127)/alpha
				row[c] = uint8(min(255, max(least, min(most, int(hint[c])))))
			default:
				row[c] = uint8(min(255, (level+alpha/2)/alpha))
			}
		}
	}
}
