// Package catalog finds what there is to play: it turns a playlist and its
// folders into a snapshot. It polls, since network shares announce no changes.
package catalog

import (
	"cmp"
	"context"
	"log"
	"path/filepath"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/kiosk/replacement"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/media/folder"
	"github.com/fxdemo/fxdemo/internal/media/picture"
)

// A Catalog keeps a snapshot up to date. Only one goroutine may use it at a time.
type Catalog struct {
	list     *playlist.Playlist
	listSeen disk.Stamp
	latest   *Snapshot
	scanned  time.Time
	survey   survey
	replaced replacement.Finder
	problems map[string]bool // of the last scan, which are not logged again
}

// New returns the catalog of a playlist.
func New(list *playlist.Playlist) *Catalog { return &Catalog{list: list, latest: new(Snapshot)} }

// Once returns a snapshot of a playlist, and what could not be read.
func Once(ctx context.Context, list *playlist.Playlist, tall bool) (_ *Snapshot, problems []error) {
	r := Request{Tall: tall, Replacements: replacement.Saved()}
	return New(list).scan(ctx, r, func(err error) { problems = append(problems, err) }), problems
}

// A Request says how to look.
type Request struct {
	Effort Effort
	Now    time.Time
	Tall   bool // the stage is higher than wide
	// Within, if not 0, is how long it may spend reading dates, shapes and lengths.
	Within       time.Duration
	Replacements replacement.Folder
}

// An Effort is how hard to look.
type Effort int

// The efforts.
const (
	Glance Effort = iota // at the playlist, and at the folders if their turn has come
	Scan                 // at the folders in any case
	Reread               // at the playlist too, even if it seems unchanged
)

// Look returns the snapshot, which is the last one if nothing has changed, and
// whether it read the folders.
func (c *Catalog) Look(ctx context.Context, r Request) (_ *Snapshot, scanned bool) {
	c.reload(ctx, r.Effort == Reread)
	// A millisecond of rest for each file holds scanning to a quarter of a percent of a core.
	resting := r.Now.Sub(c.scanned).Abs() < time.Duration(len(c.latest.Items))*time.Millisecond
	if r.Effort == Glance && resting && !c.survey.unfinished && c.list == c.latest.List {
		return c.latest, false
	}
	const mostLogged = 20
	problems, logged := map[string]bool{}, 0
	found := c.scan(ctx, r, func(err error) {
		if !c.problems[err.Error()] && !problems[err.Error()] && ctx.Err() == nil {
			if logged++; logged <= mostLogged {
				log.Print(err)
			}
		}
		problems[err.Error()] = true
	})
	if logged > mostLogged {
		log.Printf("%d more paths cannot be read", logged-mostLogged)
	}
	c.scanned, c.problems = r.Now, problems
	if ctx.Err() != nil {
		return c.latest, false
	}
	if len(found.Items) != len(c.latest.Items) {
		log.Printf("scenes to play: %d", len(found.Items))
	}
	if !found.equal(c.latest) {
		c.latest = found
	}
	return c.latest, true
}

// reload reads the playlist again if it has changed. A broken one leaves the old one playing.
func (c *Catalog) reload(ctx context.Context, force bool) {
	path := c.list.Path()
	if path == "" {
		return
	}
	stamp := timeout.Stamp(ctx, path)
	if stamp == c.listSeen && !force {
		return
	}
	last := c.list
	c.listSeen = stamp
	list, err := timeout.Watch(ctx, path, func(func()) (*playlist.Playlist, error) { return last.Reload() })
	switch {
	case ctx.Err() != nil:
	case err != nil:
		log.Printf("%v; the last good playlist goes on", err)
	case list != last:
		log.Printf("%s: reloaded", path)
		for _, warning := range list.Warnings {
			log.Print(warning)
		}
		c.list = list
	}
}

