package player

import (
	"image"
	"iter"
	"time"
)

// A Window shows frames, and tells what the user does. Its sizes and points are in pixels, and before any rotation.
type Window interface {
	// Events yields those that have come, and never waits.
	Events() iter.Seq[Event]
	State() WindowState
	// Memory returns the window's own pixels for a frame of some size, if it can be drawn straight into them.
	// They are as they were left, unless all is set.
	Memory(size image.Point, all bool) (image.RGBA, bool)
	// Send shows a frame in the middle, on black, or the Memory if the frame is nil. Unless all is set, only
	// some areas have changed. Frames are in B, G, R, A, with their corner at 0, 0.
	Send(frame *image.RGBA, changed []image.Rectangle, all bool) error
	// Flip ends a frame, and may wait for the display's refresh.
	Flip()
	SetHints(Hints)
	ToggleFullscreen() error
	Copy(text string)
	Paste() string
}

// A WindowState is how a window is now.
type WindowState struct {
	Size       image.Point
	Scale      float64 // how much larger than usual its text should be, as on a HiDPI display
	Refresh    time.Duration
	Fullscreen bool
	Scales     bool // it can Send a frame of any size
	Foreign    bool // it is another program's, which has its keys and its pointer
}

// Hints are what a window is asked for besides its picture.
type Hints struct {
	Title    string
	Pointer  bool // it shows
	Roomy    bool // it grows to suit the studio, unless the user has sized it
	MaySleep bool // the display may
}

// An Event is one of the types below.
type Event any

// A KeyPress is a key going down. Its name is the character that it stands for, in lower case, or a word
// such as Left or Escape.
type KeyPress struct {
	Name               string
	Shift, Ctrl, Other bool // Other is Alt, or the system's own key
	Repeat             bool
}

// Signs are the characters that are named as they were typed, with whatever key and Shift that took.
const Signs = ",.-+=_?/"

// These are the rest.
type (
	// A Button is one of the pointer's going down or up.
	Button struct {
		At            image.Point
		Down, Primary bool
	}
	// Typed is the text of the KeyPress before it, or of an input method.
	Typed string
	// A Drop is files or text from another program.
	Drop struct {
		Paths []string
		Text  string
		At    image.Point // outside the window if it is not known
	}
	// Motion is where the pointer has moved to.
	Motion image.Point
	// Wheel is notches away from the user.
	Wheel int
	// Departure is the pointer leaving the window.
	Departure struct{}
	// Exposure says that all must be drawn again, perhaps at another size.
	Exposure struct{}
	// A Closing ends the show, with an error if the program is to.
	Closing struct{ Err error }
)
