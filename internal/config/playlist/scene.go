package playlist

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/scene/effect"
)

// A Scene is one [[scene]]: some pictures, a title, or an effect, which may show some.
type Scene struct {
	Options     *options.Options // its own keys, laid over the playlist's Top
	Behind      *options.Options // of an effect that is behind the first, or nil
	Pictures    []string         // files, folders and globs
	Text, Title string
	OwnHold     bool // the scene itself gives the hold, or the beats
	Inbox       bool // it plays the uploads that no other scene does

	Line     int
	KeyLines map[string]int // where each of its own keys is
	Written  string         // its keys and values, by which it is known after an edit
}

// Slide returns how the scene is made and timed.
func (s *Scene) Slide() *options.Slide { return &s.Options.Slide }

// Named lists the files that the scene names, other than its Pictures.
func (s *Scene) Named() []string {
	if s.Behind != nil {
		return append(s.Options.Named(), s.Behind.Named()...)
	}
	return s.Options.Named()
}

// Name returns what a message calls the scene.
func (s *Scene) Name() string { return fmt.Sprintf("the scene at line %d", s.Line) }

// CaptionFormat returns what the caption is made from. A scene's text shows unless
// captions were turned off, and anything else only if they were turned on.
func (s *Scene) CaptionFormat() string {
	switch slide := s.Slide(); {
	case s.Text != "" && slide.Caption.Or(true):
		return s.Text
	case slide.Caption.Or(slide.CaptionFormat != ""):
		return cmp.Or(slide.CaptionFormat, "{name}")
	}
	return ""
}

func (p *Playlist) parseScene(scene section) (s Scene, err error) {
	s = Scene{Options: p.Top.Clone(), Line: scene.line, KeyLines: map[string]int{}}
	o, byMode := s.Options, map[string]*options.Options{}
	// Of two effects, the later in Kinds stands in front.
	for _, kind := range effect.Kinds {
		if slices.ContainsFunc(scene.assignments, func(a assignment) bool { return a.table() == kind.Name }) {
			if o.Slide.Effect != nil {
				s.Behind = o.Clone()
				byMode[string(o.Mode)] = s.Behind
			}
			o.SetMode(options.Mode(kind.Name))
		}
	}
	for _, a := range beatsLast(scene.assignments) {
		s.Written += fmt.Sprintf("%s=%q\n", a.key, a.values)
		s.OwnHold, s.KeyLines[a.key] = s.OwnHold || isLength(a.key), a.line
		switch {
		case effect.Named(a.key) != nil:
			if !a.isTable && !slices.Equal(a.values, []string{"true"}) {
				err = errorAt(a.line, "%s must be a table of settings, as in %[1]s = {}", a.key)
			}
		case a.key == "pictures":
			s.Pictures, err = p.resolve(a, func(string) bool { return true })
		case a.key == "text":
			s.Text = strings.Join(a.values, "\n")
		case a.key == "title":
			s.Title = strings.TrimSpace(strings.Join(a.values, "\n"))
		default:
			err = p.assign(cmp.Or(byMode[a.table()], o), a, options.PerScene)
		}
		if schedule := o.Slide.Schedule; err == nil && schedule.Until != 0 && schedule.Until < schedule.From {
			err = lineError{a.line, o.Agree()}
		}
		if err != nil {
			return s, err
		}
	}
	if err := s.check(); err != nil {
		return s, lineError{scene.line, err}
	}
	return s, s.checkKeys(scene)
}

// checkKeys refuses a key of the scene's own that has nothing to act on.
func (s *Scene) checkKeys(scene section) error {
	for _, a := range scene.assignments {
		switch {
		case a.key == "focus" && (len(s.Pictures) == 0 || s.Slide().Effect != nil):
			return errorAt(a.line, "focus is for a scene of photos or clips")
		case a.key == "gain" && !s.Slide().Sound:
			return errorAt(a.line, "gain is for the sound of clips: add sound = true")
		case strings.HasPrefix(a.key, "title-") && s.Title == "":
			return errorAt(a.line, "%s needs a title in its scene: for all titles, move it above the first [[scene]]", a.key)
		}
	}
	return nil
}

func (s *Scene) check() error {
	switch o := s.Options; {
	case o.Slide.Effect == nil && len(s.Pictures) == 0 && s.Title == "":
		return errors.New("this scene shows nothing: give it pictures, a title, tunnel or quad3d")
	case o.Slide.Effect != nil && len(s.Pictures) > 0 && !o.Slide.Kind.Pictures:
		return fmt.Errorf("a %s takes no pictures: start another scene with [[scene]]", o.Mode)
	case o.Slide.Order != options.ByName && o.Show.Shuffle:
		return errors.New("an order by date cannot go with shuffle: choose one")
	case s.Behind != nil:
		return cmp.Or(s.Behind.Agree(), o.Agree())
	}
	return s.Options.Agree()
}

// Moves reports whether what the scene shows has a setting written A..B.
func (s *Scene) Moves() bool {
	if s.Slide().Effect == nil {
		return len(s.Pictures) > 0 && s.Slide().Framing.Arrives()
	}
	return s.Slide().Effect.Moves() || s.Behind != nil && s.Behind.Slide.Effect.Moves()
}

// Pulses reports whether what the scene shows has a setting written A~B.
func (s *Scene) Pulses() bool {
	return s.Slide().Pulses() || s.Behind != nil && s.Behind.Slide.Pulses()
}

// NeedsBeats reports whether the scene keeps time with the music.
func (s *Scene) NeedsBeats() bool { return s.Slide().Beats > 0 || s.Pulses() }

// HoldsForMusic reports whether some scene's hold is a share of the music.
func (p *Playlist) HoldsForMusic() bool {
	return slices.ContainsFunc(p.Scenes, func(s Scene) bool { return s.Options.Slide.HoldMusic })
}

// Label returns the scene's line and a few words for what it shows.
func (s *Scene) Label() string {
	words, _, _ := strings.Cut(cmp.Or(s.Title, s.Text), "\n")
	if words == "" && s.Options.Slide.Effect == nil {
		words = filepath.Base(s.Pictures[0])
	}
	if letters := []rune(cmp.Or(words, string(s.Options.Mode))); len(letters) > 24 {
		words = string(letters[:23]) + "…"
	} else {
		words = string(letters)
	}
	words = strings.Join(strings.Fields(words), " ")
	if s.Line == 0 {
		return words
	}
	return fmt.Sprintf("line %d (%s)", s.Line, words)
}

// CheckMusic reports a hold that is the music's, when there is none.
func (p *Playlist) CheckMusic() error {
	if len(p.Top.Show.Music) == 0 && p.HoldsForMusic() {
		return options.Misusef("%s: its hold is the music's: add -music FILE, or a music key", p.Top.Paths[0])
	}
	return nil
}
