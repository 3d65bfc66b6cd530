package show

import (
	"time"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/value/calendar"
)

// A Library is a show of files, which a remote can browse.
type Library interface {
	// State describes it as of the last Tick, at the moment t.
	State(t time.Duration) State
	Contents() Contents
	// Planned returns when an export shows what is playing at t, since skips and waits move a window's own time.
	Planned(t time.Duration) time.Duration
}

// A State is what a remote shows of a show.
type State struct {
	Scene  string // a picture's file name, or an effect's name
	Count  int    // of scenes in a lap
	Dark   bool   // it is night, though the screen may still be saying so
	Asleep bool   // the screen is all black for the night
	Night  Night  // zero unless it is Dark

	Path     string // of the file that is showing, if it is one
	Partner  string // and of the other, if it is a pair
	Style    Style  // of the scene that is showing
	Empty    bool   // it has no file that it can play
	Message  string
	Standing string             // the message that comes back when a timed one ends
	Outside  *calendar.Schedule // the scene's hours, if it is showing outside them
	Edition  int                // changes with the Contents and the settings
}

// A Night is why a screen sleeps, and until when.
type Night struct {
	ByHours bool   // and not because someone asked
	Until   string // such as "07:00" or "Monday 07:00"; empty if only waking it ends it
}

// A Style is what a remote can change of a scene, as it comes out of all the layers.
type Style struct {
	Hold           time.Duration
	Music          bool // the Hold has been fitted to it
	Zoom           float64
	Caption, Clock bool
}

// Contents are a show's files. The caller must change none of it.
type Contents struct {
	Files    []string // in natural order, the hidden ones too
	Hidden   *hidden.Set
	Skipped  []Skip
	Replaced map[string]string // has the file that plays in the place of each of some others
	Outdated []string          // have a replacement that was made for another picture
	Scenes   []Scene

	LeftOut      []Skip // the first of what is in its folders and does not play
	LeftOutTotal int
}

// A Scene is one of a playlist's, as it was written, and what has become of it.
type Scene struct {
	*playlist.Scene
	Style Style
	Files []string // which are faces if it has an effect
}

// A Skip is a file or a scene that does not play.
type Skip struct{ Name, Reason string }
