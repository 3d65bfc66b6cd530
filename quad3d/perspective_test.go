package quad3d

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

func anyTurn(t *rapid.T) Vec {
	angle := rapid.Float64Range(-180, 180)
	return Vec{angle.Draw(t, "x"), angle.Draw(t, "y"), angle.Draw(t, "z")}
}

func softly(quads []Quad, turn Vec) *Object {
	return &Object{Quads: quads, Turn: turn, Focal: 500, TruePerspective: true, Unlit: true, Soft: true}
}

func TestNoCrackOpensBetweenSoftFacets(t *testing.T) {
	quads := Cube(300, testkit.Flat(2, 2, testkit.Green))
	testkit.Property(t, func(t *rapid.T) {
		o := softly(quads, anyTurn(t))
		o.Hidden = Back
		got := render(o, 160, 120, 0)
		o.Soft = false
		exact := render(o, 160, 120, 0)
		for i := 1; i < len(got.Pix); i += 4 {
			if exact.Pix[i] == 255 && got.Pix[i] < 254 {
				t.Fatalf("pixel %d is %v", i/4, got.Pix[i-1:i+2])
			}
		}
	})
}

func TestAFacetCoversItsArea(t *testing.T) {
	white := Cross(300, image.White)[:1]
	testkit.Property(t, func(t *rapid.T) {
		o := softly(white, Vec{Z: anyTurn(t).Z})
		o.Position.X = rapid.Float64Range(0, 5).Draw(t, "x")
		area := 0.0
		for pixel := range slices.Chunk(render(o, 160, 120, 0).Pix, 4) {
			area += float64(pixel[0]) / 255
		}
		if math.Abs(area-60*60) > 5 {
			t.Fatalf("it covers %.1f pixels", area)
		}
	})
}

func TestAFacetThatIsNotConvexCoversItsArea(t *testing.T) {
	t.Parallel()
	arrow := []Vec{{X: -200, Y: -200}, {X: 200}, {X: -200, Y: 200}, {X: -100}}
	for first := range arrow {
		quad := Quad{Corners: [4]Vec(slices.Concat(arrow[first:], arrow[:first])), Color: testkit.White}
		area := 0.0
		for pixel := range slices.Chunk(render(softly([]Quad{quad}, Vec{}), 160, 120, 0).Pix, 4) {
			area += float64(pixel[0]) / 255
		}
		if math.Abs(area-80*60/2) > 5 {
			t.Errorf("from corner %d, it covers %.1f pixels", first, area)
		}
	}
}

// A level that was left out, or shown too soon, would be a band across the wall.
func TestSoftLevelsFadeIntoEachOther(t *testing.T) {
	t.Parallel()
	texture := NewTexture(testkit.Flat(1024, 1024, testkit.Black))
	for k := range 9 {
		l := texture.mipmap.Level(k)
		for i := range l.Pixels.Pix {
			l.Pixels.Pix[i] = uint8(k * 30)
		}
	}
	corners := [4]Vec{{-530, -900, 0}, {9000, -900, 9000}, {9000, 900, 9000}, {-530, 900, 0}}
	for _, roll := range []float64{0, 180} {
		o := softly([]Quad{{Corners: corners, Texture: texture}}, Vec{Z: roll})
		img := renderPart(o, 1920, 1080, image.Rect(0, 540, 1920, 541))
		var shades []int
		for x := 200; x < 1720; x++ {
			shades = append(shades, int(img.RGBAAt(x, 540).R))
		}
		if roll != 0 {
			slices.Reverse(shades)
		}
		for i := 1; i < len(shades); i++ {
			if step := shades[i] - shades[i-1]; step < 0 || step > 8 {
				t.Fatalf("the shade goes from %d to %d", shades[i-1], shades[i])
			}
		}
		if shades[0] != 0 || shades[len(shades)-1] < 30 {
			t.Errorf("the shades go from %d to %d", shades[0], shades[len(shades)-1])
		}
	}
}

func TestPartOfAStageHasTheWholeSoftObjectsBytes(t *testing.T) {
	quads := append(Carousel(400, testkit.Noise(300, 200, 1)), square(0, color.RGBA{9, 99, 199, 255}))
	testkit.Property(t, func(t *rapid.T) {
		o := softly(quads, anyTurn(t))
		whole := render(o, 150, 100, 0)
		at := image.Pt(rapid.IntRange(0, 100).Draw(t, "x"), rapid.IntRange(0, 60).Draw(t, "y"))
		part := image.NewRGBA(image.Rect(0, 0, 50, 40).Add(at))
		o.Redraw(part, nil, part.Rect, whole.Rect, 0)
		if !bytes.Equal(testkit.RGB(part), testkit.RGB(whole.SubImage(part.Rect))) {
			t.Fatal("they differ")
		}
	})
}

// As in TestEveryProcessorGivesTheSameBytes, the hash is this package's own.
func TestEveryProcessorGivesTheSameSoftBytes(t *testing.T) {
	t.Parallel()
	var frames []byte
	o := softly(Carousel(400, testkit.Noise(200, 150, 1), testkit.Noise(33, 47, 2)), Vec{})
	o.Spin = Vec{13, 23, 5}
	for second := range 12 {
		frames = append(frames, render(o, 320, 240, time.Duration(second)*1234*time.Millisecond).Pix...)
	}
	if got := testkit.Hash(frames)[:16]; got != "9801aa70e550b0fb" {
		t.Errorf("got %s", got)
	}
}
