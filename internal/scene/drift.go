package scene

import (
	"image"
	"image/draw"
	"math"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/resample"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
)

const (
	// A slow drift moves in steps of driftStep pixels. Steps that came faster than
	// quickestStep would beat against a screen's refresh, so then it glides.
	driftStep    = 0.25
	quickestStep = time.Second / 30

	// sharpness is the finest detail kept, as a share of the finest that the stage
	// can show. Detail beyond it would come and go with the phase, and shimmer.
	sharpness = 0.9
)

// A Drift is a picture under a slow pan and zoom.
type Drift struct {
	view         pixels.View
	size         image.Point // of the whole picture
	picture      *image.RGBA // what the tile ever shows of it, and a margin
	course       course
	length, step time.Duration

	scaler *resample.Scaler
	whole  [1]image.Rectangle
}

// NewDrift takes over an opaque R, G, B, A picture of the whole stage, at the
// path's zoom times the stage's size. The drift rests before 0 and after its length.
func NewDrift(picture *image.RGBA, view pixels.View, path DriftPath) *Drift {
	d := &Drift{
		view: view, size: picture.Rect.Size(), course: newCourse(path, picture.Rect), length: max(0, path.Length), step: 1,
		whole: [1]image.Rectangle{view.Tile},
	}
	if step := time.Duration(float64(d.length) * min(0.5, driftStep/d.course.travel(view.Stage))); step >= quickestStep {
		d.step = step
	}
	reach := func(first, end, stage, side int) (int, int) {
		scale := float64(side) / float64(stage) / path.Zoom
		const margin = 2 * resample.WidestRadius
		return int(float64(first)*scale) - margin, side - int(float64(stage-end)*scale) + margin
	}
	left, right := reach(view.Tile.Min.X, view.Tile.Max.X, view.Stage.X, d.size.X)
	top, bottom := reach(view.Tile.Min.Y, view.Tile.Max.Y, view.Stage.Y, d.size.Y)
	seen := image.Rect(left, top, right, bottom).Intersect(image.Rectangle{Max: d.size})
	// Rows of whole cache lines are read sooner.
	d.picture = image.NewRGBA(image.Rect(0, 0, (seen.Dx()+15)&^15, seen.Dy()))
	d.picture.Rect = seen
	draw.Draw(d.picture, seen, picture, picture.Rect.Min.Add(seen.Min), draw.Src)
	view.Order(d.picture)
	d.scaler = resample.NewScaler(seen.Union(view.Tile.Sub(view.Tile.Min).Add(seen.Min)).Size())
	return d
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
	// The filter's shape changes smoothly with the step, so sharpness never jumps.
	step := shown * d.course.zoom
	filter := resample.Filter{Radius: min(resample.WidestRadius, max(3, 2.5*step)), Width: step / sharpness}
	along := func(s sweep, stage, side int) resample.Mapping {
		return resample.Mapping{Start: d.course.start(s, shown) * float64(side), Step: shown * float64(side) / float64(stage)}
	}
	x, y := along(d.course.x, d.view.Stage.X, d.size.X), along(d.course.y, d.view.Stage.Y, d.size.Y)
	d.scaler.Scale(dst, d.view.Tile, d.picture, filter, x, y)
	return d.whole[:]
}
