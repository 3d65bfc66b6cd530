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

// A Drift is a picture or a clip under a slow pan and zoom. It rests before 0 and after its length.
type Drift struct {
	view         pixels.View
	source       Scene       // nil if the picture never changes
	picture      *image.RGBA // what the tile ever shows of the source
	drawn        time.Duration
	course       course
	length, step time.Duration

	scaler *resample.Scaler
	whole  [1]image.Rectangle
}

// NewDrift moves over an opaque picture in R, G, B, A, which has no more than twice the stage's pixels each way
// in the path's widest view.
func NewDrift(picture *image.RGBA, view pixels.View, path DriftPath) *Drift {
	d := NewDriftOver(nil, picture.Rect.Size(), view, path)
	draw.Draw(d.picture, d.picture.Rect, picture, picture.Rect.Min.Add(d.picture.Rect.Min), draw.Src)
	view.Order(d.picture)
	return d
}

// NewDriftOver moves over a scene that has a stage of its own, and as its tile what the path has Seen of that.
func NewDriftOver(source Scene, stage image.Point, view pixels.View, path DriftPath) *Drift {
	d := &Drift{
		view: view, source: source, drawn: timing.Never, course: newCourse(path, stage), step: 1,
		whole: [1]image.Rectangle{view.Tile},
	}
	if path.Moves() {
		d.length = max(0, path.Length)
	}
	if step := time.Duration(float64(d.length) * min(0.5, driftStep/d.course.travel(view.Stage))); step >= quickestStep {
		d.step = step
	}
	seen := path.Seen(stage, view)
	// Rows of whole cache lines are read sooner.
	d.picture = image.NewRGBA(image.Rect(0, 0, (seen.Dx()+15)&^15, seen.Dy()))
	d.picture.Rect = seen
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
	until := timing.Forever
	if d.source != nil {
		until = d.source.Until(t)
	}
	switch {
	case t >= d.length:
		return until
	case d.step == 1:
		return max(0, t)
	}
	return min(until, d.moment(t)+min(d.step, d.length-d.moment(t)))
}

// Draw resamples the whole tile, unless nothing has moved.
func (d *Drift) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	moved := was == timing.Never || d.moment(was) != d.moment(t)
	if d.source != nil {
		moved = len(d.source.Draw(d.picture, d.drawn, t)) > 0 || was != d.drawn || moved
		d.drawn = t
	}
	if !moved {
		return nil
	}
	shown, way := d.course.at(float64(d.moment(t)) / math.Max(1, float64(d.length)))
	x := resample.Mapping{Start: d.course.x.at(way), Step: shown * d.course.x.wide / float64(d.view.Stage.X)}
	y := resample.Mapping{Start: d.course.y.at(way), Step: shown * d.course.y.wide / float64(d.view.Stage.Y)}
	// The filter's shape changes smoothly with the step, so sharpness never jumps.
	step := max(1, min(x.Step, y.Step))
	filter := resample.Filter{Radius: min(resample.WidestRadius, max(3, 2.5*step)), Width: step / sharpness}
	d.scaler.Scale(dst, d.view.Tile, d.picture, filter, x, y)
	return d.whole[:]
}
