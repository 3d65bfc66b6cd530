package resample

import (
	"image"
	"image/color"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// waves can be drawn at any size, which gives the truth for any resampling.
func waves(size image.Point) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		u, v := (float64(i%size.X)+0.5)/float64(size.X), (float64(i/size.X)+0.5)/float64(size.Y)
		img.Set(i%size.X, i/size.X, color.Gray{Y: uint8(128.5 + 60*math.Cos(3*math.Pi*u) + 60*math.Cos(2*math.Pi*v))})
	}
	return img
}

func TestResizeAndScaleGiveThePictureAtItsNewSize(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		to := image.Pt(rapid.IntRange(30, 600).Draw(t, "width"), rapid.IntRange(30, 50).Draw(t, "height"))
		step := rapid.Float64Range(0.7, 1.9).Draw(t, "step")
		src := waves(image.Pt(int(step*float64(to.X)), int(step*float64(to.Y))))
		want, scaled := waves(to), image.NewRGBA(image.Rectangle{Max: to})
		x := Mapping{Step: float64(src.Rect.Dx()) / float64(to.X)}
		y := Mapping{Step: float64(src.Rect.Dy()) / float64(to.Y)}
		NewScaler(src.Rect.Union(scaled.Rect).Size()).Scale(scaled, scaled.Rect, src, Lanczos(step), x, y)
		for name, got := range map[string]*image.RGBA{"Resize": Resize(src, src.Rect, to), "Scale": scaled} {
			if gap, _ := testkit.Difference(got, want); gap > 3 {
				t.Fatalf("%s is off by %d", name, gap)
			}
		}
	})
}
