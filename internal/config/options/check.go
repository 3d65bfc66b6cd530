package options

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
)

// A Target is the kind of thing that a run makes.
type Target int

// The targets.
const (
	Window Target = iota
	Benchmark
	Picture
	Sequence
	GIF
	Video
	unknown
)

// Counter matches the place for a frame's number in a sequence's name.
var Counter = regexp.MustCompile(`%(0[1-9][0-9]?)?d`)

// Target returns what the run makes.
func (o *Options) Target() Target {
	switch extension := o.Extension(); {
	case o.Bench:
		return Benchmark
	case o.Output == "":
		return Window
	case extension == ".png" || extension == ".bmp":
		if Counter.MatchString(filepath.Base(o.Output)) {
			return Sequence
		}
		return Picture
	case extension == ".html" && o.Mode == Gallery:
		return Picture
	case extension == ".gif":
		return GIF
	case extension == ".mp4" || extension == ".webm" || extension == ".mkv", extension == ".mov" && o.Mode == Stinger:
		return Video
	}
	return unknown
}

// check refuses flags that would otherwise be silently ignored, or do not agree.
func (o *Options) check() error {
	switch o.Mode {
	case Map:
		return cmp.Or(o.checkMap(), o.checkKeyFlags())
	case Stinger:
		if err := o.checkStinger(); err != nil {
			return err
		}
	default:
	}
	target := o.Target()
	for _, option := range o.Table() {
		if option.Use.Has(Windowed) && o.Given(option.Name) && target != Window {
			return Misusef("-%s needs a window, so it cannot go with -o or -bench", option.Name)
		}
	}
	if target == GIF && !o.Given("fps") {
		o.FPS = 25
	}
	moment := o.Given("frame") || o.Given("at")
	counters := len(Counter.FindAllString(filepath.Base(o.Output), -1))
	moves := o.Effect != nil && o.Effect.Moves()
	endless := o.Effect != nil || o.Loops() && o.Mode != Kiosk && o.Mode != Gallery
	playlist := o.Mode == Kiosk && IsPlaylist(o.Paths[0])
	for _, rule := range []struct {
		broken  bool
		message string
	}{
		{o.Given("rate") && o.Smooth && !o.Classic(), "-rate is for the classic law, so it cannot go with -smooth"},
		{o.Given("SPEED") && o.Smooth, "SPEED is for the classic law, so it cannot go with -smooth: use -softness"},
		{o.Mode == Kiosk && !o.Smooth, "a kiosk always fades smoothly: leave out -smooth=false"},
		{o.Given("seed") && !o.Shuffle && !o.Given("zoom") && !playlist, "-seed needs -shuffle or -zoom"},
		{o.Order != ByName && o.Shuffle, "-order " + string(o.Order) + " cannot go with -shuffle: choose one order"},
		{o.Mode == Fade && o.Schemas[0].Source() == transition.Set, "-fade takes one transition, not a set"},
		{o.Given("off") && target != Window && !o.Given("now"), "-off needs a window, or -now to say when an export starts"},
		{o.Given("now") && o.Mode != Kiosk && o.Mode != Check && !o.Sync, "-now applies to -kiosk, -check and -sync"},
		{
			o.Synced() && target == Window && (moment || o.Inspect && o.Mode == Kiosk),
			"-sync follows the clock, so it cannot open paused: use -now",
		},
		{o.WindowID != "" && !o.Screensaver, "-window-id needs -screensaver"},
		{
			o.Screensaver && (o.Inspect || o.Given("fullscreen") && !o.Fullscreen),
			"-screensaver is fullscreen and takes no keys, so it cannot go with -inspect or -fullscreen=false",
		},
		{o.Inbox != "" && o.Remote == "", "-inbox needs -remote"},
		{o.Name != "" && o.Remote == "" && o.MQTT == "", "-name needs -mqtt or -remote"},
		{o.Given("ends") && target == Window, "-ends applies only to exports: add -o"},
		{o.Mode == Kiosk && o.Hold+o.Over == 0, "-hold and -over cannot both be 0"},
		{
			o.Mode == Kiosk && len(o.Paths) > 1 && slices.ContainsFunc(o.Paths, IsPlaylist),
			"a playlist must be the only argument: name the folders in it",
		},
		{o.Mode == Gallery && o.Over == 0, "-over cannot be 0 in a gallery"},
		{o.Extension() == ".html" && target == Picture && moment, "a report has no moment: leave out -at and -frame"},
		{o.Reports() && o.Given("for"), "-for does not apply to a report"},
		{o.Bench && o.Output != "", "-bench writes no file, so it cannot go with -o"},
		{target == unknown, "-o " + o.Output + ": the name must end in .png, .bmp, .gif, .mp4, .webm or .mkv"},
		{
			counters > 1 || counters == 1 && target != Sequence,
			"-o " + o.Output + ": a sequence has one %d or %04d, and ends in .png or .bmp",
		},
		{o.Given("frame") && o.Given("at") || moment && o.Sheet, "choose one of -frame, -at and -sheet"},
		{o.Sheet && target != Picture, "-sheet makes one picture: add -o sheet.png"},
		{
			moment && target != Picture && target != Window,
			"-frame and -at choose one picture: use -o with a plain .png or .bmp name",
		},
		{
			target == Picture && !moment && !o.Sheet && !o.Reports(),
			"-o " + o.Output + " is one picture: add -frame N, -at D or -sheet, or name a sequence such as f%04d.png",
		},
		{target == Picture && moment && o.For > 0 && !moves, "-for does not apply to one picture"},
		{moves && o.For == 0, "a value written A..B changes over the scene's length: give that, as in -for 10s"},
		{o.Given("fps") && (target == Window || target == Picture), "-fps applies only to sequences, GIF, video and -bench"},
		{target == GIF && o.FPS > 50, "-fps must be from 1 to 50 in a GIF"},
		{endless && o.Output != "" && !moment && o.For == 0, "this scene never ends: say how much to write, as in -for 5s"},
	} {
		if rule.broken {
			return Misusef("%s", rule.message)
		}
	}
	if err := o.checkSound(playlist); err != nil {
		return err
	}
	if o.Screensaver {
		_ = o.Set("fullscreen", "true") // as a flag, so that a playlist cannot undo it
	}
	if playlist {
		return nil // it may hold the other half of a pair
	}
	if err := cmp.Or(o.checkKeyFlags(), o.CheckWall(), o.Agree()); err != nil {
		return Misuse{err}
	}
	return nil
}

