package catalog

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
)

// An Entry is a playlist's scene, and what a scan has found for it.
type Entry struct {
	playlist.Scene
	Faces    []string          // the files that an effect's pictures stand for
	Replaced map[string]string // what plays in the place of some of its files
}

// Source returns the file to draw for one of the entry's: that very file, or its replacement.
func (e *Entry) Source(path string) string { return cmp.Or(e.Replaced[path], path) }

// Bare returns an error if the entry names pictures for its effect, and there are none.
func (e *Entry) Bare() error {
	if len(e.Pictures) > 0 && len(e.Faces) == 0 {
		return fmt.Errorf("%s: no pictures for the %s", strings.Join(e.Pictures, ", "), e.Slide().Kind.Name)
	}
	return nil
}

// Pace returns how the entry's items are timed.
func (e *Entry) Pace() timeline.Pace {
	s := e.Slide()
	return timeline.Pace{
		Over: s.Over, Hold: s.Hold, Beats: s.Beats, Cuts: e.OwnHold, Schedule: s.Schedule, Drifts: s.Framing.Moves(),
		Overlaps: s.Overlaps(), Shares: s.HoldMusic, Prefer: s.Prefer,
	}
}

// Names reports whether the entry names a file itself, and has not found it in a folder.
func (e *Entry) Names(path string) bool { return slices.Contains(e.Pictures, path) }

// SameFaces reports whether two entries have the same pictures for their object, and the same replacements.
func SameFaces(a, b Entry) bool {
	return slices.Equal(a.Faces, b.Faces) && maps.Equal(a.Replaced, b.Replaced)
}
