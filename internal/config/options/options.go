// Package options defines every option once, for the command line, playlists, the studio and the manual.
// It resolves them into a few plain values, one for each part of the program. So only it, the playlist and
// the command know of modes and flags.
package options

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/monitor"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A Mode is what the program was asked to do: one of these, or an effect's name.
type Mode string

// The modes, by the names of their flags.
const (
	DemoMode    Mode = ""
	FadeMode    Mode = "fade"
	KioskMode   Mode = "kiosk"
	CheckMode   Mode = "check"
	SamplesMode Mode = "samples"
	MapMode     Mode = "map"
	StingerMode Mode = "stinger"
	GalleryMode Mode = "gallery"
)

// Options are the settings of one run, or of one scene of a playlist. The table in table.go says what each
// means. Change them only through Set.
type Options struct {
	Mode          Mode
	Paths         []string // FROM and TO for a fade, and a stinger's cover; else the files and folders named
	Help, Version bool
	Warnings      []string

	Slide  Slide
	Fade   Fade
	Show   Show
	Stage  Stage
	Window Window
	Export Export
	Remote Remote
	Review Review

	sync, loop bool // as they were given; other settings imply them too
	given      map[string]bool
	beneath    *Options // without the live layer, if there is one
}

// New returns the defaults of a mode.
func New(mode Mode) *Options {
	o := &Options{Stage: Stage{Retro: monitor.None}, given: map[string]bool{}}
	o.Slide = Slide{
		Keys: transition.OfFile(""), Speed: 50, View: scene.Result, Fit: picture.Contain, Framing: scene.Unframed,
		Hold: 8 * time.Second, Over: 2 * time.Second, Order: ByName,
	}
	o.Fade.Length, o.Show.Volume, o.Export.FPS.Value, o.Export.Quality = 5*time.Second, 100, 60, Normal
	o.Stage.Natural, o.Slide.Smooth.Value = image.Pt(1920, 1080), mode != DemoMode && mode != FadeMode
	switch mode {
	case DemoMode:
		o.Stage.Natural, o.Slide.Fit = image.Pt(800, 600), picture.Cover
	case FadeMode:
		o.Stage.Natural = image.Point{}
	case KioskMode, CheckMode:
		o.Window.Fullscreen, o.Slide.Fit = true, picture.Blur
	case StingerMode:
		o.Fade.Length, o.Slide.Fit, o.Export.Alpha = time.Second, picture.Cover, true
	case GalleryMode: // a tile's size is rounded, so that contain would leave a thin bar
		o.Stage.Natural, o.Slide.Fit, o.loop = image.Pt(1440, 900), picture.Auto, true
	}
	o.SetMode(mode)
	return o
}

// SetMode changes the mode and keeps the settings, as a playlist's scene does.
func (o *Options) SetMode(mode Mode) {
	o.Mode, o.Slide.Effect, o.Slide.Kind = mode, nil, effect.Named(string(mode))
	if o.Slide.Kind != nil {
		o.Slide.Effect = o.Slide.Kind.New()
	}
	o.resolve()
}

// Clone returns options that can be set without changing o.
func (o *Options) Clone() *Options {
	c := *o
	c.given, c.Warnings, c.Paths = maps.Clone(o.given), nil, slices.Clip(o.Paths)
	if o.Slide.Effect != nil {
		c.Slide.Effect = o.Slide.Effect.Clone()
	}
	return &c
}

// Given reports whether the user set an option.
func (o *Options) Given(name string) bool { return o.given[name] }

// Get returns an option's value as text.
func (o *Options) Get(name string) string { return o.Option(name).Of(o).Get() }

// Set gives an option its value. Only a list takes several; for the others they are one value with commas.
// The error does not name the option.
func (o *Options) Set(name string, texts ...string) error {
	option := o.Option(name)
	if option == nil {
		return errors.New("is not known")
	}
	value := option.Of(o)
	if value.Clear != nil {
		value.Clear()
	} else {
		texts = []string{strings.Join(texts, ",")}
	}
	for _, text := range texts {
		if err := value.Set(text); err != nil {
			return err
		}
		if value.Doubt != nil && value.Doubt(text) != "" {
			o.Warnings = append(o.Warnings, value.Doubt(text))
		}
	}
	o.given[name] = true
	o.resolve()
	return nil
}

// resolve works out what follows from several settings.
func (o *Options) resolve() {
	o.Export.Target = o.target()
	if o.Export.Target == ToGIF && !o.given["fps"] {
		o.Export.FPS = setting.Optional[int]{Value: 25, Given: true}
	}
	// An export follows the clock only if it is told the time.
	inStep := o.sync || o.Mode == KioskMode && o.given["wall"]
	o.Show.Synced = inStep && (o.Export.Target == ToWindow || o.given["now"])
	o.Show.Loops = o.loop || o.Window.Screensaver || o.Show.Synced
	if kind := o.Slide.Kind; kind != nil {
		o.Stage.Natural = kind.Size
		if o.Slide.SquarePixels {
			o.Stage.Natural.Y = kind.Size.X * 10 / 16
		}
	}
}

// Named lists the files and folders that the settings name as inputs. The Paths are not among them.
func (o *Options) Named() (paths []string) {
	for _, name := range slices.Sorted(maps.Keys(o.given)) {
		option := o.Option(name)
		if option == nil || !option.Use.Has(Pictorial) {
			continue
		}
		if value := option.Of(o); name != "schema" && value.IsPath != nil && value.IsPath(value.Get()) {
			paths = append(paths, value.Get())
		}
	}
	for _, spec := range o.transitions() {
		paths = append(paths, spec.Paths()...)
	}
	return paths
}

// A Misuse is a mistake on the command line, as opposed to a failure.
type Misuse struct{ error }

// Misusef formats a Misuse.
func Misusef(format string, args ...any) error { return Misuse{fmt.Errorf(format, args...)} }