// CheckWall reports a wall and a tile that do not belong together.
func (o *Options) CheckWall() error {
	switch screens := o.Wall.X * o.Wall.Y; {
	case screens == 0 && o.Tile > 0:
		return Misusef("-tile needs -wall COLSxROWS")
	case screens > 0 && (o.Tile == 0 || o.Tile > screens):
		return Misusef("a wall of %s needs -tile N, from 1 to %d, to say which screen this is", o.Get("wall"), screens)
	}
	return nil
}

// CheckStage refuses a wall whose whole picture is larger than any that is read.
func CheckStage(view pixels.View) error {
	if size := view.Stage; view.Tile.Size() != size && size.X*size.Y > picture.MaxPixels {
		return Misusef("the wall would be %dx%d, and the limit is %d megapixels: use a smaller -size", size.X, size.Y,
			picture.MaxPixels/1_000_000)
	}
	return nil
}

// IsPlaylist reports whether a path names a playlist.
func IsPlaylist(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }

// Agree reports settings that cannot be played together, whichever layers they came from.
func (o *Options) Agree() error {
	switch {
	case o.Hold+o.Over == 0:
		return errors.New("hold and over cannot both be 0")
	case o.checkTrim() != nil:
		return o.checkTrim()
	case o.Schedule.Until != 0 && o.Schedule.Until < o.Schedule.From:
		return fmt.Errorf("until, %v, is before from, %v", o.Schedule.Until, o.Schedule.From)
	case o.Wall.X*o.Wall.Y > 1 && o.checkWallTransitions() != nil:
		return o.checkWallTransitions()
	case o.View == scene.Difference && !o.Given("against"):
		return errors.New("the view difference needs -fade with -against TRANSITION")
	case o.Effect != nil:
		return o.Effect.Check()
	}
	return nil
}
