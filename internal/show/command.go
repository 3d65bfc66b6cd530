package show

import "errors"

// A Verb is something that keys, signals and remotes can all ask for.
type Verb string

// The verbs. A session obeys the first group itself, and hands on the second.
const (
	Quit  Verb = "quit"
	Pause Verb = "pause"
	Play  Verb = "play"
	Step  Verb = "step" // by Amount of the show's own frames, and pause
	Seek  Verb = "seek" // to the fraction Amount of the timeline, and pause
	Pace  Verb = "pace" // twice as fast, or half if Amount is negative
	Set   Verb = "set"  // the option Name to Text

	Next     Verb = "next"
	Previous Verb = "previous"
	Reload   Verb = "reload"  // read the playlist and the folders again, and retry bad files
	Refresh  Verb = "refresh" // look for inputs that were saved again
)

// A Command is a verb and what it needs.
type Command struct {
	Verb       Verb
	Amount     float64
	Name, Text string
}

// ErrNotObeyed is returned for a command that means nothing to a show.
var ErrNotObeyed = errors.New("this show does not take that command")
