package check

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/kiosk/catalog"
	"github.com/fxdemo/fxdemo/internal/kiosk/timeline"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/review"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// This file checks a show as a video: its songs, its trims and its timing.

// mostStarts is more scenes than a video has, and keeps a frame's report short.
const mostStarts = 500

func hundredths(d time.Duration) time.Duration { return d.Round(time.Second / 100) }

// songs reports on each song of a show's music.
func (c *checker) songs(list *playlist.Playlist) {
	album, problems := sound.Measure(c.ctx, list.Top.Show.Music)
	for _, song := range album {
		if _, seen := c.usable[song.Path]; !seen {
			c.usable[song.Path] = true
			f := review.New(song.Path, "song", noSize)
			f.Detail = fmt.Sprintf("%v, from %s", hundredths(song.Length), timecode(song.Start))
			c.add(f)
		}
	}
	for _, err := range problems {
		path, _, _ := strings.Cut(err.Error(), ": ")
		c.fail(path, err, role{blame: list.Blame})
	}
}

// trims names each start and end that does not suit its clip, and each clip that
// its fades would never show whole.
func (c *checker) trims(path string, snapshot *catalog.Snapshot, plan timeline.Plan) {
	hasVideo := map[int]bool{}
	for _, it := range snapshot.Items {
		e := &snapshot.Entries[it.Entry]
		o := e.Slide()
		if !filetype.IsVideo(it.Path) || o.Start+o.End == 0 && !o.Overlaps() {
			continue
		}
		hasVideo[it.Entry] = true
		info, err := clip.Probe(c.ctx, it.Path)
		if err != nil {
			continue // its own line says why
		}
		name, fades := filepath.Base(it.Path), o.Over
		if o.Overlaps() {
			fades += plan.FadeAfter(it)
		}
		switch length := hundredths(info.Length); {
		case o.Start >= info.Length:
			const message = "%s: %sstart, %v, is past the end of %s, which lasts %v"
			c.add(review.Unusable(path, fmt.Errorf(message, path, line(e, "start"), o.Start, name, length)))
		case o.End > length:
			c.warn(path, "trim", "%send, %v, is past the end of %s, which lasts %v", line(e, "end"), o.End, name, length)
		case it.Length < fades && !e.OwnHold:
			c.warn(path, "trim", "%s%s plays for %v, which is shorter than its fades, %v",
				line(e, "end", "start"), name, hundredths(it.Length), fades)
		}
	}
	for i := range snapshot.Entries {
		if e := &snapshot.Entries[i]; e.Slide().Start+e.Slide().End > 0 && !hasVideo[i] {
			c.warn(path, "trim", "%sstart and end trim videos, and this scene has none", line(e, "start", "end"))
		}
	}
}

// line names the line of the first of some keys that a scene has, or else the scene's own.
func line(e *catalog.Entry, keys ...string) string {
	number := e.Line
	for _, key := range slices.Backward(keys) {
		number = cmp.Or(e.KeyLines[key], number)
	}
	if number == 0 {
		return ""
	}
	return fmt.Sprintf("line %d: ", number)
}

// starts lists when each scene of the first lap begins to fade in.
func (c *checker) starts(path string, snapshot *catalog.Snapshot, plan timeline.Plan) {
	items := plan.Lap(0)
	var start time.Duration
	for i, it := range items[:min(len(items), mostStarts)] {
		e := &snapshot.Entries[it.Entry]
		name := e.Label()
		if it.Path != "" {
			name = filepath.Base(it.Path)
		}
		if it.Partner != "" {
			name += " and " + filepath.Base(it.Partner)
		}
		if it.Page > 0 {
			name += fmt.Sprint(", page ", it.Page)
		}
		c.note("%s: %s starts %s", path, timecode(start), name)
		if i == 0 {
			start = plan.Opening(*it).End()
		} else {
			start += plan.Slot(*it).End()
		}
	}
	if len(items) > mostStarts {
		c.note("%s: %s starts the first of %d more", path, timecode(start), len(items)-mostStarts)
	}
}

// timecode writes a moment as players do, to a tenth of a second.
func timecode(t time.Duration) string {
	t = t.Round(time.Second / 10)
	seconds := (t % time.Minute).Seconds()
	if t < time.Hour {
		return fmt.Sprintf("%d:%04.1f", t/time.Minute, seconds)
	}
	return fmt.Sprintf("%d:%02d:%04.1f", t/time.Hour, t%time.Hour/time.Minute, seconds)
}
