package quad3d

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/compute/euler"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

func render(o *Object, width, height int, t time.Duration) *image.RGBA {
	dst := testkit.Flat(width, height, color.RGBA{1, 2, 3, 4})
	o.Draw(dst, t)
	return dst
}

// renderPart draws only a part of a stage, which is all that most tests look at.
func renderPart(o *Object, width, height int, part image.Rectangle) *image.RGBA {
	dst := image.NewRGBA(part)
	o.Redraw(dst, nil, part, image.Rect(0, 0, width, height), 0)
	return dst
}

func square(z float64, c color.RGBA) Quad {
	return Quad{Corners: panel(300, 300, -z, Vec{}), Color: c}
}

// litWidth returns how many pixels' worth of the middle row is white, on a stage of 800x600.
func litWidth(o *Object) (width float64) {
	for pixel := range slices.Chunk(renderPart(o, 800, 600, image.Rect(0, 300, 800, 301)).Pix, 4) {
		width += float64(pixel[0]) / 255
	}
	return width
}

func TestPerspectiveByHand(t *testing.T) {
	t.Parallel()
	white := testkit.Flat(4, 4, testkit.White)
	for _, c := range []struct {
		object Object
		want   float64
	}{
		{Object{Quads: Cube(300, white)}, 345},             // 300 * (1 + 150/1000)
		{Object{Quads: Cube(300, white), Focal: 500}, 390}, // 300 * (1 + 150/500)
		{Object{Quads: []Quad{square(500, testkit.White)}}, 150},
		{Object{Quads: []Quad{square(0, testkit.White)}, Position: Vec{Z: 750}}, 75},
		{Object{Quads: []Quad{square(1200, testkit.White)}, Near: -1, Far: 5000}, 0}, // past the vanishing point
		{Object{Quads: []Quad{square(-1001, testkit.White)}}, 0},
		{Object{Quads: []Quad{square(100, testkit.White)}, Near: -10, Far: 99}, 0},
	} {
		if got := litWidth(&c.object); math.Abs(got-c.want) > 0.05 {
			t.Errorf("got a width of %.2f, want %v", got, c.want)
		}
	}
}

func TestFacesAreInOrderAndUpright(t *testing.T) {
	t.Parallel()
	var pictures []image.Image
	for _, c := range plainColors {
		img := testkit.Flat(60, 40, c)
		draw.Draw(img, image.Rect(0, 0, 30, 20), image.White, image.Point{}, draw.Src)
		pictures = append(pictures, img)
	}
	for i, turn := range []Vec{{}, {Y: 90}, {Y: 180}, {Y: 270}, {X: 90}, {X: -90}} {
		img := render(&Object{Quads: Cube(300, pictures...), Turn: turn}, 200, 150, 0)
		got := [3]color.RGBA{img.RGBAAt(80, 55), img.RGBAAt(120, 55), img.RGBAAt(80, 95)}
		want := [3]color.RGBA{testkit.White, plainColors[i], plainColors[i]}
		if got != want {
			t.Errorf("turn %v shows %v, want %v", turn, got, want)
		}
	}
	img := render(&Object{Quads: Cube(300, pictures...), Spin: Vec{Z: 45}}, 200, 150, 2*time.Second)
	if img.RGBAAt(120, 55) != testkit.White {
		t.Error("a quarter turn about z is not clockwise")
	}
}

func TestHiddenFaces(t *testing.T) {
	t.Parallel()
	// Red is nearer on the left and on average. Blue is nearer on the right.
	red, blue := square(0, testkit.Red), square(10, testkit.Blue)
	red.Corners[0].Z, red.Corners[3].Z, red.Corners[1].Z, red.Corners[2].Z = -50, -50, 50, 50
	for hidden, wantRed := range map[Hidden][2]bool{Depth: {true, false}, Sort: {true, true}, None: {false, false}} {
		for _, camera := range []bool{false, true} {
			img := render(&Object{Quads: []Quad{red, blue}, Hidden: hidden, TruePerspective: camera}, 200, 150, 0)
			if got := [2]bool{img.RGBAAt(75, 75).R > 0, img.RGBAAt(125, 75).R > 0}; got != wantRed {
				t.Errorf("method %d, camera %v: red shows %v, want %v", hidden, camera, got, wantRed)
			}
		}
	}
}

