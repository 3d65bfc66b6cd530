// Package speaker plays a show's sound through SDL. It mixes in a goroutine of its
// own, which the drawing never waits for.
package speaker

import (
	"context"
	"errors"
	"log"
	"runtime"
	"strings"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/media/sound"
	"github.com/fxdemo/fxdemo/internal/session"
)

const (
	deviceBuffer = 1024              // frames
	queued       = 8 * mix.BlockSize // frames that are kept in SDL's queue, against a busy machine
	refillEvery  = 20 * time.Millisecond
	reopenEvery  = 3 * time.Second
)

// A moment is a session's status, and when it held.
type moment struct {
	session.Status
	now time.Time
}

// A Speaker follows a session. It opens the sound device only once that asks for sound.
type Speaker struct {
	moments chan moment
	stop    context.CancelFunc
	done    chan struct{}
}

// Start returns a speaker. SDL must be running until it is closed.
func Start(ctx context.Context) *Speaker {
	s := &Speaker{moments: make(chan moment, 1), done: make(chan struct{})}
	ctx, s.stop = context.WithCancel(ctx)
	go func() {
		defer close(s.done)
		runtime.LockOSThread() // SDL keeps its error by thread, and the bindings read it in a second call
		s.run(ctx)
	}()
	return s
}

// Follow never waits. Only one goroutine may call it.
func (s *Speaker) Follow(status session.Status, now time.Time) {
	select {
	case <-s.moments: // it is out of date
	default:
	}
	s.moments <- moment{status, now}
}

// Close fades the sound out, and gives up on a device that does not answer.
func (s *Speaker) Close() {
	s.stop()
	select {
	case <-s.done:
	case <-time.After(2 * time.Second):
	}
}

func (s *Speaker) run(ctx context.Context) {
	var p player
	var refill <-chan time.Time // nil while it is silent, so that a sleeping show costs nothing
	defer p.close()
	for {
		select {
		case p.moment = <-s.moments:
		case <-refill:
		case <-ctx.Done():
			return
		}
		if p.device != 0 || p.Audible && time.Since(p.failed) >= reopenEvery {
			p.play(ctx)
		}
		refill = nil
		if p.ringing {
			refill = time.After(refillEvery)
		}
	}
}

// A player is the state of a speaker's goroutine.
type player struct {
	moment
	device   sdl.AudioDeviceID
	music    *sound.Music
	songs    sound.Songs // that music is made of
	mixer    mix.Mixer
	follower follower
	ringing  bool // the last block did not end in silence
	data     []byte
	failed   time.Time // when the device last did; zero while it works
}

// play keeps the device fed. One that fails is closed, to be tried again, and the log tells of each change.
func (p *player) play(ctx context.Context) {
	err := p.prepare(ctx)
	if err == nil {
		err = p.fill()
	}
	switch {
	case err != nil:
		if p.failed.IsZero() {
			log.Printf("no sound (%v): the show goes on, and the device is tried again", strings.TrimSpace(err.Error()))
		}
		p.release()
		p.failed = time.Now()
	case !p.failed.IsZero():
		log.Print("the sound is back")
		p.failed = time.Time{}
	}
}

func (p *player) prepare(ctx context.Context) error {
	if p.device == 0 {
		if err := p.open(); err != nil {
			return err
		}
	}
	if sdl.GetAudioDeviceStatus(p.device) == sdl.AUDIO_STOPPED { // SDL goes on draining its queue
		return errors.New("the device was lost")
	}
	if songs := p.Settings.Show.Songs(); p.music == nil || !songs.Equal(p.songs) {
		p.music.Close()
		p.music, p.songs = songs.Stream(ctx), songs
		p.music.Cues(p.Position) // the first song's decoder starts while the window opens
	}
	return nil
}

func (p *player) open() (err error) {
	quietALSA()
	if err := sdl.InitSubSystem(sdl.INIT_AUDIO); err != nil {
		return err
	}
	// As no change is allowed, SDL converts to whatever the device takes.
	spec := sdl.AudioSpec{Freq: mix.Rate, Format: sdl.AUDIO_F32LSB, Channels: 2, Samples: deviceBuffer}
	p.device, err = sdl.OpenAudioDevice("", false, &spec, nil, 0)
	if err == nil {
		sdl.PauseAudioDevice(p.device, false)
	}
	return err
}

// release also stops SDL's audio, which picks its backend only as it starts.
func (p *player) release() {
	if p.device != 0 {
		sdl.CloseAudioDevice(p.device)
	}
	if sdl.WasInit(sdl.INIT_AUDIO) != 0 {
		sdl.QuitSubSystem(sdl.INIT_AUDIO)
	}
	p.device, p.ringing, p.follower = 0, false, follower{}
}

func (p *player) waiting() int64 { return int64(sdl.GetQueuedAudioSize(p.device)) / mix.FrameBytes }

// fill tops up the device's queue or, once the show is silent, lets the sound out.
func (p *player) fill() error {
	if !p.Sounding || p.Volume == 0 {
		return p.hush()
	}
	for waiting := p.waiting(); waiting < queued; waiting += mix.BlockSize {
		// The block will be heard after the queue, and after the device's own buffer.
		due := mix.Frames(p.Position+time.Since(p.now)) + waiting + deviceBuffer
		at := p.follower.next(due)
		level := float64(p.Volume*p.Volume) / (100 * 100) // nearer than a straight line to how loud it seems
		cues := append(p.music.Cues(mix.Duration(at)), p.Cues...)
		_ = sound.Level(cues, p.Settings.Show.Loudness) // the mixer tells of a track that cannot be decoded
		p.ringing = true
		if err := p.queue(p.mixer.Mix(at, cues, mix.Levels{Music: level, Clips: level})); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) hush() error {
	if !p.ringing {
		return nil
	}
	p.ringing, p.follower = false, follower{}
	return p.queue(p.mixer.Mix(0, nil, mix.Levels{}))
}

func (p *player) queue(block *mix.Block, problem error) error {
	if problem != nil {
		log.Printf("%v; its sound is left out", problem)
	}
	p.data = block.Append(p.data[:0])
	return sdl.QueueAudio(p.device, p.data)
}

func (p *player) close() {
	p.music.Close()
	if p.device != 0 {
		_ = p.hush() // it is closing anyway
		time.Sleep(mix.Duration(min(p.waiting(), 2*queued) + deviceBuffer))
		p.release()
	}
}
