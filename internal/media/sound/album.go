package sound

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/folder"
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

// Measure returns the album of some files and folders. What cannot be played is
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

var songExtensions = strings.Fields(
	".mp3 .m4a .m4b .aac .flac .ogg .oga .opus .wav .w64 .aif .aiff .wma .caf .ac3 .wv .ape .mka .weba .amr")

func isSong(name string) bool {
	return slices.Contains(songExtensions, strings.ToLower(filepath.Ext(name)))
}

// files yields the files that are named, and the songs of the folders and globs
// in natural order, until ctx is done.
func files(ctx context.Context, paths []string, problem func(error)) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, path := range paths {
			told := false
			found := folder.Paths(ctx, path, folder.Rules{Only: isSong, Problem: func(err error) {
				told = true
				problem(err)
			}})
			if len(found) == 0 && !told && ctx.Err() == nil {
				problem(fmt.Errorf("%s: it has no songs, such as .mp3, .m4a, .flac, .ogg or .wav files", path))
			}
			for _, file := range found {
				if ctx.Err() != nil || !yield(file) {
					return
				}
			}
		}
	}
}

type measurement struct {
	length time.Duration
	err    error
}

var measured = disk.Cache[disk.Version, measurement]{Budget: 10_000}

// lengthOf decodes all of a song, since the length in an MP3's header is often a guess.
func lengthOf(ctx context.Context, path string) (time.Duration, error) {
	version, err := timeout.Watch(ctx, path, func(func()) (disk.Version, error) {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return disk.Version{}, fmt.Errorf("%s: is not a regular file", path) // a pipe would never end
		}
		return disk.VersionOf(path), nil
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
