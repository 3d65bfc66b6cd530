//go:build !purego && (amd64 || arm64)

package kernel

import (
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
)

// Kernels that work in floats can only be near a formula, so these hold them to their
// plain twins exactly, on any numbers. They switch useSIMD, and so are not parallel.

func bothWays[T any](t *rapid.T, run func() T) {
	if !useSIMD {
		return
	}
	defer func() { useSIMD = true }()
	got := run()
	useSIMD = false
	if want := run(); !reflect.DeepEqual(got, want) {
		t.Fatalf("assembly gives\n%v, and Go\n%v", got, want)
	}
}

func anyNumber() *rapid.Generator[float32] {
	odd := rapid.SampledFrom([]float32{0, -2, 1e-42, 1e30, float32(math.NaN()), float32(math.Inf(1))})
	usual := rapid.Float32Range(-1, 1)
	return rapid.OneOf(usual, usual, usual, usual, usual, usual, usual, usual, usual, odd)
}

func TestProjectEqualsPlainGo(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p := anyProjection(t, anyNumber())
		bothWays(t, func() []Point {
			var s Sampler
			s.Reset(37)
			s.Project(&p, -9)
			return s.Points
		})
	})
}

func TestAScanlineEqualsPlainGo(t *testing.T) {
	number, finite := anyNumber(), rapid.Float32Range(-1, 1)
	testkit.Property(t, func(t *rapid.T) {
		faces, listed := make([]Face, rapid.IntRange(0, 6).Draw(t, "faces")), []int32{}
		for i := range faces {
			f := &faces[i]
			f.Sides, f.X, f.Y, f.Textured = int32(3+i%2), 20, 3, rapid.Bool().Draw(t, "textured")
			f.SeeThrough, f.Opacity = i > 3, 0.5
			for k := range f.Edges {
				top, x := 3+2*finite.Draw(t, "top"), float32(20*k)+30*number.Draw(t, "x")
				f.Edges[k] = Edge{top, top + 3 + finite.Draw(t, "height"), x, 9 * number.Draw(t, "slope")}
			}
			for _, p := range []*Plane{&f.Depth, &f.Color[0], &f.Color[1], &f.Color[2]} {
				*p = Plane{0.5 + number.Draw(t, "at"), number.Draw(t, "across") / 20, number.Draw(t, "down")}
			}
			listed = append(listed, int32(i))
		}
		left, width := rapid.IntRange(0, 30).Draw(t, "left"), rapid.IntRange(1, 60).Draw(t, "width")
		bothWays(t, func() []uint8 {
			var l Scanline
			rows := testkit.Random(6*4*width, 1)
			l.Begin(faces, left, left+width)
			for y := range 6 {
				l.Scan(listed, y)
				[]func(){l.Cover, l.CoverNearest}[y%2]()
				for i := range l.Spans {
					copy(l.Texels(&l.Spans[i]), testkit.Random(4*width, byte(i)))
				}
				l.Shade()
				l.Blend(rows[4*width*y:])
				l.Resolve(rows[4*width*y:])
			}
			return rows
		})
	})
}

func TestBeamsEqualPlainGo(t *testing.T) {
	share := rapid.Float32Range(0, 1)
	testkit.Property(t, func(t *rapid.T) {
		line, taps := make([]Beams, 12), make([]Tap, rapid.IntRange(1, 19).Draw(t, "width"))
		for i := range 6 * len(line) {
			line[i/6][i%2][i%3] = 70000 * share.Draw(t, "light")
		}
		for i := range taps {
			taps[i] = Tap{int32(i / 2), [3]float32{share.Draw(t, "a"), share.Draw(t, "b"), share.Draw(t, "c")}}
		}
		var weights [3][2]float32
		for i := range 6 {
			weights[i/2][i%2] = share.Draw(t, "weight") / 2
		}
		bothWays(t, func() []any {
			stretched, row := make([]Beams, len(taps)+2), make([]uint8, 4*len(taps))
			Stretch(stretched, line, taps)
			Expose(row, &[3][]Beams{stretched, stretched[1:], stretched[2:]}, &weights)
			return []any{stretched, row}
		})
	})
}
