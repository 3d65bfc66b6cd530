package text

import (
	"image"
	"image/color"
	"image/draw"
)

// Veil returns what goes between a picture and a plain title's layer, as a photographer's graduated filter does. It
// is darkest behind the words, and has no edge on the stage. Dark ink needs none.
func (look Look) Veil(title image.Rectangle, stage image.Point) *image.RGBA {
	const darkest = 78
	if ink, _ := look.inks(nil); luminance(ink) < dark || title.Empty() {
		return image.NewRGBA(image.Rectangle{})
	}
	reach := max(1, stage.Y*2/5)
	top, bottom := title.Min.Y+title.Dy()/3, title.Max.Y-title.Dy()/3
	switch look.At {
	case Top:
		top = 0
	case Bottom:
		bottom = stage.Y
	}
	veil := image.NewRGBA(image.Rect(0, max(0, top-reach), stage.X, min(stage.Y, bottom+reach)))
	for y := veil.Rect.Min.Y; y < veil.Rect.Max.Y; y++ {
		near := 256 - 256*max(0, top-y, y-bottom)/reach
		shade := color.RGBA{A: uint8(darkest * near * near * (3*256 - 2*near) >> 24)}
		draw.Draw(veil, image.Rect(0, y, stage.X, y+1), image.NewUniform(shade), image.Point{}, draw.Src)
	}
	return veil
}

// haloOf returns the radius of the wider blur under type of a size, which reaches three times as far.
func haloOf(size int) int { return max(1, size/6) }

// shadowed returns letters over a close shadow, which draws their edges, and a faint halo.
func shadowed(letters *image.RGBA, size int, shade color.Color) *image.RGBA {
	layer, ink := image.NewRGBA(letters.Rect), image.NewUniform(shade)
	for _, s := range []struct{ radius, drop, half, most int }{
		{haloOf(size), size / 24, 70, 105}, {max(1, size/36), max(1, size/56), 110, 125},
	} {
		blurred := blur(letters, s.radius)
		mask := image.NewAlpha(letters.Rect)
		for i, v := range blurred { // it levels off, so that thin letters have as much as thick ones
			mask.Pix[i] = uint8(s.most * int(v) / (int(v) + s.half<<8))
		}
		draw.DrawMask(layer, layer.Rect, ink, image.Point{}, mask, layer.Rect.Min.Sub(image.Pt(0, s.drop)), draw.Over)
	}
	draw.Draw(layer, layer.Rect, letters, layer.Rect.Min, draw.Over)
	return layer
}

// blur returns a picture's alpha in 16 bits, after three boxes each way, which is near enough to a Gaussian.
func blur(picture *image.RGBA, radius int) []uint16 {
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	levels, turned := make([]uint16, width*height), make([]uint16, width*height)
	for i := range levels {
		levels[i] = uint16(picture.Pix[4*i+3]) << 8
	}
	for range 6 {
		for y := range height {
			row, sum := levels[y*width:][:width], 0
			for x := -radius; x < width; x++ {
				if x+radius < width {
					sum += int(row[x+radius])
				}
				if x > radius {
					sum -= int(row[x-radius-1])
				}
				if x >= 0 {
					turned[x*height+y] = uint16(sum / (2*radius + 1))
				}
			}
		}
		levels, turned, width, height = turned, levels, height, width
	}
	return levels
}
