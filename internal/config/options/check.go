package options

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/host/memory"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// A rule is a way in which options can be at odds.
type rule struct {
	broken  bool
	message string
}

func firstBroken(rules ...rule) error {
	for _, r := range rules {
		if r.broken {
			return Misusef("%s", r.message)
		}
	}
	return nil
}

// check refuses flags that would otherwise be silently ignored, or do not agree.
func (o *Options) check() error {
	if o.Mode == MapMode {
		return cmp.Or(o.checkMap(), o.checkDefaultKeys())
	}
	for _, option := range o.All() {
		if option.Use.Has(Windowed) && o.given[option.Name] && o.Export.Target != ToWindow {
			return Misusef("-%s needs a window, so it cannot go with -o or -bench", option.Name)
		}
	}
	playlist := o.playsList()
	if err := cmp.Or(o.checkStinger(), o.checkShow(playlist), o.checkOutput(), o.checkSound()); err != nil {
		return err
	}
	if playlist {
		return nil // it may hold the other half of a pair
	}
	if err := cmp.Or(o.checkDefaultKeys(), o.CheckWall(), o.Agree()); err != nil {
		return Misuse{err}
	}
	return nil
}

func (o *Options) checkShow(playlist bool) error {
	s, given, windowed, kiosk := &o.Slide, o.given, o.Export.Target == ToWindow, o.Mode == KioskMode
	classic := o.anyTransition(func(_, resolved transition.Spec) bool { return resolved.Classic() })
	return firstBroken(
		rule{given["rate"] && s.Smooth.Value && !classic, "-rate is for the classic law, so it cannot go with -smooth"},
		rule{given["SPEED"] && s.Smooth.Value, "SPEED is for the classic law, so it cannot go with -smooth: use -softness"},
		rule{kiosk && !s.Smooth.Value, "a kiosk always fades smoothly: leave out -smooth=false"},
		rule{given["seed"] && !o.Show.Shuffle && !given["zoom"] && !playlist, "-seed needs -shuffle or -zoom"},
		rule{s.Order != ByName && o.Show.Shuffle, "-order " + string(s.Order) + " cannot go with -shuffle: choose one order"},
		rule{o.Mode == FadeMode && s.Transitions[0].Source() == transition.Set, "-fade takes one transition, not a set"},
		rule{given["off"] && !windowed && !given["now"], "-off needs a window, or -now to say when an export starts"},
		rule{given["now"] && !kiosk && o.Mode != CheckMode && !o.sync, "-now applies to -kiosk, -check and -sync"},
		rule{o.Show.Synced && windowed && (o.Show.Chosen || o.Window.Inspect && kiosk),
			"-sync follows the clock, so it cannot open paused: use -now"},
		rule{o.Window.Host != "" && !o.Window.Screensaver, "-window-id needs -screensaver"},
		rule{o.Window.Screensaver && (o.Window.Inspect || given["fullscreen"] && !o.Window.Fullscreen),
			"-screensaver is fullscreen and takes no keys, so it cannot go with -inspect or -fullscreen=false"},
		rule{o.Remote.Inbox != "" && o.Remote.Address == "", "-inbox needs -remote"},
		rule{o.Remote.Name != "" && o.Remote.Address == "" && o.Remote.MQTT == "", "-name needs -mqtt or -remote"},
		rule{given["ends"] && windowed && o.Mode != CheckMode, "-ends applies only to exports: add -o"},
		rule{given["hold"] && given["beats"], "-beats takes the place of -hold: choose one"},
		rule{kiosk && s.Hold+s.Over == 0, "-hold and -over cannot both be 0"},
		rule{kiosk && len(o.Paths) > 1 && slices.ContainsFunc(o.Paths, IsPlaylist),
			"a playlist must be the only argument: name the folders in it"},
		rule{o.Mode == GalleryMode && s.Over == 0, "-over cannot be 0 in a gallery"},
	)
}

