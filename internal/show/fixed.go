package show

import (
	"cmp"
	"context"
	"errors"
	"image"
	"log"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// Parts are what a fixed show is made with.
type Parts struct {
	Surfaces  Surfaces       // nil unless a fade is to take the article's path
	Hidden    *hidden.List   // may be nil
	Omissions load.Omissions // an export's, and nil in a window
	Cache     *load.Cache    // a window's, which its shows share; may be nil
}

// Surfaces moves a fade's two stills into SDL's memory, and has sdlfade mix them by the same levels. It returns
// what frees them.
type Surfaces func(fade *scene.Fade, levels *image.Gray16, spec transition.Spec) (free func(), err error)

// Fixed is a show whose every moment follows from its options. It is changed by being built again, in the
// background. If that fails, the last good build stays.
type Fixed struct {
	scene.Scene
	ctx   context.Context
	parts Parts
	flags *options.Options
	live  options.Layer
	view  pixels.View

	shown, latest     *build // the latest may have failed
	changed, building bool
	said              map[string]bool // the problems, which each build meets again
	built             chan *build     // nil comes if there was nothing to do
}

// A build is one making of a fixed show.
type build struct {
	load.Loader
	options  *options.Options
	surfaces Surfaces
	hiding   *hidden.List

	scene scene.Scene
	facts Facts
	fades scene.Sequence
	notes []string
	err   error
	close func()
}

// Open builds a fixed show.
func Open(ctx context.Context, flags *options.Options, view pixels.View, parts Parts) (*Fixed, error) {
	f := &Fixed{ctx: ctx, parts: parts, flags: flags, view: view, built: make(chan *build, 1), said: map[string]bool{}}
	f.latest = f.build(flags, view)
	if f.latest.err != nil {
		return nil, f.latest.err
	}
	f.shown, f.Scene = f.latest, f.latest.scene
	for _, note := range f.shown.notes {
		log.Print(note)
	}
	return f, nil
}

func (f *Fixed) build(o *options.Options, view pixels.View) *build {
	b := &build{options: o, surfaces: f.parts.Surfaces, hiding: f.parts.Hidden}
	b.Loader = load.Loader{View: view, Slide: &o.Slide, Record: new(load.Record), Cache: f.parts.Cache}
	b.Exact = f.parts.Omissions != nil
	b.Context, b.close = context.WithCancel(f.ctx)
	b.facts = Facts{Timeline: Timeline{Steps: timing.Hertz(60), Step: "frame", Loops: o.Show.Loops}, View: view}
	var logo *image.RGBA
	if b.err = b.make(); b.err == nil {
		logo, b.err = b.Logo()
	}
	if logo != nil {
		b.scene = &scene.Layered{Scene: b.scene, Layers: []scene.Layer{{Picture: logo}}}
	}
	if b.err != nil {
		b.close()
	}
	if o.Window.Studio && o.Export.Target == options.ToWindow { // which has findings of its own, for the size of an export
		b.notes = nil
	}
	return b
}

func (b *build) make() error {
	switch {
	case b.Slide.Effect != nil:
		return b.effect()
	case len(b.Slide.Transitions) == 0:
		return b.demo()
	case b.options.Export.Alpha:
		return b.stinger()
	}
	return b.fade()
}

func (b *build) play(fades scene.Sequence, length time.Duration) {
	b.scene, b.fades, b.facts.Length = fades, fades, length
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
	changed, view, latest, o := f.changed, f.view, f.latest, f.flags.Under(f.live)
	f.changed, f.building = false, true
	go func() {
		if changed || latest.Stale(f.ctx) {
			f.built <- f.build(o, view)
		} else {
			f.built <- nil
		}
	}()
}

// Tick takes a build that has been finished, and any problems of the one that plays.
func (f *Fixed) Tick(Moment) (changed bool, _ error) {
	var news []string
	select {
	case b := <-f.built:
		f.building, f.latest = false, cmp.Or(b, f.latest)
		switch {
		case b == nil:
		case b.err != nil:
			log.Print(b.err) // and the Facts have it until it is mended
		default:
			said := func(note string) bool { return slices.Contains(f.shown.notes, note) }
			news = slices.DeleteFunc(slices.Clone(b.notes), said)
			f.shown.close()
			f.shown, f.Scene, changed = b, b.scene, true
		}
	default:
	}
	if f.changed {
		f.rebuild()
	}
	for _, p := range f.shown.TakeProblems() {
		if f.parts.Omissions != nil {
			if err := f.parts.Omissions.Allow(p); err != nil {
				return false, err
			}
		} else if !p.Hidden() && !f.said[p.String()] {
			news, f.said[p.String()] = append(news, p.String()), true
		}
	}
	if len(news) == 0 {
		return changed, nil
	}
	for _, line := range news {
		log.Print(line)
	}
	return changed, errors.New(news[len(news)-1])
}

// Facts describes the build that is showing.
func (f *Fixed) Facts(t time.Duration) Facts {
	facts := f.shown.facts
	facts.Options, facts.Fade, facts.End, facts.Busy = f.flags, f.shown.fades.At(t), facts.Length, f.changed || f.building
	facts.Trouble = f.latest.err
	return facts
}

// Close frees what is not Go's to collect.
func (f *Fixed) Close() {
	if f.shown.close(); f.building {
		go func() {
			if b := <-f.built; b != nil && b.err == nil {
				b.close()
			}
		}()
	}
}
