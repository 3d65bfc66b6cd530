package options

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/schema"
	"github.com/fxdemo/fxdemo/internal/setting"
)

// An Option is a setting, and where it may be given.
type Option struct {
	setting.Setting
	Group string // its heading in the manual
	Modes []Mode // nil for every mode that draws
	Use   Use
}

// A Use is a set of facts about an option.
type Use uint8

// The facts.
const (
	Flag      Use = 1 << iota // it is written -NAME
	Top                       // it may stand at the top of a playlist
	PerScene                  // and in a playlist's scene
	Live                      // the inspector changes it
	Windowed                  // it needs a window
	Pictorial                 // it changes what a frame looks like
)

// Has reports whether all of facts hold.
func (u Use) Has(facts Use) bool { return u&facts == facts }

// IsPath reports whether the option names a picture.
func (option Option) IsPath() bool { return option.Arg == "PICTURE" }

// AppliesTo reports whether the option means anything in a mode.
func (option Option) AppliesTo(mode Mode) bool {
	return slices.Contains(option.Modes, mode) || option.Modes == nil && mode != Check && mode != Samples
}

// Table returns every option, bound to o.
func (o *Options) Table() []Option {
	var table []Option
	var group string
	add := func(name, arg string, value setting.Value, modes []Mode, use Use, help string) {
		table = append(table, Option{setting.Setting{Name: name, Arg: arg, Help: help, Value: value}, group, modes, use})
	}
	duration := func(variable *time.Duration, least time.Duration) setting.Value {
		return setting.Duration(variable, least, func(warning string) { o.Warnings = append(o.Warnings, warning) })
	}
	on := setting.Bool
	fade, kiosk, fading := []Mode{Fade}, []Mode{Kiosk}, []Mode{Demo, Fade, Kiosk}
	const perScene = Flag | Top | PerScene | Pictorial

	group = "Fades"
	add("MS", "D", duration(&o.Length, time.Millisecond), fade, 0, "how long the fade lasts")
	add("SPEED", "N", setting.Int(&o.Speed, 1, 255, 1), fade, Live, "the classic law's speed, from 1 (fast) to 255 (slow)")
	add("smooth", "", on(&o.Smooth), fading, Flag|Top|Live|Pictorial, "a soft edge that travels for the whole time, in place of the classic law")
	add("softness", "S", setting.Float(&o.Softness, 0, 1, 0.02), fading, perScene|Live, "the width of the smooth edge, from 0 (hard) to 1")
	add("invert", "", on(&o.Invert), fading, perScene|Live, "dark goes first, as in Kdenlive, MLT and OBS")
	add("rate", "N", setting.Int(&o.Rate, 1, 100_000, 1), fade, Flag|Pictorial, "classic passes a second; MS then only cuts the fade or holds its end")
	add("view", "V", setting.Choice(&o.View, scene.Result, scene.Alpha, scene.Schema, scene.From, scene.To), fading, Flag|Live|Pictorial, "result, alpha (white where FROM shows), schema, from or to")

	group = "Kiosk"
	add("hold", "D", duration(&o.Hold, 0), kiosk, perScene, "how long each scene stays")
	add("over", "D", duration(&o.Over, 0), kiosk, perScene, "how long each fade takes")
	add("schema", "S", o.schemas(), kiosk, perScene|Live, "builtin:NAME, a file or a folder of schemas; may be repeated")
	add("shuffle", "", on(&o.Shuffle), kiosk, Flag|Top|Pictorial, "each scene once a lap, in place of name order")
	add("seed", "N", setting.Int(&o.Seed, math.MinInt, math.MaxInt, 1), kiosk, Flag|Top|Pictorial, "repeat a shuffled order")
	add("caption", "", on(&o.Caption), kiosk, perScene, "show each picture's name")
	add("clock", "", on(&o.Clock), kiosk, perScene, "show the time of day")
	add("off", "HH:MM-HH:MM", setting.TimeRange(&o.Off), kiosk, Flag|Top|Windowed, "black and idle between these local times")

	group = "Stage"
	add("size", "WxH", setting.Size(&o.Size), nil, Flag|Top|Pictorial, "the stage's size, before any rotation")
	add("fit", "F", setting.Choice(&o.Fit, picture.Contain, picture.Cover, picture.Stretch, picture.Blur), fading, perScene|Live, "how a picture meets the stage: contain, cover, stretch or blur")
	add("square-pixels", "", on(&o.SquarePixels), []Mode{"tunnel", Demo, Kiosk}, perScene, "show the tunnel at 16:10, not 4:3")
	add("rotate", "90|180|270", rotation(&o.Rotate), nil, Flag|Top|Pictorial, "turn everything clockwise")
	add("for", "D", duration(&o.For, time.Millisecond), nil, Flag, "stop after this long")
	add("loop", "", on(&o.Loop), nil, Flag, "start again at the end")

	group = "Window"
	add("fullscreen", "", on(&o.Fullscreen), nil, Flag|Top|Windowed, "fill the display; -fullscreen=false puts a kiosk in a window")
	add("display", "N", setting.Int(&o.Display, 0, 999, 1), nil, Flag|Top|Windowed, "which display, counting from 0")
	add("inspect", "", on(&o.Inspect), nil, Flag|Windowed, "start paused with the inspector, and stay open")
	add("stats", "", on(&o.Stats), nil, Flag|Windowed, "on leaving, print what frames cost and how many were late")

	group = "Output"
	add("o", "PATH", setting.Path(&o.Output), nil, Flag, "no window: write .png, .bmp, a sequence such as f%04d.png, .gif, .mp4, .webm or .mkv")
	add("frame", "N", setting.Int(&o.Frame, 0, math.MaxInt32, 1), nil, Flag, "one picture: a classic pass, a tunnel retrace, or else a 60th of a second")
	add("at", "D", duration(&o.At, 0), nil, Flag, "one picture: this moment")
	add("sheet", "", on(&o.Sheet), nil, Flag, "one picture: a contact sheet of the whole scene")
	add("fps", "N", setting.Int(&o.FPS, 1, 1000, 1), nil, Flag, "frames a second; in a GIF 25, and up to 50")
	add("bench", "", on(&o.Bench), nil, Flag, "draw every frame flat out, and print what they cost")

	if o.Effect != nil {
		for _, s := range o.Effect.Settings() {
			s.Name = string(o.Mode) + "." + s.Name
			table = append(table, Option{s, string(o.Mode), []Mode{o.Mode}, PerScene | Live | Pictorial})
		}
	}
	return table
}

