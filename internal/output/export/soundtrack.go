package export

import (
	"context"
	"io"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/draw/mix"
	"github.com/fxdemo/fxdemo/internal/media/clip"
	"github.com/fxdemo/fxdemo/internal/media/sound"
)

// musicFade is the least time that music takes to fade out, unless that is over a
// third of the video.
const musicFade = 2 * time.Second

// A soundtrack mixes a video's sound while its frames are drawn, since a kiosk
// knows only the scenes that are on stage.
type soundtrack struct {
	out    io.Writer
	music  *sound.Music
	rate   timing.Rate // of the pictures
	length time.Duration
	// The music takes fade to go, and has gone at its end.
	musicEnd, fade time.Duration
	loudness       float64

	mixer mix.Mixer
	at    int64 // where the next block starts
	data  []byte
}

func (j Job) newSoundtrack(ctx context.Context, v *video, album sound.Album, shots shots) *soundtrack {
	s := &soundtrack{out: v, music: album.Play(ctx), rate: v.rate, length: v.rate.Start(shots.count)}
	s.musicEnd, s.fade, s.loudness = s.length, min(max(shots.ends, musicFade), s.length/3), j.Show.Loudness
	if j.Alpha && album.Length() < s.length+s.fade { // a stinger's sound is an effect, which plays once and whole
		s.musicEnd, s.fade = min(s.length, album.Length()), 1
	}
	return s
}

// onFrame returns when a clip that starts at a moment is first seen, so that its sound can wait for that.
func (s *soundtrack) onFrame(start time.Duration) time.Duration {
	if start <= clip.Early {
		return start
	}
	return s.rate.Start(s.rate.Step(start-clip.Early) + 1)
}

// mixUntil writes the blocks that start before a moment of the export. The show's
// own cues come from heard, which is asked in the order of time.
func (s *soundtrack) mixUntil(moment time.Duration, shots shots, heard func(time.Duration) ([]mix.Cue, error)) error {
	end := mix.Frames(s.length)
	for ; s.at < min(end, mix.Frames(moment)); s.at += mix.BlockSize {
		t := mix.Duration(s.at)
		cues, err := heard(t)
		if err != nil {
			return err
		}
		for i := range cues {
			cues[i].Start = s.onFrame(cues[i].Start)
		}
		cues = append(cues, s.music.Cues(t)...)
		if err := sound.Level(cues, s.loudness); err != nil {
			return showError{err}
		}
		levels := mix.Levels{Music: max(0, min(1, float64(s.musicEnd-t)/float64(s.fade))), Clips: shots.light(t)}
		if s.at+2*mix.BlockSize > end { // the last whole block fades to nothing
			levels = mix.Levels{}
		}
		block, err := s.mixer.Mix(s.at, cues, levels)
		if err != nil {
			return showError{err}
		}
		s.data = block.Append(s.data[:0])
		frames := min(mix.BlockSize, end-s.at)
		if _, err := s.out.Write(s.data[:frames*mix.FrameBytes]); err != nil {
			return err
		}
	}
	return nil
}
