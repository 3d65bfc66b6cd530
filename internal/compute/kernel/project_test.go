package kernel

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

const projectedWidth, projectedHeight, projectedGroups = 50, 40, 2*mostGroups + 3

func anyRay(t *rapid.T, number *rapid.Generator[float32]) (ray Ray, from, to int) {
	ray = Ray{
		X: 2000 * number.Draw(t, "x"), Y: 2000 * number.Draw(t, "y"), W: 2 + number.Draw(t, "w"),
		StepX: 9 * number.Draw(t, "step"), StepY: 9 * number.Draw(t, "step"), StepW: number.Draw(t, "step") / 1000,
		Right: 64*(projectedWidth-1) - 1, Bottom: 64*(projectedHeight-1) - 1, Light: rapid.IntRange(0, 256).Draw(t, "light"),
		Opacity: rapid.IntRange(-Opaque, 2*Opaque).Draw(t, "opacity"), StepOpacity: rapid.IntRange(-999, 999).Draw(t, "step"),
	}
	from = rapid.IntRange(0, projectedGroups).Draw(t, "from")
	return ray, from, projectedGroups - rapid.IntRange(0, projectedGroups).Draw(t, "left out")
}

func TestProjectIsBilinearInPerspective(t *testing.T) {
	picture, under := testkit.Noise(projectedWidth, projectedHeight, 1), testkit.Noise(Group*projectedGroups, 1, 2).Pix
	testkit.Property(t, func(t *rapid.T) {
		r, from, to := anyRay(t, rapid.Float32Range(-1, 1))
		got := slices.Clone(under)
		Project(got, from, to, picture.Pix, projectedWidth, &r)
		for i, v := range got {
			n, want, slack := float64(i/4), float64(under[i]), 0.0
			if group := i / 4 / Group; group >= from && group < to {
				place := func(start, step, limit float32) (pixel, fraction float64) {
					at := (float64(start) + n*float64(step)) / (float64(r.W) + n*float64(r.StepW))
					return math.Modf(max(0, min(at, float64(limit))) / 64)
				}
				x, right := place(r.X, r.StepX, r.Right)
				y, down := place(r.Y, r.StepY, r.Bottom)
				row := func(y float64) float64 {
					pair := picture.Pix[picture.PixOffset(int(x), int(y))+i%4:]
					return float64(pair[0])*(1-right) + float64(pair[4])*right
				}
				colour := (row(y)*(1-down) + row(y+1)*down) * float64(r.Light) / 256
				want += (colour - want) * max(0, min(float64(r.Opacity+group*r.StepOpacity)/Opaque, 1))
				slack = 2*255.0/64 + 1 // a place is cut to 64ths each way
				if i%4 == 3 {
					want, slack = 255, 0
				}
			}
			if math.Abs(float64(v)-want) > slack {
				t.Fatalf("byte %d is %d, want %.1f", i, v, want)
			}
		}
	})
}

func TestProjectEqualsPlainGoOnAnyNumbers(t *testing.T) {
	pix, under := testkit.Noise(projectedWidth, projectedHeight, 1).Pix, testkit.Noise(Group*projectedGroups, 1, 2).Pix
	odd := rapid.SampledFrom([]float32{0, -2, 1e-42, 1e30, float32(math.NaN()), float32(math.Inf(1))})
	usual := rapid.Float32Range(-1, 1)
	testkit.Property(t, func(t *rapid.T) {
		ray, from, to := anyRay(t, rapid.OneOf(usual, usual, usual, usual, usual, odd))
		got, want := slices.Clone(under), slices.Clone(under)
		Project(got, from, to, pix, projectedWidth, &ray)
		project(want, from, to, pix, projectedWidth, &ray)
		if !bytes.Equal(got, want) {
			t.Fatalf("got\n%v, want\n%v", got, want)
		}
	})
}
