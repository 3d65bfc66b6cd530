package tunnel

import (
	"bytes"
	"image"
	"math"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/vga"
)

func frame(t *testing.T, n int, change func(*Params)) *vga.Screen {
	t.Helper()
	p := Defaults()
	change(&p)
	tunnel, err := New(p)
	testkit.Must(t, err)
	s := vga.NewScreen()
	tunnel.Frame(s, n)
	return s
}

func TestEveryFrameOfTheListing(t *testing.T) {
	t.Parallel()
	for name, c := range map[string][8]int{
		"default": {6, 3, 4, 10, 60, 30, 200, 256},
		"deep":    {7, 2, 6, 7, 60, 30, 400, 128},
		"dense":   {1, 1, 2, 4, 60, 30, 200, 256},
		"wide":    {6, -5, 7, 10, 200, 150, 200, 256},
	} {
		tunnel, err := New(Params{
			Precision: c[0], MoveX: c[1], MoveY: c[2], Density: c[3], AmplitudeX: c[4], AmplitudeY: c[5], Depth: c[6],
			AngleMax: 360, Count: 1,
		})
		testkit.Must(t, err)
		rows, s := testkit.Rows(t, "testdata/tunnel-"+name+".sha256"), vga.NewScreen()
		for i := range c[7] {
			n := i * 77 % c[7] // out of order, and some periods on
			if tunnel.Frame(s, n+i*c[7]); testkit.Hash(s.Pix[:]) != rows[n][1] {
				t.Fatalf("%s: frame %d is wrong", name, n)
			}
		}
	}
}

func TestDrawKeepsTheRetracesPace(t *testing.T) {
	t.Parallel()
	tunnel, err := New(Defaults())
	testkit.Must(t, err)
	got, want := image.NewRGBA(image.Rect(0, 0, 400, 300)), image.NewRGBA(image.Rect(0, 0, 400, 300))
	tunnel.Draw(got, 100*time.Second)
	if frame(t, 7008, func(*Params) {}).Scanout(want); !bytes.Equal(got.Pix, want.Pix) {
		t.Error("100 s is not frame 7008")
	}
}

func TestAnyValueIsRefusedOrDrawn(t *testing.T) {
	testkit.Property(t, func(t *rapid.T) {
		p := Defaults()
		for _, field := range []*int{
			&p.Precision, &p.MoveX, &p.MoveY, &p.Density, &p.AmplitudeX, &p.AmplitudeY, &p.Depth, &p.AngleMax, &p.Count,
		} {
			if rapid.IntRange(0, 3).Draw(t, "change") == 0 {
				values := []int{math.MinInt, -255, -1, 0, 1, 2, 9, 255, 1000, 65536, math.MaxInt}
				*field = rapid.SampledFrom(values).Draw(t, "value")
			}
		}
		tunnel, err := New(p)
		if err == nil {
			tunnel.Frame(vga.NewScreen(), rapid.Int().Draw(t, "frame"))
		} else if !bytes.Contains([]byte(err.Error()), []byte(" to ")) {
			t.Fatalf("%v gives no range", err)
		}
	})
	_, err := New(Params{Precision: 1, Density: 1000, Depth: 5000, AngleMax: 3600, Count: 9})
	testkit.WantError(t, err, "raise precision")
}

func TestPalettesOnlyRecolour(t *testing.T) {
	t.Parallel()
	plain := frame(t, 5, func(*Params) {})
	for _, name := range Palettes()[1:] {
		s := frame(t, 5, func(p *Params) { p.Palette = name })
		if s.Pix != plain.Pix || s.DAC[28] == plain.DAC[28] || s.DAC[32] != plain.DAC[32] {
			t.Errorf("%s changes more, or less, than the ramp", name)
		}
	}
	p := Defaults()
	p.Palette = "mauve"
	_, err := New(p)
	testkit.WantError(t, err, "grey, fire")
}

func TestSprites(t *testing.T) {
	t.Parallel()
	plain := frame(t, 5, func(*Params) {})
	if s := frame(t, 5, func(p *Params) { p.Sprite = testkit.Flat(1, 1, testkit.White) }); s.Pix != plain.Pix {
		t.Error("one white pixel is not a plain dot")
	}
	s := frame(t, 5, func(p *Params) { p.Sprite = testkit.Flat(300, 300, testkit.Red) })
	const brightRed = 40
	if !bytes.Contains(s.Pix[:], bytes.Repeat([]byte{brightRed}, largestSprite)) {
		t.Error("no near sprite is red and of full width")
	}
}

func TestEachTunnelHasItsPane(t *testing.T) {
	t.Parallel()
	for count := 1; count <= 9; count++ {
		s, panes := frame(t, 0, func(p *Params) { p.Count = count }), newPanes(count)
		screen := &image.Gray{Pix: s.Pix[:], Stride: vga.Width, Rect: image.Rect(0, 0, vga.Width, vga.Height)}
		for i, pane := range panes {
			_, mean := testkit.Difference(screen.SubImage(pane.Rectangle), image.NewGray(pane.Rectangle))
			if mean == 0 || i > 0 && pane.Overlaps(panes[i-1].Rectangle) {
				t.Errorf("pane %d of %d is empty or overlaps", i, count)
			}
		}
		if len(panes) != count {
			t.Errorf("%d panes for %d tunnels", len(panes), count)
		}
	}
}

func TestBrokenImagesDoNotPanic(t *testing.T) {
	t.Parallel()
	good := testkit.Flat(80, 60, testkit.Red)
	short := &image.RGBA{Pix: good.Pix[:4000:4000], Stride: good.Stride, Rect: good.Rect}
	for _, native := range []bool{false, true} {
		p := Defaults()
		p.Native = native
		working, err := New(p)
		testkit.Must(t, err)
		for _, tunnel := range []*Tunnel{working, {}, nil} {
			tunnel.Frame(nil, 0)
			tunnel.Frame(vga.NewScreen(), 0)
			for _, dst := range []*image.RGBA{nil, {}, short, good} {
				tunnel.Draw(dst, time.Second)
				if !tunnel.Update(dst, image.White.Bounds(), 0, time.Second).Empty() {
					t.Error("an endless stage is drawn")
				}
			}
		}
		for sprite, want := range map[image.Image]string{
			image.White: "too large", short: "fewer pixels", (*image.Gray)(nil): "nil",
		} {
			p.Sprite = sprite
			_, err := New(p)
			testkit.WantError(t, err, want)
		}
	}
}