func (o *Options) checkOutput() error {
	e, target, moment, limited := o.Export, o.Export.Target, o.Show.Chosen, o.Show.For > 0
	still := target == ToPicture || target == ToReport
	counters := len(Counter.FindAllString(filepath.Base(e.Path), -1))
	moves := o.Slide.Effect != nil && o.Slide.Effect.Moves()
	endless := o.Slide.Effect != nil || o.Show.Loops && o.Mode != KioskMode && o.Mode != GalleryMode
	return firstBroken(
		rule{target == ToReport && moment, "a report has no moment: leave out -at and -frame"},
		rule{target == ToReport && limited, "-for does not apply to a report"},
		rule{e.bench && e.Path != "", "-bench writes no file, so it cannot go with -o"},
		rule{target == toNothing, "-o " + e.Path + ": the name must end in .png, .bmp, .gif, .mp4, .webm or .mkv"},
		rule{counters > 1 || counters == 1 && target != ToSequence,
			"-o " + e.Path + ": a sequence has one %d or %04d, and ends in .png or .bmp"},
		rule{o.given["frame"] && o.given["at"] || moment && e.Sheet, "choose one of -frame, -at and -sheet"},
		rule{e.Sheet && !still, "-sheet makes one picture: add -o sheet.png"},
		rule{moment && !still && target != ToWindow,
			"-frame and -at choose one picture: use -o with a plain .png or .bmp name"},
		rule{target == ToPicture && !moment && !e.Sheet,
			"-o " + e.Path + " is one picture: add -frame N, -at D or -sheet, or name a sequence such as f%04d.png"},
		rule{still && moment && limited && !moves, "-for does not apply to one picture"},
		rule{moves && !limited, "a value written A..B changes over the scene's length: give that, as in -for 10s"},
		rule{o.given["fps"] && (target == ToWindow || still), "-fps applies only to sequences, GIF, video and -bench"},
		rule{target == ToGIF && e.FPS.Value > 50, "-fps must be from 1 to 50 in a GIF"},
		rule{endless && e.Path != "" && !moment && !limited, "this scene never ends: say how much to write, as in -for 5s"},
		rule{o.given["quality"] && target != ToVideo,
			"-quality is a video's: add -o with a name that ends in .mp4, .webm or .mkv"},
	)
}

// checkSound refuses flags of sound where nothing would come of them. One picture takes them all, so that a
// video's own command can be tried with -sheet. A playlist may hold the other half of a pair.
func (o *Options) checkSound() error {
	mute, music := slices.Contains([]Target{ToSequence, ToGIF, ToBenchmark}, o.Export.Target), len(o.Show.Music) > 0
	open := slices.ContainsFunc(o.Paths, IsPlaylist)
	return firstBroken(
		rule{mute && music && o.Mode == StingerMode, "-music needs -o with a name that ends in .webm or .mov"},
		rule{mute && music && !o.timedByMusic(),
			"-music needs a window, or -o with a name that ends in .mp4, .webm or .mkv"},
		rule{mute && o.Show.Loudness != 0, "-loudness needs a window or a video"},
		rule{o.Show.Loudness != 0 && !music && !open && !o.hearsClips(), "-loudness needs -music, or clips and their sound"},
		rule{o.given["music-start"] && !music && !open, "-music-start needs -music FILE"},
		rule{o.Show.BPM > 0 && !o.Slide.NeedsBeats() && !open && !o.Window.Studio && !o.Window.Inspect &&
			o.Mode != CheckMode,
			"-bpm needs -beats, or a value written A~B"},
		rule{mute && o.Slide.Sound, "-sound needs a window or a video: for the same timing without it, use -overlap"},
		rule{o.Slide.HoldMusic && !music && !open, "-hold music needs -music FILE"},
	)
}

// timedByMusic reports whether the music may change what is drawn.
func (o *Options) timedByMusic() bool {
	return o.Slide.HoldMusic || o.Slide.NeedsBeats() || o.playsList()
}

func (o *Options) playsList() bool { return o.Mode == KioskMode && IsPlaylist(o.Paths[0]) }

func (o *Options) hearsClips() bool {
	return o.Slide.Sound || o.Mode == FadeMode && slices.ContainsFunc(o.Paths, filetype.IsVideo)
}

func (o *Options) checkMap() error {
	spec := o.Slide.Transitions[0]
	return firstBroken(
		rule{o.Export.Path == "", "-map writes a file: add -o map.pgm, or -o FOLDER for a set or a folder"},
		rule{spec.Source() == transition.Set && o.Export.Target == ToMap, spec.Name + " has several maps: give -o a folder"},
	)
}

