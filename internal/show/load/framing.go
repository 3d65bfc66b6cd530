package load

import (
	"cmp"
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/metadata"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// longestPan is in stages. All that a pan passes over is kept in memory.
const longestPan = 8

// A ground is what a drift moves over: a picture that is fitted to a larger stage.
type ground struct {
	size   image.Point
	fit    picture.Fit
	toward image.Point // the point of the picture that is kept if it is cropped
	path   scene.DriftPath
}

func pointOf(p *picture.Picture, s scene.Spot) image.Point {
	return image.Pt(int(s.X*float64(p.Size.X)), int(s.Y*float64(p.Size.Y)))
}

func scaled(size image.Point, by float64) image.Point {
	return image.Pt(int(math.Ceil(float64(size.X)*by)), int(math.Ceil(float64(size.Y)*by)))
}

// ground has so many pixels for each of the stage's. It is longer than the stage by as much as its crop moves.
func (l Loader) ground(shot Shot, p *picture.Picture, f scene.Framing, detail float64) ground {
	stage := l.ViewOf(shot).Stage
	g := ground{fit: l.Slide.Fit.For(p.Size, stage), toward: pointOf(p, f.Focus[0])}
	first, last := p.Toward(g.toward).Place(stage, g.fit), p.Toward(pointOf(p, f.Focus[1])).Place(stage, g.fit)
	pan := first.Union(last).Size().Sub(first.Size())
	if pan != (image.Point{}) {
		middle := stage.Sub(first.Min).Sub(last.Min) // doubled
		g.toward = image.Pt(middle.X*p.Size.X/(2*first.Dx()), middle.Y*p.Size.Y/(2*first.Dy()))
	}
	g.size = scaled(stage.Add(image.Pt(min(pan.X, longestPan*stage.X), min(pan.Y, longestPan*stage.Y))), detail)
	g.path = scene.DriftPath{
		Framing: f, Length: shot.Length, Seed: shot.Seed,
		Place: p.Toward(g.toward).Place(g.size, g.fit), Wide: scaled(stage, detail),
	}
	return g
}

// unaimed gives a framing that has no focus of its own another.
func unaimed(f scene.Framing, other scene.Spot) scene.Framing {
	if !f.Aimed {
		f.Focus = [2]scene.Spot{other, other}
	}
	return f
}

var middle = scene.Spot{X: 0.5, Y: 0.5}

// picture returns a still, or a drift that is made as large as its closest view.
func (l Loader) picture(shot Shot) (scene.Scene, error) {
	view, f := l.ViewOf(shot), l.Slide.Framing
	if f.Closest() == 1 && !f.Moves() {
		return l.still(shot)
	}
	p, err := l.Picture(shot.Path, scaled(view.Stage, f.Closest()))
	if err != nil {
		return nil, err
	}
	source := l.Source(shot.Path)
	facts, _ := timeout.Watch(l.Context, source,
		func(func()) (metadata.Facts, error) { return metadata.Read(source), nil })
	var group image.Rectangle
	for _, face := range facts.Faces {
		group = group.Union(face.In(image.Rectangle{Max: p.Size}))
	}
	focus := middle
	if sum := group.Min.Add(group.Max); !group.Empty() { // or cropping might leave no face to lean toward
		focus = scene.Spot{X: float64(sum.X) / float64(2*p.Size.X), Y: float64(sum.Y) / float64(2*p.Size.Y)}
	}
	g := l.ground(shot, p, unaimed(f, focus), f.Closest())
	for _, face := range facts.Faces {
		if area := face.In(g.path.Place).Intersect(image.Rectangle{Max: g.size}); !area.Empty() {
			g.path.Faces = append(g.path.Faces, area)
		}
	}
	background, err := l.behind(shot, g.size)
	return scene.NewDrift(p.Toward(g.toward).FitOver(g.size, g.fit, background), view, g.path), err
}

// footage plays a clip. It has movement of its own, so it does not wander.
func (l Loader) footage(shot Shot, info clip.Info, how clip.Options) (_ scene.Scene, err error) {
	f, shape := unaimed(l.Slide.Framing, middle), picture.FromImage(image.Rectangle{Max: info.Size})
	if f.Wanders {
		f.Zoom, f.Wanders = scene.Unframed.Zoom, false
	}
	// It is decoded at its own size, unless the closest view needs less, or what lies round it more.
	detail, drifts := 1.0, f.Closest() > 1 || f.Moves()
	if drifts {
		place := shape.Place(l.View.Stage, how.Fit)
		detail = min(f.Closest(), max(float64(info.Size.X)/float64(place.Dx()), float64(info.Size.Y)/float64(place.Dy())))
		if !(image.Rectangle{Max: l.View.Stage}).In(place) {
			detail = max(1, detail)
		}
	}
	g, view := l.ground(shot, shape, f, detail), l.View
	if drifts {
		view.Stage, view.Tile = g.size, g.path.Seen(g.size, l.View)
	}
	if how.Fit = g.fit; f.Aimed {
		how.Toward = &g.toward
	}
	if how.Background, err = l.behind(shot, g.size); err != nil {
		return nil, err
	}
	playing, err := l.play(Problem{Name: shot.Path, Consequence: Skipped, Spare: shot.Spare}, info, view, how)
	if err != nil || !drifts {
		return playing, err
	}
	return scene.NewDriftOver(playing, g.size, l.View, g.path), nil
}

// behind returns what lies behind a shot, at a size, or nil.
func (l Loader) behind(shot Shot, size image.Point) (*image.RGBA, error) {
	background, err := l.Background()
	if background != nil && background.Rect.Size() != size {
		area := cmp.Or(shot.Pane, background.Rect)
		behind := image.NewRGBA(area)
		pixels.Copy(behind, background, area)
		behind.Rect = area.Sub(area.Min)
		background = picture.FromImage(behind).Fit(size, picture.Stretch)
	}
	return background, err
}
