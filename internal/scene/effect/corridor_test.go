package effect

import (
	"bytes"
	"image"
	"image/color"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/quad3d"
)

// flat is a picture whose green tells its number.
func flat(n int) image.Image { return testkit.Flat(2, 2, color.RGBA{255, uint8(n), 0, 255}) }

func folder(count int) Context {
	c := Context{View: small, Exact: true, Files: byNumber(flat)}
	for i := range count {
		c.Pictures = append(c.Pictures, strconv.Itoa(i))
	}
	return c
}

func TestThePhotoTunnelShowsAWholeFolder(t *testing.T) {
	t.Parallel()
	const count = 90
	s, seen := open(t, "quad3d shape=tunnel", folder(count)), map[uint8]bool{}
	for second := range 100 {
		frame := scenetest.Frame(s, small, time.Duration(second)*time.Second)
		for i := 0; i < len(frame.Pix); i += 4 {
			if i >= 8 && frame.Pix[i] == 255 && bytes.Equal(frame.Pix[i-8:i-4], frame.Pix[i:i+4]) {
				seen[frame.Pix[i+1]] = true
			}
		}
	}
	if len(seen) != count {
		t.Errorf("%d of %d pictures come near", len(seen), count)
	}
	scenetest.Contract(t, s, small, 1000*time.Hour)
}

func TestAStreamHoldsOnlyItsWindowAndPassesOverBadFiles(t *testing.T) {
	t.Parallel()
	c := folder(500)
	c.Files = byNumber(func(n int) image.Image {
		if n == 77 {
			return nil
		}
		return flat(n)
	})
	s, err := openStream(c, 0, 0, 10)
	testkit.Must(t, err)
	for first := -20; first < 600; first += 7 {
		if !s.want(first) || s.at(first) == nil || (s.at(first+6) == s.fallback) != (first+6 == 77 || first+6 == 577) {
			t.Fatalf("the window at %d is wrong", first)
		}
		s.lock.Lock()
		held := len(s.textures)
		s.lock.Unlock()
		if held > 10+readAhead+1 {
			t.Fatalf("it holds %d pictures", held)
		}
	}
}

func TestAWindowDoesNotWaitForAPhoto(t *testing.T) {
	t.Parallel()
	c, disk := folder(90), make(chan struct{})
	want := scenetest.Frame(open(t, "quad3d shape=tunnel", c), small, 40*time.Second)
	var waited atomic.Bool
	c.Exact, c.Files = false, byNumber(func(n int) image.Image {
		if n > ringsSeen+furthestAhead { // beyond those that it opens with
			select {
			case <-disk:
			case <-time.After(20 * time.Second):
				waited.Store(true)
			}
		}
		return flat(n)
	})
	s := open(t, "quad3d shape=tunnel", c)
	got := scenetest.Frame(s, small, 40*time.Second)
	close(disk)
	for deadline := time.Now().Add(20 * time.Second); !bytes.Equal(got.Pix, want.Pix); time.Sleep(time.Millisecond) {
		if waited.Load() || time.Now().After(deadline) {
			t.Fatal("it waited, or the pictures never came")
		}
		s.Draw(got, 40*time.Second, 40*time.Second)
	}
}

func TestNoRingPopsAtEitherEnd(t *testing.T) {
	t.Parallel()
	for _, stage := range []image.Point{{160, 90}, {90, 160}, {100, 100}, {400, 40}} {
		for _, text := range []string{"quad3d shape=tunnel", "quad3d shape=tunnel focal=300"} {
			c := folder(5)
			c.View = pixels.Whole(stage)
			c.Background = scene.Plain(testkit.White, c.View)
			s := open(t, text+" turn=0,0,3", c) // an upright edge would step all at once, by an eighth of a pixel
			before, usual := scenetest.Frame(s, c.View, 0), 255.0
			for step := range 240 { // a little more than a ring
				after := c.View.Canvas()
				s.Draw(after, timing.Never, time.Duration(step+1)*5*time.Millisecond)
				_, mean := testkit.Difference(before, after)
				if mean > usual+0.6 {
					t.Fatalf("%s on %v changes by %.2f in step %d, after %.2f", text, stage, mean, step, usual)
				}
				before, usual = after, mean
			}
		}
	}
}

func TestWallsHideEachOtherAsByDepth(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", "at=900,300,0", "at=-700,0,0 turn=10,25,40", "at=0,-900,0 tilt=-30 hidden=back"} {
		c := folder(1)
		c.View = pixels.Whole(image.Pt(320, 180))
		s := open(t, "quad3d shape=tunnel "+text, c).(*objectScene)
		for second := range 20 {
			s.arrange(&s.object, time.Duration(second)*time.Second)
			o, got, want := s.object, c.View.Canvas(), c.View.Canvas()
			for i := range o.Quads {
				o.Quads[i].Texture, o.Quads[i].Darken = quad3d.NewTexture(testkit.Noise(1, 1, byte(i))), 0
			}
			o.Draw(got, 0)
			if o.Soft, o.Hidden = false, quad3d.Depth; strings.HasSuffix(text, "back") {
				o.Hidden = quad3d.Back
			}
			o.Draw(want, 0)
			if wrong := wrongInside(got, want); wrong > 0 {
				t.Errorf("%q at %d s: %d pixels show the wrong wall", text, second, wrong)
			}
		}
	}
}

// wrongInside counts the pixels that differ, away from any edge of either picture.
func wrongInside(a, b *image.RGBA) (wrong int) {
	for i := range a.Rect.Dx() * a.Rect.Dy() {
		x, y := i%a.Rect.Dx(), i/a.Rect.Dx()
		inside := a.RGBAAt(x, y) != b.RGBAAt(x, y)
		for k := 0; inside && k < 9; k++ {
			inside = a.RGBAAt(x-1+k%3, y-1+k/3) == a.RGBAAt(x, y) && b.RGBAAt(x-1+k%3, y-1+k/3) == b.RGBAAt(x, y)
		}
		if inside {
			wrong++
		}
	}
	return wrong
}