func TestOfTwoFacetsInOnePlaneTheLaterShows(t *testing.T) {
	label := Quad{Corners: panel(100, 170, 0, Vec{Z: 30}), Color: testkit.Blue}
	testkit.Property(t, func(t *rapid.T) {
		o := &Object{Quads: []Quad{square(0, testkit.Red), label}, Turn: anyTurn(t), TruePerspective: true}
		got := render(o, 160, 120, 0)
		o.Hidden = None
		if _, mean := testkit.Difference(got, render(o, 160, 120, 0)); mean > 0.01 {
			t.Fatalf("the first shows through, by %.2f", mean)
		}
	})
}

func TestThePictureIsMappedBilinearly(t *testing.T) {
	t.Parallel()
	gradient := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		gradient.SetRGBA(i%256, i/256, color.RGBA{uint8(i), uint8(i / 256), 0, 255})
	}
	c := [4]Vec{{X: -60, Y: -250}, {X: 90, Y: -200}, {X: 350, Y: 280}, {X: -380, Y: 190}}
	img := render(&Object{Quads: []Quad{{Corners: c, Texture: NewTexture(gradient)}}}, 800, 600, 0)
	for u := 0.1; u < 0.95; u += 0.1 {
		for v := 0.1; v < 0.95; v += 0.1 {
			x := (1-v)*((1-u)*c[0].X+u*c[1].X) + v*((1-u)*c[3].X+u*c[2].X)
			y := (1-v)*((1-u)*c[0].Y+u*c[1].Y) + v*((1-u)*c[3].Y+u*c[2].Y)
			got := img.RGBAAt(int(400+x), int(300+y))
			if math.Abs(float64(got.R)-256*u) > 2 || math.Abs(float64(got.G)-256*v) > 2 {
				t.Errorf("(%.1f, %.1f) shows %v", u, v, got)
			}
		}
	}
}

func TestNoCracksAndNothingShowsThrough(t *testing.T) {
	// A red cube hides in a green one. No face is darker than half.
	quads := slices.Concat(Cube(300, testkit.Flat(2, 2, testkit.Green)), Cube(200, testkit.Flat(2, 2, testkit.Red)))
	testkit.Property(t, func(t *rapid.T) {
		img := render(&Object{Quads: quads, Turn: anyTurn(t)}, 160, 120, 0)
		for y := range 120 {
			for x := range 160 {
				if c := img.RGBAAt(x, y); c.R > 0 || c.G < 126 && math.Hypot(float64(x-80), float64(y-60)) < 26 {
					t.Fatalf("(%d, %d) is %v", x, y, c)
				}
			}
		}
	})
}

func TestSilhouettesAreSmooth(t *testing.T) {
	t.Parallel()
	img := render(&Object{Quads: []Quad{square(0, testkit.White)}, Turn: Vec{Z: 2}}, 800, 600, 0)
	shades := map[uint8]bool{}
	for x := range 800 {
		shades[img.RGBAAt(x, 150).R] = true
	}
	if len(shades) < 15 {
		t.Errorf("a nearly level edge has %d shades", len(shades))
	}
}

func TestFinePicturesDoNotSparkle(t *testing.T) {
	t.Parallel()
	checks := image.NewGray(image.Rect(0, 0, 512, 512))
	for i := range checks.Pix {
		checks.Pix[i] = uint8((i + i/512) % 2 * 255)
	}
	quads := Cross(300, checks)[:1]
	for i, turn := range slices.Repeat([]Vec{{Z: 20}, {Y: 80, Z: 10}, {X: 84}}, 2) {
		img := render(&Object{Quads: quads, Turn: turn, Soft: i >= 3, TruePerspective: i >= 3}, 400, 300, 0)
		middle := img.SubImage(image.Rect(196, 147, 204, 153))
		gap, _ := testkit.Difference(middle, testkit.Flat(8, 6, img.At(200, 150)))
		if gap > 3 || img.RGBAAt(200, 150).R < 60 {
			t.Errorf("turn %v: the checks vary by %d about %v", turn, gap, img.At(200, 150))
		}
	}
}