func (c *Catalog) scan(ctx context.Context, r Request, problem func(error)) *Snapshot {
	found := &Snapshot{List: c.list, Entries: make([]Entry, len(c.list.Scenes)), Replaced: map[string]string{}}
	c.survey.begin(ctx, r, problem)
	if err := c.replaced.Read(ctx, r.Replacements); err != nil {
		problem(err)
	}
	for i := range found.Entries {
		e := &found.Entries[i]
		e.Scene = c.list.Scenes[i]
		items := c.find(ctx, found, i, problem)
		if e.Slide().Effect != nil || len(e.Pictures) == 0 {
			found.Items = append(found.Items, timeline.Item{Entry: i})
		}
		if e.Inbox {
			found.Aliases = aliases(ctx, items, found.Files)
			items = slices.DeleteFunc(items, func(it timeline.Item) bool { return found.Aliases[it.Path] != "" })
		}
		items = c.survey.arrange(items, e, r.Tall)
		if found.Items == nil {
			found.Items = items // which spares a large show a copy
		} else {
			found.Items = append(found.Items, items...)
		}
		found.starts = append(found.starts, len(found.Files))
		for _, it := range items {
			if it.Page <= 1 {
				found.Files = append(found.Files, it.Path)
			}
			if it.Partner != "" {
				found.Files = append(found.Files, it.Partner)
			}
		}
	}
	found.starts = append(found.starts, len(found.Files))
	found.Files = withFaces(found.Files, found.Entries)
	if c.list.HoldsForMusic() {
		album, _ := c.list.Top.Show.Songs().Measure(ctx) // whoever plays the songs reports them
		found.Music = album.Length()
	}
	c.survey.addDays(found)
	found.LeftOut.settle(found.Files)
	c.survey.end()
	return found
}

// find returns an entry's files as items, unless they are faces. It notes in the
// snapshot what is left out and what is replaced.
func (c *Catalog) find(ctx context.Context, s *Snapshot, entry int, problem func(error)) (items []timeline.Item) {
	e := &s.Entries[entry]
	rules := e.Slide().Rules(problem)
	rules.LeftOut = s.LeftOut.add
	if e.Inbox {
		rules.PDFs = folder.AllPDFs // only the owner can send one
	}
	e.Replaced = map[string]string{}
	for source, path := range e.Pictures {
		files := folder.Find(ctx, path, rules)
		items = slices.Grow(items, len(files))
		for _, f := range files {
			other, outdated := c.replaced.Find(ctx, f.Path)
			if outdated {
				s.Outdated = append(s.Outdated, f.Path)
			}
			if other != "" && (e.Slide().Effect == nil || picture.LikelyName(other)) {
				e.Replaced[f.Path], s.Replaced[f.Path] = other, other
			}
			if e.Slide().Effect != nil {
				e.Faces = append(e.Faces, f.Path)
			} else {
				items = append(items, timeline.Item{Entry: entry, Source: source, Key: f.Key, Path: f.Path})
			}
		}
	}
	return items
}

// withFaces adds to a list of files those that only objects show.
func withFaces(files []string, entries []Entry) []string {
	var faces []string
	unlisted := map[string]bool{}
	for _, e := range entries {
		for _, path := range e.Faces {
			if !unlisted[path] {
				faces, unlisted[path] = append(faces, path), true
			}
		}
	}
	for _, path := range files {
		delete(unlisted, path)
	}
	return append(files, slices.DeleteFunc(faces, func(path string) bool { return !unlisted[path] })...)
}

// aliases finds the items that are among some files already, by whatever path.
func aliases(ctx context.Context, items []timeline.Item, files []string) map[string]string {
	folders, found, byName := map[string]string{}, map[string]string{}, map[string][]string{}
	realFolder := func(path string) string {
		folder := filepath.Dir(path)
		if _, known := folders[folder]; !known {
			folders[folder], _ = timeout.Watch(ctx, folder, func(func()) (string, error) {
				whole, _ := filepath.Abs(folder)
				return filepath.EvalSymlinks(whole)
			})
		}
		return cmp.Or(folders[folder], folder)
	}
	for _, it := range items {
		byName[filepath.Base(it.Path)] = append(byName[filepath.Base(it.Path)], it.Path)
	}
	for _, file := range files {
		for _, path := range byName[filepath.Base(file)] {
			if realFolder(path) == realFolder(file) {
				found[path] = file
			}
		}
	}
	return found
}
