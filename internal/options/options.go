// Package options defines every option once, for the command line, playlists,
// the inspector and the manual.
package options

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/effect"
	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/setting"
)

// A Mode is what the program was asked to do: one of these, or an effect's name.
type Mode string

// The modes, by the names of their flags.
const (
	Demo    Mode = ""
	Fade    Mode = "fade"
	Kiosk   Mode = "kiosk"
	Check   Mode = "check"
	Samples Mode = "samples"
)

// Options are the settings of one run, or of one scene of a playlist. The table
// in table.go says what each means. Change them only through Set.
type Options struct {
	Mode          Mode
	Paths         []string      // FROM and TO for a fade; else the files and folders named
	Effect        effect.Effect // in an effect's mode
	Help, Version bool

	Schemas        []string // exactly one for a fade
	Length         time.Duration
	Speed, Rate    int
	Smooth, Invert bool
	Softness       float64
	View           scene.Look
	SquarePixels   bool

	Hold, Over              time.Duration
	Shuffle, Caption, Clock bool
	Seed                    int
	Off                     setting.Hours

	Size                      image.Point
	Fit                       picture.Fit
	Fullscreen, Loop, Inspect bool
	Display, Rotate           int
	For, At                   time.Duration
	Output                    string
	Frame, FPS                int
	Sheet, Bench, Stats       bool

	Warnings []string
	given    map[string]bool
}

// New returns the defaults of a mode.
func New(mode Mode) *Options {
	o := &Options{
		Length: 5 * time.Second, Speed: 50, Softness: 0.1, View: scene.Result,
		Hold: 8 * time.Second, Over: 2 * time.Second, Fit: picture.Contain, FPS: 60, given: map[string]bool{},
	}
	if mode == Kiosk {
		o.Fullscreen, o.Smooth, o.Fit = true, true, picture.Blur
	}
	o.SetMode(mode)
	return o
}

// SetMode changes the mode and keeps the settings, as a playlist's scene does.
func (o *Options) SetMode(mode Mode) {
	o.Mode, o.Effect = mode, nil
	if kind := o.Kind(); kind != nil {
		o.Effect = kind.New()
	}
}

// Kind returns the effect that the mode names, or nil.
func (o *Options) Kind() *effect.Kind { return effect.Named(string(o.Mode)) }

// Clone returns options that can be set without changing o.
func (o *Options) Clone() *Options {
	c := *o
	c.given, c.Warnings = maps.Clone(o.given), nil
	if o.Effect != nil {
		c.Effect = o.Effect.Clone()
	}
	return &c
}

// Given reports whether the user set an option.
func (o *Options) Given(name string) bool { return o.given[name] }

// Find returns an option bound to o. An effect's are named as in "tunnel.depth".
func (o *Options) Find(name string) (Option, bool) {
	table := o.Table()
	if i := slices.IndexFunc(table, func(option Option) bool { return option.Name == name }); i >= 0 {
		return table[i], true
	}
	return Option{}, false
}

// Set gives an option its value. Only "schema" takes several; for the others a
// list is a value with commas. The error does not name the option.
func (o *Options) Set(name string, values ...string) error {
	option, ok := o.Find(name)
	if !ok {
		return errors.New("is not known")
	}
	if name == "schema" {
		o.Schemas = nil
	} else {
		values = []string{strings.Join(values, ",")}
	}
	for _, value := range values {
		if err := option.Set(value); err != nil {
			return err
		}
	}
	o.given[name] = true
	return nil
}

// EffectNames lists the NAME=VALUE settings of the mode.
func (o *Options) EffectNames() (names []string) {
	for _, s := range o.Effect.Settings() {
		names = append(names, s.Name)
	}
	return names
}

// Inputs lists the files and folders that the options name.
func (o *Options) Inputs() []string {
	inputs := slices.Clone(o.Paths)
	for _, name := range o.Schemas {
		if _, builtin := Builtin(name); !builtin {
			inputs = append(inputs, name)
		}
	}
	for _, option := range o.Table() {
		if option.IsPath() && o.Given(option.Name) {
			inputs = append(inputs, option.Get())
		}
	}
	return inputs
}

// A Misuse is a mistake on the command line, as opposed to a failure.
type Misuse struct{ error }

// Misusef formats a Misuse.
func Misusef(format string, args ...any) error { return Misuse{fmt.Errorf(format, args...)} }

// Get returns an option's value as text.
func (o *Options) Get(name string) string {
	option, _ := o.Find(name)
	return option.Get()
}

// ViewOf returns the view of a screen of that size.
func (*Options) ViewOf(screen image.Point, bgra bool) scene.View {
	return scene.View{Stage: screen, Tile: image.Rectangle{Max: screen}, BGRA: bgra}
}
