package show

import (
	"context"
	"log"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// Fixed is a show whose every moment follows from its options. It is changed by
// being built again, in the background.
type Fixed struct {
	*reel
	builder *builder // the background's, while building
	flags   *options.Options
	live    options.Layer
	view    pixels.View

	changed, building bool
	built             chan build
	notes             []string
}

// A reel is one build of a fixed show.
type reel struct {
	scene.Scene
	facts Facts
	fades scene.Sequence
	notes []string
	free  func()

	clips  []*clip.Clip
	cancel context.CancelFunc // ends them, and their sound
}

type build struct {
	reel *reel // nil if there was nothing to do
	err  error
}

// A Window is what a show has only on a screen. An export's is zero.
type Window struct {
	Surfaces Surfaces
	Hidden   *hidden.List
}

// Open builds the show of any mode but the kiosk.
func Open(ctx context.Context, flags *options.Options, view pixels.View, window Window) (*Fixed, error) {
	f := &Fixed{builder: &builder{ctx: ctx, Window: window}, flags: flags, view: view, built: make(chan build, 1)}
	first, err := f.builder.build(flags, view)
	if err != nil {
		return nil, err
	}
	f.reel = first
	for _, note := range first.notes {
		log.Print(note)
	}
	return f, nil
}

// Configure asks for a new build.
func (f *Fixed) Configure(live options.Layer, view pixels.View) {
	f.live, f.view, f.changed = live, view, true
}

// Do obeys Refresh.
func (f *Fixed) Do(c Command) error {
	if c.Verb != Refresh {
		return ErrNotObeyed
	}
	f.rebuild()
	return nil
}

func (f *Fixed) rebuild() {
	if f.building {
		return
	}
	changed, view := f.changed, f.view
	o, _ := f.flags.WithLayer(f.live) // the session has checked it
	f.changed, f.building = false, true
	go func() {
		var result build
		if changed || f.builder.cache.Stale() {
			result.reel, result.err = f.builder.build(o, view)
		}
		f.built <- result
	}()
}

// Tick takes a build that has been finished.
func (f *Fixed) Tick(Moment) (changed bool, _ error) {
	select {
	case result := <-f.built:
		var notes []string
		f.building = false
		if result.err != nil {
			notes = []string{result.err.Error()}
		}
		changed = result.reel != nil
		if changed {
			f.Close()
			f.reel, notes = result.reel, append(notes, result.reel.notes...)
		}
		for _, note := range notes {
			log.Print(note)
		}
		f.notes = append(f.notes, notes...)
	default:
	}
	if f.changed {
		f.rebuild()
	}
	return changed, f.failure()
}

// failure returns why a clip has stopped. In a window that is only a note.
func (f *Fixed) failure() error {
	for i, c := range f.clips {
		err := c.Err()
		switch {
		case err == nil:
		case f.flags.Target() != options.Window:
			return err
		default:
			log.Print(err)
			f.notes, f.clips = append(f.notes, err.Error()), slices.Delete(f.clips, i, i+1)
			return nil
		}
	}
	return nil
}

// Facts describes the build that is showing.
func (f *Fixed) Facts(t time.Duration) Facts {
	facts := f.facts
	facts.Options, facts.Fade, facts.End, facts.Busy = f.flags, f.fades.At(t), facts.Length, f.changed || f.building
	return facts
}

// Notes returns what the builds since the last call had to say.
func (f *Fixed) Notes() (notes []string) {
	notes, f.notes = f.notes, nil
	return notes
}

// Close frees what is not Go's to collect.
func (f *Fixed) Close() {
	f.cancel()
	if f.free != nil {
		f.free()
	}
}

// Contents returns none.
func (*Fixed) Contents() Contents { return Contents{} }
