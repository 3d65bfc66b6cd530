package ui

import "image"

// Layout is by cutting: each of these takes a strip off a rectangle, and returns it.

// CutTop takes one off the top.
func CutTop(r *image.Rectangle, height int) (strip image.Rectangle) {
	strip = *r
	r.Min.Y = min(r.Max.Y, r.Min.Y+height)
	strip.Max.Y = r.Min.Y
	return strip
}

// CutBottom takes one off the bottom.
func CutBottom(r *image.Rectangle, height int) (strip image.Rectangle) {
	strip = *r
	r.Max.Y = max(r.Min.Y, r.Max.Y-height)
	strip.Min.Y = r.Max.Y
	return strip
}

// CutLeft takes one off the left.
func CutLeft(r *image.Rectangle, width int) (strip image.Rectangle) {
	strip = *r
	r.Min.X = min(r.Max.X, r.Min.X+width)
	strip.Max.X = r.Min.X
	return strip
}

// CutRight takes one off the right.
func CutRight(r *image.Rectangle, width int) (strip image.Rectangle) {
	strip = *r
	r.Max.X = max(r.Min.X, r.Max.X-width)
	strip.Min.X = r.Max.X
	return strip
}

// Middle returns a rectangle of some size in the middle of another.
func Middle(r image.Rectangle, width, height int) image.Rectangle {
	return image.Rect(0, 0, width, height).Add(r.Min).Add(r.Size().Sub(image.Pt(width, height)).Div(2))
}

// Pad returns a rectangle less margins at its sides, and at its top and bottom.
func Pad(r image.Rectangle, x, y int) image.Rectangle {
	return Middle(r, max(0, r.Dx()-2*x), max(0, r.Dy()-2*y))
}
