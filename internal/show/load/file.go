package load

import (
	"fmt"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/pdf"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// A Shot is a file, and how it is to play beyond what the Slide says.
type Shot struct {
	Path  string
	Page  int             // of a PDF, from 1
	Spare bool            // as in a Problem
	Pane  image.Rectangle // the part of the stage that a picture has; empty for all of it

	Loop, Sound bool          // of a clip
	Length      time.Duration // of a drift
	Seed        uint64        // picks its path
}

// A Take is a file as a scene.
type Take struct {
	Scene scene.Scene
	// These are zero unless it is a clip.
	Sound  *sound.Track // nil if it is silent
	Rate   timing.Rate
	Length time.Duration
}

// Audible returns the scene with its sound.
func (t Take) Audible() scene.Scene {
	if t.Sound == nil {
		return t.Scene
	}
	return &scene.Audible{Scene: t.Scene, Sound: t.Sound}
}

// File returns a picture, a clip or a page, fitted to the view or to a pane of it.
func (l Loader) File(shot Shot) (t Take, err error) {
	source := l.Source(shot.Path)
	if shot.Page > 0 {
		t.Scene, err = l.page(shot)
		return t, err
	}
	if l.Slide.Moves(source) {
		info, err := l.probe(shot.Path)
		if err != nil {
			return t, err
		}
		if info.Length > 0 { // or else it is a GIF that stands still
			return l.clip(shot, info)
		}
	}
	t.Scene, err = l.picture(shot)
	return t, err
}

func (l Loader) probe(path string) (clip.Info, error) {
	budget := int64(64 << 20) // a window must not be kept waiting
	if l.Exact {
		budget = 1 << 30
	}
	return decode(l, path, func(source string) (clip.Info, error) {
		info, err := clip.ProbeRate(l.Context, source, budget)
		if err == nil && info.Length == 0 && filetype.IsVideo(source) {
			err = fmt.Errorf("%s: it is a still picture with a video's name", source)
		}
		return info, err
	})
}

// play starts a clip, whose later failure is the problem given.
func (l Loader) play(p Problem, info clip.Info, view pixels.View, how clip.Options) (*clip.Clip, error) {
	how.Wait = l.Exact
	playing, err := clip.Open(l.Context, l.Source(p.Name), info, view, how)
	if err == nil {
		l.watch(playing, p)
	}
	return playing, err
}

func (l Loader) clip(shot Shot, info clip.Info) (t Take, err error) {
	source := l.Source(shot.Path)
	how := clip.Options{Fit: l.Slide.Fit, Loop: shot.Loop || !filetype.IsVideo(source), Wait: l.Exact}
	info, err = info.Trim(l.Slide.Start, l.Slide.Trimmed(info.Length))
	if err != nil {
		return t, disk.Error(source, err)
	}
	t.Rate, t.Length = info.Rate()
	t.Scene, err = l.footage(shot, info, how)
	if err == nil && shot.Sound {
		l.Attempt(Problem{Name: "the sound of " + shot.Path, Consequence: "the clip plays without"}, func() (err error) {
			t.Sound, err = sound.OpenClip(l.Context, source, info, how)
			return err
		})
	}
	return t, err
}

// page draws one of a PDF's. It is there to be read, so it neither drifts nor is cropped.
func (l Loader) page(shot Shot) (scene.Scene, error) {
	page, err := decode(l, shot.Path, func(source string) (pdf.Page, error) {
		return pdf.Read(l.Context, source, shot.Page, l.View.Stage)
	})
	if err != nil {
		return nil, err
	}
	if page.Warning != "" {
		l.warn(shot.Path, l.Source(shot.Path)+": "+page.Warning)
	}
	return scene.NewStill(page.Picture, l.View), nil
}

// Still returns a picture that is fitted to the stage. The caller must not change its pixels.
func (l Loader) Still(path string) (*scene.Still, error) { return l.still(Shot{Path: path}) }

// ViewOf returns the view that a shot is made for.
func (l Loader) ViewOf(shot Shot) pixels.View {
	if shot.Pane.Empty() {
		return l.View
	}
	return l.View.Inner(shot.Pane.Size())
}

func (l Loader) still(shot Shot) (*scene.Still, error) {
	type still struct {
		view       pixels.View
		pane       image.Rectangle
		fit        picture.Fit
		framing    scene.Framing
		background disk.Version
	}
	view := l.ViewOf(shot)
	key := still{l.View, shot.Pane, l.Slide.Fit, l.Slide.Framing, disk.Version{Path: l.Slide.Background}}
	if _, isColour := l.Slide.BackgroundColour(); !isColour {
		key.background.Stamp = l.note(l.Context, l.Slide.Background)
	}
	fitted, err := cached(l, shot.Path, key, func() (*image.RGBA, error) {
		p, err := l.Picture(shot.Path, view.Stage)
		if err != nil {
			return nil, err
		}
		if f := l.Slide.Framing; f.Aimed {
			p = p.Toward(pointOf(p, f.Focus[0]))
		}
		background, err := l.behind(shot, view.Stage)
		return view.Adopt(p.FitOver(view.Stage, l.Slide.Fit, background)), err
	})
	return &scene.Still{Picture: fitted}, err
}

// Vet returns the error that playing a file would give. It tells most bad files by their outlines, and decodes
// them only if it is to be thorough.
func (l Loader) Vet(path string, thorough bool) error {
	tiny := image.Pt(16, 16)
	_, err := l.open(path)
	if err != nil {
		return err
	}
	source := l.Source(path)
	if !thorough && !pdf.Is(source) && !filetype.IsVideo(source) {
		_, err = timeout.Watch(l.Context, source, func(func()) (any, error) { return nil, picture.Vet(l.Context, source) })
		return err
	}
	_, err = decode(l, path, func(source string) (none any, err error) {
		switch {
		case pdf.Is(source):
			pages, err := pdf.Pages(l.Context, source)
			for page := 1; thorough && page <= pages && err == nil; page++ {
				_, err = pdf.Read(l.Context, source, page, tiny)
			}
			return nil, err
		case l.Slide.Moves(source):
			info, err := clip.Probe(l.Context, source)
			if err == nil && thorough && info.Length > 0 {
				err = clip.Verify(l.Context, source, info)
			}
			if err != nil || info.Length > 0 {
				return nil, err
			}
		}
		return picture.Open(l.Context, source, tiny)
	})
	return err
}
