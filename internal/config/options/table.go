package options

import (
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// An Option is a setting, and where it may be given.
type Option struct {
	setting.Setting
	Group string // its heading in the manual
	Modes []Mode // nil for every mode that draws
	Use   Use
	Sets  string // the option that Next's text is for, if it is another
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

// NamesPicture reports whether a value of the option is the path of a picture or a model.
func (option Option) NamesPicture(value string) bool {
	_, isColour := setting.ParseColour(value)
	return option.Arg == "PICTURE" || option.Name == shapeOption && model.IsName(value) ||
		option.Name == "background" && !isColour && checkBackground(value) == nil
}

const shapeOption = "quad3d.shape"

// IsModel reports whether a path is that of the effect's model.
func (o *Options) IsModel(path string) bool {
	return o.Given(shapeOption) && o.Get(shapeOption) == path
}

// NamesPath reports whether a value of the option is any path.
func (option Option) NamesPath(value string) bool {
	return option.NamesPicture(value) || option.Arg == "FILE" || option.Name == "music" ||
		option.Name == "schema" && transition.IsFile(value)
}

// ownOptions are all that apply to the modes that take only a few.
var ownOptions = map[Mode][]string{
	Map: {"o", "size", "invert"},
	Stinger: append([]string{"MS", "o", "size", "fps", "quality", "at", "frame", "fit", "background", "smooth"},
		keyFlags...),
	Gallery: append([]string{
		"smooth", "view", "fit", "background", "over", "exclude", "size", "for", "fullscreen", "display", "stats",
		"o", "at", "frame", "sheet", "fps", "quality", "bench",
	}, keyFlags...),
}

// AppliesTo reports whether the option means anything in a mode.
func (option Option) AppliesTo(mode Mode) bool {
	if names, ok := ownOptions[mode]; ok {
		return slices.Contains(names, option.Name)
	}
	return slices.Contains(option.Modes, mode) || option.Modes == nil && mode != Check && mode != Samples
}

// Table returns every option, bound to o.
func (o *Options) Table() []Option {
	var table []Option
	var group string
	add := func(name, arg string, value setting.Value, modes []Mode, use Use, help string) {
		table = append(table, Option{setting.Setting{Name: name, Arg: arg, Help: help, Value: value}, group, modes, use, ""})
	}
	duration := func(variable *time.Duration, least time.Duration) setting.Value {
		return setting.Duration(variable, least, func(warning string) { o.Warnings = append(o.Warnings, warning) })
	}
	on := setting.Bool
	fade, kiosk, fading := []Mode{Fade}, []Mode{Kiosk}, []Mode{Demo, Fade, Kiosk}
	checked := []Mode{Kiosk, Check} // what changes which scenes there are, or their words
	everywhere := []Mode{Demo, Fade, Kiosk, Check}
	for _, kind := range effect.Kinds {
		everywhere = append(everywhere, Mode(kind.Name))
	}
	const perScene = Flag | Top | PerScene | Pictorial
	key := func(name string, modes []Mode) {
		table = append(table, Option{o.keyFlag(name), group, modes, perScene | Live, ""})
	}

	group = "Fades"
	add("MS", "D", duration(&o.Length, time.Millisecond), fade, 0, "how long the fade lasts")
	add("SPEED", "N", setting.Int(&o.Speed, 1, 255, 1), fade, Live, "the classic law's speed, from 1 (fast) to 255 (slow)")
	add("smooth", "", on(&o.Smooth), []Mode{Demo, Fade, Kiosk, Check}, Flag|Top|Live|Pictorial,
		"a soft edge that travels for the whole time, in place of the classic law")
	key("softness", fading)
	key("invert", fading)
	key("edge", []Mode{Fade, Kiosk})
	key("tiles", []Mode{Fade, Kiosk})
	key("ease", []Mode{Fade, Kiosk})
	add("rate", "N", setting.Int(&o.Rate, 1, 100_000, 1), fade, Flag|Pictorial,
		"classic passes a second; MS then only cuts the fade or holds its end")
	add("view", "V", o.view(scene.Result, scene.Alpha, scene.Matte, scene.Schema, scene.From, scene.To),
		fading, Flag|Live|Pictorial,
		"result, alpha (white where FROM shows), matte (white where TO does), schema, from, to, or with -against difference")

	group = "Check"
	add("against", "TRANSITION", o.against(), fade, Flag|Pictorial,
		"the right half of the stage uses this one; -view difference shows where the two differ")
	add("strict", "", on(&o.Strict), []Mode{Check}, Flag, "a warning ends with status 1 too")
	add("json", "", on(&o.JSON), []Mode{Check}, Flag, "print the report as one JSON object")

	group = "Kiosk"
	add("hold", "D", o.hold(duration(&o.Hold, 0)), checked, perScene,
		"how long each scene stays; or music, for a lap as long as the -music")
	add("over", "D", duration(&o.Over, 0), checked, perScene, "how long each fade takes")
	add("schema", "S", o.schemas(), checked, perScene|Live, "a TRANSITION, a set or a folder of schemas; may be repeated")
	add("shuffle", "", on(&o.Shuffle), kiosk, Flag|Top|Pictorial, "each scene once a lap, in place of name order")
	add("seed", "N", setting.Int(&o.Seed, math.MinInt, math.MaxInt, 1), kiosk, Flag|Top|Pictorial,
		"repeat a shuffled order, or choose other drifts")
	add("order", "name|date|newest", setting.Choice(&o.Order, ByName, ByDate, Newest), checked, perScene,
		"by name, the oldest first, or the newest")
	add("prefer", "recent,anniversary", occasions(&o.Prefer), checked, perScene,
		"pictures from the last 14 days, or from about this day in earlier years, take one slot in three")
	add("clips", "", on(&o.Clips), checked, perScene, "folders also give their videos, and their GIFs move")
	glob := func(glob *string) setting.Value { return setting.Checked(glob, checkGlob) }
	add("exclude", "GLOB", setting.List(&o.Exclude, glob),
		[]Mode{Kiosk, Check, "quad3d"}, perScene, "leave out files and folders of this name or path; may be repeated")
	add("pairs", "", on(&o.Pairs), checked, perScene,
		"two upright pictures running share a wide stage, and two wide ones a tall stage")
	add("zoom", "Z", setting.Float(&o.Zoom, 1, 2, 0.05), kiosk, perScene|Live,
		"pictures drift, zooming between 1 and Z; 1.15 is gentle")

	group = "Sound"
	add("music", "FILE|FOLDER", setting.List(&o.Music, setting.Path), everywhere, Flag|Top,
		"songs, which fade into one another and go round; may be repeated")
	add("sound", "", on(&o.Sound), checked, perScene,
		"clips keep their sound, and music drops by 12 dB under it; implies -overlap")
	add("overlap", "", on(&o.Overlap), checked, perScene,
		"a clip keeps moving through its fade out, which starts before it ends")
	add("start", "D", duration(&o.Start, 0), kiosk, PerScene, "a scene's key: its clips play from here")
	add("end", "D", duration(&o.End, time.Millisecond), kiosk, PerScene, "a scene's key: and up to here")
	add("volume", "N", setting.Int(&o.Volume, 0, 100, 5), nil, Flag|Top|Windowed, "in a window, from 0 to 100")

	group = "Words"
	add("caption", "", on(&o.Caption), checked, perScene, "show each picture's name")
	add("caption-format", "F", setting.Checked(&o.CaptionFormat, checkCaption), checked, perScene,
		"captions made of {name}, {folder}, {title}, {place}, {ago}, {date} and {date:%d.%m.%Y}")
	add("clock", "", on(&o.Clock), kiosk, perScene, "show the time of day")
	add("clock-format", "F", setting.Checked(&o.ClockFormat, checkClock), checked, perScene,
		"a clock in this strftime format, such as %I:%M %p")
	add("font", "FILE", setting.Path(&o.Font), checked, perScene, "the first choice for all text")

	group = "Alone"
	add("off", "HOURS", hours(&o.Off), checked, Flag|Top,
		"black and idle then, as in 23:00-07:00, sun or mon-fri 19:00-08:00; may be repeated")
	add("when", "HOURS", hours(&o.Schedule.When), kiosk, PerScene, "a scene's key: it plays only then; one or a list")
	add("from", "DATE", date(&o.Schedule.From), kiosk, PerScene, "a scene's key: its first day")
	add("until", "DATE", date(&o.Schedule.Until), kiosk, PerScene, "a scene's key: its last day")
	add("now", "TIME", moment(&o.Now), everywhere, Flag, `start as if the clock said so, as in "2026-12-24 07:30"`)
	add("resume", "", on(&o.Resume), kiosk, Flag|Top|Windowed,
		"go on from where the last run of this show stopped, unless -sync or -wall gives the place")
	add("sync", "", on(&o.Sync), nil, Flag|Top, "take the place in the show from the clock alone, so that screens agree")
	add("wall", "COLSxROWS", wall(&o.Wall), nil, Flag|Top|Pictorial,
		"the stage is this many screens; in a kiosk it implies -sync")
	add("tile", "N", setting.Int(&o.Tile, 1, 10_000, 1), nil, Flag|Pictorial,
		"which screen of the wall this is, from 1 in reading order")
	add("power", "PROGRAM", setting.Path(&o.Power), kiosk, Flag|Windowed,
		"run it with off when the screen sleeps, and with on when it wakes and on leaving")
	add("screensaver", "", on(&o.Screensaver), nil, Flag|Windowed,
		"fullscreen until a key or the pointer; or in the window $XSCREENSAVER_WINDOW")
	add("window-id", "ID", setting.Path(&o.WindowID), nil, Flag|Windowed,
		"the X window for -screensaver, as xscreensaver's settings pass it")

	group = "Remote"
	add("remote", "[HOST]:PORT", setting.Checked(&o.Remote, checkAddress), kiosk, Flag|Windowed,
		"serve the page and the API there")
	add("inbox", "FOLDER", setting.Path(&o.Inbox), kiosk, Flag|Windowed, "uploads are allowed, go here, and play")
	add("mqtt", "URL", setting.Checked(&o.MQTT, checkBroker), kiosk, Flag|Windowed,
		"join this broker, as mqtt://USER@HOST or mqtts://")
	add("name", "NAME", setting.Checked(&o.Name, checkName), kiosk, Flag|Windowed,
		"what the page and the broker call this screen, in place of the host's name")

	group = "Stage"
	add("size", "WxH", setting.Size(&o.Size), everywhere, Flag|Top|Pictorial, "the stage's size, before any rotation")
	add("fit", "F", setting.Choice(&o.Fit, picture.Contain, picture.Cover, picture.Stretch, picture.Blur, picture.Auto),
		fading, perScene|Live, "how a picture meets the stage: contain, cover, stretch, blur, "+
			"or auto (cover if that crops under 15%, else blur)")
	add("background", "COLOUR|PICTURE", o.background(), []Mode{Fade, Kiosk, "quad3d"}, perScene|Live,
		"behind 3D objects and turns, titles, and a contained picture")
	add("logo", "PICTURE", setting.Path(&o.Logo), nil, perScene,
		"in the top left corner, at most an eighth of the stage high")
	add("square-pixels", "", on(&o.SquarePixels), []Mode{"tunnel", Demo, Kiosk}, perScene,
		"show the tunnel at 16:10, not 4:3")
	add("rotate", "90|180|270", rotation(&o.Rotate), nil, Flag|Top|Pictorial, "turn everything clockwise")
	add("for", "D", duration(&o.For, time.Millisecond), nil, Flag, "stop after this long")
	add("loop", "", on(&o.Loop), nil, Flag, "start again at the end")

	group = "Window"
	add("fullscreen", "", on(&o.Fullscreen), nil, Flag|Top|Windowed,
		"fill the display; -fullscreen=false puts a kiosk in a window")
	add("display", "N", setting.Int(&o.Display, 0, 999, 1), nil, Flag|Top|Windowed, "which display, counting from 0")
	add("inspect", "", on(&o.Inspect), nil, Flag|Windowed, "start paused with the inspector, and stay open")
	add("stats", "", on(&o.Stats), nil, Flag|Windowed, "on leaving, print what frames cost and how many were late")

	group = "Output"
	add("o", "PATH", setting.Path(&o.Output), nil, Flag,
		"no window: write .png, .bmp, a sequence such as f%04d.png, .gif, .mp4, .webm or .mkv; for -gallery, .html too")
	add("frame", "N", setting.Int(&o.Frame, 0, math.MaxInt32, 1), nil, Flag,
		"one picture: a classic pass, a tunnel retrace, or else a 60th of a second")
	add("at", "D", duration(&o.At, 0), nil, Flag, "one picture: this moment")
	add("sheet", "", on(&o.Sheet), nil, Flag, "one picture: a contact sheet of the whole scene")
	add("fps", "N", setting.Int(&o.FPS, 1, 1000, 1), nil, Flag,
		"frames a second; with a clip in -fade its own; in a GIF 25, and up to 50")
	add("ends", "D", duration(&o.Ends, 0), everywhere, Flag|Top,
		"start from black and end in black, over this long each; 0 for a plain start and end")
	add("quality", "draft|normal|best", setting.Choice(&o.Quality, Draft, Normal, Best), nil, Flag,
		"of a video: draft is the quickest to make")
	add("bench", "", on(&o.Bench), nil, Flag, "draw every frame flat out, and print what they cost")

	return append(table, o.effectTable()...)
}

// effectTable returns the part of the Table that is the effect's.
func (o *Options) effectTable() (table []Option) {
	if o.Effect != nil {
		for _, s := range o.Effect.Settings() {
			s.Name = string(o.Mode) + "." + s.Name
			table = append(table, Option{s, string(o.Mode), []Mode{o.Mode}, PerScene | Live | Pictorial, ""})
		}
	}
	return table
}