// Builtin returns the name in "builtin:NAME", if a schema is written so.
func Builtin(schemaName string) (string, bool) { return strings.CutPrefix(schemaName, schema.Prefix) }

// schemas adds to the list at each Set.
func (o *Options) schemas() setting.Value {
	return setting.Value{
		Set: func(text string) error {
			if name, ok := Builtin(text); text == "" || ok && !slices.Contains(schema.Names(), name) {
				return fmt.Errorf("cannot be %q: the built-ins are %s", text, strings.Join(schema.Names(), ", "))
			}
			o.Schemas = append(o.Schemas, text)
			return nil
		},
		Get: func() string { return strings.Join(o.Schemas, ", ") },
		Next: func(steps int) string {
			name, _ := Builtin(cmp.Or(o.Schemas...))
			return schema.Prefix + setting.Cycle(schema.Names(), name, steps)
		},
	}
}

func rotation(degrees *int) setting.Value {
	return setting.Of(degrees, "0, 90, 180 or 270", func(text string) (int, bool) {
		n, err := strconv.Atoi(text)
		return n, err == nil && n >= 0 && n < 360 && n%90 == 0
	}, strconv.Itoa)
}

// IsFile reports whether a schema's name is a path.
func IsFile(schemaName string) bool {
	_, builtin := Builtin(schemaName)
	return !builtin
}
