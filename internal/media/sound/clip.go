package sound

import (
	"context"
	"errors"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/transient"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/value/filetype"
)

// OpenClip starts the sound that goes with clip.Open of the same arguments, or
// returns nil if the clip is silent. It plays until ctx is done.
func OpenClip(ctx context.Context, path string, info clip.Info, o clip.Options) (*Track, error) {
	if !filetype.IsVideo(path) || info.Mute || info.Length < 20*time.Millisecond { // the mixer reads so much at a time
		return nil, nil
	}
	t := open(ctx, part{path: path, clip: true, origin: info.Origin(), length: info.Length, loop: o.Loop}, 0, true)
	audible, err := t.audible()
	if t.wait = o.Wait; audible {
		return t, nil
	}
	t.Close()
	if ctx.Err() != nil {
		return nil, disk.Error(path, transient.Mark(ctx.Err()))
	}
	if errors.Is(err, errNoTrack) {
		err = nil
	}
	return nil, err
}

// audible reports whether a lap has any sound above -60 dB, and leaves the track at its start. Editors and phones
// often give a silent clip a track of silence, which must not duck the music.
func (t *Track) audible() (bool, error) {
	const threshold = 0.001
	for {
		c, ok := t.receive()
		if !ok || c.err != nil || c.at >= mix.Frames(t.part.length) {
			return false, c.err
		}
		t.hold(c)
		if mix.Peak(c.frames) > threshold {
			break
		}
		t.oldest = max(0, c.at-farAhead)
	}
	if t.oldest > 0 {
		t.seek(0)
	}
	return true, nil
}
