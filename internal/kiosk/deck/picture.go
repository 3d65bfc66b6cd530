package deck

import (
	"fmt"
	"hash/fnv"
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/metadata"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// This file makes the scenes that come from a file.

// A pane is where one picture of a slide goes.
type pane struct {
	path string
	area image.Rectangle
}

// panes shares a stage between a pair, with a narrow gap.
func panes(stage image.Point, first, second string) []pane {
	a, b := image.Rectangle{Max: stage}, image.Rectangle{Max: stage}
	switch gap := min(stage.X, stage.Y) / 240; {
	case second == "" || max(stage.X, stage.Y) < 2:
		return []pane{{first, a}}
	case stage.X >= stage.Y:
		a.Max.X, b.Min.X = stage.X/2-gap, stage.X/2+gap
	default:
		a.Max.Y, b.Min.Y = stage.Y/2-gap, stage.Y/2+gap
	}
	return []pane{{first, a}, {second, b}}
}

func (b builder) file() (scene.Scene, error) {
	path := b.Entry.Source(b.Item.Path)
	if b.Item.Page > 0 {
		return b.page(path)
	}
	if !b.Options.Moves(path) {
		return b.picture()
	}
	b.note(path)
	info, err := timeout.Decode(b.Context, path, func() (clip.Info, error) { return clip.Probe(b.Context, path) })
	switch {
	case err != nil:
		return nil, err
	case info.Length == 0 && !clip.IsVideo(path):
		return b.picture()
	}
	info, err = info.Trim(b.Options.Start, b.Options.Trimmed(info.Length))
	if err != nil {
		return nil, disk.Error(path, err)
	}
	how := clip.Options{
		Fit: b.Options.Fit, Background: b.background(), Loop: b.Entry.OwnHold || !clip.IsVideo(path), Wait: b.Exact,
	}
	b.clip, err = clip.Open(b.Context, path, info, b.View, how)
	if err != nil {
		return nil, err
	}
	if b.Options.Sound {
		b.attempt("the sound of "+path, "the clip plays without", func() (err error) {
			b.sound, err = sound.OpenClip(b.Context, path, info, how)
			return err
		})
	}
	return b.clip, nil
}

// page draws one of a PDF's. It is there to be read, so it neither drifts nor is cropped.
func (b builder) page(path string) (scene.Scene, error) {
	b.note(path)
	page, err := timeout.Decode(b.Context, path, func() (*image.RGBA, error) {
		return pdf.Draw(b.Context, path, b.Item.Page, b.View.Stage)
	})
	if err != nil {
		return nil, err
	}
	return scene.NewStill(page, b.View), nil
}

// picture composes one picture, or a pair of which each drifts in its own pane.
func (b builder) picture() (scene.Scene, error) {
	view := b.View
	var partner scene.Pane
	if path := b.Item.Partner; path != "" {
		b.alone = !b.attempt(path, Skipped, func() (err error) {
			places := panes(view.Stage, b.Item.Path, path)
			partner, err = b.inPane(places[len(places)-1])
			return err
		})
	}
	places := panes(view.Stage, b.Item.Path, b.partner())
	if len(places) == 1 {
		return b.fitted(places[0], view)
	}
	first, err := b.inPane(places[0])
	if err != nil {
		return nil, err
	}
	ground, err := b.Backdrop()
	if err != nil {
		return nil, err
	}
	if b.Options.Zoom > 1 {
		return scene.NewPanes(ground, first, partner), nil
	}
	scene.NewPanes(nil, first, partner).Draw(ground.Picture, timing.Never, 0)
	return ground, nil
}

func (b builder) inPane(place pane) (scene.Pane, error) {
	view := b.View.Inner(place.area.Size())
	s, err := b.fitted(place, view)
	return scene.Pane{Scene: s, View: view, Area: place.area}, err
}

// fitted returns one picture's scene, made as large as its drift's closest view.
func (b builder) fitted(place pane, view pixels.View) (scene.Scene, error) {
	o := b.Options
	size := image.Pt(int(math.Ceil(float64(view.Stage.X)*o.Zoom)), int(math.Ceil(float64(view.Stage.Y)*o.Zoom)))
	source := b.Entry.Source(place.path)
	b.note(source)
	p, err := b.Load(source, size)
	if err != nil {
		return nil, err
	}
	background := b.background()
	if background != nil && (size != view.Stage || place.area != background.Rect) {
		behind := image.NewRGBA(place.area)
		pixels.Copy(behind, background, place.area)
		behind.Rect = image.Rectangle{Max: view.Stage}
		background = picture.FromImage(behind).Fit(size, picture.Stretch)
	}
	if o.Zoom == 1 {
		return scene.NewStill(p.FitOver(size, o.Fit, background), view), nil
	}
	facts, _ := timeout.Watch(b.Context, source, func(func()) (metadata.Facts, error) {
		return metadata.Read(source), nil
	})
	var group image.Rectangle
	for _, face := range facts.Faces {
		group = group.Union(face.In(image.Rectangle{Max: p.Size}))
	}
	if !group.Empty() { // or cropping might leave no face to lean toward
		p = p.Toward(group.Min.Add(group.Max).Div(2))
	}
	seed := fnv.New64a()
	_, _ = fmt.Fprint(seed, o.Seed, b.Place, place.area.Min == image.Point{}) // a hash never fails
	path := scene.DriftPath{Zoom: o.Zoom, Length: b.Length, Seed: seed.Sum64()}
	for _, face := range facts.Faces {
		if area := face.In(p.Place(size, o.Fit)).Intersect(image.Rectangle{Max: size}); !area.Empty() {
			path.Faces = append(path.Faces, area)
		}
	}
	return scene.NewDrift(p.FitOver(size, o.Fit, background), view, path), nil
}

func (s *Slide) partner() string {
	if s.alone {
		return ""
	}
	return s.Item.Partner
}
