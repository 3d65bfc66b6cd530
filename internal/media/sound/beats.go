package sound

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/beat"
)

// closestBeats is the least time from one song's last beat to the next one's first.
const closestBeats = 250 * time.Millisecond

// Beats returns when the song's beats fall in the album.
func (s Song) Beats() (beats []time.Duration) {
	const early = 25 * time.Millisecond // a start that was meant for a beat may just miss it
	for _, t := range s.Rhythm.Beats {
		if t >= s.From-early {
			beats = append(beats, s.Start+max(0, t-s.From))
		}
	}
	return beats
}

// Unsteady returns an error if the song has no beat to follow.
func (s Song) Unsteady() error {
	if s.Rhythm.Steady {
		return nil
	}
	return fmt.Errorf("%s: it has no steady beat: give its tempo with -bpm, or a playlist's bpm", s.Path)
}

// Grid returns the beats of the album, which are each song's while it is the louder. If there are none it returns
// those of the tempo, or nil if that is 0.
func (a Album) Grid(bpm float64) *beat.Grid {
	var all []time.Duration
	giveWay := func(next time.Duration) {
		for len(all) > 1 && all[len(all)-1] > next-closestBeats {
			all = all[:len(all)-1]
		}
	}
	for i, song := range a {
		beats := song.Beats()
		if in := a.crossing(0, i); in != nil {
			beats = slices.DeleteFunc(beats, func(t time.Duration) bool { return t < in.Start+in.Length/2 })
			all = slices.DeleteFunc(all, func(t time.Duration) bool { return t >= in.Start+in.Length/2 })
		}
		if len(beats) > 0 {
			giveWay(beats[0])
		}
		all = append(all, beats...)
	}
	switch {
	case len(all) > 0:
		giveWay(a.Length() + all[0])
		return beat.Heard(all, a.Length())
	case bpm > 0:
		return beat.Even(bpm)
	}
	return nil
}

// Listen is Measure, and finds each song's rhythm too.
func (s Songs) Listen(ctx context.Context) (Album, []error) {
	return s.album(ctx, beatOptions{true, s.BPM})
}

// Grid returns the beats of all the songs for an export, which takes no guess.
func (s Songs) Grid(ctx context.Context) (*beat.Grid, error) {
	album, problems := s.Listen(ctx)
	for _, song := range album {
		problems = append(problems, song.Unsteady())
	}
	if err := cmp.Or(ctx.Err(), cmp.Or(problems...)); err != nil {
		return nil, err
	}
	if grid := album.Grid(s.BPM); grid != nil {
		return grid, nil
	}
	return nil, errors.New("the music has no beat left after its start: give an earlier -music-start")
}

// A Metronome gives a window the beats of its music as they become known, and never waits. Its zero value has none.
// Only one goroutine may use it.
type Metronome struct {
	songs Songs
	music *Music // which is measured, and not played
	album *Album
	grid  *beat.Grid
}

// Grid returns the beats of some songs, or nil until they are known as far as t. It is another each time that more
// are known. The work ends with ctx.
func (m *Metronome) Grid(ctx context.Context, songs Songs, t time.Duration) *beat.Grid {
	if m.music == nil || !songs.Equal(m.songs) {
		m.music.Close()
		*m = Metronome{songs: songs, music: newMusic(ctx, nil, false), grid: Album{}.Grid(songs.BPM)}
		if m.album = m.music.album.Load(); len(songs.Paths) > 0 {
			m.grid = nil
			go m.music.stream(songs, beatOptions{true, songs.BPM})
		}
	}
	m.music.tell(t)
	if album := m.music.album.Load(); album != m.album {
		known := slices.DeleteFunc(slices.Clone(*album), func(s Song) bool { return s.Length == unmeasured })
		if m.album = album; len(known) == len(*album) || t < known.Length() {
			m.grid = known.Grid(songs.BPM)
		}
	}
	return m.grid
}
