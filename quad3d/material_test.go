package quad3d

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func withLibrary(t *testing.T, library, text string) *Model {
	t.Helper()
	m, warnings, err := ReadOBJ(strings.NewReader("mtllib m\n"+text), filesOf(map[string]string{"m": library}))
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return m
}

// pane is a square that faces the viewer.
func pane(material string, z float64) string {
	return fmt.Sprintf("usemtl %s\nv -1 -1 %[2]v\nv 1 -1 %[2]v\nv 1 1 %[2]v\nv -1 1 %[2]v\n", material, z) +
		"vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf -4/-4 -3/-3 -2/-2 -1/-1\n"
}

const redWall = "\nnewmtl wall\nKd 1 0 0\n"

// wantInside checks every pixel of an area, so that a seam would be seen.
func wantInside(t *testing.T, what string, img *image.RGBA, area image.Rectangle, red, green, blue uint8) {
	t.Helper()
	want := testkit.Flat(area.Dx(), area.Dy(), color.RGBA{red, green, blue, 255})
	if gap, _ := testkit.Difference(img.SubImage(area), want); gap > 1 {
		t.Errorf("%q is %v, and up to %d from %v", what, img.At(area.Min.X, area.Min.Y), gap, want.At(0, 0))
	}
}

var inside, leftHalf, rightHalf = image.Rect(28, 18, 52, 42), image.Rect(28, 18, 36, 42), image.Rect(44, 18, 52, 42)

func TestAMaterialHasTheColourAndOpacityThatItsProgramMeant(t *testing.T) {
	t.Parallel()
	const glass = "newmtl a\nKd 0 0 1\n"
	for library, want := range map[string][3]uint8{
		glass + "d 0.2": {204, 0, 51}, glass + "Tr 0.8": {204, 0, 51}, glass + "d 0.2\nTr 0.2": {204, 0, 51},
		glass + "Tr 0\nd .2 # glass": {204, 0, 51}, glass + "d -halo 0.4": {102, 0, 153}, glass + "d 0": {255, 0, 0},
		glass + "Tr 1": {0, 0, 255}, glass + "Tr 0": {0, 0, 255}, glass + "d 100": {0, 0, 255},
		glass + "d 0\nmap_d leaf.png": {0, 0, 255},

		"newmtl a\nKd 1 0.215861 0.002":                                   {255, 55, 1},
		"# Blender 4.1.0 MTL File: 'None'\nnewmtl a\nKd 1 0.215861 0.002": {255, 128, 7},
		"# Blender MTL File: 'x.blend'\nnewmtl a\nKd 0.8 2.5 0":           {231, 255, 0},
	} {
		for _, text := range []string{pane("a", 0) + pane("wall", -0.2), pane("wall", -0.2) + pane("a", 0)} {
			m := withLibrary(t, library+redWall, text)
			wantInside(t, library, render(&Object{Model: m}, 80, 60, 0), inside, want[0], want[1], want[2])
		}
	}
	invisible := withLibrary(t, glass+"d 0.0", pane("a", 0))
	wantInside(t, "a model that is all d 0", render(&Object{Model: invisible}, 80, 60, 0), inside, 0, 0, 255)
}

// The truth is a ray's way through the panes, which lean so that they cut through each other.
func TestSeeThroughFacesAreLaidInTheirOrderAtEachPoint(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		type layer struct {
			z, lean, alpha float64
			colour         color.RGBA
		}
		layers, text := make([]layer, rapid.IntRange(1, 6).Draw(t, "panes")), "vn 0 0 1\n"
		for i := range layers {
			l := &layers[i]
			l.z, l.lean = rapid.Float64Range(-0.3, 0.3).Draw(t, "z"), rapid.Float64Range(-0.5, 0.5).Draw(t, "lean")
			l.alpha, l.colour = float64(rapid.IntRange(0, 5).Draw(t, "alpha"))/5, testkit.Noise(1, 1, byte(i)).RGBAAt(0, 0)
			text += fmt.Sprintf("usemtl %d\nv -1 -1 %[2]f\nv 1 -1 %[3]f\nv 1 1 %[3]f\nv -1 1 %[2]f\n", i, l.z-l.lean, l.z+l.lean)
			text += "f -4//1 -3//1 -2//1 -1//1\n"
		}
		m, _, _ := ReadOBJ(strings.NewReader(text), nil)
		for i, l := range layers {
			m.Materials[i].Color, m.Materials[i].Transparency = l.colour, 1-l.alpha
		}
		m.Size = 600
		got := testkit.Flat(60, 60, testkit.Green)
		(&Object{Model: m, Focal: 1e6}).DrawOver(got, got.Rect, 0)
	columns:
		for x := 1; x < 59; x++ {
			height := func(l layer) float64 { return l.z + l.lean*(float64(x)-29.5)/30 }
			slices.SortFunc(layers, func(a, b layer) int { return int(1e6 * (height(a) - height(b))) })
			want := [3]float64{0, 255, 0}
			for i, l := range layers {
				if i > 0 && height(l)-height(layers[i-1]) < 0.02 { // they cross in this pixel
					continue columns
				}
				for c, channel := range []uint8{l.colour.R, l.colour.G, l.colour.B} {
					want[c] += l.alpha * (float64(channel) - want[c])
				}
			}
			for i := range 3 * 58 {
				if pixel := got.Pix[got.PixOffset(x, 1+i/3):][:3]; math.Abs(float64(pixel[i%3])-want[i%3]) > 1 {
					t.Fatalf("(%d, %d) is %v, want %.0f", x, 1+i/3, pixel, want)
				}
			}
		}
	})
}

