package scene_test

import (
	"bytes"
	"image"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestALayerRisesAndRestsInItsPlace(t *testing.T) {
	t.Parallel()
	words := func() *image.RGBA {
		picture := testkit.Flat(90, 40, testkit.Red)
		picture.Rect = picture.Rect.Add(image.Pt(50, 70))
		return picture
	}
	open := func(view pixels.View) scene.Scene {
		rising := scene.Rising(words(), view, scene.Ramp{Start: time.Second, Length: time.Second})
		return &scene.Layered{Scene: scene.Plain(testkit.Blue, view), Layers: []scene.Layer{rising}}
	}
	view := pixels.Whole(image.Pt(200, 180))
	s := open(view)
	scenetest.Contract(t, s, view, 3*time.Second)
	scenetest.Views(t, open, view.Stage, 1300*time.Millisecond, time.Hour)
	want := scenetest.Frame(scene.Under(words(), scene.Plain(testkit.Blue, view)), view, 0)
	if !bytes.Equal(scenetest.Frame(s, view, 3*time.Second).Pix, want.Pix) || s.Until(3*time.Second) != timing.Forever {
		t.Error("it does not come to rest, sharp and in its place")
	}
	if early := scenetest.Frame(s, view, 1300*time.Millisecond); early.RGBAAt(99, 70).R > 0 ||
		early.RGBAAt(99, 110).R == 0 {
		t.Error("it does not start lower")
	}
}
