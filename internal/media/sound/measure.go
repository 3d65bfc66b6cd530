package sound

import (
	"cmp"
	"context"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/beat"
	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/host/disk"
	"github.com/fxdemo/fxdemo/internal/host/timeout"
	"github.com/fxdemo/fxdemo/internal/host/transient"
)

// A measurement is what decoding all of a part has shown. The length in an MP3's header is often a guess.
type measurement struct {
	length   time.Duration
	loudness mix.Loudness
	rhythm   beat.Rhythm // if it was asked for
}

// A record is what is known of a part. Whoever is finding out holds its lock, so that is done once.
type record struct {
	lock chan struct{} // a mutex could not be given up on
	measurement
	err     error
	rhythms map[float64]beat.Rhythm // by the tempo that was given; nil until the part has been decoded
}

type recordKey struct {
	disk.Stamp
	part
}

var records = disk.Cache[recordKey, *record]{Budget: 10_000}

// A beatOptions is whether a song's beats are wanted, and at which tempo if that is not to be found.
type beatOptions struct {
	beats bool
	bpm   float64
}

func (p part) measure(ctx context.Context, l beatOptions) (measurement, error) {
	stamp, err := timeout.Watch(ctx, p.path, func(func()) (disk.Stamp, error) {
		file, _, err := disk.Open(p.path)
		if err != nil {
			return disk.Stamp{}, disk.Error(p.path, err)
		}
		return disk.StampOf(p.path), file.Close()
	})
	if err != nil {
		return measurement{}, err
	}
	r, _ := records.Get(recordKey{stamp, p}, func() (*record, error) { return &record{lock: make(chan struct{}, 1)}, nil })
	select {
	case r.lock <- struct{}{}:
		defer func() { <-r.lock }()
	case <-ctx.Done():
		return measurement{}, disk.Error(p.path, transient.Mark(ctx.Err()))
	}
	if _, heard := r.rhythms[l.bpm]; r.rhythms == nil || l.beats && !heard && r.err == nil {
		err = r.fill(ctx, p, l)
	}
	if err := cmp.Or(err, r.err); err != nil {
		return measurement{}, disk.Error(p.path, err)
	}
	m := r.measurement
	m.rhythm = r.rhythms[l.bpm]
	return m, nil
}

// fill returns only a failure that is not the file's, and so is not recorded.
func (r *record) fill(ctx context.Context, p part, l beatOptions) error {
	var (
		frames int64
		meter  mix.Meter
		onsets beat.Onsets
	)
	err := p.decode(ctx, 0, func(chunk []mix.Frame) bool {
		frames += int64(len(chunk))
		if meter.Add(chunk); l.beats {
			onsets.Add(chunk)
		}
		return true
	})
	if transient.Is(err) {
		return err
	}
	if err == nil && frames == 0 {
		err = errNoTrack
	}
	if r.rhythms == nil {
		r.rhythms = map[float64]beat.Rhythm{}
	}
	if l.beats {
		r.rhythms[l.bpm] = onsets.Rhythm(l.bpm)
	}
	r.length, r.loudness, r.err = mix.Duration(frames), meter.Loudness(), err
	return nil
}
