package picture

import (
	"image"
	"image/color"
)

// An Orientation is what must be done to stored pixels to show them, as EXIF
// counts it. Any value outside 2 to 8 leaves them as they are.
type Orientation int

// Clockwise returns the orientation that turns by 0, 90, 180 or 270 degrees.
func Clockwise(degrees int) Orientation { return [...]Orientation{1, 6, 3, 8}[degrees/90] }

// Turned returns a size as it is on the other side of o.
func (o Orientation) Turned(size image.Point) image.Point {
	if o >= 5 && o <= 8 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

// Source returns where a shown pixel lies in a stored picture of the given size.
func (o Orientation) Source(shown, stored image.Point) image.Point {
	p := o.Turned(shown)
	if o == 2 || o == 3 || o == 7 || o == 8 {
		p.X = stored.X - 1 - p.X
	}
	if o == 3 || o == 4 || o == 6 || o == 7 {
		p.Y = stored.Y - 1 - p.Y
	}
	return p
}

// Turn draws src into dst, which has its turned size.
func (o Orientation) Turn(dst, src *image.RGBA) {
	offset := func(x, y int) int {
		p := o.Source(image.Pt(x, y), src.Rect.Size())
		return p.Y*src.Stride + 4*p.X
	}
	origin := offset(0, 0)
	across, down := offset(1, 0)-origin, offset(0, 1)-origin
	const strip = 64 // narrow strips keep a quarter turn's reads in the cache
	for left := 0; left < dst.Rect.Dx(); left += strip {
		for y := range dst.Rect.Dy() {
			from := origin + y*down + left*across
			for row := dst.Pix[y*dst.Stride:][4*left : 4*min(left+strip, dst.Rect.Dx())]; len(row) >= 4; row = row[4:] {
				*(*[4]uint8)(row) = [4]uint8(src.Pix[from : from+4])
				from += across
			}
		}
	}
}

// upright shows an image through an orientation, at its own depth.
type upright struct {
	image.Image
	orientation Orientation
}

func (u upright) Bounds() image.Rectangle {
	return image.Rectangle{Max: u.orientation.Turned(u.Image.Bounds().Size())}
}

func (u upright) At(x, y int) color.Color {
	stored := u.Image.Bounds()
	p := stored.Min.Add(u.orientation.Source(image.Pt(x, y), stored.Size()))
	return u.Image.At(p.X, p.Y)
}
