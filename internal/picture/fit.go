package picture

import (
	"image"
	"image/draw"

	"github.com/kovidgoyal/imaging"
)

// A Fit is how a picture meets a stage of another shape.
type Fit string

// The ways to fit.
const (
	Contain Fit = "contain" // all of it, on black
	Cover   Fit = "cover"   // its middle, filling the stage
	Stretch Fit = "stretch" // all of it, filling the stage
	Blur    Fit = "blur"    // all of it, on a blurred copy
)

// Centred returns the largest rectangle of the given shape in the middle of area.
func Centred(shape image.Point, area image.Rectangle) image.Rectangle {
	size := area.Size()
	if shape.X*size.Y > shape.Y*size.X {
		size.Y = max(1, (size.X*shape.Y+shape.X/2)/shape.X)
	} else {
		size.X = max(1, (size.Y*shape.X+shape.Y/2)/shape.Y)
	}
	return image.Rectangle{Max: size}.Add(area.Min.Add(area.Size().Sub(size).Div(2)))
}

// Shrunk returns size, or the same shape made just small enough for limit.
func Shrunk(size, limit image.Point) image.Point {
	if size.X <= limit.X && size.Y <= limit.Y {
		return size
	}
	return Centred(size, image.Rectangle{Max: limit}).Size()
}

// Fit returns the picture on a stage of the given size, with any transparency
// laid over black. A picture of that very size keeps its pixels.
func (p *Picture) Fit(size image.Point, fit Fit) *image.RGBA {
	stage := image.Rectangle{Max: size}
	place, part := stage, p.stored.Bounds()
	switch fit {
	case Contain, Blur:
		place = Centred(p.Size, stage)
	case Cover:
		part = Centred(p.orientation.Turned(size), part)
	case Stretch:
	}
	fitted := resize(p.stored, part, p.orientation.Turned(place.Size()))
	draw.Draw(fitted, fitted.Rect, toSRGB(fitted, p.profile), image.Point{}, draw.Src)
	if p.orientation > 1 {
		turned := image.NewRGBA(image.Rectangle{Max: place.Size()})
		p.orientation.Turn(turned, fitted)
		fitted = turned
	}
	if place == stage {
		return fitted
	}
	var result *image.RGBA
	if fit == Blur {
		result = backdrop(fitted, size)
	} else {
		result = resize(image.Black, stage, size)
	}
	draw.Draw(result, place, fitted, image.Point{}, draw.Src)
	return result
}

// backdrop returns a dim, blurred enlargement of img that fills a stage.
func backdrop(img image.Image, size image.Point) *image.RGBA {
	blurred := imaging.Blur(resize(img, Centred(size, img.Bounds()), Shrunk(size, image.Pt(160, 160))), 5)
	for i := 3; i < len(blurred.Pix); i += 4 {
		blurred.Pix[i] = 150 // resize lays it over black
	}
	return resize(blurred, blurred.Rect, size)
}
