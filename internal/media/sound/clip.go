package sound

import (
	"context"
	"errors"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// OpenClip starts the sound that goes with clip.Open of the same arguments, or
// returns nil if the clip is silent. It plays until ctx is done.
func OpenClip(ctx context.Context, path string, info clip.Info, o clip.Options) (*Track, error) {
	if !filetype.IsVideo(path) || info.Length < 20*time.Millisecond { // the mixer reads so much at a time
		return nil, nil
	}
	p := part{path: path, clip: true, origin: info.Origin(), length: info.Length, loop: o.Loop}
	if audible, err := p.audible(ctx); !audible {
		return nil, err
	}
	return open(ctx, p, 0, o.Wait), nil
}

// audible reports whether a part has any sound above -60 dB. Editors and phones
// often give a silent clip a track of silence, which must not duck the music.
func (p part) audible(ctx context.Context) (audible bool, _ error) {
	const threshold = 0.001
	err := p.decode(ctx, 0, func(chunk []mix.Frame) bool {
		audible = mix.Peak(chunk) > threshold
		return !audible
	})
	if err != nil && !errors.Is(err, errNoTrack) {
		return false, disk.Error(p.path, err)
	}
	return audible, nil
}
