package clip

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"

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

func (l *layout) backgroundAt(x, y int) color.RGBA {
	if l.background == nil {
		return color.RGBA{A: 255}
	}
	return l.background.RGBAAt(x, y)
}

// flatten lays a premultiplied frame over the background.
func (l *layout) flatten(video *image.RGBA) {
	for y := range l.part.Dy() {
		for x, row := 0, video.Pix[y*video.Stride:][:4*l.part.Dx()]; len(row) >= 4; x, row = x+1, row[4:] {
			if gap := int(255 - row[3]); gap > 0 {
				behind := l.backgroundAt(l.part.Min.X+x, l.part.Min.Y+y)
				for i, level := range [...]uint8{behind.R, behind.G, behind.B, 255} {
					row[i] = uint8(min(255, int(row[i])+int(level)*gap/255))
				}
			}
		}
	}
}

// between returns which two of a few pixels one of many lies between, and the
// second's share in 256ths.
func between(at, many, few int) (first, second int, share uint64) {
	place := max(0, (2*at+1)*few*128/many-128)
	return place >> 8, min(few-1, place>>8+1), uint64(place & 0xff)
}

// mix blends eight bytes at once.
func mix(a, b, share uint64) uint64 {
	const even, half = 0x00ff00ff00ff00ff, 0x0080008000800080
	return (a&even*(256-share)+b&even*share+half)>>8&even | (a>>8&even*(256-share)+b>>8&even*share+half)&^even
}

// widen stretches a haze across the stage, and keeps the tile's columns in wide.
func (l *layout) widen(wide, haze *image.RGBA) *image.RGBA {
	if wide == nil { // with a column to spare, as they are mixed in pairs
		wide = image.NewRGBA(image.Rect(l.view.Tile.Min.X, 0, l.view.Tile.Max.X+1, haze.Rect.Dy()))
	}
	for x := l.view.Tile.Min.X; x < l.view.Tile.Max.X; x++ {
		left, right, share := between(x, l.view.Stage.X, haze.Rect.Dx())
		for y := range haze.Rect.Dy() {
			row := haze.Pix[y*haze.Stride:]
			a, b := binary.LittleEndian.Uint32(row[4*left:]), binary.LittleEndian.Uint32(row[4*right:])
			binary.LittleEndian.PutUint32(wide.Pix[wide.PixOffset(x, y):], uint32(mix(uint64(a), uint64(b), share)))
		}
	}
	return wide
}

// paint draws a frame, and returns the area painted. Bars that never change are
// left alone, unless afresh.
func (l *layout) paint(dst *image.RGBA, f *frame, afresh bool) image.Rectangle {
	shown := l.part.Intersect(dst.Rect)
	if f.video != nil {
		pixels.Copy(dst, f.video, shown)
	} else {
		l.toRGB.Paint(dst, shown, f.planes)
	}
	if !afresh && !l.blurred {
		return shown
	}
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		left := dst.Rect.Min.X
		if y >= shown.Min.Y && y < shown.Max.Y {
			l.paintBar(dst, f, left, shown.Min.X, y)
			left = shown.Max.X
		}
		l.paintBar(dst, f, left, dst.Rect.Max.X, y)
	}
	return dst.Rect
}

func (l *layout) paintBar(dst *image.RGBA, f *frame, left, right, y int) {
	if left == right {
		return
	}
	row := &image.RGBA{Pix: dst.Pix[dst.PixOffset(left, y):][:4*(right-left)], Rect: image.Rect(left, y, right, y+1)}
	switch out := row.Pix; {
	case l.blurred:
		top, bottom, share := between(y, l.view.Stage.Y, f.haze.Rect.Dy())
		above, below := f.haze.Pix[f.haze.PixOffset(left, top):], f.haze.Pix[f.haze.PixOffset(left, bottom):]
		for ; len(out) >= 8 && len(above) >= 8 && len(below) >= 8; out, above, below = out[8:], above[8:], below[8:] {
			a, b := binary.LittleEndian.Uint64(above), binary.LittleEndian.Uint64(below)
			binary.LittleEndian.PutUint64(out, mix(a, b, share))
		}
		if len(out) > 0 {
			a, b := binary.LittleEndian.Uint64(above), binary.LittleEndian.Uint64(below)
			binary.LittleEndian.PutUint32(out, uint32(mix(a, b, share)))
		}
	case l.background != nil:
		pixels.Copy(row, l.background, row.Rect)
		l.view.Order(row)
	default:
		for done := copy(out, "\x00\x00\x00\xff"); done < len(out); done *= 2 {
			copy(out[done:], out[:done])
		}
	}
}
