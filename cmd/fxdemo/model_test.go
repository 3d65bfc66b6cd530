//go:build linux

package main

import (
	"image"
	"image/color"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func withModels(t *testing.T) *desk {
	d := newDesk(t)
	testkit.Must(t, os.CopyFS(d.folder, os.DirFS("testdata/models")))
	return d
}

func TestAModelIsDrawnWithItsFiles(t *testing.T) {
	d := withModels(t)
	d.write("blue.png", testkit.Flat(4, 4, testkit.Blue))
	d.write("a mask.png", testkit.Flat(3, 3, color.Gray{51}))
	d.run(`mkdir photos; cp blue.png photos; echo bad >photos/bad.png
		for name in masked cut; do sed "s/leaf.mtl/$name.mtl/" leaf.obj >$name.obj; done
		sed 's/map_d.*/map_d A\\ Mask.png -imfchan l/; s/map_Kd.*/map_Kd blue.png/' leaf.mtl >masked.mtl
		sed 's/map_d.*/map_d a mask.png/; s/map_Kd.*/Kd 0 1 0/' leaf.mtl >cut.mtl; sed 1d tinkercad.obj >lying.obj`)
	grey := color.RGBA{204, 208, 216, 255}
	for args, want := range map[string][2]color.RGBA{ // in the middle, and near the top left corner
		"leaf.obj":           {{0, 200, 0, 255}, testkit.Red},
		"leaf.obj photos":    {testkit.Blue, testkit.Blue},
		"masked.obj":         {{204, 0, 51, 255}, {204, 0, 51, 255}},
		"cut.obj":            {{204, 51, 0, 255}, {204, 51, 0, 255}},
		"tinkercad.obj":      {grey, testkit.Black},
		"tinkercad.obj up=y": {testkit.Black, testkit.Black},
		"lying.obj up=z":     {grey, testkit.Black},
	} {
		got := d.rendered("-size 120x120 -at 0 -quad3d size=500 shape=" + args)
		for i, at := range []image.Point{{60, 50}, {18, 18}} {
			if c := color.RGBAModel.Convert(got.At(at.X, at.Y)); c != want[i] {
				t.Errorf("%s is %v at %v, want %v", args, c, at, want[i])
			}
		}
	}
}

func TestWhatPlaysWithAFaultIsSaidOnce(t *testing.T) {
	d := withModels(t)
	if _, err := exec.LookPath("pdftoppm"); err != nil {
		t.Skip("poppler is not installed: scripts/test installs it")
	}
	testkit.Write(t, d.folder, "show.toml", []byte(`scene = [
		{pictures = "no-font.pdf"}, {quad3d = {shape = "no-normals.obj"}},
		{pictures = "no-font.pdf"}, {quad3d = {shape = "no-normals.obj", size = 200}},
	]`))
	for _, args := range []string{"-check show.toml", "-kiosk show.toml -size 40x30 -fps 1 -o show.gif"} {
		p := d.fxdemo(args).ends(0)
		said := contentOf(p.stdout) + contentOf(p.stderr)
		for _, warning := range []string{"identity encoding: ShopSans", "line 7: it names a normal"} {
			if strings.Count(said, warning) != 1 {
				t.Errorf("%s says %s", args, said)
			}
		}
	}
}
