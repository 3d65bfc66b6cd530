package clip

import (
	"fmt"
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/yuv"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A frame is ready to be drawn. Its pictures lie where they do on the stage, and those in RGB are in the
// screen's order.
type frame struct {
	number int
	planes *yuv.Picture // as decoded, or nil if ffmpeg gives RGB
	video  *image.RGBA  // nil if the planes are painted as they are
	haze   *image.RGBA  // of a blurred backdrop: as wide as the tile, but of few rows
}

// A layout is how a clip meets a view. It never changes.
type layout struct {
	view       pixels.View
	part       image.Rectangle // of the stage, that ffmpeg fills
	filters    string          // that make it do so
	format     yuv.Format
	toRGB      *yuv.ToRGB // nil if ffmpeg gives RGB. Only finish uses it, or else only paint
	blurred    bool
	background *image.RGBA          // of the whole stage, in R, G, B, A, or nil
	colours    *picture.Recolouring // nil for sRGB
	seeThrough bool
}

func newLayout(info Info, view pixels.View, o Options) layout {
	stage := image.Rectangle{Max: view.Stage}
	shape := picture.FromImage(image.Rectangle{Max: info.Size})
	if o.Toward != nil {
		shape = shape.Toward(*o.Toward)
	}
	whole := shape.Place(view.Stage, o.Fit)
	place := whole.Intersect(stage)
	l := layout{
		view: view, part: place, background: o.Background,
		colours: info.source.space.Recolouring(), seeThrough: info.source.transparent && !o.Alpha,
	}
	l.blurred = o.Fit.For(info.Size, view.Stage) == picture.Blur && !view.Tile.In(place)
	var crop string
	if whole != place {
		crop = fmt.Sprintf("crop='max(2,iw*%d/%d)':'max(2,ih*%d/%d)'", place.Dx(), whole.Dx(), place.Dy(), whole.Dy())
		if o.Toward != nil {
			crop += fmt.Sprintf(":iw*%d/%d:ih*%d/%d", -whole.Min.X, whole.Dx(), -whole.Min.Y, whole.Dy())
		}
		crop += ","
	}
	swapped := view.BGRA && !l.retouched()
	switch format, ok := info.source.planes(whole.Size()); {
	case ok:
		l.format, l.toRGB = format, yuv.NewToRGB(format, swapped)
		l.filters = info.source.toYUV(crop, place.Size(), format)
	case swapped:
		l.filters = info.source.toRGB(crop, place.Size(), "bgra")
	default:
		l.filters = info.source.toRGB(crop, place.Size(), "rgba")
	}
	// A wall's tile takes whole squares of 4:2:0, and those beside it, so that its pixels are as the stage's.
	needed := view.Tile.Inset(-yuv.Reach).Sub(place.Min)
	needed.Min, needed.Max = needed.Min.Div(2).Mul(2), needed.Max.Add(image.Pt(1, 1)).Div(2).Mul(2)
	needed = needed.Add(place.Min).Intersect(place)
	if needed != place && !needed.Empty() && !l.blurred {
		l.part = needed
		corner := needed.Min.Sub(place.Min)
		l.filters += fmt.Sprintf(",crop=%d:%d:%d:%d:exact=1", needed.Dx(), needed.Dy(), corner.X, corner.Y)
	}
	return l
}

// allocate gives a new frame its pictures, and returns the bytes that ffmpeg is to fill.
func (l *layout) allocate(f *frame) []byte {
	if f.video == nil && (l.toRGB == nil || l.retouched() || l.blurred) {
		f.video = image.NewRGBA(l.part)
	}
	if l.toRGB == nil {
		return f.video.Pix
	}
	if f.planes == nil {
		f.planes = yuv.New(l.part, l.format)
	}
	return f.planes.Pix
}

// untouched reports whether the planes, as they are, are the tile's picture in the format of exports.
func (l *layout) untouched() bool {
	return l.format == yuv.Standard && l.part == l.view.Tile && !l.retouched() && !l.blurred
}

// retouched reports whether frames need work in R, G, B, A.
func (l *layout) retouched() bool { return l.colours != nil || l.seeThrough }

// finish does what ffmpeg has left to do to a frame.
func (l *layout) finish(f *frame) {
	if f.planes != nil && f.video != nil {
		l.toRGB.Paint(f.video, l.part, f.planes)
	}
	if l.colours != nil {
		l.colours.Apply(f.video.Pix)
	}
	if l.seeThrough {
		l.flatten(f.video)
	}
	if l.retouched() {
		l.view.Order(f.video)
	}
	if l.blurred {
		f.haze = l.widen(f.haze, picture.Haze(l.part, l.view.Stage, f.sample))
	}
}

// sample shrinks a part of the frame by taking single pixels, which the blur makes up for.
func (f *frame) sample(part image.Rectangle, size image.Point) *image.RGBA {
	small := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		row := part.Min.Y + (2*y+1)*part.Dy()/(2*size.Y)
		for x := range size.X {
			small.SetRGBA(x, y, f.video.RGBAAt(part.Min.X+(2*x+1)*part.Dx()/(2*size.X), row))
		}
	}
	return small
}
