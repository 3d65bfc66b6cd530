package options

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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
	switch extension := strings.ToLower(filepath.Ext(o.Output)); {
	case o.Bench:
		return Benchmark
	case o.Output == "":
		return Window
	case extension == ".png" || extension == ".bmp":
		if Counter.MatchString(filepath.Base(o.Output)) {
			return Sequence
		}
		return Picture
	case extension == ".gif":
		return GIF
	case extension == ".mp4" || extension == ".webm" || extension == ".mkv":
		return Video
	}
	return unknown
}

// check refuses flags that would otherwise be silently ignored, or do not agree.
func (o *Options) check() error {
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
	endless := o.Effect != nil || o.Loop && o.Mode != Kiosk
	playlist := o.Mode == Kiosk && IsPlaylist(o.Paths[0])
	for _, rule := range []struct {
		broken  bool
		message string
	}{
		{o.Given("softness") && !o.Smooth, "-softness needs -smooth"},
		{o.Given("rate") && o.Smooth, "-rate is for the classic law, so it cannot go with -smooth"},
		{o.Given("SPEED") && o.Smooth, "SPEED is for the classic law, so it cannot go with -smooth: use -softness"},
		{o.Mode == Kiosk && !o.Smooth, "a kiosk always fades smoothly: leave out -smooth=false"},
		{o.Given("seed") && !o.Shuffle && !playlist, "-seed needs -shuffle"},
		{o.Mode == Kiosk && o.Hold+o.Over == 0, "-hold and -over cannot both be 0"},
		{o.Mode == Kiosk && len(o.Paths) > 1 && slices.ContainsFunc(o.Paths, IsPlaylist), "a playlist must be the only argument: name the folders in it"},
		{o.Bench && o.Output != "", "-bench writes no file, so it cannot go with -o"},
		{target == unknown, "-o " + o.Output + ": the name must end in .png, .bmp, .gif, .mp4, .webm or .mkv"},
		{counters > 1 || counters == 1 && target != Sequence, "-o " + o.Output + ": a sequence has one %d or %04d, and ends in .png or .bmp"},
		{o.Given("frame") && o.Given("at") || moment && o.Sheet, "choose one of -frame, -at and -sheet"},
		{o.Sheet && target != Picture, "-sheet makes one picture: add -o sheet.png"},
		{moment && target != Picture && target != Window, "-frame and -at choose one picture: use -o with a plain .png or .bmp name"},
		{target == Picture && !moment && !o.Sheet, "-o " + o.Output + " is one picture: add -frame N, -at D or -sheet, or name a sequence such as f%04d.png"},
		{target == Picture && moment && o.For > 0, "-for does not apply to one picture"},
		{o.Given("fps") && (target == Window || target == Picture), "-fps applies only to sequences, GIF, video and -bench"},
		{target == GIF && o.FPS > 50, "-fps must be from 1 to 50 in a GIF"},
		{endless && o.Output != "" && !moment && o.For == 0, "this scene never ends: say how much to write, as in -for 5s"},
	} {
		if rule.broken {
			return Misusef("%s", rule.message)
		}
	}
	return nil
}

// IsPlaylist reports whether a path names a playlist.
func IsPlaylist(path string) bool { return strings.EqualFold(filepath.Ext(path), ".toml") }
