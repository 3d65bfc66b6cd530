package retro

import (
	"bytes"
	"image"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/compute/pixels"
	"github.com/fxdemo/fxdemo/internal/compute/timing"
	"github.com/fxdemo/fxdemo/internal/config/options"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/show"
	"github.com/fxdemo/fxdemo/internal/testkit"
	"github.com/fxdemo/fxdemo/tunnel"
	"github.com/fxdemo/fxdemo/vga"
)

const fade = "-fade sample:fond1.bmp sample:fond2.bmp "

var small = pixels.Whole(image.Pt(200, 120))

func open(t *testing.T, line string, view pixels.View) show.Show {
	t.Helper()
	o, err := options.Parse(strings.Fields(line))
	testkit.Must(t, err)
	s, err := Open(o, view, func(view pixels.View) (show.Show, error) {
		return show.Open(t.Context(), o, view, show.Parts{})
	})
	testkit.Must(t, err)
	t.Cleanup(s.Close)
	return s
}

func TestTheListingsMemoryIsKept(t *testing.T) {
	t.Parallel()
	rows := testkit.Rows(t, "../../../tunnel/testdata/tunnel-default.sha256")
	listing, err := tunnel.New(tunnel.Defaults())
	testkit.Must(t, err)
	for _, line := range []string{"-tunnel -retro vga", "-tunnel -retro crt -square-pixels"} {
		s, want := open(t, line, small), vga.NewScreen()
		for n := range rows {
			scenetest.Frame(s, small, timing.Retrace.Start(int64(n)))
			got := s.(*retro).screen
			listing.Frame(want, n)
			for i, entry := range &want.Pix {
				if got.DAC[got.Pix[i]] != want.DAC[entry] {
					t.Fatalf("%s: pixel %d of frame %d has the wrong colour", line, i, n)
				}
				if entry == 16 { // the first ring is black on black, so nothing can tell where its dots are
					got.Pix[i] = entry
				}
			}
			if testkit.Hash(got.Pix[:]) != rows[n][1] {
				t.Fatalf("%s: the memory of frame %d is wrong", line, n)
			}
		}
	}
}

func TestAnyClassicTunnelIsAsItWas(t *testing.T) {
	t.Parallel()
	for _, line := range []string{"-tunnel palette=neon count=4", "-tunnel palette=black:red:gold fly=true"} {
		plain, sharp := open(t, line, small), open(t, line+" -retro vga", small)
		for _, moment := range []time.Duration{time.Second, time.Hour} {
			if !bytes.Equal(scenetest.Frame(sharp, small, moment).Pix, scenetest.Frame(plain, small, moment).Pix) {
				t.Errorf("%s differs at %v", line, moment)
			}
		}
	}
}

func TestShowsKeepTheContract(t *testing.T) {
	t.Parallel()
	for line, length := range map[string]time.Duration{
		fade + options.SampleSchema + " 2s -retro crt": 2 * time.Second,
		"-quad3d -retro vga":                           time.Minute, "-retro vga": time.Minute,
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			played := open(t, line, small)
			scenetest.Contract(t, played, small, length)
			sought := scenetest.Frame(open(t, line, small), small, length/3)
			if !bytes.Equal(sought.Pix, scenetest.Frame(played, small, length/3).Pix) {
				t.Error("a moment depends on those drawn before it")
			}
		})
	}
}

func TestFramesAllocateNothing(t *testing.T) {
	s, moment := open(t, fade+"builtin:crossfade 2s -smooth -retro crt", small), time.Duration(0)
	dst := scenetest.Frame(s, small, 0)
	if n := testing.AllocsPerRun(5, func() {
		s.Draw(dst, moment, moment+time.Second/4)
		moment += time.Second / 4
		_, _ = s.Until(moment), s.Facts(moment)
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestAnotherViewComesWithATick(t *testing.T) {
	t.Parallel()
	const line = "-tunnel -retro crt"
	s, other := open(t, line, small), pixels.View{Stage: image.Pt(90, 160), Tile: image.Rect(0, 80, 90, 160), BGRA: true}
	scenetest.Frame(s, small, 0)
	s.Configure(options.Layer{"tunnel.palette": "ice"}, other)
	testkit.Await(t, "the new tunnel", func() bool {
		_, err := s.Tick(show.Moment{})
		return err == nil && !s.Facts(0).Busy
	})
	want := scenetest.Frame(open(t, line+" palette=ice", other), other, 0)
	if s.Facts(0).View != other || !bytes.Equal(scenetest.Frame(s, other, 0).Pix, want.Pix) {
		t.Error("it is not as if it had been opened so")
	}
}
