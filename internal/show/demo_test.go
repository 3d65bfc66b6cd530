package show

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/assets"
	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/media/picture"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func openDemo(t *testing.T, flags string, view pixels.View) *Fixed {
	t.Helper()
	o, err := options.Parse(strings.Fields(flags))
	testkit.Must(t, err)
	s, err := Open(t.Context(), o, view, Parts{})
	testkit.Must(t, err)
	return s
}

func TestTheDemoKeepsTheContractOnAnyStage(t *testing.T) {
	for _, view := range []pixels.View{
		pixels.Whole(image.Pt(1, 1)), pixels.Whole(image.Pt(91, 161)),
		{Stage: image.Pt(161, 90), Tile: image.Rect(100, 45, 161, 90), BGRA: true},
	} {
		s := openDemo(t, "", view)
		scenetest.Contract(t, s, view, s.shown.facts.Length)
	}
}

func TestTheDemoLastsAMinuteAndEnds(t *testing.T) {
	day := picture.Sample(assets.Fond1).Fit(size, picture.Cover)
	for flags, last := range map[string]image.Image{"": testkit.Flat(size.X, size.Y, testkit.Black), "-loop": day} {
		s := openDemo(t, flags, view)
		length := s.shown.facts.Length
		if (length-time.Minute).Abs() > 5*time.Second || !same(frame(s, 0), day) || !same(frame(s, length), last) {
			t.Errorf("fxdemo %s: it lasts %v, or has the wrong first or last picture", flags, length)
		}
	}
}

func TestTheDemoNeverJumpsBetweenFades(t *testing.T) {
	for _, view := range []pixels.View{pixels.Whole(image.Pt(160, 90)), pixels.Whole(image.Pt(90, 160))} {
		s := openDemo(t, "", view)
		for _, fade := range s.shown.fades {
			_, mean := testkit.Difference(scenetest.Frame(s, view, fade.Start-1), scenetest.Frame(s, view, fade.Start))
			if mean > 1 {
				t.Errorf("%v: it jumps by %.1f at %v", view.Stage, mean, fade.Start)
			}
		}
	}
}

func TestTheDemoObeysItsFlags(t *testing.T) {
	plain := openDemo(t, "", view)
	for flags, second := range map[string]int{
		"-smooth": 5, "-invert": 13, "-fit contain": 0, "-view schema": 5, "-square-pixels": 25,
	} {
		at := time.Duration(second) * time.Second
		if same(frame(openDemo(t, flags, view), at), frame(plain, at)) {
			t.Errorf("%s changes nothing at %d s", flags, second)
		}
	}
}
