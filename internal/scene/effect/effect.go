// Package effect registers the effects that draw themselves. An effect listed
// in Kinds is a mode, a playlist scene and a page of the manual, with no other code.
package effect

import (
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/media/model"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/value/setting"
)

// Kinds lists the effects.
var Kinds = []Kind{
	{Name: "tunnel", Help: "the VGA dot tunnel", Size: image.Pt(960, 720),
		Step: "retrace", Steps: timing.Retrace, New: newTunnel},
	{Name: "quad3d", Help: "pictures turning in 3D", Size: image.Pt(800, 600),
		Step: "frame", Steps: timing.Hertz(60), Pictures: true, New: newQuads},
}

// A Kind is one effect.
type Kind struct {
	Name, Help string
	Size       image.Point // of the default stage
	Step       string      // what one of its own frames is called
	Steps      timing.Rate
	Pictures   bool          // it takes pictures as arguments
	New        func() Effect // with the default settings
}

// Named returns the kind with that name, or nil.
func Named(name string) *Kind {
	for i := range Kinds {
		if Kinds[i].Name == name {
			return &Kinds[i]
		}
	}
	return nil
}

// An Effect is one effect's NAME=VALUE settings.
type Effect interface {
	Settings() []setting.Setting
	// Check reports settings that cannot be drawn. It reads no file.
	Check() error
	// Moves reports whether a setting is written A..B, and so needs the context's Span.
	Moves() bool
	// Solid reports whether there is something in the middle, which a title must not cover.
	Solid() bool
	// Open reads the files, and returns a scene that later settings do not change.
	Open(Context) (scene.Scene, error)
	Clone() Effect
}

// A Context is what an effect is given beside its own settings.
type Context struct {
	View         pixels.View
	Pictures     []string
	SquarePixels bool
	Cache        *picture.Cache // may be nil
	// Load reads one of Pictures, or a sprite. It returns nil for one that is to be left out.
	Load func(path string) (*picture.Picture, error)
	// Fetch reads a picture on any goroutine, at any time, and tells nobody if it fails.
	// If Exact, a scene that plays waits for it, as an export must.
	Fetch     func(path string) (*picture.Picture, error)
	Exact     bool
	LoadModel func(path string) (*model.File, error)
	// Warn is told of a file that a model must do without, which leaves plain colours.
	Warn func(path string, err error)
	// Background is behind a 3D object, and made for the same View. Nil is black.
	Background scene.Scene
	// In a kiosk, Length is how long the scene will be on screen, and Round how
	// many times it has played before. Elsewhere they are 0.
	Length time.Duration
	Round  int
	// Span is the time over which settings that are written A..B move.
	Span time.Duration
}

// A Draggable effect answers the mouse.
type Draggable interface {
	// Drag returns the setting that a drag of so many degrees makes at time t of a Span.
	Drag(right, down float64, t, span time.Duration) (name, value string)
}
