package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

// An Entry is one [[scene]]: some pictures, a title, or an effect, which may show some.
type Entry struct {
	Options     *options.Options // its own keys, laid over the playlist's Top
	Behind      *options.Options // of an effect that is behind the first, or nil
	Text, Title string
	OwnHold     bool // the scene itself gives the hold
	Line        int
	KeyLines    map[string]int // where each of its own keys is
	// Faces are the files that an effect's pictures stand for, in a Snapshot.
	Faces []string

	pictures []string          // files, folders and globs
	replaced map[string]string // what plays in the place of some of its files, in a Snapshot
	inbox    bool              // it plays the uploads that no other entry does
	written  string            // its keys and values, by which it is known after an edit
}

// Name returns what a message calls the entry.
func (e *Entry) Name() string { return fmt.Sprintf("the scene at line %d", e.Line) }

// Source returns the file to draw for one of the entry's: that very file, or its replacement.
func (e *Entry) Source(path string) string { return cmp.Or(e.replaced[path], path) }

// Bare returns an error if the entry names pictures for its effect, and there are none.
func (e *Entry) Bare() error {
	if len(e.pictures) > 0 && len(e.Faces) == 0 {
		return fmt.Errorf("%s: no pictures for the %s", strings.Join(e.pictures, ", "), e.Options.Mode)
	}
	return nil
}

// CaptionFormat returns what the caption is made from. A scene's text shows unless
// captions were turned off, and anything else only if they were turned on.
func (e *Entry) CaptionFormat() string {
	switch o := e.Options; {
	case e.Text != "" && (o.Caption || !o.Given("caption")):
		return e.Text
	case o.ShowsCaption():
		return cmp.Or(o.CaptionFormat, "{name}")
	}
	return ""
}

func (p *Playlist) parseScene(scene section) (e Entry, err error) {
	e = Entry{Options: p.Top.Clone(), Line: scene.line, KeyLines: map[string]int{}}
	o, byMode := e.Options, map[string]*options.Options{}
	// Of two effects, the later in Kinds stands in front.
	for _, kind := range effect.Kinds {
		if slices.ContainsFunc(scene.assignments, func(a assignment) bool { return a.table() == kind.Name }) {
			if o.Effect != nil {
				e.Behind = o.Clone()
				byMode[string(o.Mode)] = e.Behind
			}
			o.SetMode(options.Mode(kind.Name))
		}
	}
	for _, a := range scene.assignments {
		e.written += fmt.Sprintf("%s=%q\n", a.key, a.values)
		e.OwnHold, e.KeyLines[a.key] = e.OwnHold || a.key == "hold", a.line
		switch {
		case effect.Named(a.key) != nil:
			if !a.isTable && !slices.Equal(a.values, []string{"true"}) {
				err = errorAt(a.line, "%s must be a table of settings, as in %[1]s = {}", a.key)
			}
		case a.key == "pictures":
			e.pictures, err = p.resolve(a, func(string) bool { return true })
		case a.key == "text":
			e.Text = strings.Join(a.values, "\n")
		case a.key == "title":
			e.Title = strings.TrimSpace(strings.Join(a.values, "\n"))
		default:
			err = p.assign(cmp.Or(byMode[a.table()], o), a, options.PerScene)
		}
		if schedule := o.Schedule; err == nil && schedule.Until != 0 && schedule.Until < schedule.From {
			err = lineError{a.line, o.Agree()}
		}
		if err != nil {
			return e, err
		}
	}
	if err := e.check(); err != nil {
		return e, lineError{scene.line, err}
	}
	return e, nil
}

func (e *Entry) check() error {
	switch o := e.Options; {
	case o.Effect == nil && len(e.pictures) == 0 && e.Title == "":
		return errors.New("this scene shows nothing: give it pictures, a title, tunnel or quad3d")
	case o.Effect != nil && len(e.pictures) > 0 && !o.Kind().Pictures:
		return fmt.Errorf("a %s takes no pictures: start another scene with [[scene]]", o.Mode)
	case o.Order != options.ByName && o.Shuffle:
		return errors.New("an order by date cannot go with shuffle: choose one")
	case e.Behind != nil:
		return cmp.Or(e.Behind.Agree(), o.Agree())
	}
	return e.Options.Agree()
}

// Moves reports whether the entry has an effect with a setting written A..B.
func (e *Entry) Moves() bool {
	return e.Options.Effect != nil && e.Options.Effect.Moves() || e.Behind != nil && e.Behind.Effect.Moves()
}

// Pictures returns the files, folders and globs that the entry shows.
func (e *Entry) Pictures() []string { return e.pictures }

// Others lists the schemas and the other pictures that the entry names.
func (e *Entry) Others() (paths []string) {
	for _, o := range []*options.Options{e.Options, e.Behind} {
		if o != nil {
			paths = append(paths, o.Inputs()[len(o.Paths):]...)
		}
	}
	return paths
}

// Pace returns how the entry's items are timed.
func (e *Entry) Pace() timeline.Pace {
	o := e.Options
	return timeline.Pace{
		Over: o.Over, Hold: o.Hold, Cuts: e.OwnHold, Schedule: o.Schedule, Drifts: o.Zoom > 1,
		Overlaps: o.Overlaps(), Shares: o.HoldMusic, Prefer: o.Prefer,
	}
}

// HoldsForMusic reports whether some scene's hold is a share of the music.
func (p *Playlist) HoldsForMusic() bool {
	return slices.ContainsFunc(p.Entries, func(e Entry) bool { return e.Options.HoldMusic })
}

// Label returns the entry's line and a few words for what it shows.
func (e *Entry) Label() string {
	words, _, _ := strings.Cut(cmp.Or(e.Title, e.Text), "\n")
	if words == "" && e.Options.Effect == nil {
		words = filepath.Base(e.pictures[0])
	}
	if letters := []rune(cmp.Or(words, string(e.Options.Mode))); len(letters) > 24 {
		words = string(letters[:23]) + "…"
	} else {
		words = string(letters)
	}
	words = strings.Join(strings.Fields(words), " ")
	if e.Line == 0 {
		return words
	}
	return fmt.Sprintf("line %d (%s)", e.Line, words)
}

// SameFaces reports whether two entries have the same pictures for their object, and the same replacements.
func SameFaces(a, b Entry) bool {
	return slices.Equal(a.Faces, b.Faces) && maps.Equal(a.replaced, b.replaced)
}
