package sound

import (
	"context"
	"log"
	"sync/atomic"
	"time"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
)

const (
	// lead is how long before its start a song's decoder is started.
	lead = time.Second
	// measureAhead is how far beyond what is playing the songs' lengths are known.
	measureAhead = 5 * time.Minute
	// unmeasured stands for the length of a song until that is known.
	unmeasured = 100 * 365 * 24 * time.Hour
	retryEvery = time.Minute
)

// Music is an album that plays from a show's moment 0, and round again. Only one
// goroutine may use it.
type Music struct {
	ctx    context.Context
	close  context.CancelFunc
	wait   bool
	album  atomic.Pointer[Album]
	asked  chan time.Duration // tells the measuring where the music is
	tracks map[turn]*Track
}

// A turn is one playing of a song.
type turn struct {
	path        string
	from, start time.Duration
}

func newMusic(ctx context.Context, album Album, wait bool) *Music {
	m := &Music{wait: wait, asked: make(chan time.Duration, 1)}
	m.ctx, m.close = context.WithCancel(ctx)
	m.album.Store(&album)
	return m
}

// Play returns the music of an album for an export: its cues wait for the decoder.
func (a Album) Play(ctx context.Context) *Music { return newMusic(ctx, a, true) }

// Stream returns the songs' music for a speaker. It never waits, and logs what cannot be played. Songs are measured
// only as they come near, so a folder of thousands starts at once.
func (s Songs) Stream(ctx context.Context) *Music {
	m := newMusic(ctx, nil, false)
	go m.stream(s, beatOptions{})
	return m
}

func (m *Music) stream(songs Songs, l beatOptions) {
	logged := map[string]bool{}
	problem := func(err error) {
		if !logged[err.Error()] && m.ctx.Err() == nil && !l.beats { // the speaker has said it
			logged[err.Error()] = true
			log.Printf("%v; left out of the music", err)
		}
	}
	for len(m.measure(songs, l, problem)) == 0 { // a share may be mounted late
		select {
		case <-time.After(retryEvery):
		case <-m.ctx.Done():
			return
		}
	}
}

func (m *Music) measure(songs Songs, l beatOptions, problem func(error)) (album Album) {
	var playing time.Duration
	for song := range songs.each(m.ctx, problem) {
		m.album.Store(new(album.with(song))) // it can start, and keeps the album from going round
		for album.Length() > playing+measureAhead && m.ctx.Err() == nil {
			select {
			case playing = <-m.asked:
			case <-m.ctx.Done():
			}
		}
		if err := song.measure(m.ctx, l); err != nil {
			problem(err)
			continue
		}
		if album = album.with(song); l.beats && song.Unsteady() != nil {
			log.Printf("%v; the show goes on at a guess", song.Unsteady())
		}
	}
	m.album.Store(&album)
	return album
}

// tell lets the measuring know where the music is.
func (m *Music) tell(t time.Duration) {
	select {
	case m.asked <- t:
	default:
	}
}

// Cues returns the songs that play at t or soon after, and closes the others.
func (m *Music) Cues(t time.Duration) (cues []mix.Cue) {
	m.tell(t)
	tracks := map[turn]*Track{}
	m.album.Load().around(t, func(song turn, length time.Duration, in, out *mix.Ramp) {
		track := m.tracks[song]
		if track == nil {
			p := part{path: song.path, origin: song.from}
			if m.wait && length > shortest {
				p.least = length - time.Second/10 // seeking is not exact
			}
			track = open(m.ctx, p, max(0, t-song.start), m.wait)
		}
		tracks[song] = track
		cues = append(cues, mix.Cue{Source: track, Start: song.start, In: in, Out: out, Music: true})
	})
	for song, track := range m.tracks {
		if tracks[song] == nil {
			track.Close()
		}
	}
	m.tracks = tracks
	return cues
}

// around visits the turns that play between t and the lead after it.
func (a Album) around(t time.Duration, visit func(song turn, length time.Duration, in, out *mix.Ramp)) {
	if len(a) == 0 {
		return
	}
	for lap := t - t%a.Length(); lap < t+lead; lap += a.Length() {
		for i, song := range a {
			if lap+song.end() <= t || lap+song.Start >= t+lead {
				continue
			}
			// A song that is not measured yet plays only from its start: far in, it may be over.
			if song.Length == unmeasured && t > song.Start+time.Hour {
				continue
			}
			visit(turn{song.Path, song.From, lap + song.Start}, song.Length, a.crossing(lap, i), a.crossing(lap, i+1))
		}
	}
}

// crossing returns the fade into a song from the one before, or nil if either is not there.
func (a Album) crossing(lap time.Duration, i int) *mix.Ramp {
	if i == 0 || i == len(a) {
		return nil
	}
	return &mix.Ramp{Start: lap + a[i].Start, Length: a[i-1].end() - a[i].Start}
}

// Close ends all decoding. The music may be nil.
func (m *Music) Close() {
	if m != nil {
		m.close()
	}
}
