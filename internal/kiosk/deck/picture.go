package deck

import (
	"fmt"
	"hash/fnv"
	"image"
	"math"

	"github.com/fxdemo/fxdemo/internal/about"
	"github.com/fxdemo/fxdemo/internal/clip"
	"github.com/fxdemo/fxdemo/internal/patience"
	"github.com/fxdemo/fxdemo/internal/picture"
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
	path := m.Item.Path
	if !m.Options.Moves(path) {
		return m.picture()
	}
	m.note(path)
	info, err := patience.Decode(m.Context, path, func() (clip.Info, error) { return clip.Probe(m.Context, path) })
	switch {
	case err != nil:
		return nil, err
	case info.Length == 0 && !clip.IsVideo(path):
		return m.picture()
	}
	playing, err := clip.Open(m.Context, path, info, m.Stagehand.View, clip.Options{
		Fit: m.Options.Fit, Background: m.background(), Loop: m.Entry.OwnHold || !clip.IsVideo(path), Wait: m.Exact,
	})
	if err != nil {
		return nil, err
	}
	m.clip = playing
	return playing, nil
}

// picture composes one picture or a pair, as large as its drift's closest view.
func (m maker) picture() (scene.Scene, error) {
	o, view := m.Options, m.Stagehand.View
	size := image.Pt(int(math.Ceil(float64(view.Stage.X)*o.Zoom)), int(math.Ceil(float64(view.Stage.Y)*o.Zoom)))
	var partner *picture.Picture
	if path := m.Item.Partner; path != "" && !m.attempt(path, Skipped, func() (err error) {
		m.note(path)
		partner, err = m.Load(path, panes(size, path, path)[0].area.Size())
		return err
	}) {
		m.alone = true
	}
	places := panes(size, m.Item.Path, m.partner())
	m.note(m.Item.Path)
	first, err := m.Load(m.Item.Path, places[0].area.Size())
	if err != nil {
		return nil, err
	}
	background := m.background()
	if background != nil && size != view.Stage {
		background = picture.FromImage(background).Fit(size, picture.Stretch)
	}
	var whole *image.RGBA
	var faces []image.Rectangle
	for i, p := range []*picture.Picture{first, partner}[:len(places)] {
		area := places[i].area
		if o.Zoom > 1 {
			faces = append(faces, m.faces(places[i].path, p.Place(area.Size(), o.Fit).Add(area.Min), area)...)
		}
		if len(places) == 1 {
			whole = p.FitOver(size, o.Fit, background)
			break
		}
		if whole == nil {
			whole = picture.FromImage(orBlack(background)).Fit(size, picture.Stretch)
		}
		behind := image.NewRGBA(area)
		scene.Copy(behind, whole, area)
		behind.Rect = area.Sub(area.Min)
		half := p.FitOver(area.Size(), o.Fit, behind)
		half.Rect = area
		scene.Copy(whole, half, area)
	}
	if o.Zoom == 1 {
		return scene.NewStill(whole, view), nil
	}
	seed := fnv.New64a()
	_, _ = fmt.Fprint(seed, o.Seed, m.Item.Entry, m.Item.Source, m.Item.Key) // a hash never fails
	return scene.NewDrift(whole, view, scene.DriftPath{Zoom: o.Zoom, Length: m.Length, Seed: seed.Sum64(), Faces: faces}), nil
}

func orBlack(background *image.RGBA) *image.RGBA {
	if background == nil {
		return image.NewRGBA(image.Rect(0, 0, 1, 1))
	}
	return background
}

func (s *Slide) partner() string {
	if s.alone {
		return ""
	}
	return s.Item.Partner
}

// faces returns where a picture's faces show, given where all of it lies.
func (m maker) faces(path string, place, pane image.Rectangle) (faces []image.Rectangle) {
	facts, _ := patience.Watch(m.Context, path, func(func()) (about.Facts, error) { return about.Read(path), nil })
	at := func(x, y float64) image.Point {
		return place.Min.Add(image.Pt(int(x*float64(place.Dx())), int(y*float64(place.Dy()))))
	}
	for _, face := range facts.Faces {
		if area := (image.Rectangle{Min: at(face.Left, face.Top), Max: at(face.Right, face.Bottom)}).Intersect(pane); !area.Empty() {
			faces = append(faces, area)
		}
	}
	return faces
}
