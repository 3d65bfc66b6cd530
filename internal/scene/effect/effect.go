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
	Files        Files
	Pictures     []string
	Samples      []string // take the place of Pictures on a shape that has none
	SquarePixels bool
	Exact        bool // a scene that plays waits for its pictures, as an export must
	// Background is behind a 3D object, and made for the same View. Nil is black.
	Background scene.Scene
	// In a kiosk, Length is how long the scene will be on screen, and Round how
	// many times it has played before. Elsewhere they are 0.
	Length time.Duration
	Round  int
	// Span is the time over which settings that are written A..B move.
	Span time.Duration
}

// Files are where an effect's pictures and models come from. What they return may be shared, and is not to be
// changed. Any goroutine may use them, at any time.
type Files interface {
	// Picture returns what prepare makes of one that has enough pixels to cover a size, perhaps from an earlier
	// call with the same key. It returns nil for a bad one that can be done without, and tells the user itself.
	Picture(path string, cover image.Point, key any, prepare func(*picture.Picture) any) (any, error)
	Model(path string) (*model.File, error)
}

// prepared is Files.Picture with types.
func prepared[T any](f Files, path string, cover image.Point, key any, prepare func(*picture.Picture) *T) (*T, error) {
	made, err := f.Picture(path, cover, key, func(p *picture.Picture) any { return prepare(p) })
	result, _ := made.(*T)
	return result, err
}

// A Draggable effect answers the mouse.
type Draggable interface {
	// Drag returns the setting that a drag of so many degrees makes at time t of a Span.
	Drag(right, down float64, t, span time.Duration) (name, value string)
}
