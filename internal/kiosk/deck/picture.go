package deck

import (
	"fmt"
	"hash/fnv"
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/draw/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/timing"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/metadata"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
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

func (m maker) file() (scene.Scene, error) {
	path := m.Entry.Source(m.Item.Path)
	if m.Item.Page > 0 {
		return m.page(path)
	}
	if !m.Options.Moves(path) {
		return m.picture()
	}
	m.note(path)
	info, err := timeout.Decode(m.Context, path, func() (clip.Info, error) { return clip.Probe(m.Context, path) })
	switch {
	case err != nil:
		return nil, err
	case info.Length == 0 && !clip.IsVideo(path):
		return m.picture()
	}
	playing, err := clip.Open(m.Context, path, info, m.View, clip.Options{
		Fit: m.Options.Fit, Background: m.background(), Loop: m.Entry.OwnHold || !clip.IsVideo(path), Wait: m.Exact,
	})
	if err != nil {
		return nil, err
	}
	m.clip = playing
	return playing, nil
}

// page draws one of a PDF's. It is there to be read, so it neither drifts nor is cropped.
func (m maker) page(path string) (scene.Scene, error) {
	m.note(path)
	page, err := timeout.Decode(m.Context, path, func() (*image.RGBA, error) {
		return pdf.Draw(m.Context, path, m.Item.Page, m.View.Stage)
	})
	if err != nil {
		return nil, err
	}
	return scene.NewStill(page, m.View), nil
}

// picture composes one picture, or a pair of which each drifts in its own pane.
func (m maker) picture() (scene.Scene, error) {
	view := m.View
	var partner scene.Pane
	if path := m.Item.Partner; path != "" {
		m.alone = !m.attempt(path, Skipped, func() (err error) {
			places := panes(view.Stage, m.Item.Path, path)
			partner, err = m.inPane(places[len(places)-1])
			return err
		})
	}
	places := panes(view.Stage, m.Item.Path, m.partner())
	if len(places) == 1 {
		return m.fitted(places[0], view)
	}
	first, err := m.inPane(places[0])
	if err != nil {
		return nil, err
	}
	ground, err := m.Backdrop()
	if err != nil {
		return nil, err
	}
	if m.Options.Zoom > 1 {
		return scene.NewPanes(ground, first, partner), nil
	}
	scene.NewPanes(nil, first, partner).Draw(ground.Picture, timing.Never, 0)
	return ground, nil
}

func (m maker) inPane(place pane) (scene.Pane, error) {
	view := m.View.Inner(place.area.Size())
	s, err := m.fitted(place, view)
	return scene.Pane{Scene: s, View: view, Area: place.area}, err
}

// fitted returns one picture's scene, made as large as its drift's closest view.
func (m maker) fitted(place pane, view pixels.View) (scene.Scene, error) {
	o := m.Options
	size := image.Pt(int(math.Ceil(float64(view.Stage.X)*o.Zoom)), int(math.Ceil(float64(view.Stage.Y)*o.Zoom)))
	source := m.Entry.Source(place.path)
	m.note(source)
	p, err := m.Load(source, size)
	if err != nil {
		return nil, err
	}
	background := m.background()
	if background != nil && (size != view.Stage || place.area != background.Rect) {
		behind := image.NewRGBA(place.area)
		pixels.Copy(behind, background, place.area)
		behind.Rect = image.Rectangle{Max: view.Stage}
		background = picture.FromImage(behind).Fit(size, picture.Stretch)
	}
	if o.Zoom == 1 {
		return scene.NewStill(p.FitOver(size, o.Fit, background), view), nil
	}
	facts, _ := timeout.Watch(m.Context, source, func(func()) (metadata.Facts, error) {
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
	_, _ = fmt.Fprint(seed, o.Seed, m.Place, place.area.Min == image.Point{}) // a hash never fails
	path := scene.DriftPath{Zoom: o.Zoom, Length: m.Length, Seed: seed.Sum64()}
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
