package session

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"sync"

	"github.com/fxdemo/fxdemo/internal/config/hidden"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/show"
)

// saved is what was done to a show from afar, and outlasts a restart.
type saved struct {
	store    *state.Store // nil, as are the rest, if nothing is saved
	hidden   *hidden.List
	settings *state.File[state.Changes]
	turn     sync.Mutex // keeps changes in the order in which they were saved
}

func (s *saved) trouble() string {
	if s.store == nil {
		return ""
	}
	if err := s.store.Unsaved(); err != nil {
		return err.Error()
	}
	return ""
}

// Keep takes up the settings that were saved for the show, and from then on saves
// hidden files, settings that are Set with Keep, and a message that is to stay. It
// comes before any other call.
func (s *Session) Keep(store *state.Store, hiding *hidden.List) {
	s.saved.store, s.saved.hidden = store, hiding
	s.saved.settings = state.Load[state.Changes](store, state.Of("changes", s.flags.Paths))
	live, dropped := s.base.Fitting(s.saved.settings.Get().Settings)
	for _, err := range dropped {
		log.Printf("the saved setting %v", err)
	}
	s.configure(live)
	if kept := s.saved.settings.Get().Message; kept.Text != "" {
		_ = s.obey(show.Command{Verb: show.Message, Text: kept.Text, Bottom: kept.Bottom}) // a kiosk takes any
	}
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
	if c.For == 0 && c.Text != "" {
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
