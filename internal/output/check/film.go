package check

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/config/playlist"
	"github.com/fxdemo/fxdemo/internal/draw/beat"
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

// A song is one as -json lists it. Both numbers are null if it has no steady beat.
type song struct {
	Path      string   `json:"path"`
	BPM       *float64 `json:"bpm"`
	FirstBeat *float64 `json:"first_beat"` // in seconds of the file, from where it starts to play
}

// songs reports on each song of a show's music, and returns their beats if it is to keep time with them.
func (c *checker) songs(list *playlist.Playlist) *beat.Grid {
	music := list.Top.Show.Songs()
	album, problems := music.Listen(c.ctx)
	grid := album.Grid(music.BPM)
	needed := slices.ContainsFunc(list.Scenes, func(s playlist.Scene) bool { return s.NeedsBeats() })
	for _, s := range album {
		_, seen := c.usable[s.Path]
		if !seen {
			c.usable[s.Path] = true
			c.song(s, needed)
		}
		if !s.Rhythm.Steady {
			grid = nil
		}
	}
	for _, err := range problems {
		c.fail(review.OutOfReach(err).Path, err, role{blame: list.Blame})
	}
	return grid
}

func (c *checker) song(s sound.Song, needsBeat bool) {
	f, listed := review.New(s.Path, "song", noSize), song{Path: s.Path}
	f.Detail = fmt.Sprintf("%v, from %s, ", hundredths(s.Length), timecode(s.Start))
	if beats := s.Beats(); s.Rhythm.Steady && len(beats) > 0 {
		first := (beats[0] - s.Start + s.From).Round(time.Millisecond)
		listed.BPM, listed.FirstBeat = new(math.Round(100*s.Rhythm.BPM)/100), new(float64(first.Milliseconds())/1000)
		f.Detail += fmt.Sprintf("%.2f bpm, first beat at %v", *listed.BPM, first)
	} else {
		f.Detail += "no steady beat"
	}
	if err := s.Unsteady(); err != nil && needsBeat {
		f.Add(review.Bad, "beat", "%s", strings.TrimPrefix(err.Error(), s.Path+": "))
	}
	c.listed = append(c.listed, listed)
	c.add(f)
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
		case it.Length < fades && !e.OwnHold && o.Beats == 0:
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
	listed := 0
	for slot := range plan.FirstLap() {
		if listed++; listed > mostStarts {
			c.note("%s: %s starts the first of %d more", path, timecode(slot.Start), len(plan.Lap(0))-mostStarts)
			return
		}
		it := slot.Item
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
		if slot.Beats[0] > 0 {
			name += fmt.Sprintf(", and is half in on beat %d, at %s", slot.Beats[0], timecode(plan.Grid.Time(slot.Beats[0])))
		}
		c.note("%s: %s starts %s", path, timecode(slot.Start), name)
	}
}

// timecode writes a moment as players do, to the millisecond.
func timecode(t time.Duration) string {
	t = t.Round(time.Millisecond)
	seconds := (t % time.Minute).Seconds()
	if t < time.Hour {
		return fmt.Sprintf("%d:%06.3f", t/time.Minute, seconds)
	}
	return fmt.Sprintf("%d:%02d:%06.3f", t/time.Hour, t%time.Hour/time.Minute, seconds)
}
