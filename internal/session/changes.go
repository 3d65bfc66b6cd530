package session

import (
	"context"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/show"
)

// Changes are what was done to a show from afar, which outlasts a restart.
type Changes struct {
	file  *state.File[changes]
	saved changes
}

type changes struct {
	Settings options.Layer `json:"settings"`
	Hidden   [][]byte      `json:"hidden"` // absolute paths, which need not be UTF-8
}

// LoadChanges returns those of the show that plays some paths.
func LoadChanges(ctx context.Context, paths []string) *Changes {
	file, saved, _ := state.Open[changes](ctx, state.Of("changes", paths))
	return &Changes{file, saved}
}

// Apply is for a show that is about to open.
func (c *Changes) Apply(sh show.Show) {
	var hidden []string
	for _, path := range c.saved.Hidden {
		hidden = append(hidden, string(path))
	}
	sh.Configure(c.saved.Settings, sh.Facts(0).View)
	_ = sh.Do(show.Command{Verb: show.Hide, Files: hidden}) // only a kiosk has changes
}

// Keep has the session save hidden files, and settings that are Set with Keep.
// The changes must have been applied to its show.
func (s *Session) Keep(c *Changes) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.changes, s.kept, s.live = c.file, c.saved.Settings, c.saved.Settings
	s.resolve(s.base)
}

func (s *Session) save() {
	if s.changes == nil {
		return
	}
	saved := changes{Settings: s.kept}
	for _, path := range s.show.Contents().Hidden.Paths() {
		saved.Hidden = append(saved.Hidden, []byte(path))
	}
	s.changes.Save(saved)
}

// Contents lists the show's files.
func (s *Session) Contents() show.Contents {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.show.Contents()
}

// Changed returns the settings that lie over the user's own.
func (s *Session) Changed() options.Layer {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.live
}
