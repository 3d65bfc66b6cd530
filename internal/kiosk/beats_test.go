package kiosk

import (
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func (r *rig) wantMiddle(what string, want, within time.Duration) {
	r.t.Helper()
	if s := r.stage.slot; (s.Start + s.Over/2 - want).Abs() > within {
		r.t.Fatalf("%s, the fade's middle is not at %v: %+v", what, want, s)
	}
}

func TestAWindowGetsBackOnTheBeatAndInTheBar(t *testing.T) {
	r := newRig(t, "a.png b.png c.png").start("p -beats 4 -bpm 120 -over 400ms")
	r.want("a.png b.png")
	r.wantMiddle("on time", 2*time.Second, 0)

	r.t0 = 4100 * time.Millisecond
	r.settle()
	r.wantMiddle("after a late picture", 4500*time.Millisecond, 0)
	r.want("a.png")
	r.wantMiddle("next", 6*time.Second, 0)

	r.t0 = 7300 * time.Millisecond
	r.do(show.Next)
	r.settle()
	r.want("c.png")
	r.wantMiddle("after a skip", 10*time.Second, 0)
}

func TestAWindowStartsBeforeItsBeatsAreKnown(t *testing.T) {
	r := newRig(t, "a.png b.png")
	sound, beats := testkit.Band{BPM: 100, Length: 12, Start: 0.7}.Play()
	testkit.Write(t, ".", "song.wav", sound.WAV())
	testkit.FFmpeg(t, "-f lavfi -i anoisesrc=d=10:seed=1 hiss.wav")
	r.start("p -beats 4 -music song.wav -music hiss.wav").tick()
	if r.library.grid != nil {
		t.Fatal("it waited for them")
	}
	r.await("the second song", func() bool { return strings.Contains(r.log.String(), "hiss.wav: it has no steady beat") })
	r.await("a picture", func() bool { return r.stage.playing() })
	r.want("b.png")
	r.wantMiddle("once they are", time.Duration(beats[4]*float64(time.Second)), 10*time.Millisecond)
}

func TestAPulseKeepsTheShowsTimeAfterASkip(t *testing.T) {
	r := newRig(t, "a.png")
	testkit.Write(t, ".", "show.toml", []byte("bpm = 120\nscene = [{pictures = 'p'}, {tunnel.depth = '100~200'}]"))
	r.start("show.toml").want("a.png")
	r.t0 = 1234 * time.Millisecond
	r.do(show.Next)
	r.await("the pulse", func() bool { return r.stage.current.Pulse.Origin == r.t0 && r.stage.current.Pulse.Grid != nil })
}
