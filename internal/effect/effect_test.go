package effect

import (
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fxdemo/fxdemo/internal/picture"
	"github.com/fxdemo/fxdemo/internal/scene"
	"github.com/fxdemo/fxdemo/internal/scene/scenetest"
	"github.com/fxdemo/fxdemo/internal/setting"
	"github.com/fxdemo/fxdemo/internal/testkit"
)

// noise loads a picture whose path is its seed.
func noise(path string) (*picture.Picture, error) {
	seed, err := strconv.Atoi(path)
	return picture.FromImage(testkit.Noise(40, 30, byte(seed))), err
}

// open opens "KIND NAME=VALUE...", over whatever follows " over ".
func open(t testing.TB, text string, c Context) scene.Scene {
	t.Helper()
	text, behind, layered := strings.Cut(text, " over ")
	if layered {
		c.Background = open(t, behind, c)
	}
	words := strings.Fields(text)
	e := Named(words[0]).New()
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		settings := e.Settings()
		testkit.Must(t, settings[slices.IndexFunc(settings, func(s setting.Setting) bool { return s.Name == name })].Set(value))
	}
	s, err := e.Open(c)
	testkit.Must(t, err)
	return s
}

func TestScenesKeepTheContractOnAnyScreen(t *testing.T) {
	for _, text := range []string{
		"tunnel", "tunnel palette=fire count=3 sprite=1", "tunnel depth=40 palette=ice", "tunnel move-x=0 move-y=0",
		"tunnel native=true palette=fire", "tunnel native=true count=5 sprite=1 palette=ice", "tunnel native=true move-x=0 move-y=0",
		"quad3d", "quad3d size=700", "quad3d shape=cross hidden=sort", "quad3d shape=carousel tilt=14", "quad3d spin=0,0,0 turn=20,30,0",
		"quad3d over tunnel palette=neon", "quad3d spin=0,0,0 turn=20,30,0 over tunnel", "quad3d size=100 over quad3d spin=0,0,0",
	} {
		t.Run(text, func(t *testing.T) {
			var cache picture.Cache
			on := func(view scene.View) scene.Scene {
				return open(t, text, Context{View: view, Pictures: []string{"1", "2"}, Load: noise, Cache: &cache})
			}
			stage := image.Pt(301, 171)
			view := scene.View{Stage: stage, Tile: image.Rect(90, 20, 301, 140), BGRA: true}
			s, dst, moment := on(view), view.Canvas(), time.Duration(0)
			scenetest.Contract(t, s, view, 5*time.Second)
			scenetest.Views(t, on, stage, 0, 1234*time.Millisecond, 7*time.Second)
			step := func() { s.Draw(dst, moment, moment+time.Second/60); moment += time.Second / 60 }
			if count := testing.AllocsPerRun(20, step); count > 0 && !testkit.Racing() {
				t.Errorf("a frame allocates %v times", count)
			}
		})
	}
}

func TestOnlyWhatMovesIsDrawn(t *testing.T) {
	view := scene.Whole(image.Pt(320, 180))
	for text, want := range map[string]struct {
		within image.Rectangle
		until  time.Duration
	}{
		"tunnel":            {image.Rect(40, 0, 280, 180), 14268185}, // 1 s / 70.086, rounded up
		"quad3d":            {image.Rect(100, 30, 220, 150), 0},
		"quad3d spin=0,0,0": {image.Rectangle{}, scene.Forever},
	} {
		s := open(t, text, Context{View: view, Pictures: []string{"1"}, Load: noise})
		for _, area := range s.Draw(scenetest.Frame(s, view, 0), 0, time.Second/10) {
			if !area.In(want.within) {
				t.Errorf("%s changes %v", text, area)
			}
		}
		if got := s.Until(0); got != want.until {
			t.Errorf("%s lasts until %d", text, got)
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	view := scene.Whole(image.Pt(1920, 1080))
	b.Run("copy", func(b *testing.B) {
		dst, src := view.Canvas(), testkit.Noise(1920, 1080, 1)
		for b.Loop() {
			copy(dst.Pix, src.Pix)
		}
	})
	for _, text := range []string{"tunnel", "tunnel native=true", "quad3d", "quad3d shape=carousel", "quad3d over tunnel"} {
		s, dst := open(b, text, Context{View: view}), view.Canvas()
		b.Run(text, func(b *testing.B) {
			was := scene.Never
			for i := 0; b.Loop(); i++ {
				t := time.Duration(i%100) * time.Second / 10
				s.Draw(dst, was, t)
				was = t
			}
		})
	}
}
