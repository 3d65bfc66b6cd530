package transition_test

import (
	"bytes"
	"image"
	"testing"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/draw/transition"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func TestLensesKeepTheContractAndRefuseAWall(t *testing.T) {
	stage := image.Pt(70, 123)
	levels, whole := wipeSchema(t, "ripples", stage), pixels.Whole(stage)
	swapped := pixels.View{Stage: stage, Tile: whole.Tile, BGRA: true}
	for _, lens := range []string{"warp=0.2", "blur=0.1", "pixelate=0.1"} {
		for _, rest := range []string{"softness=0.4", "edge=gold", "through=teal,ease=ease"} {
			keys := lens + "," + rest
			scenetest.Contract(t, newWiping(levels, keys, whole), whole, wipeLength+wipeLength/10)
			got := scenetest.Frame(newWiping(levels, keys, swapped), swapped, wipeLength/3)
			want := scenetest.Frame(newWiping(levels, keys, whole), whole, wipeLength/3)
			if !bytes.Equal(swapped.Order(got).Pix, want.Pix) {
				t.Errorf("%s depends on the screen's byte order", keys)
			}
			if bytes.Equal(got.Pix, scenetest.Frame(newWiping(levels, rest, whole), whole, wipeLength/3).Pix) {
				t.Errorf("%s looks like %s", keys, rest)
			}
		}
		tile := pixels.View{Stage: stage, Tile: image.Rect(0, 0, 35, 123)}
		_, err := transition.MustParse("file," + lens).Open(transition.Stage{View: tile, Levels: levels})
		testkit.WantError(t, err, "cannot cross a wall")
	}
}

func TestThroughCrossesAWall(t *testing.T) {
	stage := image.Pt(133, 50)
	levels := wipeSchema(t, "iris", stage)
	open := func(view pixels.View) wiping { return newWiping(levels, "through=teal,softness=0.5", view) }
	scenetest.Views(t, open, stage, 0, wipeLength/5, wipeLength/2, wipeLength)
}
