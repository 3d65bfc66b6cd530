package catalog

import (
	"cmp"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
)

// A Snapshot is a playlist and its files at one moment. It never changes.
type Snapshot struct {
	List    *playlist.Playlist
	Entries []Entry
	Items   []timeline.Item // in natural order
	Files   []string        // of the items and their partners
	starts  []int           // where in Files each entry's begin, and then where the last one's end
	// Aliases are the paths under which another entry plays files of the inbox.
	Aliases map[string]string
	// Replaced has the file that plays in the place of each of some others.
	Replaced map[string]string
	Outdated []string // have a replacement that was made for another picture
	LeftOut  LeftOut
	Music    time.Duration // how long the songs last, if a scene holds for them
}

// FilesOf returns an entry's files, or its faces.
func (s *Snapshot) FilesOf(entry int) []string {
	if faces := s.Entries[entry].Faces; faces != nil {
		return faces
	}
	return s.Files[s.starts[entry]:s.starts[entry+1]]
}

func (s *Snapshot) equal(other *Snapshot) bool {
	return s.List == other.List && s.Music == other.Music && slices.Equal(s.Items, other.Items) &&
		slices.EqualFunc(s.Entries, other.Entries, SameFaces) && slices.Equal(s.Outdated, other.Outdated) &&
		s.LeftOut.Total == other.LeftOut.Total && slices.Equal(s.LeftOut.Named, other.LeftOut.Named)
}

// Relocate returns what an item of an earlier snapshot has become, after an edit
// that may have moved its scene.
func (s *Snapshot) Relocate(it timeline.Item, earlier *Snapshot) (_ timeline.Item, found bool) {
	if it.Entry >= len(earlier.Entries) { // an edit before this one removed it
		return it, false
	}
	was := &earlier.Entries[it.Entry]
	candidates := slices.DeleteFunc(slices.Clone(s.Items), func(other timeline.Item) bool {
		return other.Path != it.Path || other.Page != it.Page ||
			s.Entries[other.Entry].Slide().Kind != was.Slide().Kind
	})
	if len(candidates) == 0 {
		return it, false
	}
	distance := func(other timeline.Item) int {
		gap := max(other.Entry-it.Entry, it.Entry-other.Entry)
		if s.Entries[other.Entry].Written != was.Written {
			gap += len(s.Entries) + len(earlier.Entries)
		}
		return gap
	}
	return slices.MinFunc(candidates, func(a, b timeline.Item) int { return cmp.Compare(distance(a), distance(b)) }), true
}
