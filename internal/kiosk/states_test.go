package kiosk

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/config/state"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// midFade returns a session that is half way from blue to green.
func midFade(t *testing.T) *trial {
	r := newRig(t, "")
	paint(t, "p/blue")
	paint(t, "p/green")
	w := r.inSession("p -hold 5s -over 2s -schema builtin:crossfade")
	w.pass(5 * time.Second)
	w.awaitScene("green")
	w.pass(time.Second)
	return w
}

func TestAPauseLetsTheFadeFinish(t *testing.T) {
	w := midFade(t)
	w.send(show.Command{Verb: show.Pause})
	w.pass(time.Second / 2)
	if c := w.screen.RGBAAt(4, 3); !w.status.Paused || !w.status.Fading || c.G < 180 || c.G > 200 {
		t.Errorf("three quarters through, it shows %v", c)
	}
	w.pass(time.Hour)
	if c := w.screen.RGBAAt(4, 3); c != testkit.Green || w.status.Scene != "green" || w.status.T != 7*time.Second {
		t.Errorf("it rests at %v on %v", w.status.T, c)
	}
}

func TestSteppingAndTheInspectorFreezeAFade(t *testing.T) {
	for verb, inspecting := range map[show.Verb]bool{show.Step: false, show.Pause: true} {
		w := midFade(t)
		w.send(show.Command{Verb: verb})
		if status := w.session.Advance(w.now.Add(time.Hour), inspecting); status.T != 6*time.Second {
			t.Errorf("after %s it runs on to %v", verb, status.T)
		}
	}
}

func TestAPauseDoesNotHoldUpTheNight(t *testing.T) {
	w := midFade(t)
	w.send(show.Command{Verb: show.Sleep})
	w.pass(0)
	if w.status.Asleep {
		t.Error("it says that it sleeps while it is lit")
	}
	w.send(show.Command{Verb: show.Pause})
	w.pass(0)
	if !w.status.Asleep || w.status.Held || w.screen.RGBAAt(4, 3) != testkit.Black {
		t.Errorf("it shows %v, with the status %+v", w.screen.RGBAAt(4, 3), w.status.State)
	}
}

func TestAnObjectLeavesHiddenPicturesOut(t *testing.T) {
	r := newRig(t, "a b")
	testkit.Write(t, ".", "a.toml", []byte("[[scene]]\nquad3d = {}\npictures = 'p'"))
	r.start("a.toml").want("quad3d")
	r.hide("p/a")
	r.want("quad3d -")
	if faces := r.stage.current.Entry.Faces; !slices.Equal(faces, []string{"p/b"}) || len(r.Contents().Files) != 2 {
		t.Errorf("its faces are %q, and its files %q", faces, r.Contents().Files)
	}
	r.hide("p/b")
	r.want("notice -")
	if facts := r.State(0); facts.Count != 0 || len(r.Contents().Skipped) != 0 {
		t.Errorf("it counts %d, and skips %v", facts.Count, r.Contents().Skipped)
	}
}

func TestARepairedPartLeavesTheSkippedList(t *testing.T) {
	picture := testkit.PNG(t, testkit.Noise(8, 6, 1))
	for flag, good := range map[string][]byte{
		"logo": picture, "schema": picture, "background": picture, "font": goregular.TTF,
	} {
		for _, names := range []string{"a", "a b"} {
			r := newRig(t, names)
			testkit.Write(t, ".", "part.bin", []byte("damaged"))
			r.start("p -" + flag + " part.bin").want("a")
			before := r.Contents().Skipped
			testkit.Write(t, ".", "part.bin", good)
			r.play(2)
			if after := r.Contents().Skipped; len(before) != 1 || len(after) != 0 {
				t.Errorf("with a bad %s it lists %v, and then %v", flag, before, after)
			}
		}
	}
}

// Format 1 is a promise: these settings must mean this in every release.
func TestOnlyTheSavedSettingThatCannotApplyIsDropped(t *testing.T) {
	r := newRig(t, "a")
	const saved = `{"version":1,"data":{"settings":{"hold":"30s","schema":"3d:cube"},"hidden":null}}`
	testkit.Write(t, state.Folder(), state.Of("changes", []string{"p"}), []byte(saved))
	o := r.inSession("p -wall 2x1 -tile 1").stage.current.Entry.Options
	if o.Slide.Hold != 30*time.Second || o.Given("schema") ||
		!strings.Contains(r.log.String(), "schema = 3d:cube is left out") {
		t.Errorf("it holds for %v with %v; log:\n%s", o.Slide.Hold, o.Slide.Transitions, r.log.String())
	}
	if got := r.inSession("p").stage.current.Entry.Options.Get("schema"); got != "3d:cube" {
		t.Errorf("without the wall the schema is %q", got)
	}
}

func TestChangesThatCannotBeSavedSaySoAndAreSavedLater(t *testing.T) {
	r := newRig(t, "a b")
	w := r.inSession("p")
	restore := testkit.Block(t, state.Folder())
	for _, c := range []show.Command{
		{Verb: show.Hide, Files: []string{"p/a"}}, {Verb: show.Set, Settings: options.Layer{"hold": "30s"}, Keep: true},
	} {
		if err := w.session.Do(c); !errors.Is(err, state.ErrUnsaved) {
			t.Errorf("%s answers %v", c.Verb, err)
		}
	}
	w.awaitScene("b")
	if !strings.Contains(w.status.Unsaved, "not a directory") || w.status.Settings.Slide.Hold != 30*time.Second {
		t.Errorf("it holds for %v, and says %q", w.status.Settings.Slide.Hold, w.status.Unsaved)
	}
	restore()
	testkit.Await(t, "the save", func() bool { return w.session.Status().Unsaved == "" })
	if status := r.inSession("p").status; status.Scene != "b" || status.Settings.Slide.Hold != 30*time.Second {
		t.Errorf("after a restart it holds %s for %v", status.Scene, status.Settings.Slide.Hold)
	}
}

func TestHiddenPicturesStayHiddenButNotInExports(t *testing.T) {
	r := threeColours(t).start("p")
	r.hide("p/1")
	testkit.Must(t, os.Rename("p", "renamed"))
	r.add("4")
	r.start("renamed p").want("2 3 4 2")
	if c := r.forExport("renamed -o a.gif").frame(0).RGBAAt(0, 0); c != testkit.Red {
		t.Errorf("the export opens on %v", c)
	}
}
