package sound

import (
	"context"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/host/disk"
)

const (
	chunksAhead = 10           // that wait to be read, and cover the start of a loop's next ffmpeg
	history     = mix.Rate / 2 // frames that are kept, since a speaker steps back after a pause
	farAhead    = 2 * mix.Rate // a jump that is quicker sought than decoded
)

// A Track is a part that is being decoded, a little ahead of where it is read. It
// is a mix.Source. Close may be called from any goroutine.
type Track struct {
	Gain float64 // in decibels, which Level adds to its own

	level level
	part  part
	wait  bool
	ctx   context.Context
	close context.CancelFunc

	feed     <-chan chunk
	stopFeed context.CancelFunc
	held     []mix.Frame
	first    int64 // where held starts
	// Reading on from the feed serves positions from oldest to a little after newest.
	oldest, newest int64
}

type chunk struct {
	at     int64
	frames []mix.Frame
	err    error
}

// open starts to decode a part from some way in, until Close or the end of ctx.
// With wait, Read waits for the decoder, and otherwise it never waits.
func open(ctx context.Context, p part, from time.Duration, wait bool) *Track {
	t := &Track{part: p, wait: wait, stopFeed: func() {}}
	t.ctx, t.close = context.WithCancel(ctx)
	t.seek(mix.Frames(from))
	return t
}

// Close ends ffmpeg, without waiting. The track may be nil.
func (t *Track) Close() {
	if t != nil {
		t.close()
	}
}

func (t *Track) seek(at int64) {
	t.stopFeed()
	var ctx context.Context
	ctx, t.stopFeed = context.WithCancel(t.ctx)
	feed := make(chan chunk, chunksAhead)
	t.feed, t.held, t.first, t.oldest, t.newest = feed, nil, at, at, at
	go t.part.supply(ctx, at, feed)
}

// supply sends the chunks from a position on, lap after lap.
func (p part) supply(ctx context.Context, at int64, feed chan<- chunk) {
	defer close(feed)
	send := func(c chunk) bool {
		select {
		case feed <- c:
			return true
		case <-ctx.Done():
			return false
		}
	}
	length, lap := mix.Frames(p.length), int64(0)
	if p.loop {
		lap = at - at%length
		p.length = mix.Duration(length - 1) // with a frame missing between laps, the mixer fades over the join
	}
	for ctx.Err() == nil {
		err := p.decode(ctx, at-lap, func(frames []mix.Frame) bool {
			at += int64(len(frames))
			return send(chunk{at: at - int64(len(frames)), frames: frames})
		})
		if err != nil && ctx.Err() == nil {
			send(chunk{err: disk.Error(p.path, err)})
		}
		if err != nil || !p.loop || at == lap {
			return
		}
		lap += length
		at = lap
	}
}

// Read is as mix.Source says. It returns a failure only once.
func (t *Track) Read(dst []mix.Frame, at int64) (bool, error) {
	if at < t.oldest || at > t.newest+farAhead {
		t.seek(at)
	}
	t.oldest, t.newest = max(t.oldest, at-history), max(t.newest, at)
	for t.first+int64(len(t.held)) < at+int64(len(dst)) {
		c, ok := t.receive()
		if !ok || c.err != nil {
			return false, c.err
		}
		t.hold(c)
	}
	if at < t.first {
		return false, nil
	}
	copy(dst, t.held[at-t.first:])
	return true, nil
}

// hold adds a chunk to what is held, and drops what is stale.
func (t *Track) hold(c chunk) {
	if c.at != t.first+int64(len(t.held)) {
		t.first, t.held = c.at, nil
	}
	stale := min(max(0, t.oldest-t.first), int64(len(t.held)))
	t.first, t.held = t.first+stale, append(t.held[stale:], c.frames...)
}

func (t *Track) receive() (c chunk, ok bool) {
	if t.wait || len(t.feed) > 0 {
		select {
		case c, ok = <-t.feed:
		case <-t.ctx.Done():
		}
	}
	return c, ok
}
