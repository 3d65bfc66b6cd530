package schema

import "image"

// Gain returns how much a picture of a schema must be brightened for its shape to show: 1, or a power of two
// up to 64. A schema for the classic law is nearly black.
func Gain(grey *image.RGBA) int {
	var histogram [256]int
	for y := grey.Rect.Min.Y; y < grey.Rect.Max.Y; y += 3 {
		for i, row := 0, grey.Pix[grey.PixOffset(grey.Rect.Min.X, y):]; i < grey.Rect.Dx(); i += 3 {
			histogram[row[4*i]]++
		}
	}
	lit := 0 // black stays black at any gain, so it has no say
	for _, count := range histogram[1:] {
		lit += count
	}
	median := 1
	for seen := histogram[1]; 2*seen < lit; seen += histogram[median] {
		median++
	}
	if lit == 0 || median > 48 {
		return 1
	}
	gain := 2
	for gain < 64 && gain*median < 256 {
		gain *= 2
	}
	return gain
}

// Brighten multiplies an area's darkest levels by a gain, and brighter ones by less and less, so that none
// is clipped and their order shows.
func Brighten(img *image.RGBA, area image.Rectangle, gain int) {
	var table [256]uint8
	for level := range table {
		table[level] = uint8(255 * gain * level / (255 + (gain-1)*level))
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for row := img.Pix[img.PixOffset(area.Min.X, y):][:4*area.Dx()]; len(row) >= 4; row = row[4:] {
			row[0], row[1], row[2] = table[row[0]], table[row[1]], table[row[2]]
		}
	}
}
