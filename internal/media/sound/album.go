package sound

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/beat"
)

const (
	// crossfade is how long two songs play together, or a quarter of a shorter one.
	crossfade = time.Second
	// shortest is the least that a song counts for, since each turn costs an ffmpeg.
	shortest = time.Second / 4
)

// Songs are the music that someone has asked for.
type Songs struct {
	Paths []string      // files, folders and lists
	From  time.Duration // where the first song starts
	BPM   float64       // 0 if it is to be found
}

// Equal reports whether two are the same.
func (s Songs) Equal(other Songs) bool {
	return slices.Equal(s.Paths, other.Paths) && s.From == other.From && s.BPM == other.BPM
}

// A Song is a file, and its place in an album.
type Song struct {
	Path          string
	From          time.Duration // where in the file it starts
	Start, Length time.Duration
	Rhythm        beat.Rhythm // of the whole file, if that was listened to
}

func (s Song) end() time.Duration { return s.Start + s.Length }

// An Album is songs that follow one another, each fading into the next.
type Album []Song

// Length returns how long all the songs take.
func (a Album) Length() time.Duration {
	if len(a) == 0 {
		return 0
	}
	return a[len(a)-1].end()
}

// with returns the album with one more song. It leaves a as it is.
func (a Album) with(song Song) Album {
	if song.Length = max(song.Length, shortest); len(a) > 0 {
		song.Start = a.Length() - min(crossfade, a[len(a)-1].Length/4, song.Length/4)
	}
	return append(slices.Clip(a), song)
}

// Measure returns the album of the songs. What cannot be played is left out, and has a problem that names it.
func (s Songs) Measure(ctx context.Context) (Album, []error) { return s.album(ctx, beatOptions{}) }

func (s Songs) album(ctx context.Context, l beatOptions) (album Album, problems []error) {
	problem := func(err error) { problems = append(problems, err) }
	for song := range s.each(ctx, problem) {
		if err := song.measure(ctx, l); err == nil {
			album = album.with(song)
		} else {
			problem(err)
		}
	}
	return album, problems
}

// each yields the songs, which are unmeasured.
func (s Songs) each(ctx context.Context, problem func(error)) iter.Seq[Song] {
	return func(yield func(Song) bool) {
		from := s.From
		for path := range files(ctx, s.Paths, problem) {
			if !yield(Song{Path: path, From: from, Length: unmeasured}) {
				return
			}
			from = 0
		}
	}
}

func (s *Song) measure(ctx context.Context, l beatOptions) error {
	m, err := part{path: s.Path}.measure(ctx, l)
	if s.Length, s.Rhythm = m.length-s.From, m.rhythm; err == nil && s.Length <= 0 {
		return fmt.Errorf("%s: the music's start, %v, is past its end, %v", s.Path, s.From, m.length.Round(time.Second/10))
	}
	return err
}