func (o *Options) checkStinger() error {
	if o.Mode != StingerMode {
		return nil
	}
	length, fps := o.Fade.Length, o.Export.FPS.Value
	return firstBroken(
		rule{!slices.Contains([]string{".webm", ".mov", ".png"}, o.Export.Extension()),
			"a stinger needs -o with a name that can hold its alpha: " +
				"X.webm (VP9), X.mov (ProRes 4444) or a PNG sequence such as f%04d.png"},
		rule{o.Slide.Transitions[0].Source() == transition.Set, "-stinger takes one transition, not a set"},
		rule{length < 3*time.Second/time.Duration(fps),
			fmt.Sprintf("a stinger of %v has under three frames at -fps %d", length, fps)},
		rule{o.Fade.Hold.Value > length-2*time.Second/time.Duration(fps),
			fmt.Sprintf("-hold is part of the stinger's %v, and must leave it time to come and go", length)},
	)
}

// CheckWall reports a wall and a tile that do not belong together.
func (o *Options) CheckWall() error {
	screens, tile := o.Stage.Wall.X*o.Stage.Wall.Y, o.Stage.Tile
	return firstBroken(
		rule{screens == 0 && tile > 0, "-tile needs -wall COLSxROWS"},
		rule{screens > 0 && (tile == 0 || tile > screens),
			fmt.Sprintf("a wall of %s needs -tile N, from 1 to %d, to say which screen this is", o.Get("wall"), screens)},
	)
}

// CheckStage refuses a wall whose whole picture is larger than any that is read, and a stage for which there is
// not the memory.
func (o *Options) CheckStage(view pixels.View) error {
	whole, tile := int64(view.Stage.X)*int64(view.Stage.Y), int64(view.Tile.Dx())*int64(view.Tile.Dy())
	if whole != tile && whole > picture.MaxPixels {
		return Misusef("the wall would be %dx%d, and the limit is %d megapixels: use a smaller -size",
			view.Stage.X, view.Stage.Y, picture.MaxPixels/1_000_000)
	}
	// Bytes a pixel, a little over the most that was measured.
	perPixel := cmp.Or(map[Mode]int64{DemoMode: 160, KioskMode: 72, FadeMode: 48, StingerMode: 48}[o.Mode], 24)
	if err := memory.Check(16*whole + (perPixel-16)*tile); err != nil {
		return fmt.Errorf("a stage of %dx%d is too large: %w: use a smaller -size", view.Stage.X, view.Stage.Y, err)
	}
	return nil
}

// Agree reports settings that cannot be played together, whichever layers they came from.
func (o *Options) Agree() error {
	s := &o.Slide
	switch {
	case s.Hold+s.Over == 0:
		return errors.New("hold and over cannot both be 0")
	case s.NeedsBeats() && len(o.Show.Music) == 0 && o.Show.BPM == 0 && o.Mode != CheckMode: // a playlist may have some
		return errors.New("beats and values written A~B need music, or a tempo: give -music FILE or -bpm N")
	case s.End > 0 && s.End <= s.Start:
		return fmt.Errorf("end, %v, must be after start, %v: both count from the clip's beginning", s.End, s.Start)
	case s.Schedule.Until != 0 && s.Schedule.Until < s.Schedule.From:
		return fmt.Errorf("until, %v, is before from, %v", s.Schedule.Until, s.Schedule.From)
	case o.Stage.Wall.X*o.Stage.Wall.Y > 1 && o.checkWallTransitions() != nil:
		return o.checkWallTransitions()
	case s.View == scene.Difference && o.checkView(s.View) != nil, o.beneath == nil && o.checkView(s.View) != nil:
		return o.checkView(s.View)
	case o.tellsTime() && checkZone() != nil:
		return checkZone()
	case s.Effect != nil:
		return s.Effect.Check()
	}
	return nil
}

var checkZone = sync.OnceValue(calendar.CheckZone)

// tellsTime reports whether the time zone matters.
func (o *Options) tellsTime() bool {
	s := &o.Slide
	return len(o.Show.Off) > 0 || !s.Schedule.Always() || s.ShowsClock() || s.Prefer != 0 ||
		o.given["now"] && o.Show.Synced || strings.Contains(s.CaptionFormat, "{ago}")
}
