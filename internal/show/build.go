package show

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/blend"
	"github.com/fxdemo/fxdemo/internal/effect"
	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/pace"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/schema"
)

// NaturalSize returns a mode's default stage. It reads the header of every
// input, so that a wrong file is reported before anything slow is done.
func NaturalSize(o *options.Options) (image.Point, error) {
	size := image.Pt(800, 600)
	if kind := o.Kind(); kind != nil {
		if size = kind.Size; o.SquarePixels {
			size.Y = size.X * 10 / 16
		}
	}
	for i, path := range o.Inputs() {
		header, err := picture.Probe(path)
		if err != nil {
			return size, withCure(path, err)
		}
		if i == 0 && o.Mode == options.Fade {
			size = header.Size
		}
	}
	return size, nil
}

// New returns a show with no scene yet, which counts in 60ths of a second.
func New(o *options.Options, size image.Point) *Show {
	return &Show{Stage: &Stage{Size: size}, Steps: pace.Hertz(60), Step: "frame", View: o.View, Loop: o.Loop}
}

// A Builder is the Source for every mode but the kiosk.
type Builder struct{ cache picture.Cache }

// Stale reports whether a file has changed since the last Build.
func (b *Builder) Stale() bool { return b.cache.Stale() }

// Build returns the show that the options describe. A file that was good at the
// last Build and is now broken keeps its good version, with a note.
func (b *Builder) Build(o *options.Options, size image.Point) (s *Show, err error) {
	s = New(o, size)
	b.cache.Kept = func(err error) { s.Notes = append(s.Notes, err.Error()+"; keeping the last good version") }
	switch kind := o.Kind(); {
	case kind != nil:
		s.Steps, s.Step, s.Scalable = kind.Steps, kind.Step, !o.Given("size")
		s.Scene, err = b.effect(o, size)
	case o.Mode == options.Fade:
		err = b.fade(s, o)
	default:
		err = b.demo(s, o)
	}
	if err != nil {
		s.Stage.Close()
		return nil, err
	}
	b.cache.Sweep()
	return s, nil
}

func (b *Builder) effect(o *options.Options, size image.Point) (Scene, error) {
	return OpenEffect(o, effect.Context{View: scene.Whole(size), Pictures: o.Paths, Cache: &b.cache, Load: picture.Load})
}

// OpenEffect returns the scene of an effect's mode.
func OpenEffect(o *options.Options, c effect.Context) (Scene, error) {
	c.SquarePixels = o.SquarePixels
	scene, err := o.Effect.Open(c)
	return moving{scene}, err
}

// LoadPicture returns a file fitted to a stage.
func LoadPicture(path string, size image.Point, fit picture.Fit) (*image.RGBA, error) {
	file, err := picture.Load(path)
	if err != nil {
		return nil, err
	}
	return file.Fit(size, fit), nil
}

func (b *Builder) fade(s *Show, o *options.Options) (err error) {
	type pictureKey struct {
		path string
		fit  picture.Fit
	}
	var ends [2]Scene
	for i, path := range o.Paths {
		img, err := picture.Remember(&b.cache, pictureKey{path, o.Fit}, []string{path}, func() (*image.RGBA, error) {
			return LoadPicture(path, s.Stage.Size, o.Fit)
		})
		if err != nil {
			return err
		}
		if ends[i], err = s.Stage.Still(img); err != nil {
			return err
		}
	}
	fade := &Fade{From: ends[0], To: ends[1], Over: o.Length}
	if fade.Wipe, err = b.wipe(o.Schemas[0], s.Stage.Size, o); err != nil {
		return err
	}
	s.play(sequence{fade}, o.Length)
	if o.Smooth {
		return nil
	}
	s.Steps, s.Step = pace.Rate{Steps: blend.Passes, Per: o.Length}, "pass"
	if o.Rate > 0 {
		s.Steps, fade.rate = pace.Hertz(o.Rate), o.Rate
		if needed := passesNeeded(fade.Wipe.schema, o.Speed); s.Steps.Step(o.Length) < needed {
			s.Notes = append(s.Notes, fmt.Sprintf("at -rate %d the fade is cut at pass %d of %d: it needs %d ms",
				o.Rate, s.Steps.Step(o.Length), needed, (needed*1000+int64(o.Rate)-1)/int64(o.Rate)))
		}
	}
	return nil
}

func (s *Show) play(fades sequence, length time.Duration) {
	s.Scene, s.FadeAt, s.Length = fades, fades.fadeAt, length
}

func passesNeeded(levels *image.Gray16, speed int) int64 {
	histogram := schema.Histogram(levels)
	darkest := slices.IndexFunc(histogram[:], func(pixels int) bool { return pixels > 0 })
	return int64(blend.NewClassic(speed).Gone(uint8(darkest)))
}

func (b *Builder) wipe(name string, size image.Point, o *options.Options) (*Wipe, error) {
	type schemaKey string
	_, builtin := options.Builtin(name)
	levels, err := picture.Remember(&b.cache, schemaKey(name), []string{name}, func() (*image.Gray16, error) { return LoadSchema(name, size) })
	if err != nil {
		return nil, err
	}
	return NewWipe(levels, builtin, o)
}
