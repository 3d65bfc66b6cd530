package session

import (
	"context"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

var view = pixels.Whole(image.Pt(8, 6))

func open(t *testing.T, rest string) *Session {
	t.Chdir("../../assets")
	o, err := options.Parse(strings.Fields("-fade fond1.bmp fond2.bmp builtin:iris " + rest))
	testkit.Must(t, err)
	fixed, err := show.Open(t.Context(), o, view, show.Parts{})
	testkit.Must(t, err)
	s, err := New(fixed, o)
	testkit.Must(t, err)
	s.Start(epoch)
	return s
}

func TestAClassicFadeIsDrawnOnceAPass(t *testing.T) {
	s, dst, frames := open(t, "60s"), view.Canvas(), 0
	for refresh := range 180 {
		if s.Advance(epoch.Add(time.Duration(refresh)*time.Second/60), false).Outdated {
			s.Draw(dst, false)
			frames++
		}
	}
	if frames != 13 {
		t.Errorf("%d frames for the 13 passes of three seconds", frames)
	}
}

func TestItIsDoneOnlyOnceTheEndIsDrawn(t *testing.T) {
	s, dst := open(t, "1s"), view.Canvas()
	s.Advance(epoch, false)
	s.Draw(dst, false)
	if s.Advance(epoch.Add(time.Hour), false).Done {
		t.Error("it is done before its last picture")
	}
	if s.Draw(dst, false); !s.Advance(epoch.Add(time.Hour), false).Done {
		t.Error("it is not done after its last picture")
	}
}

func TestAChangeOfLawIsBusyUntilItCountsItsOwnFrames(t *testing.T) {
	s := open(t, "")
	testkit.Must(t, s.Do(show.Command{Verb: show.Step, Amount: 51})) // a fifth of the 255 passes, so 1 s of 5
	testkit.Must(t, s.Do(show.Command{Verb: show.Set, Settings: options.Layer{"smooth": "true"}}))
	status := s.Status()
	for deadline := time.Now().Add(time.Minute); status.Busy && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
		status = s.Advance(epoch, false)
	}
	if frame := status.Steps.Step(status.T); frame != 60 || !s.Flags().Slide.Smooth.Value ||
		status.Options.Slide.Smooth.Value {
		t.Errorf("it is on frame %d, want 60, or the live setting is not a layer of its own", frame)
	}
	testkit.WantError(t, s.Do(show.Command{Verb: show.Set, Settings: options.Layer{"softness": "2"}}), "softness must be")
}

func TestAWatcherThatIsSlowGetsTheLatest(t *testing.T) {
	s := open(t, "")
	ctx, cancel := context.WithCancel(t.Context())
	states := s.Watch(ctx)
	for _, verb := range []show.Verb{show.Pause, show.Play, show.Pause} {
		testkit.Must(t, s.Do(show.Command{Verb: verb}))
		s.Advance(epoch, false)
	}
	if state := <-states; !state.Paused {
		t.Errorf("it hears %+v", state)
	}
	cancel()
	if _, more := <-states; more {
		t.Error("it hears more")
	}
}

func TestAPauseForAWhileEndsByItself(t *testing.T) {
	s := open(t, "1h")
	s.Advance(epoch, false)
	testkit.Must(t, s.Do(show.Command{Verb: show.Pause, For: time.Minute}))
	if !s.Advance(epoch.Add(59*time.Second), false).Paused || s.Advance(epoch.Add(61*time.Second), false).Paused {
		t.Error("it does not last a minute")
	}
}
