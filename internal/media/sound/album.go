package sound

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
)

const (
	// crossfade is how long two songs play together, or a quarter of a shorter one.
	crossfade = time.Second
	// shortest is the least that a song counts for, since each turn costs an ffmpeg.
	shortest = time.Second / 4
)

// A Song is a file, and its place in an album.
type Song struct {
	Path          string
	Start, Length time.Duration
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
func (a Album) with(path string, length time.Duration) Album {
	song := Song{Path: path, Length: max(length, shortest)}
	if len(a) > 0 {
		song.Start = a.Length() - min(crossfade, a[len(a)-1].Length/4, song.Length/4)
	}
	return append(slices.Clip(a), song)
}

// Measure returns the album of some files, folders and lists. What cannot be played is
// left out, and has a problem that names it.
func Measure(ctx context.Context, paths []string) (album Album, problems []error) {
	problem := func(err error) { problems = append(problems, err) }
	for path := range files(ctx, paths, problem) {
		if length, err := lengthOf(ctx, path); err == nil {
			album = album.with(path, length)
		} else {
			problem(err)
		}
	}
	return album, problems
}

type measurement struct {
	length time.Duration
	err    error
}

var measured = disk.Cache[disk.Version, measurement]{Budget: 10_000}

// lengthOf decodes all of a song, since the length in an MP3's header is often a guess.
func lengthOf(ctx context.Context, path string) (time.Duration, error) {
	version, err := timeout.Watch(ctx, path, func(func()) (disk.Version, error) {
		file, _, err := disk.Open(path)
		if err != nil {
			return disk.Version{}, disk.Error(path, err)
		}
		return disk.VersionOf(path), file.Close()
	})
	if err != nil {
		return 0, err
	}
	m, err := measured.Get(version, func() (measurement, error) {
		var frames int64
		err := part{path: path}.decode(ctx, 0, func(chunk []mix.Frame) bool {
			frames += int64(len(chunk))
			return true
		})
		if transient.Is(err) {
			return measurement{}, err
		}
		if err == nil && frames == 0 {
			err = errNoTrack
		}
		return measurement{mix.Duration(frames), err}, nil
	})
	if err := cmp.Or(err, m.err); err != nil {
		return 0, disk.Error(path, err)
	}
	return m.length, nil
}
