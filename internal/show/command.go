package show

import (
	"errors"
	"image"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/options"
)

// A Verb is something that keys, signals and remotes can all ask for.
type Verb string

// The verbs. A session obeys the first group itself, and hands on the second.
const (
	Quit   Verb = "quit"
	Pause  Verb = "pause" // For a time, if that is not 0; a kiosk first finishes its fade
	Play   Verb = "play"
	Step   Verb = "step" // by Amount of the show's own frames, and pause
	Seek   Verb = "seek" // to the fraction Amount of the timeline, and pause
	Pace   Verb = "pace" // twice as fast, or half if Amount is negative
	Set    Verb = "set"  // the Settings, of which an empty one goes back to the user's own
	Hide   Verb = "hide" // the Files
	Unhide Verb = "unhide"

	Next     Verb = "next"
	Previous Verb = "previous"
	Reload   Verb = "reload"  // read the playlist and the folders again, and retry bad files
	Rescan   Verb = "rescan"  // read the folders and the replacements soon
	Jump     Verb = "jump"    // to the file Text
	Arrive   Verb = "arrive"  // the file Text is new in the inbox, and is to show next
	Message  Verb = "message" // Text above the show, For a time if that is not 0; empty Text clears it
	Sleep    Verb = "sleep"   // until Wake, or until the off hours next begin or end
	Wake     Verb = "wake"    // likewise, or For a time
	Refresh  Verb = "refresh" // look for inputs that were saved again, or hidden
	Choose   Verb = "choose"  // a gallery's tile: Amount of the steps called Name away, or the one At a point
)

// The steps of a Choose.
const (
	ByColumn = "column"
	ByRow    = "row"
	ByPage   = "page"
	ByFault  = "fault" // to one that is bad or has a warning
	ByPoint  = "point"
)

// A Command is a verb and what it needs.
type Command struct {
	Verb       Verb
	Amount     float64
	Name, Text string
	Files      []string
	Settings   options.Layer
	For        time.Duration
	At         image.Point // on the stage
	Bottom     bool        // a Message is to leave the middle of the stage clear
	Keep       bool        // a Set is to outlast a restart
}

// ErrNotObeyed is returned for a command that means nothing to a show.
var ErrNotObeyed = errors.New("this show does not take that command")
