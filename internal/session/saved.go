package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/show"
)

// saved is what was done to a show from afar, and outlasts a restart.
type saved struct {
	store    *state.Store // nil, as are the rest, if nothing is saved
	hidden   *hidden.List
	settings *state.File[state.Changes]
	turn     sync.Mutex // keeps changes in the order in which they were saved
}

// called has what the page calls each setting that is saved, and what is in each file other than the show's own.
var called = map[string]string{
	"hold": "the hold", "schema": "the transition", "zoom": "the drift", "shuffle": "shuffle",
	"caption": "the captions", "clock": "the clock", "volume": "the volume",
	"hidden.json": "the hidden pictures", "remote.json": "the pairing",
}

// trouble says what would not outlast a restart and, after a colon, why.
func (s *saved) trouble() string {
	if s.store == nil {
		return ""
	}
	files, cause := s.store.Unsaved()
	if cause == nil {
		return ""
	}
	var lost []string
	now, saved := s.settings.Get(), s.settings.Saved()
	for _, name := range slices.Sorted(maps.Keys(called)) {
		if now.Settings[name] != saved.Settings[name] || slices.Contains(files, name) {
			lost = append(lost, called[name])
		}
	}
	if now.Message != saved.Message {
		lost = append(lost, "the message")
	}
	if lost == nil { // the changes have undone each other
		return ""
	}
	return fmt.Sprintf("%s: %v", strings.Join(lost, ", "), cause)
}

// Keep takes up the settings that were saved for the show, and from then on saves
// hidden files, settings that are Set with Keep, and a message that is to stay. It
// comes before any other call.
func (s *Session) Keep(store *state.Store, hiding *hidden.List) {
	s.saved.store, s.saved.hidden = store, hiding
	s.saved.settings = state.Load[state.Changes](store, state.Of("changes", s.flags.Paths))
	live, dropped := s.base.Fitting(s.saved.settings.Get().Settings)
	if err := missing(live["schema"]); err != nil {
		live, dropped = live.With(options.Layer{"schema": ""}), append(dropped, fmt.Errorf("schema is left out: %w", err))
	}
	for _, err := range dropped {
		log.Printf("the saved setting %v", err)
	}
	s.configure(live)
	if kept := s.saved.settings.Get().Message; kept.Text != "" {
		_ = s.obey(show.Command{Verb: show.Message, Text: kept.Text, Bottom: kept.Bottom}) // a kiosk takes any
	}
}

// missing returns an error if a transition names a file that has gone.
func missing(text string) (err error) {
	if spec, bad := transition.Parse(text); bad == nil {
		for _, path := range spec.Paths() {
			err = cmp.Or(err, options.Missing(context.Background(), path))
		}
	}
	return err
}

// Hides reads a file, and reports whether it is a picture that has been hidden, under whatever name.
func (s *Session) Hides(ctx context.Context, path string) bool {
	return errors.Is(s.saved.hidden.Check(ctx, path), hidden.ErrHidden)
}

func (s *Session) hide(c show.Command) (err error) {
	switch {
	case s.saved.hidden == nil:
		return show.ErrNotObeyed
	case c.Verb == show.Hide:
		err = s.saved.hidden.Hide(context.Background(), c.Files)
	default:
		err = s.saved.hidden.Unhide(c.Files)
	}
	return cmp.Or(s.obey(show.Command{Verb: show.Refresh}), forNow(err))
}

func (s *Session) keepSetting(c show.Command) error {
	if s.saved.settings == nil {
		return s.obey(c)
	}
	s.saved.turn.Lock()
	defer s.saved.turn.Unlock()
	s.lock.Lock()
	_, err := s.with(c)
	s.lock.Unlock()
	if err != nil {
		return err
	}
	err = s.saved.settings.ChangeAnyway(func(changes *state.Changes) {
		changes.Settings = options.Layer(changes.Settings).With(c.Settings)
	})
	return cmp.Or(s.obey(c), forNow(err))
}

func (s *Session) keepMessage(c show.Command) (err error) {
	s.saved.turn.Lock()
	defer s.saved.turn.Unlock()
	var kept state.Message
	if c.Text != "" {
		if c.For > 0 { // it only covers the one that stands
			return s.obey(c)
		}
		kept = state.Message{Text: c.Text, Bottom: c.Bottom}
	}
	if file := s.saved.settings; file != nil && file.Get().Message != kept {
		err = file.ChangeAnyway(func(changes *state.Changes) { changes.Message = kept })
	}
	return cmp.Or(s.obey(c), forNow(err))
}

// forNow words the failure to save a change that takes effect all the same.
func forNow(err error) error {
	if err != nil {
		return fmt.Errorf("done for now, but %w", err)
	}
	return nil
}

// Contents lists the files of a show that is a show.Library.
func (s *Session) Contents() show.Contents {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.show.(show.Library).Contents()
}

// Changed returns the settings that lie over the user's own.
func (s *Session) Changed() options.Layer {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.live
}
