package options

import (
	"cmp"
	"image"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/monitor"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// A Fade is what only a single transition has.
type Fade struct {
	Length  time.Duration
	Hold    setting.Optional[time.Duration]   // how much of it a stinger stays covered
	Rate    int                               // classic passes a second, or 0 to spread them over the Length
	Against setting.Optional[transition.Spec] // plays beside it
}

// A Show is what holds for the whole of one, in a window and in an export.
type Show struct {
	For    time.Duration // 0 for as long as it lasts
	Loops  bool          // at its end it starts again
	Synced bool          // its place comes from the time of day
	Now    time.Time     // at its start, or zero for the real time

	Chosen bool // one moment is wanted, the later of these
	At     time.Duration
	Frame  int

	Shuffle, Resume bool
	Seed            setting.Optional[int]
	Off             []calendar.Hours
	Ends            setting.Optional[time.Duration]
	Music           []string // files and folders
	MusicStart      time.Duration
	BPM, Loudness   float64 // 0 for the music's own
	Volume          int
}

// Songs returns the music.
func (s Show) Songs() sound.Songs { return sound.Songs{Paths: s.Music, From: s.MusicStart, BPM: s.BPM} }

// A Stage is the size of the picture, and how it meets the screens.
type Stage struct {
	Size    image.Point // of one screen; zero if it was not given
	Natural image.Point // the size for want of another; zero if that is FROM's
	Wall    image.Point
	Tile    int
	Rotate  int
	Retro   monitor.Kind
}

// Own returns the size that was given, or else the natural one.
func (s Stage) Own() image.Point { return cmp.Or(s.Size, s.Natural) }

// View returns that of a screen of some size, which may be one of a wall.
func (s Stage) View(screen image.Point, bgra bool) pixels.View {
	view := pixels.View{Stage: screen, Tile: image.Rectangle{Max: screen}, BGRA: bgra}
	if s.Tile > 0 {
		view.Stage = image.Pt(screen.X*s.Wall.X, screen.Y*s.Wall.Y)
		view.Tile = view.Tile.Add(image.Pt((s.Tile-1)%s.Wall.X*screen.X, (s.Tile-1)/s.Wall.X*screen.Y))
	}
	return view
}

// A Window is how a show meets the display.
type Window struct {
	Fullscreen, Screensaver bool
	Inspect, Stats          bool
	Studio                  bool // it came of bare paths: its stage follows the window, and it stays open
	Chooser                 bool // it is a gallery from which the studio takes a transition
	Display                 int
	Host                    string // the X window that a screensaver draws in
	Power                   string // the program that switches the panel
}

// A Remote is how a kiosk is reached.
type Remote struct{ Address, Inbox, MQTT, Name string }

// A Review is how files are judged.
type Review struct{ JSON, Strict bool }

// An Export is what a run writes.
type Export struct {
	Target  Target
	Path    string
	Sheet   bool
	FPS     setting.Optional[int] // unless it was given, a clip's own rate comes first
	Quality Quality
	Alpha   bool // the frames have straight alpha

	bench bool
}

// Extension returns the Path's, in lower case.
func (e Export) Extension() string { return strings.ToLower(filepath.Ext(e.Path)) }

// Counter matches the place for a frame's number in a sequence's name. A word, as in 50%done, is none.
var Counter = regexp.MustCompile(`%0[1-9][0-9]?d|%d(\b|_)`)

// A Target is the kind of thing that a run makes.
type Target int

// The targets.
const (
	ToWindow Target = iota
	ToBenchmark
	ToPicture
	ToSequence
	ToGIF
	ToVideo
	ToReport // a row for each of a gallery's transitions
	ToMap
	ToMaps // in a folder
	toNothing
)

func (o *Options) target() Target {
	switch extension := o.Export.Extension(); {
	case o.Export.bench:
		return ToBenchmark
	case o.Export.Path == "":
		return ToWindow
	case o.Mode == MapMode && (extension == ".pgm" || extension == ".png"):
		return ToMap
	case o.Mode == MapMode:
		return ToMaps
	case (extension == ".png" || extension == ".bmp") && Counter.MatchString(filepath.Base(o.Export.Path)):
		return ToSequence
	case o.Mode == GalleryMode && (extension == ".html" || !o.Show.Chosen && (extension == ".png" || extension == ".bmp")):
		return ToReport
	case extension == ".png" || extension == ".bmp":
		return ToPicture
	case extension == ".gif":
		return ToGIF
	case extension == ".mp4" || extension == ".webm" || extension == ".mkv", extension == ".mov" && o.Export.Alpha:
		return ToVideo
	}
	return toNothing
}

// A Quality is how hard a video's encoder works.
type Quality string

// The qualities.
const (
	Draft  Quality = "draft"
	Normal Quality = "normal"
	Best   Quality = "best"
)
