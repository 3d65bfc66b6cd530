package mesh_test

import (
	"image"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/render/mesh"
	"github.com/fxdemo/fxdemo/internal/render/obj"
	"github.com/fxdemo/fxdemo/internal/render/raster"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/scripts/samples/knot"
)

// Package quad3d tests the rest, through the names that users have.

const cube = "v -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\nv -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\n" +
	"f 1 2 3 4\nf 2 6 7 3\nf 6 5 8 7\nf 5 1 4 8\nf 4 3 7 8\nf 5 6 2 1\n"

func TestOnlyTheInsideOfAClosedSurfaceIsSkipped(t *testing.T) {
	view := &mesh.View{
		Rotation: euler.FromAngles(-50, 30, 0), Size: 300, Eye: 1150, Zoom: 230, Near: -1000, Far: 1000, DepthTest: true,
	}
	for text, closed := range map[string]bool{
		cube:                    true,
		string(knot.OBJ(30, 6)): true,
		cube[:len(cube)-10]:     false,
		strings.NewReplacer("v -1", "v 1", "v 1", "v -1").Replace(cube): false, // inside out
	} {
		model, err := obj.Read(strings.NewReader(text), nil)
		testkit.Must(t, err)
		draw := func() *image.RGBA {
			dst := testkit.Flat(160, 120, testkit.Black)
			model.Mesh.Draw(raster.Canvas{Dst: dst, Stage: dst.Rect}, view)
			return dst
		}
		skipping := draw()
		if enclosed, all := model.Mesh.Open(); closed && enclosed != all || !closed && enclosed != 0 {
			t.Fatalf("%.60q: %d of %d triangles are enclosed", text, enclosed, all)
		}
		_, shown := testkit.Difference(skipping, testkit.Flat(160, 120, testkit.Black))
		if _, mean := testkit.Difference(skipping, draw()); mean > 0.01 || shown < 5 {
			t.Errorf("%.60q: it changes a picture of %.1f by %.3f", text, shown, mean)
		}
	}
}
