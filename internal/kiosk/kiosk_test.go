package kiosk

import (
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/options"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// threeColours lists a red, a green and a blue picture, a second of hold and of fade each.
func threeColours(t *testing.T, flags string) (*options.Options, *Playlist) {
	newRig(t, "")
	for name, c := range map[string]color.RGBA{"1": testkit.Red, "2": testkit.Green, "3": testkit.Blue} {
		testkit.Write(t, "p", name, testkit.PNG(t, testkit.Flat(64, 48, c)))
	}
	o, err := options.Parse(strings.Fields("-kiosk p -hold 1s -over 1s -schema builtin:crossfade " + flags))
	testkit.Must(t, err)
	list, err := Load(o)
	testkit.Must(t, err)
	return o, list
}

func scratchOf(t *testing.T, s *show.Show) *show.Canvas {
	t.Cleanup(s.Stage.Close)
	scratch, err := s.Stage.Canvas()
	testkit.Must(t, err)
	return scratch
}

func TestALapNeverFlashes(t *testing.T) {
	o, list := threeColours(t, "-o a.gif")
	s, err := OpenForExport(t.Context(), o, list, image.Pt(64, 48))
	testkit.Must(t, err)
	scratch, before := scratchOf(t, s), testkit.Flat(64, 48, testkit.Red)
	for moment := time.Duration(0); moment <= s.Length; moment += 20 * time.Millisecond {
		s.Live.Tick(moment, time.Time{})
		frame := s.Frame(scratch, moment)
		fading := moment > 0 && (moment-1)/time.Second%2 == 1
		if gap, _ := testkit.Difference(before, frame.RGBA); gap > 7 || fading != (gap > 0) {
			t.Fatalf("at %v the picture moves by %d", moment, gap)
		}
		copy(before.Pix, frame.Pix)
	}
	if s.Length != 6*time.Second || before.RGBAAt(0, 0) != testkit.Red {
		t.Errorf("the lap takes %v and ends on %v", s.Length, before.RGBAAt(0, 0))
	}
}

func TestAStallIsNotCaughtUpOn(t *testing.T) {
	o, list := threeColours(t, "")
	k, s, err := Open(t.Context(), o, list, image.Pt(64, 48), time.Now())
	testkit.Must(t, err)
	scratch := scratchOf(t, s)
	if until := k.Until(0); until != time.Second {
		t.Errorf("the first picture may rest for %v, want 1s", until)
	}
	for !k.Tick(time.Hour, time.Now()) {
		time.Sleep(time.Millisecond)
	}
	for moment, want := range map[time.Duration]color.RGBA{time.Hour: testkit.Red, time.Hour + time.Second: testkit.Green} {
		if k.Tick(moment, time.Now()) || k.Frame(scratch, moment).RGBAAt(0, 0) != want {
			t.Errorf("at %v it is not on %v", moment, want)
		}
	}
}
