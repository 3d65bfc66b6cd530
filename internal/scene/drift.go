package scene

import (
	"image"
	"math"
	"runtime"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/kernel"
	"github.com/fxdemo/fxdemo/internal/compute/parallel"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

const (
	// A slow drift moves in steps of driftStep pixels. Steps that came faster than
	// quickestStep would beat against a screen's refresh, so then it glides.
	driftStep    = 0.25
	quickestStep = time.Second / 30

	driftPixelsPerCore = 1_000_000
	// A band is resampled in pieces this wide, which stay in the processor's cache.
	driftPiece = 512
	// columnBytes is a band's column, as a line.
	columnBytes = 4 * parallel.Height
)

// A Drift is a picture under a slow pan and zoom.
type Drift struct {
	view         pixels.View
	size         image.Point // of the whole picture
	picture      *image.RGBA // what the tile ever shows of it, and a margin
	course       course
	length, step time.Duration

	lens          lens
	columns, rows []kernel.Filter
	dst           *image.RGBA // during Draw
	crew          parallel.Crew
	whole         [1]image.Rectangle
}

// NewDrift takes over an opaque R, G, B, A picture of the whole stage, at the
// path's zoom times the stage's size. The drift rests before 0 and after its length.
func NewDrift(picture *image.RGBA, view pixels.View, path DriftPath) *Drift {
	d := &Drift{
		view: view, size: picture.Rect.Size(), course: newCourse(path, picture.Rect), length: max(0, path.Length), step: 1,
		columns: make([]kernel.Filter, view.Tile.Dx()), rows: make([]kernel.Filter, view.Tile.Dy()),
		whole: [1]image.Rectangle{view.Tile},
	}
	if step := time.Duration(float64(d.length) * min(0.5, driftStep/d.course.travel(view.Stage))); step >= quickestStep {
		d.step = step
	}
	reach := func(first, end, stage, side int) (int, int) {
		scale := float64(side) / float64(stage) / path.Zoom
		return int(float64(first)*scale) - kernel.MostTaps, side - int(float64(stage-end)*scale) + kernel.MostTaps
	}
	left, right := reach(view.Tile.Min.X, view.Tile.Max.X, view.Stage.X, d.size.X)
	top, bottom := reach(view.Tile.Min.Y, view.Tile.Max.Y, view.Stage.Y, d.size.Y)
	d.picture = view.Order(extended(picture, image.Rect(left, top, left+wholeUnits(right-left), bottom)))
	d.crew.NewPainter = d.newPainter
	return d
}

// wholeUnits rounds a number of pixels up to the length of a line.
func wholeUnits(pixels int) int {
	const unit = kernel.LineUnit / 4
	return (pixels + unit - 1) / unit * unit
}

// extended copies an area, counted from a picture's corner, that overlaps it.
// Beyond the picture its last pixels repeat.
func extended(picture *image.RGBA, area image.Rectangle) *image.RGBA {
	result, size := image.NewRGBA(area), picture.Rect.Size()
	left, right := 4*max(0, area.Min.X), 4*min(size.X, area.Max.X)
	for y := range area.Dy() {
		src := picture.Pix[min(size.Y-1, max(0, area.Min.Y+y))*picture.Stride:][left:right]
		dst := result.Pix[y*result.Stride:][:result.Stride]
		for range -area.Min.X {
			dst = dst[copy(dst, src[:4]):]
		}
		for dst = dst[copy(dst, src):]; len(dst) > 0; {
			dst = dst[copy(dst, src[len(src)-4:]):]
		}
	}
	return result
}

// moment returns the first moment that looks as t does.
func (d *Drift) moment(t time.Duration) time.Duration {
	if t >= d.length {
		return d.length
	}
	return max(0, t).Truncate(d.step)
}

// Until returns when the picture has moved on by a quarter of a pixel, or t if
// that is too soon to wait for.
func (d *Drift) Until(t time.Duration) time.Duration {
	switch {
	case t >= d.length:
		return timing.Forever
	case d.step == 1:
		return max(0, t)
	}
	return d.moment(t) + min(d.step, d.length-d.moment(t))
}

// Draw resamples the whole tile, unless it has not moved.
func (d *Drift) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	t = d.moment(t)
	if was != timing.Never && d.moment(was) == t {
		return nil
	}
	shown := d.course.shown(float64(t) / math.Max(1, float64(d.length)))
	d.lens.focus(shown * d.course.zoom)
	aim := func(filters []kernel.Filter, s sweep, first, stage, side, origin int) {
		d.lens.aim(filters, first, d.course.start(s, shown)*float64(side), shown*float64(side)/float64(stage), origin)
	}
	aim(d.columns, d.course.x, d.view.Tile.Min.X, d.view.Stage.X, d.size.X, d.picture.Rect.Min.X)
	aim(d.rows, d.course.y, d.view.Tile.Min.Y, d.view.Stage.Y, d.size.Y, d.picture.Rect.Min.Y)
	d.dst = dst
	d.crew.Draw(len(d.rows), min(runtime.GOMAXPROCS(0), 1+len(d.rows)*len(d.columns)/driftPixelsPerCore))
	d.dst = nil
	return d.whole[:]
}

// newPainter filters a band's rows, turns its columns into lines, filters those,
// and turns them back.
func (d *Drift) newPainter() parallel.Painter {
	width := d.picture.Rect.Dx()
	work := make([]uint8, max(width, len(d.columns))*columnBytes)
	columns := kernel.Lines{Pix: make([]uint8, width*columnBytes), Stride: columnBytes}
	return func(top, bottom int) {
		ready := int(d.columns[0].First) &^ (kernel.LineUnit/4 - 1) // the columns before it are done
		for left := 0; left < len(d.columns); left += driftPiece {
			filters := d.columns[left:min(left+driftPiece, len(d.columns))]
			if more := wholeUnits(int(filters[len(filters)-1].First)+d.lens.taps) - ready; more > 0 {
				rows := kernel.Lines{Pix: work, Stride: 4 * more}
				kernel.Convolve(rows, kernel.Lines{Pix: d.picture.Pix[4*ready:], Stride: d.picture.Stride}, 4*more,
					d.rows[top:bottom], d.lens.taps)
				kernel.Transpose(kernel.Lines{Pix: columns.Pix[ready*columnBytes:], Stride: columnBytes}, rows, more, parallel.Height)
				ready += more
			}
			done := kernel.Lines{Pix: work, Stride: columnBytes}
			kernel.Convolve(done, columns, columnBytes, filters, d.lens.taps)
			kernel.Transpose(kernel.Lines{Pix: d.dst.Pix[top*d.dst.Stride+4*left:], Stride: d.dst.Stride}, done, bottom-top,
				len(filters))
		}
	}
}
