package deck

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"image"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/show/load"
)

// A Slide is a scene that is ready to be drawn, and the transition into it.
type Slide struct {
	Request
	*load.Record
	Scene      scene.Scene // nil if it cannot be shown
	Transition transition.Transition
	Labels     []Label

	fonts *text.Fonts
	close func()
}

// A Label is a layer, which is not wiped with the scene.
type Label struct {
	Picture *image.RGBA // this screen's part of it
	Says    string      // all of it, so that a wall's screens agree on whether it changes
}

// Close ends whatever feeds the scene, which can still be drawn. The slide may be nil.
func (s *Slide) Close() {
	if s != nil && s.close != nil {
		s.close()
	}
}

// Name returns a file's path, or else says which scene of the playlist it is.
func (r Request) Name() string { return cmp.Or(r.Item.Path, r.Entry.Name()) }

// spare reports whether a file was found in a folder.
func (r Request) spare(path string) bool { return path != "" && !r.Entry.Names(path) }

// A builder is a slide in the making.
type builder struct {
	load.Loader
	Request
	View pixels.View // which both have
	made *Slide
}

func prepare(loader load.Loader, r Request) *Slide {
	loader.View, loader.Slide, loader.Exact, loader.Replaced = r.View, r.Entry.Slide(), r.Exact, r.Entry.Replaced
	loader.Record = new(load.Record)
	b := builder{loader, r, r.View, &Slide{Request: r, Record: loader.Record}}
	b.openFonts()
	if r.Notice != nil {
		notice := r.Notice.Slide(r, b.made.fonts)
		notice.Record = b.Record
		return notice
	}
	if !b.Attempt(load.Problem{Name: r.Name(), Consequence: load.Skipped, Spare: r.spare(r.Item.Path)}, b.fill) {
		b.made.Scene = nil
	}
	return b.made
}

func (b builder) fill() (err error) {
	if !b.Attempt(load.Problem{Name: b.Slide.Background, Consequence: "using black"}, func() error {
		_, err := b.Background()
		return err
	}) {
		b.Slide = new(*b.Slide)
		b.Slide.Background = "black"
	}
	var captions []Label
	b.made.Scene, captions, err = b.scene()
	if err != nil {
		return err
	}
	b.Attempt(load.Problem{Name: b.Slide.Logo, Consequence: "left out"}, func() error {
		logo, err := b.Logo()
		if logo != nil {
			b.made.Labels = append(b.made.Labels, Label{logo, b.Slide.Logo})
		}
		return err
	})
	b.made.Labels = append(b.made.Labels, captions...)
	b.made.Transition = b.transition()
	return nil
}

// scene also returns its captions.
func (b builder) scene() (_ scene.Scene, _ []Label, err error) {
	take, shots := load.Take{}, []load.Shot{{}}
	switch {
	case b.Item.Path != "":
		take, shots, err = b.files()
	case b.Slide.Effect != nil:
		take.Scene, err = b.effect()
	default:
		take.Scene, err = b.Backdrop()
	}
	if err != nil {
		return nil, nil, err
	}
	if take.Sound != nil {
		if take.Sound.Gain = b.Slide.Gain; b.Entry.Options.Show.Loudness != 0 {
			take.Sound.Measure()
		}
	}
	captions, top := b.captions(shots)
	if b.Entry.Title != "" {
		take.Scene = b.title(take.Scene, top)
	}
	return take.Audible(), captions, nil
}

// shot returns how one of the item's files is to play.
func (b builder) shot(path string, pane image.Rectangle) load.Shot {
	seed := fnv.New64a()
	_, _ = fmt.Fprint(seed, b.Entry.Options.Show.Seed.Value, b.Place, pane.Min == image.Point{}) // a hash never fails
	return load.Shot{
		Path: path, Page: b.Item.Page, Spare: b.spare(path), Pane: pane,
		Loop: b.Entry.OwnHold, Sound: b.Slide.Sound, Length: b.Length, Seed: seed.Sum64(),
	}
}

// halves shares a stage between a pair, with a narrow gap.
func halves(stage image.Point) (first, second image.Rectangle) {
	first, second = image.Rectangle{Max: stage}, image.Rectangle{Max: stage}
	if gap := min(stage.X, stage.Y) / 240; stage.X >= stage.Y {
		first.Max.X, second.Min.X = stage.X/2-gap, stage.X/2+gap
	} else {
		first.Max.Y, second.Min.Y = stage.Y/2-gap, stage.Y/2+gap
	}
	return first, second
}

// files returns one file's scene, or a pair's, of which each drifts in its own pane.
func (b builder) files() (take load.Take, shots []load.Shot, err error) {
	first, second := halves(b.View.Stage)
	shots = []load.Shot{b.shot(b.Item.Path, first), b.shot(b.Item.Partner, second)}
	var panes [2]scene.Pane
	fill := func(i int) error {
		take, err := b.File(shots[i])
		panes[i] = scene.Pane{Scene: take.Scene, View: b.ViewOf(shots[i]), Area: shots[i].Pane}
		return err
	}
	trouble := load.Problem{Name: b.Item.Partner, Consequence: load.Skipped, Spare: shots[1].Spare}
	if b.Item.Partner == "" || first.Empty() || !b.Attempt(trouble, func() error { return fill(1) }) {
		alone := b.shot(b.Item.Path, image.Rectangle{})
		take, err = b.File(alone)
		return take, []load.Shot{alone}, err
	}
	ground, err := b.Backdrop()
	if err := cmp.Or(fill(0), err); err != nil {
		return take, nil, err
	}
	if b.Slide.Framing.Moves() {
		return load.Take{Scene: scene.NewPanes(ground, panes[:]...)}, shots, nil
	}
	scene.NewPanes(nil, panes[:]...).Draw(ground.Picture, timing.Never, 0)
	return load.Take{Scene: ground}, shots, nil
}

func (b builder) effect() (_ scene.Scene, err error) {
	if err := b.Entry.Bare(); err != nil {
		return nil, err
	}
	c := effect.Context{Span: b.Length}
	if behind := b.Loader; b.Entry.Behind != nil {
		behind.Slide = b.Entry.Behind.Slide.With(&b.Pulse)
		behind.Slide.SquarePixels, behind.Slide.Background = b.Slide.SquarePixels, ""
		c.Background, err = behind.Effect(c, b.spare)
		if err != nil {
			return nil, err
		}
	}
	c.Pictures, c.Length, c.Round = b.Entry.Faces, b.Length, int(max(0, b.Lap))
	b.Slide = b.Slide.With(&b.Pulse)
	return b.Effect(c, b.spare)
}