func TestAnySettingIsDrawnOpaque(t *testing.T) {
	texture := NewTexture(testkit.Noise(9, 5, 1))
	testkit.Property(t, func(t *rapid.T) {
		number := rapid.OneOf(rapid.Float64Range(-400, 400), rapid.Float64Range(-400, 400), rapid.Float64(),
			rapid.SampledFrom([]float64{0, math.NaN(), math.Inf(1)}))
		point := rapid.Custom(func(t *rapid.T) Vec {
			return Vec{
				rapid.Float64Range(-400, 400).Draw(t, "x"), rapid.Float64Range(-400, 400).Draw(t, "y"), number.Draw(t, "z"),
			}
		})
		o := &Object{
			Quads: Cube(number.Draw(t, "side")), Turn: point.Draw(t, "turn"), Focal: number.Draw(t, "focal"),
			Hidden:          Hidden(rapid.IntRange(0, 3).Draw(t, "hidden")),
			TruePerspective: rapid.Bool().Draw(t, "camera"), Soft: rapid.Bool().Draw(t, "soft"),
		}
		for range 6 {
			o.Quads = append(o.Quads, Quad{Corners: [4]Vec(rapid.SliceOfN(point, 4, 4).Draw(t, "corners")), Texture: texture})
		}
		if !render(o, rapid.IntRange(0, 90).Draw(t, "width"), rapid.IntRange(0, 60).Draw(t, "height"), 0).Opaque() {
			t.Fatal("some pixel was left as it was")
		}
	})
}

func TestACameraKeepsLinesStraight(t *testing.T) {
	t.Parallel()
	gradient := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for i := range 256 * 256 {
		gradient.SetRGBA(i%256, i/256, color.RGBA{uint8(i), uint8(i / 256), 255, 255})
	}
	live, soft := square(0, testkit.Red), square(0, testkit.Red)
	live.Live, soft.Texture = gradient, NewTexture(gradient)
	checkStraight(t, Object{Quads: []Quad{live}})
	checkStraight(t, Object{Quads: []Quad{soft}, Soft: true})
}

func checkStraight(t *testing.T, o Object) {
	t.Helper()
	o.Turn, o.Focal, o.TruePerspective = Vec{20, 45, 10}, 400, true
	img := render(&o, 800, 600, 0)
	for u := 0.1; u < 0.95; u += 0.1 {
		for v := 0.1; v < 0.95; v += 0.1 {
			p := euler.FromAngles(20, 45, 10).Apply(300*u-150, 300*v-150, 0)
			got := img.RGBAAt(int(400+p[0]*400/(400+p[2])), int(300+p[1]*400/(400+p[2])))
			if light := float64(got.B); math.Abs(float64(got.R)-light*u) > 3 || math.Abs(float64(got.G)-light*v) > 3 {
				t.Errorf("(%.1f, %.1f) shows %v", u, v, got)
			}
		}
	}
}

func TestEdgesBlendIntoWhatIsBehind(t *testing.T) {
	t.Parallel()
	img := testkit.Flat(200, 150, testkit.Blue)
	changed := (&Object{Quads: []Quad{square(0, testkit.Red)}, Turn: Vec{Z: 10}}).DrawOver(img, img.Rect, 0)
	blended := 0
	for i := range 200 * 150 {
		at := image.Pt(i%200, i/200)
		c := img.RGBAAt(at.X, at.Y)
		if sum := int(c.R) + int(c.B); sum < 255 || sum > 256 || c != testkit.Blue && !at.In(changed) {
			t.Fatalf("%v is %v", at, c)
		}
		if c.R > 0 && c.B > 0 {
			blended++
		}
	}
	if blended < 3*75 || changed.Dx() > 90 {
		t.Errorf("%d pixels blend, within %v", blended, changed)
	}
}

func TestRedrawErasesOnlyWhatIsStale(t *testing.T) {
	behind, model := testkit.Noise(70, 90, 1), readModel(t, cubeOBJ)
	objects := []*Object{nil, {}, {Quads: Cube(200)}, {Quads: Cube(200), Position: Vec{X: 9000}}, {Model: model}}
	testkit.Property(t, func(t *rapid.T) {
		o, side := rapid.SampledFrom(objects).Draw(t, "object"), rapid.IntRange(-20, 100)
		stale := image.Rect(side.Draw(t, "x"), side.Draw(t, "y"), side.Draw(t, "x"), side.Draw(t, "y"))
		stage := image.Rect(5, -10, 85, 100)
		got, want := testkit.Noise(80, 80, 2), testkit.Noise(80, 80, 2)
		draw.Draw(want, stale, behind, stale.Min, draw.Src)
		if o.Redraw(got, behind, stale, stage, 0) != o.DrawOver(want, stage, 0) || !bytes.Equal(got.Pix, want.Pix) {
			t.Fatal("it differs from erasing first")
		}
	})
}