func TestGlassShowsItsFarSideAndLetsNothingInAtItsEdges(t *testing.T) {
	t.Parallel()
	m := withLibrary(t, "newmtl a\nKd 0 0 0\nd 0.5", "usemtl a\n"+cubeOBJ)
	got := testkit.Flat(80, 60, testkit.White)
	(&Object{Model: m}).DrawOver(got, got.Rect, 0)
	wantInside(t, "a glass cube", got, image.Rect(32, 22, 48, 38), 64, 64, 64)

	frame := "usemtl frame\nv 1 -1 0\nv 3 -1 0\nv 3 1 0\nv 1 1 0\nf -4 -3 -2 -1\n"
	m = withLibrary(t, "newmtl a\nKd 0 0 0\nd 0.999\nnewmtl frame\nKd 0 0 0", pane("a", 0)+frame)
	got, m.Size = testkit.Flat(80, 60, testkit.White), 900
	(&Object{Model: m, Turn: Vec{Z: 17}}).DrawOver(got, got.Rect, 0)
	wantInside(t, "glass beside its frame", got, inside, 0, 0, 0)
}

func TestPicturesAndMasksSayWhereAMaterialIsSeenThrough(t *testing.T) {
	t.Parallel()
	halves := func(left, right color.Color) image.Image {
		img := testkit.Flat(16, 4, left)
		for i := range 8 * 4 {
			img.Set(8+i%8, i/8, right)
		}
		return img
	}
	green, faint := testkit.Flat(64, 64, testkit.Green), color.NRGBA{0, 255, 0, 51}
	files := map[string]image.Image{
		"green.png": green, "leaf.png": halves(testkit.Green, color.Transparent), "faint.png": halves(testkit.Green, faint),
		"grey.png": halves(color.White, color.Gray{51}), "flag.png": halves(testkit.Blue, testkit.Green),
	}
	opaque, gone, tinted := [3]uint8{0, 255, 0}, [3]uint8{255, 0, 0}, [3]uint8{204, 51, 0}
	for library, want := range map[string][2][3]uint8{
		"map_Kd leaf.png":                               {opaque, gone},
		"map_Kd leaf.png\nd 0.2":                        {tinted, gone},
		"map_Kd faint.png\nmap_d faint.png":             {opaque, tinted},
		"map_Kd green.png\nmap_d green.png":             {opaque, opaque},
		"map_Kd green.png\nmap_d faint.png":             {opaque, tinted},
		"map_Kd green.png\nmap_d grey.png":              {opaque, tinted},
		"Kd 0 1 0\nmap_d grey.png":                      {opaque, tinted},
		"Kd 0 1 0\nmap_d -s -1 1 grey.png":              {tinted, opaque},
		"map_Kd green.png\nmap_d -imfchan b flag.png":   {opaque, gone},
		"map_Kd green.png\nmap_d grey.png -imfchan m":   {opaque, opaque},
		"map_Kd green.png\nmap_d -mm 1.2 -1 grey.png":   {tinted, opaque},
		"map_Kd -mm 0.2 0.4 green.png":                  {{51, 153, 51}, {51, 153, 51}},
		"map_Kd -o 0.5 leaf.png":                        {gone, opaque},
		"map_Kd -o 0.5 leaf.png -clamp on":              {gone, gone},
		"map_Kd -clamp on -o -3 0 0 -s 1 1 1 faint.png": {opaque, opaque},
	} {
		m := withLibrary(t, "newmtl a\n"+library+redWall, pane("a", 0)+pane("wall", -0.01))
		m.Materials[0].Texture = m.Materials[0].NewTexture(files[m.Materials[0].Picture], files[m.Materials[0].Mask])
		got := render(&Object{Model: m}, 80, 60, 0)
		for i, half := range []image.Rectangle{leftHalf, rightHalf} {
			wantInside(t, library, got, half, want[i][0], want[i][1], want[i][2])
		}
	}
}

func TestAFaceIsSeenThroughOnlyByItsOwnPartOfAPicture(t *testing.T) {
	t.Parallel()
	atlas := testkit.Flat(512, 512, color.Transparent)
	draw.Draw(atlas, image.Rect(120, 248, 264, 392), image.Black, image.Point{}, draw.Src)
	for options, want := range map[string]uint8{ // the red in its middle
		"-s .25 .25 -o .25 .25": 0, "-s .25 .25 -o -3.75 2.25": 0, "-s .25 .25 -o .25 .6": 255, "-s .25 .25 -o .9 .25": 255,
	} {
		m := withLibrary(t, "newmtl a\nmap_Kd a.png "+options+redWall, pane("a", 0)+pane("wall", -0.01))
		m.Materials[0].Texture = NewTexture(atlas)
		// It is so small that the clear texels round about are mixed into those that it reads.
		wantInside(t, options, render(&Object{Model: m}, 8, 8, 0), image.Rect(2, 2, 6, 6), want, 0, 0)
	}
}

