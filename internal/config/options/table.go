package options

import (
	"math"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/monitor"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/media/text"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

type value = setting.Value

func table() []Group {
	in := func(modes ...Mode) []Mode { return modes }
	and := func(some []Mode, more ...Mode) []Mode { return slices.Concat(some, more) }
	fade, kiosk, playing := in(FadeMode), in(KioskMode), in(DemoMode, FadeMode, KioskMode)
	fading, styled := and(playing, GalleryMode), in(FadeMode, KioskMode, GalleryMode, StingerMode)
	checked := in(KioskMode, CheckMode) // for what changes which scenes there are, or their words
	timed := checked
	for _, kind := range effect.Kinds {
		playing, timed = append(playing, Mode(kind.Name)), and(timed, Mode(kind.Name))
	}
	windowed, audible := and(playing, GalleryMode), and(playing, CheckMode, StingerMode)
	drawing := and(windowed, StingerMode)
	const perScene = Flag | Top | PerScene | Pictorial

	return []Group{
		{"Fades", []*Option{
			{"MS", "D", in(FadeMode, StingerMode), Live, "how long the fade lasts",
				func(o *Options) value { return setting.Duration(&o.Fade.Length, time.Millisecond) }},
			{"SPEED", "N", fade, Live, "the classic law's speed, from 1 (fast) to 255 (slow)",
				func(o *Options) value { return setting.Int(&o.Slide.Speed, 1, 255, 1) }},
			{"smooth", "", and(fading, CheckMode, StingerMode), Flag | Top | Live | Pictorial,
				"a soft edge that travels for the whole time, in place of the classic law",
				func(o *Options) value { return optional(&o.Slide.Smooth) }},
			defaultKey("softness", and(fading, StingerMode)),
			defaultKey("invert", and(fading, StingerMode, MapMode)),
			defaultKey("edge", styled),
			defaultKey("tiles", styled),
			defaultKey("ease", styled),
			{"rate", "N", fade, Flag | Pictorial, "classic passes a second; MS then only cuts the fade or holds its end",
				func(o *Options) value { return setting.Int(&o.Fade.Rate, 1, 100_000, 1) }},
			{"view", "V", fading, Flag | Live | Pictorial,
				"result, alpha (white where FROM shows), matte (white where TO does), schema, from, to, " +
					"or with -against difference",
				(*Options).view},
		}},
		{"Check", []*Option{
			{"against", "TRANSITION", fade, Flag | Pictorial,
				"the right half of the stage uses this one; -view difference shows where the two differ",
				(*Options).against},
			{"strict", "", in(CheckMode), Flag, "a warning ends with status 1 too",
				func(o *Options) value { return setting.Bool(&o.Review.Strict) }},
			{"json", "", in(CheckMode), Flag, "print the report as one JSON object",
				func(o *Options) value { return setting.Bool(&o.Review.JSON) }},
		}},
		{"Kiosk", []*Option{
			{"hold", "D", and(checked, StingerMode), perScene | Live,
				"how long each scene stays; or music, for a lap as long as the -music; a stinger stays for a fifth",
				(*Options).hold},
			{"beats", "N", checked, perScene | Live,
				"in place of -hold, each scene lasts N beats, and the middle of each fade falls on one",
				(*Options).beats},
			{"over", "D", and(checked, GalleryMode), perScene | Live, "how long each fade takes",
				func(o *Options) value { return setting.Duration(&o.Slide.Over, 0) }},
			{"schema", "S", checked, perScene | Live, "a TRANSITION, a set or a folder of schemas; may be repeated",
				(*Options).schemas},
			{"shuffle", "", kiosk, Flag | Top | Live | Pictorial, "each scene once a lap, in place of name order",
				func(o *Options) value { return setting.Bool(&o.Show.Shuffle) }},
			{"seed", "N", kiosk, Flag | Top | Pictorial, "repeat a shuffled order, or choose other drifts",
				func(o *Options) value {
					return setting.Int(&o.Show.Seed.Value, math.MinInt, math.MaxInt, 1).Marking(&o.Show.Seed.Given)
				}},
			{"order", "name|date|newest", checked, perScene, "by name, the oldest first, or the newest",
				func(o *Options) value { return setting.Choice(&o.Slide.Order, ByName, ByDate, Newest) }},
			{"prefer", "recent,anniversary", checked, perScene,
				"pictures from the last 14 days, or from about this day in earlier years, take one slot in three",
				func(o *Options) value { return occasions(&o.Slide.Prefer) }},
			{"clips", "", checked, perScene, "folders also give their videos, and their GIFs move",
				func(o *Options) value { return setting.Bool(&o.Slide.Clips) }},
			{"exclude", "GLOB", and(checked, "quad3d", GalleryMode), perScene,
				"leave out files and folders of this name or path; may be repeated",
				func(o *Options) value { return setting.List(&o.Slide.Exclude, glob) }},
			{"pairs", "", checked, perScene, "two upright pictures running share a wide stage, and two wide ones a tall stage",
				func(o *Options) value { return setting.Bool(&o.Slide.Pairs) }},
			{"zoom", "Z", kiosk, perScene | Live,
				"photos drift, zooming between 1 and Z, where 1.15 is gentle; A..B takes photos and clips from A to B",
				func(o *Options) value { return zoom(&o.Slide.Framing) }},
			{"focus", "X,Y", kiosk, PerScene,
				"a scene's key: the point, from 0,0 at the top left to 1,1, that a crop or a zoom keeps nearest the middle; " +
					"X,Y..X,Y pans",
				func(o *Options) value { return focus(&o.Slide.Framing) }},
		}},
		{"Sound", []*Option{
			{"music", "FILE|FOLDER", audible, Flag | Top,
				"songs or .m3u lists; may be repeated",
				func(o *Options) value { return setting.List(&o.Show.Music, setting.Path) }},
			{"music-start", "D", audible, Flag | Top, "the first song plays from here",
				func(o *Options) value { return setting.Duration(&o.Show.MusicStart, 0) }},
			{"bpm", "N", timed, Flag | Top, "the tempo, in place of the one that is found; it needs no music",
				func(o *Options) value { return orZero(&o.Show.BPM, 20, 400) }},
			{"loudness", "LUFS", audible, Flag | Top, "bring each song and clip to this loudness, as in -16",
				func(o *Options) value { return orZero(&o.Show.Loudness, -60, -5) }},
			{"gain", "DB", kiosk, PerScene, "a scene's key: its clips are this much louder, after any levelling",
				func(o *Options) value { return setting.Float(&o.Slide.Gain, -60, 40, 1) }},
			{"sound", "", checked, perScene, "clips keep their sound, and music drops by 12 dB under it; implies -overlap",
				func(o *Options) value { return setting.Bool(&o.Slide.Sound) }},
			{"overlap", "", checked, perScene, "a clip keeps moving through its fade out, which starts before it ends",
				func(o *Options) value { return optional(&o.Slide.Overlap) }},
			{"start", "D", kiosk, PerScene, "a scene's key: its clips play from here",
				func(o *Options) value { return setting.Duration(&o.Slide.Start, 0) }},
			{"end", "D", kiosk, PerScene, "a scene's key: and up to here",
				func(o *Options) value { return setting.Duration(&o.Slide.End, time.Millisecond) }},
			{"volume", "N", playing, Flag | Top | Windowed, "in a window, from 0 to 100",
				func(o *Options) value { return setting.Int(&o.Show.Volume, 0, 100, 5) }},
		}},
		{"Words", []*Option{
			{"caption", "", checked, perScene | Live, "show each picture's name",
				func(o *Options) value { return optional(&o.Slide.Caption) }},
			{"caption-format", "F", checked, perScene,
				"captions made of {name}, {folder}, {title}, {place}, {ago}, {date} and {date:%d.%m.%Y}",
				func(o *Options) value { return setting.Checked(&o.Slide.CaptionFormat, checkCaption) }},
			{"clock", "", kiosk, perScene, "show the time of day",
				func(o *Options) value { return optional(&o.Slide.Clock) }},
			{"clock-format", "F", checked, perScene, "a clock in this strftime format, such as %I:%M %p",
				func(o *Options) value { return setting.Checked(&o.Slide.ClockFormat, checkClock) }},
			{"font", "FILE", checked, perScene, "the first choice for all text",
				func(o *Options) value { return setting.Path(&o.Slide.Font) }},
			{"title-style", "panel|plain|chrome", kiosk, Top | PerScene,
				"a playlist's key: plain is large type with a soft shadow; by default chrome over an effect, and else panel",
				func(o *Options) value {
					return setting.Choice(&o.Slide.Title.Style, text.OnPanel, text.Plain, text.Chrome)
				}},
			{"title-at", "top|middle|bottom", kiosk, Top | PerScene,
				"a playlist's key: by default the bottom over a 3D object, and else the middle",
				func(o *Options) value { return setting.Choice(&o.Slide.Title.At, text.Top, text.Middle, text.Bottom) }},
			{"title-colour", "COLOUR", kiosk, Top | PerScene, "a playlist's key: the ink of titles, or the hue of their chrome",
				func(o *Options) value { return colour(&o.Slide.Title.Colour) }},
		}},
		{"Alone", []*Option{
			{"off", "HOURS", checked, Flag | Top,
				"black and idle then, as in 23:00-07:00, sun or mon-fri 19:00-08:00; may be repeated",
				func(o *Options) value { return hours(&o.Show.Off) }},
			{"when", "HOURS", kiosk, PerScene, "a scene's key: it plays only then; one or a list",
				func(o *Options) value { return hours(&o.Slide.Schedule.When) }},
			{"from", "DATE", kiosk, PerScene, "a scene's key: its first day",
				func(o *Options) value { return date(&o.Slide.Schedule.From) }},
			{"until", "DATE", kiosk, PerScene, "a scene's key: its last day",
				func(o *Options) value { return date(&o.Slide.Schedule.Until) }},
			{"now", "TIME", and(playing, CheckMode), Flag, `start as if the clock said so, as in "2026-12-24 07:30"`,
				func(o *Options) value { return moment(&o.Show.Now) }},
			{"resume", "", kiosk, Flag | Top | Windowed | AtStart,
				"go on from where the last run of this show stopped, unless -sync or -wall gives the place",
				func(o *Options) value { return setting.Bool(&o.Show.Resume) }},
			{"sync", "", playing, Flag | Top | AtStart,
				"take the place in the show from the clock alone, so that screens agree",
				func(o *Options) value { return setting.Bool(&o.sync) }},
			{"wall", "COLSxROWS", playing, Flag | Top | Pictorial | AtStart,
				"the stage is this many screens; in a kiosk it implies -sync",
				func(o *Options) value { return wall(&o.Stage.Wall) }},
			{"tile", "N", playing, Flag | Pictorial, "which screen of the wall this is, from 1 in reading order",
				func(o *Options) value { return setting.Int(&o.Stage.Tile, 1, 10_000, 1) }},
			{"power", "PROGRAM", kiosk, Flag | Windowed,
				"run it with off when the screen sleeps, and with on when it wakes and on leaving",
				func(o *Options) value { return setting.Path(&o.Window.Power) }},
			{"screensaver", "", playing, Flag | Windowed,
				"fullscreen until a key or the pointer; or in the window $XSCREENSAVER_WINDOW",
				func(o *Options) value { return setting.Bool(&o.Window.Screensaver) }},
			{"window-id", "ID", playing, Flag | Windowed, "the X window for -screensaver, as xscreensaver's settings pass it",
				func(o *Options) value { return setting.Checked(&o.Window.Host, notEmpty) }},
		}},
		{"Remote", []*Option{
			{"remote", "[HOST]:PORT", kiosk, Flag | Windowed, "serve the page and the API there",
				func(o *Options) value { return setting.Checked(&o.Remote.Address, checkAddress) }},
			{"inbox", "FOLDER", kiosk, Flag | Windowed, "uploads are allowed, go here, and play",
				func(o *Options) value { return setting.Path(&o.Remote.Inbox) }},
			{"mqtt", "URL", kiosk, Flag | Windowed, "join this broker, as mqtt://USER@HOST or mqtts://",
				func(o *Options) value { return setting.Checked(&o.Remote.MQTT, checkBroker) }},
			{"name", "NAME", kiosk, Flag | Windowed,
				"what the page and the broker call this screen, in place of the host's name",
				func(o *Options) value { return setting.Checked(&o.Remote.Name, checkName) }},
		}},
		{"Stage", []*Option{
			{"size", "WxH", and(drawing, MapMode, CheckMode), Flag | Top | Live | Pictorial | AtStart,
				"the stage's size, before any rotation",
				func(o *Options) value { return setting.Size(&o.Stage.Size) }},
			{"fit", "F", and(fading, StingerMode), perScene | Live,
				"how a picture meets the stage: contain, cover, stretch, blur, " +
					"or auto (cover if that crops under 15%, else blur)",
				func(o *Options) value {
					return setting.Choice(&o.Slide.Fit, picture.Contain, picture.Cover, picture.Stretch, picture.Blur, picture.Auto)
				}},
			{"background", "COLOUR|PICTURE", and(styled, "quad3d"), perScene | Live,
				"behind 3D objects and turns, titles, and a contained picture",
				(*Options).background},
			{"logo", "PICTURE", and(playing, StingerMode), perScene,
				"in the top left corner, at most an eighth of the stage high; on a stinger, in the middle",
				func(o *Options) value { return setting.Path(&o.Slide.Logo) }},
			{"square-pixels", "", in("tunnel", DemoMode, KioskMode), perScene, "show the tunnel at 16:10, not 4:3",
				func(o *Options) value { return setting.Bool(&o.Slide.SquarePixels) }},
			{"retro", "vga|crt", playing, Flag | Top | Pictorial | AtStart,
				"draw the show in mode 13h, at 320x200 in 256 colours: sharp, or as a monitor showed it; none turns it off",
				func(o *Options) value {
					return setting.Choice(&o.Stage.Retro, monitor.Sharp, monitor.Tube, monitor.None)
				}},
			{"rotate", "90|180|270", playing, Flag | Top | Pictorial | AtStart, "turn everything clockwise",
				func(o *Options) value { return rotation(&o.Stage.Rotate) }},
			{"for", "D", windowed, Flag, "stop after this long",
				func(o *Options) value { return setting.Duration(&o.Show.For, time.Millisecond) }},
			{"loop", "", playing, Flag, "start again at the end",
				func(o *Options) value { return setting.Bool(&o.loop) }},
		}},
		{"Window", []*Option{
			{"fullscreen", "", windowed, Flag | Top | Windowed | AtStart,
				"fill the display; -fullscreen=false puts a kiosk in a window",
				func(o *Options) value { return setting.Bool(&o.Window.Fullscreen) }},
			{"display", "N", windowed, Flag | Top | Windowed | AtStart, "which display, counting from 0",
				func(o *Options) value { return setting.Int(&o.Window.Display, 0, 999, 1) }},
			{"inspect", "", playing, Flag | Windowed, "start paused, in the studio",
				func(o *Options) value { return setting.Bool(&o.Window.Inspect) }},
			{"stats", "", windowed, Flag | Windowed, "on leaving, print what frames cost and how many were late",
				func(o *Options) value { return setting.Bool(&o.Window.Stats) }},
		}},
		{"Output", []*Option{
			{"o", "PATH", and(drawing, MapMode), Flag,
				"no window: write .png, .bmp, a sequence such as f%04d.png, .gif, .mp4, " +
					".webm or .mkv; for -gallery, .html too",
				func(o *Options) value { return setting.Path(&o.Export.Path) }},
			{"frame", "N", drawing, Flag, "one picture: a classic pass, a tunnel retrace, or else a 60th of a second",
				func(o *Options) value { return setting.Int(&o.Show.Frame, 0, math.MaxInt32, 1).Marking(&o.Show.Chosen) }},
			{"at", "D", drawing, Flag, "one picture: this moment",
				func(o *Options) value { return setting.Duration(&o.Show.At, 0).Marking(&o.Show.Chosen) }},
			{"sheet", "", windowed, Flag, "one picture: a contact sheet of the whole scene",
				func(o *Options) value { return setting.Bool(&o.Export.Sheet) }},
			{"fps", "N", drawing, Flag, "frames a second; with a clip in -fade its own; in a GIF 25, and up to 50",
				func(o *Options) value {
					return setting.Int(&o.Export.FPS.Value, 1, 1000, 1).Marking(&o.Export.FPS.Given)
				}},
			{"ends", "D", and(playing, CheckMode), Flag | Top,
				"start from black and end in black, over this long each; 0 for a plain start and end",
				func(o *Options) value { return setting.Duration(&o.Show.Ends.Value, 0).Marking(&o.Show.Ends.Given) }},
			{"quality", "draft|normal|best", drawing, Flag, "of a video: draft is the quickest to make",
				func(o *Options) value { return setting.Choice(&o.Export.Quality, Draft, Normal, Best) }},
			{"bench", "", windowed, Flag, "draw every frame flat out, and print what they cost",
				func(o *Options) value { return setting.Bool(&o.Export.bench) }},
		}},
	}
}
