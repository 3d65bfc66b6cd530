package show

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// effect builds the tunnel or the quads. It refuses a bad picture that was named, and leaves out one that was
// found in a folder, or any that is hidden.
func (b *build) effect() (err error) {
	o, c := b.options, effect.Context{Span: b.options.Show.For}
	b.facts.Steps, b.facts.Step = o.Slide.Kind.Steps, o.Slide.Kind.Step
	if o.Stage.Size == (image.Point{}) {
		b.facts.Sizing = OwnShape
	}
	spare := func(path string) bool { return !slices.Contains(o.Paths, path) }
	for _, named := range o.Paths {
		var unread error
		paths := folder.Paths(b.Context, named, o.Slide.Rules(func(err error) { unread = cmp.Or(unread, err) }))
		switch {
		case unread != nil && b.Exact:
			return unread
		case len(paths) == 0:
			return cmp.Or(unread, fmt.Errorf("%s: there are no pictures in it", named))
		case paths[0] == named:
			err = cmp.Or(err, b.Vet(named, false))
		}
		c.Pictures = append(c.Pictures, paths...)
	}
	if err != nil {
		return err
	}
	// Those that are known to be hidden leave no gap. The loader stops the rest.
	b.hiding.Match(b.Context, c.Pictures, true)
	b.hiding.Survey(b.Context, c.Pictures)
	c.Pictures = slices.DeleteFunc(c.Pictures, func(path string) bool {
		out := b.hiding.Set().Has(path)
		if out {
			b.Report(load.Problem{Name: path, Err: hidden.ErrHidden})
		}
		return out
	})
	if len(c.Pictures) == 0 && len(o.Paths) > 0 {
		return fmt.Errorf("%s: all of its pictures are hidden", o.Paths[0])
	}
	loader := b.Loader
	loader.Hidden = b.hiding
	pulse := new(beat.Pulse)
	if loader.Slide = b.Slide.With(pulse); b.Slide.Pulses() && b.Exact {
		if pulse.Grid, err = o.Show.Songs().Grid(b.Context); err != nil {
			return err
		}
	}
	b.scene, err = loader.Effect(c, spare)
	if err == nil && b.Slide.Pulses() && !b.Exact {
		s := &listening{Scene: b.scene, ctx: b.Context, songs: o.Show.Songs(), pulse: pulse}
		b.scene, pulse.Grid = s, s.metronome.Grid(s.ctx, s.songs, 0)
	}
	return err
}

// A listening scene is a window's, which starts to pulse once the beats are known.
type listening struct {
	scene.Scene
	ctx       context.Context
	songs     sound.Songs
	metronome sound.Metronome
	pulse     *beat.Pulse
}

func (s *listening) Draw(dst *image.RGBA, was, t time.Duration) []image.Rectangle {
	if grid := s.metronome.Grid(s.ctx, s.songs, t); grid != s.pulse.Grid {
		s.pulse.Grid, was = grid, timing.Never
	}
	return s.Scene.Draw(dst, was, t)
}
