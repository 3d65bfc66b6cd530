package picture

import (
	"image"
	"image/draw"

	"github.com/kovidgoyal/imaging"

	"github.com/fxdemo/fxdemo/internal/compute/resample"
)

// A Fit is how a picture meets a stage of another shape.
type Fit string

// The ways to fit.
const (
	Contain Fit = "contain" // all of it, on black
	Cover   Fit = "cover"   // its middle, filling the stage
	Stretch Fit = "stretch" // all of it, filling the stage
	Blur    Fit = "blur"    // all of it, on a blurred copy
	Auto    Fit = "auto"    // Cover if that crops under 15% of it, else Blur
)

// For returns what a fit comes to for a picture and a stage: never Auto.
func (f Fit) For(picture, stage image.Point) Fit {
	if f != Auto {
		return f
	}
	if a, b := int64(picture.X)*int64(stage.Y), int64(picture.Y)*int64(stage.X); 100*min(a, b) > 85*max(a, b) {
		return Cover
	}
	return Blur
}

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

// Place returns where the whole picture lies on a stage, which it may overhang.
func (p *Picture) Place(size image.Point, fit Fit) image.Rectangle {
	stage := image.Rectangle{Max: size}
	switch fit.For(p.Size, size) {
	case Contain, Blur:
		return Centred(p.Size, stage)
	case Cover:
		width, height := (size.Y*p.Size.X+p.Size.Y/2)/p.Size.Y, (size.X*p.Size.Y+p.Size.X/2)/p.Size.X
		covering := image.Pt(max(size.X, width), max(size.Y, height))
		return image.Rectangle{Max: covering}.Sub(p.cropCorner(size, covering))
	default:
		return stage
	}
}

// Toward returns the picture, of which Cover keeps what is round a point of it.
func (p *Picture) Toward(point image.Point) *Picture {
	leaning := *p
	leaning.lean = point.Sub(p.Size.Div(2))
	return &leaning
}

// cropCorner places a crop on the upright picture at some size: off the middle
// by the lean, as far as there is room to spare.
func (p *Picture) cropCorner(crop, whole image.Point) image.Point {
	spare := whole.Sub(crop)
	corner := spare.Div(2).Add(image.Pt(p.lean.X*whole.X/p.Size.X, p.lean.Y*whole.Y/p.Size.Y))
	return image.Pt(min(max(0, corner.X), spare.X), min(max(0, corner.Y), spare.Y))
}

// kept returns the part of the stored picture that covers a stage.
func (p *Picture) kept(stage image.Point) image.Rectangle {
	stored, o := p.stored.Bounds(), p.orientation
	part := Centred(o.Turned(stage), stored)
	if p.lean == (image.Point{}) {
		return part
	}
	upright, size := o.Turned(stored.Size()), o.Turned(part.Size())
	corner := p.cropCorner(size, upright)
	last := corner.Add(size).Sub(image.Pt(1, 1))
	ends := image.Rectangle{Min: o.Source(corner, stored.Size()), Max: o.Source(last, stored.Size())}
	return part.Sub(part.Min).Add(stored.Min.Add(ends.Canon().Min))
}

// Fit returns the picture on a stage of the given size, with any transparency
// laid over black. A picture of that very size keeps its pixels.
func (p *Picture) Fit(size image.Point, fit Fit) *image.RGBA { return p.FitOver(size, fit, nil) }

// FitOver is Fit with a background of the stage's size in place of black, if it
// is not nil.
func (p *Picture) FitOver(size image.Point, fit Fit, background *image.RGBA) *image.RGBA {
	stage, part := image.Rectangle{Max: size}, p.stored.Bounds()
	fit = fit.For(p.Size, size)
	place := p.Place(size, fit).Intersect(stage)
	if fit == Cover {
		part = p.kept(size)
	}
	fitted := p.render(part, place.Size(), background != nil)
	if background != nil && !fitted.Opaque() {
		over := fitted
		fitted = image.NewRGBA(over.Rect)
		draw.Draw(fitted, fitted.Rect, background, background.Rect.Min.Add(place.Min), draw.Src)
		draw.Draw(fitted, fitted.Rect, over, image.Point{}, draw.Over)
	}
	var result *image.RGBA
	switch {
	case place == stage:
		return fitted
	case fit == Blur:
		haze := Haze(fitted.Rect, size, func(part image.Rectangle, small image.Point) *image.RGBA {
			return resample.Resize(fitted, part, small)
		})
		result = resample.Resize(haze, haze.Rect, size)
	case background != nil:
		result = resample.Resize(background, background.Rect, size)
	default:
		result = resample.Resize(image.Black, stage, size)
	}
	draw.Draw(result, place, fitted, image.Point{}, draw.Src)
	return result
}

// Scaled returns the whole picture at a size, with its transparency.
func (p *Picture) Scaled(size image.Point) *image.RGBA {
	return p.render(p.stored.Bounds(), size, true)
}

// render returns a part of the stored picture upright and in sRGB, either with
// its transparency or over black.
func (p *Picture) render(part image.Rectangle, size image.Point, transparent bool) *image.RGBA {
	img := resample.Resize(p.stored, part, p.orientation.Turned(size))
	draw.Draw(img, img.Rect, toSRGB(img, p.profile), image.Point{}, draw.Src)
	if solid, ok := p.stored.(interface{ Opaque() bool }); transparent && (!ok || !solid.Opaque()) {
		alpha := image.NewAlpha(part)
		draw.Draw(alpha, part, p.stored, part.Min, draw.Src)
		cover := resample.Resize(&image.Gray{Pix: alpha.Pix, Stride: alpha.Stride, Rect: part}, part, img.Rect.Size())
		for i := range img.Pix { // the filter may overshoot, and no colour may pass its alpha
			img.Pix[i] = min(img.Pix[i], cover.Pix[i&^3])
		}
	}
	if p.orientation <= 1 {
		return img
	}
	turned := image.NewRGBA(image.Rectangle{Max: size})
	p.orientation.Turn(turned, img)
	return turned
}

// Haze returns what Blur enlarges behind a picture: its middle, small, blurred
// and dim. Shrink gives a part of the picture at a size.
func Haze(
	picture image.Rectangle, stage image.Point, shrink func(part image.Rectangle, size image.Point) *image.RGBA,
) *image.RGBA {
	blurred := imaging.Blur(shrink(Centred(stage, picture), Shrunk(stage, image.Pt(160, 160))), 5)
	for i := 3; i < len(blurred.Pix); i += 4 {
		blurred.Pix[i] = 150 // Resize lays it over black
	}
	return resample.Resize(blurred, blurred.Rect, blurred.Rect.Size())
}