func TestATiltedCarouselDoesNotWobble(t *testing.T) {
	t.Parallel()
	o := &Object{Quads: Carousel(300, image.White), Spin: Vec{Y: 60}, Tilt: 20}
	first := render(o, 160, 120, 0)
	if _, mean := testkit.Difference(first, render(o, 160, 120, time.Second)); mean > 0.1 {
		t.Errorf("one panel on, it differs by %.2f", mean)
	}
	if first.RGBAAt(80, 95) == testkit.Black || first.RGBAAt(80, 25) != testkit.Black {
		t.Error("it is not seen from above")
	}
}

func TestBrokenImagesDoNotPanic(t *testing.T) {
	t.Parallel()
	good := testkit.Flat(80, 60, testkit.Red)
	short := &image.RGBA{Pix: good.Pix[:4000:4000], Stride: good.Stride, Rect: good.Rect}
	backwards := &image.RGBA{Pix: good.Pix, Stride: -4, Rect: good.Rect}
	for _, img := range []*image.RGBA{nil, {}, {Rect: good.Rect}, short, backwards, {Rect: image.White.Bounds()}} {
		(&Object{Quads: Cube(900)}).Draw(img, 0)
		(&Object{Quads: Cube(900)}).DrawOver(img, good.Rect, 0)
		quad := square(0, testkit.Blue)
		quad.Live = img
		if got := render(&Object{Quads: []Quad{quad}}, 40, 30, 0).At(20, 15); got != testkit.Blue {
			t.Errorf("a broken live picture shows %v", got)
		}
		render(&Object{Quads: slices.Concat(Cube(300, img), Cross(300, img, nil), Carousel(300, nil, img))}, 40, 30, 0)
	}
	for picture, want := range map[image.Image]color.RGBA{
		nil: testkit.Blue, short: testkit.Blue, &image.Uniform{}: testkit.Blue, image.White: testkit.White,
	} {
		quad := square(0, testkit.Blue)
		quad.Texture = NewTexture(picture)
		if got := render(&Object{Quads: []Quad{quad}}, 40, 30, 0).At(20, 15); got != want {
			t.Errorf("a %T shows %v, want %v", picture, got, want)
		}
	}
	if render(nil, 4, 3, 0).At(1, 1) != testkit.Black ||
		!(&Object{Quads: Cube(300)}).DrawOver(good, image.White.Bounds(), 0).Empty() {
		t.Error("a nil object or an endless stage draws something")
	}
}

func TestAPictureTooLongToSampleShowsItsSmallerCopies(t *testing.T) {
	t.Parallel()
	quad := square(0, testkit.Blue)
	quad.Texture = NewTexture(testkit.Flat(40000, 2, testkit.Red))
	for _, camera := range []bool{false, true} {
		if got := render(&Object{Quads: []Quad{quad}, TruePerspective: camera}, 40, 30, 0).At(20, 15); got != testkit.Red {
			t.Errorf("it shows %v", got)
		}
	}
}

func TestNothingDriftsInAWeek(t *testing.T) {
	t.Parallel()
	o := &Object{Quads: Carousel(300, testkit.Noise(40, 30, 1)), Turn: Vec{X: 15}, Spin: Vec{10, 20, 30}}
	model, first := slices.Clone(o.Quads), render(o, 160, 120, time.Second)
	later := render(o, 160, 120, 7*24*time.Hour+time.Second)
	if !bytes.Equal(first.Pix, later.Pix) || !slices.Equal(model, o.Quads) {
		t.Error("the picture or the model has changed")
	}
}

// The hash is this package's own. It is here to hold amd64, arm64 and plain Go
// to the same bytes, and changes with any change to the rasteriser.
func TestEveryProcessorGivesTheSameBytes(t *testing.T) {
	t.Parallel()
	var frames []byte
	pictures := []image.Image{testkit.Noise(200, 150, 1), testkit.Noise(33, 47, 2)}
	for _, quads := range [][]Quad{Cube(300, pictures...), Cross(400, pictures...), Carousel(300, pictures...)} {
		for second := range 8 {
			frames = append(frames, render(&Object{Quads: quads, Spin: Vec{13, 23, 5}}, 320, 240,
				time.Duration(second)*1234*time.Millisecond).Pix...)
		}
	}
	if got := testkit.Hash(frames)[:16]; got != "c80eec171641bbbf" {
		t.Errorf("got %s", got)
	}
}