func TestNoOptionBecomesPartOfAName(t *testing.T) {
	t.Parallel()
	for written, want := range map[string]string{
		"a.png": "a.png", `old\ oak.png`: "old oak.png", `my\ maps\a.png`: "my maps/a.png", "2 a.png": "2 a.png",
		"wood - copy.png": "wood - copy.png", "wood -old -s 2.png": "wood -old -s 2.png", "-1.png": "-1.png",
		`"a  b.png"`: "a  b.png", "plain": "plain",
	} {
		for _, options := range []string{
			"", "-blendu on -blendv off", "-bm 1", "-boost 2.5", "-cc off", "-clamp ON", "-imfchan l", "-mm 0 1",
			"-o -1 .5 0", "-s 1 1 1", "-t 0 0 0", "-texres 512", "-type sphere", "-colorspace sRGB", "-s 2 -o 1 -bm 3",
			"-new on", "-new word", "-flag -clamp off", "-new 1 2 3 4 -cc on",
		} {
			for _, line := range []string{options + " " + written, written + "\t" + options + " # a comment"} {
				m := withLibrary(t, `newmtl a\ b`+"\nmap_Kd "+line+"\nmap_d x.png\nnewmtl c\nmap_d "+line,
					pane("a b", 0)+pane("c", 1))
				if m.Materials[0].Picture != want || m.Materials[1].Mask != want {
					t.Errorf("%q names %q and %q", line, m.Materials[0].Picture, m.Materials[1].Mask)
				}
			}
		}
	}
}

func TestVertexColoursLeaveOtherObjectsTheirMaterials(t *testing.T) {
	t.Parallel()
	const library = "# Blender 4.1.0 MTL File\nnewmtl a\nKd 0.8 0.8 0.8\nnewmtl b\nKd 0 0 1"
	object := func(material string, x int, colour string) string {
		return fmt.Sprintf("o\nv %[2]d -1 0 %[4]s\nv %[3]d -1 0 %[4]s\nv %[3]d 1 0 %[4]s\nv %[2]d 1 0 %[4]s\nusemtl %[1]s\n",
			material, x, x+1, colour) + "f -4 -3 -2 -1\n"
	}
	for text, right := range map[string][3]uint8{
		object("a", -1, "1 0.5 0") + object("b", 0, ""):      {0, 0, 255},
		object("b", 0, "") + object("a", -1, "1 0.5 0"):      {0, 0, 255},
		object("a", -1, "1 0.5 0") + object("a", 0, ""):      {231, 231, 231},
		object("a", -1, "1 0.5 0") + object("a", 0, "1 1 1"): {255, 255, 255},
		object("a", -1, "1 0.5 0") + object("b", 0, "1 1 1"): {0, 0, 255}, // a layer that was never painted
	} {
		got := render(&Object{Model: withLibrary(t, library, text)}, 80, 60, 0)
		wantInside(t, text, got, leftHalf, 255, 128, 0)
		wantInside(t, text, got, rightHalf, right[0], right[1], right[2])
	}
}

func TestOfTwoFacesBackToBackTheOneTurnedToTheViewerShows(t *testing.T) {
	const front, back = "usemtl a\nf 1 2 3 4\n", "usemtl b\nf 1 4 3 2\n"
	const leaning = "v -1 -1 -0.333333\nv 1 -1 0.111111\nv 1 1 0.333334\nv -1 1 -0.111111\n"
	testkit.Property(t, func(t *rapid.T) {
		faces := rapid.SampledFrom([]string{front + back, back + front, front + "usemtl b\nf 4 3 2 1\n"}).Draw(t, "faces")
		library := fmt.Sprintf("newmtl a\nKd 1 0 0\nd %v\nnewmtl b\nKd 0 0 1\nd %[1]v",
			1/float64(rapid.IntRange(1, 2).Draw(t, "d")))
		m, _, _ := ReadOBJ(strings.NewReader("mtllib m\n"+leaning+faces), filesOf(map[string]string{"m": library}))
		o := Object{Model: m, Turn: anyTurn(t)}
		got := render(&o, 160, 120, 0)
		o.Hidden = Back
		if _, mean := testkit.Difference(got, render(&o, 160, 120, 0)); mean > 0.01 {
			t.Fatalf("it differs from the front alone by %.3f", mean)
		}
	})
}

func TestWithNoDepthTestGlassIsLaidInTheFilesOrder(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][3]uint8{
		pane("wall", 0) + pane("a", -0.1): {204, 0, 51}, pane("a", 0) + pane("wall", -0.1): {255, 0, 0},
	} {
		m := withLibrary(t, "newmtl a\nKd 0 0 1\nd 0.2"+redWall, text)
		wantInside(t, text, render(&Object{Model: m, Hidden: None}, 80, 60, 0), inside, want[0], want[1], want[2])
	}
}
