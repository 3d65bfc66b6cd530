// Package options defines every option once, for the command line, playlists,
// the inspector and the manual.
package options

import (
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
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
	Map     Mode = "map"
	Stinger Mode = "stinger"
	Gallery Mode = "gallery"
)

// An Order is how a scene's files are sorted.
type Order string

// The orders.
const (
	ByName Order = "name"
	ByDate Order = "date"
	Newest Order = "newest"
)

// Options are the settings of one run, or of one scene of a playlist. The table
// in table.go says what each means. Change them only through Set.
type Options struct {
	Mode          Mode
	Paths         []string      // FROM and TO for a fade; else the files and folders named
	Effect        effect.Effect // in an effect's mode
	Sampled       bool          // the Paths are the SamplePictures, which are built in
	Help, Version bool

	Schemas              []transition.Spec // as written, for Resolve; exactly one for a fade
	transition.Values                      // of the flags that stand in for keys
	Length               time.Duration
	Rate                 int
	Smooth, SquarePixels bool
	View                 scene.Look
	Background, Logo     string
	Against              transition.Spec // if it was given
	Cover                string          // of a stinger: a colour, or the one of its Paths
	JSON, Strict         bool

	Hold, Over                       time.Duration
	Shuffle, Caption, Clock          bool
	Seed                             int
	Off                              []calendar.Hours
	Schedule                         calendar.Schedule
	Now                              time.Time
	Resume, Sync, Screensaver        bool
	Wall                             image.Point
	Tile                             int
	Power, WindowID                  string
	Remote, Inbox, MQTT, Name        string
	HoldMusic, Clips, Pairs          bool
	Exclude                          []string
	Order                            Order
	Prefer                           calendar.Occasions
	CaptionFormat, ClockFormat, Font string
	Zoom                             float64

	Size                      image.Point
	Fit                       picture.Fit
	Fullscreen, Loop, Inspect bool
	Display, Rotate           int
	For, At                   time.Duration
	Ends                      time.Duration
	Output                    string
	Quality                   Quality
	Frame, FPS                int
	Sheet, Bench, Stats       bool

	Music          []string // files and folders
	Sound, Overlap bool
	Start, End     time.Duration // of the part of a clip that plays; an End of 0 is its own
	Volume         int

	Warnings []string
	given    map[string]bool
	beneath  *Options // without the live layer, if there is one
}

// New returns the defaults of a mode.
func New(mode Mode) *Options {
	o := &Options{
		Length: 5 * time.Second, Values: transition.Defaults(), View: scene.Result,
		Hold: 8 * time.Second, Over: 2 * time.Second, Fit: picture.Contain, FPS: 60,
		Order: ByName, Zoom: 1, Volume: 100, Quality: Normal, given: map[string]bool{},
	}
	o.Speed = 50
	if mode == Kiosk || mode == Check {
		o.Fullscreen, o.Smooth, o.Fit = true, true, picture.Blur
	}
	o.Smooth = o.Smooth || ownOptions[mode] != nil
	if mode == Stinger {
		o.Length, o.Fit = time.Second, picture.Cover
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

// EffectNames lists the NAME=VALUE settings of the mode.
func (o *Options) EffectNames() (names []string) {
	for _, s := range o.Effect.Settings() {
		names = append(names, s.Name)
	}
	return names
}

// Inputs lists the pictures, models and folders that the options name.
func (o *Options) Inputs() []string {
	inputs := slices.Clone(o.Paths)
	for _, spec := range o.Schemas {
		if spec.Path() != "" {
			inputs = append(inputs, spec.Name)
		}
	}
	if o.Given("against") && o.Against.Path() != "" {
		inputs = append(inputs, o.Against.Name)
	}
	for _, table := range [][]Option{described(), o.effectTable()} {
		for _, option := range table {
			if o.Given(option.Name) && option.NamesPicture(o.Get(option.Name)) {
				inputs = append(inputs, o.Get(option.Name))
			}
		}
	}
	return inputs
}

// A Misuse is a mistake on the command line, as opposed to a failure.
type Misuse struct{ error }

// Misusef formats a Misuse.
func Misusef(format string, args ...any) error { return Misuse{fmt.Errorf(format, args...)} }

// ViewOf returns the view of a screen of that size, which may be one of a wall.
func (o *Options) ViewOf(screen image.Point, bgra bool) pixels.View {
	view := pixels.View{Stage: screen, Tile: image.Rectangle{Max: screen}, BGRA: bgra}
	if o.Tile > 0 {
		view.Stage = image.Pt(screen.X*o.Wall.X, screen.Y*o.Wall.Y)
		view.Tile = view.Tile.Add(image.Pt((o.Tile-1)%o.Wall.X*screen.X, (o.Tile-1)/o.Wall.X*screen.Y))
	}
	return view
}

// Synced reports whether the place in the show comes from the time of day. An
// export's does only if it is told the time.
func (o *Options) Synced() bool {
	return (o.Sync || o.Mode == Kiosk && o.Given("wall")) && (o.Target() == Window || o.Given("now"))
}

// Loops reports whether a show that has an end starts again.
func (o *Options) Loops() bool { return o.Loop || o.Screensaver || o.Synced() }

// Moves reports whether a file may be played as a clip.
func (o *Options) Moves(path string) bool {
	return clip.IsVideo(path) || o.Clips && strings.EqualFold(filepath.Ext(path), ".gif")
}

// Rules returns which of a folder's files play.
func (o *Options) Rules(problem func(error)) folder.Rules {
	rules := folder.Rules{Exclude: o.Exclude, Problem: problem}
	if o.Effect == nil { // an object's faces are only pictures
		rules.Clips, rules.PDFs = o.Clips, folder.MatchedPDFs
	}
	return rules
}

// ShowsClock reports whether there is a clock. A format turns it on, unless it was turned off.
func (o *Options) ShowsClock() bool { return o.Clock || o.ClockFormat != "" && !o.Given("clock") }

// ShowsCaption is as ShowsClock.
func (o *Options) ShowsCaption() bool {
	return o.Caption || o.CaptionFormat != "" && !o.Given("caption")
}
